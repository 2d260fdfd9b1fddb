#pragma once

#include "views/layout/view_context.h"

namespace coppice {

// How much larger than usual the page is drawn in a window of `size`: on a slide, or with an enlarged card.
float compute_page_zoom(const Document& document, Point size);
void draw_page(ViewContext& context, const ScreenContent& content);

}  // namespace coppice
