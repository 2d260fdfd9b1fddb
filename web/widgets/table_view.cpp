#include "widgets/table_view.h"

#include <numeric>

#include "widgets/scroll.h"

namespace coppice {
namespace {

constexpr float kSymbolWidth = 15;
constexpr float kMinBarWidth = 34;

float get_cell_padding(float text_size) { return text_size - 7; }

float measure_column_width(const Ui& ui, const TableModel& table, std::size_t column, float bar_width,
                           float text_size) {
  constexpr std::size_t kMaxMeasuredCells = 240;
  float width = ui.get_text_layout().measure_width(table.columns[column].title, {text_size});
  const std::size_t sample_count = std::min(table.row_count, kMaxMeasuredCells / table.columns.size());
  for (std::size_t sample_index = 0; sample_index < sample_count; ++sample_index) {
    const TableCell cell = table.get_cell(
        sample_count > 1 ? std::uint64_t{table.row_count - 1} * sample_index / (sample_count - 1) : 0,
        column);
    width = std::max(width, ui.get_text_layout().measure_width(
                                cell.text, TextStyle{text_size}.with_bold(cell.is_bold || text_size == 13)) +
                                (cell.symbol ? kSymbolWidth : 0) +
                                (is_missing(cell.bar_fraction) ? 0 : bar_width));
  }
  return std::clamp(width + 2 * get_cell_padding(text_size) + 2,
                    sample_count > 2 || table.row_count <= 2 ? 30.0F : 76.0F,
                    table.columns[column].is_flexible ? 420.0F : 260.0F);
}

struct ColumnLayout {
  std::vector<float> edges;  // the left edge of each column, followed by the right edge of the last
  float text_size = 13;
};

// A table that is too wide first loses its bars, then gets smaller text, then elides very long cells of its
// flexible columns, and then scrolls.
ColumnLayout compute_column_layout(const Ui& ui, const TableModel& table, float available_width) {
  std::vector<float> widths(table.columns.size());
  float extra_width = 0;
  ColumnLayout layout{{0}};
  for (const auto& [bar_width, text_size] : {std::pair(kMinBarWidth, 13.0F), {0, 13}, {0, 12}, {0, 11}}) {
    for (std::size_t column = 0; column < widths.size(); ++column)
      widths[column] = measure_column_width(ui, table, column, bar_width, text_size);
    extra_width = available_width - std::accumulate(widths.begin(), widths.end(), 0.0F);
    // Smaller text would not spare a much wider table its scrolling.
    layout.text_size = text_size;
    if (extra_width >= 0 || (bar_width == 0 && extra_width < -available_width)) break;
  }
  const auto flexible_count = std::ranges::count(table.columns, true, &TableColumn::is_flexible);
  for (std::size_t column = 0; column < widths.size(); ++column) {
    float width = widths[column];
    if (table.columns[column].is_flexible)
      // The first column does not scroll, so it must leave room for the others.
      width = std::max(width + extra_width / flexible_count,
                       std::min(width, column == 0 ? 0.5F * available_width : 320.0F));
    if (flexible_count == 0 && extra_width > 0) width += extra_width / widths.size();
    layout.edges.push_back(layout.edges.back() + width);
  }
  return layout;
}

void draw_cell(Ui& ui, Rect rect, const TableCell& cell, Align align, float text_size) {
  const TextStyle style{text_size, cell.color, cell.is_bold};
  const bool hovered = Ui::is_hovered(rect);
  rect = rect.inset(get_cell_padding(text_size), 0);
  if (!is_missing(cell.bar_fraction)) {
    Rect track_rect =
        rect.take_left(rect.get_width() -
                       (cell.text.empty()
                            ? 0
                            : ui.get_text_layout().measure_width(cell.text, style.with_bold()) + 6))
            .with_height(8);
    if (track_rect.get_width() >= kMinBarWidth / 2)
      ui.paint(
          RectShape{track_rect.take_left(track_rect.get_width() * std::clamp(cell.bar_fraction, 0.0, 1.0)),
                    cell.is_bold ? kAccentColor : kOutlineColor, kTransparent, 2});
  }
  if (cell.symbol)
    ui.paint(MarkerShape{rect.take_left(10, kSymbolWidth - 10).get_center(), 3.8F, *cell.symbol,
                         get_class_color(*cell.symbol)});
  ui.draw_label(rect, cell.text, style, align);
  if (hovered)
    ui.set_tooltip(!cell.tooltip.empty() ||
                           ui.get_text_layout().measure_width(cell.text, style) <= rect.get_width() + 0.5F
                       ? cell.tooltip
                       : cell.text);
}

struct TablePainter {
  Ui& ui;
  const std::string& id;
  const TableModel& table;
  Rect rect;
  ColumnLayout layout;
  const std::vector<float>& edges = layout.edges;
  TableResponse response;

  // Calls `callback` with the index and cell rectangle of each visible column in `row_rect`.
  void for_each_visible_column(const Rect& row_rect,
                               const std::function<void(std::size_t, const Rect&)>& callback) const {
    callback(0, {rect.left, row_rect.top, rect.left + edges[1], row_rect.bottom});
    ui.paint(ClipShape{Rect{rect.left + edges[1], row_rect.top, rect.right + 1, row_rect.bottom}});
    for (std::size_t column = 1; column < table.columns.size() && row_rect.left + edges[column] < rect.right;
         ++column) {
      const Rect cell_rect{row_rect.left + edges[column], row_rect.top, row_rect.left + edges[column + 1],
                           row_rect.bottom};
      if (cell_rect.right > rect.left + edges[1]) callback(column, cell_rect);
    }
    ui.paint(ClipShape{});
  }

  void draw_row(std::size_t row, const Rect& row_rect) {
    const Rect visible_rect{rect.left, row_rect.top, rect.right, row_rect.bottom};
    const std::string row_id = id + ".row." + std::to_string(row);
    if (row == table.selected_row || Ui::is_hovered(visible_rect))
      ui.paint(RectShape{visible_rect, row == table.selected_row ? kAccentFillColor : kSubtleFillColor,
                         kTransparent, 4});
    ui.paint(RectShape{Rect(visible_rect).take_bottom(1), kBorderColor});
    AccessibilityNode node{.id = row_id, .role = Role::Row, .selected = row == table.selected_row};
    for_each_visible_column(row_rect, [&](std::size_t column, const Rect& cell_rect) {
      const TableCell cell = table.get_cell(row, column);
      draw_cell(ui, cell_rect, cell, table.columns[column].align, layout.text_size);
      node.cells.push_back(cell.text);
      if (Ui::is_hovered(cell_rect) && !response.row) response.column = column;
      if (!table.columns[column].is_editable) return;
      const LocalizedText text = is_missing(cell.number) ? cell.text : format_round_trip(cell.number);
      const auto entered_text =
          ui.handle_interaction(cell_rect, {row_id + "." + std::to_string(column), Role::Field,
                                            "sheet.cell"_t(table.columns[column].title, row + 1), text})
              .entered_text;
      if (entered_text) response = {row, column, entered_text};
    });
    if (ui.handle_interaction(visible_rect, std::move(node)).clicked) response.row = row;
  }
};

}  // namespace

TableResponse draw_table_view(Ui& ui, const std::string& id, Rect rect, const TableModel& table) {
  TablePainter painter{ui, id, table, rect, compute_column_layout(ui, table, rect.get_width())};
  AccessibilityNode table_node{id, Role::Table};
  const Rect header_rect = rect.take_top(kTableRowHeight);
  const float scroll_x = std::round(ui.get_widget_state<ScrollState>(id + ".scroll").offset.x);
  painter.for_each_visible_column(
      {header_rect.left - scroll_x, header_rect.top, header_rect.right, header_rect.bottom},
      [&](std::size_t column, const Rect& cell_rect) {
        draw_cell(ui, cell_rect, {.text = table.columns[column].title, .color = kMutedColor},
                  table.columns[column].align, painter.layout.text_size);
        table_node.cells.push_back(table.columns[column].title);
      });
  ui.paint(RectShape{Rect(header_rect).take_bottom(1), kOutlineColor});
  ui.add_accessibility_node(painter.rect, std::move(table_node));

  if (const auto row = table.selected_row)
    scroll_into_view(ui, id, rect, *row * kTableRowHeight, (*row + 1) * kTableRowHeight, *row);
  const auto draw_rows = [&](const Rect& content_rect) {
    // One extra row beyond each edge is emitted so that keyboard focus can move to it.
    const auto first_row =
        static_cast<std::size_t>(std::max(0.0F, (rect.top - content_rect.top) / kTableRowHeight - 1));
    for (std::size_t row = first_row; row < table.row_count; ++row) {
      const Rect row_rect = Rect::from_size({content_rect.left, content_rect.top + row * kTableRowHeight},
                                            content_rect.get_width(), kTableRowHeight);
      painter.draw_row(row, row_rect);
      if (row_rect.top > rect.bottom) break;
    }
    return table.row_count * kTableRowHeight;
  };
  draw_scroll_area(ui, id, rect, draw_rows, std::floor(painter.edges.back() - 0.5F));
  return painter.response;
}

}  // namespace coppice
