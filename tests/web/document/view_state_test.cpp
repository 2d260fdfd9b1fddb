// Tests which view state apply_action() resets, and that the rest is saved.
#include "web/app_helpers.h"

namespace coppice {
namespace {

TEST_CASE("a change of data resets the selection, and the axes only if the features changed") {
  const auto app = make_idle_app(make_small_document("iris"));
  const ViewState& view = app->get_document().view;
  app->dispatch(SetAxes{{1, 0}});
  app->dispatch(ToggleRow{3});
  app->dispatch(SetCollapseState{{.expand_all = true}});
  app->dispatch(SetSeed{2});
  CHECK(!view.selection.row);
  CHECK(!view.collapse_state.expand_all);
  CHECK(view.axes == PlotAxes{1, 0});
  app->dispatch(SetFeatureEnabled{0, false});
  CHECK(!view.axes);
}

TEST_CASE("a change of setting shows the finished model on its screen, wherever the playhead was") {
  for (const Screen screen : {Screen::Tree, Screen::Bagging, Screen::Boosting}) {
    CAPTURE(screen);
    HeadlessApp app;
    app.dispatch(SwitchScreen{screen});
    const Setting setting = screen == Screen::Tree ? Setting::MaxDepth : Setting::Size;
    app.dispatch(make_setting_action(app, setting, 4.0));
    for (const Screen other : {Screen::Tree, Screen::Bagging, Screen::Boosting})
      CHECK(app.get_document().view.playheads[std::to_underlying(other)].step.has_value() ==
            (other != screen));
    app.dispatch(Seek{2});
    app.dispatch(make_setting_action(app, setting, 5.0));
    CHECK(!app.get_document().get_playhead().step);
  }
}

TEST_CASE(
    "retraining a tree resets the selected node, but a manual split or an ineffective setting does not") {
  const auto app = make_idle_app(make_small_document());
  const Selection& selection = app->get_document().view.selection;
  app->dispatch(SetManualSplit{{{0}, app->get_data().schema.features[0].name}, 1});
  CHECK(selection.node == 1U);
  app->dispatch(make_setting_action(*app, Setting::LearningRate, 0.5));
  CHECK(selection.node == 1U);
  app->dispatch(make_setting_action(*app, Setting::MaxDepth, 2.0));
  CHECK(!selection.node);
}

TEST_CASE(
    "the open member is closed when its ensemble, the data or the screen changes, or it does not exist") {
  for (const Action& action :
       std::vector<Action>{SetModelType{ModelType::RandomForest}, SetSeed{2}, SwitchScreen{Screen::Boosting},
                           OpenMember{MemberIndex{3}}}) {
    const auto app = make_idle_app(make_small_document());
    app->dispatch(SwitchScreen{Screen::Bagging});
    dispatch_and_run(*app, OpenMember{MemberIndex{1}});
    CHECK(app->get_screen()->get_displayed_tree() != nullptr);
    dispatch_and_run(*app, action);
    CHECK(!app->get_document().view.open_member);
    CHECK(app->get_screen()->get_displayed_tree() == nullptr);
  }
}

TEST_CASE("the Voting playhead is reset by a change of members, weights or rule settings") {
  const auto app = make_idle_app(make_small_document());
  app->dispatch(SwitchScreen{Screen::Voting});
  for (const Action& action : std::vector<Action>{
           SetMemberWeight{0, 2},
           SetCombineSettings{{{Setting::Threshold, 0.9}}, app->get_document().voting.stacking},
           RemoveMember{0}}) {
    app->dispatch(Seek{2});
    app->dispatch(SetComparisonMethod{CombineMethod::Soft});
    CHECK(app->get_document().get_playhead().step == 2U);
    app->dispatch(action);
    CHECK(!app->get_document().get_playhead().step);
  }
}

TEST_CASE("opening a document keeps its valid view state and resets what is out of range") {
  Document document = make_small_document("weather");
  document.view = {
      .boosted_class = 1, .selection = {.row = 13, .custom_row = {0, 0, 0, 0}}, .axes = PlotAxes{3, 0}};
  HeadlessApp app;
  const ViewState& view = app.get_document().view;
  app.dispatch(ReplaceDocument{document});
  CHECK(view.boosted_class == 1);
  CHECK(view.selection.row == 13U);
  CHECK(view.selection.custom_row.size() == 4);
  CHECK(view.axes == PlotAxes{3, 0});

  document.view = {.open_member = MemberIndex{},
                   .boosted_class = 2,
                   .selection = {.row = 14, .custom_row = {3, 0, 0, 0}},
                   .axes = PlotAxes{4, 0}};
  app.dispatch(ReplaceDocument{document});
  CHECK(!view.open_member);
  CHECK(view.boosted_class == 0);
  CHECK(!view.selection.row);
  CHECK(view.selection.custom_row.empty());
  CHECK(!view.axes);
}

TEST_CASE("refresh() does not change the document on any screen") {
  const auto app = make_idle_app(make_small_document());
  for (const ScreenDescriptor& descriptor : get_screen_descriptors()) {
    CAPTURE(descriptor.screen);
    app->dispatch(SwitchScreen{descriptor.screen});
    // Unset axes and a nonexistent member make refresh() emit actions, which must stay pending.
    app->dispatch(SelectBuiltinDataset{"moons"});
    app->dispatch(SelectBuiltinDataset{"weather"});
    app->dispatch(OpenMember{MemberIndex{99}});
    const std::string before = serialize_for_autosave(*app);
    for (int frame = 0; frame < 3; ++frame) {
      app->refresh();
      std::ignore = app->make_content();
    }
    CHECK(serialize_for_autosave(*app) == before);
    CHECK(app->apply_pending_actions() == descriptor.needs_training_data);
  }
}

TEST_CASE("every mode and card option survives a project round trip") {
  for (std::uint8_t index = 0; index < 5; ++index) {
    CAPTURE(index);
    const auto tree_mode = static_cast<TreeMode>(index % 4);
    const auto voting_mode = static_cast<VotingMode>(index % 4);
    const auto compare_mode = static_cast<CompareMode>((index + 1) % 5);
    const CardOptions options{static_cast<RowFilter>(index % 3),
                              index % 2 == 0 ? DataSplit::Train : DataSplit::Validation,
                              static_cast<Metric>(index),
                              static_cast<ImportanceKind>(index % 2),
                              index,
                              static_cast<ScoreKind>(index % 4),
                              static_cast<RegionMethod>(index % 2),
                              index % 2 == 0,
                              {CombineMethod::Stacking, CombineMethod::Dynamic, CombineMethod::Plurality}};
    HeadlessApp app;
    app.pending_actions = {SetTreeMode{tree_mode}, SetVotingMode{voting_mode}, SetCompareMode{compare_mode},
                           SetCardOptions{options}, SelectTab{"space", "rows"}};
    app.apply_pending_actions();
    const ViewState view = unwrap(read_project(serialize_for_sharing(app))).view;
    CHECK(view.tree_mode == tree_mode);
    CHECK(view.voting_mode == voting_mode);
    CHECK(view.compare_mode == compare_mode);
    CHECK(view.options.listed_rows == options.listed_rows);
    CHECK(view.options.analyzed_split == options.analyzed_split);
    CHECK(view.options.explained_metric == options.explained_metric);
    CHECK(view.options.importance == options.importance);
    CHECK(view.options.diversity_measure == options.diversity_measure);
    CHECK(view.options.grid_search_score == options.grid_search_score);
    CHECK(view.tabs == std::map<std::string, std::string>{{"space", "rows"}});
  }
}

}  // namespace
}  // namespace coppice
