// The accessibility tree. A canvas is opaque to screen readers, keyboard focus and input methods, so each
// frame emits a list of nodes. The shell synchronizes DOM elements with that list and reports their events as
// AccessibilityAction values.
#pragma once

#include <optional>

#include "figures/geometry.h"
#include "support/localized_text.h"

namespace coppice {

enum class Role : std::uint8_t {
  Text,
  Heading,
  Status,
  Alert,
  Figure,
  Table,
  Row,
  Button,
  Tab,
  Option,
  Checkbox,
  Slider,
  Field,
  TextArea
};

struct AccessibilityNode {
  std::string id;  // built from fixed identifiers and indices, never from user text
  Role role = Role::Text;
  LocalizedText label;
  LocalizedText value;
  bool selected = false;
  bool disabled = false;
  std::vector<LocalizedText> cells;  // a row's cells, or a table's column headers
  Rect rect;
};

struct AccessibilityAction {
  enum class Kind : std::uint8_t { Focus, Press, Step, TextInput };

  Kind kind = Kind::Focus;
  std::string id;
  std::string text;
  int step_delta = 0;
};

// `busy` indicates that the content will change without further input.
std::string serialize_accessibility_tree(const std::vector<AccessibilityNode>& nodes, Language language,
                                         bool busy, const std::vector<std::string>& elided_texts);

}  // namespace coppice
