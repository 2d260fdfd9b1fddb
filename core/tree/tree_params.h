// The inputs for fitting one tree. ID3, C4.5, CART, forest members and boosting rounds differ only in these
// parameters, rows and targets.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

#include "data/training_set.h"
#include "model/cutoff.h"
#include "support/random.h"
#include "support/simd.h"
#include "support/statistics.h"

namespace coppice {

// Standard is configured by the other parameters. J48 has its own rules for splitting and pruning, of which
// only min_leaf and `prune` are parameters; it requires Criterion::GainRatio and MissingRule::Fractional.
enum class TreeAlgorithm : std::uint8_t { Standard, J48 };
enum class Criterion : std::uint8_t { Entropy, GainRatio, Gini, Error, SquaredError, SecondOrder };
enum class MissingRule : std::uint8_t { Fractional, MostCommon, BestSide };
enum class GrowthOrder : std::uint8_t { BreadthFirst, DepthFirst };
enum class PruneMethod : std::uint8_t { None, ReducedError, CostComplexity, Pessimistic, Mdl };
enum class AlphaSelection : std::uint8_t { Fixed, CrossValidation, Validation };

inline constexpr std::uint32_t kNoLimit = std::numeric_limits<std::uint32_t>::max();

struct PruneParams {
  PruneMethod method = PruneMethod::None;
  bool prune_on_tie = true;  // reduced error
  AlphaSelection alpha_selection = AlphaSelection::Fixed;
  double alpha = 0;
  double confidence = 0.25;     // pessimistic
  bool subtree_raising = true;  // J48
};

struct TreeParams {
  TreeAlgorithm algorithm = TreeAlgorithm::Standard;
  Criterion criterion = Criterion::Gini;
  bool multiway_splits = false;             // one branch per category (ID3, C4.5); otherwise two subsets
  bool require_mean_gain = true;            // gain ratio: as in C4.5, skip features below the mean gain
  bool selects_threshold_by_ratio = false;  // gain ratio: C4.5 itself selects a number's threshold by gain
  MissingRule missing_rule = MissingRule::Fractional;
  GrowthOrder order = GrowthOrder::BreadthFirst;  // max_leaves overrides this with best-first order

  std::uint32_t max_depth = kNoLimit;
  std::uint32_t max_leaves = kNoLimit;
  std::uint32_t min_split = 2;
  std::uint32_t min_leaf = 1;  // 0 lets a split separate fractions of rows
  double min_gain = 0;
  double purity = 1;
  std::optional<double> chi2_p;  // classification only
  bool pre_prune = false;        // uses the validation rows
  PruneParams prune;
  bool linear_leaves = false;  // a model tree; squared error only

  std::uint32_t max_features = kNoLimit;  // if set, features are resampled at each node
  bool random_thresholds = false;

  // XGBoost
  double lambda = 0;
  double gamma = 0;
  double min_child_weight = 0;
  std::uint32_t max_bins = 0;

  [[nodiscard]] bool is_j48() const { return algorithm == TreeAlgorithm::J48; }
  // J48 collapses subtrees even under PruneMethod::None.
  [[nodiscard]] bool has_post_pruning() const { return prune.method != PruneMethod::None || is_j48(); }
  // Whether the hessian sum `weight` is too small for two children of min_child_weight each.
  [[nodiscard]] bool is_below_min_split_weight(double weight) const {
    return criterion == Criterion::SecondOrder && weight < 2 * min_child_weight * (1 - 2 * kTieTolerance);
  }
};

// Whether `mass` reaches `limit`. The tolerance covers the rounding of fractions that are stored as floats.
inline bool has_mass(double mass, double limit) { return mass >= limit * (1 - 1e-6); }

// A weighted training row in a node. During a split search it may aggregate rows with the same code and
// label.
struct NodeSample {
  double weight = 0;  // under SecondOrder, multiplied by the hessian
  double sum = 0;     // the weighted target or gradient, as the criterion accumulates it
  float mass = 0;     // effective row count: draw count × fraction, without boosting weights
  std::uint32_t row : 24 = 0;
  std::uint32_t label : 8 = 0;

  [[nodiscard]] F64x2 get_weight_and_sum() const { return as_f64x2(&weight); }  // the weight and the sum
};

// A user-specified split or leaf that overrides the algorithm at one node.
struct ForcedSplit {
  std::vector<std::uint32_t> path;  // the branches taken from the root
  std::uint32_t feature = 0;
  std::optional<double> threshold;  // nullopt selects the feature's best split
  bool is_leaf = false;             // do not split

  bool operator==(const ForcedSplit&) const = default;
};

struct TreeFitInput {
  const TrainingSet* data = nullptr;
  TreeParams params;
  RowSample sample;
  Seed seed = 0;
  // Per training row: its class, its value, or under SecondOrder its gradient.
  std::vector<double> targets;
  std::vector<double> hessians;
  bool fits_residuals = false;  // `targets` come from a booster, not from the dataset
  // If set, replaces the mean as a node's value, for boosters that run a line search per leaf.
  std::function<double(std::span<const NodeSample>)> compute_node_value;
  const DataMatrix* validation = nullptr;  // used only by pruning methods that need it
  std::vector<ForcedSplit> forced_splits;  // for duplicate paths, the last one applies
  std::optional<Cutoff> cutoff;

  [[nodiscard]] bool has_classes() const {
    return params.criterion != Criterion::SquaredError && params.criterion != Criterion::SecondOrder;
  }
  [[nodiscard]] std::size_t get_output_count() const {
    return has_classes() ? data->get_schema().classes.size() : 1;
  }
  [[nodiscard]] const RankedColumn& get_column(std::size_t feature) const {
    return data->get_ranked_column(feature, params.max_bins);
  }
  // Converts weights to row counts. Boosting weights sum to 1, but statistical tests need counts.
  [[nodiscard]] double compute_rows_per_weight() const {
    return std::reduce(sample.counts.begin(), sample.counts.end()) /
           std::accumulate(sample.weights.begin(), sample.weights.end(), 0.0);
  }
};

}  // namespace coppice
