// The default target, task and features of a table, the same in every interface.
//
// A stored project that omits them must keep its meaning, so an unset DataSpec::target is always the last
// column and unset DataSpec::features are all but the identifiers. The apply_ functions set them where the
// defaults differ from that. They are called when a file is opened, never when a project is.
#pragma once

#include "data/dataset.h"
#include "experiment/experiment.h"

namespace coppice {

// Returns Regression for a numeric `target`, unless its values are a few repeated integers (class codes).
Task infer_task(const Column& target);
// Returns the task of `data`, or else the default one for its `target`.
Task select_task(const DataSpec& data, const Column& target);
// Whether `column` is numeric, and has classes only under TaskRule::FirstRelease.
bool has_changed_default_task(const Column& column);

// Returns the declared target, else a column with a name such as "class", else the only one with few values,
// else the last.
const Column& find_likely_target(const Table& table);

// Returns the features of `data`, or else the default ones of the prepared `table`.
std::vector<std::string> list_features(const DataSpec& data, const Table& table, const std::string& target);

// Sets an unset target to the declared one. Returns a notice if another column is likelier than the default.
LocalizedText apply_default_target(DataSpec& data, const Table& table);
// If the features are unset, excludes the text columns with nearly unique values, on which a tree would
// overfit. Returns a list of their names, or empty text.
LocalizedText apply_default_features(DataSpec& data, const Table& table);

// Sets the target, task and features to those of `schema`, if `data` names a file.
void store_used_columns(DataSpec& data, const Schema& schema);

}  // namespace coppice
