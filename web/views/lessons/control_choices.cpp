#include "views/lessons/control_choices.h"

#include "import/builtin_datasets.h"
#include "views/common/setting_controls.h"
#include "views/layout/page_regions.h"
#include "views/layout/screen_views.h"

namespace coppice {
namespace {

struct ControlChoice {
  std::string id;
  LocalizedText label;
  std::optional<Setting> setting;
  bool is_of_base = false;
};

std::vector<ControlChoice> list_setting_choices(const ViewContext& context) {
  if (!context.has_valid_data()) return {};
  std::vector<ControlChoice> choices;
  const BuiltinDataset* dataset = find_builtin_dataset(context.document.data.builtin_id);
  if (dataset != nullptr && dataset->kind == DatasetKind::Generated)
    choices.push_back({"data.size", "data.size"_t});
  if (!choices.empty() && dataset->uses_noise) choices.push_back({"data.noise", "data.noise"_t});
  choices.append_range(std::array<ControlChoice, 2>{
      {{"data.label_noise", "data.label_noise"_t}, {"data.seed", "data.seed"_t}}});
  if (!find_model_source(context.document.screen)) return choices;
  choices.push_back({"model.type", "control.model_type"_t});
  const ModelSpec& spec = context.document.get_model_spec();
  for (const bool is_basic : {true, false}) {
    for (const Setting setting : list_relevant_settings(spec, context.get_schema(), is_basic, true, true))
      choices.push_back({"model." + std::string(get_info(setting).name), get_info(setting).label, setting});
  }
  if (!has_base_estimator(spec.type)) return choices;
  for (const Setting setting :
       list_relevant_settings(spec.get_base(), context.get_schema(), true, false, false))
    choices.push_back({"model.base." + std::string(get_info(setting).name),
                       "text.pair"_t("model.base"_t, get_info(setting).label), setting, true});
  return choices;
}

}  // namespace

std::vector<std::string> list_all_control_ids() {
  return {"playback", "narration", "scores", "screens", "data", "model"};
}

std::vector<std::string> draw_control_checkboxes(ViewContext& context, Form& form, const std::string& id,
                                                 std::vector<std::string> chosen_ids, bool is_compact) {
  const auto draw_choice = [&](const ControlChoice& choice) {
    const bool is_chosen = std::ranges::contains(chosen_ids, choice.id);
    if (draw_checkbox(context.ui, id + "." + choice.id, form.allocate_row(22, 2), choice.label, is_chosen))
      is_chosen ? void(std::erase(chosen_ids, choice.id)) : chosen_ids.push_back(choice.id);
  };
  const std::vector<std::string> ids = list_all_control_ids();
  const std::array labels{"control.playback"_t, "control.narration"_t, "control.scores"_t,
                          "brief.screens"_t,    "control.data"_t,      "control.model"_t};
  for (std::size_t index = 0; index < (is_compact ? 3 : ids.size()); ++index)
    draw_choice({ids[index], labels[index]});
  if (!form.draw_disclosure(id + ".more", "control.single"_t)) return chosen_ids;
  for (const ControlChoice& choice : list_setting_choices(context)) draw_choice(choice);
  form.allocate_row(0);
  return chosen_ids;
}

std::vector<std::string> list_chosen_settings(const ViewContext& context) {
  std::vector<std::string> ids;
  for (const ControlChoice& choice : list_setting_choices(context)) {
    if (context.document.layout.controls && context.document.layout.shows_control(choice.id))
      ids.push_back(choice.id);
  }
  return ids;
}

void draw_chosen_setting(ViewContext& context, Form& form, const std::string& id) {
  if (id.starts_with("data"))
    return draw_data_sliders(context, form, [&](std::string_view other_id) { return other_id == id; });
  if (id == "model.type") return draw_model_type_control(context, form);
  for (const ControlChoice& choice : list_setting_choices(context)) {
    if (choice.id != id || !choice.setting) continue;
    ModelSpec spec = context.document.get_model_spec();
    ModelSpec base = spec.get_base();
    draw_setting_control(form, choice.is_of_base ? "model.base" : "model", choice.is_of_base ? base : spec,
                         *choice.setting, context.get_schema());
    if (choice.is_of_base && base != spec.get_base()) spec.base_override = {base};
    if (spec != context.document.get_model_spec()) context.emit(SetModelSpec{spec});
  }
}

void draw_chosen_controls(ViewContext& context, Form& form) {
  const StepLayout& layout = context.document.layout;
  if (layout.shows_control("data") || layout.shows_control("model")) draw_screen_controls(context, form);
  for (const std::string& id : list_chosen_settings(context)) {
    if (!layout.shows_control(id.substr(0, id.find('.')))) draw_chosen_setting(context, form, id);
  }
}

}  // namespace coppice
