// Formulas over a table's columns, such as `x1 * x2` or `Sales > 8 and Urban = "Yes"`. docs/tables.md has the
// syntax.
#pragma once

#include <map>

#include "data/table.h"

namespace coppice {

// Returns the value for each row: 1 or 0 for a condition, and kMissing if an input is missing or the result
// is not finite. An error gives its position in `formula`, counted in characters from 1. A category
// that `table` lacks is an error if `is_main_table`.
Result<std::vector<double>> evaluate_formula(std::string_view formula, const Table& table,
                                             bool is_main_table = true);

// Returns those of `names` that `formula` refers to.
std::vector<std::string> list_formula_columns(std::string_view formula, std::span<const std::string> names);
// `new_names` maps old names to new ones.
std::string rename_formula_columns(std::string_view formula,
                                   const std::map<std::string, std::string>& new_names);

}  // namespace coppice
