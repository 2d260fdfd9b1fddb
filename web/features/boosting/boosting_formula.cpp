#include "features/boosting/boosting_formula.h"

#include <set>

#include "experiment/tree_format.h"
#include "features/common/common_cards.h"
#include "features/ensemble/ensemble_explanation.h"
#include "support/indices.h"

namespace coppice {
namespace {

// Such as "G₁₂(x)".
std::string format_function_name(std::string_view letter, std::size_t number) {
  constexpr std::array kSubscripts{"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"};
  std::string name(letter);
  for (const char digit : std::to_string(number)) name += kSubscripts[digit - '0'];
  return name + "(x)";
}

std::string format_member_function(const EnsembleViewModel& view_model, std::size_t index) {
  return format_function_name(view_model.is_additive() ? "T" : "G", index + 1);
}

std::string format_alpha(double alpha) { return std::isinf(alpha) ? "∞" : format_metric(alpha); }

LocalizedText format_member_rule(const EnsembleViewModel& view_model, const Model& model) {
  constexpr std::size_t kMaxLeaves = 4;
  const Schema& schema = view_model.get_data().schema;
  const Tree* tree = as_tree(model);
  if (tree == nullptr) return "formula.not_a_tree"_t;
  if (tree->get_leaf_count() > kMaxLeaves || tree->has_linear_leaves())
    return "formula.large_tree"_t(tree->get_leaf_count());
  const auto format_leaf = [&](NodeId leaf) -> LocalizedText {
    if (tree->get_output_count() == 1) return format_significant(tree->get_value(leaf)[0]);
    const int predicted_class = tree->select_class(tree->get_value(leaf));
    return schema.classes.size() > 2 ? schema.classes[predicted_class] : predicted_class == 1 ? "+1" : "−1";
  };
  const std::vector<NodeId> leaves = collect_leaves(*tree);
  std::vector<LocalizedText> cases;
  for (const NodeId leaf : std::span(leaves).first(leaves.size() - 1))
    cases.push_back("formula.case"_t(
        format_leaf(leaf),
        LocalizedText::join(format_path_conditions(schema, *tree, leaf), "rule_text.and"_t)));
  return cases.empty()
             ? format_leaf(kRoot)
             : "formula.cases"_t(LocalizedText::join(cases, "text.semicolon"_t), format_leaf(leaves.back()));
}

std::set<double> collect_thresholds(const EnsembleStage& stage) {
  std::set<double> thresholds;
  for (const Member& member : std::span(stage.view_model.get_members()).first(stage.member_count)) {
    const Tree& tree = *as_tree(*member.models[0]);
    for (std::size_t index = 0; index < tree.get_split_count(); ++index)
      thresholds.insert(tree.get_split(tree.get_split_node(index)).threshold);
  }
  thresholds.insert(kInfinity);
  return thresholds;
}

}  // namespace

ModelSpec make_textbook_spec(bool is_additive) {
  if (!is_additive) return {ModelType::AdaBoost, {{Setting::Size, 3.0}}};
  return {ModelType::GradientBoosting,
          {{Setting::Size, 6.0},
           {Setting::LearningRate, 1.0},
           {Setting::MaxDepth, 1.0},
           {Setting::Start, std::string("zero")}}};
}

LocalizedText format_boosting_sum(const EnsembleStage& stage, std::size_t class_index) {
  constexpr std::size_t kMaxTerms = 8;
  const EnsembleViewModel& view_model = stage.view_model;
  const Schema& schema = view_model.get_data().schema;
  const bool is_median = view_model.get_ensemble().combiner.is_median();
  std::vector<LocalizedText> terms;
  if (const std::span<const double> prior = view_model.get_ensemble().combiner.get_prior();
      view_model.is_additive()) {
    if (const double start = prior[std::min(class_index, prior.size() - 1)];
        start != 0 || stage.member_count == 0)
      terms.emplace_back(format_significant(start));
  }
  for (std::size_t index = 0; index < stage.member_count; ++index) {
    if (index == kMaxTerms - 2 && stage.member_count > kMaxTerms) {
      terms.emplace_back("…");
      index = stage.member_count - 1;
    }
    const double weight = view_model.get_members()[index].weight;
    const std::string name = format_member_function(view_model, index);
    terms.emplace_back(is_median ? name
                       : view_model.is_additive()
                           ? (weight == 1 ? name : format_significant(weight) + " " + name)
                           : format_alpha(weight) + " " +
                                 (schema.classes.size() > 2 ? "[" + name + " = k]" : name));
  }
  const LocalizedText sum = LocalizedText::join(terms, is_median ? ", " : " + ");
  if (view_model.is_additive())
    return LocalizedText::join({format_function_name("F", stage.member_count), " = ", sum}, "");
  return (is_median                   ? "formula.median"_t
          : schema.classes.size() > 2 ? "formula.argmax"_t
                                      : "formula.sign"_t)(sum);
}

TableModel make_member_rule_table(const EnsembleStage& stage, std::size_t class_index) {
  const EnsembleViewModel& view_model = stage.view_model;
  const bool is_regression = view_model.get_data().schema.is_regression();
  return {{{"column.voter"_t, Align::Left},
           {"formula.rule"_t, Align::Left, true},
           {!view_model.is_additive() ? "α"
            : is_regression           ? "formula.summed_loss"_t
                                      : "metric.log_loss"_t}},
          stage.member_count,
          [&view_model, class_index, is_regression](std::size_t index, std::size_t column) -> TableCell {
            const Member& member = view_model.get_members()[index];
            if (column == 0) return {format_member_function(view_model, index)};
            if (column == 1)
              return {format_member_rule(view_model,
                                         *member.models[std::min(class_index, member.models.size() - 1)])};
            if (!view_model.is_additive()) return {format_alpha(member.weight), member.weight};
            return TableCell::from_metric(member.train_loss *
                                          (is_regression ? view_model.get_data().train.size() : 1));
          },
          stage.member_count > 0 ? std::optional(stage.member_count - 1) : std::nullopt};
}

void write_boosting_formula(CardWriter& writer, const EnsembleStage& stage, std::size_t class_index) {
  const std::vector<std::string>& classes = stage.view_model.get_data().schema.classes;
  const bool is_additive = stage.view_model.is_additive();
  if (stage.member_count == 0 && !is_additive) return writer.add_placeholder("round.none_yet"_t);
  writer.add_heading(3, "formula.title"_t);
  std::vector lines{format_boosting_sum(stage, class_index)};
  if (classes.size() == 2 && !is_additive && classes != std::vector<std::string>{"-1", "1"})
    lines.push_back("formula.signs"_t(classes[1], classes[0]));
  if (classes.size() > 1 && is_additive)
    lines.push_back("formula.score_of"_t(classes[classes.size() == 2 ? 1 : class_index]));
  writer.add_calculation(lines);
  writer.add_truncated_table(make_member_rule_table(stage, class_index), kMaxExplainedSteps);
}

bool has_pieces(const EnsembleStage& stage) {
  constexpr std::size_t kMaxMembers = 200;
  const Schema& schema = stage.view_model.get_data().schema;
  return stage.view_model.is_additive() && schema.is_regression() && schema.features.size() == 1 &&
         !schema.features[0].categorical && stage.member_count > 0 && stage.member_count <= kMaxMembers;
}

TableModel make_piece_table(const EnsembleStage& stage) {
  const std::set<double> thresholds = collect_thresholds(stage);
  const std::size_t count = stage.member_count;
  const double rate = stage.view_model.get_members()[0].weight;
  return {{{"formula.interval"_t, Align::Left, true},
           {format_function_name("F", count - 1)},
           {(rate == 1 ? "+ " : "+ " + format_significant(rate) + " ") + format_function_name("T", count)},
           {"= " + format_function_name("F", count)}},
          thresholds.size(),
          [&view_model = stage.view_model, count, ends = std::vector(thresholds.begin(), thresholds.end())](
              std::size_t row, std::size_t column) -> TableCell {
            const Feature& feature = view_model.get_data().schema.features[0];
            const auto format_end = [&](std::size_t index) {
              return format_feature_value(feature, ends[index]);
            };
            if (column == 0)
              return {ends.size() == 1 ? "rules.always"_t
                      : row == 0       ? "condition.at_most"_t(feature.name, format_end(0))
                      : row + 1 == ends.size()
                          ? "condition.above"_t(feature.name, format_end(row - 1))
                          : "condition.between"_t(format_end(row - 1), feature.name, format_end(row))};
            const std::array x{std::min(ends[row], std::numeric_limits<double>::max())};
            const auto predict = [&](std::size_t member_count) {
              return view_model.get_staged_predictions().predict_row(make_index_range(member_count), x)[0];
            };
            TableCell cell = TableCell::from_rounded(column == 2 ? predict(count) - predict(count - 1)
                                                                 : predict(column == 1 ? count - 1 : count));
            cell.is_bold = column == 3;
            return cell;
          }};
}

TableModel make_leaf_sum_table(const EnsembleViewModel& view_model, const RoundDetail& round) {
  const Dataset& data = view_model.get_data();
  const auto& fit_input = std::get<TreeFitInput>(round.fit_task);
  const Tree& tree = *as_tree(*round.model);
  const bool is_second_order = !fit_input.hessians.empty();
  const bool is_exponential = view_model.get_trainer().get_params().loss == Loss::Exponential;
  std::vector<std::pair<double, double>> sums(tree.size());
  std::vector<WeightedNode> pending;
  for (std::size_t row = 0; row < data.train.size(); ++row) {
    // For classes, |r| is the probability of the wrong side, so p (1 − p) = |r| (1 − |r|).
    const double magnitude = std::abs(fit_input.targets[row]);
    const double curvature = is_second_order               ? fit_input.hessians[row]
                             : data.schema.is_regression() ? 1
                             : is_exponential              ? magnitude
                                                           : magnitude * (1 - magnitude);
    tree.traverse_row(data.train.get_row(row), {kRoot, fit_input.sample.weights[row]}, pending,
                      [&](WeightedNode reached, bool) {
                        sums[reached.node].first += reached.fraction * fit_input.targets[row];
                        sums[reached.node].second += reached.fraction * curvature;
                        return true;
                      });
  }
  const std::vector<NodeId> leaves = collect_leaves(tree);
  return {{{"formula.leaf"_t, Align::Left, true},
           {is_second_order ? "G" : "Σ r"},
           {is_second_order               ? "H"
            : data.schema.is_regression() ? "report.rows"_t
            : is_exponential              ? "Σ exp(−y F)"
                                          : "Σ p (1 − p)"},
           {"column.value"_t}},
          leaves.size(),
          [&schema = data.schema, model = round.model, leaves, sums](std::size_t row,
                                                                     std::size_t column) -> TableCell {
            const NodeId leaf = leaves[row];
            if (column == 0)
              return {leaf == kRoot
                          ? "rules.always"_t
                          : LocalizedText::join(format_path_conditions(schema, *as_tree(*model), leaf),
                                                "rule_text.and"_t)};
            TableCell cell = TableCell::from_rounded(column == 1   ? sums[leaf].first
                                                     : column == 2 ? sums[leaf].second
                                                                   : as_tree(*model)->get_value(leaf)[0]);
            cell.is_bold = column == 3;
            return cell;
          }};
}

void write_leaf_sums(CardWriter& writer, const EnsembleStage& stage) {
  if (stage.latest_round == nullptr) return writer.add_placeholder("round.none_yet"_t);
  const ModelParams& params = stage.view_model.get_trainer().get_params();
  const Schema& schema = stage.view_model.get_data().schema;
  writer.add_heading(3, "formula.leaves"_t(stage.member_count));
  writer.add_calculation({format_residual_formula(params, schema), format_leaf_formula(params, schema)});
  writer.add_table(make_leaf_sum_table(stage.view_model, *stage.latest_round));
}

}  // namespace coppice
