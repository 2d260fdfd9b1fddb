// The experiment configuration. docs/experiments.md describes its file format.
#pragma once

#include "data/preparation.h"
#include "experiment/model_spec.h"
#include "experiment/vote_spec.h"
#include "support/json_writer.h"
#include "support/random.h"

namespace coppice {

inline constexpr int kFormatVersion = 1;
inline constexpr NumberRange kGeneratedSizeRange{.low = 10, .high = 200'000, .is_integer = true};
inline constexpr NumberRange kUnitRange{.low = 0, .high = 1};
inline constexpr NumberRange kSampleFractionRange{.low = 0, .high = 1, .excludes_low = true};
inline constexpr NumberRange kSeedRange{.low = 0, .high = 9'007'199'254'740'991, .is_integer = true};

struct DataSpec {
  // Exactly one of `file` and `builtin_id` is set. `size` and `noise` apply only to generated datasets.
  std::string file;
  std::string builtin_id;
  std::size_t size = 260;
  double noise = 0.2;
  std::string test_file;
  std::string validation_file;

  std::optional<std::string> target;
  std::optional<Task> task;
  std::optional<std::vector<std::string>> features;
  std::vector<std::string> categorical;
  std::vector<std::string> classes;
  std::optional<std::string> positive_class;  // unset for the last class
  double label_noise = 0;                     // the fraction of training targets replaced at random
  // The names above refer to the columns after these, but the default target is the last column before them.
  std::vector<PreparationStep> steps;

  bool operator==(const DataSpec&) const = default;
};

// The held-out rows of the main file: a seeded random `fraction`, explicit `row_numbers`, or all rows after
// `after_row`.
struct HoldOutSpec {
  double fraction = 0;
  std::vector<std::uint32_t> row_numbers;  // 1-based
  std::uint32_t after_row = 0;

  bool operator==(const HoldOutSpec&) const = default;
  [[nodiscard]] bool is_enabled() const { return fraction > 0 || !row_numbers.empty() || after_row > 0; }
  // The suffix of the JSON key for this form, as in "test_rows".
  [[nodiscard]] const char* get_key_suffix() const {
    return after_row > 0 ? "_after" : row_numbers.empty() ? "" : "_rows";
  }
};

struct SplitSpec {
  HoldOutSpec test;
  HoldOutSpec validation;

  bool operator==(const SplitSpec&) const = default;
};

using TableMap = std::map<std::string, std::shared_ptr<const Table>>;

// How the files of an experiment are read. A project's tables are already read, so it has none.
struct ReadingSpec {
  SplitOptions split_options;
  ImportOptions import_options;
};

struct Experiment {
  DataSpec data;
  SplitSpec split;
  ModelSpec model;
  Seed seed = 1;
  // A project embeds its tables. The names in `data` are then keys of `tables`, never file paths.
  TableMap tables;
  bool is_project = false;
  std::optional<VoteSpec> vote;
  ReadingSpec reading;
  ReadingSpec test_reading;
};

Result<Experiment> parse_experiment(std::string_view json);

class JsonObjectReader;
ModelSpec read_model_spec(JsonObjectReader reader, int depth = 1);
// Reads the settings that apply to `spec.type` or, if `are_used` is false, the others.
void read_settings(JsonObjectReader& reader, ModelSpec& spec, bool are_used = true);
std::vector<ManualSplitSpec> read_manual_splits(JsonObjectReader& reader);
// Reads the keys "data" and "split".
std::pair<DataSpec, SplitSpec> read_data_and_split(JsonObjectReader& reader);
// Reads the keys "version" and "tables".
void check_format_version(JsonObjectReader& reader);
TableMap read_tables(JsonObjectReader& reader);
Experiment read_experiment(JsonObjectReader& reader);

// These write keys of an object that the caller has begun.
void write_experiment_fields(JsonWriter& json, const Experiment& experiment);
void write_tables(JsonWriter& json, const TableMap& tables);
void write_data_and_split(JsonWriter& json, const DataSpec& data, const SplitSpec& split);
void write_settings(JsonWriter& json, const ModelSpec& spec, bool are_used = true);
void write_manual_splits(JsonWriter& json, std::span<const ManualSplitSpec> splits);

void write_model_spec(JsonWriter& json, const ModelSpec& spec);
void write_setting_value(JsonWriter& json, const SettingValue& value);

}  // namespace coppice
