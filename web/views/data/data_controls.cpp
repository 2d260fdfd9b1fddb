// Sidebar controls for the dataset, the target and the train/validation/test split.
#include "import/builtin_datasets.h"
#include "views/layout/page_regions.h"

namespace coppice {
namespace {

void draw_target_select(ViewContext& context, Form& form) {
  const Table& table = *context.get_prepared_table();
  const auto make_options = [&] {
    std::vector<MenuOption> names;
    names.reserve(table.columns.size());
    for (const Column& column : table.columns) names.push_back({column.name});
    return names;
  };
  const std::string target = context.get_target_name();
  const auto selected_index =
      form.draw_select_row({"data.target", "data.target"_t, target, make_options, table.find_column(target)},
                           "data.target.help"_t);
  if (selected_index) context.emit(SetTarget{table.columns[*selected_index].name});
}

void draw_holdout_controls(ViewContext& context, Form& form, TableRole role) {
  enum HoldoutMethod : std::uint8_t { kFraction, kAfterRow, kRowList, kFile };
  const bool is_test = role == TableRole::Test;
  const std::string id = is_test ? "data.test" : "data.validation";
  const HoldOutSpec& current = is_test ? context.document.split.test : context.document.split.validation;
  HoldOutSpec holdout = current;
  const std::string& file = get_file_name(context.document.data, role);
  const std::size_t row_count =
      context.get_table()->row_count - std::ranges::count(context.get_prepared_table()->dropped_rows, true);
  // In the document, an empty row list is indistinguishable from a fraction of 0.
  bool& is_row_list_selected = context.ui.get_widget_state<bool>(id + ".listing");
  const HoldoutMethod method =
      !file.empty()                                                                     ? kFile
      : holdout.after_row > 0                                                           ? kAfterRow
      : !holdout.row_numbers.empty() || (is_row_list_selected && !holdout.is_enabled()) ? kRowList
                                                                                        : kFraction;
  const auto selected_index = form.draw_select_row(
      make_select_props(
          id + ".way", is_test ? "part.test_rows"_t : "part.validation_rows"_t,
          {"split.share"_t, "split.after"_t, "split.listed"_t, method == kFile ? file : "split.file"_t},
          method),
      is_test ? "data.test_share.help"_t : "data.validation.help"_t);
  if (selected_index == kFile) {
    context.host.pick_file(role);
  } else if (selected_index && selected_index != method) {
    is_row_list_selected = selected_index == kRowList;
    holdout = {.fraction = selected_index == kFraction ? 0.3 : 0,
               .after_row = selected_index == kAfterRow
                                ? static_cast<std::uint32_t>(std::max<std::size_t>(1, row_count * 7 / 10))
                                : 0};
    return context.emit(SetHoldOut{role, holdout});
  } else if (method == kFraction) {
    holdout.fraction = form.draw_number_slider({id,
                                                "split.share_kept"_t,
                                                {},
                                                holdout.fraction,
                                                make_linear_values(0, 0.8, 16),
                                                {0, 0.95},
                                                {},
                                                true})
                           .value_or(holdout.fraction);
  } else if (method == kAfterRow) {
    holdout.after_row = form.draw_number_slider({id + ".after",
                                                 "split.first_n"_t,
                                                 {},
                                                 static_cast<double>(holdout.after_row),
                                                 {},
                                                 {1, std::max(1.0, static_cast<double>(row_count)), true}})
                            .value_or(holdout.after_row);
  } else if (const auto typed_text =
                 method == kRowList ? draw_text_field(context.ui, form.allocate_row(kControlHeight, 10),
                                                      {id + ".rows", "split.listed"_t,
                                                       format_row_list(holdout.row_numbers), "4, 5, 8-12"})
                                    : std::nullopt) {
    context.report_status(parse_row_list(*typed_text, row_count).transform([&](const auto& row_numbers) {
      holdout.row_numbers = row_numbers;
    }));
  }
  if (holdout != current) context.emit(SetHoldOut{role, holdout});
}

// Draws a select control for `names`. On a selection, returns `names` with that item moved to the front.
std::optional<std::vector<std::string>> draw_move_to_front_select(Form& form, const std::string& id,
                                                                  const LocalizedText& label,
                                                                  std::vector<std::string> names) {
  if (names.size() < 2) return std::nullopt;
  const auto selected_index =
      form.draw_select_row(make_select_props(id, label, {names.begin(), names.end()}, 0), "data.ties.help"_t);
  if (!selected_index) return std::nullopt;
  std::rotate(names.begin(), names.begin() + *selected_index, names.begin() + *selected_index + 1);
  return names;
}

// Ties are broken by feature and class order. Reproducing a textbook's tree may require another order.
void draw_tie_break_controls(ViewContext& context, Form& form, const Column& target, DataSpec& data) {
  std::vector<std::string> features;
  for (const Feature& feature : context.get_schema().features) features.push_back(feature.name);
  if (const auto order =
          draw_move_to_front_select(form, "data.first_feature", "data.first_feature"_t, features))
    data.features = order;
  if (const auto order = draw_move_to_front_select(form, "data.first_class", "data.first_class"_t,
                                                   context.get_schema().classes)) {
    data.classes = *order;
    // Append classes that occur only in held-out rows: another split may put them in the training set.
    for (const std::string& name : to_categorical(target).categories) {
      if (!std::ranges::contains(data.classes, name)) data.classes.push_back(name);
    }
  }
}

void draw_advanced_data_controls(ViewContext& context, Form& form, DataSpec& data) {
  const Document& document = context.document;
  const Table& table = *context.get_prepared_table();
  const Column& target = table.columns[table.find_column(context.get_target_name()).value_or(0)];
  if (!target.is_categorical() && !std::ranges::contains(document.data.categorical, target.name)) {
    const bool is_regression = document.data.task.value_or(context.get_schema().task) == Task::Regression;
    if (const auto task = form.draw_select_row(
            make_select_props("data.task", "data.task"_t, {"task.classification"_t, "task.regression"_t},
                              is_regression ? 1 : 0))) {
      context.emit(SetTarget{target.name, static_cast<Task>(*task)});
    }
  }
  draw_holdout_controls(context, form, TableRole::Test);
  draw_holdout_controls(context, form, TableRole::Validation);
  if (context.has_valid_data()) draw_tie_break_controls(context, form, target, data);
  draw_data_sliders(context, form, [](std::string_view id) { return id == "data.seed"; });
}

LocalizedText format_split_sizes(const Dataset& data) {
  if (data.test.empty() && data.validation.empty()) return "data.all_train"_t(data.train.size());
  std::vector size_labels{"voting.training_rows"_t(data.train.size())};
  if (!data.validation.empty()) size_labels.push_back("data.validation_rows"_t(data.validation.size()));
  if (!data.test.empty()) size_labels.push_back("voting.test_rows"_t(data.test.size()));
  return LocalizedText::join(size_labels, "text.comma"_t);
}

}  // namespace

void draw_data_sliders(ViewContext& context, Form& form,
                       const std::function<bool(std::string_view)>& is_shown) {
  DataSpec data = context.document.data;
  const BuiltinDataset* dataset = find_builtin_dataset(data.builtin_id);
  const bool is_generated = dataset != nullptr && dataset->kind == DatasetKind::Generated;
  const auto draw_data_slider = [&](const NumberSliderProps& props) {
    return is_shown(props.id) ? form.draw_number_slider(props).value_or(props.value) : props.value;
  };
  if (is_generated)
    data.size = draw_data_slider(
        {"data.size",
         "data.size"_t,
         {},
         static_cast<double>(data.size),
         {10, 20, 40, 60, 100, 150, 200, 260, 350, 500, 750, 1000, 2000, 5000, 12'000, 30'000, 100'000},
         kGeneratedSizeRange});
  if (is_generated && dataset->uses_noise)
    data.noise = draw_data_slider({"data.noise", "data.noise"_t, "data.noise.help"_t, data.noise,
                                   make_linear_values(0, 1, 20), kUnitRange});
  data.label_noise = draw_data_slider({"data.label_noise",
                                       "data.label_noise"_t,
                                       "data.label_noise.help"_t,
                                       data.label_noise,
                                       make_linear_values(0, 0.5, 25),
                                       kUnitRange,
                                       {},
                                       true});
  if (data != context.document.data) context.emit(SetDataSpec{data});
  const auto seed = static_cast<Seed>(draw_data_slider({"data.seed", "data.seed"_t, "data.seed.help"_t,
                                                        static_cast<double>(context.document.seed),
                                                        make_linear_values(1, 20, 19), kSeedRange}));
  if (seed != context.document.seed) context.emit(SetSeed{seed});
}

void draw_dataset_select(ViewContext& context, Form& form) {
  const DataSpec& data = context.document.data;
  std::vector<std::string> files;
  for (const auto& [name, table] : context.document.tables) files.push_back(name);
  const BuiltinDataset* builtin_dataset = find_builtin_dataset(data.builtin_id);
  const auto make_options = [&] {
    const std::array groups{"data.generated"_t, "data.textbook"_t, "data.measured"_t};
    std::vector<MenuOption> all_options;
    all_options.reserve(files.size() + get_builtin_datasets().size());
    for (const std::string& file : files)
      all_options.push_back({file, all_options.empty() ? "data.your_files"_t : LocalizedText()});
    for (const BuiltinDataset& dataset : get_builtin_datasets()) {
      const bool starts_group =
          &dataset == get_builtin_datasets().data() || dataset.kind != (&dataset - 1)->kind;
      all_options.push_back({dataset.title,
                             starts_group ? groups[static_cast<std::size_t>(dataset.kind)] : LocalizedText(),
                             dataset.description});
    }
    return all_options;
  };
  const std::size_t current_index = builtin_dataset != nullptr
                                        ? files.size() + (builtin_dataset - get_builtin_datasets().data())
                                        : std::ranges::find(files, data.file) - files.begin();
  const auto selected_index =
      draw_select(context.ui, form.allocate_row(kControlHeight, 6),
                  {"data.table", "screen.data"_t, format_table_title(data), make_options, current_index});
  if (!selected_index || selected_index == current_index) return;
  context.emit(
      *selected_index < files.size()
          ? Action(SelectTable{files[*selected_index]})
          : SelectBuiltinDataset{std::string(get_builtin_datasets()[*selected_index - files.size()].id)});
}

void draw_data_controls(ViewContext& context, Form& form) {
  DataSpec data = context.document.data;
  const BuiltinDataset* builtin_dataset = find_builtin_dataset(data.builtin_id);
  const bool is_data_screen = context.document.screen == Screen::Data;
  form.draw_heading("data.heading", "screen.data"_t);
  draw_dataset_select(context, form);
  if (context.app.get_loaded_data().is_pending) return;
  if (builtin_dataset != nullptr && !is_data_screen)
    form.draw_note("data.about", builtin_dataset->description, kTickStyle);
  if (context.has_valid_data())
    form.draw_note("data.rows", format_split_sizes(context.app.get_data()), kTickStyle);
  builtin_dataset != nullptr && builtin_dataset->kind == DatasetKind::Generated
      ? draw_data_sliders(context, form,
                          [](std::string_view id) { return id == "data.size" || id == "data.noise"; })
      : draw_target_select(context, form);

  // The label noise slider is outside the collapsed section on the Boosting screen, where noise dominates the
  // sample weights, and whenever the noise is nonzero.
  const auto draw_label_noise_slider = [&] {
    draw_data_sliders(context, form, [](std::string_view id) { return id == "data.label_noise"; });
  };
  bool& has_label_noise = context.ui.get_widget_state<bool>("data.noise_is_on");
  if (!ImGui::IsAnyItemActive()) has_label_noise = data.label_noise > 0;
  const bool is_noise_slider_primary = context.document.screen == Screen::Boosting || has_label_noise;
  if (is_noise_slider_primary) draw_label_noise_slider();
  if (is_data_screen || form.draw_disclosure("data.more", "data.more"_t)) {
    draw_advanced_data_controls(context, form, data);
    if (!is_noise_slider_primary) draw_label_noise_slider();
  }
  if (data != context.document.data) context.emit(SetDataSpec{data});
}

}  // namespace coppice
