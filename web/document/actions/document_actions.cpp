#include "document/actions/document_actions.h"

namespace coppice {
namespace {

void restore_state(const ActionContext& context, const UndoableState& state) {
  static_cast<UndoableState&>(context.document) = state;
  context.workspace.message.reset();
  context.workspace.needs_default_tree_type = false;
}

}  // namespace

void ReplaceDocument::apply(const ActionContext& context) const {
  Workspace& workspace = context.workspace;
  workspace = {
      .document = document,
      .archived_documents = std::move(workspace.archived_documents),
      .playback = {.speed = workspace.playback.speed, .move_count = workspace.playback.move_count + 1}};
  RecordUndoStep{}.apply(context);
}

void RecordUndoStep::apply(const ActionContext& context) const {
  context.workspace.history.record(context.document);
}

void Undo::apply(const ActionContext& context) const {
  RecordUndoStep{}.apply(context);
  if (context.workspace.history.can_undo()) restore_state(context, context.workspace.history.undo());
}

void Redo::apply(const ActionContext& context) const {
  RecordUndoStep{}.apply(context);
  if (context.workspace.history.can_redo()) restore_state(context, context.workspace.history.redo());
}

void SetDraftAssignment::apply(const ActionContext& context) const {
  const AssignmentConfig& draft = context.document.draft_assignment;
  if (assignment == AssignmentConfig() && !(draft.title + draft.instructions).empty())
    context.archive_document();
  context.document.draft_assignment = assignment;
}

void ShowMessage::apply(const ActionContext& context) const { context.workspace.message = {text, is_error}; }

void DismissMessage::apply(const ActionContext& context) const { context.workspace.message.reset(); }

}  // namespace coppice
