#include "ensemble/combiner.h"

#include <algorithm>
#include <cmath>

#include "ensemble/out_of_fold_result.h"
#include "learners/log_odds.h"
#include "model/model.h"
#include "support/numbers.h"

namespace coppice {
namespace {

// An accumulator holds one total per output, followed by the total weight. `accumulate_input` adds the
// member's outputs for one input to the totals and returns the weight to add.
template <class Accumulate>
void accumulate_each_input(const Contribution& contribution, std::size_t output_count,
                           std::span<double> accumulators, Accumulate accumulate_input) {
  const std::size_t input_count = contribution.outputs.size() / output_count;
  for (std::size_t input_index = 0; input_index < input_count; ++input_index) {
    if (!contribution.draw_counts.empty() && contribution.draw_counts[input_index] > 0) continue;
    double* accumulator = &accumulators[input_index * (output_count + 1)];
    accumulator[output_count] +=
        accumulate_input(contribution.outputs.subspan(input_index * output_count, output_count), accumulator);
  }
}

void add_scaled_strided(std::span<const double> outputs, double weight, double* totals, std::size_t stride) {
  for (std::size_t input_index = 0; input_index < outputs.size(); ++input_index)
    totals[input_index * stride] += weight * outputs[input_index];
}

}  // namespace

Combiner::Combiner(CombineParams params, std::size_t output_count, std::vector<double> prior)
    : params_(params), output_count_(output_count), prior_(std::move(prior)) {}

Combiner Combiner::make_additive(std::vector<double> base_scores, std::size_t output_count) {
  return {{.method = CombineMethod::Additive}, output_count, std::move(base_scores)};
}

std::vector<double> Combiner::make_accumulators(std::size_t input_count) const {
  std::vector<double> accumulators(input_count * get_accumulator_size());
  if (get_method() == CombineMethod::Additive) {
    for (std::size_t k = 0; k < prior_.size(); ++k) {
      for (std::size_t index = k; index < accumulators.size(); index += prior_.size())
        accumulators[index] = prior_[k];
    }
  }
  return accumulators;
}

double Combiner::compute_vote_weight(const Contribution& contribution) const {
  const bool is_weighted = get_method() == CombineMethod::Weighted ||
                           get_method() == CombineMethod::WeightedSoft ||
                           get_method() == CombineMethod::WeightedMean;
  const double weight = get_method() == CombineMethod::Bayesian
                            ? compute_bayesian_weight(contribution.accuracy, output_count_)
                        : is_weighted ? contribution.weight
                                      : 1;
  return std::isinf(weight) ? 1 : weight;
}

void Combiner::accumulate(const Contribution& contribution, std::span<double> accumulators) const {
  using Outputs = std::span<const double>;
  const double weight = compute_vote_weight(contribution);
  switch (get_method()) {
    case CombineMethod::Additive:
      return add_scaled_strided(contribution.outputs, contribution.weight,
                                accumulators.data() + contribution.score_index, get_accumulator_size());
    case CombineMethod::Dynamic:
      // The accumulator holds the outputs and local accuracy of the best member so far; the earliest wins
      // ties.
      for (std::size_t input_index = 0; input_index < contribution.local_accuracies.size(); ++input_index) {
        double* accumulator = &accumulators[input_index * get_accumulator_size()];
        if (contribution.local_accuracies[input_index] <= accumulator[output_count_]) continue;
        std::ranges::copy(contribution.outputs.subspan(input_index * output_count_, output_count_),
                          accumulator);
        accumulator[output_count_] = contribution.local_accuracies[input_index];
      }
      return;
    case CombineMethod::Stacking:
      return;  // see stacking.h
    case CombineMethod::Soft:
    case CombineMethod::WeightedSoft:
    case CombineMethod::Mean:
    case CombineMethod::WeightedMean:
      return accumulate_each_input(contribution, output_count_, accumulators,
                                   [weight](Outputs outputs, double* totals) {
                                     for (std::size_t k = 0; k < outputs.size(); ++k)
                                       totals[k] += weight * outputs[k];
                                     return weight;
                                   });
    case CombineMethod::Max:
      return accumulate_each_input(contribution, 1, accumulators, [](Outputs outputs, double* accumulator) {
        accumulator[0] = accumulator[1] == 0 ? outputs[0] : std::max(accumulator[0], outputs[0]);
        return 1 - accumulator[1];
      });
    case CombineMethod::Borda:
      return accumulate_each_input(
          contribution, output_count_, accumulators, [](Outputs outputs, double* totals) {
            double total_points = 0;
            for (std::size_t k = 0; k < outputs.size(); ++k) {
              const double points = std::ranges::count_if(
                  outputs, [&](double other) { return other * (1 + kTieTolerance) < outputs[k]; });
              totals[k] += points;
              total_points += points;
            }
            // If all classes tie, add a negligible weight so that the result is uniform instead of kMissing.
            if (total_points > 0) return total_points;
            for (std::size_t k = 0; k < outputs.size(); ++k) totals[k] += 0x1p-100;
            return outputs.size() * 0x1p-100;
          });
    default:
      return accumulate_each_input(
          contribution, output_count_, accumulators, [&](Outputs outputs, double* votes) {
            const double predicted_class =
                contribution.predicted_classes.empty()
                    ? kRejected
                    : contribution
                          .predicted_classes[(outputs.data() - contribution.outputs.data()) / output_count_];
            votes[predicted_class >= 0 ? static_cast<std::size_t>(predicted_class) : argmax(outputs)] +=
                weight;
            if (get_method() == CombineMethod::Bayesian) return 1.0;  // Bayesian weights can sum to zero
            return weight;
          });
  }
}

void Combiner::finalize(std::span<const double> accumulators, std::span<double> out) const {
  if (get_method() == CombineMethod::Additive) {
    if (output_count_ > 1) return scores_to_probabilities(accumulators, out, output_count_);
    std::ranges::copy(accumulators, out.begin());
    return;
  }
  const std::size_t stride = get_accumulator_size();
  for (std::size_t input_index = 0; input_index < accumulators.size() / stride; ++input_index) {
    const std::span<const double> accumulator = accumulators.subspan(input_index * stride, stride);
    const std::span<double> result = out.subspan(input_index * output_count_, output_count_);
    if (get_method() == CombineMethod::Bayesian && accumulator[output_count_] > 0) {
      softmax(accumulator.first(output_count_), result);
    } else if (get_method() == CombineMethod::Dynamic && accumulator[output_count_] > 0) {
      std::ranges::copy(accumulator.first(output_count_), result.begin());
    } else {
      const double total_weight = accumulator[output_count_];
      for (std::size_t k = 0; k < output_count_; ++k) {
        result[k] = total_weight > 0 ? accumulator[k] / total_weight : prior_.empty() ? kMissing : prior_[k];
      }
    }
  }
}

int Combiner::select_class(std::span<const double> probabilities) const {
  const std::size_t top_class = argmax(probabilities);
  const double top_probability = probabilities[top_class];
  if (is_missing(top_probability)) return kRejected;
  if (cutoff) return cutoff->select_class(probabilities);
  if (get_method() == CombineMethod::Veto && probabilities[params_.veto_class] > 0)
    return static_cast<int>(params_.veto_class);
  const bool is_rejected =
      (get_method() == CombineMethod::Majority && top_probability <= 0.5) ||
      (get_method() == CombineMethod::Unanimous && top_probability < 1) ||
      (get_method() == CombineMethod::Threshold && top_probability < params_.threshold - kTieTolerance);
  return is_rejected ? kRejected : static_cast<int>(top_class);
}

void Combiner::save(ByteWriter& out) const { out(params_, output_count_, prior_, cutoff); }

Combiner Combiner::load(ByteReader& in) {
  Combiner combiner;
  in(combiner.params_, combiner.output_count_, combiner.prior_, combiner.cutoff);
  return combiner;
}

}  // namespace coppice
