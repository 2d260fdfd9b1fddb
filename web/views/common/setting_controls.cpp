#include "views/common/setting_controls.h"

namespace coppice {
namespace {

void draw_number_setting(Form& form, const std::string& id, ModelSpec& spec, const SettingInfo& setting_info,
                         const SettingValue& value, const Schema& schema) {
  const auto* number = std::get_if<double>(&value);
  NumberSliderProps props{id,
                          get_setting_label(spec.type, setting_info.id),
                          setting_info.help,
                          number != nullptr ? *number : kMissing,
                          get_slider_values(setting_info.id, schema),
                          setting_info.range,
                          setting_info.unset_label};
  props.as_percent = setting_info.is_percentage;
  if (setting_info.id == Setting::BaseScore && !schema.is_regression())
    props.range = {0, 0.999999, false, true};
  if (const auto new_value = form.draw_number_slider(props))
    spec.overrides[setting_info.id] = is_missing(*new_value) ? SettingValue() : *new_value;
}

void draw_choice_setting(Form& form, const std::string& id, ModelSpec& spec, const SettingInfo& setting_info,
                         const SettingValue& value, const Schema& schema) {
  std::vector<SettingValue> values;
  std::vector<LocalizedText> labels;
  const auto add_option = [&](SettingValue option_value, LocalizedText label) {
    if (!is_setting_compatible(spec, setting_info.id, option_value, schema) && option_value != value) return;
    values.push_back(std::move(option_value));
    labels.push_back(std::move(label));
  };
  if (setting_info.kind == SettingInfo::Kind::ChoiceOrWeights) add_option({}, setting_info.unset_label);
  for (const Choice& choice : setting_info.choices) {
    // Bagging members have equal weights, so the weighted methods are redundant.
    const bool is_hidden = setting_info.id == Setting::Combine && choice.name.starts_with("weighted");
    if (!is_hidden || value == SettingValue(std::string(choice.name)))
      add_option(std::string(choice.name), choice.label);
  }
  if (setting_info.kind == SettingInfo::Kind::ClassName) {
    add_option({}, setting_info.unset_label);
    for (const std::string& name : schema.classes) add_option(name, name);
  }
  if (setting_info.kind == SettingInfo::Kind::ChoiceOrWeights)
    add_option(std::holds_alternative<ClassWeights>(value) ? value : ClassWeights(), "class_weight.custom"_t);
  if (setting_info.kind == SettingInfo::Kind::ChoiceOrNumber) {
    if (setting_info.id == Setting::Alpha) {
      constexpr std::size_t kTypicalAlphaIndex = 5;
      add_option(std::holds_alternative<double>(value)
                     ? value
                     : get_slider_values(Setting::Alpha, schema)[kTypicalAlphaIndex],
                 "alpha.given"_t);
    } else {
      for (const double count : get_slider_values(setting_info.id, schema))
        add_option(count, format_significant(count));
    }
    if (!std::ranges::contains(values, value)) add_option(value, format_significant(std::get<double>(value)));
  }
  const std::size_t current_index = std::ranges::find(values, value) - values.begin();
  if (const auto selected_index = form.draw_select_row(
          make_select_props(id, setting_info.label, labels, current_index), setting_info.help))
    spec.overrides[setting_info.id] = values[*selected_index];
}

void draw_class_weight_fields(Form& form, const std::string& id, ModelSpec& spec, ClassWeights weights,
                              const Schema& schema) {
  for (const std::string& name : schema.classes) {
    const auto weight = form.draw_number_slider({id + "." + std::to_string(&name - schema.classes.data()),
                                                 "class_weight.of"_t(name),
                                                 {},
                                                 weights.contains(name) ? weights.at(name) : 1,
                                                 {0.1, 0.2, 0.5, 1, 2, 3, 5, 10, 20, 50, 100},
                                                 kClassWeightRange});
    if (!weight) continue;
    weights[name] = *weight;
    spec.overrides[Setting::ClassWeight] = weights;
  }
}

// Draws the controls of a base or meta learner. Writes `stored_specs` only when `nested_spec` is edited.
void draw_nested_model_controls(Form& form, const std::string& id, const LocalizedText& title,
                                ModelSpec nested_spec, std::vector<ModelSpec>& stored_specs,
                                const Schema& schema) {
  const ModelSpec original_spec = nested_spec;
  form.draw_heading(id + ".heading", title);
  // Two levels of ensemble are enough for two-phase learning, and a third would be too slow to train.
  draw_model_type_select(form, id + ".type", nested_spec, schema, !id.ends_with(".base.base"));
  draw_substitution_note(form, id, nested_spec.type, schema);
  draw_model_settings(form, id, nested_spec, schema);
  if (nested_spec != original_spec) stored_specs = {nested_spec};
}

}  // namespace

std::vector<Setting> list_relevant_settings(const ModelSpec& spec, const Schema& schema, bool basic,
                                            bool is_top_level, bool is_scored) {
  const ModelSpec effective_spec = adapt_to_schema(spec, schema);
  std::vector<Setting> relevant_settings;
  for (const SettingInfo& setting_info : get_settings()) {
    if ((setting_info.id == Setting::ClassWeight || setting_info.id == Setting::Cutoff) && !is_scored &&
        (is_top_level || !spec.overrides.contains(setting_info.id)))
      continue;
    if (setting_info.is_basic(effective_spec.type, is_top_level) == basic &&
        is_setting_relevant(setting_info, effective_spec, schema))
      relevant_settings.push_back(setting_info.id);
  }
  return relevant_settings;
}

void draw_substitution_note(Form& form, const std::string& id, ModelType type, const Schema& schema) {
  if (const LocalizedText notice = explain_substitution(type, schema); !notice.empty())
    form.draw_note(id + ".substitution", notice, kTickStyle);
}

std::vector<ModelType> list_member_types(Task task, bool include_ensembles) {
  std::vector<ModelType> types;
  for (const bool ensemble_pass : {false, true}) {
    for (const ModelDescriptor& type : get_model_descriptors()) {
      if (is_ensemble(type.algorithm) == ensemble_pass && (include_ensembles || !ensemble_pass) &&
          type.supports_task(task) && !has_member_list(type.type) && !is_duplicate_type(type.type, task))
        types.push_back(type.type);
    }
  }
  return types;
}

void draw_model_type_select(Form& form, const std::string& id, ModelSpec& spec, const Schema& schema,
                            bool include_ensembles) {
  constexpr double kNestedEstimatorCount = 10;
  const ModelType effective_type = adapt_to_schema(spec, schema).type;
  std::vector<ModelType> types = list_member_types(schema.task, include_ensembles);
  if (!std::ranges::contains(types, effective_type)) types.push_back(effective_type);
  std::vector<LocalizedText> labels;
  labels.reserve(types.size());
  for (const ModelType type : types) labels.push_back(get_model_label(type, schema.task));
  const auto selected_index =
      draw_select(form.get_ui(), form.allocate_row(kControlHeight, 10),
                  make_select_props(id, "model.heading"_t, labels,
                                    std::ranges::find(types, effective_type) - types.begin()));
  if (!selected_index) return;
  spec.type = types[*selected_index];
  spec.overrides.erase(Setting::Criterion);
  if (is_ensemble(get_descriptor(spec.type).algorithm))
    spec.overrides.try_emplace(Setting::Size, kNestedEstimatorCount);
}

void draw_setting_control(Form& form, const std::string& id, ModelSpec& spec, Setting setting,
                          const Schema& schema) {
  const SettingInfo& setting_info = get_info(setting);
  const std::string control_id = id + "." + std::string(setting_info.name);
  const SettingValue value = adapt_to_schema(spec, schema).get_value(setting, schema.task);
  if (setting_info.kind == SettingInfo::Kind::Number) {
    draw_number_setting(form, control_id, spec, setting_info, value, schema);
  } else if (setting_info.kind != SettingInfo::Kind::Flag) {
    draw_choice_setting(form, control_id, spec, setting_info, value, schema);
    if (const auto* weights = std::get_if<ClassWeights>(&value))
      draw_class_weight_fields(form, control_id, spec, *weights, schema);
    if (setting == Setting::Alpha && std::holds_alternative<double>(value))
      draw_number_setting(form, control_id + ".number", spec, setting_info, value, schema);
  } else if (form.draw_checkbox_row(control_id, setting_info.label, setting_info.help,
                                    value == SettingValue(true))) {
    spec.overrides[setting] = value != SettingValue(true);
  }
}

void draw_model_settings(Form& form, const std::string& id, ModelSpec& spec, const Schema& schema,
                         bool is_scored) {
  for (const Setting setting : list_relevant_settings(spec, schema, true, id == "model", is_scored))
    draw_setting_control(form, id, spec, setting, schema);
  const std::vector<Setting> advanced_settings =
      list_relevant_settings(spec, schema, false, id == "model", is_scored);
  const bool is_expanded = !advanced_settings.empty() && form.draw_disclosure(id + ".more", "model.more"_t);
  for (const Setting setting : advanced_settings) {
    // These change what every score means, so they stay in view while they are set.
    const bool is_prominent = std::ranges::contains(
        std::array{Setting::Cutoff, Setting::ClassWeight, Setting::EarlyStopping}, setting);
    if (is_expanded || (is_prominent && spec.get_value(setting, schema.task) != SettingValue()))
      draw_setting_control(form, id, spec, setting, schema);
  }
  if (has_base_estimator(spec.type))
    draw_nested_model_controls(form, id + ".base",
                               id.ends_with(".base") ? "model.inner_base"_t : "model.base"_t, spec.get_base(),
                               spec.base_override, schema);
  if (get_descriptor(spec.type).nesting.meta)
    draw_nested_model_controls(form, id + ".meta", "card.meta"_t, spec.get_meta(schema.task),
                               spec.meta_override, schema);
}

void draw_active_model_settings(ViewContext& context, Form& form) {
  ModelSpec spec = context.document.get_model_spec();
  // The Evaluate screen has its own controls for those settings.
  draw_model_settings(form, "model", spec, context.get_schema(),
                      find_model_source(context.document.screen).has_value());
  if (spec == context.document.get_model_spec()) return;
  // Expand the section that shows the new validation split.
  if (should_add_validation_rows(context.document, context.app.get_data(), spec))
    context.ui.get_widget_state<bool>("data.more") = true;
  context.emit(SetModelSpec{spec});
}

std::optional<std::size_t> draw_model_list(Form& form, const ModelListProps& props,
                                           std::vector<ModelSpec>& models, const Schema& schema) {
  std::optional<std::size_t> removed_index;
  for (std::size_t index = 0; index < models.size(); ++index) {
    const std::string id = props.id + "." + std::to_string(index);
    const LocalizedText name = props.format_name(index, adapt_to_schema(models[index], schema));
    const Rect remove_rect = form.peek_row_right(26, 24);
    const Rect open_rect = form.peek_row_right(52, 24).take_left(26);
    const bool is_expanded = form.draw_disclosure(id, name, props.open_model ? 52 : 26);
    if (props.open_model &&
        draw_button(form.get_ui(), open_rect,
                    {id + ".open", "model.open"_t(name), ButtonProps::Kind::Flat, Icon::Enlarge, true}))
      props.open_model(models[index]);
    if (draw_button(form.get_ui(), remove_rect,
                    {id + ".remove", "model.remove"_t(name), ButtonProps::Kind::Flat, Icon::Close, true,
                     models.size() == 1}))
      removed_index = index;
    draw_substitution_note(form, id, models[index].type, schema);
    if (!is_expanded) continue;
    draw_model_type_select(form, id + ".type", models[index], schema, true);
    draw_model_settings(form, id, models[index], schema, props.open_model != nullptr);
  }
  draw_command_menu(form.get_ui(), form.allocate_row(kControlHeight),
                    {props.id + ".add", props.add_label, ButtonProps::Kind::Outlined, Icon::Plus, false,
                     models.size() >= props.max_count},
                    [&] {
                      std::vector<MenuCommand> commands;
                      for (const ModelType type : list_member_types(schema.task, true))
                        commands.push_back({{get_model_label(type, schema.task)},
                                            [&models, type] { models.push_back({type}); }});
                      return commands;
                    });
  return removed_index;
}

}  // namespace coppice
