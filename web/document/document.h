// The persistent state of the page: the undoable state and the view state. Only apply_action() modifies it,
// and App derives everything else from it. Links, project files and autosave serialize it.
#pragma once

#include "document/assignment.h"
#include "document/gradebook.h"
#include "document/table_choices.h"
#include "document/view_state.h"
#include "experiment/comparison_config.h"
#include "experiment/experiment.h"

namespace coppice {

struct LessonPosition {
  std::string lesson_id;
  std::size_t step = 0;
};

struct LessonAnswer {
  enum class Outcome : std::uint8_t { Incorrect, Correct, Revealed, Unchecked };
  static constexpr std::array<std::string_view, 4> kOutcomeNames{"incorrect", "correct", "revealed",
                                                                 "unchecked"};

  std::string text;  // as in Submission::answers
  Outcome outcome = Outcome::Incorrect;
};

// A lesson that the user is writing or grading. No link ever carries it.
struct TeacherWork {
  LessonPtr draft;
  GradebookPtr gradebook;
  std::optional<std::size_t> edited_step;   // its editor is beside its screen
  std::optional<std::size_t> viewed_entry;  // the screen shows this student's work
  std::string own_project;                  // the screen to return to after that, or after a preview
};

// Whose model the Evaluate screen shows.
enum class ModelSource : std::uint8_t { Tree, Bagging, Boosting, Other };
inline constexpr std::array<std::string_view, 4> kModelSourceNames{"tree", "bagging", "boosting", "other"};
// Returns nullopt unless `screen` has a single model of its own.
std::optional<ModelSource> find_model_source(Screen screen);

// The part of the Document that undo and redo restore.
struct UndoableState {
  DataSpec data{.builtin_id = "moons"};
  SplitSpec split{.test = {.fraction = 0.3}};
  Seed seed = 1;
  TableMap tables;                             // all user tables, including unused ones
  std::vector<TableChoices> inactive_choices;  // of the tables that were selected earlier

  ModelSpec tree;
  bool is_tree_type_explicit = false;  // if false, the type is chosen from the data
  // Depth-limited members have impure leaves, so soft and hard voting give different results.
  ModelSpec bagging{.type = ModelType::Bagging,
                    .overrides = {{Setting::Size, 30.0}},
                    .base_override = {{.overrides = {{Setting::MaxDepth, 4.0}}}}};
  ModelSpec boosting{.type = ModelType::AdaBoost};
  VotingConfig voting;
  ModelSpec other_model{.type = ModelType::Logistic};  // of any type, for the Evaluate screen
  ComparisonConfig compare;

  bool operator==(const UndoableState&) const = default;
  [[nodiscard]] TableChoices get_table_choices() const;
  void set_table_choices(TableChoices choices);
  // Returns the spec of the ensemble whose members vote.
  [[nodiscard]] auto& get_voting_spec(this auto& self) {
    return *std::array{&self.voting.custom_ensemble, &self.bagging, &self.boosting, &self.voting.two_phase,
                       &self.voting.decorate}[std::to_underlying(self.voting.source)];
  }
  // Gradient boosting trees predict residuals, so they cannot vote.
  [[nodiscard]] bool can_members_vote() const {
    return voting.source != MemberSource::Boosting || boosting.type == ModelType::AdaBoost;
  }
};

struct Document : UndoableState {
  Screen screen = Screen::Tree;
  ModelSource evaluated_source = ModelSource::Tree;
  std::set<Screen> visited_screens;             // screens opened earlier, which the report also covers
  std::set<CompareMode> visited_compare_modes;  // the studies that were run, which the report also covers
  ViewState view;
  AssignmentConfig active_assignment;  // applies to this page
  AssignmentConfig draft_assignment;   // applies to links created from this page
  std::optional<LessonPosition> lesson;
  std::map<std::size_t, LessonAnswer> lesson_answers;  // by step
  // The lesson's other documents as the user left them, serialized as for autosave, by the step they begin
  // at.
  std::map<std::size_t, std::string> lesson_projects;
  LessonPtr custom_lesson;  // the lesson of `lesson`, unless it is bundled
  Student student;
  StepLayout layout;
  TeacherWork teacher;

  // Returns the active screen's model spec.
  [[nodiscard]] auto& get_model_spec(this auto& self) {
    if (self.screen == Screen::Voting) return self.get_voting_spec();
    const ModelSource source = self.screen == Screen::Evaluate
                                   ? self.evaluated_source
                                   : find_model_source(self.screen).value_or(ModelSource::Tree);
    return *std::array{&self.tree, &self.bagging, &self.boosting,
                       &self.other_model}[std::to_underlying(source)];
  }
  // Returns the playhead of the open member, or else of the active screen.
  [[nodiscard]] auto& get_playhead(this auto& self) {
    return self.view.open_member ? self.view.member_playhead
                                 : self.view.playheads[std::to_underlying(self.screen)];
  }

  void set_target(const std::string& name);
  // Clears the task, the class order and the positive class.
  void reset_target_options();
  void switch_screen(Screen next);
};

// Whether the page shows only the tree, its plot and Play.
inline bool is_simple_view(const Document& document) {
  return document.view.is_simple && document.screen == Screen::Tree &&
         document.view.tree_mode == TreeMode::Playback;
}

// A new page's document. Unlike the defaults of a project file, it may differ between releases.
Document make_initial_document(bool is_simple);

// What the Voting screen's members are trained from. Other voting settings only affect how they are combined.
struct VotingMemberSpec {
  ModelSpec ensemble;
  std::uint32_t fold_count = 0;  // as in ModelParams

  VotingMemberSpec(const UndoableState& state, const Schema& schema);
  bool operator==(const VotingMemberSpec&) const = default;
};

// Returns a built-in dataset's title or the user's table name.
LocalizedText format_table_title(const DataSpec& data);
// Returns the glossary of a built-in dataset, unless steps or other files refer to its own names.
Glossary get_table_glossary(const DataSpec& data);

}  // namespace coppice
