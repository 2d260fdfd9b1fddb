// The controls with which a user grows a tree by hand.
#include "data/value_format.h"
#include "experiment/tree_format.h"
#include "features/tree/tree_charts.h"
#include "views/tree/tree_activities.h"
#include "widgets/scroll.h"

namespace coppice {
namespace {

void draw_threshold_controls(Card& card, Rect& rect, TreeViewModel& view_model, NodeId node,
                             const SplitCandidate& manual_candidate) {
  const Feature& feature = card.context.get_schema().features[manual_candidate.split.feature];
  const std::vector<ThresholdGain>& curve =
      view_model.explain_node(node).get_candidate_details(manual_candidate).gain_curve;
  if (curve.empty()) return;
  const auto find_nearest_index = [&](double threshold) -> std::size_t {
    return std::ranges::min_element(
               curve, {}, [&](const ThresholdGain& point) { return std::abs(point.threshold - threshold); }) -
           curve.begin();
  };
  Rect row_rect = rect.take_top(24, 2);
  const LocalizedText value_text = format_feature_value(feature, manual_candidate.split.threshold);
  const auto typed_text = draw_text_field(
      card.ui,
      row_rect.take_right(feature.format == kDateTimeFormat ? 150
                          : feature.format.empty()          ? 76
                                                            : 100,
                          6),
      {"hand_split.threshold.value", "hand_split.threshold"_t, value_text, {}, false, Align::Right});
  std::optional<std::size_t> new_index =
      draw_slider(card.ui, row_rect,
                  {"hand_split.threshold", "hand_split.threshold"_t, value_text,
                   find_nearest_index(manual_candidate.split.threshold), curve.size() - 1});
  if (!card.context.is_hidden(Area::Calculations)) {
    const LineChart chart =
        make_gain_chart(view_model.get_fit_input(), manual_candidate, curve, card.is_exporting());
    if (const auto x = card.draw(chart, rect.take_top(std::max(rect.get_height(), 96.0F))))
      new_index = find_nearest_index(*x);
  }
  std::optional<double> threshold = new_index    ? std::optional(curve[*new_index].threshold)
                                    : typed_text ? parse_user_value(feature.format, *typed_text)
                                                 : std::nullopt;
  if (typed_text && !(threshold && view_model.explain_node(node).explanation.evaluate_forced_split(
                                       manual_candidate.split.feature, threshold)))
    return card.context.report_status(make_failure("hand_split.bad_threshold"_t(*typed_text)));
  if (threshold)
    card.context.emit(
        SetManualSplit{{get_branch_path(view_model.get_full_tree(), node), feature.name, threshold}, node});
}

float draw_split_form(Card& card, Rect rect, TreeViewModel& view_model, NodeId node) {
  ViewContext& context = card.context;
  const float start_y = rect.top;
  const std::vector<Feature>& features = context.get_schema().features;
  NodeExplanation& explanation = view_model.explain_node(node).explanation;
  const std::vector<std::uint32_t> path = get_branch_path(view_model.get_full_tree(), node);
  const std::optional<SplitCandidate> manual_candidate = explanation.get_decision().forced_candidate;
  const auto make_options = [&] {
    std::vector<MenuOption> all_options{{"hand_split.undecided"_t}, {"hand_split.leaf"_t}};
    for (const Feature& feature : features) all_options.push_back({feature.name});
    return all_options;
  };
  const std::size_t current_index = manual_candidate ? manual_candidate->split.feature + 2
                                    : explanation.get_decision().stop_reason == StopReason::ForcedLeaf ? 1
                                                                                                       : 0;
  const LocalizedText value_text = manual_candidate     ? features[manual_candidate->split.feature].name
                                   : current_index == 1 ? "hand_split.leaf"_t
                                                        : "hand_split.choose"_t;
  Rect row_rect = rect.take_top(kControlHeight, 6);
  const auto selected_index =
      draw_select(card.ui, row_rect.take_left(std::min(220.0F, row_rect.get_width() / 2), 12),
                  {"hand_split.feature", "report.feature"_t, value_text, make_options, current_index});
  if (manual_candidate) {
    const bool is_best = explanation.get_ranking().empty() ||
                         explanation.is_tied_with_best(*manual_candidate) ||
                         manual_candidate->gain > explanation.get_decision().get_best_candidate().gain;
    const LocalizedText gain_text =
        is_best ? "hand_split.best"_t(format_metric(manual_candidate->gain))
                : "hand_split.gain"_t(format_metric(manual_candidate->gain),
                                      format_metric(explanation.get_decision().get_best_candidate().gain));
    if (!context.is_hidden(Area::Calculations)) {
      if (card.get_text_layout().measure_width(gain_text, kTickStyle) > row_rect.get_width())
        row_rect = rect.take_top(22, 2);
      card.ui.draw_label(row_rect, gain_text, kBodyStyle.with_color(is_best ? kAccentColor : kTextColor));
      card.ui.add_accessibility_node(row_rect, {"hand_split.gain", Role::Status, gain_text});
    }
    draw_threshold_controls(card, rect, view_model, node, *manual_candidate);
  } else if (const ForcedSplit* split = view_model.find_manual_split(node);
             split != nullptr && !split->is_leaf) {
    const Feature& feature = features[split->feature];
    card.draw_note(
        rect,
        "hand_split.suspended"_t(
            split->threshold
                ? LocalizedText::join({feature.name, format_feature_value(feature, *split->threshold)}, " ≤ ")
                : feature.name),
        kCaptionStyle.with_color(kErrorColor));
  } else {
    card.draw_note(rect, "hand_split.how"_t);
  }
  if (selected_index == 0) context.emit(RemoveManualSplits{path});
  if (selected_index == 1) context.emit(SetManualSplit{{path}, node});
  if (selected_index && *selected_index > 1) {
    const std::string& name = features[*selected_index - 2].name;
    const auto candidate =
        view_model.explain_node(node).explanation.evaluate_forced_split(*selected_index - 2);
    if (!candidate) context.report_status(make_failure("hand_split.cannot"_t(name)));
    // Store the threshold, so that it does not move when a split above it does.
    const bool has_threshold = candidate && candidate->split.kind == SplitKind::Threshold &&
                               std::isfinite(candidate->split.threshold);
    if (candidate)
      context.emit(SetManualSplit{
          {path, name, has_threshold ? std::optional(candidate->split.threshold) : std::nullopt}, node});
  }
  return rect.top - start_y;
}

}  // namespace

void draw_manual_split_controls(Card& card, TreeViewModel& view_model, NodeId node) {
  draw_scroll_area(card.ui, card.id, card.body,
                   [&](const Rect& rect) { return draw_split_form(card, rect, view_model, node); });
}

void draw_manual_mode_buttons(Card& card, const TreeViewModel& view_model) {
  ViewContext& context = card.context;
  const std::vector<ManualSplitSpec>& splits = context.document.tree.splits;
  Rect row_rect = card.body.take_top(28, 4);
  if (draw_button_at_left(
          card.ui, row_rect,
          {"hand_split.finish", "hand_split.finish"_t, ButtonProps::Kind::Primary, Icon::Play}))
    context.emit(FinishManualTree{view_model.get_step_count()});
  if (draw_button_at_left(
          card.ui, row_rect,
          {.id = "hand_split.clear", .label = "hand_split.clear"_t, .disabled = splits.empty()}))
    context.emit(RemoveManualSplits{});
}

}  // namespace coppice
