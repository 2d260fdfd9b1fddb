// Controls generated from the settings table.
#pragma once

#include "views/layout/view_context.h"

namespace coppice {

// Draws the settings of the active screen's model, and emits any change.
void draw_active_model_settings(ViewContext& context, Form& form);

// The class weights and the cut-off are offered where `is_scored`, and otherwise shown only if a nested model
// has them.
std::vector<Setting> list_relevant_settings(const ModelSpec& spec, const Schema& schema, bool basic,
                                            bool is_top_level, bool is_scored);

// The functions below edit the caller's copy of a spec.

// Draws the settings of `spec.type`, with advanced ones collapsed, then those of its base or meta learner.
// `is_scored` adds the class weights and the cut-off.
void draw_model_settings(Form& form, const std::string& id, ModelSpec& spec, const Schema& schema,
                         bool is_scored = false);

void draw_setting_control(Form& form, const std::string& id, ModelSpec& spec, Setting setting,
                          const Schema& schema);

// Names the model that replaces `type`, if `type` does not support the task.
void draw_substitution_note(Form& form, const std::string& id, ModelType type, const Schema& schema);

// The model types that are valid as ensemble members, and a select control for them.
std::vector<ModelType> list_member_types(Task task, bool include_ensembles);
void draw_model_type_select(Form& form, const std::string& id, ModelSpec& spec, const Schema& schema,
                            bool include_ensembles);

// A vertical list of models, each expandable to its settings, followed by an Add button.
struct ModelListProps {
  std::string id;
  LocalizedText add_label;
  std::size_t max_count = 0;
  std::function<LocalizedText(std::size_t, const ModelSpec&)> format_name;
  std::function<void(const ModelSpec&)> open_model;  // if set, each model has an Open button
};
// Returns the index of the model whose Remove button was clicked. The caller removes it.
std::optional<std::size_t> draw_model_list(Form& form, const ModelListProps& props,
                                           std::vector<ModelSpec>& models, const Schema& schema);

}  // namespace coppice
