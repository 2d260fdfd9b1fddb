// Lays out cards in rows, or stacked on a narrow screen, and draws their frames.
#include "document/bundled_lessons.h"
#include "views/layout/card_export.h"
#include "views/layout/page_regions.h"
#include "views/layout/screen_views.h"
#include "widgets/scroll.h"

namespace coppice {
namespace {

constexpr float kGutter = 10;
constexpr float kTabGap = 14;
constexpr TextStyle kTabTitleStyle{14, kTextColor, true};

void draw_card_tabs(ViewContext& context, const CardSpec& spec, Rect& header_rect,
                    std::size_t current_index) {
  Ui& ui = context.ui;
  std::vector<LocalizedText> titles;
  float required_width = -kTabGap;
  for (const Tab& tab : spec.tabs)
    required_width +=
        ui.get_text_layout().measure_width(titles.emplace_back(tab.title),
                                           kTabTitleStyle.with_bold(&tab == &spec.tabs[current_index])) +
        kTabGap;
  if (spec.tabs.size() == 1) {
    const Rect rect = header_rect.take_left(std::min(required_width + 1, header_rect.get_width()), kTabGap);
    ui.draw_label(rect, titles[0], kTabTitleStyle);
    return ui.add_accessibility_node(rect, {spec.id + ".title", Role::Heading, titles[0]});
  }
  if (required_width > header_rect.get_width()) {
    const SelectProps menu = make_select_props(spec.id + ".tabs", "card.show"_t, titles, current_index);
    if (const auto selected_index = draw_select(
            ui,
            header_rect.take_left(std::min(menu.measure_width(ui), header_rect.get_width()), 6).inset(0, -1),
            menu))
      context.emit(SelectTab{spec.id, spec.tabs[*selected_index].id});
    return;
  }
  for (const Tab& tab : spec.tabs) {
    const bool is_selected = &tab == &spec.tabs[current_index];
    const Rect rect = header_rect.take_left(
        ui.get_text_layout().measure_width(tab.title, kTabTitleStyle.with_bold(is_selected)), kTabGap);
    const WidgetResponse response = ui.handle_interaction(
        rect.inset(-4, 0),
        {.id = spec.id + ".tab." + tab.id, .role = Role::Tab, .label = tab.title, .selected = is_selected});
    ui.draw_label(
        rect, tab.title,
        is_selected ? kTabTitleStyle : kBodyStyle.with_color(response.hovered ? kTextColor : kMutedColor));
    if (is_selected)
      ui.paint(RectShape{{rect.left, rect.bottom - 1, rect.right, rect.bottom + 1}, kAccentColor});
    if (response.clicked) context.emit(SelectTab{spec.id, tab.id});
  }
}

// Returns the tab that the user selected, or else the card's default.
std::size_t find_current_tab(const ViewState& view, const CardSpec& spec) {
  for (const std::string& id : {view.get_tab(spec.id), spec.default_tab_id}) {
    if (const auto tab = std::ranges::find(spec.tabs, id, &Tab::id); tab != spec.tabs.end())
      return tab - spec.tabs.begin();
  }
  return 0;
}

void draw_tab_contents(Card& card, const CardSpec& spec, const Tab& tab) {
  if (spec.is_calculation && card.context.is_hidden(Area::Calculations))
    return card.draw_placeholder("brief.is_hidden"_t);
  const CardView* view = find_card_view(card.id);
  if (view != nullptr || !tab.is_scrolled) return view != nullptr ? view->draw(card) : tab.write(card);
  card.is_scrolled = true;
  draw_scroll_area(card.ui, card.id, Rect(card.body), [&](const Rect& rect) {
    card.body = rect;
    tab.write(card);
    return card.body.top - rect.top;
  });
}

}  // namespace

void draw_card(ViewContext& context, const CardSpec& spec, Rect rect) {
  Ui& ui = context.ui;
  rect = {std::round(rect.left), std::round(rect.top), std::round(rect.right), std::round(rect.bottom)};
  ui.paint(RectShape{rect, kSurfaceColor, kBorderColor, 10});
  const std::size_t current_index = find_current_tab(context.view, spec);

  Rect body = rect.inset(14, 10);
  Rect header_rect = body.take_top(24, 7);
  header_rect.right += 6;
  const bool is_enlarged = context.view.maximized_card == spec.id;
  const bool has_tools = !is_presenting(context.document) && !context.document.layout.is_embedded;
  if (has_tools &&
      draw_button_at_right(ui, header_rect,
                           {spec.id + ".enlarge", is_enlarged ? "card.shrink"_t : "card.enlarge"_t,
                            ButtonProps::Kind::Flat, is_enlarged ? Icon::Shrink : Icon::Enlarge, true}))
    context.emit(MaximizeCard{is_enlarged ? "" : spec.id});
  const Tab& tab = spec.tabs[current_index];
  const std::string id = spec.id + "." + tab.id;
  auto& export_state = ui.get_widget_state<CardExportState>(id + ".export");
  if (has_tools) draw_export_menu(context, spec.id + ".export", header_rect, export_state);
  export_state.formats.clear();
  draw_card_tabs(context, spec, header_rect, current_index);
  ui.paint(ClipShape{rect});
  Card card(context, id, tab.title, body, header_rect);
  card.subject = spec.subject;
  const TextMaskScope mask(&context.content->get_mask(context.document.screen, tab));
  draw_and_export(card, export_state, [&] { draw_tab_contents(card, spec, tab); });
  ui.paint(ClipShape{});
}

namespace {

// Sets `named_rect` to the first card that the lesson step names.
float draw_stacked_cards(ViewContext& context, Rect rect, const std::vector<CardRow>& rows,
                         std::optional<Rect>& named_rect) {
  const float start_y = rect.top;
  const std::size_t column_count = rect.get_width() >= 700 ? 2 : 1;
  const float width = (rect.get_width() - kGutter * (column_count - 1)) / column_count;
  std::vector<std::pair<const CardSpec*, float>> cards;  // with their heights
  for (const CardRow& row : rows) {
    const float height = &row == rows.data() && !context.ui.is_short() ? 380 : 310;
    for (const CardSpec& spec : row.cards) {
      if (spec.is_stacked_first) {
        cards.emplace(cards.begin(), &spec, column_count == 1 ? 200 : 380);
      } else {
        cards.emplace_back(&spec, spec.is_tall ? 560 : height);
      }
    }
  }
  Rect row_rect;
  for (std::size_t index = 0; index < cards.size(); ++index) {
    if (index % column_count == 0) row_rect = rect.take_top(cards[index].second, kGutter);
    if (!named_rect && is_named_by_lesson(context, *cards[index].first)) named_rect = row_rect;
    draw_card(context, *cards[index].first, row_rect.take_left(width, kGutter));
  }
  return rect.top - kGutter - start_y;
}

float draw_card_rows(ViewContext& context, Rect rect, const std::vector<CardRow>& rows) {
  const float height = std::max(rect.get_height(), rows.size() > 1 ? 500.0F : 300.0F);
  for (const CardRow& row : rows) {
    Rect row_rect = rect.take_top(row.height * (height - kGutter * (rows.size() - 1)), kGutter);
    const float width = row_rect.get_width() - kGutter * (row.cards.size() - 1);
    for (const CardSpec& spec : row.cards)
      draw_card(context, spec, row_rect.take_left(spec.width * width, kGutter));
  }
  return height;
}

}  // namespace

void draw_card_grid(ViewContext& context, Rect rect, const std::vector<CardRow>& rows,
                    const std::function<void(Rect&)>& draw_header) {
  const bool scrolls_header =
      context.ui.is_short() || (context.ui.is_narrow() && is_simple_view(context.document));
  if (!scrolls_header) draw_header(rect);
  for (const CardRow& row : rows) {
    const auto enlarged_card = std::ranges::find(row.cards, context.view.maximized_card, &CardSpec::id);
    if (enlarged_card == row.cards.end()) continue;
    draw_card(context, *enlarged_card, rect);
    if (context.ui.consume_key("Escape")) context.emit(MaximizeCard{});
    return;
  }
  const std::string id =
      "desk." + std::to_string(static_cast<int>(context.document.screen)) + "." +
      std::to_string(context.content->mode_selector.value_or(ModeSelector()).selected_index);
  std::optional<Rect> named_rect;
  float content_top = 0;
  draw_scroll_area(context.ui, id, rect, [&](const Rect& content_rect) {
    content_top = content_rect.top;
    Rect available_rect = content_rect;
    if (scrolls_header) draw_header(available_rect);
    return available_rect.top - content_top +
           (context.ui.is_narrow() ? draw_stacked_cards(context, available_rect, rows, named_rect)
                                   : draw_card_rows(context, available_rect, rows));
  });
  if (const std::optional<LessonPosition>& lesson = context.document.lesson; lesson && named_rect) {
    const float top = named_rect->top - content_top;
    scroll_into_view(context.ui, id, rect, top, top + named_rect->get_height(),
                     std::hash<std::string>()(lesson->lesson_id) + lesson->step);
  }
}

}  // namespace coppice
