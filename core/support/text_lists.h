// Joins localized sentences and list items.
#pragma once

#include "support/localized_text.h"

namespace coppice {

// Joins the nonempty `sentences` with the language's separator.
LocalizedText join_sentences(const std::vector<LocalizedText>& sentences);
// Formats the first `max_items` items and the count of the rest.
LocalizedText format_truncated_list(std::vector<LocalizedText> items, std::size_t max_items);

}  // namespace coppice
