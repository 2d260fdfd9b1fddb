#include "experiment/prepared_data.h"

#include <algorithm>
#include <bit>
#include <unordered_map>
#include <utility>

#include "data/declared_order.h"
#include "experiment/dataset_split.h"
#include "experiment/prepared_tables.h"
#include "import/builtin_datasets.h"
#include "support/indices.h"
#include "support/numbers.h"

namespace coppice {
namespace {

constexpr std::size_t kMaxClasses = 100;

// The source of one dataset split: `row_indices` of `table` are copied into `matrix`.
struct SplitSource {
  const Table* table;
  std::vector<std::uint32_t> row_indices;
  DataMatrix* matrix;
  LocalizedText name;
};

Result<std::size_t> find_column_index(const Table& table, const std::string& name, const char* key) {
  if (const auto index = table.find_column(name)) return *index;
  constexpr std::size_t kMaxListedColumns = 12;
  std::vector<LocalizedText> names;
  names.reserve(table.columns.size());
  for (const Column& column : table.columns) names.emplace_back(column.name);
  if (names.size() > kMaxListedColumns) {
    names.resize(kMaxListedColumns);
    names.emplace_back("…");
  }
  return make_failure("error.no_such_column"_t(key, name, LocalizedText::join(names, ", ")));
}

Result<std::vector<std::size_t>> select_feature_columns(const Table& table, const DataSpec& data,
                                                        std::size_t target) {
  std::vector<std::size_t> columns;
  for (const std::string& name : list_features(data, table, table.columns[target].name)) {
    const auto index = find_column_index(table, name, "data.features");
    COPPICE_TRY(index);
    if (*index == target) return make_failure("error.target_as_feature"_t(name));
    columns.push_back(*index);
  }
  if (columns.empty()) return make_failure("error.no_features"_t(table.columns[target].name));
  return columns;
}

// Assigns integer codes to categories in the order that encode() first sees them.
class CategoryEncoder {
 public:
  explicit CategoryEncoder(std::vector<std::string>& categories) : categories_(&categories) {
    for (const std::string& category : categories)
      code_by_category_.emplace(category, code_by_category_.size());
  }

  // Returns the category code of each row in `row_indices`. New categories are appended in the column's
  // category order.
  std::vector<double> encode(const Column& source, std::span<const std::uint32_t> row_indices) {
    const Column column = to_categorical(source);
    std::vector<double> code_by_category(column.categories.size(), kMissing);
    for (const std::uint32_t row : row_indices) {
      if (!is_missing(column.values[row])) code_by_category[static_cast<std::size_t>(column.values[row])] = 0;
    }
    for (std::size_t category = 0; category < code_by_category.size(); ++category) {
      if (is_missing(code_by_category[category])) continue;
      const auto [entry, is_new] =
          code_by_category_.emplace(column.categories[category], code_by_category_.size());
      if (is_new) categories_->push_back(column.categories[category]);
      code_by_category[category] = entry->second;
    }
    std::vector<double> codes;
    codes.reserve(row_indices.size());
    for (const std::uint32_t row : row_indices) {
      codes.push_back(is_missing(column.values[row])
                          ? kMissing
                          : code_by_category[static_cast<std::size_t>(column.values[row])]);
    }
    return codes;
  }

 private:
  std::vector<std::string>* categories_;
  std::unordered_map<std::string, std::size_t> code_by_category_;
};

std::vector<double> select_values(const Column& column, std::span<const std::uint32_t> row_indices) {
  std::vector<double> values;
  values.reserve(row_indices.size());
  for (const std::uint32_t row : row_indices) values.push_back(column.values[row]);
  return values;
}

int count_common_leading_digits(std::span<const double> values) {
  double low = kInfinity;
  double high = -kInfinity;
  for (const double value : values) {
    if (value < low) low = value;
    if (value > high) high = value;
  }
  if (!(low < high)) return 0;
  return static_cast<int>(std::clamp(std::log10(std::max(-low, high) / (high - low)), 0.0, 11.0));
}

Result<Feature> fill_feature(const Column& main_column, bool categorical, std::size_t feature_index,
                             std::span<SplitSource> sources) {
  Feature feature{.name = main_column.name, .categorical = categorical, .format = main_column.format};
  CategoryEncoder encoder(feature.categories);
  for (SplitSource& source : sources) {
    const auto found = source.table->find_column(main_column.name);
    if (!found) return make_failure("error.file_lacks_feature"_t(source.name, main_column.name));
    const Column& column = source.table->columns[*found];
    if (column.is_categorical() && !categorical)
      return make_failure("error.file_has_text"_t(source.name, main_column.name));
    const std::vector<double> values =
        categorical ? encoder.encode(column, source.row_indices) : select_values(column, source.row_indices);
    for (std::size_t row = 0; row < values.size(); ++row)
      source.matrix->values[row * source.matrix->feature_count + feature_index] = values[row];
    if (&source != sources.data()) continue;
    feature.train_category_count = feature.categories.size();
    feature.has_missing = std::ranges::any_of(values, is_missing);
    feature.extra_digits = count_common_leading_digits(values);
  }
  feature.declared_order =
      make_declared_order(main_column.declared_categories, feature.categories, feature.train_category_count);
  return feature;
}

Status fill_classes(const DataSpec& data, const Column& labels, std::span<SplitSource> sources,
                    Dataset& dataset) {
  std::vector<std::string> known_classes;
  for (const std::string& class_name : data.classes) {
    const std::optional<double> number = parse_number(class_name);
    const bool is_exact_match = std::ranges::contains(labels.categories, class_name);
    known_classes.push_back(is_exact_match || !number ? class_name : format_round_trip(*number));
    if (!std::ranges::contains(labels.categories, known_classes.back()))
      return make_failure("error.no_such_class"_t(class_name, labels.name));
    if (std::ranges::count(known_classes, known_classes.back()) > 1)
      return make_failure("error.listed_twice"_t("data.classes", class_name));
  }
  CategoryEncoder encoder(known_classes);
  std::vector<std::string>& classes = dataset.schema.classes;
  for (SplitSource& source : sources) {
    const auto found = source.table->find_column(labels.name);
    if (!found) continue;
    source.matrix->targets = encoder.encode(source.table->columns[*found], source.row_indices);
    if (&source == sources.data()) classes = known_classes;
    for (double& target : source.matrix->targets) {
      if (target >= classes.size()) target = kUnseenClass;
    }
  }
  if (!data.classes.empty() && classes.size() > data.classes.size())
    return make_failure("error.class_not_listed"_t(classes.back()));
  if (classes.size() > kMaxClasses)
    return make_failure("error.too_many_classes"_t(labels.name, classes.size(), kMaxClasses));
  if (data.classes.empty())
    dataset.schema.declared_class_order =
        make_declared_order(labels.declared_categories, classes, classes.size());
  const auto positive = std::ranges::find(classes, data.positive_class.value_or(classes.back()));
  if (positive == classes.end())
    return make_failure("error.no_positive_class"_t(data.positive_class.value_or(""), labels.name));
  dataset.schema.positive_class = positive - classes.begin();
  if (known_classes.size() > classes.size())
    dataset.notices.push_back("notice.unseen_class"_t(known_classes[classes.size()]));
  return {};
}

void fill_identifiers(const Table& table, std::span<SplitSource> sources, Schema& schema) {
  const auto identifier = std::ranges::find_if(table.columns, [&](const Column& column) {
    return column.is_identifier && column.name != schema.target;
  });
  if (identifier == table.columns.end()) return;
  schema.identifier = identifier->name;
  for (const SplitSource& source : sources) {
    const std::optional<std::size_t> index = source.table->find_column(schema.identifier);
    if (!index) continue;
    for (const std::uint32_t row : source.row_indices)
      source.matrix->identifiers.push_back(source.table->columns[*index].format_cell(row));
  }
}

// Each row's random values depend only on `seed`, so the rows corrupted at one `fraction` are also corrupted
// at any larger one.
void add_label_noise(double fraction, Seed seed, Dataset& dataset) {
  std::vector<double>& targets = dataset.train.targets;
  const auto [low, high] = std::ranges::minmax(targets);
  const std::size_t class_count = dataset.schema.classes.size();
  Random random(derive_seed(seed, SeedUse::LabelNoise));
  for (double& target : targets) {
    const bool is_corrupted = random.next_uniform() < fraction;
    const double random_value = random.next_uniform();
    dataset.corrupted_rows.push_back(is_corrupted);
    if (!is_corrupted) continue;
    target = dataset.schema.is_regression()
                 ? std::lerp(low, high, random_value)
                 : std::fmod(target + 1 + std::floor(random_value * (class_count - 1)), class_count);
  }
}

// Regression criteria square target differences, which must not overflow or underflow a double.
bool is_squared_range_representable(std::span<const double> targets) {
  const auto [low, high] = std::ranges::minmax(targets);
  return low == high || (high - low > 1e-140 && high - low < 1e140);
}

// Returns the indices of the labeled rows of a test or validation file, or of all rows if none is labeled.
std::vector<std::uint32_t> select_holdout_rows(const Table& table, const std::string& target) {
  std::vector<std::uint32_t> rows = make_index_range(table.row_count);
  std::erase_if(rows, [&](std::uint32_t row) { return table.is_dropped(row); });
  if (const auto found = table.find_column(target);
      found && table.columns[*found].count_missing() < table.row_count) {
    std::erase_if(rows, [&](std::uint32_t row) { return is_missing(table.columns[*found].values[row]); });
  }
  return rows;
}

// Among the most rows that a table can have, a collision of these 64 bits has a probability below 1e-8.
std::uint64_t hash_row(const DataMatrix& rows, std::size_t row) {
  std::uint64_t hash = 0;
  const auto add_value = [&](double value) {
    const auto bits = is_missing(value) ? 1 : std::bit_cast<std::uint64_t>(value + 0.0);
    hash = (hash ^ bits ^ (bits >> 32)) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 29;
  };
  std::ranges::for_each(rows.get_row(row), add_value);
  add_value(rows.targets[row]);
  return hash;
}

void report_duplicate_rows(Dataset& dataset) {
  if (dataset.test.empty()) return;
  std::unordered_map<std::uint64_t, std::size_t> test_row_counts;
  for (std::size_t row = 0; row < dataset.test.size(); ++row) ++test_row_counts[hash_row(dataset.test, row)];
  std::size_t& count = dataset.duplicate_test_row_count;
  for (std::size_t row = 0; row < dataset.train.size(); ++row) {
    if (const auto match = test_row_counts.find(hash_row(dataset.train, row)); match != test_row_counts.end())
      count += std::exchange(match->second, 0);
  }
  // With only categorical features, rows are equal by chance.
  if (10 * count >= dataset.test.size() &&
      !std::ranges::all_of(dataset.schema.features, &Feature::categorical))
    dataset.notices.push_back("notice.duplicate_rows"_t(count, dataset.test.size()));
}

}  // namespace

void blank_dropped_rows(const Table& table, Column& column) {
  for (std::size_t row = 0; row < table.dropped_rows.size(); ++row) {
    if (table.dropped_rows[row]) column.values[row] = kMissing;
  }
}

Table load_builtin_table(const DataSpec& data, Seed seed) {
  return load_builtin_dataset(*find_builtin_dataset(data.builtin_id),
                              {data.size, data.noise, derive_seed(seed, SeedUse::Generator)});
}

Result<std::shared_ptr<const PreparedData>> prepare_data(const InputTables& tables, const DataSpec& data,
                                                         const SplitSpec& split, Seed seed,
                                                         ClassOrder class_order) {
  if (!data.steps.empty()) {
    const Result<PreparedTables> prepared = prepare_tables(tables, data, split, seed);
    COPPICE_TRY(prepared);
    return prepare_data(prepared->get_input_tables(tables), prepared->data, prepared->split, seed,
                        class_order);
  }
  const Table& table = *tables.main;
  const auto target_index =
      find_column_index(table, data.target.value_or(table.columns.back().name), "data.target");
  COPPICE_TRY(target_index);
  const auto features = select_feature_columns(table, data, *target_index);
  COPPICE_TRY(features);
  for (const std::string& name : data.categorical)
    COPPICE_TRY(find_column_index(table, name, "data.categorical"));
  const auto is_categorical = [&](const Column& column) {
    return column.is_categorical() || std::ranges::contains(data.categorical, column.name);
  };

  Column target = table.columns[*target_index];
  const Task task = select_task(data, target);
  if (target.count_missing() == table.row_count) return make_failure("error.empty_target"_t(target.name));
  const std::size_t dropped_row_count = std::ranges::count(table.dropped_rows, true);
  blank_dropped_rows(table, target);
  const std::size_t unlabeled_count = target.count_missing() - dropped_row_count;
  if (target.count_missing() == table.row_count) return make_failure("prepare.no_rows"_t);
  if (task == Task::Regression && is_categorical(target))
    return make_failure("error.text_target"_t(target.name));
  if (task == Task::Regression && !data.classes.empty()) {
    return make_failure("error.unsuited"_t("data.classes", "unsuited.regression"_t(target.name)));
  }
  if (task == Task::Regression && data.positive_class)
    return make_failure("error.unsuited"_t("data.positive_class", "unsuited.regression"_t(target.name)));
  if (task == Task::Classification) target = to_categorical(target);
  if (target.categories.size() > kMaxClasses)
    return make_failure("error.too_many_classes"_t(target.name, target.categories.size(), kMaxClasses));
  auto indices = split_dataset(target.values, task, split, seed);
  COPPICE_TRY(indices);

  Dataset dataset{.schema = {.target = target.name, .task = task, .target_format = target.format},
                  .notices = table.notices};
  if (dropped_row_count > 0)
    dataset.notices.push_back("notice.dropped_rows"_t(dropped_row_count, table.row_count));
  if (unlabeled_count > 0) dataset.notices.push_back("notice.no_target"_t(unlabeled_count, target.name));
  std::vector<SplitSource> sources{
      {&table, std::move(indices->train), &dataset.train},
      {&table, std::move(indices->validation), &dataset.validation, "part.validation_file"_t},
      {&table, std::move(indices->test), &dataset.test, "part.test_file"_t}};
  for (const auto& [holdout_table, source] :
       {std::pair(tables.validation, &sources[1]), std::pair(tables.test, &sources[2])}) {
    if (holdout_table == nullptr) continue;
    source->table = holdout_table;
    source->row_indices = select_holdout_rows(*holdout_table, target.name);
    std::vector<LocalizedText> notices = holdout_table->notices;
    if (const std::size_t dropped_count = holdout_table->row_count - source->row_indices.size() -
                                          std::ranges::count(holdout_table->dropped_rows, true))
      notices.push_back("notice.no_target"_t(dropped_count, target.name));
    for (const LocalizedText& notice : notices)
      dataset.notices.push_back("file.cause"_t(source->name, notice));
  }
  for (SplitSource& source : sources) {
    DataMatrix& matrix = *source.matrix;
    matrix.feature_count = features->size();
    matrix.values.resize(source.row_indices.size() * matrix.feature_count);
    matrix.targets.assign(source.row_indices.size(), kMissing);
    for (const std::uint32_t row : source.row_indices) matrix.row_numbers.push_back(row + 1);
    const auto found = source.table->find_column(target.name);
    if (found && task == Task::Regression && source.table->columns[*found].is_categorical())
      return make_failure("error.file_has_text"_t(source.name, target.name));
    if (found && task == Task::Regression)
      matrix.targets = select_values(source.table->columns[*found], source.row_indices);
  }

  for (const std::size_t index : *features) {
    const Column& column = table.columns[index];
    auto feature = fill_feature(column, is_categorical(column), dataset.schema.features.size(), sources);
    COPPICE_TRY(feature);
    dataset.schema.features.push_back(std::move(*feature));
  }
  if (task == Task::Classification) COPPICE_TRY(fill_classes(data, target, sources, dataset));
  fill_identifiers(table, sources, dataset.schema);
  if (dataset.schema.is_regression())
    dataset.schema.target_variance = compute_baseline_error(dataset.schema, dataset.train, dataset.train);
  dataset.schema.target_extra_digits = count_common_leading_digits(dataset.train.targets);
  if (!is_squared_range_representable(dataset.train.targets))
    dataset.notices.push_back("notice.extreme_target"_t(target.name));
  report_duplicate_rows(dataset);
  if (data.label_noise > 0) add_label_noise(data.label_noise, seed, dataset);
  if (class_order == ClassOrder::Declared && dataset.schema.declared_class_order.names.size() <= kMaxClasses)
    apply_declared_class_order(dataset);
  return std::make_shared<PreparedData>(std::move(dataset));
}

}  // namespace coppice
