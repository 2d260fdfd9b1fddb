// Hides the answers to a lesson's questions. Every LocalizedText that is translated under a mask shows "?"
// for them, so cards, exports and reports need no code of their own.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace coppice {

struct TextMask {
  std::vector<double> numbers;     // at any precision that identifies them
  std::vector<std::string> names;  // whole literals, such as feature names

  [[nodiscard]] bool empty() const { return numbers.empty() && names.empty(); }
};

// Makes `mask` the active one until destroyed. Null suspends masking.
class TextMaskScope {
 public:
  explicit TextMaskScope(const TextMask* mask);
  TextMaskScope(const TextMaskScope&) = delete;
  TextMaskScope& operator=(const TextMaskScope&) = delete;
  ~TextMaskScope();

 private:
  const TextMask* previous_mask_;
};

bool is_text_mask_active();
// Returns the number of masked values, for the keys of caches that depend on text.
std::size_t get_text_mask_size();
std::string apply_text_mask(std::string text);

}  // namespace coppice
