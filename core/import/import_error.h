// Messages for what shell/import reports about a file.
#pragma once

#include "data/import_options.h"

namespace coppice {

enum class ImportErrorCode : std::uint8_t {
  TooLarge,
  TooManyRows,
  TooManyColumns,
  OldWorkbook,
  NotAWorkbook,
  BrokenWorkbook,
  UnpacksTooLarge,
  SheetTooLarge,
  NoSuchSheet,
  NotText,
  Binary,
  UnknownEncoding,
  Undecodable,
  BadSeparator,
  UnclosedQuote,
  StrayQuote,
  Libsvm,
  C45Names,
  BrokenJson,
  NotRecords
};

struct ImportErrorInfo {
  ImportErrorCode code = ImportErrorCode::NotText;
  std::uint32_t line = 1;
  std::string detail;  // the offending value, or a library's error message
};

// `import_info` holds the options detected before the error.
LocalizedText format_import_error(const ImportErrorInfo& error, const ImportInfo& import_info);
// The notice for a sheet or encoding that was detected heuristically.
LocalizedText format_detection_notice(const ImportInfo& import_info);

}  // namespace coppice
