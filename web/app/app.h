// Coordinates one frame: refresh() derives the active screen's view models from the document, views read them
// and emit actions, and apply_pending_actions() produces the next document.
#pragma once

#include "app/lesson_queries.h"
#include "app/screen_table.h"
#include "runtime/dataset_store.h"
#include "runtime/step_player.h"

namespace coppice {

class App {
 public:
  explicit App(WorkerPool& workers, double milliseconds_per_frame = 8);
  App(const App&) = delete;
  App& operator=(const App&) = delete;
  ~App() { set_glossary({}); }

  Language language = Language::English;  // for the names of new tables
  FrameBudget budget;
  StepPlayer player;
  ActionQueue pending_actions;
  mutable LessonQueryCache lesson_queries;

  // Applies the pending actions, and then `action`.
  void dispatch(const Action& action);
  // Returns true if there were any.
  bool apply_pending_actions();
  void record_undo_step();
  // Changes whenever an action may have changed the document.
  [[nodiscard]] std::uint64_t get_revision() const { return revision_; }
  // Opens the project, lesson or submission in `json`, or shows its error. An experiment file may refer to
  // open tables; a link (empty `name`) may not. Returns whether the document was replaced.
  bool open_project(std::string_view json, const std::string& name);

  // Starts a frame. If `skip_training` is true, no training runs and the whole frame budget goes to the
  // views.
  void refresh(bool skip_training = false);
  // Describes the active screen. Call after refresh(); the result is valid until the next action.
  [[nodiscard]] ScreenContent make_content() const;
  // Ends a frame: moves the playhead if a step of `steps` is due. Returns true while playback needs more
  // frames.
  bool advance_playback(const std::optional<StepBarProps>& steps, double now);

  // Whether the page is waiting for the part of the module that is linked on first use.
  [[nodiscard]] bool needs_linking() const;
  // Returns null until a worker has computed it.
  [[nodiscard]] const AnswerKey* find_answer_key(const Lesson& lesson, const std::string& student_id) const {
    return lesson_queries.find_answers(lesson, {.student_id = lesson.variant_fraction ? student_id : ""});
  }

  // These forward to the JobScheduler.
  [[nodiscard]] bool is_waiting_for_workers() const { return scheduler_.is_waiting_for_workers(); }
  [[nodiscard]] Job* get_worker_job() const { return scheduler_.get_worker_job(get_active_job()); }
  bool merge_worker_result(std::string_view result);
  void handle_worker_failure(const std::string& error);

  [[nodiscard]] const Workspace& get_workspace() const { return workspace_; }
  [[nodiscard]] const Document& get_document() const { return workspace_.document; }
  // Returns the error in the active screen's settings, or else the workspace's message.
  [[nodiscard]] std::optional<Message> get_message() const;

  [[nodiscard]] const LoadedData& get_loaded_data() const { return store_.get_data(); }
  // While the data is invalid, returns the last valid data.
  [[nodiscard]] const PreparedData& get_data() const { return *get_loaded_data().prepared; }
  [[nodiscard]] const Schema* get_valid_schema() const {
    return get_loaded_data().is_valid() ? &get_data().schema : nullptr;
  }
  [[nodiscard]] const std::shared_ptr<const FeatureSlice>& get_slice() const { return slice_.get_slice(); }
  [[nodiscard]] SliceAnchor get_slice_anchor() const { return slice_.get_anchor(); }

  // Returns the active screen's model, which must be a `Model`; null until its data is ready.
  template <class Model = ScreenModel>
  [[nodiscard]] const Model* get_screen() const {
    return static_cast<const Model*>(active_screen_);
  }
  [[nodiscard]] PendingJob* get_active_job() const {
    return active_screen_ != nullptr ? active_screen_->get_active_job() : nullptr;
  }
  [[nodiscard]] std::optional<TrainingProgress> get_progress() const {
    return active_screen_ != nullptr ? active_screen_->get_progress() : std::nullopt;
  }

 private:
  Result<bool> open_document(std::string_view json, const std::string& name);
  void refresh_screen();
  [[nodiscard]] ScreenContent make_screen_content() const;

  double milliseconds_per_frame_;
  std::uint64_t revision_ = 0;
  Workspace workspace_;
  DatasetStore store_;
  JobScheduler scheduler_;

  std::shared_ptr<const PreparedData> screens_data_;  // what `slice_` and `screens_` were derived from
  SliceViewModel slice_;
  std::array<std::unique_ptr<ScreenModel>, kScreenNames.size()> screens_;
  ScreenModel* active_screen_ = nullptr;
  Status screen_status_;
};

// An App for reports and tests, with an unlimited frame budget and synchronous training.
class HeadlessApp final : WorkerPool, public App {
 public:
  HeadlessApp() : App(*this, kInfinity) {}
  // Runs frames until the active screen's models are trained.
  void run_until_idle();

 private:
  void start(Job& job) override { job.run_locally(Deadline::make_unlimited()); }
  void cancel() override {}
};

}  // namespace coppice
