#include "bindings/raw_table.h"

#include <emscripten/bind.h>

#include "bindings/worker_job.h"
#include "import/arff.h"
#include "import/import_error.h"
#include "import/import_limits.h"

namespace coppice {

ImportInfo import_info_from_js(const emscripten::val& split_file) {
  const emscripten::val info = split_file["importInfo"];
  return {.format = info["format"].as<FileFormat>(),
          .encoding = info["encoding"].as<std::string>(),
          .separator = info["separator"].as<std::string>(),
          .sheets = emscripten::vecFromJSArray<std::string>(info["sheets"]),
          .sheet = info["sheet"].as<std::string>()};
}

Result<RawTable> raw_table_from_js(const emscripten::val& split_file) {
  RawTable::Metadata metadata{.import_info = import_info_from_js(split_file)};
  if (const emscripten::val error = split_file["error"]; !error.isUndefined())
    return make_failure(format_import_error(error.as<ImportErrorInfo>(), metadata.import_info));
  if (split_file["importInfo"]["isUncertain"].as<bool>())
    metadata.notices.push_back(format_detection_notice(metadata.import_info));
  if (metadata.import_info.format == FileFormat::Arff)
    return parse_arff(split_file["arff"].as<std::string>(), std::move(metadata));

  using emscripten::convertJSArrayToNumberVector;
  RawTable::Storage storage{
      .text = copy_from_js(split_file["cells"]),
      .quoted = convertJSArrayToNumberVector<std::uint8_t>(split_file["quoted"]),
      .row_widths = convertJSArrayToNumberVector<std::uint32_t>(split_file["rowWidths"]),
      .line_numbers = convertJSArrayToNumberVector<std::uint32_t>(split_file["lineNumbers"]),
      .metadata = std::move(metadata)};
  const emscripten::val declarations = split_file["declarations"];
  const std::size_t count = declarations.isUndefined() ? 0 : declarations["length"].as<std::size_t>();
  for (std::size_t index = 0; index < count; ++index) {
    const emscripten::val is_numeric = declarations[index]["isNumeric"];
    std::optional<ColumnType>& type = storage.declared_types.emplace_back();
    if (!is_numeric.isUndefined()) type = is_numeric.isTrue() ? ColumnType::Numeric : ColumnType::Categorical;
    storage.declared_roles.push_back(static_cast<DeclaredRole>(declarations[index]["role"].as<int>()));
  }
  return RawTable(std::move(storage));
}

EMSCRIPTEN_BINDINGS(raw_table) {
  emscripten::register_type<JsSplitFile>(R"(import("../../shell/import/split-file.ts").SplitFile)");
  emscripten::enum_<FileFormat>("FileFormat")
      .value("Delimited", FileFormat::Delimited)
      .value("Arff", FileFormat::Arff)
      .value("Workbook", FileFormat::Workbook)
      .value("Orange", FileFormat::Orange)
      .value("Json", FileFormat::Json);
  emscripten::enum_<ImportErrorCode>("ImportErrorCode")
      .value("TooLarge", ImportErrorCode::TooLarge)
      .value("TooManyRows", ImportErrorCode::TooManyRows)
      .value("TooManyColumns", ImportErrorCode::TooManyColumns)
      .value("OldWorkbook", ImportErrorCode::OldWorkbook)
      .value("NotAWorkbook", ImportErrorCode::NotAWorkbook)
      .value("BrokenWorkbook", ImportErrorCode::BrokenWorkbook)
      .value("UnpacksTooLarge", ImportErrorCode::UnpacksTooLarge)
      .value("SheetTooLarge", ImportErrorCode::SheetTooLarge)
      .value("NoSuchSheet", ImportErrorCode::NoSuchSheet)
      .value("NotText", ImportErrorCode::NotText)
      .value("Binary", ImportErrorCode::Binary)
      .value("UnknownEncoding", ImportErrorCode::UnknownEncoding)
      .value("Undecodable", ImportErrorCode::Undecodable)
      .value("BadSeparator", ImportErrorCode::BadSeparator)
      .value("UnclosedQuote", ImportErrorCode::UnclosedQuote)
      .value("StrayQuote", ImportErrorCode::StrayQuote)
      .value("Libsvm", ImportErrorCode::Libsvm)
      .value("C45Names", ImportErrorCode::C45Names)
      .value("BrokenJson", ImportErrorCode::BrokenJson)
      .value("NotRecords", ImportErrorCode::NotRecords);
  emscripten::value_object<ImportErrorInfo>("ImportErrorInfo")
      .field("code", &ImportErrorInfo::code)
      .field("line", &ImportErrorInfo::line)
      .field("detail", &ImportErrorInfo::detail);
  emscripten::value_object<ImportLimits>("ImportLimits")
      .field("maxFileBytes", &ImportLimits::max_file_bytes)
      .field("maxColumns", &ImportLimits::max_columns)
      .field("maxNonEmptyRows", &ImportLimits::max_non_empty_rows)
      .field("maxLines", &ImportLimits::max_lines)
      .field("maxUnzippedBytes", &ImportLimits::max_unzipped_bytes)
      .field("maxSheetCells", &ImportLimits::max_sheet_cells);
  emscripten::constant("IMPORT_LIMITS", kImportLimits);
}

}  // namespace coppice
