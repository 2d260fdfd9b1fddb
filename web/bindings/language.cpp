#include "support/language.h"

#include <emscripten/bind.h>

#include "support/localized_text.h"

namespace coppice {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(JsLanguageCodes);

JsLanguageCodes get_language_codes() {
  const emscripten::val codes = emscripten::val::array();
  for (const Language language : get_languages())
    codes.call<void>("push", std::string(get_language_info(language).code));
  return JsLanguageCodes(codes);
}

void provide_catalog_by_code(const std::string& code, const std::string& json) {
  provide_catalog(find_language(code).value_or(Language::English), json);
}

}  // namespace

EMSCRIPTEN_BINDINGS(language) {
  emscripten::register_type<JsLanguageCodes>("string[]");
  emscripten::function("provideCatalog(code, json)", &provide_catalog_by_code);
  emscripten::function("getLanguageCodes", &get_language_codes);
}

}  // namespace coppice
