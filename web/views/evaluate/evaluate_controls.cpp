// Sidebar controls of the Evaluate screen.
#include "views/common/setting_controls.h"
#include "views/layout/page_regions.h"

namespace coppice {

void draw_positive_class_select(ViewContext& context, Form& form) {
  const Schema& schema = context.get_schema();
  context.ui.draw_with_lock(!context.is_open(Area::Data), [&] {
    if (const auto index = form.draw_select_row(
            make_select_props("evaluate.positive", "evaluate.positive"_t,
                              {schema.classes.begin(), schema.classes.end()}, schema.positive_class),
            "evaluate.positive.help"_t))
      context.emit(SetPositiveClass{schema.classes[*index]});
  });
}

void draw_evaluation_controls(ViewContext& context, Form& form) {
  const Schema& schema = context.get_schema();
  form.draw_heading("evaluate.heading", "screen.evaluate"_t);
  context.ui.draw_with_lock(!context.is_open(Area::Screens), [&] {
    if (const auto index = form.draw_select_row(
            make_select_props("evaluate.source", "model.heading"_t,
                              {get_screen_title(Screen::Tree), get_screen_title(Screen::Bagging),
                               get_screen_title(Screen::Boosting), "evaluate.other"_t},
                              std::to_underlying(context.document.evaluated_source)),
            "evaluate.source.help"_t))
      context.emit(SetEvaluatedSource{static_cast<ModelSource>(*index)});
  });
  if (schema.is_regression()) return;
  draw_positive_class_select(context, form);
  if (context.is_hidden(Area::Model)) return;
  context.ui.draw_with_lock(!context.is_open(Area::Model), [&] {
    ModelSpec spec = context.document.get_model_spec();
    draw_setting_control(form, "model", spec, Setting::ClassWeight, schema);
    if (spec != context.document.get_model_spec()) context.emit(SetModelSpec{spec});
  });
}

void draw_evaluated_model_controls(ViewContext& context, Form& form) {
  if (context.document.evaluated_source != ModelSource::Other) return draw_model_controls(context, form);
  ModelSpec spec = context.document.other_model;
  form.draw_heading("model.heading", "model.heading"_t);
  draw_model_type_select(form, "model.other", spec, context.get_schema(), true);
  draw_substitution_note(form, "model", spec.type, context.get_schema());
  if (spec != context.document.other_model) context.emit(SetModelSpec{spec});
  draw_active_model_settings(context, form);
}

}  // namespace coppice
