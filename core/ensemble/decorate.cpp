#include "ensemble/decorate.h"

#include <numeric>

#include "ensemble/sampling.h"

namespace coppice {
namespace {

std::size_t sample_weighted_index(std::span<const double> weights, Random& random) {
  double remaining_weight = random.next_uniform() * std::accumulate(weights.begin(), weights.end(), 0.0);
  std::size_t index = 0;
  while (index + 1 < weights.size() && (remaining_weight -= weights[index]) >= 0) ++index;
  return index;
}

}  // namespace

Result<RoundResult> Decorate::train_member(std::size_t index, BoostingState& state) const {
  const bool is_first = index == 0;  // the first member has no artificial rows and is always accepted
  double& trial_count = state[0];
  accepted_ensemble_.combiner = make_combiner();
  accepted_ensemble_.members.resize(index);
  while (is_first || trial_count < get_params().max_trials) {
    const auto trial = static_cast<std::size_t>(trial_count++);

    // 1. Generate artificial rows, with labels that disagree with the current ensemble.
    Random random = make_sampling_rng(trial);
    const DataMatrix artificial =
        is_first ? DataMatrix() : generate_artificial_rows(accepted_ensemble_, random);

    // 2. Fit a candidate to the training rows and the artificial rows.
    const Result<Member> candidate = fit_candidate(trial, artificial);
    COPPICE_TRY(candidate);

    // 3. Add it to the ensemble on trial.
    BoostingState candidate_state = add_to_state(*candidate, state);

    // 4. Accept it unless the ensemble's error on the training rows increases; otherwise try again.
    if (is_first ||
        compute_training_error(candidate_state) <= compute_training_error(state) * (1 + kTieTolerance)) {
      state = std::move(candidate_state);
      accepted_ensemble_.members.push_back(*candidate);
      return RoundResult{*candidate};
    }
  }
  return RoundResult{{}, {EarlyStop::Reason::MaxTrialsReached, get_params().max_trials}};
}

DataMatrix Decorate::generate_artificial_rows(const Model& ensemble, Random& random) const {
  constexpr double kMinProbability = 1e-6;
  const std::vector<std::uint32_t>& counts = get_request().sample.counts;
  const std::size_t row_count =
      fraction_to_count(get_params().row_sample_ratio, std::reduce(counts.begin(), counts.end()));
  DataMatrix artificial{get_rows().feature_count, std::vector<double>(row_count * get_rows().feature_count)};
  for (std::size_t feature = 0; feature < artificial.feature_count; ++feature) {
    Moments moments;
    std::vector<double> category_counts(get_schema().features[feature].train_category_count, 1.0);
    for (std::size_t row = 0; row < counts.size(); ++row) {
      const double value = get_rows().get_value(row, feature);
      if (is_missing(value) || counts[row] == 0) continue;
      moments.add(value, counts[row]);
      if (!category_counts.empty()) category_counts[static_cast<std::size_t>(value)] += counts[row];
    }
    for (std::size_t row = 0; row < row_count; ++row) {
      const double sampled_value =
          !category_counts.empty() ? sample_weighted_index(category_counts, random)
                                   : moments.mean + std::sqrt(moments.get_variance()) * random.next_normal();
      artificial.values[row * artificial.feature_count + feature] =
          std::isfinite(sampled_value) ? sampled_value : kMissing;
    }
  }
  std::vector<double> inverse_probabilities = ensemble.predict_outputs(artificial);
  for (double& probability : inverse_probabilities) probability = 1 / std::max(probability, kMinProbability);
  for (std::size_t offset = 0; offset < inverse_probabilities.size(); offset += ensemble.get_output_count())
    artificial.targets.push_back(sample_weighted_index(
        std::span(inverse_probabilities).subspan(offset, ensemble.get_output_count()), random));
  return artificial;
}

BoostingState Decorate::make_initial_state() const {
  return BoostingState(1 + make_combiner().make_accumulators(get_rows().size()).size());
}

FitTask Decorate::make_member_task(std::size_t index, std::size_t /*tree_index*/,
                                   const BoostingState& /*state*/) const {
  return make_fit_task({get_request().data, get_params().base, get_request().sample, derive_fit_seed(index)});
}

double Decorate::compute_training_error(const BoostingState& state) const {
  const std::span<const double> accumulators = std::span(state).subspan(1);
  const std::size_t accumulator_size = make_combiner().get_accumulator_size();
  double error = 0;
  for (std::size_t row = 0; row < get_rows().size(); ++row) {
    if (argmax(accumulators.subspan(row * accumulator_size, accumulator_size - 1)) != get_rows().targets[row])
      error += get_request().sample.weights[row];
  }
  return error;
}

Result<Member> Decorate::fit_candidate(std::size_t trial, const DataMatrix& artificial) const {
  RowSample sample = get_request().sample;
  const double mean_weight = std::accumulate(sample.weights.begin(), sample.weights.end(), 0.0) /
                             std::reduce(sample.counts.begin(), sample.counts.end());
  DataMatrix augmented = get_rows();
  augmented.values.insert(augmented.values.end(), artificial.values.begin(), artificial.values.end());
  augmented.targets.insert(augmented.targets.end(), artificial.targets.begin(), artificial.targets.end());
  sample.counts.resize(augmented.size(), 1);
  sample.weights.resize(augmented.size(), mean_weight);
  const TrainingSet data(get_schema(), augmented, get_request().data->get_validation_rows());
  return fit_member(make_fit_task({&data, get_params().base, std::move(sample), derive_fit_seed(trial)}));
}

BoostingState Decorate::add_to_state(const Member& member, BoostingState state) const {
  std::vector<double> scratch;
  accumulate_member(make_combiner(), member, get_rows(), std::span(state).subspan(1), scratch);
  return state;
}

}  // namespace coppice
