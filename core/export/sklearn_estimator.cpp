#include "export/sklearn_estimator.h"

#include <numeric>

#include "ensemble/sampling.h"
#include "support/numbers.h"
#include "support/terminal.h"

namespace coppice {
namespace {

// The StandardScaler pipeline does not accept sample weights, and voting and stacking forward them to their
// members.
bool rejects_sample_weights(const ModelSpec& spec) {
  if (has_member_list(spec.type)) return std::ranges::any_of(spec.members, rejects_sample_weights);
  const std::optional<SklearnEquivalent>& equivalent = get_descriptor(spec.type).sklearn;
  return equivalent && equivalent->needs_scaler;
}

// The script passes the weights to each step of a top-level pipeline, but not to a nested one.
bool accepts_class_weights(const ModelSpec& spec) {
  if (get_descriptor(spec.type).family == ModelFamily::Learner) return spec.type != ModelType::Knn;
  return !rejects_sample_weights(has_base_estimator(spec.type) ? spec.get_base() : spec);
}

}  // namespace

void EstimatorWriter::add_difference(const LocalizedText& description) {
  differences.insert(escape_control_characters(description.translate(language_)));
}

void EstimatorWriter::add_missing_setting(const ModelSpec& spec, Setting setting) {
  if (get_value(spec, setting) != get_info(setting).default_value)
    add_difference("sklearn.lacks_setting"_t(get_info(setting).name));
}

void EstimatorWriter::add_pruning_arguments(const ModelSpec& spec, Arguments& arguments) {
  if (!has_value(spec, Setting::Prune, "cost_complexity")) return add_missing_setting(spec, Setting::Prune);
  const PruningResult* pruning = is_top_level(spec) ? run_->get_pruning() : nullptr;
  if (std::holds_alternative<double>(get_value(spec, Setting::Alpha))) {
    arguments.push_back(format_argument("ccp_alpha", spec, Setting::Alpha));
  } else if (pruning != nullptr && !pruning->path.empty()) {
    // The selected tree is optimal from its α to the next. Rounding could put either end on the wrong side.
    const std::size_t next_index = pruning->selected_index + 1;
    const double alpha = pruning->path[pruning->selected_index].alpha;
    arguments.push_back("ccp_alpha=" +
                        format_round_trip(next_index < pruning->path.size()
                                              ? std::midpoint(alpha, pruning->path[next_index].alpha)
                                              : 2 * alpha));
  } else {
    add_difference("sklearn.alpha_per_tree"_t);
  }
}

EstimatorWriter::Arguments EstimatorWriter::make_tree_arguments(const ModelSpec& spec) {
  const double draw_count = std::exchange(draw_count_, 0);
  const double min_leaf = std::max(1.0, std::get<double>(get_value(spec, Setting::MinLeaf)));
  // scikit-learn's row limits count a row once however often it was drawn, but its weight limit counts each
  // draw.
  Arguments arguments{
      format_argument("max_depth", spec, Setting::MaxDepth),
      format_argument("min_samples_split", spec, Setting::MinSplit),
      draw_count > 0 && min_leaf > 1
          ? "min_weight_fraction_leaf=" + format_round_trip(std::min(0.5, (min_leaf - 0.01) / draw_count))
          : "min_samples_leaf=" + format_round_trip(min_leaf),
      format_argument("max_leaf_nodes", spec, Setting::MaxLeaves), "random_state=SEED"};
  if (draw_count > 0 && !has_value(spec, Setting::MinSplit, 2.0)) add_difference("sklearn.distinct_rows"_t);
  // scikit-learn rejects max_depth=0 and max_leaf_nodes=1, so force a single leaf with min_samples_split.
  if (has_value(spec, Setting::MaxDepth, 0.0) || has_value(spec, Setting::MaxLeaves, 1.0))
    arguments = {"min_samples_split=10**9", "random_state=SEED"};
  const bool uses_entropy =
      has_value(spec, Setting::Criterion, "entropy") || has_value(spec, Setting::Criterion, "gain_ratio");
  if (uses_entropy && !schema_->is_regression()) arguments.emplace_back("criterion=\"entropy\"");
  if (has_value(spec, Setting::Criterion, "gain_ratio") || has_value(spec, Setting::Criterion, "error"))
    add_difference("sklearn.criterion"_t);
  add_pruning_arguments(spec, arguments);
  for (const Setting setting :
       {Setting::MinGain, Setting::Purity, Setting::Leaf, Setting::ChiSquareP, Setting::PrePrune})
    add_missing_setting(spec, setting);
  if (!spec.splits.empty()) add_difference("sklearn.lacks_setting"_t("splits"));
  add_difference("sklearn.ties"_t);
  return arguments;
}

EstimatorWriter::Arguments EstimatorWriter::make_bagging_arguments(const ModelSpec& spec) {
  const bool is_plain_bagging = has_base_estimator(spec.type);
  if (has_value(spec, Setting::Replace, true) && (!is_plain_bagging || is_tree(spec.get_base().type)))
    draw_count_ =
        fraction_to_count(std::get<double>(get_value(spec, Setting::Sample)), run_->get_data().train.size());
  Arguments arguments = is_plain_bagging
                            ? Arguments{format_estimator(spec.get_base()),
                                        format_argument("max_features", spec, Setting::FeatureSample, true),
                                        "random_state=SEED"}
                            : make_tree_arguments(spec);
  arguments.insert(arguments.end(), {format_argument("n_estimators", spec, Setting::Size),
                                     format_argument("bootstrap", spec, Setting::Replace)});
  if (is_plain_bagging || has_value(spec, Setting::Replace, true))
    arguments.push_back(format_argument("max_samples", spec, Setting::Sample, true));
  if (!is_plain_bagging) {
    // scikit-learn samples the one-hot columns, so it gets the same share of those.
    std::size_t column_count = 0;
    for (const Feature& feature : schema_->features)
      column_count += std::max(feature.train_category_count, 1U);
    const double count =
        resolve_max_features(get_value(spec, Setting::MaxFeatures), schema_->features.size());
    arguments.push_back("max_features=" +
                        std::to_string(fraction_to_count(count / schema_->features.size(), column_count)));
  }
  if (!has_value(spec, Setting::ClassWeight, {})) add_difference("sklearn.weighted_bootstrap"_t);
  if (!is_plain_bagging && !has_value(spec, Setting::FeatureSample, 1.0))
    add_difference("sklearn.lacks_setting"_t("feature_sample"));
  if (!is_plain_bagging && has_value(spec, Setting::Replace, false) && !has_value(spec, Setting::Sample, 1.0))
    add_difference("sklearn.lacks_setting"_t("sample"));
  if (!is_top_level(spec) && !has_value(spec, Setting::Combine, "soft") &&
      !has_value(spec, Setting::Combine, "mean"))
    add_difference("sklearn.lacks_setting"_t("combine"));
  add_difference("sklearn.random"_t);
  return arguments;
}

EstimatorWriter::Arguments EstimatorWriter::make_boosting_arguments(const ModelSpec& spec) {
  const bool is_adaboost = spec.type == ModelType::AdaBoost;
  Arguments arguments = is_adaboost ? Arguments{format_estimator(spec.get_base()), "random_state=SEED"}
                                    : make_tree_arguments(spec);
  const bool has_best_round = is_top_level(spec) && !has_value(spec, Setting::EarlyStopping, {});
  arguments.insert(
      arguments.end(),
      {has_best_round
           ? "n_estimators=" + std::to_string(run_->get_ensemble_run()->get_ensemble().members.size())
           : format_argument("n_estimators", spec, Setting::Size),
       format_argument("learning_rate", spec, Setting::LearningRate)});
  if (!has_best_round) add_missing_setting(spec, Setting::EarlyStopping);
  if (is_adaboost && !schema_->is_regression() && rejects_sample_weights(spec.get_base()))
    error =
        "sklearn.cannot_nest"_t(get_descriptor(spec.get_base().type).label, get_descriptor(spec.type).label);
  if (is_adaboost && schema_->is_regression()) add_difference("sklearn.random"_t);
  if (has_value(spec, Setting::Resample, true)) add_difference("sklearn.lacks_setting"_t("resample"));
  if (!is_adaboost) arguments.push_back(format_argument("subsample", spec, Setting::Subsample, true));
  if (!has_value(spec, Setting::Subsample, 1.0)) add_difference("sklearn.random"_t);
  if (has_value(spec, Setting::Start, "zero")) arguments.emplace_back("init=\"zero\"");
  const auto loss = std::get<std::string>(get_value(spec, Setting::Loss));
  if (!is_adaboost)
    arguments.push_back("loss=\"" + loss + (loss == "squared" || loss == "absolute" ? "_error\"" : "\""));
  return arguments;
}

EstimatorWriter::Arguments EstimatorWriter::make_voting_arguments(const ModelSpec& spec) {
  std::string members = "[";
  for (std::size_t index = 0; index < spec.members.size(); ++index)
    members +=
        "\n    (\"m" + std::to_string(index + 1) + "\", " + format_estimator(spec.members[index]) + "),";
  Arguments arguments{members + "\n]"};
  if (get_descriptor(spec.type).nesting.meta) {
    arguments.insert(arguments.end(), {format_estimator(spec.get_meta(schema_->task)),
                                       has_value(spec, Setting::Folds, "loo")
                                           ? "cv=" + format_call("model_selection", "LeaveOneOut", {})
                                           : format_argument("cv", spec, Setting::Folds),
                                       format_argument("passthrough", spec, Setting::Passthrough)});
    add_difference("sklearn.stacking"_t);
    return arguments;
  }
  const auto combine_method = std::get<std::string>(get_value(spec, Setting::Combine));
  if (!is_top_level(spec) && !combine_method.starts_with("weighted") && combine_method != "soft" &&
      combine_method != "plurality" && combine_method != "mean")
    add_difference("sklearn.lacks_setting"_t("combine"));
  const auto is_hard_voting = [&](const ModelSpec& member) {
    return member.type == ModelType::Voting &&
           !std::get<std::string>(get_value(member, Setting::Combine)).ends_with("soft");
  };
  const bool needs_probabilities = (combine_method != "plurality" && combine_method != "weighted") ||
                                   !has_value(spec, Setting::Cutoff, {});
  if (!schema_->is_regression() && needs_probabilities && std::ranges::any_of(spec.members, is_hard_voting))
    error = "sklearn.cannot_nest"_t("rule.plurality"_t, "rule.soft"_t);
  if (combine_method.ends_with("soft")) arguments.emplace_back("voting=\"soft\"");
  if (combine_method.starts_with("weighted") && !spec.weights.empty())
    arguments.push_back("weights=" +
                        write_json_to_string([&](JsonWriter& json) { json.write_array(spec.weights); }));
  return arguments;
}

EstimatorWriter::Arguments EstimatorWriter::make_arguments(const ModelSpec& spec,
                                                           const SklearnEquivalent& equivalent) {
  switch (get_descriptor(spec.type).family) {
    case ModelFamily::Tree:
      return make_tree_arguments(spec);
    case ModelFamily::Bagging:
      return make_bagging_arguments(spec);
    case ModelFamily::Boosting:
      return make_boosting_arguments(spec);
    case ModelFamily::Voting:
      return make_voting_arguments(spec);
    case ModelFamily::Learner:
      break;
  }
  if (equivalent.format_arguments == nullptr) return {};
  return {equivalent.format_arguments(spec, schema_->task)};
}

std::string EstimatorWriter::format_estimator(const ModelSpec& spec) {
  const ModelDescriptor& descriptor = get_descriptor(spec.type);
  if (!descriptor.sklearn) {
    error = "sklearn.no_model"_t(descriptor.label);
    return "";
  }
  const SklearnEquivalent& equivalent = *descriptor.sklearn;
  if (equivalent.is_randomized) add_difference("sklearn.random"_t);
  if (!is_top_level(spec)) add_missing_setting(spec, Setting::Cutoff);
  if (is_top_level(spec) && !has_value(spec, Setting::ClassWeight, {}) && accepts_class_weights(spec)) {
    uses_sample_weights = true;
  } else {
    add_missing_setting(spec, Setting::ClassWeight);
  }
  // scikit-learn raises an error where Coppice keeps no member and predicts the prior.
  if (const Ensemble* ensemble = as_ensemble(run_->get_model());
      is_top_level(spec) && ensemble != nullptr && ensemble->members.empty()) {
    add_difference(ensemble->early_stop.format_message());
    return format_call("dummy", schema_->is_regression() ? "DummyRegressor" : "DummyClassifier", {});
  }
  std::string estimator = format_call(equivalent.module_name,
                                      schema_->is_regression() ? equivalent.regressor : equivalent.classifier,
                                      make_arguments(spec, equivalent));
  if (!equivalent.needs_scaler) return estimator;
  return format_call("pipeline", "make_pipeline",
                     {format_call("preprocessing", "StandardScaler", {}), estimator});
}

}  // namespace coppice
