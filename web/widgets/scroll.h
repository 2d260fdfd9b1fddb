#pragma once

#include "widgets/ui.h"

namespace coppice {

struct ScrollState {
  Point offset;
  Point content_size;  // as last drawn
};

// `draw_contents` may draw past the bottom of its rectangle, and returns the content height. If
// `content_width` exceeds the width of `rect`, the area also scrolls horizontally.
void draw_scroll_area(Ui& ui, const std::string& id, const Rect& rect,
                      const std::function<float(const Rect&)>& draw_contents, float content_width = 0);

// Scrolls by the minimum that shows the content range [top, bottom], only when `key` has changed.
void scroll_into_view(Ui& ui, const std::string& id, const Rect& rect, float top, float bottom,
                      std::size_t key);

}  // namespace coppice
