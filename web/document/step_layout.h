// Which cards and controls a lesson step, a slide or an embedded figure shows.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "support/json_writer.h"

namespace coppice {

struct StepLayout {
  // Each shows everything while unset. docs/lessons.md lists the IDs.
  std::optional<std::vector<std::string>> cards;
  std::optional<std::vector<std::string>> controls;
  bool is_embedded = false;

  bool operator==(const StepLayout&) const = default;
  [[nodiscard]] bool shows_tab(const std::string& card_id, const std::string& tab_id) const {
    return !cards || std::ranges::contains(*cards, card_id) ||
           std::ranges::contains(*cards, card_id + "." + tab_id);
  }
  [[nodiscard]] bool shows_control(std::string_view id) const {
    return !controls || std::ranges::contains(*controls, id);
  }
};

class JsonObjectReader;
StepLayout read_step_layout(JsonObjectReader reader);
void write_step_layout(JsonWriter& json, const StepLayout& layout);

}  // namespace coppice
