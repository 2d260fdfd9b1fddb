// Actions that edit the list of preparation steps.
#pragma once

#include "document/action.h"

namespace coppice {

// A column that `step` derives from another replaces it as a feature or the target. A step that fails is not
// added.
struct AddPreparationStep {
  static constexpr Area kLockedBy = Area::Data;
  PreparationStep step;
  void apply(const ActionContext& context) const;
};

struct RemovePreparationStep {
  static constexpr Area kLockedBy = Area::Data;
  std::size_t index;
  void apply(const ActionContext& context) const;
};

// Returns `state` with `step` appended, or why that step cannot be applied to `data`, which is that of
// `state`.
Result<UndoableState> append_preparation_step(UndoableState state, const LoadedData& data,
                                              const PreparationStep& step);

}  // namespace coppice
