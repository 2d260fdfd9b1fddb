// Quotes and truncates user-supplied text for use in messages.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "support/localized_text.h"

namespace coppice {

LocalizedText quote_text(std::string_view text);
// Quotes the first five items and appends the count of the rest.
LocalizedText quote_list(std::span<const std::string> items);

}  // namespace coppice
