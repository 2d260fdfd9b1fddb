// Serializes figures to SVG, and tables to CSV or HTML. User-supplied text is escaped in every format.
#pragma once

#include "figures/table_model.h"
#include "support/deadline.h"

namespace coppice {

std::string escape_markup(std::string_view text);

// `id` prefixes the clip path ids, so it must be unique within an HTML document.
std::string format_figure_svg(const Figure& figure, const Rect& rect, const std::string& id = "c");

// Uses CRLF and a byte order mark, which Excel needs to detect UTF-8. Numbers keep full precision.
class CsvWriter {
 public:
  // Returns whether all rows are written by `deadline`. Each call must pass the same table.
  bool write_rows(const TableModel& table, Language language, const Deadline& deadline);
  [[nodiscard]] std::size_t get_written_row_count() const { return row_count_; }
  // Call once, after the last row.
  std::string finish(const TableModel& table, Language language);

 private:
  std::string format_text(const std::string& text, bool is_escaped);
  std::string format_cell(const TableModel& table, std::size_t row, std::size_t column, Language language);

  std::string body_;
  std::size_t row_count_ = 0;
  bool has_escape_ = false;
  bool has_signature_ = false;  // an escaped field whose quotes CSV does not require
};

std::string format_table_csv(const TableModel& table, Language language);
std::string format_table_html(const TableModel& table, Language language, std::size_t max_rows);
// Wraps emphasized runs in <b>.
std::string format_text_html(const LocalizedText& text, Language language);

// Estimates text widths when no browser is available. It overestimates slightly, to prevent overflow.
class ApproximateTextLayout final : public TextLayout {
 public:
  [[nodiscard]] float get_advance(char32_t character, const TextStyle& style) const override;
};

}  // namespace coppice
