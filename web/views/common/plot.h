// The scatter plot over a decision surface, and the other views in which a row can be selected.
#pragma once

#include "features/common/plot_figure.h"
#include "views/layout/card.h"

namespace coppice {

// A click on a row selects it; other hits are returned.
std::optional<HitRegion> draw_plot(Card& card, const PlotOptions& plot);
// Draws the slice caption at the bottom of the card and returns the rectangle for draw_axis_menus().
Rect draw_plot_footer(Card& card, bool has_caption = true);
void draw_axis_menus(Card& card, Rect row_rect, const FeatureSlice& slice);

// Sets the tooltip for a hovered row and toggles the selection of a clicked row.
void handle_row_interaction(Card& card, const FigureResponse& response);

// Draws a table of `rows` (all rows if nullopt) with their predictions.
void draw_prediction_table(Card& card, std::optional<std::span<const RowId>> rows,
                           const PredictSplit& predict_split);
// Draws a form for a user-entered row. `explain_row` returns the text that describes its prediction.
void draw_new_row_form(Card& card,
                       const std::function<std::vector<LocalizedText>(std::span<const double>)>& explain_row);
LocalizedText format_prediction_message(const Schema& schema, std::span<const double> outputs,
                                        double prediction);

// Draws a confusion matrix or residual plot, with a menu that selects its rows.
void draw_error_analysis(Card& card, const PredictSplit& predict_split);
// Returns nullopt if only the training rows have targets.
std::optional<SelectProps> make_analyzed_rows_select(const ViewContext& context, const std::string& id);
void select_analyzed_rows(const ViewContext& context, std::size_t option_index);

}  // namespace coppice
