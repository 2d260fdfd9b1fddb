// Draws a scrollable TableModel with a frozen header row and first column.
#pragma once

#include "figures/table_model.h"
#include "widgets/ui.h"

namespace coppice {

inline constexpr float kTableRowHeight = 26;

struct TableResponse {
  std::optional<std::size_t> row;  // the row that was clicked or edited
  std::size_t column = 0;
  std::optional<std::string> entered_text;
};

TableResponse draw_table_view(Ui& ui, const std::string& id, Rect rect, const TableModel& table);

inline float compute_table_height(const TableModel& table) { return kTableRowHeight * (table.row_count + 1); }

}  // namespace coppice
