#include "ensemble/adaboost.h"
#include "evaluation/out_of_bag.h"
#include "evaluation/staged.h"
#include "export/evaluation_json.h"
#include "export/run_report.h"
#include "tree/explain.h"

namespace coppice {
namespace {

void write_prediction(JsonWriter& json, const Schema& schema, double prediction) {
  if (schema.is_regression()) return json.write_value(prediction);
  prediction >= 0 ? json.write_value(schema.classes[static_cast<std::size_t>(prediction)])
                  : json.write_null();
}

// Returns the prediction time in milliseconds.
double write_split_results(JsonWriter& json, const char* name, const Run& run, const DataMatrix& rows,
                           bool full, const ShapExplainer* explainer) {
  if (rows.empty()) return 0;
  const Schema& schema = run.get_data().schema;
  const Stopwatch stopwatch;
  const std::vector<double> outputs = run.get_model().predict_outputs(rows);
  const std::vector<double> predictions = outputs_to_predictions(run.get_model(), schema, outputs);
  const double milliseconds = stopwatch.get_elapsed_ms();

  json.write_key(name).begin_object();
  json.write_key("rows").write_value(rows.size());
  if (&rows == &run.get_data().test)
    json.write_key("duplicate_rows").write_value(run.get_data().duplicate_test_row_count);
  write_score(json, schema, score_predictions(schema.task, predictions, rows.targets));
  write_metrics(json, run.get_data(), rows, outputs, predictions);
  if (explainer != nullptr && &rows == &get_explained_rows(run.get_data()))
    write_contributions(json, *explainer, rows.feature_count);
  if (full) {
    json.write_key("row_numbers").write_array(rows.row_numbers);
    if (!rows.identifiers.empty()) json.write_key("identifiers").write_array(rows.identifiers);
    write_predictions(json, schema, predictions, outputs);
  }
  json.end_object();
  return milliseconds;
}

void write_branch(JsonWriter& json, const Schema& schema, const Split& split, std::size_t branch) {
  const std::vector<std::string>& categories = schema.features[split.feature].categories;
  if (split.kind == SplitKind::Threshold) return json.write_value(branch == 0 ? "<=" : ">");
  if (split.kind == SplitKind::Multiway)
    return json.write_value(get_branch_category(schema.features[split.feature], split, branch));
  json.begin_array();
  for (const CategoryRoute& route : split.routes) {
    if (route.branch == branch) json.write_value(categories[route.category]);
  }
  json.end_array();
}

void write_candidates(JsonWriter& json, const TreeFitInput& fit_input, const SplitDecision& decision) {
  json.begin_object();
  for (const SplitCandidate& candidate : decision.candidates) {
    json.write_key(fit_input.data->get_schema().features[candidate.split.feature].name).begin_object();
    json.write_key("gain").write_value(candidate.gain);
    if (candidate.split.kind == SplitKind::Threshold)
      json.write_key("threshold").write_value(candidate.split.threshold);
    if (fit_input.params.criterion != Criterion::SecondOrder &&
        !fit_input.data->get_schema().features[candidate.split.feature].has_missing)
      json.write_key("impurity_after")
          .write_value(subtract_with_tolerance(decision.node.impurity, candidate.get_uncorrected_gain()));
    if (fit_input.params.criterion == Criterion::GainRatio) {
      json.write_key("gain_ratio").write_value(candidate.get_gain_ratio());
      json.write_key("split_information").write_value(candidate.split_information);
    }
    if (candidate.threshold_count > 0) {
      json.write_key("threshold_count").write_value(candidate.threshold_count);
      json.write_key("correction").write_value(candidate.threshold_penalty);
    }
    json.end_object();
  }
  json.end_object();
}

void write_equation(JsonWriter& json, const Schema& schema, const LinearEquation& equation) {
  json.begin_object();
  json.write_key("intercept").write_value(equation.intercept);
  json.write_key("coefficients").begin_object();
  for (const auto& [feature, coefficient] : equation.terms)
    json.write_key(schema.features[feature].name).write_value(coefficient);
  json.end_object();
  json.end_object();
}

void write_pre_pruning(JsonWriter& json, const SplitDecision& decision) {
  if (const auto& test = decision.chi_square) {
    json.write_key("chi_square").begin_object();
    json.write_key("statistic").write_value(test->statistic);
    json.write_key("degrees_of_freedom").write_value(test->degrees_of_freedom);
    json.write_key("p").write_value(test->p);
    json.end_object();
  }
  if (const auto& test = decision.validation) {
    json.write_key("validation").begin_object();
    json.write_key("rows").write_value(test->row_count);
    json.write_key("errors_as_leaf").write_value(test->errors_as_leaf);
    json.write_key("errors_as_split").write_value(test->errors_as_split);
    json.end_object();
  }
}

void write_pruning(JsonWriter& json, const PruningResult& pruning, std::size_t unpruned_leaf_count) {
  json.write_key("pruning").begin_object();
  json.write_key("grown_leaves").write_value(unpruned_leaf_count);
  if (!pruning.path.empty()) json.write_key("alpha").write_value(pruning.alpha);
  json.write_key("trials").begin_array();
  for (const PruningStep& step : pruning.steps) {
    json.begin_object();
    json.write_key("node").write_value(step.node);
    json.write_key("leaves").write_value(step.leaf_count);
    json.write_key("as_subtree").write_value(step.subtree_cost);
    json.write_key("as_leaf").write_value(step.leaf_cost);
    json.write_key("cut").write_value(step.is_pruned);
    if (step.is_collapse) json.write_key("collapsed").write_value(true);
    if (step.raising) {
      json.write_key("as_raised").write_value(step.raising->cost.get_total());
      json.write_key("raised").write_value(step.raising->is_selected);
    }
    json.end_object();
  }
  json.end_array();
  json.end_object();
  if (pruning.path.empty()) return;

  json.write_key("pruning_path").begin_array();
  for (const PathPoint& point : pruning.path) {
    json.begin_object();
    json.write_key("alpha").write_value(point.alpha);
    json.write_key("leaves").write_value(point.leaf_count);
    json.write_key("train_error").write_value(point.training_error);
    if (!is_missing(point.held_out_error)) {
      json.write_key(pruning.fold_count > 0 ? "cv_error" : "validation_error")
          .write_value(point.held_out_error);
      json.write_key("standard_error").write_value(point.standard_error);
    }
    json.end_object();
  }
  json.end_array();
}

void write_tree(JsonWriter& json, const TreeFitInput& fit_input, const Tree& tree) {
  const Schema& schema = fit_input.data->get_schema();
  const auto enter_node = [&](NodeId node, const SplitDecision& decision) {
    json.begin_object();
    if (node != kRoot) {
      const NodeId parent = tree.get_parent(node);
      write_branch(json.write_key("branch"), schema, tree.get_split(parent),
                   node - tree.get_child(parent, 0));
    }
    json.write_key("prediction");
    fit_input.has_classes() ? write_prediction(json, schema, tree.select_class(tree.get_value(node)))
                            : json.write_value(tree.get_value(node)[0]);
    json.write_key("weight").write_value(tree.get_weight(node));
    json.write_key("impurity").write_value(tree.get_impurity(node));
    if (tree.has_linear_leaves()) write_equation(json.write_key("equation"), schema, tree.get_equation(node));
    write_pre_pruning(json, decision);
    if (decision.forced_candidate || decision.stop_reason == StopReason::ForcedLeaf)
      json.write_key("by_hand").write_value(true);
    if (tree.is_pruned(node)) json.write_key("pruned").write_value(true);
    if (tree.is_redistributed(node)) json.write_key("redistributed").write_value(true);
    if (tree.is_leaf(node)) return;
    const Split split = tree.get_split(node);
    json.write_key("feature").write_value(schema.features[split.feature].name);
    if (split.kind == SplitKind::Threshold) json.write_key("threshold").write_value(split.threshold);
    if (split.missing_branch >= 0) json.write_key("missing_child").write_value(split.missing_branch);
    write_candidates(json.write_key("candidates"), fit_input, decision);
    json.write_key("children").begin_array();
  };
  replay_tree(fit_input, tree, enter_node, [&](NodeId node) {
    if (!tree.is_leaf(node)) json.end_array();
    json.end_object();
  });
}

void write_round_trees(JsonWriter& json, const Trainer& trainer, std::size_t index, const Member& member,
                       const BoostingState& state) {
  if (as_tree(*member.models[0]) == nullptr) return;
  const bool has_multiple_trees = member.models.size() > 1;
  json.write_key(has_multiple_trees ? "trees" : "tree");
  if (has_multiple_trees) json.begin_array();
  for (std::size_t tree_index = 0; tree_index < member.models.size(); ++tree_index) {
    write_tree(json, std::get<TreeFitInput>(trainer.make_member_task(index, tree_index, state)),
               *as_tree(*member.models[tree_index]));
  }
  if (has_multiple_trees) json.end_array();
}

void write_rounds(JsonWriter& json, const EnsembleRun& run, const Dataset& data) {
  const Trainer& trainer = run.get_trainer();
  const Ensemble& ensemble = run.get_ensemble();
  const bool is_adaboost = as_adaboost(trainer) != nullptr;
  StagedScores staged_scores({&ensemble.members, ensemble.combiner, data.train}, data.schema,
                             data.train.targets);
  if (ensemble.combiner.is_median()) staged_scores.extend(Deadline::make_unlimited());

  BoostingState state = trainer.make_initial_state();
  double product_of_z = 1;
  json.write_key("rounds").begin_array();
  for (std::size_t index = 0; index < ensemble.members.size(); ++index) {
    const Member& member = ensemble.members[index];
    json.begin_object();
    write_round_trees(json, trainer, index, member, state);
    trainer.update_state(member, state);
    product_of_z *= std::isinf(member.weight) ? 0 : member.z;
    json.write_key("train_loss")
        .write_value(!is_adaboost                  ? member.train_loss
                     : data.schema.is_regression() ? staged_scores.get_scores()[index + 1].get_error()
                                                   : product_of_z);
    if (is_adaboost) {
      json.write_key("error").write_value(member.error);
      json.write_key("alpha").write_value(member.weight);
      json.write_key("z").write_value(member.z);
      json.write_key("weights").write_array(state);
    }
    json.end_object();
  }
  json.end_array();
  if (!run.get_validation_losses().empty())
    json.write_key("validation_losses").write_array(run.get_validation_losses());
  json.write_key("stopped");
  ensemble.early_stop ? json.write_value(ensemble.early_stop.format_message().to_english())
                      : json.write_null();
}

void write_model(JsonWriter& json, const Run& run) {
  const Schema& schema = run.get_data().schema;
  const std::vector<double> importance = run.get_model().compute_feature_importances(schema.features.size());
  json.write_key("importance").begin_object();
  for (std::size_t feature = 0; feature < importance.size(); ++feature)
    json.write_key(schema.features[feature].name).write_value(importance[feature]);
  json.end_object();

  if (const Tree* tree = as_tree(run.get_model())) {
    json.write_key("leaves").write_value(tree->get_leaf_count());
    json.write_key("depth").write_value(tree->compute_depth());
    write_tree(json.write_key("tree"), std::get<TreeFitInput>(run.get_fit_task()), *tree);
    if (run.get_pruning() != nullptr)
      write_pruning(json, *run.get_pruning(), run.get_unpruned_tree().get_leaf_count());
  } else if (run.get_algorithm() == Algorithm::Bagging) {
    const OutOfBagEstimate oob_estimate = estimate_out_of_bag(
        *as_bagging(run.get_ensemble_run()->get_trainer()), run.get_ensemble_run()->get_ensemble());
    json.write_key("oob").begin_object();
    json.write_key("share").write_value(oob_estimate.mean_fraction);
    json.write_key("rows").write_value(oob_estimate.score.row_count);
    write_score(json, schema, oob_estimate.score);
    json.end_object();
  } else if (run.is_boosting()) {
    write_rounds(json, *run.get_ensemble_run(), run.get_data());
  } else if (run.get_ensemble_run() != nullptr) {
    json.write_key("members").write_value(run.get_ensemble_run()->get_completed_count());
  }
}

}  // namespace

void write_score(JsonWriter& json, const Schema& schema, const Score& score) {
  schema.is_regression() ? json.write_key("mse").write_value(score.get_error())
                         : json.write_key("accuracy").write_value(score.get_accuracy());
}

void write_predictions(JsonWriter& json, const Schema& schema, std::span<const double> predictions,
                       std::span<const double> outputs) {
  json.write_key("predictions").begin_array();
  for (const double prediction : predictions) write_prediction(json, schema, prediction);
  json.end_array();
  if (schema.is_regression() || outputs.empty()) return;
  json.write_key("probabilities").begin_array();
  for (std::size_t index = 0; index < outputs.size(); index += schema.get_output_count())
    json.write_array(outputs.subspan(index, schema.get_output_count()));
  json.end_array();
}

void write_run_json(const Run& run, RunReportOptions options, const Sink& sink) {
  const Dataset& data = run.get_data();
  std::vector<LocalizedText> notices = run.collect_notices();
  const Stopwatch stopwatch;
  const Result<ShapExplainer> explainer =
      options.explains ? explain_rows(run.get_model(), data) : make_failure({});
  const double explain_milliseconds = stopwatch.get_elapsed_ms();
  if (options.explains && !explainer) notices.push_back(explainer.error());

  JsonWriter json(sink);
  json.begin_object();
  write_schema_fields(json, data.schema);
  json.write_key("notices").begin_array();
  for (const LocalizedText& notice : notices) json.write_value(notice.to_english());
  json.end_array();

  double predict_milliseconds = 0;
  for (const auto& [name, rows] :
       {std::pair("train", &data.train), {"validation", &data.validation}, {"test", &data.test}})
    predict_milliseconds +=
        write_split_results(json, name, run, *rows, options.is_full, explainer ? &*explainer : nullptr);
  json.write_key("timing").begin_object();
  json.write_key("fit_ms").write_value(run.get_fit_milliseconds());
  json.write_key("predict_ms").write_value(predict_milliseconds);
  if (explainer) json.write_key("explain_ms").write_value(explain_milliseconds);
  json.end_object();
  if (explainer) {
    json.write_key("expected_value").write_value(explainer->get_expected_value());
    json.write_key("explained_output")
        .write_value(kOutputKindNames[std::to_underlying(explainer->get_output_kind())]);
  }
  if (options.explains) write_partial_dependence(json, run.get_model(), data);
  if (options.is_full) write_model(json, run);
  json.end_object();
}

}  // namespace coppice
