// Sidebar controls of the Compare screen: pinned models, grid-search axes and resampling.
#include "features/compare/compare_charts.h"
#include "features/compare/compare_screen.h"
#include "support/strings.h"
#include "views/common/setting_controls.h"
#include "views/layout/page_regions.h"

namespace coppice {
namespace {

ParamGridAxis make_data_axis(DataSetting setting, const Dataset& data) {
  ParamGridAxis axis{.data_setting = setting};
  if (setting == DataSetting::LabelNoise) axis.values = {0.0, 0.05, 0.1, 0.2, 0.3, 0.4};
  if (setting == DataSetting::Seed) axis.values = {1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0};
  for (const double fraction : {0.1, 0.25, 0.5, 0.75, 1.0}) {
    const SettingValue size = std::ceil(fraction * data.train.size());
    if (setting == DataSetting::TrainSize && !std::ranges::contains(axis.values, size))
      axis.values.push_back(size);
  }
  return axis;
}

// Returns an axis for `setting` with default values.
ParamGridAxis make_default_axis(Setting setting, bool is_base_setting, const ModelSpec& model_spec,
                                const Dataset& data) {
  constexpr std::size_t kMaxDefaultValues = 8;
  const Schema& schema = data.schema;
  const SettingInfo& setting_info = get_info(setting);
  ParamGridAxis axis{setting, is_base_setting};
  if (setting_info.kind == SettingInfo::Kind::Flag) axis.values = {false, true};
  if (setting_info.kind == SettingInfo::Kind::ChoiceOrWeights) axis.values.emplace_back();
  for (const Choice& choice : setting_info.choices) {
    if (setting_info.kind != SettingInfo::Kind::ChoiceOrNumber)
      axis.values.emplace_back(std::string(choice.name));
  }
  axis.values = select_valid_values(axis, model_spec, data);
  if (!axis.values.empty()) return axis;
  std::vector<double> slider_values = get_slider_values(setting, schema);
  if (setting == Setting::Size) slider_values = {1, 3, 10, 30, 100};
  for (std::size_t index = 0; index < slider_values.size() && axis.values.size() < kMaxDefaultValues;
       index += setting == Setting::MaxDepth ? 1 : 1 + slider_values.size() / (kMaxDefaultValues + 1)) {
    if (!is_missing(slider_values[index])) axis.values.emplace_back(slider_values[index]);
  }
  return axis;
}

// Parses a list of numbers and inclusive ranges, such as "1-6, 8, 12".
Result<std::vector<SettingValue>> parse_axis_values(const std::string& text,
                                                    const SettingInfo& setting_info) {
  std::vector<SettingValue> values;
  for (const std::string& token : split_string(text, {",", "，", " "})) {
    const std::vector<std::string> bounds =
        parse_user_number(token) ? std::vector{token} : split_string(token, {"-", "–", "~"});
    const double first = bounds.empty() ? kMissing : parse_user_number(bounds.front()).value_or(kMissing);
    const double last = bounds.empty() ? kMissing : parse_user_number(bounds.back()).value_or(kMissing);
    if (!setting_info.range.contains(first) || !setting_info.range.contains(last))
      return make_failure("form.out_of_range"_t(setting_info.label, setting_info.range.format_description()));
    for (std::size_t offset = 0; first + offset <= last && values.size() <= kMaxGridAxisValues; ++offset)
      values.emplace_back(first + offset);
  }
  if (values.empty() || values.size() > kMaxGridAxisValues)
    return make_failure("compare.value_count"_t(kMaxGridAxisValues));
  return values;
}

std::optional<std::vector<SettingValue>> draw_value_list(ViewContext& context, Form& form,
                                                         const std::string& id,
                                                         const SettingInfo& setting_info,
                                                         std::span<const SettingValue> values) {
  std::vector<LocalizedText> labels;
  labels.reserve(values.size());
  for (const SettingValue& value : values) labels.push_back(format_setting_value(setting_info, value));
  const auto text = draw_text_field(context.ui, form.allocate_row(kControlHeight, 10),
                                    {id, "inspect.values"_t, LocalizedText::join(labels, ", ")});
  if (!text) return std::nullopt;
  const Result<std::vector<SettingValue>> parsed = parse_axis_values(*text, setting_info);
  if (parsed) return *parsed;
  context.report_status(make_failure(parsed.error()));
  return std::nullopt;
}

void draw_axis_value_controls(ViewContext& context, Form& form, const std::string& id,
                              const ModelSpec& model_spec, ParamGridAxis& axis) {
  const SettingInfo& setting_info = axis.get_info();
  if (setting_info.kind != SettingInfo::Kind::Number &&
      setting_info.kind != SettingInfo::Kind::ChoiceOrNumber) {
    const std::vector<SettingValue> all_values =
        make_default_axis(axis.setting, axis.applies_to_base, model_spec, context.app.get_data()).values;
    std::vector<SettingValue> enabled_values;
    for (std::size_t index = 0; index < all_values.size(); ++index) {
      const bool is_enabled = std::ranges::contains(axis.values, all_values[index]);
      if (is_enabled != form.draw_checkbox_row(id + ".value." + std::to_string(index),
                                               format_setting_value(axis.setting, all_values[index]), {},
                                               is_enabled))
        enabled_values.push_back(all_values[index]);
    }
    if (!enabled_values.empty()) axis.values = enabled_values;
    return;
  }
  SettingInfo limited_info = setting_info;
  if (axis.data_setting == DataSetting::TrainSize)
    limited_info.range.high = context.app.get_data().train.size();
  axis.values =
      draw_value_list(context, form, id + ".values", limited_info, axis.values).value_or(axis.values);
}

// Returns a default axis for each setting that can be varied after `preceding_axes`.
std::vector<ParamGridAxis> list_axis_options(const ModelSpec& model_spec,
                                             std::span<const ParamGridAxis> preceding_axes,
                                             const Dataset& data) {
  const Schema& schema = data.schema;
  std::vector<ParamGridAxis> options;
  for (const bool is_base_setting : {false, true}) {
    for (const SettingInfo& setting_info : get_settings()) {
      if (setting_info.kind == SettingInfo::Kind::ClassName ||
          !can_add_axis({setting_info.id, is_base_setting}, model_spec, preceding_axes, schema))
        continue;
      if (ParamGridAxis axis = make_default_axis(setting_info.id, is_base_setting, model_spec, data);
          !axis.values.empty())
        options.push_back(std::move(axis));
    }
  }
  for (const DataSetting setting : {DataSetting::LabelNoise, DataSetting::TrainSize, DataSetting::Seed}) {
    if (ParamGridAxis axis = make_data_axis(setting, data);
        can_add_axis(axis, model_spec, preceding_axes, schema))
      options.push_back(std::move(axis));
  }
  return options;
}

std::vector<LocalizedText> list_pinned_names(const ComparisonConfig& config, const Schema& schema) {
  std::vector<LocalizedText> names;
  names.reserve(config.pinned_models.size());
  for (const ModelSpec& model : config.pinned_models)
    names.push_back(format_pinned_name(names.size(), adapt_to_schema(model, schema), schema.task));
  return names;
}

void draw_pair_controls(ViewContext& context, Form& form, ComparisonConfig& config) {
  form.draw_heading("pair.heading", "growing.side_by_side"_t);
  const std::array current_indices{config.get_paired_index(0), config.get_paired_index(1)};
  for (std::size_t side = 0; side < current_indices.size(); ++side) {
    const auto index = draw_select(
        context.ui, form.allocate_row(kControlHeight),
        make_select_props("pair." + std::to_string(side), side == 0 ? "player.left"_t : "player.right"_t,
                          list_pinned_names(config, context.get_schema()), current_indices[side]));
    if (!index) continue;
    config.paired_indices = current_indices;
    config.paired_indices[side] = *index;
  }
}

void draw_grid_search_controls(ViewContext& context, Form& form, ComparisonConfig& config) {
  const Schema& schema = context.get_schema();
  const std::vector<LocalizedText> names = list_pinned_names(config, schema);
  form.draw_heading("sweep.heading", "compare.sweep"_t);
  config.grid_model_index =
      draw_select(context.ui, form.allocate_row(kControlHeight, 10),
                  make_select_props("sweep.model", "model.heading"_t, names, config.grid_model_index))
          .value_or(config.grid_model_index);

  const ModelSpec model_spec = adapt_to_schema(config.pinned_models[config.grid_model_index], schema);
  // Only active axes are displayed. Inactive axes stay in the document until an active one is edited.
  const std::vector<ParamGridAxis> active_axes =
      select_active_axes(config.grid_axes, model_spec, context.app.get_data());
  std::vector<ParamGridAxis> axes = active_axes;
  for (std::size_t index = 0; index < 2 && index <= active_axes.size(); ++index) {
    const std::vector<ParamGridAxis> options =
        list_axis_options(model_spec, std::span(active_axes).first(index), context.app.get_data());
    std::vector<LocalizedText> labels{"compare.nothing"_t};
    std::size_t current_index = 0;
    for (const ParamGridAxis& option : options) {
      if (index < active_axes.size() && option.has_same_setting(active_axes[index]))
        current_index = labels.size();
      labels.push_back(format_axis_label(option, model_spec.type));
    }
    const std::string id = "sweep." + std::to_string(index);
    const auto selected_index = form.draw_select_row(
        make_select_props(id, index == 0 ? "compare.vary"_t : "compare.and_vary"_t, labels, current_index));
    if (!selected_index || selected_index == current_index) {
      if (current_index > 0) draw_axis_value_controls(context, form, id, model_spec, axes[index]);
      continue;
    }
    if (*selected_index > 0) {
      axes.resize(std::max(axes.size(), index + 1));
      axes[index] = options[*selected_index - 1];
      if (axes.size() > 1 && axes[0].has_same_setting(axes[1])) axes.pop_back();
    } else if (axes.size() > 1) {
      axes.erase(axes.begin() + index);
    }
    break;
  }
  if (axes != active_axes) config.grid_axes = axes;
}

void draw_metric_select(ViewContext& context, Form& form, ComparisonConfig& config) {
  const auto* screen = context.app.get_screen<CompareScreen>();
  if (screen == nullptr) return;
  const Schema& schema = context.get_schema();
  std::vector<Metric> metrics;
  std::vector<LocalizedText> labels;
  for (const MetricInfo& metric : get_metric_infos()) {
    if (metric.task == schema.task)
      labels.push_back(format_metric_name(metrics.emplace_back(metric.id), schema));
  }
  form.draw_heading("compare.metric.heading", "metric.heading"_t);
  if (const auto index =
          draw_select(context.ui, form.allocate_row(kControlHeight, 10),
                      make_select_props("compare.metric", "metric.heading"_t, labels,
                                        std::ranges::find(metrics, screen->get_view_model().get_metric()) -
                                            metrics.begin())))
    config.metric = metrics[*index];
  if (!schema.is_regression() && is_class_metric(config.get_metric(schema.task)))
    draw_positive_class_select(context, form);
}

// `unset_value` is shown as `props.unset_label`.
void draw_count_slider(Form& form, NumberSliderProps props, std::uint32_t& count,
                       std::uint32_t unset_value = 0) {
  props.value = count == unset_value ? kMissing : count;
  if (const std::optional<double> value = form.draw_number_slider(props))
    count = is_missing(*value) ? unset_value : static_cast<std::uint32_t>(*value);
}

void draw_learning_sizes(ViewContext& context, Form& form, ComparisonConfig& config) {
  const Dataset& data = context.app.get_data();
  std::vector<SettingValue> sizes;
  for (const double size : list_learning_sizes(config, data)) sizes.emplace_back(size);
  const SettingInfo size_info{.label = "compare.rows_learned"_t,
                              .range = {1, static_cast<double>(get_max_learning_size(data)), true}};
  form.draw_heading("compare.sizes.heading", size_info.label);
  const auto typed_sizes = draw_value_list(context, form, "compare.sizes", size_info, sizes);
  if (!typed_sizes) return;
  config.learning_sizes.clear();
  for (const SettingValue& size : *typed_sizes)
    config.learning_sizes.push_back(static_cast<std::uint32_t>(std::get<double>(size)));
}

}  // namespace

void draw_compare_controls(ViewContext& context, Form& form) {
  ComparisonConfig config = context.document.compare;
  const CompareMode mode = context.view.compare_mode;
  if (mode == CompareMode::SideBySide) draw_pair_controls(context, form, config);
  if (mode != CompareMode::BiasVariance && mode != CompareMode::SideBySide)
    draw_metric_select(context, form, config);
  if (mode == CompareMode::GridSearch) draw_grid_search_controls(context, form, config);
  form.draw_heading("pinned.heading", "compare.pinned"_t);
  const auto format_name = [&](std::size_t index, const ModelSpec& model) {
    return format_pinned_name(index, model, context.get_schema().task);
  };
  if (const auto removed_index =
          draw_model_list(form,
                          {"pinned", "compare.add"_t, kMaxPinnedModels, format_name,
                           [&](const ModelSpec& model) { context.emit(OpenModel{model}); }},
                          config.pinned_models, context.get_schema())) {
    context.emit(UnpinModel{*removed_index});
  }
  if (mode == CompareMode::BiasVariance) {
    draw_count_slider(form,
                      {"compare.resamples",
                       "compare.resamples"_t,
                       {},
                       0,
                       {5, 10, 20, 30, 50, 100, 200, 500},
                       kResampleCountRange},
                      config.resample_count);
    draw_count_slider(form,
                      {"compare.resample_size",
                       "compare.resample_size"_t,
                       {},
                       0,
                       {5, 10, 20, 50, 100, 200, 500, 1000, kMissing},
                       kRowCountRange,
                       "compare.all_rows"_t},
                      config.resample_size);
  } else if (mode == CompareMode::LearningCurve) {
    draw_learning_sizes(context, form, config);
  } else if (mode != CompareMode::SideBySide) {
    draw_count_slider(form,
                      {"compare.folds",
                       "setting.folds"_t,
                       "compare.folds.help"_t,
                       0,
                       {2, 3, 4, 5, 10, 20, kMissing},
                       kFoldCountRange,
                       "compare.leave_one_out"_t},
                      config.fold_count, kNoLimit);
    draw_count_slider(form,
                      {"compare.repeats",
                       "compare.repeats"_t,
                       "compare.repeats.help"_t,
                       0,
                       {1, 2, 3, 5, 10, 20},
                       kRepeatCountRange},
                      config.repeat_count);
  }
  if (config != context.document.compare) context.emit(SetComparisonConfig{config});
}

}  // namespace coppice
