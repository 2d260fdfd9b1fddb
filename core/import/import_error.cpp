#include "import/import_error.h"

#include <utility>

#include "import/import_limits.h"
#include "import/quoting.h"

namespace coppice {

LocalizedText format_import_error(const ImportErrorInfo& error, const ImportInfo& import_info) {
  const auto& [code, line, detail] = error;
  switch (code) {
    case ImportErrorCode::TooLarge:
      return "file.too_large"_t(kMaxFileBytes >> 20);
    case ImportErrorCode::TooManyRows:
      return "table.too_many_rows"_t(kMaxRows);
    case ImportErrorCode::TooManyColumns:
      return "table.too_many_columns"_t(line, detail, kMaxColumns);
    case ImportErrorCode::OldWorkbook:
      return "file.old_workbook"_t;
    case ImportErrorCode::NotAWorkbook:
      return "file.not_a_workbook"_t;
    case ImportErrorCode::BrokenWorkbook:
      return "file.broken_workbook"_t(detail);
    case ImportErrorCode::UnpacksTooLarge:
      return "file.unpacks_too_large"_t(kImportLimits.max_unzipped_bytes >> 20);
    case ImportErrorCode::SheetTooLarge:
      return "file.sheet_too_large"_t(detail);
    case ImportErrorCode::NoSuchSheet:
      return "file.no_such_sheet"_t(quote_text(detail), quote_list(import_info.sheets));
    case ImportErrorCode::NotText:
      return "file.not_text"_t;
    case ImportErrorCode::Binary:
      return "file.binary"_t(line);
    case ImportErrorCode::UnknownEncoding:
      return "file.unknown_encoding"_t(quote_text(detail));
    case ImportErrorCode::Undecodable:
      return "file.undecodable"_t(line, get_choice_label(get_encoding_choices(), import_info.encoding));
    case ImportErrorCode::BadSeparator:
      return "file.bad_separator"_t(quote_text(detail));
    case ImportErrorCode::UnclosedQuote:
      return "file.unclosed_quote"_t(line);
    case ImportErrorCode::StrayQuote:
      return "file.stray_quote"_t(line);
    case ImportErrorCode::Libsvm:
      return "file.libsvm"_t;
    case ImportErrorCode::C45Names:
      return "file.c45_names"_t;
    case ImportErrorCode::BrokenJson:
      return "file.broken_json"_t(line, detail);
    case ImportErrorCode::NotRecords:
      return "file.not_records"_t;
  }
  std::unreachable();
}

LocalizedText format_detection_notice(const ImportInfo& import_info) {
  if (import_info.format == FileFormat::Workbook)
    return "file.sheet_guessed"_t(import_info.sheets.size(), quote_list(import_info.sheets),
                                  quote_text(import_info.sheet));
  return "file.encoding_guessed"_t(get_choice_label(get_encoding_choices(), import_info.encoding));
}

}  // namespace coppice
