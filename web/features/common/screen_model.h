// The interface between App and one screen. app/screen_table.cpp lists the implementations.
#pragma once

#include "features/common/screen_content.h"
#include "features/common/slice_view_model.h"
#include "runtime/job_scheduler.h"

namespace coppice {

// The inputs of a screen. App owns all of them, and they outlive the screen.
struct ScreenContext {
  const Document& document;
  const LoadedData& data;
  SliceViewModel& slice;
  FrameBudget& budget;
  JobScheduler& scheduler;
  ActionQueue& actions;

  [[nodiscard]] const Schema& get_schema() const { return data.prepared->schema; }
};

// Owns a screen's view models and lists its cards. App destroys it when the data changes.
class ScreenModel {
 public:
  explicit ScreenModel(const ScreenContext& context) : context_(context) {}
  virtual ~ScreenModel() = default;

  // Brings the view models up to date with the document. They are replaced only here, at the start of a
  // frame, so references to them stay valid for the whole frame. Fails if the model's settings are invalid.
  virtual Status refresh() { return {}; }
  // The result is valid until the next refresh().
  virtual ScreenContent make_content() = 0;

  // Returns the job whose result the screen needs now, or null.
  [[nodiscard]] virtual PendingJob* get_active_job() const { return nullptr; }
  [[nodiscard]] virtual std::optional<TrainingProgress> get_progress() const {
    return context_.scheduler.get_progress(get_active_job());
  }
  // Returns the tree that the tree cards display, or null.
  [[nodiscard]] virtual TreeViewModel* get_displayed_tree() const { return nullptr; }

 protected:
  ScreenContext context_;
};

}  // namespace coppice
