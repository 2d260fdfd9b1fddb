#include "features/ensemble/member_figures.h"

#include <cmath>

#include "evaluation/scores.h"
#include "experiment/tree_format.h"

namespace coppice {
namespace {

// Returns tile `index` of a row-major grid with as many columns of at least `min_width` as fit in `rect`.
Rect compute_flow_tile_rect(std::size_t index, const Rect& rect, float min_width, float height) {
  const auto column_count = static_cast<std::size_t>(std::max(1.0F, rect.get_width() / min_width));
  const float width = std::floor(rect.get_width() / column_count);
  const std::size_t row = index / column_count;
  return Rect::from_size({rect.left + width * (index % column_count), rect.top + height * row}, width,
                         height);
}

}  // namespace

Rect Gallery::get_tile_rect(std::size_t member, const Rect& rect) const {
  return compute_flow_tile_rect(member, rect, is_additive ? 82 : 66, is_additive ? 100 : 78);
}

void add_gallery(Figure& figure, const Rect& rect, const Rect& visible_rect, const Gallery& gallery) {
  for (std::size_t member = 0; member < gallery.member_count; ++member) {
    Rect tile = gallery.get_tile_rect(member, rect);
    if (tile.top > visible_rect.bottom) break;
    if (!tile.intersects(visible_rect)) continue;
    const bool is_included = member < gallery.included_count;
    const bool is_current = member + 1 == gallery.included_count;
    const TextStyle style = kTickStyle.with_color(is_included ? kMutedColor : kOutlineColor);
    tile = tile.inset(3);
    Rect plus_rect = tile.take_right(gallery.is_additive ? 12 : 0);
    const Rect thumbnail_rect = tile.take_top(tile.get_height() - (gallery.is_additive ? 34 : 18), 2);
    if (gallery.is_additive && member + 1 < gallery.member_count) {
      plus_rect.right += 6;
      figure.add_label(
          plus_rect.take_top(thumbnail_rect.get_height()), "+",
          kBodyStyle.with_color(member + 1 < gallery.included_count ? kMutedColor : kOutlineColor),
          Align::Center);
    }
    figure.add_shape(RectShape{thumbnail_rect, kSubtleFillColor});
    if (const DecisionSurface* surface = gallery.get_surface(member)) {
      add_surface(figure, {.rect = thumbnail_rect, .y_min = gallery.y_min, .y_max = gallery.y_max}, *surface,
                  is_included ? 1 : 0.3F);
    }
    figure.add_shape(RectShape{thumbnail_rect.inset(is_current ? -1 : 0), kTransparent,
                               is_current ? kAccentColor : kBorderColor, 0, is_current ? 2.0F : 1.0F});
    if (gallery.is_additive)
      figure.add_label(tile.take_top(16).inset(-6, 0), gallery.get_caption(member),
                       is_included ? kTickStyle.with_color(kTextColor) : style, Align::Center);
    figure.add_label(tile, "#" + std::to_string(member + 1),
                     is_current ? kTickStyle.with_color(kAccentColor).with_bold() : style, Align::Center);
    figure.hit_regions.push_back({HitRegion::Kind::Member, static_cast<std::uint32_t>(member), thumbnail_rect,
                                  "gallery.member"_t(member + 1)});
  }
}

Color get_sample_count_color(unsigned count) {
  return count == 0 ? Color::from_hex(0xf6e9d8)
                    : mix_colors(make_tint(kAccentColor, 0.45), Color::from_hex(0x0b3d2b),
                                 std::min(count - 1, 2U) / 2.0);
}

Point BootstrapGrid::compute_full_size() const {
  constexpr Point kMargins{120, 90};
  return {std::max(400.0F, 1.5F * train_rows->size()) + kMargins.x, 15.0F * member_count + kMargins.y};
}

void add_bootstrap_grid(Figure& figure, Rect rect, const BootstrapGrid& grid) {
  const std::size_t row_count = grid.train_rows->size();
  Legend legend;
  for (const auto& [count, name] :
       {std::pair(0U, "bag.never"_t), {1U, "bag.once"_t}, {2U, "bag.twice"_t}, {3U, "bag.more"_t}}) {
    legend.items.push_back({name, {get_sample_count_color(count), 1}});
  }
  add_legend(figure, rect, legend);
  rect.top += 4;
  Rect footer_rect = rect.take_bottom(16, 2);
  const Rect numbers_rect =
      rect.take_left(figure.text_layout->measure_width(
                         "#" + std::to_string(std::max<std::size_t>(grid.member_count, 10)), kTickStyle),
                     5);
  const Rect oob_column_rect = rect.take_right(34, 5);

  const std::size_t column_count = std::min<std::size_t>(row_count, std::max(1.0F, rect.get_width() / 1.5F));
  const bool has_selection = grid.selected && *grid.selected < row_count;
  const std::size_t first_row =
      has_selection ? std::min(*grid.selected / column_count * column_count, row_count - column_count) : 0;
  const float cell_width = rect.get_width() / column_count;
  const float line_height =
      std::clamp(std::floor((rect.get_height() - 14) / grid.member_count), 15.0F, 26.0F);
  const auto get_column_x = [&](std::size_t row) {
    return std::round(rect.left + (row - first_row) * cell_width);
  };
  const std::size_t visible_member_count = std::min<std::size_t>(
      grid.member_count, std::max(1.0F, (rect.get_height() - (cell_width > 14 ? 14 : 0)) / line_height));
  if (cell_width > 14) {
    const Rect header_rect = rect.take_top(14);
    for (std::size_t row = 0; row < column_count; ++row) {
      figure.add_label(
          {get_column_x(row) - 2, header_rect.top, get_column_x(row + 1) + 2, header_rect.bottom},
          grid.train_rows->row_numbers[row], {11, kMutedColor}, Align::Center);
    }
  }
  const float top = rect.top;
  for (std::size_t member = grid.member_count - visible_member_count; member < grid.member_count; ++member) {
    const Rect member_rect = rect.take_top(line_height - 2, 2);
    const bool is_current = member + 1 == grid.member_count;
    const TextStyle style = is_current ? kTickStyle.with_color(kAccentColor).with_bold() : kTickStyle;
    const Rect number_rect{numbers_rect.left - 4, member_rect.top, numbers_rect.right, member_rect.bottom};
    figure.add_label(number_rect, "#" + std::to_string(member + 1), style, Align::Right);
    const std::span<const std::uint8_t> counts = grid.get_sample_counts(member);
    if (counts.empty()) continue;
    const std::size_t oob_count = std::ranges::count(counts, 0);
    figure.hit_regions.push_back({HitRegion::Kind::Member, static_cast<std::uint32_t>(member), number_rect,
                                  "bag.left_out"_t(member + 1, oob_count, row_count)});
    figure.add_label({oob_column_rect.left, member_rect.top, oob_column_rect.right, member_rect.bottom},
                     format_percent(static_cast<double>(oob_count) / row_count, 0), style, Align::Right);
    if (figure.is_export && cell_width < 2) {
      // One shape per cell would not fit in memory on a large table.
      Raster raster{row_count, 1};
      for (const unsigned count : counts) raster.pixels.push_back(get_sample_count_color(count));
      figure.add_shape(ImageShape{member_rect, std::make_shared<Raster>(std::move(raster))});
      continue;
    }
    for (std::size_t row = first_row; row < first_row + column_count; ++row) {
      const Rect cell_rect{get_column_x(row), member_rect.top,
                           get_column_x(row + 1) - (cell_width > 5 ? 1 : 0), member_rect.bottom};
      figure.add_shape(RectShape{cell_rect, get_sample_count_color(counts[row])});
      if (cell_width > 11 && counts[row] > 0)
        figure.add_label(cell_rect, unsigned{counts[row]}, {11, counts[row] > 1 ? kSurfaceColor : kTextColor},
                         Align::Center);
    }
  }
  for (RowId row = first_row; row < first_row + column_count && visible_member_count > 0; ++row) {
    const Rect column_rect{get_column_x(row), top, get_column_x(row + 1), rect.top - 2};
    figure.hit_regions.push_back({HitRegion::Kind::Row, row, column_rect});
    if (row == grid.selected)
      figure.add_shape(RectShape{column_rect.inset(-1.5F), kTransparent, kTextColor, 1, 1.5F});
  }
  footer_rect.left = rect.left;
  figure.add_label(
      footer_rect.take_right(figure.text_layout->measure_width("bag.share_column"_t, kTickStyle), 8),
      "bag.share_column"_t, kTickStyle, Align::Right);
  figure.add_label(footer_rect,
                   column_count < row_count ? "bag.some_rows"_t(column_count, row_count) : "bag.all_rows"_t,
                   kTickStyle);
}

void PredictionTiles::add_member(std::uint32_t member, const Model& model, const Schema& schema,
                                 std::span<const double> row) {
  const std::vector<double> member_outputs = model.predict_outputs({row, row.size()});
  members.push_back(member);
  outputs.insert(outputs.end(), member_outputs.begin(), member_outputs.end());
  predictions.push_back(outputs_to_predictions(model, schema, member_outputs)[0]);
}

float add_prediction_tiles(Figure& figure, const Rect& rect, const Rect& visible_rect, const Schema& schema,
                           const Colormap& colormap, const PredictionTiles& tiles) {
  constexpr float kTileHeight = 46;
  const std::size_t output_count = schema.get_output_count();
  float min_width = 66;
  for (const std::string& name : schema.classes)
    min_width = std::clamp(figure.text_layout->measure_width(name, kCaptionStyle.with_bold()) + 14, min_width,
                           110.0F);
  float bottom = rect.top;
  for (std::size_t index = 0; index < tiles.members.size(); ++index) {
    Rect tile = compute_flow_tile_rect(index, rect, min_width, kTileHeight);
    bottom = tile.bottom;
    if (!figure.is_export && !tile.intersects(visible_rect)) continue;
    tile = tile.inset(2);
    const std::span<const double> member_outputs =
        std::span(tiles.outputs).subspan(index * output_count, output_count);
    const double prediction = tiles.predictions[index];
    const Color color =
        schema.is_regression() ? colormap(prediction) : get_class_color(static_cast<int>(prediction));
    LocalizedText description = format_prediction(schema, prediction);
    for (std::size_t k = 0; k < schema.classes.size(); ++k) {
      if (member_outputs[k] > 0)
        description = LocalizedText::join(
            {description, "ballot.share"_t(schema.classes[k], format_fixed(member_outputs[k], 3))},
            "text.comma"_t);
    }
    figure.hit_regions.push_back(
        {HitRegion::Kind::Member, tiles.members[index], tile,
         "text.pair"_t("#" + std::to_string(tiles.members[index] + 1), description)});
    figure.add_shape(RectShape{tile, make_tint(color, 0.14), kTransparent, 5});
    tile = tile.inset(4, 3);
    const Rect bar_rect = tile.take_bottom(4, 1);
    schema.is_regression() ? figure.add_shape(RectShape{bar_rect, color})
                           : add_class_bar(figure, bar_rect, member_outputs);
    const std::string confidence_text =
        !schema.is_regression() && prediction >= 0
            ? " · " + format_percent(member_outputs[static_cast<std::size_t>(prediction)], 0)
            : "";
    figure.add_label(tile.take_top(14).inset(-3, 0),
                     "#" + std::to_string(tiles.members[index] + 1) + confidence_text, {11, kMutedColor},
                     Align::Center);
    figure.add_label(tile.inset(-3, 0), format_prediction(schema, prediction),
                     kTickStyle.with_color(kTextColor).with_bold(), Align::Center);
  }
  return bottom - rect.top;
}

}  // namespace coppice
