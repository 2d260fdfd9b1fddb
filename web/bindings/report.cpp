#include "report/report.h"

#include <emscripten/bind.h>

#include "bindings/sink.h"
#include "document/project.h"

namespace coppice {
namespace {

// Calls `write` once. Returns an error message, or an empty string on success.
std::string write_report_to_js(const std::string& project, const std::string& link,
                               const std::string& language_code, const JsWrite& write) {
  const Language language = find_language(language_code).value_or(Language::English);
  const Result<std::string> html = read_project(project).and_then(
      [&](const Document& document) { return write_report(document, link, language); });
  return status_to_js(html.transform(sink_from_js(write)), language);
}

}  // namespace

EMSCRIPTEN_BINDINGS(report) {
  emscripten::function("writeReport(project, link, languageCode, write)", &write_report_to_js);
}

}  // namespace coppice
