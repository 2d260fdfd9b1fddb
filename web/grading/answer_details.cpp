#include "grading/answer_details.h"

#include "features/ensemble/ensemble_explanation.h"
#include "features/evaluate/metric_explanation.h"
#include "features/tree/tree_explanation.h"

namespace coppice {
namespace {

using KeySpan = std::span<const std::string>;

std::size_t parse_path_index(const std::string& key) {
  return static_cast<std::size_t>(parse_number(key).value_or(0));
}

bool is_tie(double a, double b) { return std::abs(a - b) <= 1e-12 * std::max(std::abs(a), 1.0); }

template <class Value>
void add_unique(std::vector<Value>& values, const Value& value) {
  if (!std::ranges::contains(values, value)) values.push_back(value);
}

void add_tied_classes(const Schema& schema, std::span<const double> probabilities, ExpectedAnswer& expected) {
  const std::size_t predicted = std::ranges::find(schema.classes, expected.names[0]) - schema.classes.begin();
  // Under a cut-off, the predicted class need not be the likeliest.
  if (predicted >= probabilities.size() || !is_tie(probabilities[predicted], std::ranges::max(probabilities)))
    return;
  for (std::size_t k = 0; k < probabilities.size(); ++k) {
    if (is_tie(probabilities[k], probabilities[predicted])) add_unique(expected.names, schema.classes[k]);
  }
}

void add_tied_thresholds(NodeExplanation& node, const SplitCandidate& candidate, ExpectedAnswer& expected) {
  if (candidate.split.kind != SplitKind::Threshold) return;
  add_unique(expected.numbers, candidate.split.threshold);
  const std::vector<ThresholdGain> curve = node.compute_gain_curve(candidate);
  if (curve.empty()) return;
  const ThresholdGain chosen = std::ranges::min(curve, {}, [&](const ThresholdGain& point) {
    return std::abs(point.threshold - candidate.split.threshold);
  });
  const bool is_chosen_by_gain = is_tie(chosen.gain, std::ranges::max(curve, {}, &ThresholdGain::gain).gain);
  for (const ThresholdGain& point : curve) {
    if (point.threshold != chosen.threshold &&
        (is_chosen_by_gain ? is_tie(point.gain, chosen.gain)
                           : chosen.gain_ratio > 0 && is_tie(point.gain_ratio, chosen.gain_ratio)))
      add_unique(expected.numbers, point.threshold);
  }
}

// `keys` starts at the root.
void add_node_details(const TreeFitInput& fit_input, const Tree& tree, KeySpan keys,
                      ExpectedAnswer& expected) {
  const Schema& schema = fit_input.data->get_schema();
  NodeId node = kRoot;
  for (; keys.size() > 2 && keys[0] == "children"; keys = keys.subspan(2))
    node = tree.get_child(node, parse_path_index(keys[1]));
  if (keys.empty() || keys[0] == "children") return;
  if (keys[0] == "prediction" && !expected.names.empty()) {
    add_tied_classes(schema, tree.get_value(node), expected);
    for (std::size_t k = 0; k < schema.classes.size(); ++k)
      expected.calculation.push_back("text.pair"_t(
          schema.classes[k], format_significant(tree.get_value(node)[k] * tree.get_weight(node))));
    return;
  }
  NodeExplanation explanation(fit_input, tree, node);
  const SplitDecision& decision = explanation.get_decision();
  const bool is_candidate = keys[0] == "candidates" && keys.size() == 3;
  const bool is_split = keys[0] == "feature" || keys[0] == "threshold";
  if (keys[0] == "impurity" || is_candidate || is_split)
    expected.calculation = format_impurity_steps(fit_input, decision.node);
  if (!is_candidate && (!is_split || decision.forced_candidate)) return;
  for (const RankedCandidate& ranked : explanation.get_ranking()) {
    const std::uint32_t feature = ranked.candidate.split.feature;
    const std::string& name = schema.features[feature].name;
    if (is_candidate ? name != keys[1] : feature != tree.get_split_feature(node) && !ranked.ties_best)
      continue;
    if (keys.back() == "feature" && !is_candidate) add_unique(expected.names, name);
    if (keys.back() == "threshold") add_tied_thresholds(explanation, ranked.candidate, expected);
    expected.calculation.push_back("text.emphasis"_t(name));
    expected.calculation.append_range(format_gain_steps(
        fit_input, decision, ranked, explanation.compute_gain_breakdown(ranked.candidate.split)));
  }
}

// `keys` starts at the round's index.
void add_round_details(const Run& run, KeySpan keys, ExpectedAnswer& expected) {
  if (keys.size() < 2) return;
  // The view model does not own the data, which outlives it.
  EnsembleViewModel view_model({std::shared_ptr<void>(), &run.get_data()},
                               std::get<FitRequest>(run.get_fit_task()));
  view_model.get_run().run_locally(Deadline::make_unlimited());
  const bool has_trees = keys[1] == "trees" && keys.size() > 2;
  FrameBudget budget(kInfinity);
  const RoundDetail& round = *view_model.compute_round_detail(
      {parse_path_index(keys[0]), has_trees ? parse_path_index(keys[2]) : 0}, budget);
  if (has_trees || keys[1] == "tree")
    return add_node_details(std::get<TreeFitInput>(round.fit_task), *as_tree(*round.model),
                            keys.subspan(has_trees ? 3 : 2), expected);
  for (const CalculationStep& step : explain_round(view_model, round))
    expected.calculation.append_range(step.lines);
}

// `keys` starts after the name of the split.
void add_score_details(const Run& run, const DataMatrix& rows, KeySpan keys, ExpectedAnswer& expected) {
  const Schema& schema = run.get_data().schema;
  SplitEvaluation evaluation{run.get_model().predict_outputs(rows)};
  const std::size_t output_count = schema.get_output_count();
  if (keys.size() == 2 && keys[0] == "predictions" && !expected.names.empty()) {
    const auto probabilities =
        std::span(evaluation.outputs).subspan(parse_path_index(keys[1]) * output_count, output_count);
    add_tied_classes(schema, probabilities, expected);
    for (std::size_t k = 0; k < output_count; ++k)
      expected.calculation.push_back("text.pair"_t(schema.classes[k], format_metric(probabilities[k])));
    return;
  }
  if (keys[0] == "metrics") keys = keys.subspan(1);
  const bool is_positive_class =
      keys.size() == 2 && output_count == 2 && parse_path_index(keys[1]) == schema.positive_class;
  if (keys.size() != 1 && !is_positive_class) return;
  const auto metric = std::ranges::find(get_metric_infos(), keys[0], &MetricInfo::name);
  if (metric == get_metric_infos().end() || (is_class_metric(metric->id) && !is_positive_class)) return;
  evaluation.predictions = outputs_to_predictions(run.get_model(), schema, evaluation.outputs);
  evaluation.metrics = {schema, evaluation.outputs, evaluation.predictions, rows.targets};
  evaluation.baseline_metrics = compute_baseline_metrics(run.get_data(), rows);
  if (!schema.is_regression())
    evaluation.confusion.emplace(output_count, evaluation.predictions, rows.targets);
  for (const std::uint32_t k : list_ranked_classes(schema))
    evaluation.curves.emplace_back(select_class_outputs(evaluation.outputs, output_count, k), rows.targets,
                                   k);
  expected.calculation = explain_metric(metric->id, schema, rows, evaluation).lines;
}

}  // namespace

void add_answer_details(const Run& run, const PathKeys& keys, ExpectedAnswer& expected) {
  if (keys.size() < 2) return;
  const KeySpan rest = KeySpan(keys).subspan(1);
  const Dataset& data = run.get_data();
  if (keys[0] == "tree")
    add_node_details(std::get<TreeFitInput>(run.get_fit_task()), *as_tree(run.get_model()), rest, expected);
  if (keys[0] == "rounds") add_round_details(run, rest, expected);
  for (const auto& [name, rows] :
       {std::pair("train", &data.train), {"validation", &data.validation}, {"test", &data.test}}) {
    if (keys[0] == name) add_score_details(run, *rows, rest, expected);
  }
}

}  // namespace coppice
