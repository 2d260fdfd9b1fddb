// Data flows one way: a view reads a const Document and emits an Action, apply_action() applies it, and the
// view models are then derived from the new document. The actions themselves are in actions/.
#pragma once

#include "document/loaded_data.h"
#include "document/workspace.h"

namespace coppice {

// What an action's apply() can read and modify.
struct ActionContext {
  Workspace& workspace;
  const DataLoader& load_data;
  Language language;  // for the names of new tables
  Document& document = workspace.document;
  ViewState& view = document.view;

  [[nodiscard]] const LoadedData& get_data() const { return load_data(document); }
  // Call before discarding the user's work.
  void archive_document() const { workspace.archived_documents.push_back(document); }
  // Displays the error of `status`, if any.
  void report_status(const Status& status) const {
    if (!status) workspace.message = {status.error(), true};
  }
};

// Holds any struct with a `void apply(const ActionContext&) const`. The struct may also declare:
//   kLockedBy           the Area of an assignment that must be open
//   kRestoresViewState  that it brings its own view state, which must not be reset
struct Action {
  template <class Payload>
    requires requires { &Payload::apply; }
  Action(Payload payload)
      : run([payload = std::move(payload)](const ActionContext& context) { payload.apply(context); }),
        restores_view_state(requires { Payload::kRestoresViewState; }) {
    if constexpr (requires { Payload::kLockedBy; }) locked_by = Payload::kLockedBy;
  }

  std::function<void(const ActionContext&)> run;
  bool restores_view_state;
  std::optional<Area> locked_by;
};

// The actions that were emitted during a frame. They are applied in order after it.
using ActionQueue = std::vector<Action>;

// The only writer of a Workspace. Refuses a locked action; otherwise applies it, and then resets the view
// state that it made stale.
void apply_action(Workspace& workspace, const Action& action, const DataLoader& load_data, Language language);

}  // namespace coppice
