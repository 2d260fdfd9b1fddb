#include "app/answer_visibility.h"

#include "app/app.h"
#include "app/step_content.h"
#include "document/actions/document_actions.h"
#include "document/lesson_state.h"
#include "figures/markup.h"

namespace coppice {
namespace {

// Collects the text of cards.
class TextCollector final : public CardWriter {
 public:
  std::string text;

  [[nodiscard]] const TextLayout& get_text_layout() const override { return text_layout_; }
  void add_heading(int /*level*/, const LocalizedText& title) override { add_paragraph(title); }
  void add_paragraph(const LocalizedText& paragraph) override { text += paragraph.to_english(); }
  void add_calculation(const std::vector<LocalizedText>& lines) override {
    add_paragraph(LocalizedText::join(lines, " "));
  }
  void add_figure(const LocalizedText& /*caption*/, Point size, const DrawFigure& draw) override {
    Figure figure(text_layout_);
    draw(figure, Rect::from_size({}, size.x, size.y));
    for (const Shape& shape : figure.shapes) {
      if (const auto* label = std::get_if<LabelShape>(&shape)) text += label->text;
    }
  }
  void add_chart(const LocalizedText& /*caption*/, const LineChart& chart) override {
    add_table(make_chart_table(chart));
  }
  void add_truncated_table(const TableModel& table, std::size_t max_rows) override {
    for (std::size_t row = 0; row < std::min(table.row_count, max_rows); ++row) {
      for (std::size_t column = 0; column < table.columns.size(); ++column)
        add_paragraph(table.get_cell(row, column).text);
    }
  }

 private:
  ApproximateTextLayout text_layout_;
};

std::string collect_text(const ScreenContent& content, const TextMask& mask, bool includes_plots) {
  const TextMaskScope scope(&mask);
  TextCollector collector;
  for (const ScoreTile& tile : content.scores) collector.add_paragraph(tile.value);
  if (content.steps) collector.add_paragraph(content.steps->narration);
  for (const CardRow& row : content.card_grid) {
    for (const CardSpec& card : row.cards) {
      for (const Tab& tab : card.tabs) {
        if (tab.write && (includes_plots || (tab.id != "regions" && tab.id != "plot"))) tab.write(collector);
      }
    }
  }
  return collector.text;
}

// These tabs have no `write`, as they follow the selection.
bool has_interactive_answer(const ScreenContent& content, const std::string& path) {
  const bool is_split =
      path.starts_with("tree/") &&
      (path.contains("/candidates/") || path.ends_with("/feature") || path.ends_with("/threshold"));
  for (const CardRow& row : content.card_grid) {
    for (const CardSpec& card : row.cards) {
      if ((is_split && std::ranges::contains(card.tabs, "why", &Tab::id)) ||
          (path.contains("/predictions/") && std::ranges::contains(card.tabs, "rows", &Tab::id)))
        return true;
    }
  }
  return false;
}

// A mask hides the name of a predicted class, but not its color.
bool has_class_colors(const ScreenContent& content) {
  return std::ranges::any_of(content.card_grid, [](const CardRow& row) {
    return std::ranges::any_of(row.cards, [](const CardSpec& card) {
      return std::ranges::contains(card.tabs, "diagram", &Tab::id) ||
             std::ranges::contains(card.tabs, "regions", &Tab::id);
    });
  });
}

}  // namespace

void mark_visible_answers(const Lesson& lesson, const std::string& student_id, AnswerKey& key) {
  for (const std::size_t step : lesson.list_question_steps()) {
    const LessonQuestion& question = lesson.get_question(step);
    ExpectedAnswer& expected = key[step];
    const bool is_class = question.kind == LessonQuestion::Kind::Prediction && !expected.names.empty();
    if ((question.masks_answer && !is_class) || !expected.has_value()) continue;
    Document document = load_step_document(lesson, step, student_id);
    if (document.layout.shows_control("playback")) document.get_playhead() = {};
    const auto app = std::make_unique<HeadlessApp>();
    app->dispatch(ReplaceDocument{document});
    app->run_until_idle();
    ScreenContent content = app->make_content();
    if (question.masks_answer) {
      expected.is_visible = has_class_colors(content);
      continue;
    }
    add_answer_mask(content, question, expected, app->get_data().schema);
    // A plot names features and classes without giving anything away.
    const bool includes_plots = expected.names.empty();
    expected.is_visible = has_interactive_answer(content, question.answer_path) ||
                          collect_text(content, content.model_mask, includes_plots) !=
                              collect_text(content, {}, includes_plots);
  }
}

}  // namespace coppice
