#include "app/app.h"

#include "app/lesson_commands.h"
#include "app/step_content.h"
#include "document/actions/authoring_actions.h"
#include "document/actions/document_actions.h"
#include "document/actions/grading_actions.h"
#include "document/actions/lesson_actions.h"
#include "document/actions/view_actions.h"
#include "document/bundled_lessons.h"
#include "document/lesson_file.h"
#include "document/project.h"
#include "experiment/json_object_reader.h"
#include "experiment/model_format.h"
#include "features/common/export_label.h"

namespace coppice {
namespace {

ScoreCaption make_score_caption(const Document& document, const std::optional<StepBarProps>& steps) {
  const std::size_t step = steps ? document.get_playhead().get_clamped_step(steps->step_count) : 0;
  const bool is_partial = steps && (step < steps->step_count || !steps->is_complete);
  if (const std::optional<MemberIndex>& member = document.view.open_member) {
    const LocalizedText text = "score.one_member"_t(member->index + 1);
    return {is_partial ? "score.so_far"_t(text) : text, true};
  }
  if (document.screen == Screen::Evaluate)
    return {document.get_model_spec().splits.empty() ? "score.finished"_t : "score.with_manual_splits"_t};
  if (!steps) return {"score.manual_splits_so_far"_t, true};
  if (is_partial) return {"score.step_so_far"_t(steps->counter_format(step, steps->step_count)), true};
  if (document.screen != Screen::Tree || document.tree.splits.empty()) return {"score.finished"_t};
  if (document.view.tree_mode == TreeMode::Quiz) return {"score.without_manual_splits"_t, true};
  return {"score.with_manual_splits"_t};
}

}  // namespace

App::App(WorkerPool& workers, double milliseconds_per_frame)
    : milliseconds_per_frame_(milliseconds_per_frame), scheduler_(workers, workspace_, pending_actions) {
  dispatch(RecordUndoStep{});
}

void App::dispatch(const Action& action) {
  pending_actions.push_back(action);
  apply_pending_actions();
}

void App::record_undo_step() {
  dispatch(RecordUndoStep{});
  --revision_;  // it changes only the undo history
}

bool App::apply_pending_actions() {
  const ActionQueue actions = std::exchange(pending_actions, {});
  const DataLoader load_data = [this](const UndoableState& state) -> const LoadedData& {
    return store_.load(state);
  };
  for (const Action& action : actions) apply_action(workspace_, action, load_data, language);
  revision_ += actions.size();
  set_glossary(get_table_glossary(get_document().data));
  return !actions.empty();
}

bool App::open_project(std::string_view json, const std::string& name) {
  const Result<bool> is_replaced = open_document(json, name);
  if (!is_replaced)
    dispatch(ShowMessage{
        "message.cannot_open"_t(name.empty() ? "link.the_link"_t : name, is_replaced.error()), true});
  return is_replaced.value_or(false);
}

Result<bool> App::open_document(std::string_view json, const std::string& name) {
  const Result<Json> parsed = parse_json(json);
  COPPICE_TRY(parsed);
  const Document& document = get_document();
  if (parsed->contains("answers")) {
    if (document.custom_lesson) {
      const Result<Submission> submission = parse_submission(json, *document.custom_lesson);
      COPPICE_TRY(submission);
      dispatch(ResumeSubmission{*submission});
    } else if (document.teacher.draft) {
      dispatch(AddSubmissions{
          {{name.empty() ? "submission.link"_t(1).translate(language) : name, std::string(json)}}});
    } else {
      return make_failure("submission.needs_lesson"_t);
    }
    return false;
  }
  LocalizedText error;
  JsonObjectReader reader(*parsed, "", error);
  if (!parsed->contains("steps")) {
    Document opened = read_project(reader, name.empty() ? TableMap() : document.tables);
    if (!error.empty()) return make_failure(error);
    dispatch(ReplaceDocument{std::move(opened)});
    return true;
  }
  const LessonPtr lesson = read_lesson(reader);
  if (!error.empty()) return make_failure(error);
  const bool is_for_student = name.empty() || lesson->is_for_students;
  if (is_for_student && lesson->steps.empty()) return make_failure("lesson_file.no_step"_t(1));
  dispatch(ReplaceDocument{make_initial_document(false)});
  dispatch(is_for_student ? Action(StartLesson{lesson}) : OpenDraft{lesson});
  return true;
}

bool App::needs_linking() const {
  const Document& document = get_document();
  const bool uses_lessons = document.lesson || document.teacher.draft || document.layout != StepLayout() ||
                            workspace_.requested_lesson;
  return !is_linked(uses_lessons ? Screen::Lessons : document.screen);
}

void App::refresh(bool skip_training) {
  // The dataset may have arrived. Any action loads it, and validates the view state against it.
  if (get_loaded_data().is_pending) dispatch(RecordUndoStep{});
  if (workspace_.requested_lesson && !needs_linking()) dispatch(GoToLessonStep{*workspace_.requested_lesson});
  budget = FrameBudget(milliseconds_per_frame_);
  budget.is_suspended = skip_training;
  active_screen_ = nullptr;
  screen_status_ = {};
  if (screens_data_ != get_loaded_data().prepared) {
    scheduler_.stop_workers();
    screens_ = {};
    slice_ = {};
    screens_data_ = get_loaded_data().prepared;
  }
  refresh_screen();
  scheduler_.advance(get_active_job(), budget);
  budget.is_suspended = false;
}

void App::refresh_screen() {
  const Document& document = get_document();
  if (get_loaded_data().is_pending || !is_linked(document.screen)) return;
  const ScreenDescriptor& descriptor = get_descriptor(document.screen);
  if (descriptor.needs_training_data && !(get_loaded_data().is_valid() && store_.rank_columns(budget)))
    return;

  std::unique_ptr<ScreenModel>& screen = screens_[std::to_underlying(document.screen)];
  if (!screen)
    screen =
        descriptor.make_model({document, get_loaded_data(), slice_, budget, scheduler_, pending_actions});
  active_screen_ = screen.get();
  screen_status_ = screen->refresh();
  if (!descriptor.needs_training_data) return;

  TreeViewModel* tree = screen->get_displayed_tree();
  slice_.refresh(get_data(), document, tree);
  // Store the default axes, so that they do not change as the data is edited.
  if (!document.view.axes) pending_actions.emplace_back(SetAxes{slice_.get_axes(get_data(), document.view)});
  // Precompute the explanation for the views, because on a large table it takes a whole frame.
  if (tree != nullptr)
    tree->prepare_explanation(tree->get_focused_node(document.view.selection, document.get_playhead()),
                              budget);
}

ScreenContent App::make_content() const {
  if (needs_linking()) return {.card_grid = make_placeholder_grid("page.downloading"_t)};
  const Document& document = get_document();
  ScreenContent content = make_screen_content();
  const StepLayout layout = get_displayed_layout(document);
  apply_layout(content, layout);
  for (const std::size_t step : list_masked_steps(document)) {
    const Lesson& lesson = *find_open_lesson(document);
    const AnswerKey* key = find_answer_key(lesson, document.student.id);
    if (key == nullptr) return {.card_grid = make_placeholder_grid("page.preparing"_t)};
    add_answer_mask(content, lesson.get_question(step), (*key)[step], get_data().schema);
  }
  return content;
}

ScreenContent App::make_screen_content() const {
  if (active_screen_ == nullptr) {
    const LoadedData& data = get_loaded_data();
    return {.card_grid = make_placeholder_grid(data.is_valid()   ? "page.preparing"_t
                                               : data.is_pending ? data.error
                                                                 : "data.not_ready"_t(data.error))};
  }
  ScreenContent content = active_screen_->make_content();
  if (!screen_status_ &&
      (content.steps ? content.steps->step_count == 0 : content.card_grid[0].cards[0].id == "notice"))
    return {.mode_selector = content.mode_selector,
            .card_grid = make_placeholder_grid("page.not_trained"_t),
            .write_summary = content.write_summary};
  if (!content.scores.empty()) {
    content.score_caption = make_score_caption(get_document(), content.steps);
    const Schema& schema = get_data().schema;
    if (!get_document().view.open_member && !get_document().active_assignment.is_hidden(Area::Model))
      content.score_caption.text = join_label_parts(
          {content.score_caption.text,
           format_cutoff(adapt_to_schema(get_document().get_model_spec(), schema), schema.task)});
  }
  if (content.steps && get_document().active_assignment.is_hidden(Area::Calculations))
    content.steps->narration = "brief.narration_hidden"_t;
  return content;
}

bool App::advance_playback(const std::optional<StepBarProps>& steps, double now) {
  player.observe_playhead(workspace_.playback, now);
  if (!steps) return false;
  // Playback must not wait for steps that canceled or failed training will not produce.
  const std::optional<TrainingProgress> progress = get_progress();
  const bool has_all_steps = steps->is_complete || !screen_status_ || (progress && progress->is_paused);
  const std::optional<Action> action = player.tick(workspace_, steps->step_count, has_all_steps, now);
  if (action) dispatch(*action);
  player.observe_playhead(workspace_.playback, now);
  return action || workspace_.playback.is_playing || player.get_step_progress(now) < 1;
}

bool App::merge_worker_result(std::string_view result) {
  const bool is_finished = scheduler_.merge_worker_result(get_active_job(), result);
  apply_pending_actions();
  return is_finished;
}

void App::handle_worker_failure(const std::string& error) {
  scheduler_.handle_worker_failure(get_active_job(), error);
  apply_pending_actions();
}

std::optional<Message> App::get_message() const {
  return screen_status_ ? workspace_.message : Message{screen_status_.error(), true};
}

void HeadlessApp::run_until_idle() {
  // Require two consecutive idle frames: the first may finish training, and the second updates the state
  // derived from the new models.
  for (int idle_count = 0; idle_count < 2;) {
    refresh();
    if (const Lesson* lesson = find_open_lesson(get_document());
        lesson != nullptr && !list_masked_steps(get_document()).empty())
      std::ignore = find_answer_key(*lesson, get_document().student.id);
    for (std::string request; !(request = lesson_queries.take_request()).empty();)
      lesson_queries.receive_reply(get_lesson_commands()->answer_queries(request));
    PendingJob* job = get_active_job();
    const bool is_training = job != nullptr && !job->is_paused && !job->get_job().is_finished();
    const bool is_busy =
        apply_pending_actions() || is_training || is_waiting_for_workers() || budget.has_pending_work();
    idle_count = is_busy ? 0 : idle_count + 1;
  }
}

}  // namespace coppice
