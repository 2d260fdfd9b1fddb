#include "tree/pruning/cost_complexity.h"

#include <algorithm>

#include "tree/pruning/path_errors.h"
#include "tree/tree_builder.h"

namespace coppice {
namespace {

constexpr std::uint32_t kPruningFoldCount = 10;
// RNG stream index for the folds. Lower indices of the tree's seed are used by the root's branches.
constexpr std::uint64_t kPruningFoldStream = kNoLimit;

// Scores a set of rows at every point of the pruning path, in small batches.
class IncrementalScorer {
 public:
  // If `sample` is null, each row has weight 1.
  IncrementalScorer(const DataMatrix& rows, std::span<const double> targets, const RowSample* sample)
      : rows_(&rows), targets_(targets), sample_(sample) {}

  // Returns whether there are more rows.
  bool score_next_batch(PathErrorAccumulator& errors) {
    constexpr std::size_t kRowsPerStep = 64;
    for (const std::size_t end = std::min(next_row_ + kRowsPerStep, rows_->size()); next_row_ < end;
         ++next_row_) {
      errors.add_row(rows_->get_row(next_row_), targets_[next_row_],
                     sample_ != nullptr ? sample_->weights[next_row_] : 1,
                     sample_ != nullptr ? sample_->counts[next_row_] : 1);
    }
    return next_row_ < rows_->size();
  }

 private:
  const DataMatrix* rows_;
  std::span<const double> targets_;
  const RowSample* sample_;
  std::size_t next_row_ = 0;
};

// Builds a tree on all folds but one, then scores it on the held-out fold.
class FoldEvaluator {
 public:
  FoldEvaluator(const TreeFitInput& full_input, std::span<const std::uint32_t> row_folds, std::uint32_t fold)
      : train_input_(full_input),
        held_out_sample_(full_input.sample),
        scorer_(full_input.data->get_rows(), full_input.targets, &held_out_sample_) {
    for (std::size_t row = 0; row < row_folds.size(); ++row) {
      RowSample& excluded_from = row_folds[row] == fold ? train_input_.sample : held_out_sample_;
      excluded_from.counts[row] = 0;
      excluded_from.weights[row] = 0;
    }
    // The folds are scored against `targets`, which a booster's line-search leaf values do not estimate.
    train_input_.compute_node_value = nullptr;
    builder_ = std::make_unique<TreeBuilder>(train_input_);
  }
  FoldEvaluator(const FoldEvaluator&) = delete;
  FoldEvaluator& operator=(const FoldEvaluator&) = delete;

  Result<bool> run_step(PathErrorAccumulator& errors) {
    if (is_built_) return scorer_.score_next_batch(errors);
    if (builder_->split_next_node(expired_deadline_)) return true;
    COPPICE_TRY(builder_->get_status());
    errors.set_tree(builder_->get_tree(), find_weakest_links(builder_->get_tree()));
    is_built_ = true;
    return true;
  }

 private:
  TreeFitInput train_input_;
  RowSample held_out_sample_;
  IncrementalScorer scorer_;
  std::unique_ptr<TreeBuilder> builder_;
  Deadline expired_deadline_{0};  // ends a step within a long search
  bool is_built_ = false;
};

std::vector<PathPoint> compute_pruning_path(const Tree& tree, std::span<const WeakLink> links) {
  std::vector<PathPoint> path{{.leaf_count = static_cast<std::uint32_t>(tree.get_leaf_count())}};
  for (const WeakLink& link : links) {
    if (!link.is_pruned_at(path.back().alpha))
      path.push_back({link.get_effective_alpha(), path.back().leaf_count, path.back().pruned_count});
    path.back().leaf_count -= link.extra_leaf_count;
    ++path.back().pruned_count;
  }
  return path;
}

// Each path point is optimal for an interval of α. Cross-validation prunes the folds' trees at the geometric
// mean of that interval.
std::vector<double> compute_path_alphas(std::span<const PathPoint> path, bool use_geometric_means) {
  std::vector<double> alphas;
  for (std::size_t point_index = 0; point_index < path.size(); ++point_index) {
    const double alpha = path[point_index].alpha;
    alphas.push_back(!use_geometric_means ? alpha
                     : point_index + 1 < path.size()
                         ? std::sqrt(alpha) * std::sqrt(path[point_index + 1].alpha)
                         : kInfinity);
  }
  return alphas;
}

class CostComplexityPruning final : public Pruner::Method {
 public:
  CostComplexityPruning(const TreeFitInput& input, const Tree& full_tree, Pruner::Detail detail)
      : input_(&input), tree_(&full_tree), detail_(detail) {}

  // Each call continues the first unfinished step.
  Result<bool> run_step(PruningResult& result) override {
    // 1. Prune the weakest link, the node with the least g(t), until only the root remains. This gives a path
    // of nested trees, each optimal for an interval of α.
    if (path_.empty()) {
      links_ = find_weakest_links(*tree_);
      path_ = compute_pruning_path(*tree_, links_);
      start_scoring();
    }

    // 2. Measure each tree's error on the training rows and on the validation rows.
    if (training_scorer_ && training_scorer_->score_next_batch(training_errors_)) return true;
    if (validation_scorer_ && validation_scorer_->score_next_batch(held_out_errors_)) return true;

    // 3. For cross-validation, grow a tree without each fold, prune it at each α and score it on that fold.
    if (next_fold_ < fold_count_) {
      COPPICE_TRY(continue_cross_validation());
      return true;
    }

    // 4. Select α: the given value, or the one with the least held-out error.
    write_path(result);
    select_alpha(result);

    // 5. Prune every link with g(t) ≤ α.
    record_steps(result);
    return false;
  }

 private:
  [[nodiscard]] AlphaSelection get_alpha_selection() const { return input_->params.prune.alpha_selection; }

  void start_scoring() {
    const bool is_cross_validated = get_alpha_selection() == AlphaSelection::CrossValidation;
    training_errors_ = {compute_path_alphas(path_, false), input_->has_classes()};
    held_out_errors_ = {compute_path_alphas(path_, is_cross_validated), input_->has_classes()};
    if (detail_ == Pruner::Detail::Full) {
      training_errors_.set_tree(*tree_, links_);
      training_scorer_.emplace(input_->data->get_rows(), input_->targets, &input_->sample);
    }
    if (is_cross_validated) {
      row_folds_ = make_pruning_folds(*input_);
      const auto row_count =
          static_cast<std::uint32_t>(row_folds_.size() - std::ranges::count(row_folds_, kNoLimit));
      fold_count_ = links_.empty() ? 0 : std::min(kPruningFoldCount, row_count);
    } else if (input_->validation != nullptr &&
               (detail_ == Pruner::Detail::Full || get_alpha_selection() == AlphaSelection::Validation)) {
      held_out_errors_.set_tree(*tree_, links_);
      validation_scorer_.emplace(*input_->validation, input_->validation->targets, nullptr);
    }
  }

  Status continue_cross_validation() {
    if (!fold_evaluator_) fold_evaluator_ = std::make_unique<FoldEvaluator>(*input_, row_folds_, next_fold_);
    const Result<bool> has_more = fold_evaluator_->run_step(held_out_errors_);
    COPPICE_TRY(has_more);
    if (!*has_more) {
      fold_evaluator_.reset();
      ++next_fold_;
    }
    return {};
  }

  void write_path(PruningResult& result) const {
    const std::vector<PathErrorAccumulator::Estimate> training = training_errors_.compute_estimates();
    const std::vector<PathErrorAccumulator::Estimate> held_out = held_out_errors_.compute_estimates();
    result.path = path_;
    result.fold_count = fold_count_;
    for (std::size_t point_index = 0; point_index < path_.size(); ++point_index) {
      result.path[point_index].training_error = training[point_index].error;
      result.path[point_index].held_out_error = held_out[point_index].error;
      result.path[point_index].standard_error = held_out[point_index].standard_error;
    }
    for (const WeakLink& link : links_) result.weakest_links.push_back(link.node);
  }

  void select_alpha(PruningResult& result) const {
    const std::vector<PathPoint>& path = result.path;
    const double fixed_alpha = input_->params.prune.alpha;
    for (std::size_t point_index = 1; point_index < path.size(); ++point_index) {
      // Ties select the smaller tree.
      const bool is_selected = get_alpha_selection() == AlphaSelection::Fixed
                                   ? result.selected_index + 1 == point_index &&
                                         links_[path[point_index - 1].pruned_count].is_pruned_at(fixed_alpha)
                                   : !is_definitely_less(path[result.selected_index].held_out_error,
                                                         path[point_index].held_out_error);
      if (is_selected) result.selected_index = point_index;
    }
    result.alpha =
        get_alpha_selection() == AlphaSelection::Fixed ? fixed_alpha : path[result.selected_index].alpha;
  }

  void record_steps(PruningResult& result) const {
    const std::size_t pruned_count = result.path[result.selected_index].pruned_count;
    const double rows_per_weight = input_->compute_rows_per_weight();
    for (const WeakLink& link : std::span(links_).first(std::min(pruned_count + 1, links_.size()))) {
      const std::uint32_t leaf_count = link.extra_leaf_count + 1;
      const PruningCost subtree{std::max(0.0, link.leaf_cost - link.cost_reduction),
                                result.alpha * leaf_count};
      const PruningCost leaf{link.leaf_cost, result.alpha};
      result.steps.push_back({.node = link.node,
                              .split_node = link.node,
                              .subtree_cost = subtree.get_total(),
                              .leaf_cost = leaf.get_total(),
                              .is_pruned = result.steps.size() < pruned_count,
                              .subtree_terms = subtree,
                              .leaf_terms = leaf,
                              .leaf_count = leaf_count,
                              .row_count = tree_->get_weight(link.node) * rows_per_weight,
                              .effective_alpha = link.get_effective_alpha(),
                              .alpha = result.alpha});
    }
  }

  const TreeFitInput* input_;
  const Tree* tree_;
  Pruner::Detail detail_;
  std::vector<WeakLink> links_;
  std::vector<PathPoint> path_;
  PathErrorAccumulator training_errors_;
  PathErrorAccumulator held_out_errors_;

  // Pending work for run_step().
  std::optional<IncrementalScorer> training_scorer_;
  std::optional<IncrementalScorer> validation_scorer_;
  std::unique_ptr<FoldEvaluator> fold_evaluator_;
  std::vector<std::uint32_t> row_folds_;
  std::uint32_t fold_count_ = 0;
  std::uint32_t next_fold_ = 0;
};

}  // namespace

std::unique_ptr<Pruner::Method> make_cost_complexity_pruning(const TreeFitInput& input, const Tree& full_tree,
                                                             Pruner::Detail detail) {
  return std::make_unique<CostComplexityPruning>(input, full_tree, detail);
}

std::vector<std::uint32_t> make_pruning_folds(const TreeFitInput& input) {
  std::vector<std::uint32_t> rows;
  for (std::uint32_t row = 0; row < input.targets.size(); ++row) {
    if (input.sample.weights[row] > 0) rows.push_back(row);
  }
  Random(Random::derive_seed(input.seed, kPruningFoldStream)).shuffle(std::span(rows));
  if (input.has_classes())
    std::ranges::stable_sort(rows, {}, [&](std::uint32_t row) { return input.targets[row]; });
  std::vector<std::uint32_t> row_folds(input.targets.size(), kNoLimit);
  for (std::size_t index = 0; index < rows.size(); ++index)
    row_folds[rows[index]] = index % kPruningFoldCount;
  return row_folds;
}

}  // namespace coppice
