// JSON serialization of a VoteTable.
#include <numeric>

#include "data/table.h"
#include "experiment/json_object_reader.h"
#include "experiment/vote_table.h"

namespace coppice {
namespace {

constexpr NumberRange kValueRange{-1e150, 1e150};

double find_class_index(JsonObjectReader& reader, std::string_view key,
                        const std::vector<std::string>& classes, const std::string& label) {
  const auto found = std::ranges::find(classes, label);
  if (found != classes.end()) return found - classes.begin();
  reader.reject_value(key, "range.one_of"_t(LocalizedText::join({classes.begin(), classes.end()}, ", ")),
                      label);
  return 0;
}

std::vector<double> read_probabilities(JsonObjectReader& reader, const Json& rows, std::size_t class_count) {
  std::vector<double> outputs;
  if (!rows.is_array()) reader.reject_value("probabilities", "range.list"_t, rows);
  for (const Json& row : rows) {
    const std::string key = "probabilities[" + std::to_string(outputs.size() / class_count) + "]";
    std::vector<double> probabilities = reader.parse_numbers(key, row, {0, 1});
    const double sum = std::accumulate(probabilities.begin(), probabilities.end(), 0.0);
    if (!is_probability_vector(probabilities, class_count))
      reader.set_error("vote.bad_probabilities"_t(reader.get_path(key), class_count, probabilities.size(),
                                                  format_significant(sum)));
    probabilities.resize(class_count);
    outputs.insert(outputs.end(), probabilities.begin(), probabilities.end());
  }
  return outputs;
}

VoteTable::MemberEntry read_vote_member(JsonObjectReader& reader, const std::vector<std::string>& classes) {
  VoteTable::MemberEntry entry{reader.read_number("weight", kWeightRange).value_or(1)};
  if (classes.empty()) {
    entry.outputs = reader.read_numbers("values", kValueRange);
  } else {
    const std::vector<std::string> labels = reader.read_labels("labels").value_or(std::vector<std::string>{});
    entry.outputs.resize(labels.size() * classes.size());
    for (std::size_t row = 0; row < labels.size(); ++row)
      entry.outputs[row * classes.size() +
                    static_cast<std::size_t>(find_class_index(reader, "labels", classes, labels[row]))] = 1;
    if (const Json* rows = reader.find_value("probabilities")) {
      if (!labels.empty())
        reader.set_error("error.not_both"_t(reader.get_path("labels"), reader.get_path("probabilities")));
      entry.outputs = read_probabilities(reader, *rows, classes.size());
    }
  }
  if (entry.outputs.empty()) reader.set_error("vote.no_outputs"_t(reader.get_path("")));
  reader.reject_unknown_keys();
  return entry;
}

// Returns the sorted distinct labels, which are the classes if the file has no "classes" key.
std::vector<std::string> collect_class_labels(JsonObjectReader table_reader,
                                              std::vector<JsonObjectReader> members) {
  std::vector<std::string> labels;
  const auto append_labels = [&](JsonObjectReader& reader, std::string_view key) {
    for (const std::string& label : reader.read_labels(key).value_or(std::vector<std::string>{}))
      labels.push_back(label);
  };
  for (JsonObjectReader& member : members) append_labels(member, "labels");
  if (!labels.empty()) append_labels(table_reader, "truth");
  std::ranges::sort(labels, is_category_less);
  labels.erase(std::ranges::unique(labels).begin(), labels.end());
  return labels;
}

}  // namespace

VoteTable read_vote_table(JsonObjectReader reader) {
  constexpr std::size_t kMaxVoteClasses = 100;
  std::vector<JsonObjectReader> members = reader.read_objects("members");
  const auto explicit_classes = reader.read_unique_labels("classes");
  VoteTable table{.classes = explicit_classes ? *explicit_classes : collect_class_labels(reader, members)};
  if (table.classes.size() > kMaxVoteClasses) {
    reader.set_error("error.too_many_classes"_t("classes", table.classes.size(), kMaxVoteClasses));
    return table;
  }
  if (table.classes.empty()) {
    table.targets = reader.read_numbers("truth", kValueRange);
  } else {
    for (const std::string& label : reader.read_labels("truth").value_or(std::vector<std::string>{}))
      table.targets.push_back(find_class_index(reader, "truth", table.classes, label));
    table.threshold = reader.read_number("threshold", {0, 1}).value_or(table.threshold);
    table.veto_class = find_class_index(reader, "veto_class", table.classes,
                                        reader.read_label("veto_class").value_or(table.classes.back()));
  }
  reader.reject_unknown_keys();
  if (members.empty()) {
    reader.set_error("error.required"_t("members"));
    return table;
  }
  const std::size_t output_count = table.make_schema().get_output_count();
  for (JsonObjectReader& member : members) {
    const std::size_t value_count =
        table.members.emplace_back(read_vote_member(member, table.classes)).outputs.size();
    if (value_count != table.members[0].outputs.size())
      reader.set_error(
          "vote.rows_differ"_t(member.get_path(""), value_count / output_count, table.get_row_count()));
  }
  if (!table.targets.empty() && table.targets.size() != table.get_row_count())
    reader.set_error("vote.rows_differ"_t("truth", table.targets.size(), table.get_row_count()));
  if (std::ranges::max(table.members, {}, &VoteTable::MemberEntry::weight).weight == 0)
    reader.set_error("error.no_weight"_t("members"));
  return table;
}

Result<VoteTable> parse_vote_table(std::string_view json) {
  const Result<Json> document = parse_json(json);
  COPPICE_TRY(document);
  LocalizedText error;
  VoteTable table = read_vote_table({*document, "", error});
  if (!error.empty()) return make_failure(error);
  return table;
}

void write_vote_table(JsonWriter& json, const VoteTable& table) {
  const std::size_t class_count = table.classes.size();
  json.begin_object();
  if (class_count > 0) {
    json.write_key("classes").write_array(table.classes);
    json.write_key("threshold").write_value(table.threshold);
    json.write_key("veto_class").write_value(table.classes[table.veto_class]);
  }
  json.write_key("truth").begin_array();
  for (const double target : table.targets)
    class_count > 0 ? json.write_value(table.classes[static_cast<std::size_t>(target)])
                    : json.write_value(target);
  json.end_array();
  json.write_key("members").begin_array();
  for (const VoteTable::MemberEntry& member : table.members) {
    json.begin_object();
    json.write_key("weight").write_value(member.weight);
    if (class_count == 0) {
      json.write_key("values").write_array(member.outputs);
    } else {
      json.write_key("probabilities").begin_array();
      for (std::size_t index = 0; index < member.outputs.size(); index += class_count)
        json.write_array(std::span(member.outputs).subspan(index, class_count));
      json.end_array();
    }
    json.end_object();
  }
  json.end_array();
  json.end_object();
}

}  // namespace coppice
