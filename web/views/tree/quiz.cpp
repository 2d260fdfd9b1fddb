// The quiz: the next question, feedback on the last answer, and the final score.
#include "features/tree/tree_cards.h"
#include "views/tree/tree_activities.h"
#include "widgets/scroll.h"

namespace coppice {
namespace {

bool is_correct_quiz_answer(const NodeExplanation& explanation, std::uint32_t feature) {
  return std::ranges::any_of(explanation.get_ranking(), [&](const RankedCandidate& ranked) {
    return ranked.candidate.split.feature == feature &&
           (ranked.ties_best || feature == explanation.get_decision().get_applied_candidate().split.feature);
  });
}

float draw_question(Card& card, Rect rect, TreeViewModel& view_model) {
  ViewContext& context = card.context;
  const float start_y = rect.top;
  const std::vector<Feature>& features = context.get_schema().features;
  const auto& answers = context.view.quiz_answers;
  const std::size_t step = view_model.get_displayed_split_count();
  if (const std::optional<std::uint32_t> last_answer =
          step > 0 && step <= answers.size() ? answers[step - 1] : std::nullopt;
      last_answer && *last_answer < features.size()) {
    const NodeExplanation& node =
        view_model.explain_grown_node(view_model.get_full_tree().get_split_node(step - 1)).explanation;
    const std::string& best_feature_name =
        features[node.get_decision().get_applied_candidate().split.feature].name;
    const bool is_correct = is_correct_quiz_answer(node, *last_answer);
    card.draw_note(rect,
                   !is_correct ? "quiz.wrong"_t(features[*last_answer].name, best_feature_name)
                   : *last_answer == node.get_decision().get_applied_candidate().split.feature
                       ? "quiz.right"_t(best_feature_name)
                       : "quiz.tie"_t(features[*last_answer].name, best_feature_name),
                   kBodyStyle.with_color(is_correct ? kAccentColor : kErrorColor));
  }
  const std::optional<NodeId> next_node = find_quiz_node(view_model);
  if (!next_node) {
    std::size_t correct_count = 0;
    std::size_t answered_count = 0;
    for (std::size_t index = 0; index < std::min(answers.size(), step); ++index) {
      if (const auto answer = answers[index])
        correct_count +=
            is_correct_quiz_answer(
                view_model.explain_grown_node(view_model.get_full_tree().get_split_node(index)).explanation,
                *answer)
                ? 1
                : 0;
      answered_count += answers[index] ? 1 : 0;
    }
    card.draw_note(rect, "quiz.done"_t(correct_count, answered_count), kBodyStyle);
    return rect.top - start_y;
  }
  const SplitDecision decision = view_model.explain_grown_node(*next_node).explanation.get_decision();
  card.draw_note(rect, "quiz.question"_t(format_significant(decision.node.stats.mass)), kBodyStyle);
  if (step == 0 && !context.document.tree.splits.empty())
    card.draw_note(rect, "quiz.own_splits"_t, kTickStyle);
  Rect row_rect{};
  for (const SplitCandidate& candidate : decision.candidates) {
    const ButtonProps props{"quiz." + std::to_string(candidate.split.feature),
                            features[candidate.split.feature].name};
    if (props.measure_width(card.ui) > row_rect.get_width()) row_rect = rect.take_top(kControlHeight, 6);
    if (!draw_button(card.ui,
                     row_rect.take_left(std::min(props.measure_width(card.ui), row_rect.get_width()), 6),
                     props))
      continue;
    context.emit(AnswerQuiz{step, candidate.split.feature});
  }
  return rect.top - start_y;
}

}  // namespace

void draw_quiz(Card& card, TreeViewModel& view_model) {
  draw_scroll_area(card.ui, card.id, card.body,
                   [&](const Rect& rect) { return draw_question(card, rect, view_model); });
}

}  // namespace coppice
