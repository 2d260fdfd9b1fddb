#include "app/step_content.h"

#include "document/bundled_lessons.h"
#include "grading/answer_path.h"

namespace coppice {
namespace {

// Removes the tabs for which `is_shown` is false, and lets the remaining cards fill the grid.
std::vector<CardRow> filter_tabs(std::vector<CardRow> rows,
                                 const std::function<bool(const CardSpec&, const Tab&)>& is_shown) {
  constexpr std::size_t kMaxCardsInOneRow = 2;
  std::vector<CardSpec> all_cards;
  for (CardRow& row : rows) {
    for (CardSpec& card : row.cards)
      std::erase_if(card.tabs, [&](const Tab& tab) { return !is_shown(card, tab); });
    std::erase_if(row.cards, [](const CardSpec& card) { return card.tabs.empty(); });
    all_cards.append_range(row.cards);
  }
  if (all_cards.size() <= kMaxCardsInOneRow) {
    for (CardSpec& card : all_cards) card.width = 1;
    rows = {{1, all_cards}};
  }
  std::erase_if(rows, [](const CardRow& row) { return row.cards.empty(); });
  float total_height = 0;
  for (const CardRow& row : rows) total_height += row.height;
  for (CardRow& row : rows) {
    row.height /= total_height;
    float total_width = 0;
    for (const CardSpec& card : row.cards) total_width += card.width;
    for (CardSpec& card : row.cards) card.width /= total_width;
  }
  return rows;
}

}  // namespace

StepLayout get_displayed_layout(const Document& document) {
  const TeacherWork& work = document.teacher;
  return work.edited_step
             ? StepLayout{work.draft->find_layout(*work.edited_step).value_or(StepLayout()).cards}
             : document.layout;
}

void apply_layout(ScreenContent& content, const StepLayout& layout) {
  bool is_on_step_screen = layout.cards && layout.cards->empty();
  for (const CardRow& row : content.card_grid) {
    for (const CardSpec& card : row.cards) {
      for (const Tab& tab : card.tabs) {
        content.all_tabs.emplace_back(card.id + "." + tab.id, tab.title);
        is_on_step_screen |= layout.shows_tab(card.id, tab.id) || card.id == "searching";
      }
    }
  }
  if (!layout.shows_control("scores")) content.scores.clear();
  if (content.steps && !layout.shows_control("narration")) content.steps->narration = {};
  content.has_playback = layout.shows_control("playback");
  if (!layout.cards) return;
  content.mode_selector.reset();
  content.card_grid = filter_tabs(content.card_grid, [&](const CardSpec& card, const Tab& tab) {
    // These two stand in for cards that are not ready.
    return card.id == "notice" || (card.id == "searching" && !layout.cards->empty()) ||
           (is_on_step_screen ? layout.shows_tab(card.id, tab.id) : !card.is_calculation);
  });
}

std::vector<std::size_t> list_masked_steps(const Document& document) {
  using enum LessonAnswer::Outcome;
  const Lesson* lesson = find_open_lesson(document);
  if (lesson == nullptr || !document.lesson || needs_sign_in(document)) return {};
  std::vector<std::size_t> steps = lesson->list_question_steps();
  const std::size_t state_step = lesson->find_state_step(document.lesson->step);
  std::erase_if(steps, [&](std::size_t step) {
    const LessonQuestion& question = lesson->get_question(step);
    const LessonAnswer::Outcome outcome =
        document.lesson_answers.contains(step) ? document.lesson_answers.at(step).outcome : Unchecked;
    const bool is_solved =
        lesson->mode != Lesson::Mode::Graded && (outcome == Correct || outcome == Revealed);
    // Another state may show the same number, but masking its names would only hinder.
    return !question.masks_answer || question.answer_path.empty() || is_solved ||
           (question.kind != LessonQuestion::Kind::Number && lesson->find_state_step(step) != state_step);
  });
  return steps;
}

void add_answer_mask(ScreenContent& content, const LessonQuestion& question, const ExpectedAnswer& expected,
                     const Schema& schema) {
  TextMask added{expected.numbers};
  // Masking only the answer's name would give it away.
  if (question.kind == LessonQuestion::Kind::Feature) {
    for (const Feature& feature : schema.features) added.names.push_back(feature.name);
  } else if (!expected.names.empty()) {
    added.names = schema.classes;
  }
  const bool is_row_value = is_row_path(question.answer_path);
  for (TextMask* mask : {&content.model_mask, is_row_value ? &content.row_mask : nullptr}) {
    if (mask == nullptr) continue;
    mask->numbers.append_range(added.numbers);
    mask->names.append_range(added.names);
  }
}

}  // namespace coppice
