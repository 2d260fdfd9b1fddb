#include "tree/pruning/pruning.h"

#include <algorithm>

#include "tree/pruning/cost_complexity.h"
#include "tree/pruning/j48_pruning.h"
#include "tree/pruning/mdl.h"
#include "tree/pruning/pessimistic.h"
#include "tree/pruning/reduced_error.h"
#include "tree/pruning/subtree_raising.h"

namespace coppice {

std::vector<NodeId> PruningResult::get_pruned_nodes(std::size_t step_count) const {
  std::vector<NodeId> nodes;
  for (const PruningStep& step : std::span(steps).first(std::min(step_count, steps.size()))) {
    if (step.is_pruned) nodes.push_back(step.node);
  }
  return nodes;
}

std::vector<NodeId> PruningResult::get_raised_nodes(std::size_t step_count) const {
  std::vector<NodeId> nodes;
  for (const PruningStep& step : std::span(steps).first(std::min(step_count, steps.size()))) {
    if (step.raising && step.raising->is_selected) nodes.push_back(step.raising->child);
  }
  return nodes;
}

Tree PruningResult::make_tree(const TreeFitInput& input, const Tree& full_tree,
                              std::size_t step_count) const {
  const std::vector<NodeId> raised_nodes = get_raised_nodes(step_count);
  if (raised_nodes.empty()) return full_tree.copy_pruned_at(get_pruned_nodes(step_count));
  return raise_subtrees(input, full_tree, raised_nodes).copy_pruned_at(get_pruned_nodes(step_count));
}

Pruner::Pruner(const TreeFitInput& input, const Tree& full_tree, Detail detail)
    : status_(check_validation_rows(input)) {
  if (!status_) return;
  if (input.params.is_j48()) {
    method_ = make_j48_pruning(input, full_tree);
    return;
  }
  switch (input.params.prune.method) {
    case PruneMethod::ReducedError:
      method_ = make_reduced_error_pruning(input, full_tree);
      break;
    case PruneMethod::CostComplexity:
      method_ = make_cost_complexity_pruning(input, full_tree, detail);
      break;
    case PruneMethod::Pessimistic:
      method_ = make_pessimistic_pruning(input, full_tree);
      break;
    case PruneMethod::Mdl:
      method_ = make_mdl_pruning(input, full_tree);
      break;
    case PruneMethod::None:
      break;
  }
}

bool Pruner::run_until(const Deadline& deadline) {
  while (method_) {
    const Result<bool> has_more = method_->run_step(result_);
    if (!has_more) status_ = make_failure(has_more.error());
    if (!has_more.value_or(false)) method_.reset();
    if (deadline.is_expired()) break;
  }
  return !method_;
}

const char* find_setting_requiring_validation(const TreeParams& params) {
  const PruneParams& prune = params.prune;
  if (params.pre_prune) return R"(pre_prune: "validation")";
  if (prune.method == PruneMethod::ReducedError) return R"(prune: "reduced_error")";
  const bool selects_alpha =
      prune.method == PruneMethod::CostComplexity && prune.alpha_selection == AlphaSelection::Validation;
  return selects_alpha ? R"(alpha: "validation")" : nullptr;
}

Status check_validation_rows(const TreeFitInput& input) {
  const char* setting = find_setting_requiring_validation(input.params);
  if (setting == nullptr) return {};
  if (input.validation != nullptr && !std::ranges::all_of(input.validation->targets, is_missing)) return {};
  return make_failure("error.needs_validation"_t(setting));
}

}  // namespace coppice
