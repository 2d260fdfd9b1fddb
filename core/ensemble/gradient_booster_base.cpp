#include "ensemble/gradient_booster_base.h"

#include <algorithm>

#include "ensemble/sampling.h"
#include "learners/log_odds.h"
#include "tree/tree_fitter.h"

namespace coppice {

Combiner GradientBoosterBase::make_combiner() const {
  // Log odds are undefined for a single class. Its score is its probability, 1, so all residuals are zero.
  return Combiner::make_additive(has_one_class() ? std::vector{1.0} : compute_base_score(),
                                 get_schema().get_output_count());
}

Result<FittedTree> GradientBoosterBase::fit_regression_tree(const TreeFitInput& fit_input) const {
  std::vector<double> train_outputs(get_rows().size(), kMissing);
  Result<Tree> tree = fit_tree(fit_input, train_outputs);
  COPPICE_TRY(tree);
  // fit_tree() sets no output for a row outside the subsample, or for any row of a pruned tree.
  if (std::ranges::any_of(train_outputs, [](double value) { return is_missing(value); }))
    tree->predict(get_request().data->get_inputs(), train_outputs);
  return FittedTree{std::make_shared<Tree>(std::move(*tree)), std::move(train_outputs)};
}

void GradientBoosterBase::add_tree(const FittedTree& fitted, Member& member, BoostingState& scores) const {
  make_additive_combiner().accumulate({fitted.train_outputs, member.weight, member.models.size()}, scores);
  member.models.push_back(fitted.tree);
}

RoundResult GradientBoosterBase::finish_round(std::size_t index, Member member,
                                              const BoostingState& scores) const {
  member.train_loss = compute_mean_loss(scores);
  if (!std::isfinite(member.train_loss))
    return {{}, {EarlyStop::Reason::Overflow, static_cast<std::uint32_t>(index + 1)}};
  return {std::move(member)};
}

void GradientBoosterBase::update_state(const Member& member, BoostingState& scores) const {
  std::vector<double> scratch;
  accumulate_member(make_additive_combiner(), member, get_request().data->get_inputs(), scores, scratch);
}

std::vector<double> GradientBoosterBase::compute_predictions(const BoostingState& scores) const {
  std::vector<double> predictions(get_rows().size() * get_schema().get_output_count());
  make_additive_combiner().finalize(scores, predictions);
  return predictions;
}

TreeFitInput GradientBoosterBase::draw_subsample(std::size_t index, std::size_t tree_index) const {
  const RowSample& parent_sample = get_request().sample;
  TreeFitInput fit_input{.data = get_request().data,
                         .params = get_params().tree,
                         .seed = Random::derive_seed(derive_fit_seed(index), tree_index),
                         .fits_residuals = true};
  Random row_rng = make_sampling_rng(index);
  fit_input.sample =
      get_params().row_sample_ratio < 1
          ? make_sample_from_draws(parent_sample,
                                   sample_rows(parent_sample, get_params().row_sample_ratio, false, row_rng))
          : parent_sample;
  Random feature_rng(fit_input.seed);
  sample_features(fit_input.sample, get_params().feature_sample_ratio, feature_rng);
  fit_input.seed = feature_rng.next_uint64();
  return fit_input;
}

OutputColumn GradientBoosterBase::select_output(std::span<const double> predictions,
                                                std::size_t tree_index) const {
  const std::size_t output_count = get_schema().get_output_count();
  return {.targets = get_rows().targets,
          .predictions = predictions,
          .output_count = output_count,
          .output_index = output_count == 2 ? 1 : tree_index,
          .is_regression = get_schema().is_regression()};
}

std::vector<double> GradientBoosterBase::prediction_to_scores(std::vector<double> prediction) const {
  if (get_schema().is_regression()) return prediction;
  // Clamp to keep the logarithm finite for a class that is absent from the training rows.
  for (double& value : prediction) value = std::log(std::max(value, std::numeric_limits<double>::epsilon()));
  return prediction.size() == 2 ? std::vector{prediction[1] - prediction[0]} : prediction;
}

// The mean squared error, or the mean log loss in nats.
double GradientBoosterBase::compute_mean_loss(const BoostingState& scores) const {
  if (has_one_class()) return 0;
  const std::vector<double>& weights = get_request().sample.weights;
  const std::vector<double>& targets = get_rows().targets;
  if (!get_schema().is_regression()) return compute_mean_log_loss(scores, targets, weights);
  double total_loss = 0;
  double total_weight = 0;
  for (std::size_t row = 0; row < weights.size(); ++row) {
    total_loss += weights[row] * ((targets[row] - scores[row]) * (targets[row] - scores[row]));
    total_weight += weights[row];
  }
  return total_loss / total_weight;
}

}  // namespace coppice
