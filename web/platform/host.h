// The C++ bindings to browser services, which shell/page/host.ts implements.
#pragma once

#include <emscripten/val.h>

#include <string>
#include <vector>

#include "data/table.h"
#include "figures/figure.h"

namespace coppice {

// A glyph bitmap. Metrics are in device pixels, relative to the glyph origin on the baseline.
struct Glyph {
  float advance = 0;
  int left = 0, top = 0, width = 0, height = 0;
  bool is_colored = false;
  std::vector<std::uint8_t> pixels;  // RGBA if `is_colored`, and otherwise alpha
};

class Host {
 public:
  explicit Host(emscripten::val host) : host_(std::move(host)) {}

  // `cluster`, if not empty, replaces `character`.
  [[nodiscard]] Glyph rasterize_glyph(char32_t character, const std::string& cluster, float pixel_size,
                                      bool bold) const;
  [[nodiscard]] std::string get_preference(const std::string& name) const {
    return host_.call<std::string>("getPreference", name);
  }
  void set_preference(const std::string& name, const std::string& value) const {
    host_.call<void>("setPreference", name, value);
  }

  // The shell fetches the job in a later task, because serializing a large table is slow.
  void start_job() const { host_.call<void>("startJob"); }
  void cancel_job() const { host_.call<void>("cancelJob"); }

  // Safari allows file pickers and clipboard writes only during a click event, so the shell runs a frame
  // inside each click handler.
  void pick_file(TableRole role = TableRole::Main) const { host_.call<void>("pickFile", role); }
  // The shell passes what it reads to PageController::add_submissions().
  void pick_submissions() const { host_.call<void>("pickSubmissions"); }
  void read_submission_links(const std::string& text) const { host_.call<void>("readSubmissionLinks", text); }
  // Returns false if `text` has no link.
  [[nodiscard]] bool open_link(const std::string& text) const { return host_.call<bool>("openLink", text); }
  void open_in_new_tab(const std::string& url) const { host_.call<void>("openInNewTab", url); }
  void set_fullscreen(bool is_fullscreen) const { host_.call<void>("setFullscreen", is_fullscreen); }
  [[nodiscard]] std::string make_random_id() const { return host_.call<std::string>("makeRandomId"); }
  void copy_to_clipboard(const std::string& text) const { host_.call<void>("copyToClipboard", text); }
  // Imports a file again, with one option changed.
  template <class Value>
  void reimport_file(SourceFileId source, TableRole role, const std::string& option,
                     const Value& value) const {
    host_.call<void>("reimportFile", source.options, role, option, emscripten::val(value));
  }

  void save_file(const std::string& name, const std::string& mime_type, const std::string& text) const;
  void save_png(const std::string& name, const std::string& svg) const {
    host_.call<void>("savePng", name, svg);
  }
  // Saves the single-file page, which then opens `lesson`.
  void save_page(const std::string& name, const std::string& lesson) const {
    host_.call<void>("savePage", name, lesson);
  }
  void save_notices() const { host_.call<void>("saveNotices"); }
  // `files` is a JSON object from file name to text.
  void save_zip(const std::string& name, const std::string& files) const {
    host_.call<void>("saveZip", name, files);
  }
  // `frames` is a JSON list of SVG documents.
  void save_animation(const std::string& name, const std::string& frames) const {
    host_.call<void>("saveAnimation", name, frames);
  }
  // The shell fetches the project after the current frame.
  void save_project(const std::string& name) const { host_.call<void>("saveProject", name); }
  void save_report(const std::string& name, Language language, const std::string& link) const {
    host_.call<void>("saveReport", name, std::string(get_language_info(language).code), link);
  }
  // `name` has no extension, which depends on whether the script needs a CSV file.
  void save_sklearn_script(const std::string& name, Language language) const {
    host_.call<void>("saveSklearnScript", name, std::string(get_language_info(language).code));
  }
  void start_scoring(Language language) const {
    host_.call<void>("startScoring", std::string(get_language_info(language).code));
  }
  void cancel_scoring() const { host_.call<void>("cancelScoring"); }
  [[nodiscard]] std::string make_link(const std::string& project) const {
    return host_.call<std::string>("makeLink", project);
  }
  [[nodiscard]] std::shared_ptr<const Raster> make_qr_code(const std::string& text) const;

  struct AutosaveEntry {
    std::string id;
    std::string title;
    std::string saved_at;
    bool is_pending = false;  // only in this page's memory
  };
  // These cover the entries whose title contains `query`, newest first.
  [[nodiscard]] std::size_t count_autosaves(const std::string& query) const {
    return host_.call<std::size_t>("countAutosaves", query);
  }
  [[nodiscard]] AutosaveEntry get_autosave(const std::string& query, std::size_t index) const;
  // Reads the list again, since other tabs change it.
  void refresh_autosaves() const { host_.call<void>("refreshAutosaves"); }
  void open_autosave(const std::string& id) const { host_.call<void>("openAutosave", id); }
  void delete_autosave(const std::string& id) const { host_.call<void>("deleteAutosave", id); }
  void delete_all_autosaves() const { host_.call<void>("deleteAllAutosaves"); }
  void set_autosave_enabled(bool is_enabled) const { host_.call<void>("setAutosaveEnabled", is_enabled); }
  // Returns a SaveFailure of shell/page/autosave-store.ts, or an empty string while autosave works.
  [[nodiscard]] std::string get_save_failure() const { return host_.call<std::string>("getSaveFailure"); }
  [[nodiscard]] bool can_request_persistence() const { return host_.call<bool>("canRequestPersistence"); }
  void request_persistence() const { host_.call<void>("requestPersistence"); }
  void start_new_project() const { host_.call<void>("startNewProject"); }

 private:
  emscripten::val host_;
};

}  // namespace coppice
