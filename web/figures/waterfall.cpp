#include "figures/waterfall.h"

#include "support/numbers.h"

namespace coppice {
namespace {

struct WaterfallRow {
  LocalizedText label;
  double from;
  double to;
  std::optional<std::uint32_t> change_index;
};

// The first and the last row are the start and the total.
std::vector<WaterfallRow> make_waterfall_rows(const Waterfall& waterfall, std::size_t max_bar_count) {
  std::vector<std::pair<double, std::size_t>> order;
  for (const double change : waterfall.changes) order.emplace_back(-std::abs(change), order.size());
  std::ranges::sort(order);
  const std::size_t single_count = order.size() <= max_bar_count ? order.size() : max_bar_count - 1;
  double total = waterfall.start;
  std::vector<WaterfallRow> rows{{waterfall.start_label, total, total}};
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    const std::size_t index = order[rank].second;
    if (rank < single_count) rows.push_back({waterfall.labels[index], total, total, index});
    if (rank == single_count) rows.push_back({"shap.others"_t(order.size() - rank), total, total});
    rows.back().to = total += waterfall.changes[index];
  }
  rows.push_back({waterfall.end_label, total, total});
  return rows;
}

}  // namespace

void add_waterfall(Figure& figure, Rect rect, const Waterfall& waterfall) {
  constexpr float kMinRowHeight = 20;
  constexpr float kAxisHeight = 38;
  const std::vector<WaterfallRow> rows =
      make_waterfall_rows(waterfall, std::max((rect.get_height() - kAxisHeight) / kMinRowHeight - 2, 2.0F));
  std::vector<std::string> labels;
  std::vector<double> values;
  for (const WaterfallRow& row : rows) {
    labels.push_back(figure.text_layout->translate(row.label));
    values.push_back(row.to);
  }
  Axis row_axis = Axis::from_categories(labels, {});
  std::swap(row_axis.min, row_axis.max);
  const Rect numbers_rect = rect.take_right(58, 6);
  const PlotArea area =
      add_axes(figure, rect, Axis::from_values(values, waterfall.axis_title), row_axis, true);
  const float half_height = std::min(0.36F * area.rect.get_height() / rows.size(), 12.0F);
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const WaterfallRow& row = rows[index];
    const Point end = area.to_pixel(row.to, index);
    const bool is_change = index > 0 && index + 1 < rows.size();
    const double change = row.to - row.from;
    const Color color = is_change ? get_class_color(change > 0 ? 1 : 0) : kTextColor;
    const float from_x = area.to_pixel_x(row.from);
    if (index + 1 < rows.size()) figure.add_line(end, area.to_pixel(row.to, index + 1), kFaintColor);
    figure.add_shape(RectShape{Rect{std::min(from_x, end.x), end.y, std::max(from_x, end.x), end.y}.inset(
                                   is_change ? -0.5F : -1.5F, -half_height),
                               color, kTransparent, 2});
    const std::string number =
        is_change ? (change > 0 ? "+" : "") + format_metric(change) : format_metric(row.to);
    figure.add_label({numbers_rect.left, end.y, numbers_rect.right, end.y}, number,
                     kCaptionStyle.with_color(kTextColor).with_bold(!is_change), Align::Right);
    figure.hit_regions.push_back(
        {row.change_index ? HitRegion::Kind::Member : HitRegion::Kind::Cell, row.change_index.value_or(index),
         Rect{rect.left, end.y, numbers_rect.right, end.y}.with_height(2 * half_height),
         "text.pair"_t(row.label, number)});
  }
}

}  // namespace coppice
