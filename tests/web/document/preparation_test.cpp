// Preparation steps, from an experiment's JSON and from the page's actions.
#include "data/formula.h"
#include "data/value_format.h"
#include "experiment/tree_format.h"
#include "web/app_helpers.h"

namespace coppice {
namespace {

using StepKind = PreparationStep::Kind;
constexpr std::string_view kStoresCsv =
    "x,body mass,size,y\n1,10,small,5\n2,,large,\n,30,medium,7\n4,40,,20\n100,50,large,30\n";

std::string evaluate_to_text(std::string_view formula) {
  const auto values = evaluate_formula(formula, *parse_test_table(kStoresCsv));
  if (!values) return values.error().to_english();
  std::string text;
  for (const double value : *values) text += (is_missing(value) ? "?" : format_significant(value)) + " ";
  return text;
}

// `data_fields` and `split` are JSON.
Result<std::shared_ptr<const PreparedData>> prepare_csv(std::string_view csv, const std::string& data_fields,
                                                        const std::string& split = "{}",
                                                        std::string_view test_csv = "") {
  const Result<Experiment> experiment =
      parse_experiment(R"({"model": {"type": "cart"}, "data": {"file": "t", )" + data_fields +
                       R"(}, "split": )" + split + "}");
  COPPICE_TRY(experiment);
  const auto test_table = test_csv.empty() ? nullptr : parse_test_table(test_csv);
  return prepare_data({parse_test_table(csv).get(), nullptr, test_table.get()}, experiment->data,
                      experiment->split, 1);
}

TEST_CASE("formulas follow the usual precedence, and propagate missing values") {
  CHECK(evaluate_to_text("x * body mass") == "10 ? ? 160 5000 ");
  CHECK(evaluate_to_text("-2^2 + 2^3^2 / (1+1) - 1e-1*10 - 1") == "250 250 250 250 250 ");
  CHECK(evaluate_to_text("[x] ≥ 4 and not size = 'large'") == "0 0 ? ? 0 ");
  CHECK(evaluate_to_text("missing(size) or x<2") == "1 0 ? 1 0 ");
  CHECK(evaluate_to_text("ln（x - 1）") == "? 0 ? 1.099 4.595 ");
  CHECK(evaluate_to_text("（x＋2）／2 ＞＝ 2") == "0 1 ? 1 1 ");
  CHECK(rename_formula_columns("x + x10 * [x] + \"x\"", {{"x", "b c"}}) == "b c + x10 * b c + \"x\"");
}

TEST_CASE("a bad formula gets its position in characters") {
  for (const auto& [formula, position, cause] :
       {std::tuple<std::string, int, std::string>("x * z", 5, "no column “z”"),
        {"x ×× 2", 4, "“*” does not belong"},
        {"(x + 1", 7, "“)” is missing"},
        {"x +", 4, "ends too early"},
        {"x 2", 3, "“2” does not belong"},
        {"size > 'small'", 1, "not a number"},
        {"3 < x < 8", 7, "chained"},
        {"size = 'Large'", 8, "no category “Large”"},
        {"log(x)", 1, "no function “log”"},
        {std::string(100, '('), 41, "too deeply"}}) {
    const std::string error = evaluate_to_text(formula);
    CAPTURE(error);
    CHECK(error.starts_with("At character " + std::to_string(position) + " "));
    CHECK(error.contains(cause));
  }
}

TEST_CASE("test_after counts the rows that are left after dropping, and rows keep their numbers") {
  for (const char* step :
       {R"({"type": "drop_missing", "columns": ["y"]})", R"({"type": "drop_rows", "formula": "x = 2"})"}) {
    const auto data =
        unwrap(prepare_csv(kStoresCsv, std::string(R"("steps": [)") + step + "]", R"({"test_after": 3})"));
    CHECK(data->train.row_numbers == std::vector<std::uint32_t>{1, 3, 4});
    CHECK(data->test.row_numbers == std::vector<std::uint32_t>{5});
  }
}

TEST_CASE("a named cut replaces its source as the target, also in a test file") {
  const auto data = unwrap(prepare_csv(
      kStoresCsv,
      R"("steps": [{"type": "cut", "columns": ["y"], "at": 7, "name": "High", "levels": ["No", "Yes"]}])",
      "{}", "x,body mass,size,y\n1,1,small,8\n"));
  CHECK(data->schema.target == "High");
  CHECK(data->schema.features.size() == 3);
  CHECK(data->schema.classes == std::vector<std::string>{"No", "Yes"});
  CHECK(data->train.targets == Doubles{0, 0, 1, 1});
  CHECK(data->test.targets == Doubles{1});
}

TEST_CASE("levels are merged, filled and ordered") {
  const auto data = unwrap(prepare_csv(kStoresCsv, R"("features": ["size"], "steps": [
      {"type": "rename_levels", "columns": ["size"], "levels": ["medium", "large"], "name": "big"},
      {"type": "fill", "columns": ["size"]}, {"type": "order_levels", "columns": ["size"], "levels": ["small", "big"]}])"));
  CHECK(data->train.values == Doubles{0, 1, 1, 1});
  CHECK(format_feature_value(data->schema.features[0], 0.5) == "small");
  CHECK(parse_user_value(data->schema.features[0].format, "big") == 1);
  CHECK(prepare_csv(kStoresCsv,
                    R"("steps": [{"type": "order_levels", "columns": ["size"], "levels": ["small"]}])")
            .error()
            .to_english() == "Preparation step 1: the order leaves out “large”, which occurs in “size”.");
  CHECK(!prepare_csv(kStoresCsv, R"("steps": [{"type": "fill", "columns": ["y"]}])"));
}

TEST_CASE("an ordered category is compared by its order") {
  const auto data = unwrap(prepare_csv(kStoresCsv, R"("steps": [
      {"type": "order_levels", "columns": ["size"], "levels": ["small", "medium", "large"]},
      {"type": "drop_rows", "formula": "size >= 'medium'"}])"));
  CHECK(data->train.row_numbers == std::vector<std::uint32_t>{1, 4});
}

TEST_CASE("a step's error in a test file names that file's role") {
  const auto data = prepare_csv(kStoresCsv, R"("steps": [{"type": "log", "columns": ["x"]}])", "{}",
                                "x,body mass,size,y\n0,1,small,8\n");
  REQUIRE(!data);
  CHECK(data.error().to_english().contains("in the test or validation file"));
}

TEST_CASE("columns that reveal the target are no features, with or without a feature list") {
  for (const bool has_feature_list : {false, true}) {
    HeadlessApp app;
    const auto list_features = [&](const std::string& target) {
      dispatch_and_run(app, SetTarget{target});
      std::string names;
      for (const Feature& feature : app.get_data().schema.features) names.append(feature.name).append(";");
      return names;
    };
    app.dispatch(OpenTable{"t", TableRole::Main, parse_test_table(kStoresCsv)});
    app.dispatch(SetTarget{"y"});
    if (has_feature_list) app.dispatch(SetFeatureEnabled{0, true});
    app.dispatch(AddPreparationStep{{.kind = StepKind::Formula, .formula = "y > 8", .name = "High"}});
    app.dispatch(AddPreparationStep{{.kind = StepKind::Formula, .formula = "y * x", .name = "z"}});
    CHECK(list_features("y") == "x;body mass;size;");
    CHECK(list_features("High") == "x;body mass;size;");
    CHECK(list_features("size") == "x;body mass;y;High;z;");
    CHECK(list_features("y") == "x;body mass;size;");
  }
}

TEST_CASE("changing the test rows changes no other row's prepared values") {
  const auto make_csv = [](const std::vector<std::uint32_t>& changed_rows) {
    Random random(1);
    std::string csv = "a,b,c,y\n";
    for (std::uint32_t row = 1; row <= 40; ++row) {
      const std::uint32_t value = random.next_int(100);
      const bool is_changed = std::ranges::contains(changed_rows, row);
      const std::string number = std::to_string(is_changed ? 1000 + value : value);
      const char* category = is_changed ? ",z," : row % 7 == 0 ? ",," : value < 50 ? ",p," : ",q,";
      csv.append(row % 5 == 0 ? "" : number)
          .append(",")
          .append(number)
          .append(category)
          .append(number)
          .append(".5\n");
    }
    return csv;
  };
  const std::string steps = R"("steps": [{"type": "fill", "columns": ["a"], "with": "mean"},
      {"type": "fill", "columns": ["c"]}, {"type": "cut", "columns": ["b", "y"]}])";
  for (const char* split : {R"({"test": 0.4})", R"({"test_after": 20})"}) {
    const auto original = unwrap(prepare_csv(make_csv({}), steps, split));
    const auto changed = unwrap(prepare_csv(make_csv(original->test.row_numbers), steps, split));
    CHECK(changed->train.values == original->train.values);
    CHECK(changed->train.targets == original->train.targets);
    CHECK(changed->schema.classes == original->schema.classes);
    CHECK(changed->test.values != original->test.values);
  }
}

TEST_CASE("steps follow a renamed column and a second import, and a link keeps their inputs") {
  const auto import_file = [] {
    Table table = *parse_test_table(kStoresCsv);
    table.import_info.source.file = 1;
    return OpenTable{"t", TableRole::Main, std::make_shared<Table>(std::move(table))};
  };
  HeadlessApp app;
  app.dispatch(import_file());
  app.dispatch(SetTarget{"y"});
  app.dispatch(AddPreparationStep{{StepKind::Log, {"y"}}});
  app.dispatch(AddPreparationStep{{.kind = StepKind::Formula, .formula = "x * 2", .name = "z"}});
  app.dispatch(SetFeatureEnabled{0, false});
  app.dispatch(RenameColumn{0, "w"});
  app.dispatch(RenameColumn{3, "v"});
  dispatch_and_run(app, import_file());
  CHECK(app.get_data().schema.target == "ln(v)");
  CHECK(app.get_document().data.features == std::vector<std::string>{"body mass", "size", "z"});
  CHECK(describe_scores(*unwrap(run_project(serialize_for_sharing(app)))).to_english() ==
        format_score_tiles(app));

  app.dispatch(AddPreparationStep{{StepKind::Log, {"size"}}});
  CHECK(get_error_text(app).contains("“size” is not numeric"));
  app.dispatch(RemovePreparationStep{1});
  app.dispatch(RemovePreparationStep{0});
  CHECK(app.get_document().data.steps.empty());
  CHECK(app.get_loaded_data().is_valid());
  CHECK(app.get_data().schema.target == "v");
}

TEST_CASE("a newly opened table is previewed with its likeliest target") {
  HeadlessApp app;
  app.dispatch(OpenTable{"t", TableRole::Main, parse_test_table("Survived,age,port\n0,1,S\n1,2,C\n1,3,S\n")});
  CHECK(app.get_workspace().previewed_table == "t");
  CHECK(app.get_data().schema.target == "Survived");
}

TEST_CASE("a workbook chosen as its own test file asks for another sheet") {
  Table table = *parse_test_table(kStoresCsv);
  table.import_info = {.format = FileFormat::Workbook, .sheets = {"train", "test"}, .sheet = "train"};
  HeadlessApp app;
  for (const TableRole role : {TableRole::Main, TableRole::Test})
    app.dispatch(OpenTable{"t.xlsx", role, std::make_shared<Table>(table)});
  CHECK(app.get_document().data.test_file.empty());
  CHECK(app.get_workspace().failed_import.value_or(FailedImport()).role == TableRole::Test);
  CHECK(get_error_text(app).empty());
  table.import_info.sheet = "test";
  app.dispatch(OpenTable{"t.xlsx", TableRole::Test, std::make_shared<Table>(table)});
  CHECK(app.get_document().data.test_file == "t.xlsx [test]");
}

TEST_CASE("ordered levels can be merged, and a test file may have a level outside the order") {
  using enum PreparationStep::Kind;
  HeadlessApp app;
  app.dispatch(OpenTable{"t", TableRole::Main, parse_test_table("size,y\nS,a\nM,a\nL,b\nXL,b\n")});
  app.dispatch(OpenTable{"u", TableRole::Test, parse_test_table("size,y\nXL,b\nXS,a\n")});
  app.dispatch(
      AddPreparationStep{{.kind = OrderLevels, .columns = {"size"}, .levels = {"S", "M", "L", "XL"}}});
  app.dispatch(
      AddPreparationStep{{.kind = RenameLevels, .columns = {"size"}, .name = "big", .levels = {"L", "XL"}}});
  CHECK(get_error_text(app).empty());
  CHECK(app.get_data().train.values == Doubles{0, 1, 2, 2});
  CHECK(app.get_data().test.values[0] == 2);
  CHECK(is_missing(app.get_data().test.values[1]));
  CHECK(LocalizedText::join(app.get_data().notices, " ").to_english().contains("leaves out “XS”"));
}

TEST_CASE("Weather is displayed in Chinese names, which its first edit adopts") {
  HeadlessApp app;
  app.language = find_language("zh").value_or(Language::English);
  app.dispatch(SelectBuiltinDataset{"weather"});
  CHECK(LocalizedText("outlook").translate(app.language) == "天气");
  CHECK(LocalizedText("outlook").to_english() == "outlook");
  app.dispatch(SetCell{TableRole::Main, 0, 0, "阴"});
  const Column& column = app.get_loaded_data().table->columns[0];
  CHECK(column.name == "天气");
  CHECK(column.categories == std::vector<std::string>{"晴", "阴", "雨"});
  CHECK(LocalizedText("outlook").translate(app.language) == "outlook");
}

}  // namespace
}  // namespace coppice
