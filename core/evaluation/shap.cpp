#include "evaluation/shap.h"

#include <utility>

#include "ensemble/ensemble.h"
#include "support/minimize_size.h"

namespace coppice {

COPPICE_MINIMIZE_SIZE Result<ShapExplainer> ShapExplainer::create(const Model& model, const Schema& schema) {
  ShapExplainer explainer;
  explainer.explained_class_ = schema.positive_class;
  const Ensemble* ensemble = as_ensemble(model);
  if (schema.classes.size() > 1 && ensemble != nullptr &&
      ensemble->combiner.get_method() == CombineMethod::Additive) {
    explainer.output_kind_ = schema.classes.size() == 2 ? OutputKind::LogOdds : OutputKind::Score;
  } else if (!schema.is_regression()) {
    explainer.output_kind_ = OutputKind::Probability;
  }
  COPPICE_TRY(explainer.add_terms(model, 1, false));
  return explainer;
}

COPPICE_MINIMIZE_SIZE Status ShapExplainer::add_terms(const Model& model, double scale, bool is_vote) {
  using enum CombineMethod;
  if (const Tree* tree = as_tree(model)) {
    terms_.push_back({tree, scale, is_vote});
    return {};
  }
  const Ensemble* ensemble = as_ensemble(model);
  if (ensemble == nullptr) return make_failure("shap.not_trees"_t);
  const Combiner& combiner = ensemble->combiner;
  const CombineMethod method = combiner.get_method();
  const bool is_inner_booster =
      method == Additive && output_kind_ == OutputKind::Probability && model.get_output_count() > 1;
  if (is_vote || is_inner_booster || combiner.is_median() ||
      std::ranges::contains(std::array{Bayesian, Borda, Dynamic, Stacking, Max}, method))
    return make_failure("shap.not_a_sum"_t);

  // A booster for two classes has one score: the log odds of the second.
  const std::size_t score_index = output_kind_ == OutputKind::LogOdds ? 0 : explained_class_;
  if (output_kind_ == OutputKind::LogOdds && explained_class_ == 0) scale = -scale;
  const auto get_weight = [&](const Member& member) {
    return method == Additive ? member.weight : combiner.compute_vote_weight({.weight = member.weight});
  };
  double total_weight = 0;
  for (const Member& member : ensemble->members) total_weight += get_weight(member);
  if (method == Additive || ensemble->members.empty()) constant_ += scale * combiner.get_prior()[score_index];
  for (const Member& member : ensemble->members) {
    COPPICE_TRY(add_terms(*member.models[method == Additive ? score_index : 0],
                          scale * get_weight(member) / (method == Additive ? 1 : total_weight),
                          combiner.is_hard_voting()));
  }
  return {};
}

void ShapExplainer::set_rows(const PredictionInput& rows) {
  rows_ = rows.scan_for_missing();
  loop_ = {};
  expected_value_ = constant_;
  contributions_.assign(rows.size() * rows.get_row(0).size(), 0);
}

bool ShapExplainer::extend(const Deadline& deadline) {
  return loop_.run(terms_.size(), deadline, [this](std::size_t first_index, std::size_t count) {
    for (const Term& term : std::span(terms_).subspan(first_index, count)) explain_term(term);
  });
}

void ShapExplainer::explain_term(const Term& term) {
  const Tree& tree = *term.tree;
  std::vector<double> node_values(tree.size());
  for (NodeId node = 0; node < tree.size(); ++node) {
    const std::span<const double> value = tree.get_value(node);
    node_values[node] =
        term.scale * (term.is_vote
                          ? static_cast<double>(std::cmp_equal(tree.select_class(value), explained_class_))
                          : value[value.size() > 1 ? explained_class_ : 0]);
  }
  expected_value_ += tree_shap_.accumulate(tree, node_values, term.scale, rows_, contributions_);
  if (term.is_vote && !rows_.is_known_complete()) correct_fractional_votes(term, node_values);
}

// A row that a missing value divides among leaves still gets one whole vote, which differs from the mean of
// those leaves' votes. The difference needs all the features that divide it, so they share it equally.
COPPICE_MINIMIZE_SIZE void ShapExplainer::correct_fractional_votes(const Term& term,
                                                                   std::span<const double> node_values) {
  const Tree& tree = *term.tree;
  std::vector<WeightedNode> pending;
  for (std::size_t index = 0; index < rows_.size(); ++index) {
    const std::span<const double> row = rows_.get_row(index);
    std::vector<std::uint32_t> features;
    double mean_vote = 0;
    tree.traverse_row(row, {kRoot, 1}, pending, [&](WeightedNode reached, bool is_terminal) {
      const std::uint32_t feature = tree.get_split_feature(reached.node);
      if (is_terminal) mean_vote += reached.fraction * node_values[reached.node];
      if (!is_terminal && tree.get_branch(reached.node, row[feature]) == kEveryBranch &&
          !std::ranges::contains(features, feature))
        features.push_back(feature);
      return true;
    });
    if (features.empty()) continue;
    const bool is_selected =
        std::cmp_equal(tree.select_class(tree.predict_outputs({row, row.size()})), explained_class_);
    for (const std::uint32_t feature : features)
      contributions_[index * row.size() + feature] +=
          ((is_selected ? term.scale : 0) - mean_vote) / features.size();
  }
}

}  // namespace coppice
