#include "import/quoting.h"

#include <algorithm>

#include "support/utf8.h"

namespace coppice {

LocalizedText quote_text(std::string_view text) {
  constexpr int kMaxLength = 40;
  std::string truncated;
  for (int length = 0; length < kMaxLength && !text.empty(); ++length)
    truncated += consume_character(text).bytes;
  return "quote.one"_t(text.empty() ? truncated : truncated + "…");
}

LocalizedText quote_list(std::span<const std::string> items) {
  constexpr std::size_t kMaxItems = 5;
  std::vector<LocalizedText> quoted_items;
  for (const std::string& item : items.first(std::min(items.size(), kMaxItems)))
    quoted_items.push_back(quote_text(item));
  const LocalizedText list = LocalizedText::join(quoted_items, "quote.separator"_t);
  return items.size() > kMaxItems ? "quote.more"_t(list, items.size() - kMaxItems) : list;
}

}  // namespace coppice
