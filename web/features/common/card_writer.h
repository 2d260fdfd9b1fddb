// The output of a card's non-interactive content. The page draws it in the card, and the report writes HTML.
#pragma once

#include "figures/charts.h"
#include "figures/table_model.h"

namespace coppice {

// One numbered step of a displayed calculation.
struct CalculationStep {
  std::vector<LocalizedText> lines;
  LocalizedText note;  // where textbooks differ
};

// A card on the page has a title and a fixed size, so it ignores headings, captions, sizes and row limits.
class CardWriter {
 public:
  using DrawFigure = std::function<void(Figure&, const Rect&)>;
  static constexpr Point kChartSize{440, 340};
  static constexpr std::size_t kDefaultMaxRows = 500;

  virtual ~CardWriter() = default;

  [[nodiscard]] virtual const TextLayout& get_text_layout() const = 0;
  virtual void add_heading(int level, const LocalizedText& title) = 0;
  // Empty text and an empty calculation add nothing.
  virtual void add_paragraph(const LocalizedText& text) = 0;
  // A result in words, which the page sets larger than a paragraph.
  virtual void add_statement(const LocalizedText& text) { add_paragraph(text); }
  virtual void add_calculation(const std::vector<LocalizedText>& lines) = 0;
  // These two are for the page only: how to use the card, and why it has no content.
  virtual void add_hint(const LocalizedText& /*text*/) {}
  virtual void add_placeholder(const LocalizedText& /*text*/) {}
  // For the report only: what the page shows in its controls.
  virtual void add_report_note(const LocalizedText& text) { add_paragraph(text); }
  virtual void add_figure(const LocalizedText& caption, Point size, const DrawFigure& draw) = 0;
  virtual void add_chart(const LocalizedText& caption, const LineChart& chart) = 0;
  // The x axis of `chart` is the step index. On the page, pressing the chart seeks to that step.
  virtual void add_step_chart(const LocalizedText& caption, const LineChart& chart) {
    add_chart(caption, chart);
  }
  virtual void add_truncated_table(const TableModel& table_model, std::size_t max_rows) = 0;
  void add_table(const TableModel& table_model) { add_truncated_table(table_model, kDefaultMaxRows); }
};

}  // namespace coppice
