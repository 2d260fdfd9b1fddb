// Base class of gradient boosting and XGBoost. Each row has one raw score, or one per class, and each round
// adds one tree per score. The BoostingState holds these scores in row-major order.
#pragma once

#include "ensemble/trainer.h"
#include "support/simd.h"

namespace coppice {

// The output that one tree improves. In classification, y is the 0/1 indicator of the tree's class and the
// prediction is the probability of that class.
struct OutputColumn {
  std::span<const double> targets;
  std::span<const double> predictions;  // `output_count` per row
  std::size_t output_count = 1;
  std::size_t output_index = 0;
  bool is_regression = true;

  [[nodiscard]] std::size_t size() const { return targets.size(); }
  [[nodiscard]] double get_target(std::size_t row) const {
    // A vector comparison has no branch to mispredict.
    const double indicator = apply_mask(splat(targets[row]) == static_cast<int>(output_index), splat(1))[0];
    return is_regression ? targets[row] : indicator;
  }
  [[nodiscard]] double get_prediction(std::size_t row) const {
    return predictions[row * output_count + output_index];
  }
};

struct FittedTree {
  std::shared_ptr<const Model> tree;
  std::vector<double> train_outputs;  // per training row
};

class GradientBoosterBase : public Trainer {
 public:
  using Trainer::Trainer;

  // One, or one per class if there are more than two classes.
  [[nodiscard]] std::size_t get_trees_per_round() const {
    return get_schema().get_output_count() > 2 ? get_schema().get_output_count() : 1;
  }

  [[nodiscard]] Combiner make_combiner() const final;
  [[nodiscard]] BoostingState make_initial_state() const final {
    return make_combiner().make_accumulators(get_rows().size());
  }
  void update_state(const Member& member, BoostingState& scores) const final;

 protected:
  [[nodiscard]] virtual std::vector<double> compute_base_score() const = 0;

  // The steps that both algorithms' train_member() share.
  [[nodiscard]] std::vector<double> compute_predictions(const BoostingState& scores) const;
  [[nodiscard]] OutputColumn select_output(std::span<const double> predictions, std::size_t tree_index) const;
  // Returns a tree's input with its rows, features and seed, but no targets.
  [[nodiscard]] TreeFitInput draw_subsample(std::size_t index, std::size_t tree_index) const;
  [[nodiscard]] Result<FittedTree> fit_regression_tree(const TreeFitInput& fit_input) const;
  // Appends the tree to `member`, and adds `member.weight` times its outputs to `scores`.
  void add_tree(const FittedTree& fitted, Member& member, BoostingState& scores) const;
  // Records the training loss. Discards `member` and stops training if that is not finite.
  [[nodiscard]] RoundResult finish_round(std::size_t index, Member member, const BoostingState& scores) const;

  // The raw scores that produce `prediction`: a mean, or class probabilities.
  [[nodiscard]] std::vector<double> prediction_to_scores(std::vector<double> prediction) const;

 private:
  [[nodiscard]] bool has_one_class() const { return get_schema().classes.size() == 1; }
  [[nodiscard]] Combiner make_additive_combiner() const {
    return Combiner::make_additive(std::vector<double>(get_trees_per_round()),
                                   get_schema().get_output_count());
  }
  [[nodiscard]] double compute_mean_loss(const BoostingState& scores) const;
};

}  // namespace coppice
