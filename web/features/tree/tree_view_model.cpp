#include "features/tree/tree_view_model.h"

#include <algorithm>

#include "tree/pruning/subtree_raising.h"

namespace coppice {
namespace {

constexpr TreeFitter::Options kFitOptions{.build_mode = TreeBuilder::Mode::Incremental};

bool row_reaches_node(const Tree& tree, std::span<const NodeId> path, std::span<const Split> splits,
                      std::span<const double> row) {
  for (std::size_t step = 0; step < splits.size(); ++step) {
    const int branch = splits[step].get_branch(row[splits[step].feature]);
    const bool follows_path = branch == kEveryBranch
                                  ? tree.get_weight(path[step + 1]) > 0
                                  : branch >= 0 && tree.get_child(path[step], branch) == path[step + 1];
    if (!follows_path) return false;
  }
  return true;
}

PredictionColormap make_tree_colormap(const TreeFitInput& fit_input, const Tree& tree, const Dataset& data) {
  if (!fit_input.has_classes())
    return {.value_colormap = fit_input.fits_residuals ? make_leaf_ramp(tree) : make_target_colormap(data)};
  return {.select_class = [&tree](std::span<const double> probabilities) {
    return tree.select_class(probabilities);
  }};
}

TreeViewModel::NodeDetails& complete_explanation(TreeViewModel::NodeDetails& details) {
  details.explanation.run_until(*details.source_tree, Deadline::make_unlimited());
  return details;
}

}  // namespace

TreeViewModel::TreeViewModel(std::shared_ptr<const PreparedData> data, TreeFitInput fit_input,
                             std::shared_ptr<const Model> fitted_model)
    : data_(std::move(data)),
      fit_input_(std::move(fit_input)),
      fitted_model_(std::move(fitted_model)),
      full_tree_(fitted_model_ ? as_tree(*fitted_model_)
                               : &fitter_.emplace(fit_input_, kFitOptions).get_full_tree()),
      colormap_(make_tree_colormap(fit_input_, *full_tree_, *data_)) {
  display_step(0);
}

void TreeViewModel::advance_fit(FrameBudget& budget) {
  if (!fitter_ || fitter_->is_finished()) return;
  TreeFitter& fitter = *fitter_;
  budget.run_task([&](const Deadline& deadline) { return fitter.run_until(deadline); });
  // Invalidate cached details of leaves that have since been split.
  std::erase_if(node_details_,
                [this](const auto& item) { return item->was_leaf && !full_tree_->is_leaf(item->node); });
  pruning_ = fitter.get_pruning();
  if (pruning_ == nullptr || pruning_->fold_count > 0 || previous_path_.size() != pruning_->path.size())
    return;
  pruning_->path = std::move(previous_path_);
  pruning_->fold_count = previous_fold_count_;
}

void TreeViewModel::copy_path_errors_from(const TreeViewModel& previous) {
  previous_path_ = previous.pruning_ ? previous.pruning_->path : previous.previous_path_;
  previous_fold_count_ = previous.pruning_ ? previous.pruning_->fold_count : previous.previous_fold_count_;
}

void TreeViewModel::set_displayed_tree(Tree tree) {
  displayed_tree_ = std::move(tree);
  displayed_tree_id_ = generate_unique_id();
  predictions_ = {};
  regions_.reset();
}

void TreeViewModel::display_step(std::size_t step) {
  const std::size_t split_count = std::min(step, full_tree_->get_split_count());
  if (displayed_tree_id_ != 0 && !is_manual_mode_ && split_count == displayed_split_count_ &&
      step - split_count == displayed_pruning_step_count_)
    return;
  is_manual_mode_ = false;
  displayed_split_count_ = split_count;
  displayed_pruning_step_count_ = step - split_count;
  if (displayed_pruning_step_count_ == 0 || pruning_ == nullptr) {
    set_raised_nodes({});
    return set_displayed_tree(full_tree_->copy_after_splits(split_count));
  }
  set_raised_nodes(pruning_->get_raised_nodes(displayed_pruning_step_count_));
  set_displayed_tree(
      get_raised_tree().copy_pruned_at(pruning_->get_pruned_nodes(displayed_pruning_step_count_)));
}

void TreeViewModel::set_raised_nodes(std::vector<NodeId> raised_nodes) {
  if (raised_nodes == raised_nodes_) return;
  raised_nodes_ = std::move(raised_nodes);
  histograms_.clear();
  raised_tree_ = raised_nodes_.empty() ? Tree() : raise_subtrees(fit_input_, *full_tree_, raised_nodes_);
  std::erase_if(node_details_, [this](const auto& item) { return item->source_tree == &raised_tree_; });
}

const ForcedSplit* TreeViewModel::find_manual_split(NodeId node) const {
  const auto matches = std::ranges::find_last(fit_input_.forced_splits, get_branch_path(*full_tree_, node),
                                              &ForcedSplit::path);
  return matches.empty() ? nullptr : &matches.front();
}

// The algorithm splits a node whose manual split does not separate its rows.
bool TreeViewModel::is_split_manually(NodeId node) const {
  const ForcedSplit* manual_split = fit_input_.forced_splits.empty() ? nullptr : find_manual_split(node);
  if (manual_split == nullptr || full_tree_->is_leaf(node)) return false;
  const Split split = full_tree_->get_split(node);
  return manual_split->feature == split.feature &&
         (!manual_split->threshold || manual_split->threshold == split.threshold);
}

void TreeViewModel::display_manual_splits() {
  if (is_manual_mode_ && displayed_split_count_ == full_tree_->get_split_count()) return;
  is_manual_mode_ = true;
  displayed_split_count_ = full_tree_->get_split_count();
  displayed_pruning_step_count_ = 0;
  set_raised_nodes({});
  std::vector<NodeId> automatic_splits;
  for (std::vector pending{kRoot}; !pending.empty();) {
    const NodeId node = pending.back();
    pending.pop_back();
    if (full_tree_->is_leaf(node)) continue;
    if (!is_split_manually(node)) {
      automatic_splits.push_back(node);
      continue;
    }
    for (std::size_t branch = 0; branch < full_tree_->get_branch_count(node); ++branch)
      pending.push_back(full_tree_->get_child(node, branch));
  }
  set_displayed_tree(full_tree_->copy_pruned_at(automatic_splits));
}

TreeDiagram TreeViewModel::make_diagram(std::optional<NodeId> focused_node,
                                        const Selection& selection) const {
  return {&fit_input_,
          &displayed_tree_,
          displayed_pruning_step_count_ > 0 ? &get_raised_tree() : &displayed_tree_,
          colormap_.value_colormap,
          focused_node,
          find_selected_path(selection),
          [this](NodeId node) {
            return &histograms_.try_emplace(node, fit_input_, displayed_tree_, node).first->second;
          },
          [this](NodeId node) { return !displayed_tree_.is_redistributed(node) && is_split_manually(node); }};
}

NodeId TreeViewModel::get_focused_node(const Selection& selection, const Playhead& playhead) const {
  if (selection.node && *selection.node < displayed_tree_.size() &&
      !displayed_tree_.is_detached(*selection.node) &&
      !(is_manual_mode_ && displayed_tree_.is_pruned_descendant(*selection.node)))
    return *selection.node;
  if (const auto row = get_selected_values(*data_, selection); !row.empty())
    return std::ranges::max(displayed_tree_.find_terminal_nodes(row), {}, &WeightedNode::fraction).node;
  if (!playhead.step || is_manual_mode_ || displayed_split_count_ == 0) return kRoot;
  return displayed_pruning_step_count_ > 0 && pruning_
             ? pruning_->steps[displayed_pruning_step_count_ - 1].node
             : full_tree_->get_split_node(displayed_split_count_ - 1);
}

std::vector<NodeId> TreeViewModel::find_selected_path(const Selection& selection) const {
  std::vector<NodeId> nodes;
  const auto row = get_selected_values(*data_, selection);
  if (row.empty()) return nodes;
  for (const WeightedNode& terminal : displayed_tree_.find_terminal_nodes(row)) {
    for (const NodeId node : displayed_tree_.get_path_to(terminal.node)) nodes.push_back(node);
  }
  std::ranges::sort(nodes);
  return nodes;
}

TreeViewModel::NodeDetails& TreeViewModel::explain_node(NodeId node) {
  return complete_explanation(get_displayed_node_details(node));
}

TreeViewModel::NodeDetails& TreeViewModel::explain_grown_node(NodeId node) {
  return complete_explanation(get_node_details(*full_tree_, node));
}

bool TreeViewModel::prepare_explanation(NodeId node, FrameBudget& budget) {
  // A shorter search is not worth replacing the cards with a placeholder.
  constexpr double kMaxUnslicedCost = 50e6;
  NodeDetails& details = get_displayed_node_details(node);
  if (details.explanation.estimate_cost() <= kMaxUnslicedCost) {
    complete_explanation(details);
    return true;
  }
  // The first split would invalidate the root's explanation.
  if (!is_grown() && full_tree_->get_split_count() == 0) return false;
  return budget.run_task([&](const Deadline& deadline) {
    return details.explanation.run_until(*details.source_tree, deadline);
  });
}

TreeViewModel::NodeDetails& TreeViewModel::get_displayed_node_details(NodeId node) {
  return get_node_details(get_raised_tree().is_detached(node) ? *full_tree_ : get_raised_tree(), node);
}

TreeViewModel::NodeDetails& TreeViewModel::get_node_details(const Tree& tree, NodeId node) {
  const auto cached = std::ranges::find_if(
      node_details_, [&](const auto& item) { return item->source_tree == &tree && item->node == node; });
  if (cached != node_details_.end()) {
    std::rotate(node_details_.begin(), cached, cached + 1);
    return *node_details_.front();
  }
  if (node_details_.size() > 3) node_details_.pop_back();
  NodeDetails& details = *node_details_.emplace_front(std::make_unique<NodeDetails>(fit_input_, tree, node));
  for (const NodeSample& sample : details.explanation.get_samples()) details.rows.push_back(sample.row);
  if (!std::ranges::is_sorted(details.rows)) std::ranges::sort(details.rows);
  const std::vector<NodeId> path = tree.get_path_to(node);
  std::vector<Split> splits;
  for (const NodeId ancestor : std::span(path).first(path.size() - 1))
    splits.push_back(tree.get_split(ancestor));
  for (RowId id = data_->train.size(); id < count_dataset_rows(*data_); ++id) {
    if (row_reaches_node(tree, path, splits, RowRef(*data_, id).get_values())) details.rows.push_back(id);
  }
  return details;
}

const TreeViewModel::NodeDetails::CandidateDetails& TreeViewModel::NodeDetails::get_candidate_details(
    const SplitCandidate& candidate) {
  const auto [entry, is_new] =
      candidate_details.try_emplace({candidate.split.feature, candidate.split.threshold});
  if (is_new)
    entry->second = {explanation.compute_gain_breakdown(candidate.split),
                     explanation.compute_gain_curve(candidate)};
  return entry->second;
}

std::span<const double> TreeViewModel::compute_growth_errors(DataSplit data_split, FrameBudget& budget) {
  const DataMatrix& rows = get_split_rows(*data_, data_split);
  if (!is_grown() || fit_input_.fits_residuals || rows.empty()) return {};
  std::optional<GrowthCurve>& curve = curves_[static_cast<std::size_t>(data_split)];
  if (!curve) curve.emplace(*full_tree_, data_->schema, rows);
  if (curve->get_errors().size() <= full_tree_->get_split_count())
    budget.run_low_priority_task([&](const Deadline& deadline) { return curve->extend(deadline); });
  return curve->get_errors();
}

std::span<const double> TreeViewModel::compute_pruning_errors(DataSplit data_split, bool along_path,
                                                              FrameBudget& budget) {
  constexpr std::size_t kMaxScoredSteps = 100;
  const DataMatrix& rows = get_split_rows(*data_, data_split);
  std::vector<double>& cached = pruning_errors_[{data_split, along_path, budget.is_export}];
  if (!pruning_ || rows.empty()) return {};
  const PruningResult& pruning = *pruning_;
  const std::size_t count = along_path ? pruning.path.size() : pruning.steps.size();
  if (cached.size() == count) return cached;
  budget.run_low_priority_task([&](const Deadline& deadline) {
    while (cached.size() < count) {
      const std::size_t index = cached.size();
      // Always score the end of the path, where the small trees are.
      if (!budget.is_export && (count - 1 - index) % (1 + count / kMaxScoredSteps) != 0 &&
          (!along_path || count - index >= kMaxScoredSteps / 4)) {
        cached.push_back(kMissing);
        continue;
      }
      cached.push_back(score_model(along_path ? full_tree_->copy_pruned_at(pruning.get_pruned_nodes_at(index))
                                              : pruning.make_tree(fit_input_, *full_tree_, index + 1),
                                   data_->schema, rows)
                           .get_error());
      if (deadline.is_expired()) break;
    }
    return cached.size() == count;
  });
  return cached;
}

double TreeViewModel::compute_displayed_error(DataSplit data_split, FrameBudget& budget) {
  const std::span<const double> growth_errors = compute_growth_errors(data_split, budget);
  if (growth_errors.empty()) return kMissing;
  if (displayed_pruning_step_count_ == 0 && !is_manual_mode_)
    return displayed_split_count_ < growth_errors.size() ? growth_errors[displayed_split_count_] : kMissing;
  return score_predictions(data_->schema.task, predict_split(data_split).predictions,
                           get_split_rows(*data_, data_split).targets)
      .get_error();
}

SplitPredictions TreeViewModel::predict_split(DataSplit data_split) {
  auto& [outputs, predictions] = predictions_[static_cast<std::size_t>(data_split)];
  // A gradient boosting tree predicts residuals, and not the target.
  if (outputs.empty() && !fit_input_.fits_residuals) {
    outputs = displayed_tree_.predict_outputs(get_split_rows(*data_, data_split));
    predictions = outputs_to_predictions(displayed_tree_, data_->schema, outputs);
  }
  return {outputs, predictions};
}

const TreeRegions& TreeViewModel::compute_regions(const std::shared_ptr<const FeatureSlice>& slice) {
  if (regions_ && &regions_->grid.get_slice() == slice.get()) return *regions_;
  return regions_.emplace(displayed_tree_, slice, colormap_);
}

std::vector<std::uint32_t> get_branch_path(const Tree& tree, NodeId node) {
  const std::vector<NodeId> path = tree.get_path_to(node);
  std::vector<std::uint32_t> branches;
  for (std::size_t step = 1; step < path.size(); ++step)
    branches.push_back(path[step] - tree.get_child(path[step - 1], 0));
  return branches;
}

std::span<const double> get_selected_values(const Dataset& data, const Selection& selection) {
  return selection.row ? RowRef(data, *selection.row).get_values() : selection.custom_row;
}

Colormap make_leaf_ramp(const Tree& tree) {
  double max_magnitude = 0;
  for (NodeId node = 0; node < tree.size(); ++node)
    max_magnitude = std::max(max_magnitude, std::abs(tree.get_value(node)[0]));
  return Colormap::make_diverging(max_magnitude);
}

}  // namespace coppice
