#include "evaluation/permutation.h"

#include <utility>

#include "evaluation/scores.h"

namespace coppice {

PermutationImportance::PermutationImportance(const Bagging& bagging, const std::vector<Member>& members)
    : bagging_(&bagging), members_(&members) {}

bool PermutationImportance::extend(std::size_t member_count, const Deadline& deadline) {
  while (error_increases_.size() < member_count) {
    if (current_increases_.empty()) begin_member();
    if (!oob_rows_.empty()) current_increases_.push_back(compute_error_increase(current_increases_.size()));
    if (oob_rows_.empty() || current_increases_.size() == oob_rows_.feature_count)
      error_increases_.push_back(std::exchange(current_increases_, {}));
    if (deadline.is_expired()) break;
  }
  return error_increases_.size() >= member_count;
}

void PermutationImportance::begin_member() {
  const TrainingSet& data = *bagging_->get_request().data;
  const std::vector<std::uint32_t> counts = bagging_->compute_draw_counts(error_increases_.size());
  oob_rows_ = {.feature_count = data.get_rows().feature_count};
  for (std::size_t row = 0; row < counts.size(); ++row) {
    if (counts[row] > 0) continue;
    const std::span<const double> values = data.get_rows().get_row(row);
    oob_rows_.values.insert(oob_rows_.values.end(), values.begin(), values.end());
    oob_rows_.targets.push_back(data.get_rows().targets[row]);
  }
  const Model& model = *(*members_)[error_increases_.size()].models[0];
  baseline_error_ = score_model(model, data.get_schema(), oob_rows_).get_error();
}

double PermutationImportance::compute_error_increase(std::size_t feature) {
  const Model& model = *(*members_)[error_increases_.size()].models[0];
  if (!model.uses_feature(feature)) return 0;
  std::vector<double> column(oob_rows_.size());
  for (std::size_t row = 0; row < column.size(); ++row) column[row] = oob_rows_.get_value(row, feature);
  const auto set_column = [&](const std::vector<double>& values) {
    for (std::size_t row = 0; row < values.size(); ++row)
      oob_rows_.values[row * oob_rows_.feature_count + feature] = values[row];
  };
  std::vector<double> shuffled = column;
  const Seed seed = derive_seed(bagging_->get_request().seed, SeedUse::Permutation);
  Random(Random::derive_seed(Random::derive_seed(seed, error_increases_.size()), feature))
      .shuffle(std::span(shuffled));
  set_column(shuffled);
  const double error = score_model(model, bagging_->get_request().data->get_schema(), oob_rows_).get_error();
  set_column(column);
  return error - baseline_error_;
}

std::vector<double> PermutationImportance::compute_mean_increases(std::size_t member_count) const {
  std::vector<double> means;
  std::size_t evaluated_count = 0;
  for (const std::vector<double>& increases :
       std::span(error_increases_).first(std::min(member_count, error_increases_.size()))) {
    if (increases.empty()) continue;
    means.resize(increases.size());
    ++evaluated_count;
    for (std::size_t feature = 0; feature < increases.size(); ++feature) means[feature] += increases[feature];
  }
  for (double& increase : means) increase /= evaluated_count;
  return means;
}

}  // namespace coppice
