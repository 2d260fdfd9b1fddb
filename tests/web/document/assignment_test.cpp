#include "web/app_helpers.h"

namespace coppice {
namespace {

using Access = AssignmentConfig::Access;

std::vector<Action> list_area_actions(Area area) {
  using enum TableRole;
  if (area == Area::Screens) return {SwitchScreen{Screen::Bagging}};
  if (area == Area::Model)
    return {SetModelType{ModelType::C45},
            SetModelSpec{{ModelType::Id3}},
            SetPruningAlpha{0.1},
            SetMemberSource{MemberSource::Bagging},
            RemoveMember{0},
            SetCombineSettings{.stacking = {ModelType::Stacking}},
            PinModel{{ModelType::Knn}},
            UnpinModel{0},
            SetComparisonConfig{}};
  return {OpenTable{"u", Main, parse_test_table("x,y\n1,a\n2,b\n")},
          SelectBuiltinDataset{"weather"},
          SelectTable{"unused"},
          CreateTable{3},
          CloseTable{},
          SetTarget{"c"},
          SetDataSpec{{.builtin_id = "weather"}},
          SetHoldOut{Test, {.fraction = 0.5}},
          SetSeed{2},
          SetCell{Main, 0, 0, "7"},
          AddRow{Main},
          RemoveRow{Main, 0},
          AddColumn{},
          RemoveColumn{0},
          RenameColumn{0, "z"},
          SetColumnType{0, ColumnType::Categorical},
          AddPreparationStep{{PreparationStep::Kind::Log, {"x"}}},
          SetFeatureEnabled{0, false}};
}

Document make_assignment_document(const std::vector<Area>& areas, Access access) {
  Document document = make_small_document();
  const auto table = parse_test_table("x,c,y\n1,p,a\n2,q,a\n3,p,b\n4,q,b\n");
  document.tables = {{"t", table}, {"unused", table}};
  document.data = {.file = "t"};
  document.split = {};
  for (const Area area : areas) document.active_assignment.access[std::to_underlying(area)] = access;
  return document;
}

// Returns whether `action` changed the document.
bool apply_to_document(HeadlessApp& app, const Document& document, const Action& action) {
  app.dispatch(ReplaceDocument{document});
  const std::string before = serialize_for_autosave(app);
  app.dispatch(action);
  return serialize_for_autosave(app) != before || app.get_document().tables != document.tables;
}

TEST_CASE("an assignment refuses exactly the actions of its locked or hidden areas") {
  HeadlessApp app;
  for (const Area restricted_area : {Area::Data, Area::Model, Area::Screens, Area::Calculations}) {
    for (const Access access : {Access::Locked, Access::Hidden}) {
      const Document document = make_assignment_document({restricted_area}, access);
      for (const Area area : {Area::Data, Area::Model, Area::Screens}) {
        const std::vector<Action> actions = list_area_actions(area);
        const LocalizedText error = area == Area::Data ? "message.data_locked"_t : "message.locked"_t;
        for (std::size_t index = 0; index < actions.size(); ++index) {
          INFO("restricted area ", restricted_area, ", area ", area, ", action ", index);
          CHECK(apply_to_document(app, document, actions[index]) == (area != restricted_area));
          CHECK(get_error_text(app) == (area == restricted_area ? error.to_english() : ""));
        }
      }
    }
  }
}

TEST_CASE("a fully locked assignment allows the student's own work") {
  Document document = make_assignment_document({Area::Data, Area::Model, Area::Screens}, Access::Locked);
  document.tree.splits = {{{}, "c"}};
  VoteTable votes = make_default_vote_table();
  votes.members[0].weight = 2;
  const std::vector<Action> actions{SetManualSplit{{{}, "x"}, kRoot},
                                    RemoveManualSplits{},
                                    SetTreeMode{TreeMode::Quiz},
                                    AnswerQuiz{0, 1},
                                    SetMemberWeight{0, 2},
                                    SetMemberEnabled{1, false},
                                    SetManualVotes{votes},
                                    SetIndependentVoters{5, 0.2},
                                    Seek{1},
                                    ToggleRow{0}};
  HeadlessApp app;
  for (std::size_t index = 0; index < actions.size(); ++index) {
    CAPTURE(index);
    CHECK(apply_to_document(app, document, actions[index]));
    CHECK(get_error_text(app) == "");
  }
}

TEST_CASE("a setting holds out validation rows only if the data is not locked") {
  for (const Access access : {Access::Open, Access::Locked}) {
    const auto app = make_idle_app(make_assignment_document({Area::Data}, access));
    app->dispatch(make_setting_action(*app, Setting::Prune, "reduced_error"));
    CHECK(app->get_document().split.validation.is_enabled() == (access == Access::Open));
  }
}

TEST_CASE("hiding the calculations replaces the narration") {
  for (const Access access : {Access::Open, Access::Hidden}) {
    const auto app = make_idle_app(make_assignment_document({Area::Calculations}, access));
    const std::string narration = app->make_content().steps.value_or(StepBarProps{}).narration.to_english();
    CHECK((narration == "brief.narration_hidden"_t.to_english()) == (access == Access::Hidden));
  }
}

}  // namespace
}  // namespace coppice
