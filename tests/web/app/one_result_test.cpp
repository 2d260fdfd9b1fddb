// The page's scores are those that `coppice run` gives for its link, or are labeled as partial.
#include "web/app_helpers.h"

namespace coppice {
namespace {

std::string run_link(const App& app) {
  return describe_scores(*unwrap(run_project(serialize_for_sharing(app)))).to_english();
}

TEST_CASE("a partial model's scores are labeled, and any change of data or settings shows the finished one") {
  for (const Screen screen : {Screen::Tree, Screen::Bagging, Screen::Boosting}) {
    CAPTURE(screen);
    Document document = make_small_document();
    document.data.size = 80;
    document.screen = screen;
    document.get_playhead() = {1};
    const std::string link = serialize_for_sharing(*make_idle_app(document));
    ModelSpec changed_spec = document.get_model_spec();
    changed_spec.overrides[screen == Screen::Tree ? Setting::MaxDepth : Setting::Size] = 4.0;
    for (const Action& action :
         std::vector<Action>{SetModelSpec{changed_spec}, SelectBuiltinDataset{"iris"}, SetSeed{2}}) {
      const auto app = make_idle_app(unwrap(read_project(link)));
      CHECK(app->make_content().score_caption.text.to_english().starts_with("So far: "));
      dispatch_and_run(*app, action);
      CHECK(app->make_content().score_caption.text.to_english() == "Finished model");
      CHECK(format_score_tiles(*app) == run_link(*app));
    }
  }
}

TEST_CASE("a Voting link scores the selected rule over the enabled members of every source") {
  for (const char* dataset : {"moons", "sine"}) {
    Document document = make_small_document(dataset);
    document.screen = Screen::Voting;
    // These members are random, so their seeds must not shift when an earlier one is switched off.
    document.voting.custom_ensemble.members = {{ModelType::Knn},
                                               make_small_model_spec(ModelType::ExtraTrees),
                                               make_small_model_spec(ModelType::RandomForest)};
    const auto app = make_idle_app(document);
    for (std::size_t source = 0; source < kMemberSourceNames.size(); ++source) {
      app->dispatch(SetMemberSource{static_cast<MemberSource>(source)});
      app->dispatch(SetMemberEnabled{0, false});
      dispatch_and_run(*app, SetMemberWeight{1, 0.25});
      const std::vector<Doubles> outputs = compute_outputs_by_method(*app);
      for (std::size_t index = 0; index < outputs.size(); ++index) {
        app->dispatch(SetComparisonMethod{get_combine_methods(app->get_data().schema.task)[index]});
        const std::string link = serialize_for_sharing(*app);
        CAPTURE(link);
        const Doubles run_outputs =
            unwrap(run_project(link))->get_model().predict_outputs(app->get_data().test);
        CHECK(std::ranges::equal(run_outputs, outputs[index],
                                 [](double a, double b) { return is_close(a, b); }));
      }
    }
  }
}

TEST_CASE("an experiment with a vote opens on the Voting screen with that rule") {
  const Document document = unwrap(read_project(R"({"data": {"sample": "iris"}, "model": {"type": "adaboost"},
      "vote": {"combine": "unanimous", "off": [1]}})"));
  CHECK(document.screen == Screen::Voting);
  CHECK(document.voting.source == MemberSource::Boosting);
  CHECK(document.view.comparison_method == CombineMethod::Unanimous);
  CHECK(document.voting.get_overrides().disabled_members == std::set<std::size_t>{1});
  CHECK(run_project(R"({"data": {"sample": "iris"}, "model": {"type": "xgboost"}, "vote": {}})")
            .error()
            .to_english() == "error.no_voters"_t.to_english());
}

TEST_CASE("a weight typed for a boosted member stays with its table and its source") {
  const auto app = make_idle_app(make_small_document());
  const VotingConfig& config = app->get_document().voting;
  app->dispatch(SwitchScreen{Screen::Voting});
  app->dispatch(SetMemberWeight{0, 3});
  app->dispatch(SetMemberSource{MemberSource::Boosting});
  app->dispatch(SetMemberWeight{0, 5});
  dispatch_and_run(*app, SelectBuiltinDataset{"iris"});
  const VotingViewModel& view_model = *app->get_screen<VotingScreen>()->get_view_model();
  CHECK(view_model.get_active_members().weights[0] == view_model.get_members()[0].weight);
  app->dispatch(SelectBuiltinDataset{"moons"});
  CHECK(config.get_overrides().get_weight(0, 1) == 5);
  app->dispatch(SetMemberSource{MemberSource::Custom});
  CHECK(config.get_overrides().get_weight(0, 1) == 3);
}

TEST_CASE("Share names the model that a link is graded on") {
  const auto app = make_idle_app(make_small_document());
  const auto describe_link = [&] {
    return describe_shared_model(make_displayed_experiment(app->get_document(), app->get_valid_schema()),
                                 app->get_data().schema, false)
        .to_english();
  };
  app->dispatch(make_setting_action(*app, Setting::MaxDepth, 4.0));
  app->dispatch(SwitchScreen{Screen::Compare});
  CHECK(describe_link() == "CART, depth 4");
  app->dispatch(SwitchScreen{Screen::Voting});
  app->dispatch(SetMemberSource{MemberSource::Bagging});
  app->dispatch(SetComparisonMethod{CombineMethod::Unanimous});
  CHECK(describe_link().ends_with(get_method_label(CombineMethod::Unanimous).to_english()));
}

}  // namespace
}  // namespace coppice
