#include "experiment/prepared_data.h"

#include <set>

#include "experiment/dataset_split.h"
#include "support/learning.h"

namespace coppice {

TEST_CASE("a numeric target implies classification only if it has few, repeated integer values") {
  const auto infer_from_values = [](Doubles values) { return infer_task({.values = std::move(values)}); };
  CHECK(infer_from_values({0, 1, 1, kMissing}) == Task::Classification);
  CHECK(infer_from_values({0, 1, 2, kMissing, kMissing}) == Task::Regression);
  CHECK(infer_from_values({0.5, 1, 1}) == Task::Regression);
  CHECK(infer_from_values({0, 1, 2, 2}) == Task::Classification);
  Doubles codes;
  for (int row = 0; row < 39; ++row) codes.push_back(row % 20);
  CHECK(infer_from_values(codes) == Task::Regression);
  codes.push_back(0);
  CHECK(infer_from_values(codes) == Task::Classification);
  codes.resize(100, 20);
  CHECK(infer_from_values(codes) == Task::Regression);
}

TEST_CASE("classes are sorted by value unless their order is specified") {
  const char* csv = "x,y\n1,10\n2,2.0\n3,2\n4,?\n";
  CHECK(load_csv_data(csv)->schema.classes == std::vector<std::string>{"2", "10"});
  CHECK(load_csv_data(csv)->notices.back().to_english().starts_with("1 row has no"));
  CHECK(load_csv_data(csv, R"("classes": [10, "2.0"])")->train.targets == Doubles{0, 1, 1});
}

TEST_CASE("a split is seeded and stratified, and uses each labeled row once") {
  Doubles targets(60, 0);
  targets.insert(targets.end(), 30, 1);
  targets.insert(targets.end(), 10, 2);
  targets.push_back(kMissing);
  const SplitSpec split{{0.3}, {0.2}};
  const auto count_per_class = [&](const std::vector<std::uint32_t>& rows) {
    std::vector<int> counts(3);
    for (const std::uint32_t row : rows) ++counts[static_cast<std::size_t>(targets[row])];
    return counts;
  };
  const SplitIndices splits = unwrap(split_dataset(targets, Task::Classification, split, 1));
  CHECK(count_per_class(splits.test) == std::vector{18, 9, 3});
  CHECK(count_per_class(splits.validation) == std::vector{12, 6, 2});
  CHECK(count_per_class(splits.train) == std::vector{30, 15, 5});
  std::set<std::uint32_t> all_rows;
  for (const auto& split_rows : {splits.train, splits.validation, splits.test})
    all_rows.insert(split_rows.begin(), split_rows.end());
  CHECK(all_rows.size() == 100);
  CHECK(unwrap(split_dataset(targets, Task::Classification, split, 1)).test == splits.test);
  CHECK(unwrap(split_dataset(targets, Task::Classification, split, 2)).test != splits.test);
  CHECK(unwrap(split_dataset(Doubles{0, 0, 0, 1}, Task::Classification, {{0.9}}, 1)).train.size() == 2);
}

TEST_CASE("held-out labels do not affect predictions, even if they include an unseen class") {
  const std::string training = "x,c,y\n1,p,b\n2,q,b\n3,p,c\n4,q,b\n5,p,c\n6,q,c\n";
  const std::string split = R"("split": {"test_rows": [7, 8]})";
  const PreparedDataPtr original = load_csv_data(training + "2,p,b\n5,a,c\n", "", split);
  const PreparedDataPtr changed = load_csv_data(training + "2,p,c\n5,a,a\n", "", split);
  CHECK(changed->test.targets == Doubles{1, kUnseenClass});
  CHECK(changed->notices.back().to_english().contains("count as wrong"));
  for (const ModelDescriptor& type : get_model_descriptors()) {
    if (!type.supports_task(Task::Classification)) continue;
    const auto fit_and_predict = [&](const PreparedDataPtr& data) {
      return unwrap(fit_model(make_fit_task(data->make_fit_request(
                        unwrap(resolve_model_params(make_small_model_spec(type.type), data->schema)), 1))))
          ->predict_outputs(data->test);
    };
    CHECK(fit_and_predict(original) == fit_and_predict(changed));
  }
}

TEST_CASE(
    "test_after and validation_after hold out trailing rows, and the larger gets the end of the table") {
  const auto splits = [](const std::string& split) {
    const PreparedDataPtr data =
        load_csv_data("x,y\n1,a\n2,b\n3,a\n4,b\n5,?\n6,b\n", "", R"("split": )" + split);
    return std::vector{data->train.row_numbers, data->validation.row_numbers, data->test.row_numbers};
  };
  using SplitRowNumbers = std::vector<std::vector<std::uint32_t>>;
  CHECK(splits(R"({"test_after": 3})") == SplitRowNumbers{{1, 2, 3}, {}, {4, 6}});
  CHECK(splits(R"({"validation_after": 2, "test_after": 4})") == SplitRowNumbers{{1, 2}, {3, 4}, {6}});
  CHECK(splits(R"({"validation_after": 4, "test_after": 2})") == SplitRowNumbers{{1, 2}, {6}, {3, 4}});
  CHECK(splits(R"({"validation_rows": [1, 6], "test_after": 3})") == SplitRowNumbers{{2, 3}, {1, 6}, {4}});
}

TEST_CASE("label noise corrupts only training rows, and a larger fraction corrupts a superset") {
  std::string csv = "x,y\n";
  for (int row = 0; row < 400; ++row) csv += row % 2 == 0 ? "1,a\n" : "2,b\n";
  const auto make_noisy_data = [&](const std::string& fraction) {
    return load_csv_data(csv, R"("label_noise": )" + fraction, R"("split": {"test": 0.25})");
  };
  const PreparedDataPtr clean = make_noisy_data("0");
  const PreparedDataPtr low_noise = make_noisy_data("0.2");
  const PreparedDataPtr high_noise = make_noisy_data("0.4");
  CHECK(high_noise->test.targets == clean->test.targets);
  double corrupted_count = 0;
  for (std::size_t row = 0; row < 300; ++row) {
    if (low_noise->train.targets[row] == clean->train.targets[row]) continue;
    ++corrupted_count;
    CHECK(high_noise->train.targets[row] == low_noise->train.targets[row]);
  }
  CHECK(is_close(corrupted_count / 300, 0.2, 0.06));
}

TEST_CASE("data and split options that are invalid for the table are rejected by key") {
  const std::array<const char*, 3> cases[] = {
      {R"("target": "z")", "", "data.target names \"z\""},
      {R"("features": ["z"])", "", "data.features names"},
      {R"("features": ["y"])", "", "data.features lists the target"},
      {R"("features": [])", "", "no column to use as a feature"},
      {R"("categorical": ["z"])", "", "data.categorical"},
      {R"("task": "regression")", "", "data.task"},
      {R"("classes": ["a"])", "", "data.classes leaves out"},
      {R"("classes": ["a", "b", "z"])", "", "data.classes lists \"z\""},
      {"", R"("split": {"test_rows": [3]})", "split.test_rows lists row 3"},
      {"", R"("split": {"test_rows": [1], "validation_rows": [1]})", "split.validation_rows"},
      {"", R"("split": {"test_rows": [1, 2]})", "split.test_rows"},
      {"", R"("split": {"test": 0.5, "validation": 0.5})", "split.test or split.validation"},
  };
  for (const auto& [data, extra_fields, expected_text] : cases) {
    const Result<PreparedDataPtr> result = try_load_csv_data("x,y\n1,a\n2,b\n", data, extra_fields);
    const std::string error_message = result ? "accepted" : result.error().to_english();
    CAPTURE(error_message);
    CHECK(error_message.contains(expected_text));
  }
}

TEST_CASE("a target whose squares overflow or underflow a double produces a notice") {
  for (const char* csv : {"x,y\n1,1e200\n2,3e200\n3,4e200\n", "x,y\n1,1e-200\n2,3e-200\n3,4e-200\n"}) {
    const PreparedDataPtr data = load_csv_data(csv);
    CHECK((data->notices.size() == 1 && data->notices[0].to_english().contains("Change its unit")));
  }
  CHECK(load_csv_data("x,y\n1,1e100\n2,3e100\n")->notices.empty());
}

}  // namespace coppice
