#include "core/tree/pruning_data.h"
#include "experiment/job.h"
#include "experiment/run.h"
#include "experiment/tree_format.h"
#include "import/arff.h"
#include "import/read_table.h"
#include "tree/difference.h"
#include "tree/pruning/j48_subtrees.h"
#include "tree/tree_fitter.h"

namespace coppice {
namespace {

constexpr const char* kJ48 = R"({"type": "j48"})";

// The header's order differs from the sorted one. "m" and class "unused" have no rows, and "b" has a tie.
constexpr std::string_view kUnsortedArff =
    "@relation r\n@attribute f {z, m, b, a}\n@attribute c {yes, unused, no}\n@data\n"
    "z,yes\nz,yes\nz,yes\nz,yes\nz,yes\na,no\na,no\na,no\na,no\nb,no\nb,yes\n";

PreparedDataPtr load_unsplit_builtin_data(const std::string& id, double label_noise = 0) {
  const DataSpec data{.builtin_id = id, .label_noise = label_noise};
  const Table table = load_builtin_table(data, 1);
  return unwrap(prepare_data({&table}, data, {}, 1));
}

double sum_leaf_estimates(const Tree& tree, NodeId subtree_root, double rows_per_weight) {
  double sum = 0;
  for (const NodeId leaf : collect_leaves(tree)) {
    if (!std::ranges::contains(tree.get_path_to(leaf), subtree_root)) continue;
    Doubles class_weights;
    for (const double probability : tree.get_value(leaf))
      class_weights.push_back(probability * tree.get_weight(leaf) * rows_per_weight);
    sum += J48ErrorEstimator(0.25).estimate_errors(class_weights).get_total();
  }
  return sum;
}

// Checks each step against the trees before and after it, and returns the number of raised subtrees.
std::size_t check_j48_steps(const TreeFitInput& input) {
  TreeFitter fitter(input, {.build_mode = TreeBuilder::Mode::Incremental});
  while (!fitter.run_until(make_expired_deadline())) {
  }
  const PruningResult& pruning = *fitter.get_pruning();
  const Tree& full_tree = fitter.get_full_tree();
  const double rows_per_weight = input.compute_rows_per_weight();
  for (std::size_t index = 0; index < pruning.steps.size(); ++index) {
    const PruningStep& step = pruning.steps[index];
    const Tree before = pruning.make_tree(input, full_tree, index);
    const Tree after = pruning.make_tree(input, full_tree, index + 1);
    CHECK(after.get_leaf_count() == collect_leaves(after).size());
    CHECK((after.get_leaf_count() < before.get_leaf_count()) == (step.is_pruned || step.is_raised()));
    CHECK(before.get_split(step.node).threshold == full_tree.get_split(step.split_node).threshold);
    if (!step.raising) continue;
    CHECK(is_close(step.subtree_cost, sum_leaf_estimates(before, step.node, rows_per_weight), 1e-6));
    if (step.is_raised())
      CHECK(is_close(step.raising->cost.get_total(), sum_leaf_estimates(after, step.node, rows_per_weight),
                     1e-6));
  }

  const Tree tree = fitter.take_tree();
  const Tree compact = unwrap(fit_tree(input));
  CHECK(are_all_close(compact.predict_outputs(input.data->get_rows()),
                      tree.predict_outputs(input.data->get_rows())));
  for (NodeId node = 0; node < compact.size(); ++node) {
    const NodeExplanation explanation(input, compact, node);
    const SplitDecision& decision = explanation.get_decision();
    CHECK(is_close(decision.node.weight, compact.get_weight(node)));
    CHECK((decision.stop_reason != StopReason::None) == compact.is_leaf(node));
    CHECK(decision.stop_reason != StopReason::MaxLeaves);
    if (compact.is_leaf(node)) continue;
    CHECK(decision.get_applied_candidate().split.feature == compact.get_split(node).feature);
    CHECK(decision.get_applied_candidate().split.threshold == compact.get_split(node).threshold);
  }
  return pruning.get_raised_nodes().size();
}

StopReason find_j48_root_stop_reason(std::string_view csv) {
  const PreparedDataPtr data = load_csv_data(csv);
  const TreeFitInput input = make_test_tree_input(data, kJ48);
  return NodeExplanation(input, unwrap(build_tree(input)), kRoot).get_decision().stop_reason;
}

}  // namespace

TEST_CASE("j48: the iris tree has corrected gains and thresholds that are training values") {
  const PreparedDataPtr data = load_unsplit_builtin_data("iris");
  const TreeFitInput input = make_test_tree_input(data, kJ48);
  const Tree tree = unwrap(fit_tree(input));
  CHECK(tree.get_leaf_count() == 5);
  CHECK(compute_total_error(tree, data->train, true) == 3);
  CHECK(tree.get_split(kRoot).threshold == 0.6);
  CHECK(tree.get_split(tree.get_child(kRoot, 1)).threshold == 1.7);
  const SplitCandidate best = NodeExplanation(input, tree, kRoot).get_decision().get_best_candidate();
  CHECK(best.threshold_count == 20);
  CHECK(is_close(best.gain, std::log2(3) - 2.0 / 3 - std::log2(20) / 150));
}

TEST_CASE("j48: a leaf's estimate covers each case of the definition") {
  const auto estimate = [](const Doubles& class_weights) {
    return J48ErrorEstimator(0.25).estimate_errors(class_weights).get_total();
  };
  CHECK(estimate({0, 0}) == 0);
  CHECK(is_close(estimate({6, 0}), 1.2378, 1e-4));
  CHECK(is_close(estimate({15, 1}), 2.4757, 1e-4));
  CHECK(is_close(estimate({15.5, 0.5}), (estimate({16, 0}) + estimate({15, 1})) / 2));
  CHECK(is_close(estimate({0.4, 0.4, 0.4, 0.3}), 1.5));
}

TEST_CASE("j48: pruning steps match the trees that they produce, on the bundled tables") {
  std::size_t raised_count = 0;
  for (const char* id : {"weather", "watermelon-missing", "iris", "wine", "penguins", "breast-cancer"}) {
    for (const double label_noise : {0.0, 0.2})
      raised_count += check_j48_steps(make_test_tree_input(load_unsplit_builtin_data(id, label_noise), kJ48));
  }
  CHECK(raised_count > 0);
}

TEST_CASE("j48: subtree raising is consistent with missing values and row weights") {
  for (const double missing_fraction : {0.0, 0.2}) {
    std::size_t raised_count = 0;
    for (Seed seed = 1; seed <= 12; ++seed) {
      const PreparedDataPtr data = make_random_data({150, 3, missing_fraction}, seed);
      TreeFitInput input = make_test_tree_input(data, kJ48);
      for (std::size_t row = 0; seed % 2 == 0 && row < data->train.size(); ++row)
        input.sample.weights[row] = 0.001 * (1 + row % 3);
      raised_count += check_j48_steps(input);

      input.params.prune.subtree_raising = false;
      CHECK(check_j48_steps(input) == 0);
    }
    CHECK(raised_count > 0);
  }
}

TEST_CASE("j48: AdaBoost's first member is the unweighted tree") {
  const PreparedDataPtr data = load_unsplit_builtin_data("penguins");
  const Ensemble ensemble =
      fit_test_ensemble(data, R"({"type": "adaboost", "size": 1, "base": {"type": "j48"}})");
  CHECK(!find_first_difference(get_member_tree(ensemble.members[0]),
                               unwrap(fit_tree(make_test_tree_input(data, kJ48)))));
}

TEST_CASE("j48: a bagged tree's thresholds are values in its bootstrap sample") {
  const PreparedDataPtr data = load_unsplit_builtin_data("wine");
  TreeFitInput input = make_test_tree_input(data, kJ48);
  for (std::size_t row = 0; row < data->train.size(); ++row)
    input.sample.weights[row] = input.sample.counts[row] = row % 3 == 0 ? 3 : 0;
  const Tree tree = unwrap(fit_tree(input));
  for (std::size_t index = 0; index < tree.get_split_count(); ++index) {
    const Split split = tree.get_split(tree.get_split_node(index));
    bool is_sampled = false;
    for (std::size_t row = 0; row < data->train.size(); row += 3)
      is_sampled |= data->train.get_value(row, split.feature) == split.threshold;
    CHECK(is_sampled);
  }
}

TEST_CASE("j48: each stopping rule reports its own reason") {
  CHECK(find_j48_root_stop_reason("x,y\n1,a\n2,b\n3,a\n") == StopReason::MinNodeWeight);
  CHECK(find_j48_root_stop_reason("x,y\n1,a\n1,b\n1,a\n1,b\n") == StopReason::NoUsableFeature);
  CHECK(find_j48_root_stop_reason("x,y\n1,a\n1,a\n1,a\n7,b\n") == StopReason::MinBranchWeight);
  CHECK(find_j48_root_stop_reason("x,y\n1.5,a\n2,b\n3,a\n4,b\n5,a\n6,b\n7,a\n8,b\n") ==
        StopReason::NoPositiveGain);
  CHECK(find_j48_root_stop_reason("x,f,y\n1,p,a\n1,p,a\n1,q,b\n1,q,b\n") == StopReason::NoMeanGain);
}

TEST_CASE("j48: a manual split is applied, and collapsed if it removes no training error") {
  const PreparedDataPtr data = make_weather_data();
  const TreeFitInput input = make_test_tree_input(
      data,
      R"({"type": "j48", "prune": "none", "splits": [{"feature": "wind"}, {"path": [0], "leaf": true}, {"path": [1], "leaf": true}]})");
  TreeFitter fitter(input, {});
  fitter.run_until(Deadline::make_unlimited());
  CHECK(fitter.get_full_tree().get_split(kRoot).feature == 3);
  CHECK(fitter.get_pruning()->steps.size() == 1);
  CHECK(fitter.get_pruning()->steps[0].is_collapse);
  CHECK(fitter.take_tree().get_leaf_count() == 1);
}

TEST_CASE("j48: only it follows an ARFF header's order, also on a worker") {
  const Table table = unwrap(read_table(unwrap(parse_arff(kUnsortedArff, {}))));
  const PreparedDataPtr data = unwrap(prepare_data({&table}, {}, {}, 1));
  CHECK(data->schema.classes == std::vector<std::string>{"no", "yes"});
  CHECK(fit_test_tree(data, R"({"type": "c45"})").get_leaf_count() == 3);

  const std::string job = serialize_job_data(JobKind::Ensemble, data->training, {}).take_bytes();
  ByteReader reader(job);
  for (const PreparedDataPtr& source : {data, PreparedDataPtr(deserialize_job_data(reader))}) {
    const Tree tree = unwrap(fit_tree(make_test_tree_input(source, kJ48)));
    std::vector<std::string> branches;
    branches.reserve(tree.get_branch_count(kRoot));
    for (std::size_t branch = 0; branch < tree.get_branch_count(kRoot); ++branch)
      branches.push_back(format_branch_label(data->schema, tree.get_split(kRoot), branch).to_english());
    CHECK(branches == std::vector<std::string>{"z", "m", "b", "a"});
    CHECK(tree.select_classes(tree.predict_outputs(data->train)) == Doubles{1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 1});
  }
  const Ensemble ensemble =
      fit_test_ensemble(data, R"({"type": "adaboost", "size": 1, "base": {"type": "j48"}})");
  CHECK(ensemble.select_classes(ensemble.predict_outputs(data->train)).back() == 1);

  const auto run = unwrap(Run::start({.model = {ModelType::J48}}, {&table}));
  CHECK(run->get_data().schema.classes == std::vector<std::string>{"yes", "unused", "no"});
}

}  // namespace coppice
