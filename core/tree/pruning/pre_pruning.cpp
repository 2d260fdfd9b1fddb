#include "tree/pruning/pre_pruning.h"

#include <algorithm>

#include "support/distributions.h"

namespace coppice {
namespace {

// Evaluates a candidate split's children as leaves, on copies of the node's samples.
class CandidateChildren {
 public:
  CandidateChildren(const TreeFitInput& input, std::span<const NodeSample> samples, const Split& split)
      : branch_samples_(split.branch_count), branch_fractions_(split.branch_count) {
    for (const NodeSample& sample : samples) {
      const int branch = split.get_branch(input.data->get_rows().get_value(sample.row, split.feature));
      (branch < 0 ? missing_samples_ : branch_samples_[branch]).push_back(sample);
      if (branch >= 0) branch_fractions_[branch] += sample.weight;
    }
    normalize(branch_fractions_);
  }

  [[nodiscard]] double get_fraction(std::size_t branch) const { return branch_fractions_[branch]; }
  // An empty branch predicts as its parent does.
  [[nodiscard]] NodeStats compute_leaf_stats(const CriterionEvaluator& evaluator, std::size_t branch,
                                             const NodeStats& parent) const {
    if (branch_samples_[branch].empty()) return parent;
    std::vector<NodeSample> samples = branch_samples_[branch];
    for (NodeSample sample : missing_samples_) {
      sample.weight *= branch_fractions_[branch];
      samples.push_back(sample);
    }
    NodeStats stats;
    evaluator.compute_node_stats(samples, stats);
    return stats;
  }

 private:
  std::vector<std::vector<NodeSample>> branch_samples_;
  std::vector<NodeSample> missing_samples_;
  std::vector<double> branch_fractions_;
};

}  // namespace

ChiSquareTest run_chi_square_test(const TreeFitInput& input, std::span<const NodeSample> samples,
                                  const Split& split, double rows_per_weight) {
  const std::size_t class_count = input.get_output_count();
  std::vector<double> observed(split.branch_count * class_count);
  std::vector<double> branch_totals(split.branch_count);
  std::vector<double> class_totals(class_count);
  double total = 0;
  for (const NodeSample& sample : samples) {
    const int branch = split.get_branch(input.data->get_rows().get_value(sample.row, split.feature));
    if (branch < 0) continue;
    const double count = sample.weight * rows_per_weight;
    observed[branch * class_count + sample.label] += count;
    branch_totals[branch] += count;
    class_totals[sample.label] += count;
    total += count;
  }
  ChiSquareTest test;
  for (std::size_t cell = 0; cell < observed.size(); ++cell) {
    const double expected = branch_totals[cell / class_count] * (class_totals[cell % class_count] / total);
    if (expected > 0) test.statistic += (observed[cell] - expected) * (observed[cell] - expected) / expected;
  }
  const auto count_degrees_of_freedom = [](const std::vector<double>& margin) {
    return std::max<std::uint32_t>(std::ranges::count_if(margin, [](double count) { return count > 0; }), 1) -
           1;
  };
  test.degrees_of_freedom = count_degrees_of_freedom(branch_totals) * count_degrees_of_freedom(class_totals);
  test.p = compute_chi_square_p_value(test.statistic, test.degrees_of_freedom);
  return test;
}

ValidationTest run_validation_test(const TreeFitInput& input, const CriterionEvaluator& evaluator,
                                   const NodeRows& rows, const NodeStats& node, const Split& split) {
  const DataMatrix& validation = *input.validation;
  const std::size_t output_count = input.get_output_count();
  const NodeValidationRows::Partition partition = rows.validation.partition_rows(validation, split);
  const std::span<const NodeValidationRows::WeightedRow> missing_rows =
      partition.get_branch_rows(kEveryBranch);

  std::vector<double> prediction;
  const auto predict_row = [&](const NodeStats& leaf, std::uint32_t row) -> std::span<const double> {
    prediction = leaf.value;
    prediction[0] += compute_linear_term(evaluator.get_regressors(), leaf.slopes, validation.get_row(row));
    return prediction;
  };
  const auto compute_errors = [&](const NodeStats& leaf,
                                  std::span<const NodeValidationRows::WeightedRow> weighted_rows) {
    double sum = 0;
    for (const NodeValidationRows::WeightedRow& weighted_row : weighted_rows) {
      sum += weighted_row.fraction * compute_loss(input.has_classes(), predict_row(leaf, weighted_row.row),
                                                  validation.targets[weighted_row.row]);
    }
    return sum;
  };

  ValidationTest test{.errors_as_leaf = compute_errors(node, rows.validation.get_rows()),
                      .errors_as_split = compute_errors(node, partition.get_branch_rows(kNoBranch))};
  for (const NodeValidationRows::WeightedRow& weighted_row : rows.validation.get_rows())
    test.row_count += weighted_row.fraction;

  const CandidateChildren children(input, rows.samples, split);
  std::vector<double> blended_outputs(missing_rows.size() * output_count);
  for (std::uint32_t branch = 0; branch < split.branch_count; ++branch) {
    const std::span<const NodeValidationRows::WeightedRow> branch_rows =
        partition.get_branch_rows(static_cast<int>(branch));
    if (branch_rows.empty() && missing_rows.empty()) continue;
    const NodeStats leaf = children.compute_leaf_stats(evaluator, branch, node);
    test.errors_as_split += compute_errors(leaf, branch_rows);
    for (std::size_t index = 0; index < missing_rows.size(); ++index) {
      const std::span<const double> leaf_prediction = predict_row(leaf, missing_rows[index].row);
      for (std::size_t k = 0; k < output_count; ++k)
        blended_outputs[index * output_count + k] += children.get_fraction(branch) * leaf_prediction[k];
    }
  }
  for (std::size_t index = 0; index < missing_rows.size(); ++index) {
    test.errors_as_split +=
        missing_rows[index].fraction *
        compute_loss(input.has_classes(),
                     std::span(blended_outputs).subspan(index * output_count, output_count),
                     validation.targets[missing_rows[index].row]);
  }
  return test;
}

}  // namespace coppice
