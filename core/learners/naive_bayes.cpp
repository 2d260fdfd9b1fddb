// Naive Bayes assumes that features are independent given the class. Numeric features use a Gaussian;
// categorical features use Laplace-smoothed counts. Missing values and unseen categories are ignored.
#include <numeric>

#include "learners/learner.h"
#include "support/numbers.h"

namespace coppice {
namespace {

constexpr double kVarianceSmoothing = 1e-9;

struct Gaussian {
  double mean = 0;
  double variance = 0;
};

class NaiveBayes final : public Learner {
 public:
  explicit NaiveBayes(std::size_t class_count) : Learner(class_count) {}

  std::vector<double> log_priors;
  std::vector<std::uint32_t> features;
  // Per feature, one of these two is empty.
  std::vector<std::vector<Gaussian>> gaussians;      // per class
  std::vector<std::vector<double>> log_likelihoods;  // indexed by category * class count + class

  [[nodiscard]] ModelTag get_tag() const override { return ModelTag::NaiveBayes; }
  void serialize(ByteWriter& out) const override {
    out(get_output_count(), log_priors, features, gaussians, log_likelihoods);
  }

 private:
  void predict_row(std::span<const double> row, std::span<double> out,
                   std::vector<double>& scores) const override {
    scores = log_priors;
    for (std::size_t index = 0; index < features.size(); ++index) {
      const double value = row[features[index]];
      if (is_missing(value)) continue;
      for (std::size_t k = 0; k < gaussians[index].size(); ++k) {
        const auto [mean, variance] = gaussians[index][k];
        scores[k] -= 0.5 * (std::log(variance) + std::min((value - mean) * (value - mean) / variance, 1e300));
      }
      if (log_likelihoods[index].empty() || value * get_output_count() >= log_likelihoods[index].size())
        continue;
      for (std::size_t k = 0; k < get_output_count(); ++k)
        scores[k] += log_likelihoods[index][static_cast<std::size_t>(value) * get_output_count() + k];
    }
    softmax(scores, out);
  }
};

std::vector<double> compute_log_likelihoods(const LearnerFitInput& fit_input, std::uint32_t feature,
                                            double rows_per_weight) {
  const std::size_t class_count = fit_input.schema.get_output_count();
  const std::size_t category_count = fit_input.schema.features[feature].train_category_count;
  std::vector<double> table(category_count * class_count, 1.0);
  std::vector<double> totals(class_count, category_count);
  for (std::size_t row = 0; row < fit_input.sample.weights.size(); ++row) {
    const double category = fit_input.rows.get_value(row, feature);
    if (is_missing(category)) continue;
    const auto k = static_cast<std::size_t>(fit_input.rows.targets[row]);
    table[static_cast<std::size_t>(category) * class_count + k] +=
        fit_input.sample.weights[row] * rows_per_weight;
    totals[k] += fit_input.sample.weights[row] * rows_per_weight;
  }
  for (std::size_t index = 0; index < table.size(); ++index)
    table[index] = std::log(table[index] / totals[index % class_count]);
  return table;
}

// Also raises `max_variance` to the feature's variance over all classes. Returns an empty vector if that
// variance is zero, underflows or overflows.
std::vector<Gaussian> fit_class_gaussians(const LearnerFitInput& fit_input, std::uint32_t feature,
                                          double& max_variance) {
  Moments overall_moments;
  std::vector<Moments> moments_by_class(fit_input.schema.get_output_count());
  for (std::size_t row = 0; row < fit_input.sample.weights.size(); ++row) {
    const double value = fit_input.rows.get_value(row, feature);
    if (is_missing(value) || fit_input.sample.weights[row] == 0) continue;
    overall_moments.add(value, fit_input.sample.weights[row]);
    moments_by_class[static_cast<std::size_t>(fit_input.rows.targets[row])].add(
        value, fit_input.sample.weights[row]);
  }
  std::vector<Gaussian> fitted;
  if (!std::isnormal(kVarianceSmoothing * overall_moments.get_variance())) return fitted;
  max_variance = std::max(max_variance, overall_moments.get_variance());
  fitted.reserve(moments_by_class.size());
  for (const Moments& class_moments : moments_by_class)
    fitted.push_back(class_moments.weight > 0
                         ? Gaussian{class_moments.mean, class_moments.get_variance()}
                         : Gaussian{overall_moments.mean, overall_moments.get_variance()});
  return fitted;
}

}  // namespace

FitResult fit_naive_bayes(const LearnerFitInput& fit_input) {
  const RowSample& sample = fit_input.sample;
  auto model = std::make_shared<NaiveBayes>(fit_input.schema.get_output_count());
  model->log_priors.resize(model->get_output_count());
  for (std::size_t row = 0; row < sample.weights.size(); ++row)
    model->log_priors[static_cast<std::size_t>(fit_input.rows.targets[row])] += sample.weights[row];
  const double total_weight = std::accumulate(sample.weights.begin(), sample.weights.end(), 0.0);
  for (double& prior : model->log_priors) prior = std::log(prior / total_weight);

  const double rows_per_weight =
      std::accumulate(sample.counts.begin(), sample.counts.end(), 0.0) / total_weight;
  double max_variance = 0;
  model->features = sample.features;
  for (const std::uint32_t feature : sample.features) {
    const bool is_categorical = fit_input.schema.features[feature].categorical;
    model->log_likelihoods.push_back(is_categorical
                                         ? compute_log_likelihoods(fit_input, feature, rows_per_weight)
                                         : std::vector<double>{});
    model->gaussians.push_back(is_categorical ? std::vector<Gaussian>{}
                                              : fit_class_gaussians(fit_input, feature, max_variance));
  }
  for (std::vector<Gaussian>& per_class : model->gaussians) {
    for (Gaussian& gaussian : per_class) gaussian.variance += kVarianceSmoothing * max_variance;
  }
  return model;
}

std::shared_ptr<const Model> load_naive_bayes(ByteReader& in) {
  auto model = std::make_shared<NaiveBayes>(in.read_value<std::size_t>());
  in(model->log_priors, model->features, model->gaussians, model->log_likelihoods);
  return model;
}

}  // namespace coppice
