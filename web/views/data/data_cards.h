// The cards of the Data screen.
#pragma once

#include "views/layout/card.h"

namespace coppice {

void draw_column_list(Card& card);
void draw_data_scatter_plot(Card& card);
void draw_feature_histograms(Card& card);
void draw_import_options(Card& card);
void draw_point_painter(Card& card);
void draw_preparation_steps(Card& card);

// Draws the preview of a newly opened table, if there is one.
void draw_table_preview(ViewContext& context);

TableModel make_data_table_model(const Table& table, bool is_editable);

}  // namespace coppice
