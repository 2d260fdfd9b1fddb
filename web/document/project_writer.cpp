#include "document/lesson_state.h"
#include "document/project.h"
#include "experiment/combine_methods.h"
#include "experiment/default_columns.h"
#include "experiment/used_columns.h"

namespace coppice {
namespace {

template <class Number>
void write_optional(JsonWriter& json, std::string_view key, const std::optional<Number>& number) {
  if (number) json.write_key(key).write_value(*number);
}

void write_if_changed(JsonWriter& json, std::string_view key, const ModelSpec& spec,
                      const ModelSpec& defaults) {
  if (spec != defaults) write_model_spec(json.write_key(key), spec);
}

// Omits the entry of `omitted_source`.
void write_overrides_by_source(JsonWriter& json, std::string_view key, OverridesBySource overrides,
                               MemberSource omitted_source) {
  overrides[std::to_underlying(omitted_source)] = {};
  if (overrides == OverridesBySource()) return;
  json.write_key(key).begin_object();
  for (std::size_t source = 0; source < overrides.size(); ++source) {
    if (overrides[source].empty()) continue;
    json.write_key(kMemberSourceNames[source]).begin_object();
    write_member_overrides(json, overrides[source]);
    json.end_object();
  }
  json.end_object();
}

void write_voting(JsonWriter& json, const VotingConfig& config) {
  const VotingConfig defaults;
  json.begin_object();
  if (config.source != defaults.source)
    json.write_key("source").write_value(kMemberSourceNames[static_cast<std::size_t>(config.source)]);
  write_if_changed(json, "committee", config.custom_ensemble, defaults.custom_ensemble);
  write_if_changed(json, "two_phase", config.two_phase, defaults.two_phase);
  write_if_changed(json, "decorate", config.decorate, defaults.decorate);
  if (config.stacking != defaults.stacking) {
    ModelSpec stacking = config.stacking;
    stacking.members.resize(1);  // a serialized stacking model requires at least one member
    write_model_spec(json.write_key("stacking"), stacking);
  }
  write_member_overrides(json, config.get_overrides());
  write_overrides_by_source(json, "other_sources", config.overrides_by_source, config.source);
  if (config.manual_votes != defaults.manual_votes)
    write_vote_table(json.write_key("by_hand"), config.manual_votes);
  if (config.largest_manual_votes)
    write_vote_table(json.write_key("by_hand_largest"), *config.largest_manual_votes);
  if (config.voter_count != defaults.voter_count) json.write_key("jury_size").write_value(config.voter_count);
  write_optional(json, "jury_error", config.voter_error_rate);
  json.end_object();
}

void write_selection(JsonWriter& json, const ViewState& view) {
  write_optional(json, "node", view.selection.node);
  write_optional(json, "row", view.selection.row);
  write_optional(json, "candidate", view.selection.candidate_feature);
  if (!view.selection.custom_row.empty()) json.write_key("typed").write_array(view.selection.custom_row);
  if (view.open_member)
    json.write_key("member").write_array(
        std::array{view.open_member->index, view.open_member->submodel_index});
  write_optional(json, "member_step", view.member_playhead.step);
  if (view.boosted_class > 0) json.write_key("class").write_value(view.boosted_class);
  if (view.comparison_method) json.write_key("rival").write_value(get_method_key(*view.comparison_method));
}

std::map<std::string, std::string> get_choice_names(const ViewState& view) {
  std::map<std::string, std::string> choices;
  visit_named_choices(view, [&](const char* key, auto field, const std::vector<std::string_view>& names) {
    choices[key] = names[static_cast<std::size_t>(field)];
  });
  return choices;
}

void write_tabs(JsonWriter& json, const ViewState& view) {
  std::map<std::string, std::string> tabs = view.tabs;
  const std::map<std::string, std::string> defaults = get_choice_names({});
  for (const auto& [key, name] : get_choice_names(view)) {
    if (name != defaults.at(key)) tabs[key] = name;
  }
  if (tabs.empty()) return;
  json.write_key("tabs").begin_object();
  for (const auto& [key, name] : tabs) json.write_key(key).write_value(name);
  json.end_object();
}

void write_collapse_state(JsonWriter& json, const CollapseState& state) {
  for (const bool collapsed : {true, false}) {
    std::vector<NodeId> nodes;
    for (const auto& [node, is_collapsed] : state.overrides) {
      if (is_collapsed == collapsed) nodes.push_back(node);
    }
    if (!nodes.empty()) json.write_key(collapsed ? "folded" : "unfolded").write_array(nodes);
  }
  if (state.expand_all) json.write_key("unfold_all").write_value(true);
}

void write_view(JsonWriter& json, const ViewState& view) {
  for (std::size_t screen = 0; screen < kScreenNames.size(); ++screen) {
    const std::optional<std::size_t> step = view.playheads[screen].step;
    if (step == ViewState().playheads[screen].step) continue;
    json.write_key(std::string(kScreenNames[screen]) + "_step");
    step ? json.write_value(*step) : json.write_null();
  }
  write_selection(json, view);
  if (view.axes)
    json.write_key("axes").write_array(view.axes->y ? std::vector{view.axes->x, *view.axes->y}
                                                    : std::vector{view.axes->x});
  write_collapse_state(json, view.collapse_state);
  if (view.side_by_side_collapse_states != ViewState().side_by_side_collapse_states) {
    json.write_key("side_by_side").begin_array();
    for (const CollapseState& state : view.side_by_side_collapse_states) {
      json.begin_object();
      write_collapse_state(json, state);
      json.end_object();
    }
    json.end_array();
  }
  if (!view.toggled_series.empty()) json.write_key("series").write_array(view.toggled_series);
  if (!view.maximized_card.empty()) json.write_key("enlarged").write_value(view.maximized_card);
  if (!view.quiz_answers.empty()) {
    json.write_key("quiz").begin_array();
    for (const auto& answer : view.quiz_answers) answer ? json.write_value(*answer) : json.write_null();
    json.end_array();
  }
  write_tabs(json, view);
}

void write_assignment(JsonWriter& json, std::string_view key, const AssignmentConfig& assignment) {
  if (assignment == AssignmentConfig{}) return;
  json.write_key(key).begin_object();
  if (!assignment.title.empty()) json.write_key("title").write_value(assignment.title);
  if (!assignment.instructions.empty()) json.write_key("instructions").write_value(assignment.instructions);
  for (std::size_t area = 0; area < assignment.access.size(); ++area) {
    if (assignment.access[area] != AssignmentConfig::Access::Open)
      json.write_key(AssignmentConfig::kAreaNames[area])
          .write_value(assignment.access[area] == AssignmentConfig::Access::Locked ? "locked" : "hidden");
  }
  json.end_object();
}

void write_inactive_choices(JsonWriter& json, std::span<const TableChoices> inactive_choices) {
  if (inactive_choices.empty()) return;
  json.write_key("other_tables").begin_array();
  for (const TableChoices& choices : inactive_choices) {
    json.begin_object();
    write_data_and_split(json, choices.data, choices.split);
    write_manual_splits(json, choices.manual_splits);
    write_overrides_by_source(json, "sources", choices.member_overrides, MemberSource::Custom);
    json.end_object();
  }
  json.end_array();
}

void write_teacher_work(JsonWriter& json, const TeacherWork& work) {
  if (!work.draft) return;
  json.write_key("teacher").begin_object();
  json.write_key("draft").write_raw(work.draft->json);
  if (work.gradebook) json.write_key("gradebook").write_raw(work.gradebook->json);
  write_optional(json, "edited_step", work.edited_step);
  write_optional(json, "viewed_entry", work.viewed_entry);
  if (!work.own_project.empty()) json.write_key("own_project").write_value(work.own_project);
  json.end_object();
}

void write_lesson_progress(JsonWriter& json, const Document& document) {
  if (!document.lesson) return;
  json.write_key("lesson").write_value(document.lesson->lesson_id);
  json.write_key("lesson_step").write_value(document.lesson->step);
  if (document.custom_lesson) json.write_key("lesson_file").write_raw(document.custom_lesson->json);
  if (!document.student.id.empty()) {
    json.write_key("student").begin_object();
    json.write_key("id").write_value(document.student.id);
    json.write_key("name").write_value(document.student.name);
    json.end_object();
  }
  if (!document.lesson_projects.empty()) {
    json.write_key("lesson_projects").begin_array();
    for (const auto& [step, project] : document.lesson_projects) {
      json.begin_object();
      json.write_key("step").write_value(step);
      json.write_key("project").write_value(project);
      json.end_object();
    }
    json.end_array();
  }
  if (document.lesson_answers.empty()) return;
  json.write_key("lesson_answers").begin_array();
  for (const auto& [step, answer] : document.lesson_answers) {
    json.begin_object();
    json.write_key("step").write_value(step);
    if (!answer.text.empty()) json.write_key("text").write_value(answer.text);
    json.write_key("outcome").write_value(LessonAnswer::kOutcomeNames[std::to_underlying(answer.outcome)]);
    json.end_object();
  }
  json.end_array();
}

// `model` is the experiment's, which lacks the settings that do not suit the data.
void write_page(JsonWriter& json, const Document& document, const ModelSpec& model) {
  Document defaults;
  defaults.screen = document.screen;
  defaults.evaluated_source = document.evaluated_source;
  if (document.screen != Screen::Voting) defaults.get_model_spec() = model;
  json.begin_object();
  json.write_key("screen").write_value(get_screen_name(document.screen));
  if (document.evaluated_source != ModelSource::Tree)
    json.write_key("evaluated").write_value(kModelSourceNames[std::to_underlying(document.evaluated_source)]);
  write_if_changed(json, "tree", document.tree, defaults.tree);
  if (document.is_tree_type_explicit != (document.tree.type != ModelType::Cart))
    json.write_key("tree_chosen").write_value(document.is_tree_type_explicit);
  write_if_changed(json, "bagging", document.bagging, defaults.bagging);
  write_if_changed(json, "boosting", document.boosting, defaults.boosting);
  write_if_changed(json, "other_model", document.other_model, defaults.other_model);
  if (document.voting != defaults.voting) write_voting(json.write_key("voting"), document.voting);
  if (document.compare != defaults.compare)
    write_comparison_config(json.write_key("compare"), document.compare);
  write_view(json, document.view);
  if (!document.visited_compare_modes.empty()) {
    json.write_key("studies").begin_array();
    for (const CompareMode mode : document.visited_compare_modes)
      json.write_value(kCompareModeNames[std::to_underlying(mode)]);
    json.end_array();
  }
  if (!document.visited_screens.empty()) {
    json.write_key("visited").begin_array();
    for (const Screen visited : document.visited_screens) json.write_value(get_screen_name(visited));
    json.end_array();
  }
  write_lesson_progress(json, document);
  if (document.layout != StepLayout()) write_step_layout(json.write_key("show"), document.layout);
  write_teacher_work(json, document.teacher);
  write_inactive_choices(json, document.inactive_choices);
  write_assignment(json, "brief", document.active_assignment);
  write_assignment(json, "handout", document.draft_assignment);
  json.end_object();
}

}  // namespace

Document make_shared_document(Document document) {
  document.tables = get_used_tables(document);
  document.inactive_choices.clear();
  document.voting.largest_manual_votes.reset();
  document.lesson_projects.clear();
  document.teacher = {};
  document.view.lessons_mode = LessonsMode::Library;
  if (document.custom_lesson) document.custom_lesson = make_student_lesson(document.custom_lesson);
  if (document.draft_assignment == AssignmentConfig()) return document;
  document.active_assignment = std::exchange(document.draft_assignment, {});
  // A student's report covers only what the student has visited.
  document.visited_screens.clear();
  document.visited_compare_modes.clear();
  return document;
}

TableMap get_used_tables(const Document& document) {
  TableMap tables;
  for (const std::string& name :
       {document.data.file, document.data.test_file, document.data.validation_file}) {
    if (!name.empty()) tables[name] = document.tables.at(name);
  }
  return tables;
}

std::string write_project(const Document& document, const Schema* schema, ProjectPurpose purpose) {
  const bool is_shared = purpose == ProjectPurpose::Sharing || purpose == ProjectPurpose::SharingAllColumns;
  Experiment experiment = make_displayed_experiment(document, schema);
  if (schema != nullptr && purpose != ProjectPurpose::Autosave) store_used_columns(experiment.data, *schema);
  if (purpose == ProjectPurpose::Sharing) remove_unused_columns(experiment);
  if (!is_shared) experiment.tables.clear();
  return write_json_to_string([&](JsonWriter& json) {
    json.begin_object();
    write_experiment_fields(json, experiment);
    write_page(json.write_key("page"), is_shared ? make_shared_document(document) : document,
               experiment.model);
    json.end_object();
  });
}

}  // namespace coppice
