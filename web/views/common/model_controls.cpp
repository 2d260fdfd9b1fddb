// Sidebar controls for the current screen's model.
#include "document/displayed_experiment.h"
#include "views/common/setting_controls.h"
#include "views/layout/page_regions.h"

namespace coppice {

void draw_model_type_control(ViewContext& context, Form& form) {
  const ModelSpec& spec = context.document.get_model_spec();
  const std::vector<ModelType> types = list_model_types(get_descriptor(spec.type).family);
  std::vector<LocalizedText> labels;
  labels.reserve(types.size());
  for (const ModelType type : types) labels.push_back(get_descriptor(type).short_label);
  const std::size_t current_index = std::ranges::find(types, spec.type) - types.begin();
  if (const auto selected_index =
          draw_segmented_control(context.ui, "model.type", form.allocate_row(30, 10), labels, current_index))
    context.emit(SetModelType{types[*selected_index]});
  draw_substitution_note(form, "model", spec.type, context.get_schema());
}

void draw_model_controls(ViewContext& context, Form& form) {
  form.draw_heading("model.heading", "model.heading"_t);
  draw_model_type_control(context, form);
  draw_active_model_settings(context, form);
}

void draw_model_actions(ViewContext& context, Form& form) {
  const ModelSpec model = adapt_to_schema(make_displayed_model_spec(context.document), context.get_schema());
  const std::vector<ModelSpec>& pinned = context.document.compare.pinned_models;
  const bool is_pinned = std::ranges::contains(pinned, model);
  Rect row_rect = form.allocate_row(28);
  const ButtonProps pin_button{"model.pin",
                               is_pinned ? "model.pinned"_t : "model.pin"_t,
                               ButtonProps::Kind::Flat,
                               is_pinned ? Icon::Check : Icon::Plus,
                               false,
                               is_pinned || pinned.size() >= kMaxPinnedModels};
  if (draw_button(context.ui, row_rect.take_left(row_rect.get_width() / 2), pin_button))
    context.emit(PinModel{model});
  // The script contains the table and the scores.
  if (!context.is_hidden(Area::Data) && context.content->model_mask.empty() &&
      draw_button(context.ui, row_rect,
                  {"model.sklearn", "scikit-learn", ButtonProps::Kind::Flat, Icon::Download})) {
    context.emit(ShowMessage{"message.writing_script"_t});
    context.host.save_sklearn_script(context.make_file_name(get_descriptor(model.type).name),
                                     context.ui.get_text_layout().language);
  }
  if (context.document.screen == Screen::Voting && context.document.voting.source != MemberSource::Bagging &&
      context.document.voting.source != MemberSource::Boosting &&
      draw_button(context.ui, form.allocate_row(28),
                  {"model.evaluate", "model.evaluate"_t, ButtonProps::Kind::Flat, Icon::Right}))
    context.emit(OpenModel{model, true});
}

}  // namespace coppice
