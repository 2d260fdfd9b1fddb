#include "support/learning.h"

#include "import/read_table.h"
#include "tree/tree_builder.h"

namespace coppice {
namespace {

constexpr std::uint32_t kLowCardinality = 4;
constexpr std::uint32_t kHighCardinality = 14;

Feature make_categorical_feature(const std::string& name, std::uint32_t train_category_count) {
  Feature feature{.name = name, .categorical = true, .train_category_count = train_category_count};
  for (std::uint32_t category = 0; category <= train_category_count; ++category)
    feature.categories.emplace_back(1, 'a' + category);
  return feature;
}

DataMatrix make_random_rows(const RandomDataSpec& spec, std::uint32_t unseen_category_count, Random& random) {
  DataMatrix rows{.feature_count = DiscreteCopy + 1};
  for (std::uint32_t row = 0; row < spec.row_count; ++row) {
    Doubles cells{random.next_uniform(), 1.0 * random.next_int(4),
                  1.0 * random.next_int(kLowCardinality + unseen_category_count),
                  1.0 * random.next_int(kHighCardinality)};
    const double signal = 3 * cells[Continuous] + cells[Discrete] / 2 + std::fmod(cells[LowCardinality], 2) +
                          2 * random.next_uniform();
    // Regression targets are multiples of 0.1, which produces duplicates and rounding error in sums.
    rows.targets.push_back(spec.class_count == 0 ? std::floor(2 * signal) / 10
                                                 : std::floor(signal / 7.5 * spec.class_count));
    for (double& cell : cells) cell = random.next_uniform() < spec.missing_fraction ? kMissing : cell;
    cells.push_back(cells[Discrete]);
    rows.values.insert(rows.values.end(), cells.begin(), cells.end());
    rows.row_numbers.push_back(row + 1);
  }
  return rows;
}

}  // namespace

Dataset make_random_dataset(const RandomDataSpec& spec, Seed seed) {
  Dataset dataset;
  dataset.schema = {.features = {{"fine"},
                                 {"coarse"},
                                 make_categorical_feature("few", kLowCardinality),
                                 make_categorical_feature("many", kHighCardinality),
                                 {"twin"}},
                    .target = "y",
                    .task = spec.class_count == 0 ? Task::Regression : Task::Classification};
  for (std::size_t k = 0; k < spec.class_count; ++k) dataset.schema.classes.push_back(std::to_string(k));
  Random random(seed);
  dataset.train = make_random_rows(spec, 0, random);
  dataset.test = make_random_rows(spec, 1, random);
  return dataset;
}

std::string make_experiment_json(const std::string& model_json, const std::string& data_fields,
                                 const std::string& root_fields) {
  const auto prepend_comma = [](const std::string& fields) { return fields.empty() ? "" : "," + fields; };
  return R"({"data": {"file": "t")" + prepend_comma(data_fields) + R"(}, "model": )" + model_json +
         prepend_comma(root_fields) + "}";
}

Result<PreparedDataPtr> try_load_csv_data(std::string_view csv, const std::string& data_fields,
                                          const std::string& root_fields) {
  const Table table = unwrap(read_table(parse_simple_csv(csv), {.has_header = true}));
  const Experiment experiment =
      unwrap(parse_experiment(make_experiment_json(R"({"type": "cart"})", data_fields, root_fields)));
  return prepare_data({&table}, experiment.data, experiment.split, experiment.seed);
}

FitRequest make_test_request(const PreparedDataPtr& data, const std::string& model_json, Seed seed) {
  return data->make_fit_request(
      unwrap(resolve_model_params(unwrap(parse_experiment(make_experiment_json(model_json))).model,
                                  data->schema)),
      seed);
}

TreeFitInput make_test_tree_input(const PreparedDataPtr& data, const std::string& model_json) {
  return std::get<TreeFitInput>(make_fit_task(make_test_request(data, model_json)));
}

Tree fit_test_tree(const PreparedDataPtr& data, const std::string& model_json) {
  return unwrap(build_tree(make_test_tree_input(data, model_json)));
}

Ensemble fit_test_ensemble(const PreparedDataPtr& data, const std::string& model_json, Seed seed) {
  return *as_ensemble(*unwrap(fit_model(make_test_request(data, model_json, seed))));
}

ModelSpec make_small_model_spec(ModelType type) {
  ModelSpec spec{type};
  for (const Setting setting : {Setting::Size, Setting::Hidden}) {
    if (get_info(setting).applies_to(type)) spec.overrides[setting] = 3.0;
  }
  if (has_member_list(type)) spec.members = {{ModelType::Cart}, {ModelType::Knn}};
  return spec;
}

std::shared_ptr<const Model> fit_test_model(const PreparedDataPtr& data, const std::string& model_json,
                                            Seed seed) {
  return unwrap(fit_model(make_fit_task(make_test_request(data, model_json, seed))));
}

Ensemble truncate_ensemble(Ensemble ensemble, std::size_t member_count) {
  ensemble.members.resize(member_count);
  return ensemble;
}

bool is_close(double a, double b, double tolerance) {
  if (is_missing(a) || is_missing(b)) return is_missing(a) && is_missing(b);
  return a == b || std::abs(a - b) <= tolerance * std::max(1.0, std::min(std::abs(a), std::abs(b)));
}

bool are_all_close(std::span<const double> a, const Doubles& b, double tolerance) {
  return std::ranges::equal(a, b, [&](double x, double y) { return is_close(x, y, tolerance); });
}

}  // namespace coppice
