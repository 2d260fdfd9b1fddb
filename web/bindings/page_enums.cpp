// The enums in the interface between the page and shell/page.
#include <emscripten/bind.h>

#include "data/table.h"
#include "platform/accessibility_tree.h"

namespace coppice {

EMSCRIPTEN_BINDINGS(page_enums) {
  emscripten::enum_<TableRole>("TableRole")
      .value("Main", TableRole::Main)
      .value("Test", TableRole::Test)
      .value("Validation", TableRole::Validation);
  emscripten::enum_<Role>("AccessibilityRole")
      .value("Text", Role::Text)
      .value("Heading", Role::Heading)
      .value("Status", Role::Status)
      .value("Alert", Role::Alert)
      .value("Figure", Role::Figure)
      .value("Table", Role::Table)
      .value("Row", Role::Row)
      .value("Button", Role::Button)
      .value("Tab", Role::Tab)
      .value("Option", Role::Option)
      .value("Checkbox", Role::Checkbox)
      .value("Slider", Role::Slider)
      .value("Field", Role::Field)
      .value("TextArea", Role::TextArea);
  emscripten::enum_<AccessibilityAction::Kind>("AccessibilityActionKind")
      .value("Focus", AccessibilityAction::Kind::Focus)
      .value("Press", AccessibilityAction::Kind::Press)
      .value("Step", AccessibilityAction::Kind::Step)
      .value("TextInput", AccessibilityAction::Kind::TextInput);
}

}  // namespace coppice
