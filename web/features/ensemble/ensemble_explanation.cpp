#include "features/ensemble/ensemble_explanation.h"

#include "ensemble/adaboost.h"
#include "experiment/tree_format.h"
#include "features/tree/tree_explanation.h"

namespace coppice {
namespace {

std::vector<CalculationStep> explain_adaboost_round(const EnsembleViewModel& view_model,
                                                    const AdaBoost& adaboost, const RoundDetail& round) {
  const Schema& schema = view_model.get_data().schema;
  const Member& member = view_model.get_members()[round.member_index.index];
  const std::string error = format_metric(member.error);
  const std::string alpha = format_metric(member.weight);
  const double rate = adaboost.get_params().learning_rate;
  const std::string rate_prefix = rate == 1 ? "" : format_significant(rate) + " × ";
  const std::string log_odds = "ln((1 − " + error + ") / " + error + ")";
  const auto misclassified_count = static_cast<std::size_t>(std::ranges::count(round.losses, 1.0));

  std::vector<CalculationStep> steps{
      {{"round.error"_t, schema.is_regression() ? "round.error_r2"_t(error)
                                                : "round.error_value"_t(error, misclassified_count)}}};
  const std::vector<bool>& corrupted_rows = view_model.get_data().corrupted_rows;
  if (const std::size_t count = std::ranges::count(corrupted_rows, true)) {
    double weight = 0;
    for (std::size_t row = 0; row < corrupted_rows.size(); ++row)
      weight += corrupted_rows[row] ? round.state_before[row] : 0;
    steps[0].lines.push_back("round.flipped_weight"_t(
        count, format_percent(1.0 * count / corrupted_rows.size()), format_percent(weight)));
  }
  if (std::isinf(member.weight)) {
    steps.push_back({{"round.say"_t, "round.perfect"_t}});
  } else if (member.error == 0) {
    steps.push_back({{"round.say"_t, "round.perfect_late"_t(format_significant(member.weight))}});
  } else if (schema.is_regression()) {
    steps.push_back({{"round.say"_t, "round.alpha"_t(rate_prefix + log_odds, alpha)}});
    steps.push_back({{"round.weights"_t, "round.weights_r2"_t(alpha, format_metric(member.z))}});
  } else {
    const std::size_t class_count = schema.classes.size();
    const std::string log_odds_term =
        class_count > 2 ? "(" + log_odds + " + ln " + std::to_string(class_count - 1) + ")" : log_odds;
    steps.push_back(
        {{"round.say"_t, "round.alpha"_t(rate_prefix + "½ " + log_odds_term, alpha)}, "round.alpha_aside"_t});
    steps.push_back({{"round.weights"_t, "round.weight_factors"_t(
                                             format_metric(adaboost.compute_weight_factor(member.weight, 1)),
                                             format_metric(adaboost.compute_weight_factor(member.weight, 0)),
                                             format_metric(member.z))}});
  }
  return steps;
}

std::vector<CalculationStep> explain_gradient_round(const EnsembleViewModel& view_model,
                                                    const RoundDetail& round) {
  const Schema& schema = view_model.get_data().schema;
  const ModelParams& params = view_model.get_trainer().get_params();
  const bool is_second_order = params.algorithm == Algorithm::XgBoost;
  CalculationStep residuals{
      {is_second_order ? "round.gradients"_t : "round.residuals"_t, format_residual_formula(params, schema)}};
  if (!schema.is_regression())
    residuals.note = "round.own_class"_t(
        schema.classes[schema.get_output_count() == 2 ? 1 : round.member_index.submodel_index]);
  const Member& member = view_model.get_members()[round.member_index.index];
  const LocalizedText loss =
      (schema.is_regression() ? "round.mse_now"_t : "round.log_loss_now"_t)(format_metric(member.train_loss));
  return {residuals,
          {{"round.tree"_t(as_tree(*round.model)->get_leaf_count()), format_leaf_formula(params, schema)},
           is_second_order ? "round.gain_aside"_t : LocalizedText()},
          {{"round.add"_t,
            "round.update"_t(format_significant(params.learning_rate), round.member_index.index + 1), loss}}};
}

LocalizedText narrate_first_prediction(const EnsembleViewModel& view_model) {
  const Schema& schema = view_model.get_data().schema;
  if (!view_model.is_additive()) return "story.equal_weights"_t(view_model.get_data().train.size());
  const Combiner& combiner = view_model.get_ensemble().combiner;
  std::vector<double> initial_outputs(schema.get_output_count());
  combiner.finalize(combiner.get_prior(), initial_outputs);
  if (schema.is_regression()) return "story.first_value"_t(format_prediction(schema, initial_outputs[0]));
  const std::size_t top_class = argmax(initial_outputs);
  return "story.first_probability"_t(schema.classes[top_class], format_percent(initial_outputs[top_class]));
}

LocalizedText narrate_round(EnsembleViewModel& view_model, const RoundDetail& round, FrameBudget& budget) {
  const std::size_t member_number = round.member_index.index + 1;
  const Member& member = view_model.get_members()[round.member_index.index];
  if (!view_model.is_additive()) {
    if (member.error == 0) return {};
    return (view_model.get_data().schema.is_regression() ? "story.round_r2"_t : "story.round_adaboost"_t)(
        member_number, format_percent(member.error), format_metric(member.weight));
  }
  if (as_tree(*round.model)->is_leaf(kRoot)) {
    if (TreeViewModel* tree = view_model.get_member_tree(round.member_index, budget)) {
      return "story.cannot_split"_t(
          member_number, format_stop_reason(tree->get_fit_input(), tree->explain_node(kRoot).explanation));
    }
  }
  return "story.round_gradient"_t(member_number, format_significant(member.weight),
                                  format_metric(member.train_loss));
}

}  // namespace

LocalizedText format_residual_formula(const ModelParams& params, const Schema& schema) {
  if (params.algorithm == Algorithm::XgBoost) {
    return schema.is_regression()          ? "round.gradients_squared"_t
           : schema.get_output_count() > 2 ? "round.gradients_softmax"_t
                                           : "round.gradients_logistic"_t;
  }
  if (params.loss == Loss::Exponential) return "round.residual_exponential"_t;
  if (!schema.is_regression()) return "round.residual_log"_t;
  return params.loss == Loss::Absolute ? "round.residual_absolute"_t
         : params.loss == Loss::Huber  ? "round.residual_huber"_t
                                       : "round.residual_squared"_t;
}

LocalizedText format_leaf_formula(const ModelParams& params, const Schema& schema) {
  if (params.algorithm == Algorithm::XgBoost)
    return "round.leaf_second_order"_t(format_significant(params.tree.lambda),
                                       format_significant(params.tree.gamma));
  if (params.loss == Loss::Exponential) return "round.leaf_exponential"_t;
  if (!schema.is_regression())
    return "round.leaf_newton"_t(schema.get_output_count() > 2
                                     ? std::to_string(schema.get_output_count() - 1) + "/" +
                                           std::to_string(schema.get_output_count()) + " × "
                                     : "");
  return params.loss == Loss::Absolute ? "round.leaf_median"_t
         : params.loss == Loss::Huber  ? "round.leaf_huber"_t
                                       : "round.leaf_mean"_t;
}

DrawCountSummary::DrawCountSummary(std::span<const std::uint32_t> counts) {
  for (const std::uint32_t count : counts)
    ++(count == 0 ? never_count : count == 1 ? once_count : repeated_count);
}

LocalizedText narrate_bagging(const EnsembleViewModel& view_model, const RoundDetail* round) {
  const std::size_t train_row_count = view_model.get_data().train.size();
  if (round == nullptr) return "story.no_bags"_t(train_row_count);
  const DrawCountSummary draw_summary(get_row_sample(round->fit_task).counts);
  const std::size_t member_number = round->member_index.index + 1;
  if (view_model.get_trainer().get_params().with_replacement)
    return "story.bag"_t(member_number, round->sampled_rows.size(), draw_summary.repeated_count,
                         draw_summary.never_count);
  if (draw_summary.never_count > 0)
    return "story.bag_without_replacement"_t(member_number, round->sampled_rows.size(),
                                             draw_summary.never_count);
  const TreeParams& tree = view_model.get_trainer().get_params().base->tree;
  const bool samples_features =
      tree.max_features != kNoLimit || view_model.get_trainer().get_params().feature_sample_ratio < 1;
  return (tree.random_thresholds ? "story.bag_extra"_t
          : samples_features     ? "story.bag_features"_t
                                 : "story.bag_same"_t)(member_number, train_row_count);
}

LocalizedText narrate_boosting(EnsembleViewModel& view_model, const RoundDetail* round, FrameBudget& budget) {
  const std::size_t displayed_count = round != nullptr ? round->member_index.index + 1 : 0;
  const LocalizedText stop = displayed_count == view_model.get_members().size()
                                 ? view_model.get_ensemble().early_stop.format_message()
                                 : LocalizedText();
  if (round == nullptr) return stop.empty() ? narrate_first_prediction(view_model) : stop;
  return stop.empty() ? narrate_round(view_model, *round, budget) : stop;
}

std::vector<CalculationStep> explain_bag(const EnsembleViewModel& view_model, const RoundDetail& round) {
  const Bagging& bagging = *as_bagging(view_model.get_trainer());
  const RowSample& bag = get_row_sample(round.fit_task);
  const DrawCountSummary draw_summary(bag.counts);
  const std::size_t train_row_count = bag.counts.size();
  const std::string expected = format_percent(bagging.compute_expected_oob_fraction());
  CalculationStep out_of_bag_step{
      {"bag.out_of_bag"_t(draw_summary.never_count, train_row_count,
                          format_percent(static_cast<double>(draw_summary.never_count) / train_row_count))}};
  if (bagging.get_params().with_replacement) {
    const double limit = std::exp(-static_cast<double>(round.sampled_rows.size()) / train_row_count);
    out_of_bag_step.lines.push_back(round.sampled_rows.size() == train_row_count
                                        ? "bag.expected"_t(expected, format_percent(limit))
                                        : "bag.expected_draws"_t(expected, round.sampled_rows.size()));
  }
  std::vector<CalculationStep> steps{
      {{"bag.counts"_t(draw_summary.once_count, draw_summary.repeated_count, draw_summary.never_count)}},
      out_of_bag_step};
  const std::vector<Feature>& features = view_model.get_data().schema.features;
  if (bag.features.size() < features.size()) {
    std::vector<LocalizedText> names;
    names.reserve(bag.features.size());
    for (const std::uint32_t feature : bag.features) names.emplace_back(features[feature].name);
    steps.push_back({{"bag.features"_t(names.size(), features.size(), format_truncated_list(names, 12))}});
  }
  if (const std::uint32_t max_features = bagging.get_params().base->tree.max_features;
      max_features != kNoLimit) {
    steps.push_back({{"bag.features_per_split"_t(max_features, bag.features.size())}});
  }
  return steps;
}

std::vector<CalculationStep> explain_round(const EnsembleViewModel& view_model, const RoundDetail& round) {
  const AdaBoost* adaboost = as_adaboost(view_model.get_trainer());
  return adaboost != nullptr ? explain_adaboost_round(view_model, *adaboost, round)
                             : explain_gradient_round(view_model, round);
}

}  // namespace coppice
