#include "support/language.h"

#include <iterator>

namespace coppice {
namespace {

constexpr LanguageInfo kLanguageTable[] = {{"en", "en", "English"}, {"zh", "zh-CN", "中文"}};

}  // namespace

std::vector<Language> get_languages() {
  std::vector<Language> languages(std::size(kLanguageTable));
  for (std::size_t index = 0; index < languages.size(); ++index)
    languages[index] = static_cast<Language>(index);
  return languages;
}

const LanguageInfo& get_language_info(Language language) {
  return kLanguageTable[static_cast<std::size_t>(language)];
}

std::optional<Language> find_language(std::string_view code) {
  for (const Language language : get_languages()) {
    if (get_language_info(language).code == code) return language;
  }
  return std::nullopt;
}

Language get_next_language(Language language) {
  return static_cast<Language>((static_cast<std::size_t>(language) + 1) % std::size(kLanguageTable));
}

}  // namespace coppice
