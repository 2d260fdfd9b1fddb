// The Data screen's scatter plot and histograms.
#include "features/data/data_screen.h"
#include "views/common/plot.h"
#include "views/data/data_cards.h"
#include "widgets/scroll.h"

namespace coppice {
namespace {

constexpr float kMinHistogramWidth = 190;
constexpr float kMinHistogramHeight = 128;

// Returns the rectangle of tile `index` in a grid that starts at the top of `rect`.
Rect get_histogram_rect(const Rect& rect, std::size_t tile_count, std::size_t index) {
  const std::size_t column_count =
      std::clamp<std::size_t>(rect.get_width() / kMinHistogramWidth, 1, tile_count);
  const std::size_t row_count = (tile_count + column_count - 1) / column_count;
  const std::size_t row = index / column_count;
  const float width = rect.get_width() / column_count;
  const float height = std::max(kMinHistogramHeight, std::floor(rect.get_height() / row_count));
  return Rect::from_size({rect.left + width * (index % column_count), rect.top + height * row}, width - 10,
                         height - 4);
}

void add_class_legend(Figure& figure, Rect& rect, const App& app) {
  if (!app.get_data().schema.is_regression())
    add_legend(figure, rect, Legend::from_target(app.get_data(), *app.get_slice(), {}));
}

}  // namespace

void draw_data_scatter_plot(Card& card) {
  if (!card.context.has_valid_data()) return card.draw_placeholder("data.no_plot"_t);
  draw_plot(card, {.draw_background = make_surface_background(nullptr), .is_slice = false});
}

void draw_feature_histograms(Card& card) {
  if (!card.context.has_valid_data()) return card.draw_placeholder("data.no_plot"_t);
  const App& app = card.context.app;
  const std::size_t feature_count = app.get_data().schema.features.size();
  card.register_figure_export([&] {
    Figure figure = card.make_figure();
    Rect rect = Rect::from_size({}, 900, 300);
    add_class_legend(figure, rect, app);
    for (std::size_t index = 0; index < feature_count; ++index)
      add_histogram(figure, get_histogram_rect(rect, feature_count, index), Histogram(app.get_data(), index));
    return std::pair(
        figure, Rect{-8, -8, 900, get_histogram_rect(rect, feature_count, feature_count - 1).bottom + 8});
  });
  Figure legend = card.make_figure();
  add_class_legend(legend, card.body, app);
  card.ui.paint(legend);
  draw_scroll_area(card.ui, card.id + ".tiles", card.body, [&](const Rect& content_rect) {
    const Rect rect = Rect::from_size({content_rect.left, content_rect.top}, content_rect.get_width(),
                                      card.body.get_height());
    Figure figure = card.make_figure();
    for (std::size_t index = 0; index < feature_count; ++index) {
      const Rect tile_rect = get_histogram_rect(rect, feature_count, index);
      if (!tile_rect.intersects(card.body)) continue;
      if (const Histogram* histogram = app.get_screen<DataScreen>()->compute_histogram(index))
        add_histogram(figure, tile_rect, *histogram);
    }
    card.draw(figure, card.body);
    return get_histogram_rect(rect, feature_count, feature_count - 1).bottom - rect.top;
  });
}

}  // namespace coppice
