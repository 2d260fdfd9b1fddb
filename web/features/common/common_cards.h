// Parts of the card lists that several screens share.
#pragma once

#include "features/common/plot_figure.h"
#include "features/common/screen_model.h"

namespace coppice {

// The report explains at most this many nodes, pruning steps or rounds, so that it stays small enough to open
// and print. It states any truncation.
inline constexpr std::size_t kMaxExplainedSteps = 2000;

// Returns kMissing for a split that has no score.
using ComputeError = std::function<double(DataSplit)>;

std::vector<ScoreTile> make_score_tiles(const PreparedData& data, const ComputeError& compute_error);
void write_score_table(CardWriter& writer, const PreparedData& data, const ComputeError& compute_error);
// Writes the active screen's heading, and its model with all settings.
void write_model_summary(CardWriter& writer, const ScreenContext& context);
void write_plot(CardWriter& writer, const ScreenContext& context, const PlotOptions& options);
void write_gain_importances(CardWriter& writer, const Schema& schema, std::span<const double> importances);

LocalizedText get_surface_title(const ScreenContext& context);
Tab make_error_analysis_tab(const Schema& schema);

}  // namespace coppice
