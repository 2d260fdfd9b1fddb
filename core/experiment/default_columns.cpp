#include "experiment/default_columns.h"

#include <algorithm>

#include "experiment/prepared_tables.h"
#include "import/cell_parsing.h"
#include "import/quoting.h"
#include "support/numbers.h"
#include "support/text_lists.h"

namespace coppice {
namespace {

constexpr std::size_t kMaxClassCodes = 20;
constexpr std::string_view kTargetNames[] = {
    "class", "classes", "label", "labels", "target", "diagnosis", "survived", "outcome", "response",
    "churn", "default", "类别",  "分类",   "标签",   "类标",      "目标",     "诊断",    "结果"};

// Returns 0 unless the values of the numeric `column` are at most kMaxClassCodes integers, some repeated.
std::size_t count_class_codes(const Column& column) {
  std::vector<double> codes;
  bool has_repeat = false;
  for (const double value : column.values) {
    if (is_missing(value)) continue;
    if (std::ranges::contains(codes, value)) {
      has_repeat = true;
      continue;
    }
    codes.push_back(value);
    if (value != std::floor(value) || codes.size() > kMaxClassCodes) return 0;
  }
  return has_repeat ? codes.size() : 0;
}

bool are_few_for_rows(std::size_t value_count, const Column& column) {
  return value_count <= std::max<std::size_t>(3, (column.values.size() - column.count_missing()) / 2);
}

bool has_few_values(const Column& column) {
  const std::size_t count = column.is_categorical() ? column.categories.size() : count_class_codes(column);
  return !column.is_identifier && count > 1 && count <= kMaxClassCodes && are_few_for_rows(count, column);
}

bool has_target_name(const Column& column) {
  return !column.is_identifier && std::ranges::contains(kTargetNames, fold_case_and_width(column.name));
}

bool has_many_levels(const Column& column) {
  constexpr std::size_t kMinCategories = 30;
  return column.categories.size() >= kMinCategories && column.categories.size() > column.values.size() / 2;
}

}  // namespace

Task infer_task(const Column& target) {
  if (target.is_categorical()) return Task::Classification;
  const std::size_t code_count = target.task_rule == TaskRule::Regression ? 0 : count_class_codes(target);
  return code_count > 0 &&
                 (target.task_rule == TaskRule::FirstRelease || are_few_for_rows(code_count, target))
             ? Task::Classification
             : Task::Regression;
}

Task select_task(const DataSpec& data, const Column& target) {
  const bool has_classes = std::ranges::contains(data.categorical, target.name) ||
                           (!data.classes.empty() && has_changed_default_task(target));
  return data.task.value_or(has_classes ? Task::Classification : infer_task(target));
}

bool has_changed_default_task(const Column& column) {
  const std::size_t code_count = column.is_categorical() ? 0 : count_class_codes(column);
  return code_count > 0 &&
         (column.task_rule == TaskRule::Regression || !are_few_for_rows(code_count, column));
}

const Column& find_likely_target(const Table& table) {
  const std::vector<Column>& columns = table.columns;
  if (const auto declared = table.find_column(table.declared_target)) return columns[*declared];
  if (has_target_name(columns.back())) return columns.back();
  if (const auto named = std::ranges::find_if(columns, has_target_name); named != columns.end())
    return *named;
  return std::ranges::count_if(columns, has_few_values) == 1 ? *std::ranges::find_if(columns, has_few_values)
                                                             : columns.back();
}

std::vector<std::string> list_features(const DataSpec& data, const Table& table, const std::string& target) {
  if (data.features) return *data.features;
  std::vector<std::string> names;
  for (const Column& column : table.columns) {
    if (column.is_default_feature() && column.name != target) names.push_back(column.name);
  }
  return names;
}

LocalizedText apply_default_target(DataSpec& data, const Table& table) {
  if (data.target) return {};
  const std::string& likely_name = find_likely_target(table).name;
  if (likely_name == table.declared_target) data.target = likely_name;
  const bool is_feature = data.features && std::ranges::contains(*data.features, likely_name);
  if (data.target || is_feature || likely_name == table.columns.back().name) return {};
  return "notice.likelier_target"_t(quote_text(table.columns.back().name), quote_text(likely_name));
}

LocalizedText apply_default_features(DataSpec& data, const Table& table) {
  if (data.features) return {};
  const std::string target = get_prepared_target(data, table);
  std::vector<std::string> included_names;
  std::vector<LocalizedText> excluded_names;
  for (const std::string& name : list_features(data, table, target)) {
    has_many_levels(table.columns[table.find_column(name).value_or(0)])
        ? void(excluded_names.emplace_back(name))
        : included_names.push_back(name);
  }
  for (const DerivedColumn& column : list_derived_columns(data.steps)) {
    if (column.source) std::erase(included_names, *column.source);
    if (column.name != target) included_names.push_back(column.name);
  }
  for (const std::string& name : list_leaking_columns(data.steps, table.list_column_names(), target))
    std::erase(included_names, name);
  if (excluded_names.empty() || included_names.empty()) return {};
  data.features = std::move(included_names);
  return format_truncated_list(std::move(excluded_names), 5);
}

void store_used_columns(DataSpec& data, const Schema& schema) {
  if (data.file.empty()) return;
  data.target = schema.target;
  data.task = schema.task;
  std::vector<std::string>& features = data.features.emplace();
  for (const Feature& feature : schema.features) features.push_back(feature.name);
}

}  // namespace coppice
