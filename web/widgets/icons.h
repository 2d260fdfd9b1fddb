#pragma once

#include "widgets/ui.h"

namespace coppice {

enum class Icon : std::uint8_t {
  None,
  Left,
  Right,
  Down,
  Up,
  Play,
  Pause,
  Close,
  Plus,
  Minus,
  Check,
  Enlarge,
  Shrink,
  Menu,
  More,
  Download,
  Undo,
  Redo
};

// Icons are about 12 pixels wide.
void draw_icon(const Ui& ui, Icon icon, Point center, Color color);

}  // namespace coppice
