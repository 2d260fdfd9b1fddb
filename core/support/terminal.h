// Text formatting for terminal output.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace coppice {

// The width in terminal columns: 2 for a CJK character, 0 for a combining mark.
std::size_t compute_display_width(std::string_view text);

// Escapes control and bidirectional formatting characters, as in \n or \u001b.
std::string escape_control_characters(std::string_view text);

// Returns one line per row, with the cells escaped and padded into aligned columns.
std::string align_columns(std::vector<std::vector<std::string>> rows);

}  // namespace coppice
