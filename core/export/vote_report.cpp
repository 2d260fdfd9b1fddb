// The output of `coppice vote`.
#include "experiment/tree_format.h"
#include "experiment/vote_table.h"
#include "export/run_report.h"
#include "support/terminal.h"

namespace coppice {
namespace {

std::vector<std::pair<std::string_view, double>> compute_diversity_measures(const VoteTable& table) {
  if (table.classes.empty()) {
    const AmbiguityDecomposition decomposition =
        decompose_ambiguity(table.make_member_outputs(), table.targets);
    return {{"member_error", decomposition.member_error}, {"ambiguity", decomposition.ambiguity}};
  }
  // Of the ten diversity measures, only κ is defined without targets.
  VoteTable padded_table = table;
  padded_table.targets.resize(table.get_row_count());
  const DiversityMeasures values = compute_table_diversity(padded_table);
  std::vector<std::pair<std::string_view, double>> measures;
  measures.reserve(values.size());
  for (const std::string_view name : kDiversityNames)
    measures.emplace_back(name,
                          table.targets.empty() && name != "kappa" ? kMissing : values[measures.size()]);
  return measures;
}

}  // namespace

void write_votes_json(const VoteTable& table, const Sink& sink) {
  const Schema schema = table.make_schema();
  JsonWriter json(sink);
  json.begin_object();
  json.write_key("classes").write_array(table.classes);
  json.write_key("rules").begin_object();
  for (const CombineResult& result : evaluate_combine_methods(table)) {
    json.write_key(result.method->name).begin_object();
    write_predictions(json, schema, result.predictions,
                      result.combiner.is_hard_voting() || result.combiner.get_method() == CombineMethod::Borda
                          ? std::span<const double>()
                          : result.outputs);
    if (!table.targets.empty()) write_score(json, schema, result.score);
    json.end_object();
  }
  json.end_object();
  json.write_key("diversity").begin_object();
  for (const auto& [name, value] : compute_diversity_measures(table)) json.write_key(name).write_value(value);
  json.end_object();
  json.end_object();
}

void write_votes_text(const VoteTable& table, const Sink& sink) {
  const Schema schema = table.make_schema();
  std::vector<std::vector<std::string>> grid{{""}};
  if (!table.targets.empty())
    grid[0].push_back((schema.is_regression() ? "score.mse"_t : "score.accuracy"_t).to_english());
  for (std::size_t row = 1; row <= table.get_row_count(); ++row)
    grid[0].push_back("vote.row"_t(row).to_english());
  for (const CombineResult& result : evaluate_combine_methods(table)) {
    std::vector<std::string>& cells = grid.emplace_back(1, result.method->label.to_english());
    if (!table.targets.empty())
      cells.push_back(schema.is_regression() ? format_metric(result.score.get_error())
                                             : format_percent(result.score.get_accuracy()));
    for (const double prediction : result.predictions)
      cells.push_back(format_prediction(schema, prediction).to_english());
  }
  sink(align_columns(std::move(grid)) + "\n");
  grid.clear();
  for (const auto& [name, value] : compute_diversity_measures(table))
    grid.push_back(
        {std::string(name), is_missing(value) ? "vote.undefined"_t.to_english() : format_metric(value)});
  sink(align_columns(std::move(grid)));
}

}  // namespace coppice
