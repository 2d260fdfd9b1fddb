#include "tree/tree_fitter.h"

namespace coppice {

TreeFitter::TreeFitter(const TreeFitInput& input, const Options& options)
    : input_(&input),
      pruning_detail_(options.pruning_detail),
      builder_(input, options.build_mode,
               input.params.has_post_pruning() ? std::span<double>() : options.train_predictions),
      status_(builder_.get_status()) {}

bool TreeFitter::run_until(const Deadline& deadline) {
  // 1. Grow the full tree.
  if (!is_grown_) {
    if (!builder_.run_until(deadline)) return false;
    is_grown_ = true;
    status_ = builder_.get_status();
    if (status_ && input_->params.has_post_pruning())
      pruner_.emplace(*input_, get_full_tree(), pruning_detail_);
  }

  // 2. Prune it.
  if (pruner_) {
    if (!pruner_->run_until(deadline)) return false;
    status_ = pruner_->get_status();
    const bool has_result =
        input_->params.prune.method != PruneMethod::None || !pruner_->get_result().steps.empty();
    if (status_ && has_result) pruning_ = pruner_->take_result();
    pruner_.reset();
  }
  return true;
}

Tree TreeFitter::take_tree() {
  return pruning_ ? pruning_->make_tree(*input_, get_full_tree()) : builder_.take_tree();
}

Result<Tree> fit_tree(const TreeFitInput& input, std::span<double> train_predictions) {
  TreeFitter fitter(input,
                    {.pruning_detail = Pruner::Detail::TreeOnly, .train_predictions = train_predictions});
  fitter.run_until(Deadline::make_unlimited());
  COPPICE_TRY(fitter.get_status());
  return fitter.get_pruning() != nullptr ? fitter.take_tree().copy_compacted() : fitter.take_tree();
}

}  // namespace coppice
