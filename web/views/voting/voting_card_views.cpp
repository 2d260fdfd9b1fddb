#include "features/voting/voting_charts.h"
#include "views/common/player_card.h"
#include "views/common/plot.h"
#include "views/layout/screen_views.h"
#include "views/voting/voting.h"
#include "widgets/scroll.h"

namespace coppice {
namespace {

void draw_voting_member_row(Card& card, Rect row_rect, VotingViewModel& view_model,
                            std::size_t member_index) {
  constexpr int kWeightSteps = 50;
  constexpr double kStepsPerUnit = 10;
  const VotingConfig& config = card.context.document.voting;
  const std::string id = "voter." + std::to_string(member_index);
  const bool is_enabled = !config.get_overrides().disabled_members.contains(member_index);
  const double weight = view_model.get_member_weight(member_index, config);
  const LocalizedText weight_text = std::isinf(weight) ? "∞" : format_significant(weight, 3);
  const Rect field_rect = row_rect.take_right(42).inset(0, 3);
  const Rect slider_rect = row_rect.take_right(0.3F * row_rect.get_width(), 4);
  const Rect score_rect = row_rect.take_right(46, 4);
  if (draw_checkbox(card.ui, id, row_rect, view_model.format_member_name(member_index), is_enabled))
    card.context.emit(SetMemberEnabled{member_index, !is_enabled});
  if (Ui::is_hovered(row_rect)) card.ui.set_tooltip(view_model.format_member_name(member_index));
  card.ui.draw_label(
      score_rect,
      make_score_cell(card.context.get_schema(), view_model.get_member_score(member_index).get_error()).text,
      kCaptionStyle.with_color(is_enabled ? kTextColor : kFaintColor), Align::Right);
  const bool is_custom_weight = config.get_overrides().weights.contains(member_index);
  const LocalizedText label =
      is_custom_weight
          ? "voting.custom_weight_of"_t(member_index + 1,
                                        format_significant(view_model.get_members()[member_index].weight, 3))
          : "voting.weight_of"_t(member_index + 1);
  if (is_custom_weight) {
    card.ui.paint(RectShape{field_rect, kAccentFillColor, kAccentColor, 6});
    if (Ui::is_hovered(field_rect) || Ui::is_hovered(slider_rect)) card.ui.set_tooltip(label);
  }
  const auto slider_index = draw_slider(
      card.ui, slider_rect,
      {id + ".weight", label, weight_text,
       static_cast<std::size_t>(std::min<double>(std::round(weight * kStepsPerUnit), kWeightSteps)),
       kWeightSteps});
  if (slider_index) card.context.emit(SetMemberWeight{member_index, *slider_index / kStepsPerUnit});
  if (const auto typed_text = draw_text_field(
          card.ui, field_rect, {id + ".weight.value", label, weight_text, {}, false, Align::Right})) {
    const double typed_weight = parse_user_number(*typed_text).value_or(-1);
    typed_weight >= 0 && typed_weight <= 1e100
        ? card.context.emit(SetMemberWeight{member_index, typed_weight})
        : card.context.emit(ShowMessage{"hand.bad_weight"_t(*typed_text), true});
  }
}

// Lists each member's enable checkbox, score and weight.
void draw_voting_members(Card& card, VotingViewModel& view_model) {
  constexpr float kRowHeight = 28;
  if (const std::size_t count = card.context.document.voting.get_overrides().weights.size()) {
    const ButtonProps reset_button{"voter.reset", "voting.reset_weights"_t(count), ButtonProps::Kind::Flat,
                                   Icon::Undo};
    if (draw_button(card.ui, card.allocate_toolbar_rect(reset_button.measure_width(card.ui)), reset_button))
      card.context.emit(ResetMemberWeights{});
  }
  Rect header_rect = card.body.take_top(18);
  card.ui.draw_label(header_rect.take_right(42 + 0.3F * (header_rect.get_width() - 42), 4).inset(4, 0),
                     "column.weight"_t, kTickStyle, Align::Right);
  card.ui.draw_label(header_rect, card.context.get_schema().is_regression() ? "MSE" : "score.accuracy"_t,
                     kTickStyle, Align::Right);
  draw_scroll_area(card.ui, card.id, card.body, [&](Rect rect) {
    for (std::size_t member_index = 0; member_index < view_model.get_ready_count(); ++member_index) {
      const Rect row_rect = rect.take_top(kRowHeight);
      if (row_rect.inset(0, -kRowHeight).intersects(card.body))
        draw_voting_member_row(card, row_rect, view_model, member_index);
    }
    return kRowHeight * view_model.get_ready_count();
  });
}

void draw_out_of_fold_table(Card& card, VotingViewModel& view_model) {
  card.draw(make_out_of_fold_table(view_model), card.body);
}

void draw_voting_new_row(Card& card) {
  draw_new_row_form(card, [](std::span<const double>) { return std::vector{"voting.see_ballot"_t}; });
}

template <EnsembleReason kReason>
void draw_reason(Card& card) {
  const ModelPlayer& player = card.context.app.get_screen<VotingScreen>()->get_player(kReason);
  draw_player(card, player, describe_reason(kReason, player, card.context.budget), false);
}

template <void (*kDraw)(Card&, VotingViewModel&)>
void draw_with_view_model(Card& card) {
  kDraw(card, *card.context.app.get_screen<VotingScreen>()->get_view_model());
}

}  // namespace

std::span<const CardView> get_voting_card_views() {
  static constexpr auto kViews = std::to_array<CardView>({
      {"voters.members", draw_with_view_model<draw_voting_members>},
      {"maps.maps", draw_with_view_model<draw_method_surfaces>},
      {"rule_scores.scores", draw_with_view_model<draw_method_scores>},
      {"disputed.rows", draw_with_view_model<draw_disagreement_table>},
      {"disputed.new", draw_voting_new_row},
      {"ballot.ballot", draw_with_view_model<draw_row_votes>},
      {"ballot.out_of_fold", draw_with_view_model<draw_out_of_fold_table>},
      {"ballot.meta", draw_with_view_model<draw_meta_learner_table>},
      {"mistake_grid.only", draw_with_view_model<draw_member_error_matrix>},
      {"measures.only", draw_with_view_model<draw_diversity_measures>},
      {"heat_map.only", draw_with_view_model<draw_diversity_heat_map>},
      {"kappa_error.only", draw_with_view_model<draw_kappa_error_diagram>},
      {"reason0.plot", draw_reason<EnsembleReason::Statistical>},
      {"reason1.plot", draw_reason<EnsembleReason::Computational>},
      {"reason2.plot", draw_reason<EnsembleReason::Representational>},
      {"hand.grid", draw_manual_vote_table},
  });
  return kViews;
}

}  // namespace coppice
