// A panel in the card grid, and the drawing interface for its contents.
#pragma once

#include "figures/markup.h"
#include "views/layout/view_context.h"
#include "widgets/table_view.h"

namespace coppice {

struct FigureResponse {
  std::optional<HitRegion> hovered;
  std::optional<HitRegion> clicked;
  WidgetResponse interaction;
};

// State of a card's Export menu. The export runs while the card's contents are drawn, when a registered
// format matches `requested_format`. It is repeated each frame until the card has no pending work.
struct CardExportState {
  struct Format {
    std::string extension;  // appended to the file name; identifies the format
    LocalizedText label;
  };
  struct Animation {
    std::vector<std::size_t> remaining_steps;  // last first; empty unless one is being exported
    std::size_t initial_step = 0;
    std::vector<std::string> frames;
  };
  // A large table is written over several frames, and from the start again if it may have changed.
  struct PartialCsv {
    std::uint64_t revision = 0;
    std::string caption;
    CsvWriter writer;
    double progress = 0;
  };
  Animation animation;
  PartialCsv partial_csv;
  std::vector<Format> formats;  // registered the last time the card was drawn
  std::string requested_format;
  int last_frame_index = 0;  // when the card was last drawn
};

struct ExportedFile {
  std::string name;
  std::string mime_type;
  std::string contents;  // for "image/png", the SVG to rasterize
};

class Card final : public CardWriter {
 public:
  Card(ViewContext& view_context, std::string card_id, LocalizedText card_title, const Rect& body_rect,
       const Rect& toolbar_rect)
      : context(view_context),
        ui(view_context.ui),
        id(std::move(card_id)),
        title(std::move(card_title)),
        body(body_rect),
        toolbar(toolbar_rect) {}

  ViewContext& context;
  Ui& ui;
  std::string id;
  LocalizedText title;
  Rect body;
  Rect toolbar;                  // the unused part of the header row
  LocalizedText subject;         // as in CardSpec; set it before registering an export
  std::string requested_format;  // empty unless this frame exports the card
  std::optional<ExportedFile> exported_file;
  bool is_scrolled = false;  // a table takes its full height from the top of `body`

  [[nodiscard]] bool is_exporting() const { return !requested_format.empty(); }
  // Names the card and the model state, for display inside an exported file.
  [[nodiscard]] LocalizedText make_export_caption() const;
  [[nodiscard]] Figure make_figure() const;
  // CardWriter. Text takes its height from the top of `body`; a figure, chart or table fills the rest.
  [[nodiscard]] const TextLayout& get_text_layout() const override { return ui.get_text_layout(); }
  void add_heading(int /*level*/, const LocalizedText& /*title*/) override {}
  void add_paragraph(const LocalizedText& text) override { draw_note(body, text, kTickStyle); }
  void add_statement(const LocalizedText& text) override { draw_note(body, text, kBodyStyle); }
  void add_calculation(const std::vector<LocalizedText>& lines) override;
  void add_hint(const LocalizedText& text) override { add_paragraph(text); }
  void add_report_note(const LocalizedText& /*text*/) override {}
  void add_placeholder(const LocalizedText& text) override { draw_placeholder(text); }
  void add_figure(const LocalizedText& caption, Point size, const DrawFigure& draw_figure) override;
  void add_chart(const LocalizedText& /*caption*/, const LineChart& chart) override { draw(chart, body); }
  void add_step_chart(const LocalizedText& caption, const LineChart& chart) override;
  void add_truncated_table(const TableModel& table_model, std::size_t /*max_rows*/) override {
    draw(table_model, is_scrolled ? body.take_top(compute_table_height(table_model) + 4, 6) : body);
  }

  // Draws `figure` in `rect` with tooltips. Adds hits that have a description to the accessibility tree.
  FigureResponse draw(const Figure& figure, const Rect& rect);
  TableResponse draw(const TableModel& table_model, const Rect& rect);
  // Returns the x value under the pointer when the chart is pressed or dragged.
  std::optional<double> draw(const LineChart& chart, const Rect& rect);
  // The same, but returns the plot area.
  std::optional<PlotArea> draw_draggable_chart(LineChart chart, const Rect& rect);

  // These two remove the height that they use from the top of `rect`.
  void draw_note(Rect& rect, const LocalizedText& text, const TextStyle& style = kCaptionStyle);
  void draw_calculation_step(Rect& rect, const CalculationStep& step);
  // Draws `text` centered in the body of a card that has no contents.
  void draw_placeholder(const LocalizedText& text);
  // Allocates `width` in the header row if it fits, otherwise in a new row at the top of the body.
  Rect allocate_toolbar_rect(float width);

  // draw() registers its figure or table for export. Call these to add a format, or before draw() to
  // override the default figure.
  void register_text_export(const std::string& extension, const LocalizedText& label,
                            const std::function<std::string()>& make_contents);
  void register_figure_export(const std::function<std::pair<Figure, Rect>()>& factory);
  void register_table_export(const std::function<TableModel()>& factory);

 private:
  // Returns true if `extension` is the requested format. Only its first registration in a frame counts.
  bool register_export(const std::string& extension, const LocalizedText& label);
  void set_exported_file(const std::string& extension, const char* mime_type, std::string contents);
  std::string make_element_id(const char* element_kind);

  std::map<std::string, int> element_counts_;
};

void draw_card(ViewContext& context, const CardSpec& spec, Rect rect);
// `draw_header` allocates from the top of its rectangle. In a short window the header scrolls with the cards.
void draw_card_grid(ViewContext& context, Rect rect, const std::vector<CardRow>& rows,
                    const std::function<void(Rect&)>& draw_header);

}  // namespace coppice
