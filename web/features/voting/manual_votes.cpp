#include "features/voting/manual_votes.h"

#include <numeric>

#include "features/common/common_charts.h"
#include "features/ensemble/ensemble_explanation.h"
#include "support/strings.h"

namespace coppice {
namespace {

constexpr std::size_t kFirstRowColumn = 2;

// Parses `text` as a class name or a list of probabilities.
Result<std::vector<double>> parse_vote(const std::vector<std::string>& classes, const std::string& text) {
  std::vector<double> probabilities;
  probabilities.reserve(classes.size());
  for (const std::string& name : classes) probabilities.push_back(name == text ? 1 : 0);
  if (std::ranges::contains(classes, text)) return probabilities;
  probabilities.clear();
  for (const std::string& token : split_string(text, {",", "，", " "}))
    probabilities.push_back(parse_user_ratio(token).value_or(-1));
  if (probabilities.size() + 1 == classes.size())
    probabilities.push_back(
        std::round(1e12 * (1 - std::accumulate(probabilities.begin(), probabilities.end(), 0.0))) / 1e12);
  if (is_probability_vector(probabilities, classes.size())) return probabilities;
  return make_failure(
      "hand.bad_vote"_t(text, LocalizedText::join({classes.begin(), classes.end()}, "text.list"_t)));
}

TableCell make_vote_cell(const VoteTable& table, std::size_t member, std::size_t row) {
  const Schema schema = table.make_schema();
  const std::span<const double> outputs =
      std::span(table.members[member].outputs)
          .subspan(row * schema.get_output_count(), schema.get_output_count());
  if (schema.is_regression()) return TableCell::from_rounded(outputs[0], 10);
  const std::size_t predicted_class = argmax(outputs);
  TableCell cell = make_prediction_cell(schema, predicted_class);
  std::vector<LocalizedText> probabilities;
  for (const double probability : outputs) probabilities.emplace_back(format_significant(probability));
  if (outputs[predicted_class] < 1) cell.text = LocalizedText::join(probabilities, " ");
  if (predicted_class != table.targets[row]) cell.color = kErrorColor;
  return cell;
}

// Such as "2 : 1". Votes and Borda points are summed, and probabilities are averaged.
LocalizedText format_class_totals(const Combiner& combiner, std::span<const double> outputs,
                                  std::span<const MemberOutputs> members) {
  const bool is_sum = combiner.get_method() == CombineMethod::Borda ||
                      (combiner.is_hard_voting() && combiner.get_method() != CombineMethod::Bayesian);
  const std::vector<double> sums = accumulate_votes(combiner, members);
  std::vector<LocalizedText> totals;
  totals.reserve(outputs.size());
  for (std::size_t k = 0; k < outputs.size(); ++k)
    totals.emplace_back(format_significant(is_sum ? (sums[k] < 1e-20 ? 0 : sums[k]) : outputs[k], 3));
  return LocalizedText::join(totals, " : ");
}

}  // namespace

TableModel make_manual_vote_table(const VoteTable& table) {
  std::vector<TableColumn> columns{{"", Align::Left}, {"column.weight"_t, Align::Left, false, true}};
  for (std::size_t row = 1; row <= table.get_row_count(); ++row)
    columns.push_back({"vote.row"_t(row), Align::Left, false, true});
  columns.push_back({table.classes.empty() ? "MSE" : "score.accuracy"_t});
  const auto get_cell = [table, schema = table.make_schema(), last_column = columns.size() - 1](
                            std::size_t table_row, std::size_t column) -> TableCell {
    if (table_row == 0) {
      TableCell target_cell = column == 0 ? TableCell{"hand.truth"_t}
                              : column == 1 || column == last_column
                                  ? TableCell{}
                                  : make_prediction_cell(schema, table.targets[column - kFirstRowColumn]);
      target_cell.is_bold = true;
      return target_cell;
    }
    if (column == 0) return {"gallery.member"_t(table_row)};
    if (column == 1) return TableCell::from_rounded(table.members[table_row - 1].weight);
    return column == last_column
               ? make_score_cell(
                     schema, score_predictions(schema.task, table.compute_member_predictions(table_row - 1),
                                               table.targets)
                                 .get_error())
               : make_vote_cell(table, table_row - 1, column - kFirstRowColumn);
  };
  return {std::move(columns), table.members.size() + 1, get_cell};
}

Status edit_manual_vote(VoteTable& table, std::size_t table_row, std::size_t column,
                        const std::string& text) {
  constexpr double kMaxMagnitude = 1e100;
  const double number = parse_user_ratio(text).value_or(kMissing);
  if (column < kFirstRowColumn) {
    if (table_row == 0) return {};
    const double previous_weight = std::exchange(table.members[table_row - 1].weight, number);
    if (number >= 0 && number <= kMaxMagnitude &&
        std::ranges::max(table.members, {}, &VoteTable::MemberEntry::weight).weight > 0)
      return {};
    table.members[table_row - 1].weight = previous_weight;
    return make_failure("hand.bad_weight"_t(text));
  }
  const std::size_t row = column - kFirstRowColumn;
  if (table.classes.empty()) {
    if (!(std::abs(number) <= kMaxMagnitude))
      return make_failure("new_row.not_a_number"_t(text, "task.regression"_t));
    (table_row == 0 ? table.targets : table.members[table_row - 1].outputs)[row] = number;
    return {};
  }
  const auto probabilities = parse_vote(table.classes, text);
  COPPICE_TRY(probabilities);
  if (table_row == 0) table.targets[row] = argmax(*probabilities);
  if (table_row > 0)
    std::ranges::copy(*probabilities, &table.members[table_row - 1].outputs[row * probabilities->size()]);
  return {};
}

TableModel make_manual_result_table(const VoteTable& table, const std::vector<CombineResult>& results) {
  const Schema schema = table.make_schema();
  std::vector<TableColumn> columns{{"column.rule"_t, Align::Left},
                                   {schema.is_regression() ? "MSE" : "score.accuracy"_t}};
  for (std::size_t row = 1; row <= table.get_row_count(); ++row)
    columns.push_back({"vote.row"_t(row), Align::Left});
  const auto get_cell = [&table, &results, schema](std::size_t table_row, std::size_t column) -> TableCell {
    const CombineResult& result = results[table_row];
    if (column == 0)
      return {.text = result.method->label, .tooltip = get_method_help(result.combiner.get_method())};
    if (column == 1) return make_score_cell(schema, result.score.get_error());
    const std::size_t row = column - kFirstRowColumn;
    const auto get_row_outputs = [&](std::span<const double> outputs) {
      return outputs.subspan(row * schema.get_output_count(), schema.get_output_count());
    };
    TableCell prediction_cell = make_prediction_cell(schema, result.predictions[row]);
    if (!schema.is_regression() && result.predictions[row] != table.targets[row])
      prediction_cell.color = kErrorColor;
    std::vector<MemberOutputs> member_outputs = table.make_member_outputs();
    for (MemberOutputs& member : member_outputs) member.outputs = get_row_outputs(member.outputs);
    if (!schema.is_regression())
      prediction_cell.text = "text.with_share"_t(
          prediction_cell.text,
          format_class_totals(result.combiner, get_row_outputs(result.outputs), member_outputs));
    prediction_cell.tooltip =
        explain_combination(schema, result.combiner, get_row_outputs(result.outputs), member_outputs);
    return prediction_cell;
  };
  return {std::move(columns), results.size(), get_cell};
}

}  // namespace coppice
