// A CardWriter that evaluates all of a card's content and collects its English text.
#pragma once

#include "features/common/screen_content.h"
#include "figures/markup.h"

namespace coppice {

class TextCardWriter final : public CardWriter {
 public:
  std::string output;

  [[nodiscard]] const TextLayout& get_text_layout() const override { return text_layout_; }
  void add_heading(int /*level*/, const LocalizedText& title) override { add_paragraph(title); }
  void add_paragraph(const LocalizedText& text) override { output += text.to_english() + '\n'; }
  void add_calculation(const std::vector<LocalizedText>& lines) override {
    for (const LocalizedText& line : lines) add_paragraph(line);
  }
  void add_placeholder(const LocalizedText& text) override { add_paragraph(text); }
  void add_figure(const LocalizedText& caption, Point size, const DrawFigure& draw) override {
    add_paragraph(caption);
    Figure figure(text_layout_);
    draw(figure, Rect::from_size({}, size.x, size.y));
    for (const Shape& shape : figure.shapes) {
      if (const auto* label = std::get_if<LabelShape>(&shape)) output += label->text + '\n';
    }
  }
  void add_chart(const LocalizedText& caption, const LineChart& chart) override {
    add_figure(caption, kChartSize,
               [&](Figure& figure, const Rect& rect) { add_line_chart(figure, rect, chart); });
    add_table(make_chart_table(chart));
  }
  void add_truncated_table(const TableModel& table_model, std::size_t /*max_rows*/) override {
    for (const TableColumn& column : table_model.columns) add_paragraph(column.title);
    for (std::size_t row = 0; row < table_model.row_count; ++row) {
      for (std::size_t column = 0; column < table_model.columns.size(); ++column) {
        const TableCell cell = table_model.get_cell(row, column);
        // Timings differ between runs.
        if (table_model.columns[column].title.to_english() != "compare.milliseconds"_t.to_english())
          add_paragraph(cell.text);
      }
    }
  }

  // Writes the parts of `content` that are outside the cards.
  void add_scores_and_narration(const ScreenContent& content) {
    for (const ScoreTile& tile : content.scores) add_calculation({tile.name, tile.value});
    if (content.steps) add_calculation({content.steps->step_count, content.steps->narration});
  }
  void add_cards(const ScreenContent& content) {
    for (const CardRow& row : content.card_grid) {
      for (const CardSpec& card : row.cards) {
        for (const Tab& tab : card.tabs) {
          add_paragraph(tab.title);
          if (tab.write) tab.write(*this);
        }
      }
    }
  }

 private:
  ApproximateTextLayout text_layout_;
};

}  // namespace coppice
