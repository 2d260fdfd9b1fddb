// Lines and tables for a terminal.
#pragma once

#include "support/json_writer.h"
#include "support/localized_text.h"

namespace coppice {

using TextGrid = std::vector<std::vector<std::string>>;

// The line limit for a tree or table printed without --full.
inline constexpr std::size_t kMaxSummaryLines = 40;

void print_line(const Sink& sink, const LocalizedText& text);
// The first row of `grid` is its header.
void print_grid(const Sink& sink, TextGrid grid, bool full);

}  // namespace coppice
