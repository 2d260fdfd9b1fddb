#include "features/voting/voting_charts.h"

#include <numeric>

#include "experiment/tree_format.h"
#include "features/ensemble/ensemble_explanation.h"
#include "features/tree/tree_explanation.h"
#include "learners/feed_forward_model.h"

#include "experiment/model_format.h"

namespace coppice {
namespace {

std::uint32_t find_best_member(const VotingViewModel& view_model) {
  return std::ranges::min(view_model.get_active_members().members, {}, [&](std::uint32_t member) {
    return view_model.get_member_score(member).get_error();
  });
}

std::vector<TableCell> make_score_row(const Schema& schema, LocalizedText name, const Score& score) {
  if (schema.is_regression()) return {{std::move(name)}, make_score_cell(schema, score.get_error())};
  const double accepted_count = score.row_count - score.rejected_count;
  TableCell rejected = TableCell::from_fraction(static_cast<double>(score.rejected_count) / score.row_count);
  if (score.rejected_count == 0) rejected.color = kFaintColor;
  TableCell accepted_accuracy =
      TableCell::from_fraction((score.row_count - score.total_loss) / accepted_count);
  accepted_accuracy.color = rejected.color;
  return {{std::move(name)}, make_score_cell(schema, score.get_error()), rejected, accepted_accuracy};
}

ObservedVotes count_plurality_errors(const std::vector<std::span<const double>>& member_predictions,
                                     std::span<const double> targets, std::size_t class_count) {
  std::vector<std::uint32_t> votes(targets.size() * class_count);
  std::vector<std::uint32_t> top_classes(targets.size());
  ObservedVotes observed{.mean_member_error = 0};
  for (const std::span<const double> predictions :
       class_count > 0 ? member_predictions : std::vector<std::span<const double>>()) {
    double error_count = 0;
    for (std::size_t row = 0; row < targets.size(); ++row) {
      const auto predicted_class = static_cast<std::uint32_t>(std::max(predictions[row], 0.0));
      if (std::pair(++votes[row * class_count + predicted_class], top_classes[row]) >
          std::pair(votes[row * class_count + top_classes[row]], predicted_class))
        top_classes[row] = predicted_class;
      error_count += static_cast<double>(top_classes[row] != targets[row]);
    }
    observed.errors.push_back(error_count / targets.size());
    observed.mean_member_error +=
        score_predictions(Task::Classification, predictions, targets).get_error() / member_predictions.size();
  }
  return observed;
}

// Compares the first rule, or else the best one, with the best member.
LocalizedText judge_combination(VotingViewModel& view_model, FrameBudget& budget) {
  const Schema& schema = view_model.get_data().schema;
  const std::uint32_t best_member = find_best_member(view_model);
  const double member_error = view_model.get_member_score(best_member).get_error();
  const std::vector<CombineMethod> methods = get_combine_methods(schema.task);
  const auto compute_error = [&](CombineMethod method) {
    return std::fmin(view_model.compute_score(method, budget).value_or(Score()).get_error(), kInfinity);
  };
  const CombineMethod method =
      compute_error(methods[0]) < member_error ? methods[0] : std::ranges::min(methods, {}, compute_error);
  const double error = compute_error(method);
  if (view_model.get_active_members().members.size() < 2 || error == kInfinity) return {};
  const LocalizedText member_score = make_score_cell(schema, member_error).text;
  if (error < member_error)
    return "voting.wins"_t(get_method_label(method), make_score_cell(schema, error).text, best_member + 1,
                           member_score);
  return "voting.loses"_t(best_member + 1, member_score);
}

LocalizedText explain_undefined_measure(std::size_t measure_index, std::size_t member_count) {
  if (member_count < 2) return "diversity.needs_two"_t;
  const std::string_view name = kDiversityNames[measure_index];
  return name == "kappa"         ? "diversity.one_label"_t
         : name == "generalized" ? "diversity.never_wrong"_t
         : name == "q"           ? "diversity.no_q"_t
                                 : "diversity.constant"_t;
}

}  // namespace

TableModel make_method_score_table(VotingViewModel& view_model, FrameBudget& budget) {
  const Schema& schema = view_model.get_data().schema;
  std::vector<std::vector<TableCell>> table_rows;
  for (const CombineMethod method : get_combine_methods(schema.task)) {
    table_rows.push_back(make_score_row(schema, get_method_label(method),
                                        view_model.compute_score(method, budget).value_or(Score{})));
    table_rows.back()[0].tooltip = get_method_help(method);
  }
  const std::uint32_t best = find_best_member(view_model);
  table_rows.push_back(
      make_score_row(schema, "voting.best_member"_t(best + 1), view_model.get_member_score(best)));
  table_rows.back()[0].color = kVioletColor;
  table_rows.back()[0].tooltip = view_model.format_member_name(best);
  const double best_member_score = table_rows.back()[1].number;
  for (std::vector<TableCell>& table_row : table_rows) {
    table_row[1].is_bold = schema.is_regression() ? table_row[1].number < best_member_score
                                                  : table_row[1].number > best_member_score;
    if (table_row[1].is_bold) table_row[1].color = kAccentColor;
  }
  std::ranges::rotate(table_rows, table_rows.end() - 1);
  const DataMatrix& rows = view_model.get_evaluation_rows();
  const Score baseline{.row_count = rows.size(),
                       .total_loss = view_model.get_data().get_baseline_error(rows) * rows.size()};
  table_rows.push_back(make_score_row(schema, format_baseline_name(schema), baseline));
  table_rows.back()[0].color = kMutedColor;
  std::vector<TableColumn> columns{{"column.rule"_t, Align::Left, true},
                                   {schema.is_regression() ? "MSE" : "score.accuracy"_t}};
  if (!schema.is_regression())
    columns.insert(columns.end(), {{"column.rejected"_t}, {"column.on_the_rest"_t}});
  return TableModel::from_rows(std::move(columns), std::move(table_rows));
}

LocalizedText describe_missing_votes(VotingViewModel& view_model) {
  return view_model.get_active_members().members.empty() && view_model.is_complete() ? "voting.nobody"_t
                                                                                     : "page.preparing"_t;
}

LocalizedText narrate_voting(VotingViewModel& view_model, FrameBudget& budget) {
  const std::size_t member_count = view_model.get_active_members().members.size();
  if (member_count == 0) return describe_missing_votes(view_model);
  const LocalizedText rows_text = format_split_size(view_model.get_data(), view_model.get_evaluation_split());
  const LocalizedText limit_notice = view_model.get_members().size() > view_model.get_max_members()
                                         ? "voting.capped"_t(view_model.get_max_members())
                                         : LocalizedText();
  if (view_model.get_data().schema.is_regression())
    return join_sentences({judge_combination(view_model, budget),
                           "voting.story_values"_t(member_count, rows_text), limit_notice});
  return join_sentences(
      {judge_combination(view_model, budget), "voting.story"_t(member_count, rows_text), limit_notice});
}

std::vector<LocalizedText> explain_row_combinations(const VotingViewModel& view_model,
                                                    MemberPredictionCache& row_cache) {
  const Schema& schema = view_model.get_data().schema;
  const ActiveMembers& active_members = view_model.get_active_members();
  std::vector<LocalizedText> lines;
  for (const CombineMethod method : get_combine_methods(schema.task)) {
    const MemberPredictionCache::CombinedResult& result = row_cache.get_result(method);
    if (result.predictions.empty() || (method == CombineMethod::Stacking && !active_members.meta_model))
      continue;
    if (method != CombineMethod::Dynamic) {
      lines.push_back(
          explain_combination(schema, active_members.make_combiner(method, schema.get_output_count()),
                              result.outputs, row_cache.collect_member_outputs(active_members, 0, 1)));
      continue;
    }
    lines.push_back(explain_dynamic_selection(schema, view_model.get_members(), active_members.members,
                                              row_cache.get_neighbor_cache()->get_neighbors(0),
                                              result.outputs));
  }
  return lines;
}

TableModel make_out_of_fold_table(const VotingViewModel& view_model) {
  const Schema& schema = view_model.get_data().schema;
  const std::size_t output_count = schema.get_output_count();
  std::vector<TableColumn> columns{
      {"column.row"_t, Align::Left}, {schema.target, Align::Left}, {"column.meta_says"_t, Align::Left}};
  for (const std::uint32_t member : view_model.get_active_members().members) {
    for (std::size_t k = 0; k < output_count; ++k)
      columns.push_back(
          {"#" + std::to_string(member + 1) + (schema.is_regression() ? "" : " " + schema.classes[k])});
  }
  const auto get_cell = [&view_model, &schema, output_count](std::size_t row,
                                                             std::size_t column) -> TableCell {
    const DataMatrix& rows = view_model.get_data().train;
    const ActiveMembers& active_members = view_model.get_active_members();
    const auto get_member_outputs = [&](std::size_t active_index) {
      return std::span(view_model.get_members()[active_members.members[active_index]].oof_result.outputs)
          .subspan(row * output_count, output_count);
    };
    if (column == 0) return TableCell::from_count(rows.row_numbers[row]);
    if (column == 1) return make_prediction_cell(schema, rows.targets[row]);
    if (column > 2) {
      const double value = get_member_outputs((column - 3) / output_count)[(column - 3) % output_count];
      return TableCell::from_number(
          value, schema.is_regression() ? format_significant(value) : format_fixed(value, 3));
    }
    if (!active_members.meta_model) return TableCell::from_metric(kMissing);
    std::vector<MemberOutputs> member_outputs;
    while (member_outputs.size() < active_members.members.size())
      member_outputs.push_back({get_member_outputs(member_outputs.size())});
    std::vector<double> outputs(output_count);
    predict_by_stacking(*active_members.meta_model, active_members.passthrough, member_outputs,
                        {rows.get_row(row), rows.feature_count}, outputs);
    return make_prediction_cell(schema,
                                outputs_to_predictions(*active_members.meta_model, schema, outputs)[0]);
  };
  return {std::move(columns), view_model.get_data().train.size(), get_cell};
}

TableModel make_meta_learner_table(const VotingViewModel& view_model) {
  const Schema& schema = view_model.get_data().schema;
  const ActiveMembers& active_members = view_model.get_active_members();
  const std::size_t output_count = schema.get_output_count();
  const std::size_t member_feature_count = active_members.members.size() * output_count;
  std::vector<double> contributions = active_members.meta_model->compute_feature_importances(
      member_feature_count + (active_members.passthrough ? schema.features.size() : 0));
  const FeedForwardModel* linear = as_feed_forward(*active_members.meta_model);
  if (linear != nullptr && linear->hidden_unit_count > 0) linear = nullptr;
  for (std::size_t column = 0; linear != nullptr && column < linear->encoder.get_column_count(); ++column) {
    // The weight from a member's output for class k to the meta learner's score for class k.
    const std::uint32_t feature = linear->encoder.get_source_feature(column);
    if (feature >= member_feature_count) break;
    const std::size_t k = feature % output_count;
    contributions[feature] =
        output_count == 2
            ? (k == 0 ? -1 : 1) * linear->weights[column]
            : linear->weights[k * (linear->get_output_fan_in() + 1) + column] * linear->target_scale;
  }
  std::vector<std::vector<TableCell>> table_rows;
  double max_magnitude = 0;
  for (const std::uint32_t member : active_members.members) {
    const auto member_begin = contributions.begin() + table_rows.size() * output_count;
    const double total = std::accumulate(member_begin, member_begin + output_count, 0.0);
    table_rows.push_back(
        {{view_model.format_member_name(member)},
         linear != nullptr ? TableCell::from_metric(total) : TableCell::from_fraction(total)});
    max_magnitude = std::max(max_magnitude, std::abs(total));
  }
  for (std::vector<TableCell>& table_row : table_rows) {
    table_row[1].bar_fraction = max_magnitude > 0 ? std::abs(table_row[1].number) / max_magnitude : 0;
    table_row[1].is_bold = table_row[1].number > 0;
  }
  if (max_magnitude == 0) table_rows.clear();
  return TableModel::from_rows(
      {{"column.voter"_t, Align::Left},
       {linear != nullptr ? "column.meta_weight"_t : "importance.gain"_t, Align::Right, true}},
      std::move(table_rows));
}

LocalizedText get_diversity_label(std::size_t measure_index) {
  return std::array{
      "diversity.disagreement"_t,       "diversity.double_fault"_t,    "diversity.q"_t,
      "diversity.correlation"_t,        "diversity.kappa"_t,           "diversity.entropy"_t,
      "diversity.kw_variance"_t,        "diversity.difficulty"_t,      "diversity.generalized"_t,
      "diversity.coincident_failure"_t, "diversity.interrater_kappa"_t}[measure_index];
}

TableModel make_diversity_table(const DiversityMeasures& measures, std::size_t member_count) {
  constexpr std::array kFormulas{"b + c",
                                 "d",
                                 "(ad − bc) / (ad + bc)",
                                 "(ad − bc) / √((a+b)(c+d)(a+c)(b+d))",
                                 "(p₁ − p₂) / (1 − p₂)",
                                 "E[min(l, L−l)] / (L − ⌈L/2⌉)",
                                 "E[l (L−l)] / L²",
                                 "Var(l / L)",
                                 "1 − p(2) / p(1)",
                                 "Σ pᵢ (L−i) / ((L−1)(1 − p₀))",
                                 "1 − E[l (L−l)] / (L (L−1) p (1 − p))"};
  constexpr std::array kRisesWithDiversity{true, false, false, false, false, true,
                                           true, false, true,  true,  false};
  static_assert(kFormulas.size() == kDiversityNames.size() && kRisesWithDiversity.size() == kFormulas.size());
  std::vector<std::vector<TableCell>> table_rows;
  for (std::size_t index = 0; index < measures.size(); ++index) {
    const LocalizedText symbols = index == 4    ? "diversity.kappa_symbols"_t
                                  : index < 4   ? "diversity.pair_symbols"_t
                                  : index == 10 ? "diversity.interrater_symbols"_t
                                  : index < 8   ? "diversity.group_symbols"_t
                                                : "diversity.failure_symbols"_t;
    const LocalizedText tooltip =
        join_sentences({kRisesWithDiversity[index] ? "diversity.higher"_t : "diversity.lower"_t, symbols});
    const bool is_defined = !is_missing(measures[index]);
    table_rows.push_back(
        {{.text =
              LocalizedText::join({get_diversity_label(index), kRisesWithDiversity[index] ? "↑" : "↓"}, " "),
          .tooltip = tooltip},
         is_defined ? TableCell::from_number(measures[index], format_fixed(measures[index], 3))
                    : TableCell{"vote.undefined"_t, kMissing, kMutedColor},
         is_defined ? TableCell{.text = kFormulas[index],
                                .color = kMutedColor,
                                .tooltip = join_sentences({kFormulas[index], symbols})}
                    : TableCell{explain_undefined_measure(index, member_count), kMissing, kErrorColor}});
    table_rows.back()[1].is_bold = is_defined;
  }
  return TableModel::from_rows(
      {{"column.measure"_t, Align::Left}, {"column.value"_t}, {"column.formula"_t, Align::Left, true}},
      std::move(table_rows));
}

std::vector<LocalizedText> format_ambiguity_steps(std::span<const MemberOutputs> member_outputs,
                                                  std::span<const double> targets) {
  const auto [member_error, ambiguity] = decompose_ambiguity(member_outputs, targets);
  if (is_missing(ambiguity)) return {"ambiguity.no_weight"_t};
  return {"ambiguity.member_error"_t(format_metric(member_error)),
          "ambiguity.spread"_t(format_metric(ambiguity)),
          "ambiguity.result"_t(format_metric(member_error), format_metric(ambiguity),
                               format_metric(subtract_with_tolerance(member_error, ambiguity)))};
}

ObservedVotes observe_votes(const VotingViewModel& view_model) {
  std::vector<std::span<const double>> predictions;
  for (const std::uint32_t member : view_model.get_active_members().members)
    predictions.push_back(view_model.get_prediction_cache().get_predictions(member));
  return count_plurality_errors(predictions, view_model.get_evaluation_rows().targets,
                                view_model.get_data().schema.classes.size());
}

ObservedVotes observe_votes(const VoteTable& table) {
  std::vector<std::vector<double>> predictions;
  while (predictions.size() < table.members.size())
    predictions.push_back(table.compute_member_predictions(predictions.size()));
  return count_plurality_errors({predictions.begin(), predictions.end()}, table.targets,
                                table.classes.size());
}

double get_voter_error_rate(const VotingConfig& config, const ObservedVotes& observed) {
  return config.voter_error_rate.value_or(observed.errors.empty() ? 1.0 / 3 : observed.mean_member_error);
}

LineChart make_independent_voters_chart(const VotingConfig& config, const ObservedVotes& votes,
                                        bool against_error) {
  constexpr int kErrorStepCount = 100;
  const double error = get_voter_error_rate(config, votes);
  Series exact{"series.independent"_t, {}, kAccentColor};
  Series bound{"series.hoeffding"_t, {}, kVioletColor, 4, {}, 1.5F};
  Series observed{"series.real"_t, {}, kTextColor};
  const auto add_point = [&](double x, std::size_t member_count, double error_rate) {
    exact.xs.push_back(x);
    exact.ys.push_back(compute_majority_error(member_count, error_rate));
    bound.ys.push_back(compute_hoeffding_bound(member_count, error_rate));
  };
  const std::vector<double>& errors = votes.errors;
  if (against_error) {
    for (int step = 0; step <= kErrorStepCount; ++step)
      add_point(1.0 * step / kErrorStepCount, config.voter_count, 1.0 * step / kErrorStepCount);
    if (!errors.empty())
      observed = {observed.name,
                  {errors[std::min(errors.size(), config.voter_count) - 1]},
                  kTextColor,
                  0,
                  {votes.mean_member_error}};
  }
  // Use odd counts only: ties at even counts would make the curves oscillate.
  for (std::size_t member_count = 1; !against_error && member_count <= config.voter_count;
       member_count += 2) {
    add_point(member_count, member_count, error);
    if (member_count > errors.size()) continue;
    observed.xs.push_back(member_count);
    observed.ys.push_back(errors[member_count - 1]);
  }
  bound.xs = exact.xs;
  return {.x = against_error ? Axis{0, 1, "jury.error"_t}
                             : Axis{1, std::max<double>(config.voter_count, 3), "jury.size"_t,
                                    Axis::TickFormat::Integers},
          .y_title = "jury.majority_error"_t,
          .y_tick_format = Axis::TickFormat::Percent,
          .series = {exact, bound, observed},
          .cursor_x = against_error ? std::optional(error) : std::nullopt};
}

}  // namespace coppice
