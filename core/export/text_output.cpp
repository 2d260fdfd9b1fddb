#include "export/text_output.h"

#include "support/terminal.h"

namespace coppice {

void print_line(const Sink& sink, const LocalizedText& text) {
  sink(escape_control_characters(text.to_english()) + "\n");
}

void print_grid(const Sink& sink, TextGrid grid, bool full) {
  const std::size_t omitted_count =
      full || grid.size() <= kMaxSummaryLines + 1 ? 0 : grid.size() - kMaxSummaryLines - 1;
  grid.resize(grid.size() - omitted_count);
  sink("\n" + align_columns(std::move(grid)));
  if (omitted_count > 0) print_line(sink, "report.more_lines"_t(omitted_count));
}

}  // namespace coppice
