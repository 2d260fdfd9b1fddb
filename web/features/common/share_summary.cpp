#include "features/common/share_summary.h"

#include "experiment/combine_methods.h"
#include "experiment/used_columns.h"
#include "features/common/common_cards.h"
#include "features/common/setting_format.h"
#include "support/text_lists.h"

namespace coppice {
namespace {

constexpr std::size_t kMaxListedColumns = 8;

LocalizedText describe_rule(const ModelSpec& rule, Task task) {
  if (rule.type == ModelType::Stacking) return get_method_label(CombineMethod::Stacking);
  return format_setting_value(Setting::Combine, rule.get_value(Setting::Combine, task));
}

}  // namespace

LocalizedText describe_shared_columns(const Experiment& experiment, bool includes_unused_columns) {
  if (experiment.tables.empty()) return {};
  const std::vector<std::string> omitted =
      includes_unused_columns ? std::vector<std::string>() : find_unused_columns(experiment);
  std::set<std::string> seen_names(std::from_range, omitted);
  std::vector<LocalizedText> table_names;
  std::vector<LocalizedText> column_names;
  for (const auto& [name, table] : experiment.tables) {
    table_names.emplace_back(name);
    for (const Column& column : table->columns) {
      if (seen_names.insert(column.name).second) column_names.emplace_back(column.name);
    }
  }
  return join_sentences({"share.holds_columns"_t(LocalizedText::join(table_names, "text.list"_t),
                                                 format_truncated_list(column_names, kMaxListedColumns)),
                         omitted.empty() ? LocalizedText()
                                         : "share.omits_columns"_t(format_truncated_list(
                                               {omitted.begin(), omitted.end()}, kMaxListedColumns))});
}

LocalizedText describe_shared_model(const Experiment& experiment, const Schema& schema, bool is_brief) {
  const ModelSpec& model = experiment.model;
  LocalizedText text =
      is_brief ? get_model_label(model.type, schema.task) : format_model_name(model, schema.task);
  if (has_member_list(model.type))
    text = "share.committee"_t(model.members.size(), describe_rule(model, schema.task));
  if (experiment.vote) text = "share.vote"_t(text, describe_rule(experiment.vote->rule, schema.task));
  if (!model.splits.empty()) text = "share.with_manual_splits"_t(text);
  return text;
}

LocalizedText describe_scores(const Run& run) {
  const PreparedData& data = run.get_data();
  std::vector<LocalizedText> scores;
  for (const ScoreTile& tile : make_score_tiles(data, [&](DataSplit data_split) {
         return score_model(run.get_model(), data.schema, get_split_rows(data, data_split)).get_error();
       }))
    scores.push_back("text.pair"_t(tile.name, tile.value));
  return LocalizedText::join(scores, " · ");
}

}  // namespace coppice
