// Figures that compare the members of an ensemble.
#pragma once

#include "figures/scatter.h"

namespace coppice {

// A thumbnail of each member's decision surface, in row-major order.
struct Gallery {
  std::size_t member_count = 0;
  std::size_t included_count = 0;  // later members are dimmed; the last included member is outlined
  bool is_additive = false;        // draws + between thumbnails
  double y_min = 0, y_max = 1;     // the y range of regression curves
  std::function<const DecisionSurface*(std::size_t)>
      get_surface;  // returns null until the surface is computed
  std::function<LocalizedText(std::size_t)> get_caption;

  [[nodiscard]] Rect get_tile_rect(std::size_t member, const Rect& rect) const;
};

// Adds only the members that intersect `visible_rect`.
void add_gallery(Figure& figure, const Rect& rect, const Rect& visible_rect, const Gallery& gallery);

// A grid of members (y) by training rows (x). Each cell shows how many times the member sampled the row.
struct BootstrapGrid {
  const DataMatrix* train_rows = nullptr;
  std::size_t member_count = 0;  // the last member is highlighted
  std::function<std::span<const std::uint8_t>(std::size_t)>
      get_sample_counts;  // returns an empty span until the counts are computed
  std::optional<RowId> selected;

  // Returns a size in which every member and row fits.
  [[nodiscard]] Point compute_full_size() const;
};

Color get_sample_count_color(unsigned count);

// Adds the latest members and the rows that fit in `rect`, with hit regions for member numbers and rows.
void add_bootstrap_grid(Figure& figure, Rect rect, const BootstrapGrid& grid);

// One tile per member, with its prediction for one row. `outputs` is member-major.
struct PredictionTiles {
  std::vector<std::uint32_t> members;
  std::vector<double> outputs;
  std::vector<double> predictions;

  void add_member(std::uint32_t member, const Model& model, const Schema& schema,
                  std::span<const double> row);
};

// Returns the height used. Adds one hit region per visible member.
float add_prediction_tiles(Figure& figure, const Rect& rect, const Rect& visible_rect, const Schema& schema,
                           const Colormap& colormap, const PredictionTiles& tiles);

}  // namespace coppice
