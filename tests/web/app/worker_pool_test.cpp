#include "features/ensemble/ensemble_screen.h"
#include "web/app_helpers.h"
#include "web/fake_worker_pool.h"

namespace coppice {
namespace {

// A member's estimated cost is high, so the job starts on the workers. It is cheap in practice, because
// AdaBoost stops after its first tree, which fits perfectly.
Document make_worker_document() {
  Document document = make_small_document();
  document.data.size = 260;
  document.screen = Screen::Bagging;
  document.bagging.base_override = {{ModelType::AdaBoost, {{Setting::Size, 1000.0}}, {{ModelType::Cart}}}};
  return document;
}

Doubles predict_test_rows(const App& app) {
  return app.get_screen<EnsembleScreen>()->get_view_model()->get_ensemble().predict_outputs(
      app.get_data().test);
}

// An App whose workers have completed one of three tasks.
struct WorkerFixture {
  WorkerFixture() {
    app.dispatch(ReplaceDocument{make_worker_document()});
    app.refresh();
    REQUIRE(app.is_waiting_for_workers());
    CHECK(!app.merge_worker_result(workers.run_task()));
  }

  void check_finishes_like_headless_app() {
    app.refresh();
    while (app.is_waiting_for_workers()) app.merge_worker_result(workers.run_task());
    app.refresh();
    CHECK(app.get_active_job()->get_job().is_finished());
    CHECK(predict_test_rows(app) == predict_test_rows(*make_idle_app(app.get_document())));
  }

  FakeWorkerPool workers;
  App app{workers, kInfinity};
};

TEST_CASE_FIXTURE(WorkerFixture,
                  "a job starts on the workers once, and is not cancelled by navigation in its screen") {
  app.dispatch(Seek{1});
  check_finishes_like_headless_app();
  CHECK(workers.start_count == 1);
  CHECK(workers.cancel_count == 0);
}

TEST_CASE("a result that arrives between a change and the next frame does not affect the next model") {
  ModelSpec spec = make_worker_document().bagging;
  spec.overrides[Setting::Sample] = 0.5;
  for (const Action& action :
       std::vector<Action>{SetModelSpec{spec}, SetSeed{2}, SwitchScreen{Screen::Data}}) {
    WorkerFixture fixture;
    fixture.app.dispatch(action);
    fixture.app.merge_worker_result(fixture.workers.run_task());
    fixture.app.refresh();
    CHECK(fixture.workers.cancel_count == 1);
    fixture.app.dispatch(SwitchScreen{Screen::Bagging});
    fixture.check_finishes_like_headless_app();
  }
}

TEST_CASE_FIXTURE(WorkerFixture, "a result for an inactive screen is not merged") {
  const Job& job = app.get_active_job()->get_job();
  app.dispatch(SwitchScreen{Screen::Boosting});
  app.refresh();
  CHECK(app.get_worker_job() == nullptr);
  CHECK(app.merge_worker_result(workers.run_task()));
  CHECK(job.get_completed_count() == 1);
}

TEST_CASE_FIXTURE(WorkerFixture,
                  "a worker failure pauses the job with a message, and resuming finishes the same model") {
  app.handle_worker_failure("out of memory");
  app.refresh();
  CHECK(get_error_text(app).contains("out of memory"));
  CHECK(app.get_active_job()->is_paused);
  CHECK(!app.is_waiting_for_workers());
  CHECK(workers.start_count == 1);
  CHECK(app.get_active_job()->get_job().get_completed_count() == 1);
  app.dispatch(SetJobPaused{app.get_active_job()->get_id(), false});
  check_finishes_like_headless_app();
  CHECK(workers.start_count == 2);
}

TEST_CASE_FIXTURE(WorkerFixture,
                  "pausing cancels the workers, and their late result and failure are ignored") {
  app.dispatch(SetJobPaused{app.get_active_job()->get_id(), true});
  app.refresh();
  CHECK(workers.cancel_count == 1);
  CHECK(app.merge_worker_result(workers.run_task()));
  CHECK(app.get_active_job()->get_job().get_completed_count() == 1);
  app.handle_worker_failure("terminated");
  CHECK(!app.get_message());
}

// No action here starts another job on the workers: from then on, the pool discards the old job's results.
TEST_CASE(
    "a change of settings, data or screen cancels the workers, and their result and failure are ignored") {
  for (const Action& action :
       std::vector<Action>{SetModelSpec{make_small_document().bagging}, CreateTable{0},
                           OpenTable{"t", TableRole::Main, parse_test_table("x,y\n1,a\n2,b\n")},
                           SwitchScreen{Screen::Data}}) {
    WorkerFixture fixture;
    App& app = fixture.app;
    app.dispatch(action);
    app.refresh();
    CHECK(fixture.workers.cancel_count == 1);
    CHECK(app.get_worker_job() == nullptr);
    CHECK(app.merge_worker_result(fixture.workers.run_task()));
    app.handle_worker_failure("terminated");
    CHECK(!get_error_text(app).contains("terminated"));
    CHECK(app.get_workspace().paused_job_ids.empty());
  }
}

}  // namespace
}  // namespace coppice
