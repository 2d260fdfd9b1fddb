#include "app/file_import.h"

#include <emscripten/bind.h>

#include "bindings/raw_table.h"
#include "bindings/sink.h"
#include "import/builtin_datasets.h"

namespace coppice {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(JsImportOptions);
EMSCRIPTEN_DECLARE_VAL_TYPE(JsInspectRequest);

ImportOptions import_options_from_js(const emscripten::val& options) {
  const auto read_flag = [&](const char* name) {
    const emscripten::val value = options[name];
    return value.isTrue() || value.isFalse() ? std::optional(value.isTrue()) : std::nullopt;
  };
  ImportOptions result{.has_header = read_flag("header"),
                       .decimal_comma = read_flag("decimalComma"),
                       .transpose = read_flag("transpose")};
  if (const emscripten::val order = options["dateOrder"]; order.isString())
    result.date_order = find_date_order(order.as<std::string>());
  if (const emscripten::val missing = options["missing"]; missing.isArray())
    result.missing_markers = emscripten::vecFromJSArray<std::string>(missing);
  return result;
}

// Calls `write` once.
void read_packed_table(const JsSplitFile& split, const JsImportOptions& options, const std::string& reference,
                       const JsWrite& write) {
  const std::string packed = import_and_serialize_table(raw_table_from_js(split), import_info_from_js(split),
                                                        import_options_from_js(options), reference);
  sink_from_js(write)(packed);
}

InspectedFile inspected_file_from_js(const emscripten::val& file) {
  return {file["name"].as<std::string>(), raw_table_from_js(file["split"])};
}

std::string inspect_file(const JsInspectRequest& request, const JsWrite& write) {
  InspectRequest converted{.file = inspected_file_from_js(request["file"]),
                           .options = import_options_from_js(request["options"]),
                           .json = request["json"].as<bool>(),
                           .full = request["full"].as<bool>()};
  if (!request["test"].isUndefined()) converted.test_file = inspected_file_from_js(request["test"]);
  return status_to_js(write_inspection(converted, sink_from_js(write)));
}

}  // namespace

EMSCRIPTEN_BINDINGS(file_import) {
  emscripten::register_type<JsImportOptions>(R"(import("../../shell/import/reader.ts").ImportOptions)");
  emscripten::register_type<JsInspectRequest>(R"(import("../../shell/cli/inspect.ts").InspectRequest)");
  emscripten::function("readPackedTable(split, options, reference, write)", &read_packed_table);
  emscripten::function("provideDatasetFile(id, csv)", &provide_dataset_file);
  emscripten::function("inspectFile(request, write)", &inspect_file);
}

}  // namespace coppice
