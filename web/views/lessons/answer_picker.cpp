#include "views/lessons/answer_picker.h"

#include "document/actions/authoring_actions.h"
#include "features/tree/tree_cards.h"
#include "grading/marking.h"
#include "support/number_tokens.h"

namespace coppice {
namespace {

struct PickerState {
  std::optional<std::size_t> step;  // set while a value is being picked for it
  std::string text;                 // what was clicked or typed; empty until then
  std::optional<NodeId> node;       // where `text` was clicked
  bool is_clicked = false;          // in this frame
};

struct PickedText {
  std::string text;
  Rect rect;
};

std::vector<std::string> list_pickable_names(const Schema& schema) {
  std::vector<std::string> names = schema.classes;
  for (const Feature& feature : schema.features) names.push_back(feature.name);
  return names;
}

// Returns the longest name, or else the number, that `label` shows at `x`.
std::optional<PickedText> find_picked_text(const ViewContext& context, const LabelShape& label, float x) {
  const auto locate = [&](std::size_t begin, std::size_t end) {
    const auto measure = [&](std::size_t size) {
      return label.anchor.x + context.ui.get_text_layout().measure_string_width(
                                  std::string_view(label.text).substr(0, size), label.style);
    };
    return Rect{measure(begin) - 2, label.anchor.y, measure(end) + 2, label.anchor.y}.with_height(
        label.style.size + 6);
  };
  std::optional<PickedText> picked;
  const auto consider = [&](const std::string& text, const Rect& rect) {
    if (rect.left <= x && x <= rect.right && (!picked || rect.get_width() > picked->rect.get_width()))
      picked = {text, rect};
  };
  for (const std::string& name : list_pickable_names(context.get_schema())) {
    const std::string displayed = context.ui.get_text_layout().translate(name);
    for (std::size_t begin = label.text.find(displayed); begin != std::string::npos;
         begin = label.text.find(displayed, begin + 1))
      consider(name, locate(begin, begin + displayed.size()));
  }
  for (const NumberToken& token : find_number_tokens(label.text)) {
    const std::size_t begin = token.begin - (token.begin > 0 && label.text[token.begin - 1] == '-' ? 1 : 0);
    consider(label.text.substr(begin, token.end - begin), locate(begin, token.end));
  }
  return picked;
}

// The path of `node`, or else of the node or round that the screen is about.
std::string get_focus_path(const ViewContext& context, std::optional<NodeId> node) {
  const Document& document = context.document;
  std::string path = "tree";
  if (document.screen == Screen::Boosting) {
    const std::size_t round_count = context.document.get_playhead().get_clamped_step(
        context.content->steps.value_or(StepBarProps()).step_count);
    path = "rounds/" + (context.view.open_member ? std::to_string(context.view.open_member->index) + "/tree"
                                                 : std::to_string(std::max<std::size_t>(round_count, 1) - 1));
  }
  if (const TreeViewModel* tree =
          context.app.get_screen() != nullptr ? context.app.get_screen()->get_displayed_tree() : nullptr) {
    for (const std::uint32_t branch : get_branch_path(
             tree->get_displayed_tree(),
             node && *node < tree->get_displayed_tree().size() ? *node : get_explained_node(*tree, document)))
      path += "/children/" + std::to_string(branch);
  }
  return path;
}

void set_picked_answer(const ViewContext& context, std::size_t step, const std::string& path,
                       std::optional<double> fixed_answer) {
  context.emit(EditDraft{[=](Lesson& lesson) {
    std::optional<LessonQuestion>& question = lesson.steps[step].question;
    if (!question) return;
    // A first answer starts out masked.
    question->masks_answer = !path.empty() && (question->masks_answer || question->answer_path.empty());
    question->set_answer_path(path);
    question->answer = fixed_answer;
  }});
  context.ui.get_widget_state<PickerState>("picker") = {};
}

void draw_matches(ViewContext& context, Form& form, std::size_t step, const std::string& text,
                  std::optional<NodeId> node) {
  const std::string focus = get_focus_path(context, node);
  const auto* matches = context.app.lesson_queries.find_answers(
      *context.document.teacher.draft, {LessonQuery::Kind::Values, "", step, text, focus});
  if (matches == nullptr) return form.draw_note("picker.status", "page.preparing"_t);
  for (const ExpectedAnswer& match : *matches) {
    const bool is_node_title =
        node && (match.path == focus + "/feature" || match.path == focus + "/threshold" ||
                 match.path == focus + "/prediction");
    if (is_node_title || matches->size() == 1)
      return set_picked_answer(context, step, match.path, std::nullopt);
  }
  form.draw_note("picker.status", matches->empty() ? "picker.no_match"_t(text) : "picker.which"_t(text),
                 kCaptionStyle.with_color(kTextColor));
  for (std::size_t index = 0; index < matches->size(); ++index) {
    const LocalizedText& description = (*matches)[index].description;
    const Rect rect = form.allocate_row(
        context.ui.measure_text_height(description, kCaptionStyle, form.allocate_row(0, 0).get_width() - 16) +
            6,
        4);
    const WidgetResponse response = context.ui.handle_interaction(
        rect, {"picker.match." + std::to_string(index), Role::Button, description});
    Figure figure(context.ui.get_text_layout());
    figure.add_shape(RectShape{rect, response.hovered ? kAccentFillColor : kSurfaceColor, kOutlineColor, 6});
    figure.add_paragraph(rect.inset(8, 3), description, kCaptionStyle.with_color(kTextColor));
    context.ui.paint(figure);
    if (response.clicked) set_picked_answer(context, step, (*matches)[index].path, std::nullopt);
  }
  if (const std::optional<double> number = parse_answer_number(text);
      number && form.draw_buttons({{"picker.fixed", "picker.fixed"_t(text), ButtonProps::Kind::Flat}}))
    set_picked_answer(context, step, "", number);
}

void draw_current_answer(ViewContext& context, Form& form, std::size_t step) {
  const Lesson& lesson = *context.document.teacher.draft;
  const LessonQuestion& question = lesson.get_question(step);
  const AnswerKey* key = context.app.find_answer_key(lesson, "");
  const ExpectedAnswer expected =
      get_expected_answer(question, key != nullptr ? (*key)[step] : ExpectedAnswer());
  if (!expected.has_value()) return;
  const LocalizedText value = format_expected_answer(question, expected, context.get_language());
  form.draw_note(
      "picker.answer",
      question.answer ? "picker.fixed_answer"_t(value) : "picker.answer"_t(expected.description, value),
      kCaptionStyle.with_color(kTextColor));
}

}  // namespace

void draw_answer_picker(ViewContext& context, Form& form, std::size_t step) {
  auto& state = context.ui.get_widget_state<PickerState>("picker");
  if (state.step != step) {
    state = {};
    draw_current_answer(context, form, step);
    if (!form.draw_buttons({{"picker.start", "picker.start"_t,
                             context.document.teacher.draft->get_question(step).answer_path.empty()
                                 ? ButtonProps::Kind::Primary
                                 : ButtonProps::Kind::Outlined}}))
      return;
    state.step = step;
    context.emit(StopPlayback{});
    return context.emit(CaptureStepState{});
  }
  form.draw_note("picker.about", "picker.about"_t, kCaptionStyle.with_color(kAccentDarkColor));
  Rect row_rect = form.allocate_row(kControlHeight);
  const bool is_canceled = draw_button_at_right(context.ui, row_rect, {"picker.cancel", "steps.cancel"_t}) ||
                           context.ui.consume_key("Escape");
  if (const auto typed = draw_text_field(context.ui, row_rect,
                                         {"picker.text", "picker.type"_t, state.text, "picker.type"_t})) {
    const std::vector<std::string> names = list_pickable_names(context.get_schema());
    const auto name = std::ranges::find(names, *typed, [&](const std::string& source) {
      return context.ui.get_text_layout().translate(source);
    });
    state.text = name != names.end() ? *name : *typed;
    state.node.reset();
  }
  if (!state.text.empty()) draw_matches(context, form, step, std::string(state.text), state.node);
  if (is_canceled) state = {};
  if (!state.step) return;

  // The editor is drawn before the cards, so this region takes the pointer from all of their controls.
  const Rect editor_rect = Ui::get_clip_rect();
  ImGui::PushClipRect({0, 50}, ImGui::GetIO().DisplaySize, false);
  const bool is_outside_editor = !editor_rect.inset(-12, 0).contains(Ui::get_pointer_position());
  if (const WidgetResponse response =
          is_outside_editor ? Ui::track_pointer("picker.screen", context.ui.screen_rect) : WidgetResponse();
      response.hovered) {
    context.ui.get_painter().probe_point = Ui::get_pointer_position();
    state.is_clicked = response.clicked;
  }
  ImGui::PopClipRect();
}

void finish_answer_picking(ViewContext& context) {
  auto& state = context.ui.get_widget_state<PickerState>("picker");
  if (state.step != context.document.teacher.edited_step) state = {};
  Painter& painter = context.ui.get_painter();
  const std::optional<Point> point = std::exchange(painter.probe_point, std::nullopt);
  const std::optional<LabelShape> label = std::exchange(painter.probed_label, std::nullopt);
  const std::optional<NodeId> node = std::exchange(painter.probed_node, std::nullopt);
  const bool is_clicked = std::exchange(state.is_clicked, false);
  if (!point) return;
  context.ui.set_tooltip({});
  const std::optional<PickedText> picked = label ? find_picked_text(context, *label, point->x) : std::nullopt;
  context.ui.cursor = picked ? "pointer" : "crosshair";
  if (!picked) return;
  context.ui.paint(RectShape{picked->rect, kAccentColor.with_opacity(0.15F), kAccentColor, 4, 2});
  if (is_clicked) state = {state.step, picked->text, node};
}

}  // namespace coppice
