#include "experiment/experiment.h"

#include <algorithm>

#include "experiment/json_object_reader.h"
#include "experiment/preparation_json.h"
#include "experiment/table_json.h"
#include "import/builtin_datasets.h"
#include "support/numbers.h"

namespace coppice {
namespace {

constexpr int kMaxModelDepth = 8;

ManualSplitSpec read_manual_split(JsonObjectReader reader) {
  ManualSplitSpec split;
  for (const double branch : reader.read_numbers("path", kIndexRange))
    split.path.push_back(static_cast<std::uint32_t>(branch));
  split.feature = reader.read_label("feature");
  split.threshold = reader.read_number("threshold", {.low = -kInfinity, .high = kInfinity});
  const bool is_leaf = reader.read_bool("leaf").value_or(false);
  reader.reject_unknown_keys();
  if (!is_leaf && !split.feature) reader.set_error("error.required"_t(reader.get_path("feature")));
  if (is_leaf && (split.feature || split.threshold))
    reader.set_error("error.not_both"_t(reader.get_path("leaf"),
                                        reader.get_path(split.feature ? "feature" : "threshold")));
  return split;
}

// Returns `spec` with the options that `reader` sets.
ReadingSpec read_reading_spec(std::optional<JsonObjectReader> reader, ReadingSpec spec) {
  if (!reader) return spec;
  auto& [encoding, separator, sheet] = spec.split_options;
  encoding = reader->read_string("encoding").value_or(encoding);
  separator = reader->read_string("separator").value_or(separator);
  sheet = reader->read_string("sheet").value_or(sheet);
  ImportOptions& options = spec.import_options;
  if (const auto has_header = reader->read_bool("header")) options.has_header = has_header;
  if (const auto transpose = reader->read_bool("transpose")) options.transpose = transpose;
  if (auto markers = reader->read_labels("missing")) options.missing_markers = std::move(markers);
  if (const auto mark = reader->read_choice("decimal", {"point", "comma"}))
    options.decimal_comma = *mark == 1;
  if (const auto order = reader->read_choice("date_order", {kDateOrderNames.begin(), kDateOrderNames.end()}))
    options.date_order = static_cast<DateOrder>(*order);
  reader->reject_unknown_keys();
  return spec;
}

DataSpec read_data_spec(JsonObjectReader reader) {
  DataSpec data;
  std::vector<std::string_view> builtin_ids;
  for (const BuiltinDataset& builtin : get_builtin_datasets()) builtin_ids.push_back(builtin.id);
  data.file = reader.read_string("file").value_or("");
  if (const auto index = reader.read_choice("sample", builtin_ids)) {
    data.builtin_id = builtin_ids[*index];
    if (get_builtin_datasets()[*index].kind == DatasetKind::Generated) {
      data.size = reader.read_number("size", kGeneratedSizeRange).value_or(data.size);
      data.noise = reader.read_number("noise", kUnitRange).value_or(data.noise);
    }
  }
  data.test_file = reader.read_string("test_file").value_or("");
  data.validation_file = reader.read_string("validation_file").value_or("");
  data.target = reader.read_string("target");
  if (const auto task = reader.read_choice("task", {"classification", "regression"}))
    data.task = static_cast<Task>(*task);
  data.features = reader.read_unique_labels("features");
  data.categorical = reader.read_unique_labels("categorical").value_or(data.categorical);
  data.classes = reader.read_unique_labels("classes").value_or(data.classes);
  data.positive_class = reader.read_label("positive_class");
  data.label_noise = reader.read_number("label_noise", kUnitRange).value_or(0);
  data.steps = read_preparation_steps(reader);
  for (const char* key : {"reading", "test_reading"}) reader.find_value(key);  // see read_experiment()
  reader.reject_unknown_keys();
  if (data.file.empty() && data.builtin_id.empty()) reader.set_error("error.required"_t("data.file"));
  if (!data.file.empty() && !data.builtin_id.empty())
    reader.set_error("error.not_both"_t("data.file", "data.sample"));
  return data;
}

HoldOutSpec read_hold_out(JsonObjectReader& reader, const std::string& split_name,
                          const std::string& holdout_file) {
  const std::string rows_key = split_name + "_rows";
  const HoldOutSpec hold_out{
      reader.read_number(split_name, kUnitRange).value_or(0), reader.read_row_numbers(rows_key),
      static_cast<std::uint32_t>(reader.read_number(split_name + "_after", {1, 1e9, true}).value_or(0))};
  if (hold_out.after_row > 0 && (hold_out.fraction > 0 || !hold_out.row_numbers.empty()))
    reader.set_error("error.not_both"_t(reader.get_path(split_name + "_after"),
                                        reader.get_path(hold_out.fraction > 0 ? split_name : rows_key)));
  if (hold_out.fraction > 0 && !hold_out.row_numbers.empty())
    reader.set_error("error.not_both"_t(reader.get_path(split_name), reader.get_path(rows_key)));
  if (hold_out.is_enabled() && !holdout_file.empty()) {
    reader.set_error("error.not_both"_t(reader.get_path(split_name + hold_out.get_key_suffix()),
                                        "data." + split_name + "_file"));
  }
  return hold_out;
}

// Reads the settings, splits and base model that `spec.type` uses or, if `are_used` is false, the others.
void read_model_fields(JsonObjectReader& reader, ModelSpec& spec, bool are_used, int depth) {
  const Nesting& nesting = get_descriptor(spec.type).nesting;
  read_settings(reader, spec, are_used);
  if (nesting.manual_splits == are_used) spec.splits = read_manual_splits(reader);
  const auto append_nested_model = [&](std::vector<ModelSpec>& specs,
                                       const std::optional<JsonObjectReader>& nested_reader) {
    if (nested_reader && depth < kMaxModelDepth) specs.push_back(read_model_spec(*nested_reader, depth + 1));
    if (nested_reader && depth >= kMaxModelDepth) reader.set_error("error.nested_too_deep"_t(kMaxModelDepth));
  };
  if (nesting.base == are_used) append_nested_model(spec.base_override, reader.read_object("base"));
  if (nesting.members == are_used) {
    for (const JsonObjectReader& member : reader.read_objects("members"))
      append_nested_model(spec.members, member);
    for (const double index : reader.read_numbers("seed_indices", kIndexRange))
      spec.seed_indices.push_back(static_cast<std::uint32_t>(index));
  }
  if (nesting.meta == are_used) append_nested_model(spec.meta_override, reader.read_object("meta"));
}

}  // namespace

void read_settings(JsonObjectReader& reader, ModelSpec& spec, bool are_used) {
  for (const SettingInfo& setting : get_settings()) {
    if (setting.applies_to(spec.type) != are_used) continue;
    if (const Json* json_value = reader.find_value(setting.name))
      spec.overrides[setting.id] = reader.parse_setting(setting.name, *json_value, setting);
  }
}

std::vector<ManualSplitSpec> read_manual_splits(JsonObjectReader& reader) {
  std::vector<ManualSplitSpec> splits;
  for (const JsonObjectReader& split : reader.read_objects("splits"))
    splits.push_back(read_manual_split(split));
  return splits;
}

std::pair<DataSpec, SplitSpec> read_data_and_split(JsonObjectReader& reader) {
  const std::optional<JsonObjectReader> data_reader = reader.read_object("data");
  if (!data_reader) reader.set_error("error.required"_t(reader.get_path("data")));
  const DataSpec data = data_reader ? read_data_spec(*data_reader) : DataSpec();
  std::optional<JsonObjectReader> split_reader = reader.read_object("split");
  if (!split_reader) return {data, {}};
  const SplitSpec split{read_hold_out(*split_reader, "test", data.test_file),
                        read_hold_out(*split_reader, "validation", data.validation_file)};
  split_reader->reject_unknown_keys();
  return {data, split};
}

ModelSpec read_model_spec(JsonObjectReader reader, int depth) {
  std::vector<std::string_view> type_names;
  for (const ModelDescriptor& descriptor : get_model_descriptors()) type_names.push_back(descriptor.name);
  const std::optional<std::size_t> type = reader.read_choice("type", type_names);
  if (!type) reader.set_error("error.required"_t(reader.get_path("type")));
  ModelSpec spec{.type = get_model_descriptors()[type.value_or(0)].type};
  const Nesting& nesting = get_descriptor(spec.type).nesting;
  read_model_fields(reader, spec, true, depth);
  if (std::optional<JsonObjectReader> unused = reader.read_object("unused")) {
    read_model_fields(*unused, spec, false, depth);
    unused->reject_unknown_keys();
  }
  if (nesting.weights) spec.weights = reader.read_numbers("weights", kWeightRange);
  if (!spec.weights.empty()) {
    if (spec.weights.size() != spec.members.size())
      reader.set_error(
          "error.weight_count"_t(reader.get_path("weights"), spec.weights.size(), spec.members.size()));
    if (std::ranges::max(spec.weights) == 0)
      reader.set_error("error.no_weight"_t(reader.get_path("weights")));
  }
  reader.reject_unknown_keys();
  if (nesting.members && spec.members.empty())
    reader.set_error("error.required"_t(reader.get_path("members")));
  return spec;
}

void check_format_version(JsonObjectReader& reader) {
  const double version =
      reader.read_number("version", {.low = 1, .high = 1e9, .is_integer = true}).value_or(kFormatVersion);
  if (version > kFormatVersion)
    reader.set_error("error.newer_version"_t(format_round_trip(version), kFormatVersion));
}

TableMap read_tables(JsonObjectReader& reader) {
  std::optional<JsonObjectReader> tables_reader = reader.read_object("tables");
  if (!tables_reader) return {};
  TableMap tables;
  for (const std::string& name : tables_reader->get_keys())
    tables[name] =
        std::make_shared<Table>(read_table_columns(tables_reader->read_objects(name), *tables_reader, name));
  return tables;
}

Experiment read_experiment(JsonObjectReader& reader) {
  check_format_version(reader);
  // A misspelled key is reported before the required key that it was meant to be.
  for (const char* key : {"data", "model", "split", "vote", "tables", "seed", "page"}) reader.find_value(key);
  reader.reject_unknown_keys();

  Experiment experiment;
  std::tie(experiment.data, experiment.split) = read_data_and_split(reader);
  if (std::optional<JsonObjectReader> data = reader.read_object("data")) {
    experiment.reading = read_reading_spec(data->read_object("reading"), {});
    experiment.test_reading = read_reading_spec(data->read_object("test_reading"), experiment.reading);
  }
  const std::optional<JsonObjectReader> model = reader.read_object("model");
  if (model) experiment.model = read_model_spec(*model);
  if (!model && !reader.has_key("models")) reader.set_error("error.required"_t("model"));
  experiment.vote = reader.read_object("vote").transform(read_vote_spec);
  experiment.seed = reader.read_number("seed", kSeedRange).value_or(experiment.seed);
  experiment.is_project = reader.has_key("page") || reader.has_key("tables");
  experiment.tables = read_tables(reader);
  return experiment;
}

Result<Experiment> parse_experiment(std::string_view json) {
  const Result<Json> document = parse_json(json);
  COPPICE_TRY(document);
  LocalizedText error;
  JsonObjectReader reader(*document, "", error);
  if (reader.has_key("models")) return make_failure("error.use_compare"_t);
  Experiment experiment = read_experiment(reader);
  if (!error.empty()) return make_failure(error);
  return experiment;
}

}  // namespace coppice
