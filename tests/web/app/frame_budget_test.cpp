#include "features/compare/compare_charts.h"
#include "features/compare/compare_screen.h"
#include "web/app_helpers.h"
#include "web/fake_worker_pool.h"
#include "web/text_card_writer.h"

namespace coppice {
namespace {

// Requests the active screen's scores within the frame budget, as its views do, and returns them as text.
std::string format_screen_scores(App& app) {
  TextCardWriter writer;
  ScreenContent content = app.make_content();
  // The Voting screen's decision surfaces contain no scores, and would take about 900 frames.
  std::erase_if(content.card_grid[0].cards, [](const CardSpec& card) { return card.id == "maps"; });
  writer.add_scores_and_narration(content);
  const Document& document = app.get_document();
  if (app.get_screen() == nullptr) return writer.output;
  if (document.screen == Screen::Compare && document.view.compare_mode == CompareMode::Scores) {
    TableModel table = make_comparison_table(app.get_screen<CompareScreen>()->get_view_model(), true);
    table.columns.pop_back();  // the training time
    writer.add_table(table);
  } else if (document.screen == Screen::Compare || document.screen == Screen::Voting ||
             document.screen == Screen::Data) {
    writer.add_cards(content);
  }
  return writer.output;
}

// Runs frames until one requests no other, as the page does. Returns that frame's scores.
std::string run_budgeted_frames(App& app, FakeWorkerPool& workers) {
  constexpr int kMaxFrameCount = 10'000;
  for (int frame = 0; frame < kMaxFrameCount; ++frame) {
    app.refresh(frame % 3 == 0);
    std::string scores = format_screen_scores(app);
    const bool has_actions = app.apply_pending_actions();
    // On a slow machine, a job uses up its main-thread time and moves to the workers.
    if (app.is_waiting_for_workers()) {
      app.merge_worker_result(workers.run_task());
    } else if (!has_actions && !app.budget.has_pending_work()) {
      return scores;
    }
  }
  return "Still busy after kMaxFrameCount frames.";
}

TEST_CASE("with 0 ms per frame, every screen and mode converges to the scores of an unlimited budget") {
  const std::vector<Action> actions{SwitchScreen{Screen::Tree},
                                    SetModelSpec{{ModelType::Cart, {{Setting::Prune, "cost_complexity"}}}},
                                    SetTreeMode{TreeMode::Manual},
                                    SetTreeMode{TreeMode::Quiz},
                                    SetTreeMode{TreeMode::SideBySide},
                                    SwitchScreen{Screen::Bagging},
                                    OpenMember{MemberIndex{1}},
                                    SwitchScreen{Screen::Boosting},
                                    SetModelType{ModelType::GradientBoosting},
                                    Seek{2},
                                    OpenMember{MemberIndex{2}},
                                    SwitchScreen{Screen::Voting},
                                    SetMemberEnabled{0, false},
                                    SetVotingMode{VotingMode::Diversity},
                                    SetVotingMode{VotingMode::Manual},
                                    SwitchScreen{Screen::Compare},
                                    SetCompareMode{CompareMode::GridSearch},
                                    SetCompareMode{CompareMode::LearningCurve},
                                    SetCompareMode{CompareMode::BiasVariance},
                                    SwitchScreen{Screen::Data},
                                    SwitchScreen{Screen::Lessons}};
  for (const char* dataset_id : {"moons", "sine"}) {
    const auto reference = make_idle_app(make_small_document(dataset_id));
    FakeWorkerPool workers;
    App app(workers, 0);
    app.dispatch(ReplaceDocument{make_small_document(dataset_id)});
    for (std::size_t index = 0; index < actions.size(); ++index) {
      INFO(std::string(dataset_id), ", action ", index);
      dispatch_and_run(*reference, actions[index]);
      app.dispatch(actions[index]);
      CHECK(run_budgeted_frames(app, workers) == format_screen_scores(*reference));
      CHECK(serialize_for_autosave(app) == serialize_for_autosave(*reference));
      CHECK(get_error_text(app) == "");
    }
  }
}

}  // namespace
}  // namespace coppice
