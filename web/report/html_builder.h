// Builds an HTML document from text, tables and figures.
#pragma once

#include "features/common/card_writer.h"
#include "figures/markup.h"

namespace coppice {

class HtmlBuilder final : public CardWriter {
 public:
  explicit HtmlBuilder(Language language) { text_layout_.language = language; }

  bool hides_calculations = false;

  [[nodiscard]] const TextLayout& get_text_layout() const override { return text_layout_; }
  void add_heading(int level, const LocalizedText& title) override;
  void add_paragraph(const LocalizedText& text) override;
  void add_calculation(const std::vector<LocalizedText>& lines) override;
  void add_figure(const LocalizedText& caption, Point size, const DrawFigure& draw) override;
  void add_chart(const LocalizedText& caption, const LineChart& chart) override;
  void add_truncated_table(const TableModel& table_model, std::size_t max_rows) override;
  void add_link(const LocalizedText& label, const std::string& url);

  [[nodiscard]] std::string build_html(const LocalizedText& title) const;

 private:
  ApproximateTextLayout text_layout_;
  std::string body_;
  int figure_count_ = 0;
};

}  // namespace coppice
