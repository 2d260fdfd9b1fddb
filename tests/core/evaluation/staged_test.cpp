#include "evaluation/staged.h"

#include "evaluation/growth_curve.h"
#include "support/learning.h"
#include "tree/tree_builder.h"

namespace coppice {
namespace {

struct StagedTestCase {
  std::size_t class_count;
  const char* model;
};

constexpr StagedTestCase kStagedTestCases[] = {
    {3, R"({"type": "random_forest", "size": 19, "combine": "majority"})"},
    {0, R"({"type": "bagging", "size": 19, "combine": "median"})"},
    {0, R"({"type": "extra_trees", "size": 19, "combine": "max"})"},
    {3, R"({"type": "adaboost", "size": 19})"},
    {0, R"({"type": "adaboost", "size": 19, "base": {"type": "cart", "max_depth": 3}})"},
    {2, R"({"type": "gradient_boosting", "size": 19})"},
    {3, R"({"type": "xgboost", "size": 19})"},
};

}  // namespace

TEST_CASE("staged predictions match the truncated ensemble for any seek order") {
  for (const auto& [class_count, model] : kStagedTestCases) {
    const PreparedDataPtr data = make_random_data({30, class_count, 0.1});
    const Ensemble ensemble = fit_test_ensemble(data, model);
    StagedPredictions staged({&ensemble.members, ensemble.combiner, data->test});
    for (const std::size_t requested_count : {19, 3, 0, 17, 8, 9, 16, 1}) {
      const std::size_t member_count = std::min(requested_count, ensemble.members.size());
      staged.seek(ensemble.members.size() / 2, make_expired_deadline());  // an incomplete seek
      while (!staged.seek(member_count, make_expired_deadline())) {
      }
      CHECK(staged.get_member_count() == member_count);
      CHECK(are_all_close(staged.get_outputs(),
                          truncate_ensemble(ensemble, member_count).predict_outputs(data->test), 0));
    }
  }
}

TEST_CASE("staged scores match the truncated ensemble while members are appended") {
  for (const auto& [class_count, model] : kStagedTestCases) {
    const PreparedDataPtr data = make_random_data({30, class_count, 0.1});
    const Ensemble ensemble = fit_test_ensemble(data, model);
    std::vector<Member> appended_members;
    StagedScores staged({&appended_members, ensemble.combiner, data->test}, data->schema, data->test.targets);
    for (const Member& member : ensemble.members) {
      appended_members.push_back(member);
      if (appended_members.size() % 3 == 0) staged.extend(make_expired_deadline());
    }
    while (!staged.extend(make_expired_deadline())) {
    }
    Doubles expected;
    for (std::size_t member_count = 0; member_count <= appended_members.size(); ++member_count)
      expected.push_back(
          score_model(truncate_ensemble(ensemble, member_count), data->schema, data->test).get_error());
    CHECK(are_all_close(staged.get_errors(), expected, 0));
  }
}

TEST_CASE("the staged log loss on the training rows equals the booster's train_loss") {
  const PreparedDataPtr data = make_random_data({30, 3});
  const Ensemble ensemble = fit_test_ensemble(data, R"({"type": "gradient_boosting", "size": 4})");
  StagedScores staged({&ensemble.members, ensemble.combiner, data->train}, data->schema, data->train.targets);
  staged.extend(Deadline::make_unlimited());
  for (std::size_t index = 0; index < 4; ++index)
    CHECK(is_close(staged.get_log_losses()[index + 1], ensemble.members[index].train_loss));
}

TEST_CASE("CheckpointedState seeks to any step, including after discarding checkpoints") {
  std::size_t step_call_count = 0;
  CheckpointedState checkpointed(Doubles(400'000), [&](std::size_t step, Doubles& state) {
    state.back() += step + 1;
    ++step_call_count;
  });
  for (const std::size_t step : {150, 0, 149, 64, 63, 200, 97, 33}) {
    CHECK(checkpointed.seek(step, Deadline::make_unlimited()));
    CHECK(checkpointed.get_state().back() == step * (step + 1.0) / 2);
  }
  CHECK(step_call_count < 350);  // 756 without checkpoints
}

TEST_CASE("a growth curve matches the tree's error after each split") {
  for (const std::size_t class_count : {0, 3}) {
    const PreparedDataPtr data = make_random_data({50, class_count, 0.2});
    for (const char* model :
         {R"({"type": "id3"})", R"({"type": "cart", "missing": "most_common"})", R"({"type": "cart"})"}) {
      const TreeFitInput fit_input = make_test_tree_input(data, model);
      TreeBuilder builder(fit_input);
      Doubles expected;
      do {
        expected.push_back(score_model(builder.get_tree(), data->schema, data->test).get_error());
      } while (builder.split_next_node());
      GrowthCurve curve(builder.get_tree(), data->schema, data->test);
      CHECK(!curve.extend(make_expired_deadline()));
      CHECK(curve.extend(Deadline::make_unlimited()));
      CHECK(are_all_close(curve.get_errors(), expected));
    }
  }
}

}  // namespace coppice
