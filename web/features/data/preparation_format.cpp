#include "features/data/preparation_format.h"

#include "support/numbers.h"
#include "support/text_lists.h"

#include "data/value_format.h"
#include "support/strings.h"
#include "support/utf8.h"

namespace coppice {

LocalizedText get_step_kind_label(PreparationStep::Kind kind) {
  return std::array{
      "prepare.drop_rows"_t,     "prepare.drop_missing"_t, "prepare.cut"_t,
      "prepare.log"_t,           "prepare.formula"_t,      "prepare.fill"_t,
      "prepare.rename_levels"_t, "prepare.order_levels"_t, "prepare.sample"_t}[std::to_underlying(kind)];
}

LocalizedText get_statistic_label(PreparationStep::Statistic statistic) {
  return std::array{"prepare.mode"_t, "prepare.median"_t, "prepare.mean"_t}[std::to_underlying(statistic)];
}

LocalizedText describe_preparation_step(const PreparationStep& step, const Table& table) {
  using enum PreparationStep::Kind;
  const LocalizedText columns = format_truncated_list({step.columns.begin(), step.columns.end()}, 5);
  const auto join_levels = [&](const LocalizedText& separator) {
    return LocalizedText::join({step.levels.begin(), step.levels.end()}, separator);
  };
  switch (step.kind) {
    case DropRows:
      return "prepare.drop_rows.summary"_t(step.formula);
    case DropMissing:
      return "prepare.drop_missing.summary"_t(columns);
    case Log:
      return "prepare.log.summary"_t(columns);
    case Formula:
      return "prepare.formula.summary"_t(step.name, step.formula);
    case Fill:
      return "prepare.fill.summary"_t(columns, get_statistic_label(step.statistic));
    case RenameLevels:
      return "prepare.rename_levels.summary"_t(columns, join_levels("text.list"_t), step.name);
    case OrderLevels:
      return "prepare.order_levels.summary"_t(columns, join_levels(" < "));
    case Sample:
      return "prepare.sample.summary"_t(format_significant(100 * step.fraction) + "%");
    case Cut:
      break;
  }
  const std::optional<std::size_t> index = table.find_column(step.columns.front());
  const std::string format = index ? table.columns[*index].format : "";
  LocalizedText text = step.threshold
                           ? "prepare.cut.summary"_t(columns, format_value(format, *step.threshold))
                           : "prepare.cut_at_median.summary"_t(columns);
  if (!step.levels.empty()) text = "text.pair"_t(text, join_levels(" / "));
  return step.name.empty() ? text : "prepare.formula.summary"_t(step.name, text);
}

std::vector<std::string> parse_level_list(std::string_view text, std::span<const std::string> known_levels) {
  std::vector<std::string> levels;
  while (!text.empty()) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    std::size_t known_length = 0;
    for (const std::string& level : known_levels) {
      if (text.starts_with(level)) known_length = std::max(known_length, level.size());
    }
    std::size_t end = text.size();
    for (const std::string_view separator : {",", "，", "、"})
      end = std::min(end, text.find(separator, known_length));
    for (const std::string& level : split_string(std::string(text.substr(0, end)), {})) {
      if (!std::ranges::contains(levels, level)) levels.push_back(level);
    }
    text.remove_prefix(end);
    if (!text.empty()) consume_character(text);
  }
  return levels;
}

}  // namespace coppice
