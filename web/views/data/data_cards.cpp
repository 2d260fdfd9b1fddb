#include "views/data/data_cards.h"

#include "data/value_format.h"
#include "import/builtin_datasets.h"
#include "support/indices.h"
#include "views/layout/screen_views.h"
#include "widgets/scroll.h"

namespace coppice {
namespace {

void draw_new_table_menu(Card& card) {
  ViewContext& context = card.context;
  const ButtonProps menu_button{"data.new", "data.new"_t, ButtonProps::Kind::Flat, Icon::Down};
  const auto create_table = [&context](std::size_t row_count) { context.emit(CreateTable{row_count}); };
  draw_command_menu(
      card.ui, card.allocate_toolbar_rect(menu_button.measure_width(card.ui)), menu_button, [&] {
        std::vector<MenuCommand> commands{{{"data.new_typed"_t}, [create_table] { create_table(8); }},
                                          {{"data.new_painted"_t}, [create_table] { create_table(0); }}};
        if (context.document.data.file.empty()) return commands;
        commands.push_back({{"data.close_table"_t}, [&context] { context.emit(CloseTable{}); }});
        return commands;
      });
}

void draw_data_table(Card& card, TableRole role) {
  using enum ButtonProps::Kind;
  ViewContext& context = card.context;
  const std::shared_ptr<const Table>& table =
      role == TableRole::Main ? context.get_table()
                              : context.document.tables.at(get_file_name(context.document.data, role));
  auto& selected_row = card.ui.get_widget_state<std::optional<std::size_t>>(card.id + ".picked");
  if (selected_row >= table->row_count) selected_row.reset();
  const auto draw_toolbar_button = [&](const ButtonProps& props) {
    return draw_button(card.ui, card.allocate_toolbar_rect(props.measure_width(card.ui)), props);
  };
  if (role == TableRole::Main) draw_new_table_menu(card);
  if (draw_toolbar_button({"data.delete_row",
                           selected_row ? "data.delete_row_n"_t(*selected_row + 1) : "data.delete_row"_t,
                           Flat, Icon::Minus, false, !selected_row}) &&
      selected_row)
    context.emit(RemoveRow{role, *selected_row});
  if (role == TableRole::Main && draw_toolbar_button({"data.add_column", "data.column"_t, Flat, Icon::Plus}))
    context.emit(AddColumn{});
  if (draw_toolbar_button({"data.add_row", "data.row"_t, Flat, Icon::Plus})) {
    context.emit(AddRow{role});
    selected_row = table->row_count;
    return;
  }
  if (const LoadedData& data = context.app.get_loaded_data(); !data.is_valid()) {
    const auto target_index = data.table->find_column(context.get_target_name());
    const bool is_blank = target_index &&
                          data.table->columns[*target_index].count_missing() == data.table->row_count &&
                          data.table->import_info.source.file == 0;
    is_blank
        ? card.draw_note(card.body, "data.blank"_t(context.get_target_name()))
        : card.draw_note(card.body, "data.not_ready"_t(data.error), kCaptionStyle.with_color(kErrorColor));
  }
  card.ui.draw_label(card.body.take_bottom(16, 10),
                     (card.ui.is_narrow() ? "data.table_size"_t : "data.table_hint"_t)(table->row_count,
                                                                                       table->columns.size()),
                     kTickStyle);
  TableModel table_model = make_data_table_model(*table, !card.ui.is_locked);
  table_model.selected_row = selected_row;
  const TableResponse response = card.draw(table_model, card.body);
  if (response.row && !response.entered_text)
    selected_row = selected_row == response.row ? std::nullopt : response.row;
  if (!response.row || !response.entered_text) return;
  const std::string& text = *response.entered_text;
  context.emit(text.find_first_of("\t\n") == std::string::npos
                   ? Action(SetCell{role, *response.row, response.column - 1, text})
                   : PasteCells{role, *response.row, response.column - 1, text});
}

void draw_prepared_table(Card& card) {
  if (card.context.get_prepared_table() == card.context.get_table())
    return card.draw_placeholder(card.context.app.get_loaded_data().error);
  auto& cache =
      card.ui.get_widget_state<std::pair<std::shared_ptr<const Table>, std::vector<std::uint32_t>>>(card.id);
  std::shared_ptr<const Table>& table = cache.first;
  std::vector<std::uint32_t>& rows = cache.second;
  if (std::exchange(table, card.context.get_prepared_table()) != card.context.get_prepared_table()) {
    rows = make_index_range(table->row_count);
    std::erase_if(rows, [&](std::uint32_t row) { return table->is_dropped(row); });
  }
  if (!card.context.has_valid_data())
    card.draw_note(card.body, card.context.app.get_loaded_data().error,
                   kCaptionStyle.with_color(kErrorColor));
  card.ui.draw_label(card.body.take_bottom(16, 10),
                     "prepare.result_size"_t(rows.size(), table->columns.size()), kTickStyle);
  const TableModel all_rows = make_data_table_model(*table, false);
  card.draw(
      TableModel{all_rows.columns, rows.size(),
                 [&](std::size_t row, std::size_t column) { return all_rows.get_cell(rows[row], column); },
                 std::nullopt,
                 [&](std::size_t row, std::size_t column) { return all_rows.get_number(rows[row], column); }},
      card.body);
}

void draw_dataset_notes(Card& card) {
  if (card.context.app.get_workspace().failed_import) return draw_import_options(card);
  draw_scroll_area(card.ui, card.id, card.body, [&](Rect rect) {
    const float start_y = rect.top;
    const LoadedData& data = card.context.app.get_loaded_data();
    if (const BuiltinDataset* builtin_dataset = find_builtin_dataset(card.context.document.data.builtin_id)) {
      card.draw_note(rect, builtin_dataset->description, kBodyStyle);
      card.draw_note(rect, builtin_dataset->credit);
    }
    for (const LocalizedText& warning : data.is_valid() ? data.prepared->notices : data.table->notices)
      card.draw_calculation_step(rect, {{warning}});
    card.draw_note(rect, "data.how_to_open"_t);
    return rect.top - start_y;
  });
}

template <auto kDraw, auto... kArguments>
void draw_with_data_lock(Card& card) {
  card.ui.draw_with_lock(!card.context.is_open(Area::Data), [&] { kDraw(card, kArguments...); });
}

}  // namespace

TableModel make_data_table_model(const Table& table, bool is_editable) {
  std::vector<TableColumn> columns{{"#"}};
  for (const Column& column : table.columns)
    columns.push_back({column.name, column.is_categorical() ? Align::Left : Align::Right, false, is_editable,
                       column.is_categorical()});
  const auto get_cell = [&table](std::size_t row, std::size_t column_index) -> TableCell {
    if (column_index == 0) return {row + 1, row + 1.0, kMutedColor};
    const Column& column = table.columns[column_index - 1];
    if (is_missing(column.values[row])) return {.text = "?", .color = kFaintColor, .has_no_value = true};
    if (column.is_categorical() || is_time_format(column.format)) return {column.format_cell(row)};
    return column.format.empty() ? TableCell::from_rounded(column.values[row], 10)
                                 : TableCell{format_value(column.format, column.values[row], 10)};
  };
  const auto get_number = [&table](std::size_t row, std::size_t column_index) {
    if (column_index == 0) return kMissing;
    const Column& column = table.columns[column_index - 1];
    return column.is_categorical() || is_time_format(column.format) ? kMissing : column.values[row];
  };
  return {std::move(columns), table.row_count, get_cell, std::nullopt, get_number};
}

std::span<const CardView> get_data_card_views() {
  static constexpr auto kViews = std::to_array<CardView>({
      {"tables.main", draw_with_data_lock<draw_data_table, TableRole::Main>},
      {"tables.test", draw_with_data_lock<draw_data_table, TableRole::Test>},
      {"tables.validation", draw_with_data_lock<draw_data_table, TableRole::Validation>},
      {"tables.prepared", draw_prepared_table},
      {"columns.steps", draw_with_data_lock<draw_preparation_steps>},
      {"plane.scatter", draw_data_scatter_plot},
      {"plane.histograms", draw_feature_histograms},
      {"reading.notes", draw_dataset_notes},
      {"plane.paint", draw_with_data_lock<draw_point_painter>},
      {"columns.columns", draw_with_data_lock<draw_column_list>},
      {"reading.reading", draw_with_data_lock<draw_import_options>},
  });
  return kViews;
}

}  // namespace coppice
