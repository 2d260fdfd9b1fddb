#pragma once

#include "features/common/screen_model.h"
#include "features/data/data_charts.h"

namespace coppice {

class DataScreen final : public ScreenModel {
 public:
  using ScreenModel::ScreenModel;
  Status refresh() override;
  ScreenContent make_content() override;

  // Returns a feature's histogram, or null if the frame has no time left to count it. Requires valid data.
  const Histogram* compute_histogram(std::size_t feature_index) const;

 private:
  void write_summary(CardWriter& writer) const;
  void write_columns(CardWriter& writer) const;
  void write_target_distribution(CardWriter& writer) const;

  mutable std::map<std::size_t, Histogram> histograms_;
  mutable std::optional<TableModel> class_balance_;
};

}  // namespace coppice
