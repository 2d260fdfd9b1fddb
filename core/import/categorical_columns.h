// Parses categorical columns.
#pragma once

#include <set>

#include "data/table.h"
#include "import/numeric_columns.h"

namespace coppice {

using TokenSet = std::set<std::string_view>;

// Returns the NA tokens that occur in the file's numeric columns.
TokenSet collect_na_tokens(std::span<const RawColumn> columns, std::span<const NumericColumn> numeric_values);

// For a holdout file, `train_column` is the matching column of the training table; otherwise it is null.
Column read_categorical_column(const RawColumn& raw_column, const TokenSet& na_tokens,
                               const Column* train_column, std::vector<LocalizedText>& notices);

}  // namespace coppice
