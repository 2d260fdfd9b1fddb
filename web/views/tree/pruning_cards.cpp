// The views of post-pruning.
#include "experiment/tree_format.h"
#include "features/tree/tree_charts.h"
#include "features/tree/tree_explanation.h"
#include "views/tree/tree_activities.h"
#include "widgets/scroll.h"

namespace coppice {

void draw_pruning_steps(Card& card, TreeViewModel& view_model) {
  draw_scroll_area(card.ui, card.id, card.body, [&](Rect rect) {
    const float start_y = rect.top;
    const PruningResult& pruning = *view_model.get_pruning();
    const std::size_t step_count = view_model.get_displayed_pruning_step_count();
    if (step_count > 0)
      card.draw_calculation_step(
          rect, {format_pruning_calculation(view_model.get_fit_input(), pruning.steps[step_count - 1]),
                 "prune.at_node"_t(format_node_path(view_model.get_data().schema, view_model.get_full_tree(),
                                                    pruning.steps[step_count - 1].node))});
    TableModel table_model =
        make_pruning_table(view_model.get_fit_input(), view_model.get_full_tree(), pruning);
    if (step_count > 0) table_model.selected_row = step_count - 1;
    const auto row =
        card.draw(table_model, rect.take_top(std::max(rect.get_height(), 4 * kTableRowHeight))).row;
    if (row) card.context.emit(Seek{view_model.get_full_tree().get_split_count() + *row + 1});
    return rect.top - start_y;
  });
}

void draw_pruning_path(Card& card, TreeViewModel& view_model) {
  const PruningResult& pruning = *view_model.get_pruning();
  const PathPoint& point = pruning.path[pruning.selected_index];
  Rect row_rect = card.body.take_bottom(22);
  const LocalizedText value_text = "prune.at_alpha"_t(format_significant(pruning.alpha, 3), point.leaf_count);
  card.ui.draw_label(row_rect.take_right(150, 6), value_text, kCaptionStyle.with_color(kTextColor),
                     Align::Right);
  // The small trees at the end of a long path are the interesting ones, so each keeps its own stop.
  constexpr std::size_t kExactStopCount = 16;
  std::vector<std::size_t> stops;
  for (std::size_t remaining = pruning.path.size(); remaining > 0;
       remaining -= std::max<std::size_t>(1, remaining > kExactStopCount ? remaining / 4 : 1))
    stops.push_back(pruning.path.size() - remaining);
  const std::size_t stop_index = std::ranges::lower_bound(stops, pruning.selected_index) - stops.begin();
  std::optional<std::size_t> new_index =
      draw_slider(card.ui, row_rect, {"prune.alpha", "α", value_text, stop_index, stops.size() - 1})
          .transform([&](std::size_t index) { return stops[index]; });
  if (const auto x = card.draw(make_pruning_path_chart(view_model, card.context.budget), card.body))
    new_index = std::min<std::size_t>(std::lround(std::max(*x, 0.0)), pruning.path.size() - 1);
  if (new_index && new_index != pruning.selected_index && !card.context.view.open_member)
    card.context.emit(SetPruningAlpha{select_alpha_for_point(pruning, *new_index)});
}

}  // namespace coppice
