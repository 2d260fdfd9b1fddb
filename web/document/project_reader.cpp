#include "document/lesson_file.h"
#include "document/project.h"
#include "experiment/combine_methods.h"
#include "experiment/default_columns.h"
#include "experiment/json_object_reader.h"

namespace coppice {
namespace {

template <std::size_t Size>
std::vector<std::string_view> to_name_list(const std::array<std::string_view, Size>& names) {
  return {names.begin(), names.end()};
}

std::optional<std::uint32_t> read_index(JsonObjectReader& reader, std::string_view key) {
  return reader.read_number(key, kIndexRange).transform([](double index) {
    return static_cast<std::uint32_t>(index);
  });
}

// Leaves `destination` unchanged unless `key` holds a model of the same family.
void read_model_spec_field(JsonObjectReader& reader, std::string_view key, ModelSpec& destination) {
  const std::optional<JsonObjectReader> model_reader = reader.read_object(key);
  if (!model_reader) return;
  const ModelSpec model = read_model_spec(*model_reader);
  const bool is_compatible = get_screen_for_model(destination.type) == Screen::Voting
                                 ? model.type == destination.type
                                 : get_screen_for_model(model.type) == get_screen_for_model(destination.type);
  is_compatible
      ? void(destination = model)
      : reader.set_error("project.wrong_model"_t(reader.get_path(key), get_descriptor(model.type).label));
}

void read_overrides_by_source(std::optional<JsonObjectReader> reader, OverridesBySource& overrides) {
  if (!reader) return;
  for (std::size_t source = 0; source < overrides.size(); ++source) {
    if (std::optional<JsonObjectReader> source_reader = reader->read_object(kMemberSourceNames[source])) {
      overrides[source] = read_member_overrides(*source_reader);
      source_reader->reject_unknown_keys();
    }
  }
  reader->reject_unknown_keys();
}

std::optional<VoteTable> read_manual_votes(JsonObjectReader& reader, std::string_view key) {
  const std::optional<VoteTable> table = reader.read_object(key).transform(read_vote_table);
  if (table &&
      (table->targets.empty() || std::max(table->targets.size(), table->members.size()) > kMaxManualGridSize))
    reader.set_error("project.hand_grid"_t(kMaxManualGridSize));
  return table;
}

void read_voting(JsonObjectReader reader, VotingConfig& config) {
  if (const auto source = reader.read_choice("source", to_name_list(kMemberSourceNames)))
    config.source = static_cast<MemberSource>(*source);
  read_model_spec_field(reader, "committee", config.custom_ensemble);
  read_model_spec_field(reader, "two_phase", config.two_phase);
  read_model_spec_field(reader, "decorate", config.decorate);
  read_model_spec_field(reader, "stacking", config.stacking);
  config.stacking.members.clear();
  config.custom_ensemble.weights.clear();
  if (const MemberOverrides overrides = read_member_overrides(reader); !overrides.empty())
    config.get_overrides() = overrides;
  read_overrides_by_source(reader.read_object("other_sources"), config.overrides_by_source);
  config.manual_votes = read_manual_votes(reader, "by_hand").value_or(config.manual_votes);
  if (auto largest = read_manual_votes(reader, "by_hand_largest");
      largest && largest->classes == config.manual_votes.classes)
    config.largest_manual_votes = std::move(largest);
  config.voter_count = reader.read_number("jury_size", kVoterCountRange).value_or(config.voter_count);
  config.voter_error_rate = reader.read_number("jury_error", kUnitRange);
  reader.reject_unknown_keys();
}

void read_selection(JsonObjectReader& reader, ViewState& view) {
  view.selection = {read_index(reader, "node"), read_index(reader, "row"),
                    reader.read_nullable_numbers("typed", {-kInfinity, kInfinity}),
                    read_index(reader, "candidate")};
  if (const std::vector<double> indices = reader.read_numbers("member", kIndexRange); indices.size() == 2)
    view.open_member = {static_cast<std::size_t>(indices[0]), static_cast<std::size_t>(indices[1])};
  view.member_playhead.step = read_index(reader, "member_step");
  view.boosted_class = read_index(reader, "class").value_or(0);
  const std::optional<std::string> method_key = reader.read_string("rival");
  for (const Task task : {Task::Classification, Task::Regression}) {
    for (const CombineMethod method : get_combine_methods(task)) {
      if (method_key == get_method_key(method)) view.comparison_method = method;
    }
  }
}

CollapseState read_collapse_state(JsonObjectReader& reader) {
  CollapseState state;
  for (const bool collapsed : {true, false}) {
    for (const double node : reader.read_numbers(collapsed ? "folded" : "unfolded", kIndexRange))
      state.overrides[node] = collapsed;
  }
  state.expand_all = reader.read_bool("unfold_all").value_or(false);
  return state;
}

void read_view(JsonObjectReader& reader, ViewState& view) {
  for (std::size_t screen = 0; screen < kScreenNames.size(); ++screen) {
    const std::string key = std::string(kScreenNames[screen]) + "_step";
    if (const Json* step = reader.find_value(key))
      view.playheads[screen] = {step->is_null() ? std::nullopt : read_index(reader, key)};
  }
  read_selection(reader, view);
  if (const std::vector<double> axes = reader.read_numbers("axes", kIndexRange); !axes.empty()) {
    view.axes = {static_cast<std::size_t>(axes[0]),
                 axes.size() > 1 ? std::optional<std::size_t>(axes[1]) : std::nullopt};
  }
  view.collapse_state = read_collapse_state(reader);
  std::vector<JsonObjectReader> diagrams = reader.read_objects("side_by_side");
  for (std::size_t index = 0; index < std::min(diagrams.size(), view.side_by_side_collapse_states.size());
       ++index)
    view.side_by_side_collapse_states[index] = read_collapse_state(diagrams[index]);
  view.toggled_series.insert_range(reader.read_labels("series").value_or(std::vector<std::string>()));
  view.maximized_card = reader.read_string("enlarged").value_or("");
  for (const double answer : reader.read_nullable_numbers("quiz", kIndexRange))
    view.quiz_answers.push_back(is_missing(answer) ? std::nullopt : std::optional<std::uint32_t>(answer));
  if (auto tabs = reader.read_object("tabs")) {
    for (const std::string& card : tabs->get_keys()) view.tabs[card] = tabs->read_string(card).value_or("");
  }
  visit_named_choices(
      view, [&]<class Field>(const char* key, Field& field, const std::vector<std::string_view>& names) {
        if (const auto name = std::ranges::find(names, view.get_tab(key)); name != names.end())
          field = static_cast<Field>(name - names.begin());
        view.tabs.erase(key);
      });
}

AssignmentConfig read_assignment(std::optional<JsonObjectReader> reader) {
  if (!reader) return {};
  AssignmentConfig assignment{reader->read_string("title").value_or(""),
                              reader->read_string("instructions").value_or("")};
  if (assignment.is_too_long()) reader->set_error("project.long_brief"_t);
  for (std::size_t area = 0; area < assignment.access.size(); ++area) {
    assignment.access[area] = static_cast<AssignmentConfig::Access>(
        reader->read_choice(AssignmentConfig::kAreaNames[area], {"open", "locked", "hidden"}).value_or(0));
  }
  reader->reject_unknown_keys();
  return assignment;
}

TeacherWork read_teacher_work(JsonObjectReader reader) {
  TeacherWork work{reader.read_object("draft").transform(read_lesson).value_or(nullptr),
                   reader.read_object("gradebook").transform(read_gradebook).value_or(nullptr),
                   read_index(reader, "edited_step"), read_index(reader, "viewed_entry"),
                   reader.read_string("own_project").value_or("")};
  reader.reject_unknown_keys();
  if (!work.draft) return {};
  if (work.edited_step >= work.draft->steps.size()) work.edited_step.reset();
  if (!work.gradebook || work.viewed_entry >= work.gradebook->entries.size()) work.viewed_entry.reset();
  return work;
}

void read_lesson_progress(JsonObjectReader& reader, Document& document) {
  const std::size_t lesson_step = read_index(reader, "lesson_step").value_or(0);
  if (const auto lesson = reader.read_string("lesson")) document.lesson = {*lesson, lesson_step};
  document.custom_lesson = reader.read_object("lesson_file").transform(read_lesson).value_or(nullptr);
  if (const LessonPtr& lesson = document.custom_lesson) {
    if (lesson_step >= lesson->steps.size()) reader.set_error("lesson_file.no_step"_t(lesson_step + 1));
    document.lesson = {lesson->id, lesson_step};
  }
  if (std::optional<JsonObjectReader> student = reader.read_object("student")) {
    document.student = {student->read_string("id").value_or(""), student->read_string("name").value_or("")};
    student->reject_unknown_keys();
  }
  for (JsonObjectReader& entry : reader.read_objects("lesson_projects")) {
    document.lesson_projects[read_index(entry, "step").value_or(0)] =
        entry.read_string("project").value_or("");
    entry.reject_unknown_keys();
  }
  for (JsonObjectReader& answer : reader.read_objects("lesson_answers")) {
    const std::size_t outcome =
        answer.read_choice("outcome", to_name_list(LessonAnswer::kOutcomeNames)).value_or(0);
    document.lesson_answers[read_index(answer, "step").value_or(0)] = {
        answer.read_string("text").value_or(""), static_cast<LessonAnswer::Outcome>(outcome)};
    answer.reject_unknown_keys();
  }
}

// Skips the choices of a table that is active or absent.
void read_inactive_choices(JsonObjectReader& reader, Document& document) {
  for (JsonObjectReader& table_reader : reader.read_objects("other_tables")) {
    const auto [data, split] = read_data_and_split(table_reader);
    TableChoices choices{data, split, read_manual_splits(table_reader)};
    read_overrides_by_source(table_reader.read_object("sources"), choices.member_overrides);
    table_reader.reject_unknown_keys();
    if (!choices.is_for_table(document.data) && (data.file.empty() || document.tables.contains(data.file)))
      document.inactive_choices.push_back(std::move(choices));
  }
}

void read_page(JsonObjectReader reader, const Experiment& experiment, Document& document) {
  const ModelSpec& model = experiment.model;
  const std::optional<std::size_t> screen = reader.read_choice("screen", to_name_list(kScreenNames));
  screen ? void(document.screen = static_cast<Screen>(*screen)) : display_experiment(document, experiment);
  if (const auto source = reader.read_choice("evaluated", to_name_list(kModelSourceNames)))
    document.evaluated_source = static_cast<ModelSource>(*source);
  // The "voting" key fully describes the Voting screen; `model` is derived from it.
  if (document.screen != Screen::Voting) {
    ModelSpec& destination = document.get_model_spec();
    &destination == &document.other_model ||
            get_screen_for_model(model.type) == get_screen_for_model(destination.type)
        ? void(destination = model)
        : reader.set_error("project.wrong_model"_t("model", get_descriptor(model.type).label));
  }
  read_model_spec_field(reader, "tree", document.tree);
  document.is_tree_type_explicit =
      reader.read_bool("tree_chosen").value_or(document.tree.type != ModelType::Cart);
  read_model_spec_field(reader, "bagging", document.bagging);
  read_model_spec_field(reader, "boosting", document.boosting);
  if (const auto other = reader.read_object("other_model")) document.other_model = read_model_spec(*other);
  if (const auto voting = reader.read_object("voting")) read_voting(*voting, document.voting);
  if (const auto compare = reader.read_object("compare")) document.compare = read_comparison_config(*compare);
  read_view(reader, document.view);
  for (const std::string& name : reader.read_labels("studies").value_or(std::vector<std::string>{})) {
    if (const auto found = std::ranges::find(kCompareModeNames, name); found != kCompareModeNames.end())
      document.visited_compare_modes.insert(static_cast<CompareMode>(found - kCompareModeNames.begin()));
  }
  for (const std::string& name : reader.read_labels("visited").value_or(std::vector<std::string>{})) {
    if (const auto found = std::ranges::find(kScreenNames, name); found != kScreenNames.end())
      document.visited_screens.insert(static_cast<Screen>(found - kScreenNames.begin()));
  }
  read_lesson_progress(reader, document);
  document.layout = reader.read_object("show").transform(read_step_layout).value_or(StepLayout());
  document.teacher = reader.read_object("teacher").transform(read_teacher_work).value_or(TeacherWork());
  read_inactive_choices(reader, document);
  document.active_assignment = read_assignment(reader.read_object("brief"));
  document.draft_assignment = read_assignment(reader.read_object("handout"));
  reader.reject_unknown_keys();
}

}  // namespace

Document read_project(JsonObjectReader& reader, const TableMap& open_tables, bool is_autosave) {
  std::optional<ComparisonConfig> comparison = read_experiment_comparison(reader);
  const Experiment experiment = read_experiment(reader);
  Document document;
  document.data = experiment.data;
  document.split = experiment.split;
  document.seed = experiment.seed;
  document.tables = experiment.tables;
  const std::optional<JsonObjectReader> page = reader.read_object("page");
  page ? read_page(*page, experiment, document) : display_experiment(document, experiment);
  if (comparison) {
    if (comparison->grid_axes.empty()) comparison->grid_axes = document.compare.grid_axes;
    document.compare = *comparison;
    document.screen = Screen::Compare;
  }
  for (const std::string& name :
       {document.data.file, document.data.test_file, document.data.validation_file}) {
    if (name.empty() || document.tables.contains(name)) continue;
    open_tables.contains(name) && (!experiment.is_project || is_autosave)
        ? void(document.tables[name] = open_tables.at(name))
        : reader.set_error("project.no_table"_t(name));
  }
  if (!experiment.is_project && document.tables.contains(document.data.file)) {
    apply_default_target(document.data, *document.tables.at(document.data.file));
    apply_default_features(document.data, *document.tables.at(document.data.file));
  }
  return document;
}

Result<Document> read_project(std::string_view json, const TableMap& open_tables, bool is_autosave) {
  const Result<Json> parsed = parse_json(json);
  COPPICE_TRY(parsed);
  LocalizedText error;
  JsonObjectReader reader(*parsed, "", error);
  Document document = read_project(reader, open_tables, is_autosave);
  if (!error.empty()) return make_failure(error);
  return document;
}

}  // namespace coppice
