// The order in which a file's header declares categories and classes.
#pragma once

#include "data/dataset.h"

namespace coppice {

// Matches `categories` to `declared_names`. Any of the first `train_category_count` that is not declared, as
// after an edit, is appended to the names. The result is empty if `declared_names` is.
DeclaredOrder make_declared_order(std::span<const std::string> declared_names,
                                  std::span<const std::string> categories, std::size_t train_category_count);

// Renumbers the classes of `dataset` in their declared order, and adds the unused ones.
void apply_declared_class_order(Dataset& dataset);

}  // namespace coppice
