#include "learners/feed_forward_model.h"

#include "learners/lbfgs.h"
#include "learners/log_odds.h"
#include "learners/normal_equations.h"
#include "model/memory_limit.h"
#include "support/simd.h"

namespace coppice {
namespace {

Result<std::pair<DesignMatrix, std::shared_ptr<FeedForwardModel>>> make_untrained_model(
    const LearnerFitInput& fit_input, std::size_t hidden_unit_count) {
  Result<DesignMatrix> matrix = DesignMatrix::from_sample(fit_input.schema, fit_input.rows, fit_input.sample);
  COPPICE_TRY(matrix);
  // L-BFGS holds two vectors of the weights' size per step of its history, and a few for the current step.
  constexpr double kWeightVectorCount = 44;
  const std::size_t class_count = fit_input.schema.get_output_count();
  const double unit_count = hidden_unit_count > 0 ? hidden_unit_count : class_count > 2 ? class_count : 1;
  COPPICE_TRY(check_memory_limit(
      sizeof(double) *
          (matrix->values.size() + kWeightVectorCount * unit_count * matrix->encoder.get_column_count()),
      hidden_unit_count > 0 ? "memory.lower_hidden"_t : "memory.remove_columns"_t));
  auto model = std::make_shared<FeedForwardModel>(fit_input.schema, matrix->encoder, hidden_unit_count);
  if (model->is_regression) {
    Moments target_moments;
    for (std::size_t index = 0; index < matrix->size(); ++index)
      target_moments.add(matrix->targets[index], matrix->weights[index]);
    model->target_mean = target_moments.mean;
    model->target_scale = target_moments.get_variance() > 0 ? std::sqrt(target_moments.get_variance()) : 1;
    for (double& target : matrix->targets) target = (target - model->target_mean) / model->target_scale;
  }
  return std::pair(std::move(*matrix), model);
}

void optimize_weights(FeedForwardModel& model, const DesignMatrix& matrix, double l2,
                      double gradient_tolerance, int max_iterations) {
  const auto objective = [&](std::span<const double> trial_weights, std::span<double> gradient) {
    return model.compute_penalized_loss(matrix, l2, trial_weights, gradient);
  };
  model.weights =
      minimize_lbfgs(objective, model.weights, gradient_tolerance * matrix.size(), max_iterations);
}

constexpr std::size_t kGradientBatchSize = 4;

// Adds a batch of points to one unit's `gradient` (bias last). Rounding is identical to adding one
// point at a time, with a quarter of the passes.
void accumulate_input_gradient(std::array<double, kGradientBatchSize> deltas,
                               const std::array<const double*, kGradientBatchSize>& points, double* gradient,
                               std::size_t column_count) {
  const auto [a, b, c, d] = points;
  const auto [delta_a, delta_b, delta_c, delta_d] = deltas;
  std::size_t index = 0;
  for (; index + 2 <= column_count; index += 2) {
    as_f64x2(gradient + index) = as_f64x2(gradient + index) + delta_a * as_f64x2(a + index) +
                                 delta_b * as_f64x2(b + index) + delta_c * as_f64x2(c + index) +
                                 delta_d * as_f64x2(d + index);
  }
  if (index < column_count)
    gradient[index] =
        gradient[index] + delta_a * a[index] + delta_b * b[index] + delta_c * c[index] + delta_d * d[index];
  gradient[column_count] = gradient[column_count] + delta_a + delta_b + delta_c + delta_d;
}

}  // namespace

FeedForwardModel::FeedForwardModel(const Schema& schema, FeatureEncoder feature_encoder,
                                   std::size_t hidden_units)
    : Learner(schema.get_output_count()),
      encoder(std::move(feature_encoder)),
      hidden_unit_count(hidden_units),
      is_regression(schema.is_regression()),
      weights(get_output_weight_offset() + get_score_count() * (get_output_fan_in() + 1)) {}

FeedForwardModel::FeedForwardModel(ByteReader& in) : Learner(in.read_value<std::size_t>()) {
  encoder.load(in);
  in(hidden_unit_count, is_regression, target_mean, target_scale, weights);
}

void FeedForwardModel::serialize(ByteWriter& out) const {
  out(get_output_count());
  encoder.save(out);
  out(hidden_unit_count, is_regression, target_mean, target_scale, weights);
}

// `activations` receives the hidden activations, followed by the raw scores.
void FeedForwardModel::run_forward_pass(const double* point, std::span<const double> trial_weights,
                                        double* activations, std::span<double> out) const {
  const double* weight = trial_weights.data();
  const std::size_t column_count = encoder.get_column_count();
  for (std::size_t unit = 0; unit < hidden_unit_count; ++unit, weight += column_count + 1)
    activations[unit] = dot(weight, point, column_count) + weight[column_count];
  // tanh computed from exp, which is faster. Separate loops let the CPU pipeline the calls and the divisions.
  for (std::size_t unit = 0; unit < hidden_unit_count; ++unit)
    activations[unit] = std::exp(2 * activations[unit]);
  for (std::size_t unit = 0; unit < hidden_unit_count; ++unit)
    activations[unit] = 1 - 2 / (1 + activations[unit]);
  for (std::size_t score_index = 0; score_index < get_score_count();
       ++score_index, weight += get_output_fan_in() + 1) {
    activations[hidden_unit_count + score_index] =
        dot(weight, hidden_unit_count > 0 ? activations : point, get_output_fan_in()) +
        weight[get_output_fan_in()];
  }
  is_regression
      ? void(out[0] = activations[hidden_unit_count])
      : scores_to_probabilities({activations + hidden_unit_count, get_score_count()}, out, out.size());
}

void FeedForwardModel::predict_row(std::span<const double> row, std::span<double> out,
                                   std::vector<double>& scratch) const {
  scratch.resize(encoder.get_column_count() + hidden_unit_count + get_score_count());
  encoder.encode(row, scratch.data());
  run_forward_pass(scratch.data(), weights, scratch.data() + encoder.get_column_count(), out);
  if (is_regression) out[0] = target_mean + target_scale * out[0];
}

double FeedForwardModel::compute_penalized_loss(const DesignMatrix& matrix, double l2,
                                                std::span<const double> trial_weights,
                                                std::span<double> gradient) const {
  const std::size_t column_count = encoder.get_column_count();
  std::ranges::fill(gradient, 0.0);
  std::vector<double> activations(hidden_unit_count + get_score_count());
  std::vector<double> row_outputs(get_output_count());
  std::vector<double> activation_gradients(hidden_unit_count);
  // Per unit that reads the inputs: a hidden unit or, without those, a score.
  std::vector<std::array<double, kGradientBatchSize>> input_deltas(hidden_unit_count > 0 ? hidden_unit_count
                                                                                         : get_score_count());
  std::array<const double*, kGradientBatchSize> batch_points;
  batch_points.fill(matrix.get_row(0));
  double loss = 0;
  for (std::size_t index = 0; index < matrix.size(); ++index) {
    const double target = matrix.targets[index];
    run_forward_pass(matrix.get_row(index), trial_weights, activations.data(), row_outputs);
    loss += matrix.weights[index] *
            (is_regression ? (row_outputs[0] - target) * (row_outputs[0] - target) / 2
                           : -std::log(std::max(row_outputs[static_cast<std::size_t>(target)], 1e-300)));
    std::ranges::fill(activation_gradients, 0.0);
    const std::size_t batch_index = index % kGradientBatchSize;
    for (std::size_t score_index = 0; score_index < get_score_count(); ++score_index) {
      const std::size_t k = get_output_count() == 2 ? 1 : score_index;
      const double output_delta =
          matrix.weights[index] *
          (row_outputs[k] - (is_regression ? target : static_cast<double>(target == k)));
      if (hidden_unit_count == 0) {
        input_deltas[score_index][batch_index] = output_delta;
        continue;
      }
      const std::size_t offset = get_output_weight_offset() + score_index * (hidden_unit_count + 1);
      add_scaled(output_delta, activations.data(), &gradient[offset], hidden_unit_count);
      gradient[offset + hidden_unit_count] += output_delta;
      add_scaled(output_delta, &trial_weights[offset], activation_gradients.data(), hidden_unit_count);
    }
    batch_points[batch_index] = matrix.get_row(index);
    for (std::size_t unit = 0; unit < hidden_unit_count; ++unit)
      input_deltas[unit][batch_index] =
          activation_gradients[unit] * (1 - activations[unit] * activations[unit]);
    if (batch_index + 1 < kGradientBatchSize && index + 1 < matrix.size()) continue;
    for (std::size_t unit = 0; unit < input_deltas.size(); ++unit)
      accumulate_input_gradient(std::exchange(input_deltas[unit], {}), batch_points,
                                &gradient[unit * (column_count + 1)], column_count);
  }
  for (std::size_t unit = 0, offset = 0; unit < hidden_unit_count + get_score_count(); ++unit) {
    const std::size_t fan_in = unit < hidden_unit_count ? column_count : get_output_fan_in();
    loss += l2 / 2 * dot(&trial_weights[offset], &trial_weights[offset], fan_in);
    add_scaled(l2, &trial_weights[offset], &gradient[offset], fan_in);
    offset += fan_in + 1;
  }
  return loss;
}

FitResult fit_logistic(const LearnerFitInput& fit_input) {
  const auto untrained = make_untrained_model(fit_input, 0);
  COPPICE_TRY(untrained);
  optimize_weights(*untrained->second, untrained->first, fit_input.params.l2, 1e-11, 2000);
  return untrained->second;
}

FitResult fit_mlp(const LearnerFitInput& fit_input) {
  constexpr double kWeightDecay = 0.05;
  const auto untrained = make_untrained_model(fit_input, fit_input.params.hidden_unit_count);
  COPPICE_TRY(untrained);
  FeedForwardModel& model = *untrained->second;
  Random random(fit_input.seed);
  for (std::size_t index = 0; index < model.weights.size(); ++index) {
    const std::size_t fan_in =
        index < model.get_output_weight_offset() ? model.encoder.get_column_count() : model.hidden_unit_count;
    model.weights[index] = random.next_normal() / std::sqrt(fan_in + 1.0);
  }
  optimize_weights(model, untrained->first, kWeightDecay, 1e-6, 200);
  return untrained->second;
}

FitResult fit_least_squares(const LearnerFitInput& fit_input) {
  constexpr std::size_t kMaxEncodedColumns = 4000;
  const auto untrained = make_untrained_model(fit_input, 0);
  COPPICE_TRY(untrained);
  const auto& [matrix, model] = *untrained;
  const std::size_t column_count = matrix.encoder.get_column_count();
  if (column_count > kMaxEncodedColumns)
    return make_failure("error.too_many_columns"_t(matrix.size(), column_count));
  // The columns and the target are centered, so the intercept is zero.
  std::ranges::copy(solve_least_squares(matrix), model->weights.begin());
  return model;
}

std::shared_ptr<const Model> load_feed_forward(ByteReader& in) {
  return std::make_shared<FeedForwardModel>(in);
}

}  // namespace coppice
