// Scatter plots of dataset rows on a feature slice, and their legends.
#pragma once

#include "figures/feature_slice.h"
#include "tree/tree.h"

namespace coppice {

// An index into the training rows, followed by the test rows and then the validation rows.
using RowId = std::uint32_t;

enum class DataSplit : std::uint8_t { Train, Test, OutOfBag, Validation };
inline constexpr std::size_t kDataSplitCount = 4;
inline const DataMatrix& get_split_rows(const Dataset& data, DataSplit data_split) {
  return data_split == DataSplit::Test         ? data.test
         : data_split == DataSplit::Validation ? data.validation
                                               : data.train;
}
// `rows` is one of the parts of `data`.
inline DataSplit find_split(const Dataset& data, const DataMatrix& rows) {
  return &rows == &data.test    ? DataSplit::Test
         : &rows == &data.train ? DataSplit::Train
                                : DataSplit::Validation;
}
inline RowId get_first_row_id(const Dataset& data, DataSplit data_split) {
  return data_split == DataSplit::Test         ? data.train.size()
         : data_split == DataSplit::Validation ? data.train.size() + data.test.size()
                                               : 0;
}

struct RowRef {
  DataSplit split;
  const DataMatrix* rows;
  std::size_t index;
  bool is_training;

  RowRef(const Dataset& data, RowId id)
      : split(id < data.train.size()                               ? DataSplit::Train
              : id < get_first_row_id(data, DataSplit::Validation) ? DataSplit::Test
                                                                   : DataSplit::Validation),
        rows(&get_split_rows(data, split)),
        index(id - get_first_row_id(data, split)),
        is_training(split == DataSplit::Train) {}
  [[nodiscard]] std::span<const double> get_values() const { return rows->get_row(index); }
  [[nodiscard]] double get_target() const { return rows->targets[index]; }
  [[nodiscard]] std::uint32_t get_row_number() const { return rows->row_numbers[index]; }
  // Such as "Row 12" or "Test row 3".
  [[nodiscard]] LocalizedText format_name() const;
  // The same for a table's first column: "12" or "3 test".
  [[nodiscard]] LocalizedText format_short_name() const;
};

inline std::size_t count_dataset_rows(const Dataset& data) {
  return data.train.size() + data.test.size() + data.validation.size();
}
Colormap make_target_colormap(const Dataset& data);

struct PointStyle {
  Color color;
  int symbol = 0;
  double y_value = 0;  // used when the slice has no y feature
  float scale = 1;
  bool is_hollow = false;  // only for a held-out row
  bool is_faded = false;
  bool is_outlined = false;
  bool has_dot = false;     // tells a validation row from a test row
  bool is_crossed = false;  // label noise changed its target
};

struct ScatterPlot {
  const Dataset* data = nullptr;
  const FeatureSlice* slice = nullptr;
  Colormap colormap;  // for a numeric target
  // Optional. Modifies a row's default style: colored by target, and hollow for a held-out row.
  std::function<void(RowId, PointStyle&)> override_style;
  std::optional<RowId> selected;
  std::span<const double> query_row;  // feature values entered by the user
  bool shows_held_out_rows = true;
  std::vector<RowId> row_subset;  // if non-empty, only these rows are drawn
};

// Returns where row `id` is plotted. The y value is kMissing if `slice` has no y feature.
std::pair<double, double> locate_row(const FeatureSlice& slice, std::span<const double> values, RowId id);
void add_scatter_points(Figure& figure, const PlotArea& area, const ScatterPlot& scatter);

// Adds a tree's leaf regions as exact rectangles. Regions in the subtree of `highlight` are outlined and the
// others are dimmed. If `colormap` is null, only the borders are drawn.
void add_tree_regions(Figure& figure, const PlotArea& area, const SliceGrid& grid, const Tree& tree,
                      std::span<const Tree::LeafRegion> regions, const PredictionColormap* colormap,
                      std::optional<NodeId> highlight);

struct LegendItem {
  LocalizedText name;
  PointStyle style;
  bool is_hatched = false;
};

struct Legend {
  std::vector<LegendItem> items;
  std::optional<Colormap> colormap;
  LocalizedText colormap_title;
  int colormap_digits = 3;
  std::string colormap_format;  // see data/value_format.h

  // Lists the classes, or shows the colormap of a numeric target.
  static Legend from_target(const Dataset& data, const FeatureSlice& slice, const Colormap& colormap);
};

// Removes up to two lines, if it has room for them, from the top of `rect` for the legend.
void add_legend(Figure& figure, Rect& rect, const Legend& legend);

}  // namespace coppice
