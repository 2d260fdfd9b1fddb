#include "experiment/experiment.h"

#include "support/learning.h"

namespace coppice {
namespace {

void check_parse_error_contains(const std::string& json, const std::string& expected_text) {
  const Result<Experiment> parsed = parse_experiment(json);
  const std::string error_message = parsed ? "accepted" : parsed.error().to_english();
  CAPTURE(json);
  CAPTURE(error_message);
  CHECK(error_message.contains(expected_text));
}

}  // namespace

TEST_CASE("the setting and model type tables are in enum order") {
  CHECK(get_settings().size() == static_cast<std::size_t>(Setting::Cutoff) + 1);
  for (std::size_t index = 0; index < get_settings().size(); ++index)
    CHECK(get_settings()[index].id == static_cast<Setting>(index));
  for (std::size_t index = 0; index < get_model_descriptors().size(); ++index)
    CHECK(get_model_descriptors()[index].type == static_cast<ModelType>(index));
}

TEST_CASE("every default value is valid and compatible with its task") {
  for (const std::size_t class_count : {0, 2}) {
    const Schema schema = make_random_dataset({2, class_count}, 1).schema;
    for (const ModelDescriptor& type : get_model_descriptors()) {
      ModelSpec spec = make_small_model_spec(type.type);
      for (const SettingInfo& setting : get_settings()) {
        if (!setting.applies_to(type.type)) continue;
        spec.overrides[setting.id] = ModelSpec{type.type}.get_value(setting.id, schema.task);
        CHECK(setting.validate(spec.overrides[setting.id]).has_value());
      }
      CHECK(resolve_model_params(spec, schema).has_value() == type.supports_task(schema.task));
    }
  }
}

TEST_CASE("every setting rejects a wrong-type or out-of-range value with an error that names it") {
  for (const SettingInfo& setting : get_settings()) {
    std::vector<std::string> values{"[1]"};
    if (setting.kind != SettingInfo::Kind::ChoiceOrWeights) values.emplace_back("{}");
    if (setting.kind != SettingInfo::Kind::ClassName) values.emplace_back("\"nonsense\"");
    if (setting.kind != SettingInfo::Kind::ClassName && setting.id != Setting::BaseScore)
      values.emplace_back("-1");
    if (setting.kind != SettingInfo::Kind::Flag) values.emplace_back("true");
    if (setting.range.is_integer) values.insert(values.end(), {"2.5", "1e10"});
    const std::string name(setting.name);
    const auto descriptor = std::ranges::find_if(
        get_model_descriptors(),
        [&](const ModelDescriptor& candidate) { return candidate.has_setting(setting.id); });
    for (const std::string& value : values) {
      std::string model = R"({"type": ")";
      model.append(descriptor->name).append("\", \"").append(name).append("\": ").append(value);
      check_parse_error_contains(make_experiment_json(model + "}"), "model." + name + " must be");
    }
  }
}

TEST_CASE("an invalid experiment is rejected with an error that names the key") {
  check_parse_error_contains(make_experiment_json(R"({"type": "cart", "class_weight": {"a": -1}})"),
                             "model.class_weight.a must be");
  const std::string cart = R"({"type": "cart"})";
  check_parse_error_contains("{\n  \"data\": ,", "line 2");
  check_parse_error_contains("[]", "must be an object");
  check_parse_error_contains(R"({"model": {}})", "data is required");
  check_parse_error_contains(R"({"data": {}, "model": {"type": "id3"}})", "data.file is required");
  check_parse_error_contains(make_experiment_json("{}"), "model.type is required");
  check_parse_error_contains(make_experiment_json(R"({"type": "oak"})"), "model.type must be one of id3");
  check_parse_error_contains(make_experiment_json(R"({"type": "cart", "size": 3})"),
                             "model.size is not a known key");
  check_parse_error_contains(
      make_experiment_json(R"({"type": "bagging", "base": {"type": "id3", "depth": 1}})"),
      "model.base.depth");
  for (const auto& [data, expected_text] : {std::pair(R"("tagret": "y")", "data.tagret"),
                                            {R"("task": "ranking")", "data.task"},
                                            {R"("features": "x")", "data.features"},
                                            {R"("classes": [1, 1.0])", "data.classes lists 1"},
                                            {R"("sample": "iris")", "not both"},
                                            {R"("label_noise": 2)", "data.label_noise"}}) {
    check_parse_error_contains(make_experiment_json(cart, data), expected_text);
  }
  for (const auto& [extra_fields, expected_text] :
       {std::pair(R"("sead": 1)", "sead"),
        {R"("seed": -1)", "seed must be"},
        {R"("version": 2)", "version 2"},
        {R"("split": 0.3)", "split must be"},
        {R"("split": {"test": 30})", "split.test must be"},
        {R"("split": {"train": 0.7})", "split.train"},
        {R"("split": {"test_rows": [0]})", "split.test_rows"},
        {R"("split": {"test_after": 0})", "split.test_after"},
        {R"("split": {"test": 0.2, "test_after": 1})", "not both"},
        {R"("split": {"test": 0.2, "test_rows": [1]})", "not both"}}) {
    check_parse_error_contains(make_experiment_json(cart, "", extra_fields), expected_text);
  }
  check_parse_error_contains(make_experiment_json(cart, R"("test_file": "u")", R"("split": {"test": 0.2})"),
                             "data.test_file");

  std::string nested;
  for (int depth = 0; depth < 3000; ++depth) nested += R"({"type": "bagging", "base": )";
  check_parse_error_contains(make_experiment_json(nested + cart + std::string(3000, '}')), "at most 8 deep");
}

TEST_CASE("a setting incompatible with the schema is rejected by key, and adapting the spec removes it") {
  const Schema schema = make_random_dataset({2, 2}, 1).schema;
  for (const auto& [model, key] :
       {std::pair(R"({"type": "cart", "criterion": "squared_error"})", "model.criterion"),
        {R"({"type": "gradient_boosting", "loss": "huber"})", "model.loss"},
        {R"({"type": "random_forest", "max_features": 6})", "model.max_features"},
        {R"({"type": "bagging", "veto_class": "z"})", "model.veto_class"},
        {R"({"type": "bagging", "base": {"type": "xgboost", "base_score": 1}})", "model.base.base_score"}}) {
    const ModelSpec spec = unwrap(parse_experiment(make_experiment_json(model))).model;
    const auto params = resolve_model_params(spec, schema);
    CHECK((!params && params.error().to_english().starts_with(key)));
    CHECK(resolve_model_params(adapt_to_schema(spec, schema), schema).has_value());
  }
}

}  // namespace coppice
