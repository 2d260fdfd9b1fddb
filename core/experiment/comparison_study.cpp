#include "experiment/comparison_study.h"

#include "experiment/json_object_reader.h"

namespace coppice {

Result<Comparison> parse_comparison(std::string_view json) {
  const Result<Json> document = parse_json(json);
  COPPICE_TRY(document);
  LocalizedText error;
  JsonObjectReader reader(*document, "", error);
  std::optional<ComparisonConfig> config = read_experiment_comparison(reader);
  std::optional<JsonObjectReader> page = reader.read_object("page");
  if (!config && !page) reader.set_error("error.required"_t("models"));
  if (!config && page) {
    config = page->read_object("compare").transform(read_comparison_config).value_or(ComparisonConfig());
    if (config->grid_axes == ComparisonConfig().grid_axes &&
        !std::ranges::contains(page->read_labels("studies").value_or(std::vector<std::string>()), "sweep"))
      config->grid_axes.clear();
  }
  Experiment experiment = read_experiment(reader);
  if (!error.empty() || !config) return make_failure(error);
  return Comparison{std::move(experiment), std::move(*config)};
}

Result<std::unique_ptr<ComparisonStudy>> ComparisonStudy::start(Comparison comparison,
                                                                const InputTables& tables) {
  auto study = std::make_unique<ComparisonStudy>();
  const Result<PreparedVariant> original = prepare_variant(comparison.experiment, tables, {});
  COPPICE_TRY(original);
  study->comparison_ = std::move(comparison);
  study->tables_ = tables;
  study->data_ = original->data;
  COPPICE_TRY(study->adapt_config());
  std::vector<ModelSpec> models = study->get_config().pinned_models;
  models.push_back(make_baseline_spec());
  COPPICE_TRY(study->add_run(models, *original));
  return study;
}

// A project keeps the choices that do not suit its data, and the page skips them. In a file they are errors.
Status ComparisonStudy::adapt_config() {
  ComparisonConfig& config = comparison_.config;
  const bool is_project = comparison_.experiment.is_project;
  if (!is_project && config.metric && config.metric != config.get_metric(data_->schema.task))
    return make_failure("error.unsuited"_t("metric", explain_task_mismatch(data_->schema)));
  for (ModelSpec& model : config.pinned_models) {
    if (is_project) model = adapt_to_schema(model, data_->schema);
  }
  const ModelSpec& grid_model = config.pinned_models[config.grid_model_index];
  const std::vector<ParamGridAxis> axes = select_active_axes(config.grid_axes, grid_model, *data_);
  for (const ParamGridAxis& axis : config.grid_axes) {
    if (!is_project && !std::ranges::contains(axes, axis))
      return make_failure("error.sweep_axis"_t(axis.get_info().name, config.grid_model_index));
  }
  config.grid_axes = axes;
  if (!axes.empty()) grid_ = {grid_model, axes};
  return {};
}

Status ComparisonStudy::add_run(std::span<const ModelSpec> models, const PreparedVariant& variant) {
  const bool is_grid = !runs_.empty();
  ComparisonPlan plan{
      .tasks = make_cross_validation_tasks(models.size(), get_folds(), variant.data->train.size(), !is_grid),
      .seed = variant.seed};
  for (const ModelSpec& model : models) {
    const Schema& schema = variant.data->schema;
    const auto params = resolve_model_params(is_grid ? adapt_to_schema(model, schema) : model, schema,
                                             "models[" + std::to_string(plan.models.size()) + "]");
    COPPICE_TRY(params);
    plan.models.push_back(*params);
  }
  current_data_ = variant.data;
  runs_.push_back(std::make_unique<ComparisonRun>(*current_data_, std::move(plan)));
  return {};
}

Result<bool> ComparisonStudy::start_next_run() {
  if (const auto& errors = get_current_run().get_model_errors(); !errors.empty()) {
    const std::string path =
        runs_.size() > 1 ? "sweep" : "models[" + std::to_string(errors.begin()->first) + "]";
    return make_failure("file.cause"_t(path, errors.begin()->second));
  }
  if (runs_.size() > grid_.variants.size()) return false;
  const Result<PreparedVariant> variant =
      prepare_variant(comparison_.experiment, tables_, grid_.variants[runs_.size() - 1]);
  COPPICE_TRY(variant);
  COPPICE_TRY(add_run(grid_.models, *variant));
  return true;
}

}  // namespace coppice
