#include "support/text_lists.h"

#include <algorithm>

namespace coppice {

LocalizedText join_sentences(const std::vector<LocalizedText>& sentences) {
  LocalizedText joined;
  for (const LocalizedText& sentence : sentences) {
    if (!sentence.empty()) joined = joined.empty() ? sentence : "text.sentences"_t(joined, sentence);
  }
  return joined;
}

LocalizedText format_truncated_list(std::vector<LocalizedText> items, std::size_t max_items) {
  const std::size_t count = items.size();
  items.resize(std::min(count, max_items));
  const LocalizedText listed = LocalizedText::join(items, "text.list"_t);
  return count > max_items ? "text.and_more"_t(listed, count - max_items) : listed;
}

}  // namespace coppice
