// Adding and erasing rows with the pointer, in a scatter plot of two numeric columns.
#include "data/table_edit.h"
#include "views/data/data_cards.h"

namespace coppice {
namespace {

struct BrushState {
  std::string table_key;
  std::array<std::size_t, 2> column_indices{};
  Axis x_axis, y_axis;                     // fixed while painting, so that existing points do not move
  std::optional<std::size_t> brush_index;  // unset: the first class that the table has
  double target_value = 1;
  std::optional<Point> last_brush_position;
};

// Returns the indices of the first two numeric features, or of one numeric feature and a numeric target.
std::optional<std::array<std::size_t, 2>> find_paintable_columns(const Table& table,
                                                                 std::size_t target_index) {
  std::vector<std::size_t> numeric_columns;
  for (std::size_t index = 0; index < table.columns.size(); ++index) {
    if (index != target_index && !table.columns[index].is_categorical() &&
        !table.columns[index].is_identifier)
      numeric_columns.push_back(index);
  }
  if (!table.columns[target_index].is_categorical()) numeric_columns.push_back(target_index);
  return numeric_columns.size() >= 2 ? std::optional(std::array{numeric_columns[0], numeric_columns[1]})
                                     : std::nullopt;
}

// Returns the existing classes plus one new class (two if there are none), sorted.
std::vector<std::string> list_brush_classes(const Column& target_column) {
  std::vector<std::string> classes = target_column.categories;
  for (char letter = 'A';
       letter <= 'Z' && classes.size() <= std::max<std::size_t>(target_column.categories.size(), 1);
       ++letter) {
    if (!target_column.has_category({&letter, 1})) classes.emplace_back(1, letter);
  }
  std::ranges::sort(classes, is_category_less);
  return classes;
}

// Returns the cells of a row at the pointer. Other columns get their median or first category.
std::vector<std::string> make_painted_row(const Table& table, const BrushState& brush_state,
                                          const PlotArea& area, std::size_t target_index,
                                          const std::string& label) {
  const auto format_snapped = [](double value, const Axis& axis) {
    const double step = std::pow(10, std::floor(std::log10((axis.max - axis.min) / 200)));
    return format_significant(std::round(value / step) * step, 14);
  };
  std::vector<std::string> cells(table.columns.size());
  cells[target_index] = label;
  cells[brush_state.column_indices[0]] =
      format_snapped(area.to_data_x(Ui::get_pointer_position().x), brush_state.x_axis);
  cells[brush_state.column_indices[1]] =
      format_snapped(area.to_data_y(Ui::get_pointer_position().y), brush_state.y_axis);
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const Column& column = table.columns[index];
    if (cells[index].empty() && !column.is_identifier && !column.is_categorical() &&
        !is_missing(compute_column_median(column)))
      cells[index] = format_round_trip(compute_column_median(column));
  }
  return cells;
}

}  // namespace

void draw_point_painter(Card& card) {
  constexpr float kMinPointSpacing = 16;
  ViewContext& context = card.context;
  const Table& table = *context.get_table();
  const std::size_t target_index = table.find_column(context.get_target_name()).value_or(0);
  const auto column_indices = find_paintable_columns(table, target_index);
  if (!column_indices) return card.draw_placeholder("paint.needs_numbers"_t);
  const Column& x_column = table.columns[(*column_indices)[0]];
  const Column& y_column = table.columns[(*column_indices)[1]];
  const Column& target_column = table.columns[target_index];
  auto& brush_state = card.ui.get_widget_state<BrushState>(card.id);
  const std::string table_key =
      context.document.data.file + context.document.data.builtin_id + x_column.name + y_column.name;
  if (!brush_state.last_brush_position &&
      (brush_state.table_key != table_key || context.document.data.file.empty()))
    brush_state = {table_key,
                   *column_indices,
                   Axis::from_values(x_column.values, x_column.name, 0.15).with_value_format(x_column.format),
                   Axis::from_values(y_column.values, y_column.name, 0.15).with_value_format(y_column.format),
                   brush_state.brush_index,
                   brush_state.target_value};

  const bool is_classification =
      target_column.is_categorical() || target_column.count_missing() == table.row_count;
  const std::vector<std::string> classes =
      is_classification ? list_brush_classes(target_column) : std::vector<std::string>{};
  std::vector<LocalizedText> brush_labels(classes.begin(), classes.end());
  if (!is_classification) brush_labels.push_back("paint.point"_t);
  brush_labels.push_back("paint.eraser"_t);
  const std::size_t default_index =
      std::ranges::find_if(classes,
                           [&](const std::string& name) { return target_column.has_category(name); }) -
      classes.begin();
  const std::size_t brush_index =
      std::min(brush_state.brush_index.value_or(default_index < classes.size() ? default_index : 0),
               brush_labels.size() - 1);
  Rect row_rect = card.body.take_top(28, 4);
  if (!is_classification && &y_column != &target_column) {
    if (const auto typed_text =
            draw_text_field(card.ui, row_rect.take_right(90, 8),
                            {"paint.value", target_column.name, format_round_trip(brush_state.target_value)}))
      brush_state.target_value = parse_user_number(*typed_text).value_or(brush_state.target_value);
  }
  if (const auto selected_index =
          brush_labels.size() <= 5
              ? draw_segmented_control(card.ui, "paint.brush", row_rect, brush_labels, brush_index)
              : draw_select(card.ui, row_rect,
                            make_select_props("paint.brush", "data.paint"_t, brush_labels, brush_index)))
    brush_state.brush_index = selected_index;

  Figure figure = card.make_figure();
  const PlotArea area = add_axes(figure, card.body, brush_state.x_axis, brush_state.y_axis, false);
  figure.add_shape(RectShape{area.rect, kSubtleFillColor, kBorderColor});
  figure.add_shape(ClipShape{area.rect});
  const Axis target_range = Axis::from_values(target_column.values, {}, 0);
  for (std::uint32_t row = 0; row < table.row_count; row += figure.compute_draw_stride(table.row_count)) {
    if (is_missing(x_column.values[row] + y_column.values[row])) continue;
    const int symbol = is_classification && !is_missing(target_column.values[row])
                           ? static_cast<int>(target_column.values[row])
                           : -1;
    const Point position = area.to_pixel(x_column.values[row], y_column.values[row]);
    figure.add_shape(MarkerShape{
        position, 3.8F, symbol,
        is_classification ? get_class_color(symbol)
                          : Colormap{target_range.min, target_range.max}(target_column.values[row]),
        kSurfaceColor, 0.8F});
    figure.hit_regions.push_back({HitRegion::Kind::Row, row, Rect::from_center(position, 18, 18)});
  }
  figure.add_shape(ClipShape{});
  if (table.row_count == 0) figure.add_label(area.rect, "paint.how"_t, kCaptionStyle, Align::Center);
  const WidgetResponse response = card.draw(figure, area.rect).interaction;
  if (response.hovered) card.ui.cursor = "crosshair";
  card.ui.captures_pointer |= response.held;
  if (!response.held && std::exchange(brush_state.last_brush_position, std::nullopt))
    brush_state.table_key = table_key;
  const Point pointer = Ui::get_pointer_position();
  if (!response.held || !area.rect.contains(pointer)) return;
  if (brush_index + 1 == brush_labels.size()) {
    brush_state.last_brush_position = pointer;
    if (const HitRegion* hit = figure.hit_test(pointer)) context.emit(RemoveRow{TableRole::Main, hit->id});
  } else if (!brush_state.last_brush_position ||
             std::hypot(pointer.x - brush_state.last_brush_position->x,
                        pointer.y - brush_state.last_brush_position->y) >= kMinPointSpacing) {
    brush_state.last_brush_position = pointer;
    context.emit(AddRow{TableRole::Main,
                        make_painted_row(table, brush_state, area, target_index,
                                         is_classification ? classes[brush_index]
                                                           : format_round_trip(brush_state.target_value))});
  }
}

}  // namespace coppice
