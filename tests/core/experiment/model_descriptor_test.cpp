#include "experiment/model_descriptor.h"

#include <set>

#include "experiment/setting_context.h"
#include "support/learning.h"

namespace coppice {
namespace {

// Calls `check` with a spec of each model type and a dataset of each task that the type supports.
void for_each_model(const std::function<void(const ModelSpec&, const PreparedDataPtr&)>& check) {
  for (const std::size_t class_count : {0, 3}) {
    const PreparedDataPtr data = make_random_data({20, class_count, 0.1});
    for (const ModelDescriptor& descriptor : get_model_descriptors()) {
      INFO(std::string(descriptor.name), " with ", class_count, " classes");
      if (descriptor.supports_task(data->schema.task)) check(make_small_model_spec(descriptor.type), data);
    }
  }
}

// Checks that each of `values` that is compatible with `schema` yields different serialized ModelParams.
void check_distinct_params(const SettingInfo& setting, const std::vector<SettingValue>& values,
                           const ModelSpec& spec, const Schema& schema) {
  ModelParams params;  // one object for all values, so that its padding bytes are constant
  std::set<std::string> serialized_params;
  for (const SettingValue& value : values) {
    if (!is_setting_compatible(spec, setting.id, value, schema)) continue;
    setting.apply({setting, value, spec, schema}, params);
    ByteWriter writer;
    params.save(writer);
    CHECK(serialized_params.insert(writer.take_bytes()).second);
  }
}

}  // namespace

TEST_CASE(
    "descriptor: every model fits, and predicts the same after its parameters and state are serialized") {
  for_each_model([](const ModelSpec& spec, const PreparedDataPtr& data) {
    const auto fit = [&](const std::shared_ptr<const ModelParams>& params) {
      return unwrap(fit_model(make_fit_task(data->make_fit_request(params, 1))));
    };
    const auto params = unwrap(resolve_model_params(spec, data->schema));
    const Member member{.models = {fit(params)}};
    const Doubles expected = member.models[0]->predict_outputs(data->test);
    CHECK(expected.size() == data->test.size() * data->schema.get_output_count());
    CHECK(member.models[0]->get_tag() == get_descriptor(params->algorithm).tag);
    CHECK(estimate_fit_cost(*params, data->schema, data->train.size()) > 0);

    ByteWriter writer;
    params->save(writer);
    member.save(writer);
    const std::string bytes = writer.take_bytes();
    ByteReader reader(bytes);
    CHECK(fit(ModelParams::load(reader))->predict_outputs(data->test) == expected);
    CHECK(Member::load(reader).models[0]->predict_outputs(data->test) == expected);
    CHECK(reader.is_at_end());
  });
}

TEST_CASE("descriptor: every model round-trips through JSON with all of its settings and nested models") {
  for_each_model([](ModelSpec spec, const PreparedDataPtr& data) {
    const ModelDescriptor& descriptor = get_descriptor(spec.type);
    for (const Setting setting : descriptor.settings)
      spec.overrides[setting] = spec.get_value(setting, data->schema.task);
    if (descriptor.nesting.base) spec.base_override = {{ModelType::Knn}};
    if (descriptor.nesting.meta) spec.meta_override = {{ModelType::Cart}};
    if (descriptor.nesting.weights) spec.weights = {1, 2};
    if (descriptor.nesting.manual_splits) spec.splits = {{.path = {0}}};
    const std::string json =
        write_json_to_string([&](JsonWriter& writer) { write_model_spec(writer, spec); });
    CHECK(unwrap(parse_experiment(make_experiment_json(json))).model == spec);
  });
}

TEST_CASE("descriptor: names are unique, defaults are valid, and a substitute supports the other task") {
  std::set<std::string_view> names;
  for (const ModelDescriptor& descriptor : get_model_descriptors()) {
    INFO(std::string(descriptor.name));
    CHECK(names.insert(descriptor.name).second);
    for (const auto& [setting, value] : descriptor.defaults)
      CHECK(get_info(setting).validate(value).has_value());
    for (const ChoiceRestriction& restriction : descriptor.choice_restrictions) {
      for (const std::string_view name : restriction.allowed_names)
        CHECK(get_info(restriction.setting).find_choice(std::string(name)) != nullptr);
    }
    for (const Task task : {Task::Classification, Task::Regression}) {
      const ModelType effective_type = adapt_to_schema({descriptor.type}, {.task = task}).type;
      CHECK(get_descriptor(effective_type).supports_task(task));
      const std::optional<SklearnEquivalent> sklearn = descriptor.sklearn;
      if (!sklearn) continue;
      const std::string_view class_name = task == Task::Regression ? sklearn->regressor : sklearn->classifier;
      if (descriptor.supports_task(task)) CHECK(!class_name.empty());
    }
  }
}

TEST_CASE("descriptor: every setting's slider values and choices are valid and change ModelParams") {
  std::set<Setting> checked_settings;
  for_each_model([&](const ModelSpec& spec, const PreparedDataPtr& data) {
    Schema schema = data->schema;
    schema.features.resize(100);  // enough for the choices of max_features to differ
    for (const Setting id : get_descriptor(spec.type).settings) {
      const SettingInfo& setting = get_info(id);
      INFO(std::string(setting.name));
      // An ensemble that needs no out-of-fold outputs ignores the fold count.
      if (id == Setting::Folds && !is_setting_relevant(setting, spec, schema)) continue;
      CHECK(setting.validate(setting.default_value).has_value());
      std::vector<SettingValue> numbers;
      for (const double number : get_slider_values(id, schema)) {
        CHECK(setting.validate(is_missing(number) ? SettingValue() : number).has_value());
        if (!is_missing(number)) numbers.emplace_back(number);
      }
      std::vector<SettingValue> options;
      if (setting.kind == SettingInfo::Kind::Flag) options = {false, true};
      if (setting.kind == SettingInfo::Kind::ClassName)
        options.assign(schema.classes.begin(), schema.classes.end());
      if (setting.kind == SettingInfo::Kind::ChoiceOrWeights) options = {SettingValue()};
      for (const Choice& choice : setting.choices) options.emplace_back(std::string(choice.name));
      check_distinct_params(setting, numbers, spec, schema);
      check_distinct_params(setting, options, spec, schema);
      if (numbers.size() > 1 || options.size() > 1) checked_settings.insert(id);
    }
  });
  CHECK(checked_settings.size() == get_settings().size());
}

}  // namespace coppice
