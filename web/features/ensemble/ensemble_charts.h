// An ensemble's tables and charts. Each TableModel references its arguments, which must outlive it.
#pragma once

#include "features/common/common_charts.h"
#include "features/ensemble/ensemble_view_model.h"

namespace coppice {

// Plots error against ensemble size, with the cursor at `member_count`. Bagging adds the out-of-bag and
// single-tree errors; AdaBoost adds each member's error and the bound ∏Z.
LineChart make_ensemble_error_chart(EnsembleViewModel& view_model, std::size_t member_count,
                                    FrameBudget& budget);
// A gradient booster's log loss; for regression the error chart already shows the loss.
LineChart make_log_loss_chart(EnsembleViewModel& view_model, std::size_t member_count, FrameBudget& budget);

// Lists each row's weight or raw score before and after `round`.
TableModel make_round_table(const EnsembleViewModel& view_model, const RoundDetail& round);

// The validation loss of every round that was trained, with the best one marked.
LineChart make_early_stopping_chart(EnsembleViewModel& view_model, std::size_t member_count);

}  // namespace coppice
