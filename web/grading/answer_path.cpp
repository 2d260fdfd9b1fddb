#include "grading/answer_path.h"

#include "evaluation/metrics.h"
#include "support/number_tokens.h"
#include "support/numbers.h"

namespace coppice {
namespace {

const Json& get_child(const Json& parent, const std::string& key) {
  return parent.is_array() ? parent[static_cast<std::size_t>(parse_number(key).value_or(0))] : parent[key];
}

std::optional<std::string> find_next_key(const Json& parent, std::string_view path) {
  if (parent.is_array()) {
    const double index = parse_number(path.substr(0, path.find('/'))).value_or(-1);
    const bool is_valid = index >= 0 && index < parent.size() && index == std::floor(index);
    return is_valid ? std::optional(std::string(path.substr(0, path.find('/')))) : std::nullopt;
  }
  for (std::size_t end = path.size(); end != std::string_view::npos && end > 0;
       end = path.rfind('/', end - 1)) {
    if (parent.contains(path.substr(0, end))) return std::string(path.substr(0, end));
  }
  return std::nullopt;
}

std::string join_keys(const PathKeys& keys) {
  std::string path;
  for (const std::string& key : keys) path += (path.empty() ? "" : "/") + key;
  return path;
}

LocalizedText format_json_scalar(const Json& value) {
  return value.is_string()   ? value.get<std::string>()
         : value.is_number() ? format_significant(value.get<double>(), 6)
                             : "–";
}

LocalizedText format_child_condition(const Json& parent, const Json& child) {
  const LocalizedText feature = format_json_scalar(parent["feature"]);
  const Json& branch = child["branch"];
  if (parent.contains("threshold"))
    return (branch == "<=" ? "condition.at_most"_t : "condition.above"_t)(
        feature, format_json_scalar(parent["threshold"]));
  std::vector<LocalizedText> categories;
  for (const Json& category : branch) categories.push_back(format_json_scalar(category));
  return "condition.equals"_t(feature, LocalizedText::join(categories, " / "));
}

LocalizedText get_key_label(const std::string& key) {
  const std::initializer_list<std::pair<std::string_view, LocalizedText>> labels{
      {"gain", "column.gain"_t},
      {"gain_ratio", "column.ratio"_t},
      {"split_information", "path.split_information"_t},
      {"impurity_after", "path.impurity_after"_t},
      {"impurity", "impurity.title"_t},
      {"threshold", "path.threshold"_t},
      {"feature", "path.feature"_t},
      {"prediction", "path.prediction"_t},
      {"predictions", "path.prediction"_t},
      {"probabilities", "path.probability"_t},
      {"weight", "path.row_count"_t},
      {"rows", "path.row_count"_t},
      {"weights", "path.next_weight"_t},
      {"alpha", "α"},
      {"z", "Z"},
      {"train_loss", "path.train_loss"_t},
      {"leaves", "path.leaves"_t},
      {"depth", "path.depth"_t},
      {"importance", "report.importance"_t},
      {"train", "path.train"_t},
      {"test", "path.test"_t},
      {"validation", "path.validation"_t},
      {"oob", "path.out_of_bag"_t},
      {"baseline", "path.baseline"_t}};
  if (const auto label = std::ranges::find(labels, key, [](const auto& entry) { return entry.first; });
      label != labels.end())
    return label->second;
  const auto metric = std::ranges::find(get_metric_infos(), key, &MetricInfo::name);
  return metric != get_metric_infos().end() ? metric->label : key;
}

struct ValueSearch {
  std::string name;
  std::optional<NumberToken> number;
  bool is_negative = false;
  PathKeys keys;
  std::vector<PathValue> matches;

  [[nodiscard]] bool is_match(const Json& value) const {
    // Only these strings are features or classes.
    if (value.is_string())
      return value == name && (keys.back() == "feature" || keys.back() == "prediction" ||
                               std::ranges::contains(keys, "predictions"));
    return value.is_number() && number && (value.get<double>() < 0) == is_negative &&
           (number->unit < 1 ? number->is_rounding_of(value.get<double>())
                             : number->identifies(value.get<double>()));
  }

  void visit(const Json& value) {
    constexpr std::size_t kMaxMatches = 5000;
    constexpr std::size_t kMaxKeys = 100;
    constexpr std::array kUnusedKeys{"timing",  "notices",       "row_numbers", "identifiers",   "features",
                                     "classes", "missing_child", "node",        "duplicate_rows"};
    if (!value.is_structured()) {
      if (is_match(value) && matches.size() < kMaxMatches) matches.push_back({keys, value});
      return;
    }
    for (const auto& [key, child] : value.items()) {
      const bool is_user_key = !keys.empty() && (keys.back() == "candidates" || keys.back() == "importance");
      if ((!is_user_key && std::ranges::contains(kUnusedKeys, key)) || keys.size() > kMaxKeys) continue;
      keys.push_back(key);
      visit(child);
      keys.pop_back();
    }
  }
};

}  // namespace

Result<PathValue> resolve_answer_path(const Json& results, std::string_view path) {
  PathKeys keys;
  const Json* value = &results;
  for (std::string_view rest = path; !rest.empty();) {
    if (rest == "#" && value->is_structured()) return PathValue{keys, value->size()};
    const std::optional<std::string> key = find_next_key(*value, rest);
    if (!key && (rest.starts_with("children/") || (!keys.empty() && keys.back() == "children")))
      return make_failure("path.no_node"_t(path));
    if (!key) return make_failure("path.absent"_t(path, rest.substr(0, rest.find('/'))));
    value = &get_child(*value, keys.emplace_back(*key));
    rest.remove_prefix(std::min(key->size() + 1, rest.size()));
  }
  if (!value->is_number() && !value->is_string()) return make_failure("path.not_a_value"_t(path));
  return PathValue{keys, *value};
}

LocalizedText describe_answer_path(const Json& results, const PathKeys& keys) {
  std::vector<LocalizedText> parts;
  std::vector<LocalizedText> conditions;
  std::optional<std::size_t> node_part_index;
  const Json* value = &results;
  const Json* node = nullptr;
  const Json* split = &results;
  for (std::size_t index = 0; index < keys.size(); ++index) {
    const std::string& key = keys[index];
    const std::string previous = index > 0 ? keys[index - 1] : "";
    const bool is_index = value->is_array();
    const std::size_t number = is_index ? static_cast<std::size_t>(parse_number(key).value_or(0)) + 1 : 0;
    value = &get_child(*value, key);
    if (index == 0) split = value;
    if (previous == "candidates" || previous == "importance") {
      parts.emplace_back(key);
    } else if (is_index && previous == "children" && node != nullptr) {
      conditions.push_back(format_child_condition(*std::exchange(node, value), *value));
    } else if (key == "tree" || (is_index && previous == "trees")) {
      node = value;
      node_part_index = parts.size();
      parts.emplace_back();
    } else if (is_index && previous == "rounds") {
      parts.push_back("path.round"_t(number));
    } else if (is_index &&
               (previous == "predictions" || previous == "probabilities" || previous == "weights")) {
      const Json& rows = previous == "weights" ? results["train"] : *split;
      parts.push_back("path.row"_t(format_json_scalar(rows["row_numbers"][number - 1])));
    } else if (is_index) {
      const bool is_class = results.contains("classes") &&
                            (keys[1] == "metrics" || keys[1] == "probabilities") &&
                            number <= results["classes"].size();
      parts.push_back(is_class ? format_json_scalar(results["classes"][number - 1]) : LocalizedText(number));
    } else if (!std::ranges::contains(std::array{"children", "candidates", "rounds", "trees", "metrics"},
                                      key)) {
      parts.push_back(get_key_label(key));
    }
  }
  if (node_part_index)
    parts[*node_part_index] =
        conditions.empty() ? "path.root"_t : LocalizedText::join(conditions, "rule_text.and"_t);
  return LocalizedText::join(parts, " › ");
}

ExpectedAnswer make_expected_answer(const Json& results, const PathValue& found) {
  ExpectedAnswer expected{join_keys(found.keys), describe_answer_path(results, found.keys)};
  found.value.is_string() ? expected.names.push_back(found.value.get<std::string>())
                          : expected.numbers.push_back(found.value.get<double>());
  return expected;
}

std::vector<ExpectedAnswer> find_displayed_values(const Json& results, const std::string& text,
                                                  const std::string& focus) {
  constexpr std::size_t kMaxListed = 8;
  ValueSearch search{.name = text, .is_negative = text.starts_with('-') || text.starts_with("−")};
  if (const std::vector<NumberToken> tokens = find_number_tokens(text);
      tokens.size() == 1 && parse_user_ratio(text))
    search.number = tokens[0];
  search.visit(results);
  std::vector<std::pair<std::size_t, std::size_t>> costs;  // with the index of the match
  for (const PathValue& match : search.matches) {
    const std::string path = join_keys(match.keys);
    const bool is_focused =
        path == focus || (path.starts_with(focus + "/") && !path.substr(focus.size()).contains("/children/"));
    costs.emplace_back((is_focused ? 0 : is_row_path(path) ? 2000 : 1000) + match.keys.size(), costs.size());
  }
  std::ranges::sort(costs);
  std::vector<ExpectedAnswer> values;
  std::vector<std::string> descriptions;
  for (std::size_t rank = 0; rank < costs.size() && values.size() < kMaxListed; ++rank) {
    ExpectedAnswer value = make_expected_answer(results, search.matches[costs[rank].second]);
    // A score is also among the metrics.
    if (std::ranges::contains(descriptions, value.description.to_english())) continue;
    descriptions.push_back(value.description.to_english());
    values.push_back(std::move(value));
  }
  return values;
}

bool is_row_path(std::string_view path) {
  return path.contains("/predictions/") || path.contains("/probabilities/") || path.contains("/weights/");
}

}  // namespace coppice
