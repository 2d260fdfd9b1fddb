// Detects identifier columns. They are unique per row, so a tree that splits on one overfits.
#pragma once

#include "data/table.h"
#include "import/layout.h"

namespace coppice {

// Whether `column` holds row names, or both its heading and its values indicate an identifier.
bool is_identifier_column(const Column& column, const LayoutField& field, const RawTableLayout& layout);

// Whether `column` is categorical with a distinct value in every row, regardless of its heading.
bool is_unique_text(const Column& column);

}  // namespace coppice
