// Helpers for tests that train models.
#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <string>
#include <vector>

#include "experiment/prepared_data.h"
#include "support/deadline.h"
#include "tree/tree.h"

namespace coppice {

using PreparedDataPtr = std::shared_ptr<const PreparedData>;
using Doubles = std::vector<double>;

// Aborts on an error: with exceptions disabled, execution would continue after a failed REQUIRE.
template <class Value>
Value unwrap(Result<Value> result) {
  if (!result) {
    FAIL(result.error().to_english());
    std::abort();
  }
  return std::move(*result);
}

struct RandomDataSpec {
  std::size_t row_count = 40;
  std::size_t class_count = 2;  // 0 for regression
  double missing_fraction = 0;  // of the feature values
};

// Feature indices of a random dataset. `DiscreteCopy` duplicates `Discrete`, so their splits always tie.
enum RandomFeature : std::uint8_t { Continuous, Discrete, LowCardinality, HighCardinality, DiscreteCopy };

// The target is a noisy function of the features. The test rows include a category unseen in training.
Dataset make_random_dataset(const RandomDataSpec& spec, Seed seed);
inline PreparedDataPtr make_prepared_data(Dataset dataset) {
  return std::make_shared<PreparedData>(std::move(dataset));
}
inline PreparedDataPtr make_random_data(const RandomDataSpec& spec, Seed seed = 1) {
  return make_prepared_data(make_random_dataset(spec, seed));
}

// Experiment JSON for a file named "t". `data_fields` is appended to the "data" object, and `root_fields` to
// the root object.
std::string make_experiment_json(const std::string& model_json, const std::string& data_fields = "",
                                 const std::string& root_fields = "");
Result<PreparedDataPtr> try_load_csv_data(std::string_view csv, const std::string& data_fields = "",
                                          const std::string& root_fields = "");
inline PreparedDataPtr load_csv_data(std::string_view csv, const std::string& data_fields = "",
                                     const std::string& root_fields = "") {
  return unwrap(try_load_csv_data(csv, data_fields, root_fields));
}

// `model_json` is the "model" object of an experiment file.
FitRequest make_test_request(const PreparedDataPtr& data, const std::string& model_json, Seed seed = 1);
TreeFitInput make_test_tree_input(const PreparedDataPtr& data, const std::string& model_json);
Tree fit_test_tree(const PreparedDataPtr& data, const std::string& model_json);
Ensemble fit_test_ensemble(const PreparedDataPtr& data, const std::string& model_json, Seed seed = 1);

// A spec of `type` that trains quickly, with members if the type requires them.
ModelSpec make_small_model_spec(ModelType type);
std::shared_ptr<const Model> fit_test_model(const PreparedDataPtr& data, const std::string& model_json,
                                            Seed seed = 1);

Ensemble truncate_ensemble(Ensemble ensemble, std::size_t member_count);
inline const Tree& get_member_tree(const Member& member, std::size_t tree_index = 0) {
  return *as_tree(*member.models[tree_index]);
}

// `tolerance` is absolute for magnitudes up to 1 and relative above. kMissing is close only to itself.
bool is_close(double a, double b, double tolerance = 1e-10);
bool are_all_close(std::span<const double> a, const Doubles& b, double tolerance = 1e-10);

// With this deadline, a time-sliced operation performs one unit of work per call.
inline Deadline make_expired_deadline() { return Deadline(0); }

}  // namespace coppice
