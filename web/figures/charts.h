// Line charts, histograms, confusion matrices and residual plots.
#pragma once

#include "figures/axes.h"
#include "figures/table_model.h"

namespace coppice {

struct Series {
  LocalizedText name;  // drawn at the end of the line
  std::vector<double> ys;
  Color color = kTextColor;
  float dash_length = 0;
  std::vector<double> xs;        // if empty, 0, 1, 2, ...
  float line_width = 2;          // a series of width 1 or less is context, without markers or a tooltip value
  LocalizedText column_title;    // replaces `name` in the exported table
  std::string id;                // series with one ID are hidden together; if empty, the index
  bool is_hidden = false;        // only its name is drawn, and the axes ignore it
  std::optional<double> name_x;  // the name is level with the line here, and by default at its end
  bool has_markers = false;      // with a `line_width` of 0, only they are drawn
};

// A highlighted point.
struct ChartMark {
  double x;
  double y;
  LocalizedText label;
  Color color = kAccentColor;
  bool is_label_above = false;
  bool is_label_centered = false;
};

struct LineChart {
  Axis x;
  LocalizedText y_title;
  Axis::TickFormat y_tick_format = Axis::TickFormat::Numbers;
  double y_limit = 1e300;  // upper bound of the y range; larger values are clipped
  std::vector<Series> series;
  std::optional<double> cursor_x;       // draws a vertical line at this x
  std::vector<LocalizedText> x_labels;  // if non-empty, x is an index into this list
  bool includes_zero = true;            // on the y axis
  std::size_t first_scaled_index = 0;   // the y axis ignores earlier points of series without `xs`
  std::vector<ChartMark> marks;
  std::function<TableModel()> make_table;  // for export, if a series has several points at one x
};

// If several series have names, each name is a Series hit region whose ID is the series index.
PlotArea add_line_chart(Figure& figure, Rect rect, const LineChart& chart);
inline LineChart show_all_series(LineChart chart) {
  for (Series& series : chart.series) series.is_hidden = false;
  return chart;
}
// Formats the value of each series at the point nearest to `x`.
LocalizedText format_chart_values(const LineChart& chart, double x);

// Returns the chart's data, with one row per x and one column per series.
TableModel make_chart_table(const LineChart& chart);

// Divides `rect` into a grid of `tile_count` tiles, with the column count that fits the largest plots.
std::vector<Rect> compute_tile_rects(const Rect& rect, std::size_t tile_count, float gap);

// Adds a histogram of `margins` over [−1, 1].
void add_margin_histogram(Figure& figure, Rect rect, std::span<const double> margins);

// `counts` is indexed by `actual_class * classes.size() + predicted_class`.
void add_confusion_matrix(Figure& figure, Rect rect, std::span<const std::string> classes,
                          std::span<const std::uint32_t> counts);

// Plots residuals against `predictions`. Each hit region's id is `first_id` plus the row index.
void add_residual_plot(Figure& figure, Rect rect, std::span<const double> predictions,
                       std::span<const double> targets, std::uint32_t first_id,
                       std::optional<std::uint32_t> selected);

}  // namespace coppice
