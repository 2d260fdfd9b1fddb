#include "support/text_mask.h"

#include <algorithm>
#include <utility>

#include "support/number_tokens.h"

namespace coppice {
namespace {

const TextMask* active_mask = nullptr;

}  // namespace

TextMaskScope::TextMaskScope(const TextMask* mask)
    : previous_mask_(std::exchange(active_mask, mask != nullptr && !mask->empty() ? mask : nullptr)) {}

TextMaskScope::~TextMaskScope() { active_mask = previous_mask_; }

bool is_text_mask_active() { return active_mask != nullptr; }

std::size_t get_text_mask_size() {
  return active_mask != nullptr ? active_mask->numbers.size() + active_mask->names.size() : 0;
}

std::string apply_text_mask(std::string text) {
  if (active_mask == nullptr) return text;
  if (std::ranges::contains(active_mask->names, text)) return "?";
  std::string masked;
  std::size_t copied_end = 0;
  for (const NumberToken& token : find_number_tokens(text)) {
    if (std::ranges::none_of(active_mask->numbers, [&](double number) { return token.identifies(number); }))
      continue;
    masked.append(text, copied_end, token.begin - copied_end).append("?");
    copied_end = token.end;
  }
  return masked.append(text, copied_end);
}

}  // namespace coppice
