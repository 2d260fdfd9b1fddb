#include "views/layout/card.h"

#include "features/common/export_label.h"
#include "figures/markup.h"

namespace coppice {

namespace {

double find_pointer_x(const PlotArea& area) {
  return std::clamp(area.to_data_x(Ui::get_pointer_position().x), area.x_min, area.x_max);
}

}  // namespace

std::string Card::make_element_id(const char* element_kind) {
  const int index = element_counts_[element_kind]++;
  return id + "." + element_kind + (index > 0 ? std::to_string(index) : "");
}

bool Card::register_export(const std::string& extension, const LocalizedText& label) {
  auto& export_state = ui.get_widget_state<CardExportState>(id + ".export");
  if (std::ranges::contains(export_state.formats, extension, &CardExportState::Format::extension))
    return false;
  export_state.formats.push_back({extension, label});
  return requested_format == extension;
}

LocalizedText Card::make_export_caption() const {
  const LocalizedText state =
      format_model_state(context.document, *context.content, context.app.get_active_job());
  // The title of an open member's diagram is the member's name, with which `state` starts.
  const bool is_title_redundant = context.view.open_member && id == "tree.diagram";
  return join_label_parts({is_title_redundant ? LocalizedText() : title, subject, state});
}

Figure Card::make_figure() const {
  Figure figure(ui.get_text_layout());
  figure.is_export = requested_format == ".svg" || requested_format == ".png";
  return figure;
}

void Card::set_exported_file(const std::string& extension, const char* mime_type, std::string contents) {
  exported_file = {context.make_file_name(make_export_caption()) + extension, mime_type, std::move(contents)};
}

void Card::register_text_export(const std::string& extension, const LocalizedText& label,
                                const std::function<std::string()>& make_contents) {
  if (register_export(extension, label)) set_exported_file(extension, "text/plain", make_contents());
}

void Card::register_figure_export(const std::function<std::pair<Figure, Rect>()>& factory) {
  const bool is_svg_requested = register_export(".svg", "export.svg"_t);
  if (!register_export(".png", "export.png"_t) && !is_svg_requested) return;
  auto [figure, rect] = factory();
  rect = add_export_caption(figure, rect, make_export_caption());
  set_exported_file(requested_format, is_svg_requested ? "image/svg+xml" : "image/png",
                    format_figure_svg(figure, rect));
}

void Card::register_table_export(const std::function<TableModel()>& factory) {
  // A card may contain two tables, or a chart and a table.
  const int index = element_counts_["sheet"]++;
  const std::string extension = index > 0 ? " " + std::to_string(index + 1) + ".csv" : ".csv";
  if (!register_export(extension, index > 0 ? "export.second_csv"_t : "export.csv"_t)) return;
  const Language language = ui.get_text_layout().language;
  const TableModel table = factory();
  if (context.budget.has_pending_work() || context.content->is_stale) return;
  CardExportState::PartialCsv& partial = ui.get_widget_state<CardExportState>(id + ".export").partial_csv;
  const std::string caption = make_export_caption().translate(language);
  if (partial.revision != context.app.get_revision() || partial.caption != caption)
    partial = {context.app.get_revision(), caption};
  if (context.budget.run_task(
          [&](const Deadline& deadline) { return partial.writer.write_rows(table, language, deadline); }))
    set_exported_file(extension, "text/csv", std::exchange(partial, {}).writer.finish(table, language));
  partial.progress = partial.writer.get_written_row_count() / std::max<double>(table.row_count, 1);
}

void Card::add_calculation(const std::vector<LocalizedText>& lines) {
  if (!lines.empty() && !context.is_hidden(Area::Calculations)) draw_calculation_step(body, {lines});
}

void Card::add_figure(const LocalizedText& /*caption*/, Point /*size*/, const DrawFigure& draw_figure) {
  Figure figure = make_figure();
  draw_figure(figure, body);
  draw(figure, body);
}

void Card::add_step_chart(const LocalizedText& /*caption*/, const LineChart& chart) {
  if (const auto x = draw(chart, body); x && context.content->has_playback)
    context.emit(Seek{static_cast<std::size_t>(std::lround(std::max(*x, 0.0)))});
}

FigureResponse Card::draw(const Figure& figure, const Rect& rect) {
  register_figure_export([&] { return std::pair(figure, rect.inset(-8)); });
  constexpr std::size_t kMaxAccessibleHits = 120;
  constexpr std::array kKindNames{".node.", ".fold.", ".row.", ".member.", ".cell.", ".series."};
  const std::string figure_id = make_element_id("figure");
  constexpr std::size_t kMaxPaintedExportShapes = 20'000;
  if (!figure.is_export || figure.shapes.size() <= kMaxPaintedExportShapes) ui.paint(figure);
  FigureResponse response{.interaction = ui.handle_interaction(rect, {figure_id, Role::Figure, title})};
  if (const HitRegion* hit =
          response.interaction.hovered ? figure.hit_test(Ui::get_pointer_position()) : nullptr) {
    response.hovered = *hit;
    if (response.interaction.clicked) response.clicked = *hit;
    if (hit->kind != HitRegion::Kind::Cell) ui.cursor = "pointer";
    ui.set_tooltip(hit->description);
  }
  std::size_t accessible_count = 0;
  for (const HitRegion& hit : figure.hit_regions) {
    if (hit.description.empty() || !hit.rect.intersects(rect) || ++accessible_count > kMaxAccessibleHits)
      continue;
    const std::string hit_id =
        figure_id + kKindNames[static_cast<std::size_t>(hit.kind)] + std::to_string(hit.id);
    ui.add_accessibility_node(
        hit.rect.clip_to(rect),
        {hit_id, hit.kind == HitRegion::Kind::Cell ? Role::Text : Role::Button, hit.description});
    if (ui.input.action && ui.input.action->id == hit_id &&
        ui.input.action->kind == AccessibilityAction::Kind::Press)
      response.clicked = hit;
  }
  return response;
}

TableResponse Card::draw(const TableModel& table_model, const Rect& rect) {
  register_table_export([&] { return table_model; });

  return draw_table_view(ui, make_element_id("table"), rect, table_model);
}

std::optional<double> Card::draw(const LineChart& chart, const Rect& rect) {
  return draw_draggable_chart(chart, rect).transform([](const PlotArea& area) {
    return find_pointer_x(area);
  });
}

std::optional<PlotArea> Card::draw_draggable_chart(LineChart chart, const Rect& rect) {
  const auto make_series_key = [&](std::size_t index) {
    return id + "/" + (chart.series[index].id.empty() ? std::to_string(index) : chart.series[index].id);
  };
  for (std::size_t index = 0; index < chart.series.size(); ++index)
    chart.series[index].is_hidden ^= context.view.toggled_series.contains(make_series_key(index));
  Figure figure = make_figure();
  const PlotArea area = add_line_chart(figure, rect, chart);
  const auto [hovered_name, clicked_name, response] = draw(figure, rect);
  register_table_export([&] { return make_chart_table(chart); });
  if (clicked_name) context.emit(ToggleSeries{make_series_key(clicked_name->id)});
  const bool is_pressed_on_names = ImGui::GetIO().MouseClickedPos[0].x > area.rect.right + 6;
  if (clicked_name || (response.held ? is_pressed_on_names : !response.hovered || hovered_name)) return {};
  ui.set_tooltip(format_chart_values(chart, find_pointer_x(area)));
  // A pointer that is held still must not emit an action, and so request a frame, again and again.
  const ImVec2 movement = ImGui::GetIO().MouseDelta;
  const bool is_new_input = ImGui::IsMouseClicked(0) || movement.x != 0 || movement.y != 0;
  return (response.held && is_new_input && !ui.input.is_touch) || response.clicked ? std::optional(area)
                                                                                   : std::nullopt;
}

void Card::draw_note(Rect& rect, const LocalizedText& text, const TextStyle& style) {
  if (!text.empty()) rect.take_top(ui.draw_paragraph(make_element_id("note"), rect, text, style), 5);
}

void Card::draw_calculation_step(Rect& rect, const CalculationStep& step) {
  constexpr TextStyle kLineStyle{13};
  constexpr float kPadding = 5;
  float height =
      2 * kPadding +
      (step.note.empty() ? 0 : ui.measure_text_height(step.note, kTickStyle, rect.get_width() - 20));
  for (const LocalizedText& line : step.lines)
    height += ui.measure_text_height(line, kLineStyle, rect.get_width() - 20);
  const Rect frame_rect = rect.take_top(height, 6);
  ui.paint(RectShape{frame_rect, kSubtleFillColor, kTransparent, 6});
  Rect content_rect = frame_rect.inset(10, kPadding);
  for (const LocalizedText& line : step.lines)
    content_rect.top += ui.draw_paragraph(make_element_id("line"), content_rect, line, kLineStyle);
  if (!step.note.empty()) ui.draw_paragraph(make_element_id("aside"), content_rect, step.note, kTickStyle);
}

void Card::draw_placeholder(const LocalizedText& text) {
  const float width = std::min(body.get_width(), 340.0F);
  const Rect rect =
      Rect::from_center(body.get_center(), width, ui.measure_text_height(text, kCaptionStyle, width));
  Figure figure = make_figure();
  figure.add_paragraph(rect, text, kCaptionStyle, Align::Center);
  ui.paint(figure);
  ui.add_accessibility_node(rect, {make_element_id("note"), Role::Text, text});
}

Rect Card::allocate_toolbar_rect(float width) {
  if (toolbar.get_width() < width) toolbar = body.take_top(24, 4);
  return toolbar.take_right(std::min(width, toolbar.get_width()));
}

}  // namespace coppice
