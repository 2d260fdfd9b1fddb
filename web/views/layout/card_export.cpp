#include "views/layout/card_export.h"

namespace coppice {
namespace {

// Returns the steps to show, last first. A long sequence keeps its first steps, where most happens, and then
// skips more and more.
std::vector<std::size_t> list_animation_steps(std::size_t step_count) {
  std::vector<std::size_t> steps;
  for (std::size_t step = 0; step < step_count; step += 1 + step / 12) steps.push_back(step);
  steps.push_back(step_count);
  std::ranges::reverse(steps);
  return steps;
}

// The card gets its own budget, so that the pending work of other cards and of training does not delay the
// export. Returns false until everything in the file has been computed.
bool draw_for_export(Card& card, const std::string& format, const std::function<void()>& draw_contents) {
  constexpr double kExportBudgetMilliseconds = 20;
  ViewContext& context = card.context;
  const FrameBudget frame_budget = std::exchange(context.budget, FrameBudget(kExportBudgetMilliseconds));
  context.budget.is_export = true;
  card.requested_format = format;
  draw_contents();
  const bool is_pending =
      std::exchange(context.budget, frame_budget).has_pending_work() || context.content->is_stale;
  context.budget.request_frame();
  return !is_pending;
}

// Exports one step per frame, and at last returns to the step that the user was at.
void advance_animation(Card& card, CardExportState::Animation& animation,
                       const std::function<void()>& draw_contents) {
  ViewContext& context = card.context;
  const std::size_t step_count = context.content->steps.value_or(StepBarProps()).step_count;
  const std::size_t step = std::min(animation.remaining_steps.back(), step_count);
  if (context.document.get_playhead().get_clamped_step(step_count) != step) {
    context.emit(Seek{step});
    return draw_contents();
  }
  if (!draw_for_export(card, ".svg", draw_contents)) return;
  // Before its first step, a card may have only a placeholder.
  if (card.exported_file) animation.frames.push_back(card.exported_file->contents);
  animation.remaining_steps.pop_back();
  if (!animation.remaining_steps.empty()) return;
  context.host.save_animation(
      context.make_file_name(card.title) + ".gif",
      write_json_to_string([&](JsonWriter& json) { json.write_array(animation.frames); }));
  context.emit(Seek{animation.initial_step});
  animation = {};
}

}  // namespace

void draw_export_menu(ViewContext& context, const std::string& id, Rect& header_rect,
                      CardExportState& state) {
  // Hiding the card cancels a pending export.
  if (std::exchange(state.last_frame_index, ImGui::GetFrameCount()) + 1 != ImGui::GetFrameCount()) {
    state.requested_format.clear();
    state.animation = {};
    state.partial_csv = {};
  }
  if (state.formats.empty()) return;
  const ButtonProps button{id, "card.export"_t, ButtonProps::Kind::Flat, Icon::Download, true};
  draw_command_menu(context.ui, header_rect.take_right(button.measure_width(context.ui)), button, [&] {
    std::vector<MenuCommand> commands;
    commands.reserve(state.formats.size() + 1);
    for (const CardExportState::Format& format : state.formats)
      commands.push_back({{format.label}, [&, extension = format.extension] {
                            context.emit(StopPlayback{});
                            state.requested_format = extension;
                          }});
    const StepBarProps steps = context.content->steps.value_or(StepBarProps());
    if (steps.step_count > 0 && steps.is_complete && context.content->has_playback &&
        std::ranges::contains(state.formats, ".svg", &CardExportState::Format::extension))
      commands.push_back({{"export.animation"_t}, [&, step_count = steps.step_count] {
                            context.emit(StopPlayback{});
                            state.animation = {list_animation_steps(step_count),
                                               context.document.get_playhead().get_clamped_step(step_count)};
                          }});
    return commands;
  });
}

void draw_and_export(Card& card, CardExportState& state, const std::function<void()>& draw_contents) {
  if (!state.animation.remaining_steps.empty())
    return advance_animation(card, state.animation, draw_contents);
  if (state.requested_format.empty()) return draw_contents();
  const Rect body = card.body;
  if (!draw_for_export(card, state.requested_format, draw_contents)) {
    if (state.partial_csv.progress == 0) return;
    card.ui.paint(RectShape{body.inset(-6), kSurfaceColor});
    card.ui.draw_paragraph(card.id + ".export.progress", body,
                           "export.progress"_t(format_percent(state.partial_csv.progress)), kBodyStyle);
    return;
  }
  state.requested_format.clear();
  if (!card.exported_file) return;
  auto& [name, mime_type, contents] = *card.exported_file;
  // A figure's labels are masked already, and its coordinates must not be.
  if (mime_type.starts_with("text/")) contents = apply_text_mask(std::move(contents));
  mime_type == "image/png" ? card.context.host.save_png(name, contents)
                           : card.context.host.save_file(name, mime_type, contents);
}

}  // namespace coppice
