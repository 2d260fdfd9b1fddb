// Walks every practice lesson in assets/lessons, and checks its answers against the view models.
#include "document/bundled_lessons.h"

#include "features/compare/compare_charts.h"
#include "features/compare/compare_screen.h"
#include "features/ensemble/ensemble_explanation.h"
#include "features/ensemble/ensemble_screen.h"
#include "features/evaluate/evaluate_screen.h"
#include "features/voting/voting_charts.h"
#include "grading/marking.h"
#include "web/app_helpers.h"

namespace coppice {
namespace {

// A number, or the English text of a choice without any parenthesis.
using Answer = std::variant<double, std::string>;
// Performs the step's instructions, and returns the quantity that its question asks for.
using SolveQuestion = Answer (*)(HeadlessApp&);

TreeViewModel& get_tree_view_model(const App& app) { return *app.get_screen()->get_displayed_tree(); }
const Tree& get_tree(const App& app) { return get_tree_view_model(app).get_displayed_tree(); }

const SplitDecision& get_focused_decision(const App& app) {
  TreeViewModel& tree = get_tree_view_model(app);
  const Document& document = app.get_document();
  return tree.explain_node(tree.get_focused_node(document.view.selection, document.get_playhead()))
      .explanation.get_decision();
}

SplitCandidate find_candidate(const App& app, std::string_view feature_name) {
  for (const SplitCandidate& candidate : get_focused_decision(app).candidates) {
    if (app.get_data().schema.features[candidate.split.feature].name == feature_name) return candidate;
  }
  return {.gain = kMissing, .split_information = kMissing};
}

const std::vector<std::string>& get_root_categories(const App& app) {
  return app.get_data().schema.features[get_tree(app).get_split(kRoot).feature].categories;
}

NodeId find_root_child(const App& app, const std::string& category) {
  const std::vector<std::string>& categories = get_root_categories(app);
  return get_tree(app).get_child(kRoot, std::ranges::find(categories, category) - categories.begin());
}

NodeId find_leaf(const App& app, double x) {
  return get_tree(app).find_terminal_nodes(std::array{x})[0].node;
}

double compute_validation_percentage(App& app) {
  return 100 * (1 - get_tree_view_model(app).compute_displayed_error(DataSplit::Validation, app.budget));
}

void seek_to_last_step(HeadlessApp& app) {
  dispatch_and_run(app, Seek{get_tree_view_model(app).get_step_count()});
}

EnsembleStage get_ensemble_stage(const App& app) {
  std::ignore = app.make_content();
  return app.get_screen<EnsembleScreen>()->get_stage();
}

const Member& get_latest_member(const App& app) {
  const EnsembleStage stage = get_ensemble_stage(app);
  return stage.view_model.get_members()[stage.member_count - 1];
}

Score compute_training_score(App& app, std::size_t member_count) {
  return get_ensemble_stage(app).view_model.get_staged_predictions().compute_score(DataSplit::Train,
                                                                                   member_count, app.budget);
}

CombineResult combine_manual_votes(const App& app, CombineMethod method) {
  const std::vector<CombineResult> results = evaluate_combine_methods(app.get_document().voting.manual_votes);
  return *std::ranges::find(results, method,
                            [](const CombineResult& result) { return result.combiner.get_method(); });
}

BiasVariance get_bias_variance(const App& app, char model_letter) {
  const TableModel table = make_bias_variance_table(app.get_screen<CompareScreen>()->get_view_model());
  return {table.get_cell(model_letter - 'A', 1).number, table.get_cell(model_letter - 'A', 2).number};
}

double compute_test_percentage(const App& app, Metric metric) {
  return 100 * app.get_screen<EvaluateScreen>()->get_evaluation()->metrics[metric];
}

// Keyed by lesson ID and 1-based step number. Only conceptual choice questions have no entry.
const std::map<std::string, SolveQuestion>& get_solvers() {
  static const std::map<std::string, SolveQuestion> solvers{
      {"entropy-and-gain 1", [](HeadlessApp& app) -> Answer { return get_tree(app).get_impurity(kRoot); }},
      {"entropy-and-gain 2",
       [](HeadlessApp& app) -> Answer {
         return app.get_data()
             .schema.features[get_focused_decision(app).get_best_candidate().split.feature]
             .name;
       }},
      {"entropy-and-gain 3",
       [](HeadlessApp& app) -> Answer {
         dispatch_and_run(app, SelectNode{find_root_child(app, "sunny")});
         return get_focused_decision(app).get_best_candidate().gain;
       }},
      {"imbalance-and-cutoffs 1",
       [](HeadlessApp& app) -> Answer { return compute_test_percentage(app, Metric::Recall); }},
      {"imbalance-and-cutoffs 2",
       [](HeadlessApp& app) -> Answer {
         dispatch_and_run(app, SetCutoff{0.2});
         return compute_test_percentage(app, Metric::Precision);
       }},
      {"imbalance-and-cutoffs 4",
       [](HeadlessApp& app) -> Answer {
         dispatch_and_run(app, make_setting_action(app, Setting::ClassWeight, "balanced"));
         return compute_test_percentage(app, Metric::Recall);
       }},
      {"gain-ratio 2",
       [](HeadlessApp& app) -> Answer { return find_candidate(app, "ID").split_information; }},
      {"gain-ratio 3",
       [](HeadlessApp& app) -> Answer {
         const SplitCandidate candidate = find_candidate(app, "有自己的房子");
         CHECK(get_tree(app).get_split(kRoot).feature == candidate.split.feature);
         return candidate.get_gain_ratio();
       }},
      {"gini-and-thresholds 1", [](HeadlessApp& app) -> Answer { return get_tree(app).get_impurity(kRoot); }},
      {"gini-and-thresholds 2",
       [](HeadlessApp& app) -> Answer {
         const Split split = get_tree(app).get_split(kRoot);
         CHECK(app.get_data().schema.features[split.feature].name.starts_with("petal length"));
         return split.threshold;
       }},
      {"gini-and-thresholds 3",
       [](HeadlessApp& app) -> Answer {
         dispatch_and_run(app, Seek{3});
         const Tree& tree = get_tree(app);
         return tree.get_split(tree.get_split_node(2)).feature == tree.get_split(kRoot).feature ? "Yes"
                                                                                                : "No";
       }},
      {"regression-trees 1",
       [](HeadlessApp& app) -> Answer { return get_tree(app).get_value(find_leaf(app, 3))[0]; }},
      {"regression-trees 2",
       [](HeadlessApp& app) -> Answer {
         seek_to_last_step(app);
         const Doubles outputs = get_tree(app).predict_outputs(
             DataMatrix{.feature_count = 1, .values = {100, 200}, .targets = {0, 0}});
         return outputs[0] == outputs[1] ? "It stays flat" : "It follows the trend";
       }},
      {"regression-trees 3",
       [](HeadlessApp& app) -> Answer {
         return get_tree(app).get_equation(find_leaf(app, 7)).terms.at(0).coefficient;
       }},
      {"overfitting-and-pruning 1",
       [](HeadlessApp& app) -> Answer { return compute_validation_percentage(app); }},
      {"overfitting-and-pruning 2",
       [](HeadlessApp& app) -> Answer {
         dispatch_and_run(app, make_setting_action(app, Setting::PrePrune, "validation"));
         return compute_validation_percentage(app);
       }},
      {"overfitting-and-pruning 3",
       [](HeadlessApp& app) -> Answer {
         seek_to_last_step(app);
         CHECK(is_close(compute_validation_percentage(app), 500.0 / 7));
         int pruned_count = 0;
         for (NodeId node = kRoot; node < get_tree(app).size(); ++node)
           pruned_count += get_tree(app).is_pruned(node) ? 1 : 0;
         return std::to_string(pruned_count);
       }},
      {"missing-values 1", [](HeadlessApp& app) -> Answer { return find_candidate(app, "纹理").gain; }},
      {"missing-values 2",
       [](HeadlessApp& app) -> Answer { return get_tree(app).get_weight(find_root_child(app, "模糊")); }},
      {"missing-values 3",
       [](HeadlessApp& app) -> Answer {
         return get_root_categories(app).at(get_tree(app).get_split(kRoot).missing_branch);
       }},
      {"bootstrap 1",
       [](HeadlessApp& app) -> Answer {
         // The question asks for an expected value, which only the calculation's text states.
         const EnsembleStage stage = get_ensemble_stage(app);
         const auto row_count = static_cast<double>(app.get_data().train.size());
         const double expected_fraction = std::pow(1 - 1 / row_count, row_count);
         std::string text;
         for (const CalculationStep& step : explain_bag(stage.view_model, *stage.latest_round))
           text += LocalizedText::join(step.lines, " ").to_english();
         CAPTURE(text);
         CHECK(text.contains(format_percent(expected_fraction)));
         return 100 * expected_fraction;
       }},
      {"random-forests 1",
       [](HeadlessApp& app) -> Answer {
         return static_cast<double>(get_focused_decision(app).sampled_features.size());
       }},
      {"adaboost-by-hand 1", [](HeadlessApp& app) -> Answer { return get_latest_member(app).weight; }},
      {"adaboost-by-hand 2",
       [](HeadlessApp& app) -> Answer {
         const RoundDetail& round = *get_ensemble_stage(app).latest_round;
         return round.state_after[argmax(round.losses)];
       }},
      {"adaboost-by-hand 3",
       [](HeadlessApp& app) -> Answer {
         dispatch_and_run(app, Seek{get_ensemble_stage(app).member_count + 1});
         return get_latest_member(app).error;
       }},
      {"adaboost-by-hand 4",
       [](HeadlessApp& app) -> Answer {
         return std::to_string(
             std::lround(compute_training_score(app, get_ensemble_stage(app).member_count).total_loss));
       }},
      {"residuals-to-xgboost 1",
       [](HeadlessApp& app) -> Answer {
         CHECK(app.get_data().train.targets[5] == 7.05);
         return std::get<TreeFitInput>(get_ensemble_stage(app).latest_round->fit_task).targets[5];
       }},
      {"residuals-to-xgboost 2",
       [](HeadlessApp& app) -> Answer {
         const double error_at_small_rate = compute_training_score(app, 10).get_error();
         dispatch_and_run(app, make_setting_action(app, Setting::LearningRate, 1.0));
         return error_at_small_rate > compute_training_score(app, 10).get_error() ? "More rounds"
                                                                                  : "Fewer rounds";
       }},
      {"residuals-to-xgboost 3",
       [](HeadlessApp& app) -> Answer {
         const Tree& tree = get_member_tree(get_latest_member(app));
         return tree.get_value(tree.get_child(kRoot, 0))[0];
       }},
      {"residuals-to-xgboost 4",
       [](HeadlessApp& app) -> Answer {
         const auto count_leaves = [&](double gamma) {
           dispatch_and_run(app, make_setting_action(app, Setting::Gamma, gamma));
           return get_member_tree(get_ensemble_stage(app).view_model.get_members()[0]).get_leaf_count();
         };
         CHECK(count_leaves(14) == 2);
         return count_leaves(15) == 1 ? "It is one leaf" : "It grows deeper";
       }},
      {"voting-and-stacking 1",
       [](HeadlessApp& app) -> Answer {
         const double prediction = combine_manual_votes(app, CombineMethod::Soft).predictions[0];
         return app.get_document().voting.manual_votes.classes.at(static_cast<std::size_t>(prediction));
       }},
      {"voting-and-stacking 2",
       [](HeadlessApp& app) -> Answer {
         VotingViewModel& view_model = *app.get_screen<VotingScreen>()->get_view_model();
         const auto count_rejected = [&](CombineMethod method) {
           return view_model.compute_score(method, app.budget).value_or(Score{}).rejected_count;
         };
         return get_method_label(
                    std::ranges::max(get_combine_methods(Task::Classification), {}, count_rejected))
             .to_english();
       }},
      {"diversity-bias-variance 1",
       [](HeadlessApp& app) -> Answer {
         VoteTable table = app.get_document().voting.manual_votes;
         table.members.assign(3, VoteTable::MemberEntry(table.members[0]));
         dispatch_and_run(app, SetManualVotes{table});
         return combine_manual_votes(app, CombineMethod::Plurality).predictions ==
                        table.compute_member_predictions(0)
                    ? "The same as one"
                    : "Better than one";
       }},
      {"diversity-bias-variance 2",
       [](HeadlessApp& app) -> Answer {
         const VotingConfig& config = app.get_document().voting;
         return compute_majority_error(config.voter_count,
                                       get_voter_error_rate(config, observe_votes(config.manual_votes)));
       }},
      {"diversity-bias-variance 3",
       [](HeadlessApp& app) -> Answer {
         const BiasVariance tree = get_bias_variance(app, 'B');
         const BiasVariance bagging = get_bias_variance(app, 'C');
         return bagging.variance / tree.variance < bagging.bias / tree.bias ? "Variance" : "Bias";
       }},
      {"diversity-bias-variance 4",
       [](HeadlessApp& app) -> Answer {
         const BiasVariance stump = get_bias_variance(app, 'A');
         const BiasVariance boosting = get_bias_variance(app, 'D');
         return stump.bias - boosting.bias > stump.variance - boosting.variance ? "Bias" : "Variance";
       }},
  };
  return solvers;
}

void check_answer(const LessonQuestion& question, const Answer& answer) {
  const double expected = question.answer.value_or(kMissing);
  const double tolerance = question.tolerance.value_or(0);
  const auto judge = [&](const std::string& text) {
    return judge_answer(question, get_expected_answer(question, {}), text);
  };
  if (question.choices.empty()) {
    CAPTURE(std::get<double>(answer));
    CHECK(std::abs(std::get<double>(answer) - expected) <= tolerance);
    CHECK(judge(format_significant(std::get<double>(answer), 4)) == Verdict::Correct);
    CHECK(judge(format_significant(expected + 2 * tolerance + 0.01, 6)) == Verdict::Incorrect);
    return;
  }
  const std::string choice =
      question.choices.at(static_cast<std::size_t>(expected)).get_source(Language::English);
  CHECK(choice.substr(0, choice.find(" (")) == std::get<std::string>(answer));
}

void check_lesson_position(const App& app, const Lesson& lesson, std::size_t step) {
  CHECK(find_open_lesson(app.get_document()) == &lesson);
  CHECK(app.get_document().lesson.value_or(LessonPosition{}).step == step);
  CHECK(app.get_loaded_data().is_valid());
  CHECK(get_error_text(app) == "");
}

TEST_CASE("every lesson step opens in both directions, and its answer equals the computed quantity") {
  std::size_t solved_count = 0;
  for (const Lesson& lesson : get_bundled_lessons()) {
    if (lesson.mode != Lesson::Mode::Practice) continue;
    CAPTURE(lesson.id);
    CHECK(
        std::ranges::any_of(lesson.steps, [](const LessonStep& step) { return step.question.has_value(); }));
    HeadlessApp app;
    std::map<std::size_t, UndoableState> left_states;  // by the first step of the next document
    for (std::size_t step = 0; step < lesson.steps.size(); ++step) {
      const std::string key = lesson.id + " " + std::to_string(step + 1);
      CAPTURE(key);
      if (!lesson.steps[step].state.empty())
        left_states[step] = static_cast<const UndoableState&>(app.get_document());
      dispatch_and_run(app, GoToLessonStep{{lesson.id, step}});
      check_lesson_position(app, lesson, step);
      CHECK(app.make_content().card_grid[0].cards[0].id != "notice");
      const std::optional<LessonQuestion>& question = lesson.steps[step].question;
      if (!question) continue;
      const auto solver = get_solvers().find(key);
      if (solver == get_solvers().end()) {
        CHECK_MESSAGE(!question->choices.empty(), "A numeric question needs an entry in get_solvers().");
        continue;
      }
      check_answer(*question, solver->second(app));
      ++solved_count;
    }
    left_states[lesson.steps.size()] = static_cast<const UndoableState&>(app.get_document());
    // These states were trained above, so training is skipped.
    for (std::size_t step = lesson.steps.size() - 1; step-- > 0;) {
      CAPTURE(step);
      app.dispatch(GoToLessonStep{{lesson.id, step}});
      app.refresh(true);
      check_lesson_position(app, lesson, step);
      UndoableState expected = left_states.upper_bound(step)->second;
      expected.inactive_choices = app.get_document().inactive_choices;
      CHECK(app.get_document() == expected);
    }
  }
  CHECK(solved_count == get_solvers().size());
}

TEST_CASE("a lesson keeps the user's tables, and a step without a state keeps the user's changes") {
  HeadlessApp app;
  app.dispatch(OpenTable{"t", TableRole::Main, parse_test_table("x,y\n1,a\n2,b\n")});
  app.dispatch(GoToLessonStep{{"entropy-and-gain", 0}});
  app.dispatch(SetSeed{2});
  app.dispatch(GoToLessonStep{{"entropy-and-gain", 1}});
  CHECK(app.get_document().seed == 2);
  app.dispatch(GoToLessonStep{{"entropy-and-gain", 99}});
  CHECK(find_open_lesson(app.get_document()) != nullptr);
  app.dispatch(LeaveLesson{true});
  CHECK(!app.get_document().lesson);
  CHECK(app.get_document().screen == Screen::Lessons);
  CHECK(app.get_document().tables.contains("t"));
}

}  // namespace
}  // namespace coppice
