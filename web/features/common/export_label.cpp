#include "features/common/export_label.h"

namespace coppice {

LocalizedText join_label_parts(std::vector<LocalizedText> parts) {
  std::erase_if(parts, [](const LocalizedText& part) { return part.empty(); });
  return parts.empty() ? LocalizedText() : LocalizedText::join(parts, "text.comma"_t);
}

LocalizedText format_model_state(const Document& document, const ScreenContent& content, PendingJob* job) {
  std::vector parts{content.subject};
  if (content.steps) {
    const std::size_t step_count = content.steps->step_count;
    const std::size_t step = document.get_playhead().get_clamped_step(step_count);
    const LocalizedText counter = content.steps->counter_format(step, step_count);
    parts.push_back(step < step_count ? "export.partial"_t(counter) : counter);
  }
  if (job != nullptr && !job->get_job().is_finished()) {
    parts.push_back("export.unfinished"_t(
        "steps.trained"_t(job->get_job().get_completed_count(), job->get_job().get_task_count())));
  } else if (content.steps && !content.steps->is_complete) {
    parts.push_back("export.still_training"_t);
  }
  return join_label_parts(std::move(parts));
}

Rect add_export_caption(Figure& figure, Rect rect, const LocalizedText& caption) {
  constexpr float kMinWidth = 240;
  constexpr float kPadding = 8;
  rect.right = std::max(rect.right, rect.left + kMinWidth);
  const Rect caption_rect{rect.left + kPadding, rect.bottom, rect.right - kPadding, rect.bottom};
  rect.bottom += figure.add_paragraph(caption_rect, caption, kTickStyle) + kPadding;
  return rect;
}

}  // namespace coppice
