#include "ensemble/ensemble.h"

#include "ensemble/algorithm_table.h"
#include "ensemble/dynamic_selection.h"
#include "ensemble/running_median.h"
#include "ensemble/stacking.h"
#include "tree/kernels/mask_traversal.h"

namespace coppice {
namespace {

void save_model(ByteWriter& out, const Model& model) {
  out(model.get_tag(), model.cutoff);
  model.serialize(out);
}

std::shared_ptr<const Model> load_model(ByteReader& in) {
  const auto tag = in.read_value<ModelTag>();
  const auto cutoff = in.read_value<std::optional<Cutoff>>();
  return set_cutoff(std::ranges::find(get_algorithm_descriptors(), tag, &AlgorithmDescriptor::tag)->load(in),
                    cutoff);
}

// Loading a large tree into cache costs more than loading the rows, so large trees use larger blocks.
std::size_t get_rows_per_block(const Ensemble& ensemble) {
  const Tree* tree = ensemble.members.empty() ? nullptr : as_tree(*ensemble.members[0].models[0]);
  return tree != nullptr && tree->size() > 500 ? 16'384 : 256;
}

void predict_stacked_blocks(const Ensemble& ensemble, const PredictionInput& inputs, std::span<double> out) {
  const std::size_t batches_per_block = compute_median_batch_count(ensemble.members.size(), inputs);
  const LearnedCombiner& stacking = *ensemble.learned_combiner;
  std::vector<std::vector<double>> outputs(ensemble.members.size());
  std::vector<MemberOutputs> member_outputs(outputs.size());
  for (std::size_t batch_index = 0; batch_index < inputs.get_batch_count();
       batch_index += batches_per_block) {
    const PredictionInput block = inputs.slice_batches(batch_index, batches_per_block);
    for (std::size_t index = 0; index < outputs.size(); ++index) {
      outputs[index] = ensemble.members[index].models[0]->predict_outputs(block);
      member_outputs[index].outputs = outputs[index];
    }
    predict_by_stacking(*stacking.meta_model, stacking.passthrough, member_outputs, block,
                        out.subspan(batch_index * inputs.get_batch_size() * ensemble.get_output_count(),
                                    block.size() * ensemble.get_output_count()));
  }
}

std::vector<ScaledTree> list_scaled_trees(std::span<const Member> members) {
  std::vector<ScaledTree> trees;
  for (const Member& member : members) {
    for (std::size_t index = 0; index < member.models.size(); ++index)
      trees.push_back({as_tree(*member.models[index]), member.weight, index});
  }
  return trees;
}

// Returns the single output of each member on each input, in member-major order.
std::vector<double> predict_each_member(std::span<const Member> members, const PredictionInput& inputs) {
  std::vector<double> outputs(members.size() * inputs.size());
  for (std::size_t index = 0; index < members.size(); ++index)
    members[index].models[0]->predict(inputs,
                                      std::span(outputs).subspan(index * inputs.size(), inputs.size()));
  return outputs;
}

void predict_medians(const Ensemble& ensemble, const PredictionInput& inputs, std::span<double> out) {
  const std::span<const Member> members = ensemble.members;
  const Combiner& combiner = ensemble.combiner;
  if (members.empty()) {
    std::ranges::fill(out, combiner.get_prior().empty() ? kMissing : combiner.get_prior()[0]);
    return;
  }
  const std::size_t batches_per_block = compute_median_batch_count(members.size(), inputs);
  std::vector<WeightedValue> items(members.size());
  for (std::size_t batch_index = 0; batch_index < inputs.get_batch_count();
       batch_index += batches_per_block) {
    const PredictionInput block = inputs.slice_batches(batch_index, batches_per_block).scan_for_missing();
    const std::size_t input_count = block.size();
    const std::vector<double> outputs = predict_each_member(members, block);
    for (std::size_t input_index = 0; input_index < input_count; ++input_index) {
      for (std::size_t index = 0; index < items.size(); ++index) {
        const double weight = members[index].weight;
        items[index] = {outputs[index * input_count + input_index], std::isinf(weight) ? 1 : weight};
      }
      const auto [lower, upper] = find_quantile_bounds(items, 0.5);
      out[batch_index * inputs.get_batch_size() + input_index] =
          combiner.get_method() == CombineMethod::Median ? std::midpoint(lower, upper) : lower;
    }
  }
}

}  // namespace

LocalizedText EarlyStop::format_message() const {
  switch (reason) {
    case Reason::PerfectFit:
      return round == 1 ? "stopped.perfect"_t : "stopped.perfect_late"_t(round);
    case Reason::NoBetterThanChance:
      return "stopped.chance"_t(round, format_metric(error), format_metric(chance_error));
    case Reason::Overflow:
      return "stopped.overflow"_t(round);
    case Reason::MaxTrialsReached:
      return "stopped.trials"_t(round);
    case Reason::NoImprovement:
      return "stopped.no_improvement"_t(round, best_round, format_metric(error));
    case Reason::None:
      break;
  }
  return {};
}

void Member::accumulate_gains(std::span<double> totals) const {
  for (const auto& model : models) model->accumulate_gains(std::isinf(weight) ? 1 : weight, totals);
}

void Member::save(ByteWriter& out) const {
  out(weight, error, z, train_loss, oof_result.row_outcomes, oof_result.outputs, oof_result.accuracy,
      models.size());
  for (const auto& model : models) save_model(out, *model);
}

Member Member::load(ByteReader& in) {
  Member member;
  in(member.weight, member.error, member.z, member.train_loss, member.oof_result.row_outcomes,
     member.oof_result.outputs, member.oof_result.accuracy);
  member.models.resize(in.read_value<std::size_t>());
  for (auto& model : member.models) model = load_model(in);
  return member;
}

void Ensemble::predict(const PredictionInput& inputs, std::span<double> out) const {
  if (learned_combiner && learned_combiner->meta_model) return predict_stacked_blocks(*this, inputs, out);
  if (combiner.is_median()) return predict_medians(*this, inputs, out);
  if (combiner.get_method() == CombineMethod::Additive) {
    if (auto traversal = MaskTraversal::make_if_supported(list_scaled_trees(members), inputs)) {
      std::vector<double> scores = combiner.make_accumulators(inputs.size());
      traversal->accumulate_predictions(inputs, scores);
      return combiner.finalize(scores, out);
    }
  }
  // All members predict one block of rows while it is in cache. A PredictionGrid is a single block.
  const std::size_t batches_per_block =
      inputs.get_grid() ? inputs.get_batch_count() : get_rows_per_block(*this);
  std::vector<double> scratch;
  for (std::size_t batch_index = 0; batch_index < inputs.get_batch_count();
       batch_index += batches_per_block) {
    const PredictionInput block = inputs.slice_batches(batch_index, batches_per_block).scan_for_missing();
    std::vector<double> accumulators = combiner.make_accumulators(block.size());
    std::optional<NeighborCache> neighbors;
    if (learned_combiner)
      neighbors.emplace(learned_combiner->kd_tree, block, learned_combiner->neighbor_count)
          .extend(Deadline::make_unlimited());
    for (const Member& member : members)
      accumulate_member(combiner, member, block, accumulators, scratch, {},
                        neighbors ? &*neighbors : nullptr);
    combiner.finalize(accumulators,
                      out.subspan(batch_index * get_output_count(), block.size() * get_output_count()));
  }
}

void Ensemble::accumulate_gains(double scale, std::span<double> totals) const {
  std::vector<double> member_totals(totals.size());
  for (const Member& member : members) member.accumulate_gains(member_totals);
  for (std::size_t feature = 0; feature < member_totals.size(); ++feature)
    totals[feature] += scale * member_totals[feature];
}

bool Ensemble::uses_feature(std::size_t feature) const {
  return learned_combiner || std::ranges::any_of(members, [&](const Member& member) {
           return std::ranges::any_of(member.models,
                                      [&](const auto& model) { return model->uses_feature(feature); });
         });
}

void Ensemble::serialize(ByteWriter& out) const {
  combiner.save(out);
  out(early_stop, members.size());
  for (const Member& member : members) member.save(out);
  out(learned_combiner != nullptr);
  if (!learned_combiner) return;
  out(learned_combiner->neighbor_count, learned_combiner->passthrough);
  learned_combiner->kd_tree.save(out);
  if (learned_combiner->meta_model) save_model(out, *learned_combiner->meta_model);
}

std::shared_ptr<const Model> load_ensemble(ByteReader& in) {
  auto ensemble = std::make_shared<Ensemble>(Combiner::load(in));
  in(ensemble->early_stop);
  ensemble->members.resize(in.read_value<std::size_t>());
  for (Member& member : ensemble->members) member = Member::load(in);
  if (in.read_value<bool>()) {
    LearnedCombiner learned_combiner;
    in(learned_combiner.neighbor_count, learned_combiner.passthrough);
    learned_combiner.kd_tree.load(in);
    if (ensemble->combiner.get_method() == CombineMethod::Stacking)
      learned_combiner.meta_model = load_model(in);
    ensemble->learned_combiner = std::make_shared<LearnedCombiner>(std::move(learned_combiner));
  }
  return ensemble;
}

void accumulate_member(const Combiner& combiner, const Member& member, const PredictionInput& inputs,
                       std::span<double> accumulators, std::vector<double>& scratch,
                       std::span<const std::uint32_t> draw_counts, const NeighborCache* neighbors) {
  const std::vector<double> local_accuracies =
      neighbors != nullptr ? neighbors->compute_local_accuracies(member.oof_result, 0, inputs.size())
                           : std::vector<double>();
  for (std::size_t tree_index = 0; tree_index < member.models.size(); ++tree_index) {
    const Model& model = *member.models[tree_index];
    // A cut-off, a veto, or J48's order for ties, can select a class other than the first most probable one.
    const Tree* tree = as_tree(model);
    const bool selects_own_class =
        combiner.is_hard_voting() &&
        (model.cutoff || (tree != nullptr ? tree->has_class_ranks() : as_ensemble(model) != nullptr));
    const auto accumulate_scratch = [&](std::span<double> totals) {
      combiner.accumulate({scratch, member.weight, tree_index, draw_counts,
                           selects_own_class ? model.select_classes(scratch) : std::vector<double>{},
                           local_accuracies, member.oof_result.accuracy},
                          totals);
    };
    // On a grid, a tree's vote is the same throughout a leaf's rectangle, so it is computed once per leaf.
    const PredictionGrid grid = inputs.get_grid().value_or(PredictionGrid());
    const bool votes_per_leaf =
        inputs.get_grid() && tree != nullptr && !tree->has_linear_leaves() && combiner.is_summing();
    const auto regions = votes_per_leaf ? tree->compute_leaf_regions(grid) : std::vector<Tree::LeafRegion>();
    if (votes_per_leaf &&
        std::ranges::all_of(regions, [](const auto& region) { return region.weighted_node.fraction == 1; })) {
      scratch.clear();
      for (const Tree::LeafRegion& region : regions)
        scratch.append_range(tree->get_value(region.weighted_node.node));
      std::vector<double> votes(regions.size() * combiner.get_accumulator_size());
      accumulate_scratch(votes);
      Tree::add_to_regions(grid, regions, votes, accumulators);
      continue;
    }
    scratch.resize(inputs.size() * model.get_output_count());
    model.predict(inputs, scratch);
    accumulate_scratch(accumulators);
  }
}

void compute_running_medians(const Combiner& combiner, std::span<const Member> members,
                             const PredictionInput& inputs, std::span<const std::uint32_t> draw_counts,
                             const std::function<void(std::size_t, std::size_t, double)>& callback) {
  const std::size_t input_count = inputs.size();
  const std::vector<double> member_outputs = predict_each_member(members, inputs);
  RunningMedian median;
  for (std::size_t input_index = 0; input_index < input_count; ++input_index) {
    median.clear();
    callback(input_index, 0, combiner.get_prior().empty() ? kMissing : combiner.get_prior()[0]);
    for (std::size_t member_index = 0; member_index < members.size(); ++member_index) {
      const std::size_t offset = member_index * input_count + input_index;
      if (draw_counts.empty() || draw_counts[offset] == 0)
        median.add({member_outputs[offset], members[member_index].weight});
      callback(
          input_index, member_index + 1,
          combiner.get_method() == CombineMethod::Median ? median.get_median() : median.get_lower_median());
    }
  }
}

std::size_t compute_median_batch_count(std::size_t member_count, const PredictionInput& inputs) {
  constexpr std::size_t kMaxPredictionsPerBlock = 50'000;
  return std::max<std::size_t>(1, kMaxPredictionsPerBlock / ((member_count + 1) * inputs.get_batch_size()));
}

}  // namespace coppice
