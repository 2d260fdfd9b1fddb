#include "ensemble/adaboost.h"

#include <algorithm>
#include <numeric>

#include "ensemble/sampling.h"

namespace coppice {
namespace {

// A weight that underflowed to zero would permanently exclude its row, and a member that misclassified only
// that row would have zero error. Weights are therefore clamped to kMinWeight, which is too small to affect
// an error above kMinError.
constexpr double kMinWeight = 1e-300;
constexpr double kMinError = 1e-280;

}  // namespace

Result<RoundResult> AdaBoost::train_member(std::size_t index, BoostingState& weights) const {
  using Reason = EarlyStop::Reason;
  const auto round = static_cast<std::uint32_t>(index + 1);

  // 1. Fit a member to the weighted rows.
  Result<Member> fitted = fit_member(make_member_task(index, 0, weights));
  COPPICE_TRY(fitted);
  Member& member = *fitted;

  // 2. Compute its weighted error.
  const std::vector<double> row_losses = compute_row_losses(*member.models[0]);
  member.error = std::inner_product(weights.begin(), weights.end(), row_losses.begin(), 0.0);
  if (member.error == 0) {
    // α would be infinite. After round 1, use scikit-learn's weight of 1, converted to this α's scale, so
    // that earlier members still affect the vote.
    member.weight = index == 0 ? kInfinity : get_schema().is_regression() ? 1 : 0.5;
    if (index > 0) member.z = update_weights(member.weight, row_losses, weights);
    return RoundResult{member, {Reason::PerfectFit, round}};
  }
  if (member.error < kMinError) return RoundResult{{}, {Reason::Overflow, round}};
  const double chance_error = get_schema().is_regression() ? 0.5 : 1 - 1.0 / get_schema().classes.size();
  if (member.error >= chance_error - kTieTolerance)
    return RoundResult{{}, {Reason::NoBetterThanChance, round, member.error, chance_error}};

  // 3. Compute its weight α, which increases as the error decreases.
  member.weight = compute_alpha(member.error);

  // 4. Increase the weights of misclassified rows and decrease the others.
  member.z = update_weights(member.weight, row_losses, weights);
  if (!std::isnormal(member.z) || !std::isfinite(member.weight))
    return RoundResult{{}, {Reason::Overflow, round}};
  return RoundResult{member};
}

double AdaBoost::compute_alpha(double error) const {
  const double log_odds = std::log((1 - error) / error);
  if (get_schema().is_regression()) return get_params().learning_rate * log_odds;
  return get_params().learning_rate * 0.5 * (log_odds + std::log(get_schema().classes.size() - 1.0));
}

// R2's β^(ν(1 − loss)) with β = e/(1 − e) is written here in terms of α = ν ln(1/β).
double AdaBoost::compute_weight_factor(double alpha, double loss) const {
  return std::exp(get_schema().is_regression() ? -alpha * (1 - loss) : loss > 0 ? alpha : -alpha);
}

double AdaBoost::update_weights(double alpha, std::span<const double> row_losses,
                                BoostingState& weights) const {
  const double correct_factor = compute_weight_factor(alpha, 0);
  const double incorrect_factor = compute_weight_factor(alpha, 1);
  BoostingState updated_weights(weights.size());
  double z = 0;
  for (std::size_t row = 0; row < weights.size(); ++row) {
    const double loss = row_losses[row];
    const double factor = get_schema().is_regression() ? compute_weight_factor(alpha, loss)
                          : loss > 0                   ? incorrect_factor
                                                       : correct_factor;
    z += updated_weights[row] = weights[row] * factor;
  }
  if (!std::isnormal(z)) return z;
  for (std::size_t row = 0; row < weights.size(); ++row) {
    if (weights[row] > 0) weights[row] = std::max(updated_weights[row] / z, kMinWeight);
  }
  return z;
}

std::vector<double> AdaBoost::compute_row_losses(const Model& model) const {
  const std::vector<double> outputs = model.predict_outputs(get_request().data->get_inputs());
  const std::vector<double>& targets = get_rows().targets;
  std::vector<double> row_losses(targets.size());
  if (!get_schema().is_regression()) {
    const std::size_t class_count = model.get_output_count();
    for (std::size_t row = 0; row < targets.size(); ++row) {
      row_losses[row] = static_cast<double>(
          model.select_class(std::span(outputs).subspan(row * class_count, class_count)) != targets[row]);
    }
    return row_losses;
  }
  for (std::size_t row = 0; row < targets.size(); ++row) {
    if (get_request().sample.counts[row] > 0) row_losses[row] = std::abs(outputs[row] - targets[row]);
  }
  if (const double max_loss = std::ranges::max(row_losses); max_loss > 0) {
    for (double& loss : row_losses) loss /= max_loss;
  }
  return row_losses;
}

Combiner AdaBoost::make_combiner() const {
  return {{.method = get_schema().is_regression() ? CombineMethod::WeightedMedian : CombineMethod::Weighted},
          get_schema().get_output_count(),
          compute_prior()};
}

BoostingState AdaBoost::make_initial_state() const {
  BoostingState weights = get_request().sample.weights;
  normalize(weights);
  return weights;
}

FitTask AdaBoost::make_member_task(std::size_t index, std::size_t /*tree_index*/,
                                   const BoostingState& weights) const {
  const RowSample& parent_sample = get_request().sample;
  Random random = make_sampling_rng(index);
  RowSample sample = get_params().resample || get_schema().is_regression()
                         ? sample_rows_weighted(parent_sample, weights, random)
                         : RowSample{parent_sample.counts, weights, parent_sample.features};
  return make_fit_task({get_request().data, get_params().base, std::move(sample), derive_fit_seed(index)});
}

void AdaBoost::update_state(const Member& member, BoostingState& weights) const {
  if (std::isfinite(member.weight))
    update_weights(member.weight, compute_row_losses(*member.models[0]), weights);
}

}  // namespace coppice
