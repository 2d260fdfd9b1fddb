// The supported languages. To add one, write assets/translations/CODE.json, and add a row in language.cpp and
// in shell/catalogs.ts.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace coppice {

// An index into the language table. Only English, the default and the fallback, is named in code.
enum class Language : std::uint8_t { English };

struct LanguageInfo {
  std::string_view code;      // names the catalog file; used by preferences, options and lessons
  std::string_view html_tag;  // the BCP 47 tag for the `lang` attribute
  std::string_view name;      // in the language itself
};

// Returns every language in table order, starting with English.
std::vector<Language> get_languages();
const LanguageInfo& get_language_info(Language language);
std::optional<Language> find_language(std::string_view code);
// Returns the language after `language` in table order, wrapping around.
Language get_next_language(Language language);

}  // namespace coppice
