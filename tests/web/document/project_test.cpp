#include "features/ensemble/ensemble_screen.h"
#include "web/app_helpers.h"

namespace coppice {
namespace {

ModelSpec make_random_model(ModelType type, Random& random) {
  ModelSpec spec = make_small_model_spec(type);
  for (const SettingInfo& setting : get_settings()) {
    // Some settings need validation rows or make training slow.
    if (!setting.applies_to(type) || spec.overrides.contains(setting.id) || setting.id == Setting::Alpha ||
        random.next_int(4) > 0)
      continue;
    if (!setting.choices.empty()) {
      spec.overrides[setting.id] = std::string(setting.choices[random.next_int(setting.choices.size())].name);
    } else if (setting.kind == SettingInfo::Kind::Flag) {
      spec.overrides[setting.id] = random.next_int(2) == 0;
    } else if (setting.kind == SettingInfo::Kind::Number) {
      spec.overrides[setting.id] =
          setting.range.is_integer ? 2.0 + random.next_int(4) : 1 - random.next_uniform() / 2;
    }
  }
  if (has_base_estimator(type)) spec.base_override = {make_random_model(ModelType::C45, random)};
  return spec;
}

Document make_random_document(Seed seed) {
  using enum ModelType;
  Random random(seed);
  Document document;
  document.seed = random.next_uint64() >> 11;
  document.data = {
      .builtin_id = seed % 2 == 0 ? "sine" : "moons", .size = 30, .noise = random.next_uniform()};
  document.split = {{random.next_uniform() / 4 + 0.1}, {.row_numbers = {1, 5, 29}}};
  if (random.next_int(2) == 0) {
    Table table = load_builtin_table(document.data, seed);
    table.columns[0].values[3] = kMissing;
    document.tables["表 \"1\""] = std::make_shared<Table>(table);
    document.data = {.file = "表 \"1\"", .label_noise = random.next_uniform() / 9};
  }
  document.screen = static_cast<Screen>(1 + seed / 2 % 4);
  document.tree = make_random_model(std::array{Id3, C45, Cart}[random.next_int(3)], random);
  document.is_tree_type_explicit = document.tree.type != Cart;
  document.bagging =
      make_random_model(std::array{Bagging, RandomForest, ExtraTrees}[random.next_int(3)], random);
  document.boosting =
      make_random_model(std::array{AdaBoost, GradientBoosting, XgBoost}[random.next_int(3)], random);
  document.voting.custom_ensemble.members = {make_random_model(Knn, random), make_random_model(Cart, random)};
  document.voting.get_overrides().weights[1] = random.next_uniform();
  document.compare.pinned_models = {document.boosting, make_random_model(Stacking, random)};
  return document;
}

std::vector<Doubles> compute_displayed_outputs(App& app) {
  if (app.get_document().screen == Screen::Voting) return compute_outputs_by_method(app);
  const DataMatrix& rows = app.get_data().test;
  if (const TreeViewModel* tree = app.get_screen()->get_displayed_tree())
    return {tree->get_displayed_tree().predict_outputs(rows)};
  EnsembleViewModel& ensemble = *app.get_screen<EnsembleScreen>()->get_view_model();
  const std::span<const double> outputs =
      ensemble.get_staged_predictions()
          .predict_split(DataSplit::Test, ensemble.get_members().size(), app.budget)
          .outputs;
  CHECK(outputs.size() >= rows.size());
  return {Doubles(outputs.begin(), outputs.end())};
}

}  // namespace

TEST_CASE("a document round-trips through JSON with identical predictions and serialization") {
  for (Seed seed = 0; seed < 24; ++seed) {
    const auto sender = make_idle_app(make_random_document(seed));
    const std::string json = serialize_for_sharing(*sender);
    CAPTURE(json);
    const auto recipient = make_idle_app(unwrap(read_project(json)));
    CHECK(compute_displayed_outputs(*recipient) == compute_displayed_outputs(*sender));
    CHECK(serialize_for_sharing(*recipient) == json);
    CHECK(recipient->get_document().voting == sender->get_document().voting);
    CHECK(recipient->get_document().compare == sender->get_document().compare);
  }
}

TEST_CASE("an invalid project is rejected with an error that names the key") {
  for (const auto& [page, expected_error] :
       {std::pair(R"("screen": "moon")", "page.screen"),
        {R"("screen": "bagging")", "model cannot be of the type CART"},
        {R"("nod": 1)", "page.nod"},
        {R"("tree_step": -1)", "page.tree_step"},
        {R"("boosting": {"type": "cart"})", "page.boosting"},
        {R"("voting": {"weights": [0, 1, 2]})", "page.voting.weights"},
        {R"("voting": {"weights": [0.5, 1]})", "page.voting.weights"},
        {R"("voting": {"by_hand": {"members": [{"labels": ["a"]}]}})", "need the actual values"},
        {R"("compare": {"sweep": [{"values": [1]}]})", "page.compare.sweep[0].setting"},
        {R"("compare": {"sweep": [{"setting": "size", "values": []}]})", "1 to 64 values"},
        {R"("compare": {"swept": 3})", "page.compare.swept"},
        {R"("brief": {"data": "shut"})", "page.brief.data"}}) {
    const auto parsed = read_project(
        std::string(R"({"data": {"sample": "iris"}, "model": {"type": "cart"}, "page": {)") + page + "}}");
    CAPTURE(page);  // NOLINT(modernize-type-traits): misfires on a captured binding
    CHECK((!parsed && parsed.error().to_english().contains(expected_error)));
  }
  for (const auto& [columns, expected_error] :
       {std::pair("", "tables.t is required"),
        {R"({"name": "y", "levels": ["b", "a"], "values": [0]})", "must be sorted"},
        {R"({"name": "y", "levels": ["a"], "values": [1]})", "tables.t[0].values"},
        {R"({"name": "y", "values": [1]}, {"name": "y", "values": [1]})", "tables.t lists y"},
        {R"({"name": "x", "values": [1]}, {"name": "y", "values": []})", "tables.t[1] has 0 values"}}) {
    const auto parsed = read_project(make_experiment_json(
        R"({"type": "cart"})", "", std::string(R"("tables": {"t": [)") + columns + "]}"));
    CAPTURE(columns);  // NOLINT(modernize-type-traits): misfires on a captured binding
    CHECK((!parsed && parsed.error().to_english().contains(expected_error)));
  }
}

TEST_CASE("only a plain experiment may use a table that is already open") {
  const TableMap open_tables{{"t", parse_test_table("x,y\n1,a\n")}};
  const std::string cart = R"({"type": "cart"})";
  CHECK(unwrap(read_project(make_experiment_json(cart), open_tables)).tables == open_tables);
  for (const char* extra_fields : {R"("page": {})", R"("tables": {})"})
    CHECK(!read_project(make_experiment_json(cart, "", extra_fields), open_tables));
}

TEST_CASE("an experiment whose page has only an assignment opens on its model's screen") {
  const Document document = unwrap(read_project(R"({"data": {"sample": "iris"}, "model": {"type": "voting",
      "members": [{"type": "knn"}]}, "page": {"brief": {"title": "Week 3"}}})"));
  CHECK(document.screen == Screen::Voting);
  CHECK(document.voting.custom_ensemble.members == std::vector<ModelSpec>{{ModelType::Knn}});
}

}  // namespace coppice
