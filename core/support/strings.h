#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace coppice {

// Splits `text` at newlines and at any of `separators`, trims spaces and drops empty items.
std::vector<std::string> split_string(std::string text, std::initializer_list<std::string_view> separators);

// Returns `text` in the form that typed names are compared in: trimmed, case-folded, and with full-width
// letters and digits as ASCII.
std::u32string fold_text(std::string_view text);

}  // namespace coppice
