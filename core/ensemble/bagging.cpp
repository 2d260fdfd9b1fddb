#include "ensemble/bagging.h"

#include <algorithm>

#include "ensemble/sampling.h"

namespace coppice {

Result<RoundResult> Bagging::train_member(std::size_t index, BoostingState& /*state*/) const {
  // 1. Draw a bootstrap sample of the rows.
  RowSample bag = draw_bag(index);

  // 2. Draw the member's features (random subspaces). A random forest's trees draw theirs at each node.
  const FitTask task = make_subspace_task(index, std::move(bag));

  // 3. Fit a member to that sample.
  Result<Member> member = fit_member(task);
  COPPICE_TRY(member);

  // 4. Evaluate it on its out-of-bag rows, if the vote depends on the members' accuracies.
  if (needs_row_outcomes()) evaluate_out_of_bag(get_row_sample(task), *member);
  return RoundResult{std::move(*member)};
}

std::vector<std::uint32_t> Bagging::sample_member_rows(std::size_t index) const {
  Random random = make_sampling_rng(index);
  return sample_rows(get_request().sample, get_params().row_sample_ratio, get_params().with_replacement,
                     random);
}

std::vector<std::uint32_t> Bagging::compute_draw_counts(std::size_t index) const {
  std::vector<std::uint32_t> counts(get_rows().size());
  for (const std::uint32_t row : sample_member_rows(index)) ++counts[row];
  return counts;
}

double Bagging::compute_expected_oob_fraction() const {
  const double n = get_rows().size();
  const double draw_count = fraction_to_count(get_params().row_sample_ratio, get_rows().size());
  return get_params().with_replacement ? std::pow(1 - 1 / n, draw_count) : 1 - draw_count / n;
}

RowSample Bagging::draw_bag(std::size_t index) const {
  return make_sample_from_draws(get_request().sample, sample_member_rows(index));
}

FitTask Bagging::make_subspace_task(std::size_t index, RowSample bag) const {
  Random random(derive_fit_seed(index));
  sample_features(bag, get_params().feature_sample_ratio, random);
  return make_fit_task({get_request().data, get_params().base, std::move(bag), random.next_uint64()});
}

FitTask Bagging::make_member_task(std::size_t index, std::size_t /*tree_index*/,
                                  const BoostingState& /*state*/) const {
  return make_subspace_task(index, draw_bag(index));
}

bool Bagging::needs_row_outcomes() const {
  const CombineMethod method = get_params().combine.method;
  return !get_schema().is_regression() && (get_params().fold_count > 0 || method == CombineMethod::Bayesian ||
                                           method == CombineMethod::Dynamic);
}

void Bagging::evaluate_out_of_bag(const RowSample& bag, Member& member) const {
  const Model& model = *member.models[0];
  std::vector<double> predictions = model.select_classes(model.predict_outputs(get_rows()));
  for (std::size_t row = 0; row < predictions.size(); ++row) {
    if (bag.counts[row] > 0 || get_request().sample.counts[row] == 0) predictions[row] = kMissing;
  }
  // If no row is out-of-bag, keep the outcomes from cross-validation.
  if (get_params().fold_count == 0 || !std::ranges::all_of(predictions, is_missing))
    member.oof_result.set_row_outcomes(predictions, get_rows().targets);
}

}  // namespace coppice
