// The configuration of the Compare screen and of `coppice compare`.
#pragma once

#include "evaluation/metrics.h"
#include "experiment/param_grid.h"

namespace coppice {

inline constexpr std::size_t kMaxPinnedModels = 24;
inline constexpr std::size_t kMaxGridAxisValues = 64;
inline constexpr NumberRange kFoldCountRange{2, 1000, true};
inline constexpr NumberRange kRepeatCountRange{1, 100, true};
inline constexpr NumberRange kResampleCountRange{2, 1000, true};

std::vector<ModelSpec> make_default_pinned_models();
ParamGridAxis make_default_grid_axis();

struct ComparisonConfig {
  std::vector<ModelSpec> pinned_models = make_default_pinned_models();
  std::optional<Metric> metric;
  std::uint32_t fold_count = 5;  // kNoLimit for leave-one-out
  std::uint32_t repeat_count = 1;
  std::size_t grid_model_index = 0;                                // index into `pinned_models`
  std::vector<ParamGridAxis> grid_axes{make_default_grid_axis()};  // one or two
  std::vector<std::uint32_t> learning_sizes;                       // empty for fractions of the training rows
  std::array<std::size_t, 2> paired_indices{1, 2};                 // side by side; see get_paired_index()
  std::uint32_t resample_count = 30;
  std::uint32_t resample_size = 0;  // 0 for the number of training rows

  bool operator==(const ComparisonConfig&) const = default;
  // Returns the index in `pinned_models` of the left (0) or right (1) model.
  [[nodiscard]] std::size_t get_paired_index(std::size_t side) const {
    return std::ranges::max(paired_indices) < pinned_models.size() ? paired_indices[side]
                                                                   : side * (pinned_models.size() - 1);
  }
  // Returns `metric` if it suits `task`; otherwise the accuracy or the mean squared error.
  [[nodiscard]] Metric get_metric(Task task) const {
    return metric && get_info(*metric).task == task ? *metric : get_headline_metric(task);
  }
};

// Reads a project's "page.compare".
ComparisonConfig read_comparison_config(JsonObjectReader reader);
// Reads the keys of an experiment that has "models", and otherwise none. It has only the grid axes that it
// lists.
std::optional<ComparisonConfig> read_experiment_comparison(JsonObjectReader& reader);
void write_comparison_config(JsonWriter& json, const ComparisonConfig& config);

}  // namespace coppice
