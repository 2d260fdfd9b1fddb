// Data-quality warnings for categorical columns. The data is not modified, because the intended value is
// unknown.
#pragma once

#include <optional>

#include "data/table.h"
#include "import/raw_column.h"

namespace coppice {

// Warns if `column` is mostly numeric with some text cells, or holds numbers with a common unit.
std::optional<LocalizedText> check_column_type(const RawColumn& raw_column, const Column& column);

// Warns if a category differs from another, or from one in `known_categories`, only in case, character
// width or a trailing period.
std::optional<LocalizedText> check_similar_categories(const RawColumn& raw_column, const Column& column,
                                                      std::span<const std::string> known_categories = {});

}  // namespace coppice
