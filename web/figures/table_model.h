// A table model. Cells are computed on demand, so a view evaluates only the visible ones.
#pragma once

#include <functional>

#include "figures/figure.h"
#include "support/numbers.h"

namespace coppice {

struct TableColumn {
  LocalizedText title;
  Align align = Align::Right;
  bool is_flexible = false;  // absorbs extra width, and shrinks first
  bool is_editable = false;
  bool is_categorical = false;  // a CSV export keeps cells that resemble numbers as text
};

struct TableCell {
  LocalizedText text;
  double number = kMissing;  // full precision, for export
  Color color = kTextColor;
  bool is_bold = false;
  std::optional<int> symbol;       // index of a class marker drawn before the text
  double bar_fraction = kMissing;  // in [0, 1]; draws a bar before the text
  LocalizedText tooltip;
  bool has_no_value = false;  // `text` is a placeholder

  static TableCell from_number(double number, std::string text) {
    return {.text = std::isfinite(number) ? std::move(text) : "–",
            .number = number,
            .has_no_value = !std::isfinite(number)};
  }
  static TableCell from_count(std::size_t number) { return {number, static_cast<double>(number)}; }
  static TableCell from_metric(double number) { return from_number(number, format_metric(number)); }
  static TableCell from_rounded(double number, int digits = 4) {
    return from_number(number, format_significant(number, digits));
  }
  static TableCell from_fraction(double number) { return from_number(number, format_percent(number)); }
};

struct TableModel {
  std::vector<TableColumn> columns;
  std::size_t row_count = 0;
  std::function<TableCell(std::size_t row, std::size_t column)> get_cell;
  std::optional<std::size_t> selected_row;
  // Optional fast path that avoids formatting text in large exports. Returns the cell's value, or kMissing to
  // fall back to `get_cell`.
  std::function<double(std::size_t row, std::size_t column)> get_number;

  // Wraps precomputed `rows`.
  static TableModel from_rows(std::vector<TableColumn> columns, std::vector<std::vector<TableCell>> rows) {
    const std::size_t count = rows.size();
    return {std::move(columns), count,
            [rows = std::move(rows)](std::size_t row, std::size_t column) { return rows[row][column]; }};
  }
};

}  // namespace coppice
