#include "features/voting/manual_votes.h"
#include "features/voting/voting_charts.h"
#include "web/app_helpers.h"

namespace coppice {
namespace {

Document make_voting_document(const std::string& dataset_id) {
  Document document;
  document.data = {.builtin_id = dataset_id, .size = 40};
  document.screen = Screen::Voting;
  document.voting.custom_ensemble.members = {{ModelType::Cart}, {ModelType::Knn}, {ModelType::Logistic}};
  document.bagging.overrides[Setting::Size] = document.boosting.overrides[Setting::Size] = 3.0;
  document.voting.decorate.overrides[Setting::Size] = document.voting.two_phase.overrides[Setting::Size] =
      2.0;
  document.voting.two_phase.base_override[0].overrides[Setting::Size] = 2.0;
  return document;
}

}  // namespace

TEST_CASE("test labels do not affect any combine method's outputs for any member source") {
  for (const char* dataset_id : {"moons", "sine"}) {
    Document original = make_voting_document(dataset_id);
    Table table = load_builtin_table(original.data, 1);
    original.data = {.file = "t"};
    original.split = {.test = {.after_row = 30}};
    original.tables["t"] = std::make_shared<Table>(table);
    Document changed = original;
    Doubles& labels = table.columns.back().values;
    for (std::size_t row = 30; row < 40; ++row) labels[row] = 1 - labels[row];
    changed.tables["t"] = std::make_shared<Table>(table);
    for (std::size_t source = 0; source < kMemberSourceNames.size(); ++source) {
      CAPTURE(source);
      original.voting.source = changed.voting.source = static_cast<MemberSource>(source);
      CHECK(compute_outputs_by_method(*make_idle_app(original)) ==
            compute_outputs_by_method(*make_idle_app(changed)));
    }
  }
}

TEST_CASE("the first committee's vote beats its best member on most seeds") {
  int win_count = 0;
  for (Seed seed = 1; seed <= 20; ++seed) {
    Document document = make_initial_document(true);
    document.screen = Screen::Voting;
    document.seed = seed;
    const auto app = make_idle_app(document);
    const TableModel scores =
        make_method_score_table(*app->get_screen<VotingScreen>()->get_view_model(), app->budget);
    // The best member comes first, and then the plurality vote.
    win_count += scores.get_cell(1, 1).number > scores.get_cell(0, 1).number;
  }
  CHECK(win_count >= 13);
}

TEST_CASE("disabling or reweighting a member does not retrain any member") {
  const auto app = make_idle_app(make_voting_document("moons"));
  const std::vector<Member> before = app->get_screen<VotingScreen>()->get_view_model()->get_members();
  app->dispatch(SetMemberEnabled{1, false});
  app->dispatch(SetMemberWeight{0, 0});
  app->dispatch(SetMemberWeight{2, 3});
  app->run_until_idle();
  VotingViewModel& view_model = *app->get_screen<VotingScreen>()->get_view_model();
  CHECK(std::ranges::equal(view_model.get_members(), before, {}, &Member::models, &Member::models));
  CHECK(view_model.get_active_members().members == std::vector<std::uint32_t>{0, 2});
  CHECK(are_all_close(view_model.compute_result(CombineMethod::WeightedSoft, app->budget)->outputs,
                      before[2].models[0]->predict_outputs(app->get_data().test)));
}

TEST_CASE("the Voting screen's outputs match the model serialized in its link") {
  for (const char* dataset_id : {"moons", "sine"}) {
    const auto app = make_idle_app(make_voting_document(dataset_id));
    app->dispatch(SetMemberEnabled{0, false});
    app->dispatch(SetMemberWeight{2, 2.5});
    app->dispatch(SetCombineSettings{
        .stacking = {ModelType::Stacking, {{Setting::Folds, 3.0}, {Setting::Passthrough, true}}}});
    app->run_until_idle();
    const PreparedData& data = app->get_data();
    for (const CombineMethod method : get_combine_methods(data.schema.task)) {
      CAPTURE(method);
      app->dispatch(SetComparisonMethod{method});
      const ModelSpec model = unwrap(parse_experiment(serialize_for_sharing(*app))).model;
      CHECK(are_all_close(
          app->get_screen<VotingScreen>()->get_view_model()->compute_result(method, app->budget)->outputs,
          unwrap(fit_model(data.make_fit_request(unwrap(resolve_model_params(model, data.schema)), 1)))
              ->predict_outputs(data.test)));
    }
  }
}

TEST_CASE("a single MLP predicts the same in the app as in a direct fit") {
  const auto app = make_idle_app(
      unwrap(read_project(R"({"data": {"sample": "moons", "size": 40}, "model": {"type": "mlp"}})")));
  const PreparedData& data = app->get_data();
  const auto standalone_model = unwrap(fit_model(data.make_fit_request(
      unwrap(resolve_model_params({ModelType::Mlp}, data.schema)), app->get_document().seed)));
  CHECK(app->get_screen<VotingScreen>()->get_view_model()->get_members()[0].models[0]->predict_outputs(
            data.train) == standalone_model->predict_outputs(data.train));
}

TEST_CASE("manual votes default to three 67% accurate members with a correct majority, and validate edits") {
  VoteTable table = make_default_vote_table();
  for (std::size_t member = 0; member < 3; ++member)
    CHECK(std::ranges::count(table.compute_member_predictions(member), 0) == 2);
  CHECK(evaluate_combine_methods(table)[0].predictions == table.targets);

  CHECK(edit_manual_vote(table, 1, 2, "0.3").has_value());
  CHECK(are_all_close(std::span(table.members[0].outputs).first(2), {0.3, 0.7}));
  CHECK(evaluate_combine_methods(table)[0].predictions == Doubles{1, 0, 0});
  const VoteTable before = table;
  for (const char* text : {"C", "0.5 0.6", "-1", "1 0 0"}) CHECK(!edit_manual_vote(table, 1, 2, text));
  CHECK(!edit_manual_vote(table, 1, 1, "-1"));
  HeadlessApp app;
  app.dispatch(SetManualVotes{table});
  app.dispatch(SetManualClasses{"A, A"});
  CHECK(get_error_text(app) != "");
  CHECK(app.get_document().voting.manual_votes == before);

  app.dispatch(ResizeManualVotes{4, 5});
  for (const char* classes : {"甲，乙，丙", "", "p,q"}) {
    app.dispatch(SetManualClasses{classes});
    table = app.get_document().voting.manual_votes;
    CHECK(table.classes.empty() == std::string_view(classes).empty());
    CHECK(table.compute_member_predictions(3) == Doubles{0, 1, 0, 0, 0});
    CHECK(unwrap(parse_vote_table(
              write_json_to_string([&](JsonWriter& json) { write_vote_table(json, table); }))) == table);
  }
}

}  // namespace coppice
