// Actions of the Evaluate screen, and those that lead to it.
#pragma once

#include "document/action.h"

namespace coppice {

struct SetEvaluateMode {
  EvaluateMode mode;
  void apply(const ActionContext& context) const;
};

// An assignment that keeps the student on one screen also keeps them to its model.
struct SetEvaluatedSource {
  static constexpr Area kLockedBy = Area::Screens;
  ModelSource source;
  void apply(const ActionContext& context) const;
};

// Sets the cut-off of the active screen's model; unset for the model's own rule.
struct SetCutoff {
  static constexpr Area kLockedBy = Area::Model;
  std::optional<double> probability;
  void apply(const ActionContext& context) const;
};

struct SetPositiveClass {
  static constexpr Area kLockedBy = Area::Data;
  static constexpr bool kRestoresViewState = true;  // the rows and the trees stay the same
  std::string name;
  void apply(const ActionContext& context) const;
};

// Replaces the model of its family's screen by `spec`, and switches to it. A learner has no screen of its
// own, so it opens on the Evaluate screen, as any model does if `is_evaluated`.
struct OpenModel {
  static constexpr Area kLockedBy = Area::Model;
  ModelSpec spec;
  bool is_evaluated = false;
  void apply(const ActionContext& context) const;
};

}  // namespace coppice
