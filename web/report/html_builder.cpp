#include "report/html_builder.h"

namespace coppice {
namespace {

constexpr std::string_view kReportStyle = R"(
body { font: 14px/1.5 "Segoe UI", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif; color: #1b2430; max-width: 920px; margin: 2em auto; padding: 0 1em; }
h1, h2 { color: #1b7a57; }
h2 { border-bottom: 1px solid #c9cfcc; margin-top: 2em; }
h4 { margin: 1.2em 0 .3em; }
h2, h3, h4 { break-after: avoid; }
table { border-collapse: collapse; margin: .5em 0; }
th, td { padding: 2px 10px; border-bottom: 1px solid #e3e6e4; text-align: left; }
th, figcaption, .aside { color: #5f6b76; font-weight: normal; }
.n { text-align: right; font-variant-numeric: tabular-nums; }
.working { background: #f3f5f4; border-radius: 6px; padding: .4em .8em; }
figure { display: inline-block; margin: .5em .5em .5em 0; max-width: 100%; vertical-align: top; }
figure, tr, .working { break-inside: avoid; }
svg { max-width: 100%; height: auto; }
a { color: #1b7a57; overflow-wrap: anywhere; }
)";

}  // namespace

void HtmlBuilder::add_heading(int level, const LocalizedText& title) {
  body_ += "<h" + std::to_string(level) + ">" + format_text_html(title, text_layout_.language) + "</h" +
           std::to_string(level) + ">\n";
}

void HtmlBuilder::add_paragraph(const LocalizedText& text) {
  if (!text.empty()) body_ += "<p>" + format_text_html(text, text_layout_.language) + "</p>\n";
}

void HtmlBuilder::add_calculation(const std::vector<LocalizedText>& lines) {
  if (lines.empty() || hides_calculations) return;
  body_ += "<p class=working>";
  for (const LocalizedText& line : lines)
    body_ += format_text_html(line, text_layout_.language) + (&line == &lines.back() ? "</p>\n" : "<br>");
}

void HtmlBuilder::add_truncated_table(const TableModel& table_model, std::size_t max_rows) {
  body_ += format_table_html(table_model, text_layout_.language, max_rows);
}

void HtmlBuilder::add_figure(const LocalizedText& caption, Point size, const DrawFigure& draw) {
  Figure figure(text_layout_);
  const Rect rect = Rect::from_size({}, size.x, size.y);
  draw(figure, rect.inset(8));
  body_ += "<figure>" + format_figure_svg(figure, rect, "f" + std::to_string(++figure_count_)) +
           "<figcaption>" + format_text_html(caption, text_layout_.language) + "</figcaption></figure>\n";
}

void HtmlBuilder::add_chart(const LocalizedText& caption, const LineChart& chart) {
  add_figure(caption, kChartSize,
             [&](Figure& figure, const Rect& rect) { add_line_chart(figure, rect, show_all_series(chart)); });
}

void HtmlBuilder::add_link(const LocalizedText& label, const std::string& url) {
  constexpr std::size_t kMaxPrintedUrlLength = 2000;
  const std::string escaped = escape_markup(url);
  body_ += "<p><a href=\"" + escaped + "\">" + format_text_html(label, text_layout_.language) + "</a></p>\n";
  if (url.size() <= kMaxPrintedUrlLength)
    body_ += "<p class=aside><a href=\"" + escaped + "\">" + escaped + "</a></p>\n";
}

std::string HtmlBuilder::build_html(const LocalizedText& title) const {
  return "<!doctype html>\n<html lang=" + std::string(get_language_info(text_layout_.language).html_tag) +
         ">\n<meta charset=utf-8>\n<meta name=viewport content=\"width=device-width\">\n"
         "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src "
         "'unsafe-inline'\">\n<title>" +
         escape_markup(text_layout_.translate(title)) + "</title>\n<style>" + std::string(kReportStyle) +
         "</style>\n" + body_ + "</html>\n";
}

}  // namespace coppice
