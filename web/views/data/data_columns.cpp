// The column list. Each row has one column's name, role, type, histogram and summary.
#include "features/data/column_summary.h"
#include "views/data/data_cards.h"
#include "widgets/scroll.h"

namespace coppice {
namespace {

struct SummaryCache {
  std::shared_ptr<const Table> table;
  std::map<std::size_t, ColumnSummary> columns;
};

void draw_column_role_select(ViewContext& context, const Rect& rect, const std::string& id,
                             std::size_t column_index) {
  enum ColumnRole : std::uint8_t { kFeature, kTarget, kUnused };
  const Column& column = context.get_prepared_table()->columns[column_index];
  const auto& features = context.document.data.features;
  const bool is_feature =
      features ? std::ranges::contains(*features, column.name) : column.is_default_feature();
  const ColumnRole role = column.name == context.get_target_name() ? kTarget
                          : is_feature                             ? kFeature
                                                                   : kUnused;
  const auto selected_index =
      draw_select(context.ui, rect,
                  make_select_props(id + ".role", "data.role"_t,
                                    {"report.feature"_t, "data.role_target"_t,
                                     column.is_identifier ? "data.role_identifier"_t : "data.role_unused"_t},
                                    role, true));
  if (!selected_index || selected_index == role) return;
  if (selected_index == kTarget) return context.emit(SetTarget{column.name});
  role == kTarget ? context.report_status(make_failure("data.pick_another_target"_t))
                  : context.emit(SetFeatureEnabled{column_index, selected_index == kFeature});
}

void draw_column_menu(ViewContext& context, const Rect& rect, const std::string& id,
                      std::size_t column_index) {
  const Table& table = *context.get_prepared_table();
  draw_command_menu(
      context.ui, rect, {id + ".more", "page.more"_t, ButtonProps::Kind::Flat, Icon::More, true}, [&] {
        std::vector<MenuCommand> commands;
        if (!table.columns[column_index].is_categorical()) {
          for (const auto& [label, kind] : {std::pair("data.cut_at_median"_t, PreparationStep::Kind::Cut),
                                            {"data.logarithm"_t, PreparationStep::Kind::Log}}) {
            const PreparationStep step{kind, {table.columns[column_index].name}};
            commands.push_back({{label}, [&context, step] { context.emit(AddPreparationStep{step}); }});
          }
        }
        if (const std::size_t column_count = context.get_table()->columns.size();
            column_count > 1 && column_index < column_count)
          commands.push_back({{"data.delete_column"_t},
                              [&context, column_index] { context.emit(RemoveColumn{column_index}); }});
        return commands;
      });
}

void draw_column_summary(Card& card, Rect row_rect, const std::string& id, const ColumnSummary& summary) {
  Rect histogram_rect = row_rect.take_left(84, 10).inset(0, 5);
  const float bar_width =
      std::min(histogram_rect.get_width() / std::max<std::size_t>(summary.bar_heights.size(), 1), 14.0F);
  for (const double bar_fraction : summary.bar_heights) {
    card.ui.paint(RectShape{
        histogram_rect.take_left(bar_width - 1, 1)
            .take_bottom(bar_fraction > 0 ? std::max(1.0, bar_fraction * histogram_rect.get_height()) : 0),
        make_tint(kAccentColor, 0.7)});
  }
  const LocalizedText missing_label = "summary.missing"_t(summary.missing_count);
  if (summary.missing_count > 0)
    card.ui.draw_label(
        row_rect.take_right(card.ui.get_text_layout().measure_width(missing_label, kTickStyle), 8),
        missing_label, kTickStyle.with_color(kErrorColor));
  const bool fits =
      card.get_text_layout().measure_width(summary.description, kTickStyle) <= row_rect.get_width();
  card.ui.draw_label(row_rect, fits ? summary.description : summary.short_description, kTickStyle);
  card.ui.add_accessibility_node(row_rect, {id + ".summary", Role::Text, summary.description,
                                            summary.missing_count > 0 ? missing_label : LocalizedText()});
  if (Ui::is_hovered(row_rect)) card.ui.set_tooltip(summary.description);
}

void draw_column_row(Card& card, Rect row_rect, std::size_t column_index, const ColumnSummary* summary,
                     bool use_two_lines) {
  ViewContext& context = card.context;
  const Column& column = context.get_prepared_table()->columns[column_index];
  const std::string id = "column." + std::to_string(column_index);
  card.ui.paint(RectShape{row_rect.take_bottom(1), kBorderColor});
  Rect second_line_rect = use_two_lines ? row_rect.take_bottom(26) : Rect{};
  const Rect menu_rect = row_rect.take_right(26, 4).inset(0, 2);
  const auto new_name = draw_text_field(
      card.ui,
      row_rect.take_left(use_two_lines ? row_rect.get_width() - 208 : 0.2F * row_rect.get_width(), 4)
          .inset(0, 3),
      {id + ".name", "inspect.column"_t, column.name, {}, false});
  // A step names a column that it derives, and sets its type.
  const bool is_derived = column_index >= context.get_table()->columns.size();
  if (new_name)
    is_derived ? context.report_status(make_failure("prepare.derived"_t(column.name)))
               : context.emit(RenameColumn{column_index, *new_name});
  draw_column_role_select(context, row_rect.take_left(96, 4).inset(0, 3), id, column_index);
  const bool is_categorical =
      column.is_categorical() || std::ranges::contains(context.document.data.categorical, column.name);
  const auto new_type =
      draw_select(card.ui, row_rect.take_left(104, 8).inset(0, 3),
                  make_select_props(id + ".type", "inspect.type"_t, {"data.numbers"_t, "data.categories"_t},
                                    is_categorical ? 1 : 0, true));
  const bool is_retyped = is_derived || context.get_table()->columns[column_index].type != column.type;
  if (new_type)
    is_retyped ? context.report_status(make_failure("prepare.derived"_t(column.name)))
               : context.emit(SetColumnType{column_index, static_cast<ColumnType>(*new_type)});
  if (summary != nullptr)
    draw_column_summary(card, use_two_lines ? second_line_rect : row_rect, id, *summary);
  draw_column_menu(context, menu_rect, id, column_index);
}

}  // namespace

void draw_column_list(Card& card) {
  auto& cache = card.ui.get_widget_state<SummaryCache>(card.id);
  if (cache.table != card.context.get_prepared_table()) cache = {card.context.get_prepared_table()};
  const bool use_two_lines = card.body.get_width() < 560;
  const float row_height = use_two_lines ? 56 : 31;
  draw_scroll_area(card.ui, card.id, card.body, [&](Rect rect) {
    for (std::size_t column_index = 0; column_index < cache.table->columns.size(); ++column_index) {
      const Rect row_rect = rect.take_top(row_height);
      if (!row_rect.inset(0, -row_height).intersects(card.body)) continue;
      const bool has_summary =
          cache.columns.contains(column_index) ||
          card.context.budget.run_low_priority_task([&](const Deadline&) {
            return cache.columns.emplace(column_index, cache.table->columns[column_index]).second;
          });
      draw_column_row(card, row_rect, column_index, has_summary ? &cache.columns.at(column_index) : nullptr,
                      use_two_lines);
    }
    return row_height * cache.table->columns.size();
  });
}

}  // namespace coppice
