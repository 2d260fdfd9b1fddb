#include "views/layout/page.h"

#include <emscripten/bind.h>
#include <imgui_internal.h>

#include "app/autosave.h"
#include "bindings/lesson.h"
#include "bindings/worker_job.h"
#include "data/table_serialization.h"
#include "document/actions/grading_actions.h"
#include "document/link_error.h"
#include "features/lessons/lessons_screen.h"
#include "views/layout/share_dialog.h"

namespace coppice {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(JsHost);
EMSCRIPTEN_DECLARE_VAL_TYPE(JsProjectList);
EMSCRIPTEN_DECLARE_VAL_TYPE(JsTableIdList);

// The application's interface to shell/page: receives input events and renders frames.
// When a frame that differs from the last may be computed without being rendered.
enum class SkipPolicy : std::uint8_t { Never, IfUnfinishedAndNotDragging, IfUnfinished, Always };

class PageController final : WorkerPool {
 public:
  explicit PageController(const JsHost& host) : host_(host) { set_page_wording(true); }

  // Returns true if another frame is needed. If `is_slow_canvas` is set, pending computation has priority
  // over presenting its progress.
  bool render_frame(float width, float height, float pixel_ratio, double seconds, SkipPolicy skip_policy) {
    constexpr double kSlowRefreshMilliseconds = 20;
    const Stopwatch stopwatch;
    was_rendered_ = false;
    const bool skip_training = std::exchange(is_draw_deferred_, false);
    app_.refresh(skip_training);
    // With a large table, alternate training frames and drawing frames, unless input is pending.
    is_draw_deferred_ =
        !skip_training && stopwatch.get_elapsed_ms() > kSlowRefreshMilliseconds && !ui_.has_input();
    if (is_draw_deferred_) return true;

    // A press must end in the coordinates that it began in.
    if (!ImGui::IsAnyItemActive()) set_zoom(compute_page_zoom(app_.get_document(), {width, height}));
    ui_.set_min_text_size(is_presenting(app_.get_document()) ? 12 : 0);
    // The margin keeps the renderer from rounding its viewport down by a pixel.
    const float scale = zoom_ == 1 ? 1 : zoom_ * 0.99999F;
    ui_.begin_frame({width / scale, height / scale, pixel_ratio * zoom_}, seconds);
    const ScreenContent content = app_.make_content();
    ViewContext context{ui_, app_, host_, app_.budget, app_.pending_actions};
    draw_page(context, content);

    const bool has_new_document = app_.apply_pending_actions();
    const bool is_playing = app_.advance_playback(content.steps, seconds);
    ui_.is_animating |= has_new_document || is_playing;
    const bool is_dragging = ImGui::IsAnyItemActive();
    if (!is_dragging) app_.record_undo_step();
    // A drag changes the document in every frame, so it cannot wait for one that does not.
    const bool is_unfinished =
        !is_playing && ((has_new_document && !is_dragging) || app_.budget.has_pending_work() ||
                        app_.is_waiting_for_workers());
    const SkipPolicy required_policy = !is_unfinished ? SkipPolicy::Always
                                       : is_dragging  ? SkipPolicy::IfUnfinished
                                                      : SkipPolicy::IfUnfinishedAndNotDragging;
    const FrameOutcome outcome = ui_.end_frame(skip_policy >= required_policy);
    was_rendered_ = outcome == FrameOutcome::Rendered;
    return needs_redraw() || outcome == FrameOutcome::Skipped;
  }
  // Whether the last frame was sent to the GPU.
  [[nodiscard]] bool was_rendered() const { return was_rendered_; }

  [[nodiscard]] std::string serialize_accessibility_tree() {
    return coppice::serialize_accessibility_tree(ui_.accessibility_nodes, ui_.get_text_layout().language,
                                                 needs_redraw() || app_.is_waiting_for_workers(),
                                                 backend_.get_fonts().elided_texts);
  }
  // The accessibility tree's rectangles are in units of this many CSS pixels.
  [[nodiscard]] float get_zoom() const { return zoom_; }
  [[nodiscard]] bool is_showing_slides() const { return is_presenting(app_.get_document()); }
  [[nodiscard]] std::string get_cursor() const { return ui_.cursor; }
  [[nodiscard]] bool captures_pointer() const { return ui_.captures_pointer; }
  [[nodiscard]] bool captures_zoom() const { return ui_.captures_zoom; }

  void move_pointer(float x, float y, bool is_touch) {
    ui_.input.is_touch = is_touch;
    ImGui::GetIO().AddMousePosEvent(x / zoom_, y / zoom_);
  }
  void cancel_pointer() {
    ImGui::GetIO().AddMousePosEvent(-FLT_MAX, -FLT_MAX);
    ImGui::ClearActiveID();
  }
  void handle_pointer_button(bool is_down) { ImGui::GetIO().AddMouseButtonEvent(0, is_down); }
  void handle_wheel(float x, float y) {
    ui_.input.wheel_delta = {ui_.input.wheel_delta.x + x / zoom_, ui_.input.wheel_delta.y + y / zoom_};
  }
  void handle_pinch(float factor) { ui_.input.pinch_scale *= factor; }
  void handle_key(const std::string& name) { ui_.input.keys.push_back(name); }
  void dispatch_action(AccessibilityAction::Kind kind, const std::string& id, const std::string& text,
                       int steps) {
    ui_.input.action = {kind, id, text, steps};
    // If the new text is invalid too, its widget reports that again.
    const Workspace& workspace = app_.get_workspace();
    if (kind == AccessibilityAction::Kind::TextInput && workspace.message && workspace.message->is_error &&
        !workspace.failed_import)
      app_.dispatch(DismissMessage{});
  }

  void set_language(const std::string& code) {
    app_.language = ui_.get_text_layout().language = find_language(code).value_or(Language::English);
  }
  void set_dark_mode(bool dark) { backend_.get_painter().set_dark_theme(dark); }
  void set_reduced_motion(bool reduced) { app_.player.prefers_reduced_motion = reduced; }
  void rebuild_renderer() { backend_.rebuild_renderer(); }

  // Returns false if the assignment locks the data.
  bool begin_import(const std::string& name) {
    const bool is_open = app_.get_document().active_assignment.is_open(Area::Data);
    app_.dispatch(ShowMessage{is_open ? "message.reading"_t(name) : "message.data_locked"_t, !is_open});
    return is_open;
  }
  [[nodiscard]] std::string make_pasted_table_name() const {
    return make_unique_name(app_.get_document().tables,
                            ui_.get_text_layout().translate("data.pasted_name"_t));
  }
  [[nodiscard]] JsBytes get_packed_table() const {
    return copy_to_js(serialize_table(*app_.get_loaded_data().table));
  }
  void open_table(const std::string& name, TableRole role, const JsInputBytes& bytes, std::uint32_t file_id,
                  std::uint32_t options_id) {
    const std::string packed = copy_from_js(bytes);
    Result<Table> table = deserialize_table(packed);
    ImportInfo import_info = table ? table->import_info : deserialize_import_info(packed);
    import_info.source = {file_id, options_id};
    if (!table) return app_.dispatch(ReportImportFailure{{name, role, import_info}, table.error()});
    table->import_info = import_info;
    app_.dispatch(OpenTable{name, role, std::make_shared<const Table>(std::move(*table))});
  }
  // `name` is empty for a project opened from a link.
  bool open_project(const std::string& json, const std::string& name) {
    return app_.open_project(json, name);
  }
  bool reset_document() {
    app_.dispatch(ReplaceDocument{make_initial_document(host_.get_preference("layout") != "full")});
    return true;
  }
  std::string serialize_autosave_state() {
    return autosave_.serialize_state(app_, ui_.get_text_layout().language);
  }
  std::string serialize_file_state() {
    return autosave_.serialize_state(app_, ui_.get_text_layout().language, ProjectPurpose::File);
  }
  [[nodiscard]] JsBytes get_table_chunk(std::uint32_t id, std::size_t index) const {
    return copy_to_js(autosave_.serialize_table_chunk(id, index));
  }
  std::string take_archived_documents() { return autosave_.take_archived_documents(app_, app_.language); }
  void retain_tables(const JsTableIdList& ids) {
    autosave_.retain_tables(emscripten::convertJSArrayToNumberVector<std::uint32_t>(ids));
  }
  std::uint32_t load_table(const JsInputBytes& json) { return autosave_.load_table(copy_from_js(json)); }
  // Returns an AutosaveSerializer::OpenResult.
  int open_snapshot(const JsProjectList& projects, std::size_t current_index, const std::string& title) {
    return std::to_underlying(autosave_.open_snapshot(app_, emscripten::vecFromJSArray<std::string>(projects),
                                                      current_index, title));
  }
  void mark_unmodified() { autosave_.mark_unmodified(app_); }

  void report_read_error(const std::string& name, const std::string& error) {
    app_.dispatch(ShowMessage{"message.cannot_open"_t(name, error), true});
  }
  void report_link_error(LinkErrorCode code) { app_.dispatch(ShowMessage{format_link_error(code), true}); }
  void report_unreadable_entry(const std::string& title, const std::string& error) {
    app_.dispatch(ShowMessage{"recent.unreadable"_t(title, error), true});
  }
  void report_previous_crash() { app_.dispatch(ShowMessage{"recent.after_crash"_t, true}); }
  void report_lost_entry() { app_.dispatch(ShowMessage{"recent.not_stored"_t, true}); }
  void report_blocked_download(bool is_certain) {
    app_.dispatch(
        ShowMessage{is_certain ? "message.download_blocked"_t : "message.download_uncertain"_t, is_certain});
  }
  // Returns the ID of the built-in dataset whose file is needed, or an empty string.
  [[nodiscard]] std::string get_pending_dataset() const {
    return app_.get_loaded_data().is_pending ? app_.get_document().data.builtin_id : "";
  }
  [[nodiscard]] bool needs_screens() const { return app_.needs_linking(); }
  [[nodiscard]] bool is_showing_gradebook() const {
    return app_.get_document().screen == Screen::Lessons &&
           get_effective_lessons_mode(app_.get_document()) == LessonsMode::Gradebook;
  }
  void add_submissions(const JsSubmissionList& sources) {
    if (app_.get_document().teacher.draft) app_.dispatch(AddSubmissions{submissions_from_js(sources)});
  }
  // Returns no bytes if there is nothing to compute.
  JsBytes take_lesson_request() { return copy_to_js(app_.lesson_queries.take_request()); }
  void receive_lesson_reply(const JsInputBytes& reply) {
    app_.lesson_queries.receive_reply(copy_from_js(reply));
  }
  void forget_lesson_requests() { app_.lesson_queries.forget_requests(); }
  void report_dataset_error() { app_.dispatch(ShowMessage{"data.download_failed"_t, true}); }
  void report_language_error() { app_.dispatch(ShowMessage{"message.language_download_failed"_t, true}); }
  void show_scores(const std::string& text) { show_shared_scores(ui_, text); }
  void report_copy_error() { report_copy_failure(ui_); }
  void report_error(const std::string& error) { app_.dispatch(ShowMessage{"message.failed"_t(error), true}); }
  void dismiss_message() { app_.dispatch(DismissMessage{}); }
  [[nodiscard]] bool has_job() const { return app_.get_worker_job() != nullptr; }
  [[nodiscard]] JsJobSpec get_job_spec() const { return job_spec_to_js(*app_.get_worker_job()); }
  bool merge_result(const JsInputBytes& serialized_results) {
    return app_.merge_worker_result(copy_from_js(serialized_results));
  }
  void report_worker_error(const std::string& error) { app_.handle_worker_failure(error); }

 private:
  void start(Job& /*job*/) override { host_.start_job(); }
  void cancel() override { host_.cancel_job(); }
  void set_zoom(float zoom) {
    // The pointer has not moved on the screen.
    if (const ImVec2 position = ImGui::GetIO().MousePos;
        zoom != zoom_ && ImGui::IsMousePosValid() && !ui_.has_input())
      ImGui::GetIO().AddMousePosEvent(position.x * zoom_ / zoom, position.y * zoom_ / zoom);
    zoom_ = zoom;
  }
  [[nodiscard]] bool needs_redraw() const {
    return ui_.is_animating || is_draw_deferred_ || app_.budget.has_pending_work() || ui_.has_input();
  }

  bool was_rendered_ = false;
  Host host_;
  ImGuiBackend backend_{host_};
  Ui ui_{backend_};
  App app_{*this};
  AutosaveSerializer autosave_;
  bool is_draw_deferred_ = false;
  float zoom_ = 1;
};

}  // namespace

EMSCRIPTEN_BINDINGS(page) {
  emscripten::register_type<JsHost>(R"(import("../../shell/page/host.ts").Host)");
  emscripten::register_type<JsProjectList>("string[]");
  emscripten::register_type<JsTableIdList>("number[]");
  emscripten::enum_<SkipPolicy>("SkipPolicy")
      .value("Never", SkipPolicy::Never)
      .value("IfUnfinishedAndNotDragging", SkipPolicy::IfUnfinishedAndNotDragging)
      .value("IfUnfinished", SkipPolicy::IfUnfinished)
      .value("Always", SkipPolicy::Always);
  emscripten::class_<PageController>("PageController")
      .constructor<JsHost>()
      .function("wasRendered", &PageController::was_rendered)
      .function("renderFrame(width, height, pixelRatio, seconds, skipPolicy)", &PageController::render_frame)
      .function("serializeAccessibilityTree", &PageController::serialize_accessibility_tree)
      .function("getZoom", &PageController::get_zoom)
      .function("isShowingSlides", &PageController::is_showing_slides)
      .function("isShowingGradebook", &PageController::is_showing_gradebook)
      .function("addSubmissions(sources)", &PageController::add_submissions)
      .function("takeLessonRequest", &PageController::take_lesson_request)
      .function("receiveLessonReply(reply)", &PageController::receive_lesson_reply)
      .function("forgetLessonRequests", &PageController::forget_lesson_requests)
      .function("getCursor", &PageController::get_cursor)
      .function("capturesPointer", &PageController::captures_pointer)
      .function("capturesZoom", &PageController::captures_zoom)
      .function("movePointer(x, y, isTouch)", &PageController::move_pointer)
      .function("cancelPointer", &PageController::cancel_pointer)
      .function("handlePointerButton(isDown)", &PageController::handle_pointer_button)
      .function("handleWheel(x, y)", &PageController::handle_wheel)
      .function("handlePinch(factor)", &PageController::handle_pinch)
      .function("handleKey(name)", &PageController::handle_key)
      .function("dispatchAction(kind, id, text, steps)", &PageController::dispatch_action)
      .function("setLanguage(code)", &PageController::set_language)
      .function("setDarkMode(dark)", &PageController::set_dark_mode)
      .function("setReducedMotion(reduced)", &PageController::set_reduced_motion)
      .function("rebuildRenderer", &PageController::rebuild_renderer)
      .function("beginImport(name)", &PageController::begin_import)
      .function("makePastedTableName", &PageController::make_pasted_table_name)
      .function("getPackedTable", &PageController::get_packed_table)
      .function("openTable(name, role, packed, fileId, optionsId)", &PageController::open_table)
      .function("openProject(json, name)", &PageController::open_project)
      .function("resetDocument", &PageController::reset_document)
      .function("serializeAutosaveState", &PageController::serialize_autosave_state)
      .function("serializeFileState", &PageController::serialize_file_state)
      .function("getTableChunk(id, index)", &PageController::get_table_chunk)
      .function("takeArchivedDocuments", &PageController::take_archived_documents)
      .function("retainTables(ids)", &PageController::retain_tables)
      .function("loadTable(json)", &PageController::load_table)
      .function("openSnapshot(projects, currentIndex, title)", &PageController::open_snapshot)
      .function("markUnmodified", &PageController::mark_unmodified)
      .function("reportUnreadableEntry(title, error)", &PageController::report_unreadable_entry)
      .function("reportPreviousCrash", &PageController::report_previous_crash)
      .function("reportLostEntry", &PageController::report_lost_entry)
      .function("reportLinkError(code)", &PageController::report_link_error)
      .function("reportBlockedDownload(isCertain)", &PageController::report_blocked_download)
      .function("getPendingDataset", &PageController::get_pending_dataset)
      .function("needsScreens", &PageController::needs_screens)
      .function("reportDatasetError", &PageController::report_dataset_error)
      .function("reportLanguageError", &PageController::report_language_error)
      .function("showSharedScores(text)", &PageController::show_scores)
      .function("reportCopyError", &PageController::report_copy_error)
      .function("reportError(error)", &PageController::report_error)
      .function("dismissMessage", &PageController::dismiss_message)
      .function("reportReadError(name, error)", &PageController::report_read_error)
      .function("hasJob", &PageController::has_job)
      .function("getJobSpec", &PageController::get_job_spec)
      .function("mergeResult(serializedResults)", &PageController::merge_result)
      .function("reportWorkerError(error)", &PageController::report_worker_error);
  emscripten::function("setScreensLinked(areLinked)", &set_screens_linked);
}

}  // namespace coppice
