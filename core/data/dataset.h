// Numerically encoded features and targets, split into training, validation and test sets.
#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "support/localized_text.h"

namespace coppice {

enum class Task : std::uint8_t { Classification, Regression };

// The target of a held-out row whose class is absent from the training set. Held-out labels never affect a
// model, including its class count, so such a row is always misclassified.
inline constexpr double kUnseenClass = -2;

// The categories or classes that an ARFF header lists, in its order and including unused ones. Only J48
// follows this order. Both vectors are empty if nothing was declared.
struct DeclaredOrder {
  static constexpr std::uint32_t kUndeclared = UINT32_MAX;

  std::vector<std::string> names;
  // Per category or class index: its index in `names`. Only a held-out category can be kUndeclared.
  std::vector<std::uint32_t> indices;
};

struct Feature {
  std::string name;
  bool categorical = false;
  // The first train_category_count entries occur in the training set and are sorted; the rest occur only in
  // held-out rows.
  std::vector<std::string> categories;
  std::uint32_t train_category_count = 0;
  bool has_missing = false;  // in the training rows
  int extra_digits = 0;      // leading digits common to all values; added to the display precision
  DeclaredOrder declared_order;
  std::string format;  // see value_format.h
};

struct Schema {
  std::vector<Feature> features;
  std::string target;
  Task task = Task::Classification;
  std::vector<std::string> classes;
  int target_extra_digits = 0;
  DeclaredOrder declared_class_order;
  std::string target_format;
  std::uint32_t positive_class = 0;  // the class that a cut-off, a ranking curve or an explanation is about
  double target_variance = 0;        // of the training rows, in regression
  std::string identifier;            // the name of the column that identifies a row, if any

  [[nodiscard]] bool is_regression() const { return task == Task::Regression; }
  // Outputs per prediction: one value for regression, or one probability per class.
  [[nodiscard]] std::size_t get_output_count() const { return is_regression() ? 1 : classes.size(); }
};

struct DataMatrix {
  std::size_t feature_count = 0;
  std::vector<double> values;   // row-major: a number, a category index or kMissing
  std::vector<double> targets;  // a value or a class index; kMissing if the file has no target column
  std::vector<std::uint32_t> row_numbers;  // each row's 1-based number in its source file
  std::vector<std::string> identifiers;    // empty unless its file has the column Schema::identifier

  [[nodiscard]] std::size_t size() const { return targets.size(); }
  [[nodiscard]] bool empty() const { return targets.empty(); }
  // Either every row has a target, or none has.
  [[nodiscard]] bool has_targets() const { return !empty() && !std::isnan(targets[0]); }
  [[nodiscard]] std::span<const double> get_row(std::size_t index) const {
    return std::span(values).subspan(index * feature_count, feature_count);
  }
  [[nodiscard]] double get_value(std::size_t index, std::size_t feature) const {
    return values[index * feature_count + feature];
  }
};

struct Dataset {
  Schema schema;
  DataMatrix train;
  DataMatrix validation;
  DataMatrix test;
  std::vector<LocalizedText> notices;
  std::vector<bool> corrupted_rows;          // per training row, whether label noise changed it; may be empty
  std::size_t duplicate_test_row_count = 0;  // test rows with the features and target of a training row

  // The first of the test, validation and training rows that have targets.
  [[nodiscard]] const DataMatrix& get_scored_rows() const {
    return test.has_targets() ? test : validation.has_targets() ? validation : train;
  }
};

}  // namespace coppice
