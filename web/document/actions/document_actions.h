// Actions on the document as a whole: opening, undo, assignments and messages.
#pragma once

#include "document/action.h"

namespace coppice {

// Also clears the undo history.
struct ReplaceDocument {
  static constexpr bool kRestoresViewState = true;
  Document document;
  void apply(const ActionContext& context) const;
};

// Ends an undo step. The page emits it between gestures, so that a whole drag is one step.
struct RecordUndoStep {
  void apply(const ActionContext& context) const;
};

struct Undo {
  void apply(const ActionContext& context) const;
};

struct Redo {
  void apply(const ActionContext& context) const;
};

struct SetDraftAssignment {
  AssignmentConfig assignment;
  void apply(const ActionContext& context) const;
};

struct ShowMessage {
  LocalizedText text;
  bool is_error = false;
  void apply(const ActionContext& context) const;
};

struct DismissMessage {
  void apply(const ActionContext& context) const;
};

}  // namespace coppice
