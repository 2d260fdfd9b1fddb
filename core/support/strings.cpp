#include "support/strings.h"

#include <cwctype>

#include "support/utf8.h"

#include <algorithm>

namespace coppice {

std::vector<std::string> split_string(std::string text, std::initializer_list<std::string_view> separators) {
  for (const std::string_view separator : separators) {
    for (std::size_t index = 0; (index = text.find(separator, index)) != std::string::npos;)
      text.replace(index, separator.size(), "\n");
  }
  std::vector<std::string> items;
  for (std::size_t begin = 0; (begin = text.find_first_not_of(" \n", begin)) != std::string::npos;) {
    const std::size_t end = std::min(text.find('\n', begin), text.size());
    items.push_back(text.substr(begin, text.find_last_not_of(' ', end - 1) + 1 - begin));
    begin = end;
  }
  return items;
}

std::u32string fold_text(std::string_view text) {
  constexpr std::u32string_view kSpaces = U" \t\r\n\u00a0\u3000";
  std::u32string folded;
  while (!text.empty()) {
    char32_t code = consume_character(text).code_point;
    if (code >= U'！' && code <= U'～') code -= U'！' - U'!';
    code = std::towlower(std::towupper(code));
    code == U'ß' ? folded += U"ss" : folded += code;
  }
  folded.erase(folded.find_last_not_of(kSpaces) + 1);
  return folded.erase(0, folded.find_first_not_of(kSpaces));
}

}  // namespace coppice
