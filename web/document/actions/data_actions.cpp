#include "document/actions/data_actions.h"

#include "data/table_edit.h"
#include "document/dataset_defaults.h"
#include "document/table_editor.h"
#include "import/builtin_datasets.h"
#include "support/text_lists.h"

namespace coppice {
namespace {

HoldOutSpec& get_holdout(SplitSpec& split, TableRole role) {
  return role == TableRole::Test ? split.test : split.validation;
}

TableChoices make_default_choices(const DataSpec& data, const Table& table) {
  const BuiltinDataset* dataset = find_builtin_dataset(data.builtin_id);
  // The validation set of Zhou Zhihua's table 4.2. His ties go to 是.
  if (data.builtin_id == "watermelon-2")
    return {{.builtin_id = data.builtin_id, .classes = {"是", "否"}},
            {.validation = {.row_numbers = {4, 5, 8, 9, 11, 12, 13}}}};
  const bool is_large = dataset != nullptr && dataset->kind != DatasetKind::Textbook;
  return {{.file = data.file, .builtin_id = data.builtin_id},
          is_large ? Document().split : get_default_split(table)};
}

// Removes and returns the choices that were last made on the table of `data`.
std::optional<TableChoices> take_inactive_choices(Document& document, const DataSpec& data) {
  const auto is_match = [&](const TableChoices& choices) { return choices.is_for_table(data); };
  const auto match = std::ranges::find_if(document.inactive_choices, is_match);
  if (match == document.inactive_choices.end()) return std::nullopt;
  TableChoices choices = *match;
  document.inactive_choices.erase(match);
  for (const TableRole role : {TableRole::Test, TableRole::Validation}) {
    std::string& name = get_file_name(choices.data, role);
    if (!document.tables.contains(name)) name.clear();
  }
  return choices;
}

// Call store_table_choices() first, or the current table's choices are discarded.
void activate_choices(const ActionContext& context, const TableChoices& choices) {
  Document& document = context.document;
  // These settings reproduce Zhou Zhihua's figures: 4.9 has leaves with less than one row, and 4.7 keeps a
  // subtree that pruning would not improve.
  for (const auto& [id, setting, value] :
       {std::tuple<std::string_view, Setting, SettingValue>("watermelon-missing", Setting::MinLeaf, 0.0),
        {"watermelon-2", Setting::PruneOnTie, false}}) {
    auto& overrides = document.tree.overrides;
    if (document.data.builtin_id == id && overrides.contains(setting) && overrides.at(setting) == value)
      overrides.erase(setting);
    if (choices.data.builtin_id == id) overrides.try_emplace(setting, value);
  }
  document.set_table_choices(choices);
  context.view.maximized_card.clear();
  context.workspace.playback.is_playing = false;
  context.workspace.needs_default_tree_type = true;
}

void activate_builtin_dataset(const ActionContext& context, const std::string& id) {
  const auto is_generated = [](const DataSpec& data) {
    const BuiltinDataset* dataset = find_builtin_dataset(data.builtin_id);
    return dataset != nullptr && dataset->kind == DatasetKind::Generated;
  };
  Document& document = context.document;
  const DataSpec data{.builtin_id = id};
  TableChoices choices = take_inactive_choices(document, data)
                             .value_or(make_default_choices(data, load_builtin_table(data, document.seed)));
  // The generated datasets share their sliders, so that they can be compared.
  if (is_generated(data) && is_generated(document.data)) {
    choices.data.size = document.data.size;
    choices.data.noise = document.data.noise;
  }
  activate_choices(context, choices);
}

// Tries the last column as the target, then earlier ones, since it may hold identifiers or free text.
void select_default_target(const ActionContext& context, const Table& table) {
  constexpr std::size_t kMaxTargetAttempts = 8;
  std::optional<std::string>& target = context.document.data.target;
  for (std::size_t offset = 2; offset <= std::min(table.columns.size(), kMaxTargetAttempts); ++offset) {
    if (context.get_data().is_valid()) return;
    if (const Column& column = table.columns[table.columns.size() - offset]; !column.is_identifier)
      target = column.name;
  }
  if (!context.get_data().is_valid()) target.reset();
}

// Selects the default target and features. Returns any notice about them.
LocalizedText select_default_columns(const ActionContext& context) {
  DataSpec& data = context.document.data;
  const Table& table = *context.document.tables.at(data.file);
  data.target.reset();
  data.features.reset();
  if (const Column& likely = find_likely_target(table); &likely != &table.columns.back())
    data.target = likely.name;
  if (!context.get_data().is_valid()) {
    data.target.reset();
    select_default_target(context, table);
  }
  const LocalizedText excluded_names = apply_default_features(data, table);
  return excluded_names.empty() ? LocalizedText() : "message.left_out"_t(excluded_names);
}

bool has_default_columns(const ActionContext& context) {
  const DataSpec data = context.document.data;
  if (!data.steps.empty()) return false;
  select_default_columns(context);
  return std::exchange(context.document.data, data) == data;
}

// Selects the table `name` with `choices`, or else with defaults. Returns any notice about those.
LocalizedText activate_table(const ActionContext& context, const std::string& name,
                             const std::optional<TableChoices>& choices) {
  activate_choices(context,
                   choices.value_or(make_default_choices({.file = name}, *context.document.tables.at(name))));
  return choices ? LocalizedText() : select_default_columns(context);
}

void report_opened_table(const ActionContext& context, const LocalizedText& notice) {
  const LoadedData& data = context.get_data();
  if (!data.is_valid()) {
    context.workspace.message = notice.empty() ? std::nullopt : std::optional<Message>({notice});
    return context.document.switch_screen(Screen::Data);
  }
  std::vector sentences{
      "message.opened"_t(context.document.data.file, data.table->row_count, data.prepared->schema.target),
      notice};
  if (const auto& notices = data.prepared->notices; !notices.empty())
    sentences.push_back(notices.size() == 1 ? notices[0] : "message.see_notices"_t(notices.size()));
  context.workspace.message = {join_sentences(sentences)};
}

// Returns the name for a table from the file `file`. It is that of an open table only if that has the same
// cells and is not in `excluded_names`, so that no edit is overwritten.
std::string choose_table_name(const TableMap& tables, const std::string& file, const Table& table,
                              const std::set<std::string>& excluded_names = {}) {
  std::string name = file;
  for (int number = 2; tables.contains(name); ++number) {
    if (!excluded_names.contains(name) && tables.at(name)->has_same_cells(table)) break;
    name = add_name_suffix(file, number);
  }
  return name;
}

void open_main_table(const ActionContext& context, const std::string& file,
                     const std::shared_ptr<const Table>& table) {
  Document& document = context.document;
  store_table_choices(context);
  const std::string name = choose_table_name(document.tables, file, *table);
  std::optional<TableChoices> choices = take_inactive_choices(document, {.file = name});
  // A new version of a file starts with the choices that were made on the old one.
  const auto original = std::ranges::find(document.inactive_choices, file,
                                          [](const TableChoices& other) { return other.data.file; });
  if (!choices && original != document.inactive_choices.end() &&
      std::ranges::equal(document.tables.at(file)->columns, table->columns, {}, &Column::name, &Column::name))
    choices = transfer_choices({original->data, original->split}, *document.tables.at(file), *table);
  if (choices) choices->data.file = name;
  const bool is_second_version = name != file && !document.tables.contains(name);
  document.tables[name] = table;
  context.workspace.previewed_table = choices ? "" : name;
  const LocalizedText notice = activate_table(context, name, choices);
  report_opened_table(
      context, join_sentences({is_second_version ? "message.kept_original"_t(file) : "",
                               is_second_version && choices ? "message.copied_choices"_t : "", notice}));
}

bool is_same_sheet(const Table& table, const Table& other) {
  const ImportInfo& info = table.import_info;
  return info.sheets.size() > 1 && info.sheets == other.import_info.sheets &&
         info.sheet == other.import_info.sheet && table.has_same_cells(other);
}

// Stops using a held-out table whose sheet has become the training table. Returns a notice if so.
LocalizedText release_training_sheet(Document& document) {
  for (const TableRole role : {TableRole::Test, TableRole::Validation}) {
    std::string& name = get_file_name(document.data, role);
    if (!name.empty() && is_same_sheet(*document.tables.at(name), *document.tables.at(document.data.file)))
      return "message.sheet_released"_t(std::exchange(name, {}));
  }
  return {};
}

void open_holdout_table(const ActionContext& context, const std::string& file, TableRole role,
                        const std::shared_ptr<const Table>& table) {
  Document& document = context.document;
  DataSpec& data = document.data;
  const Table& main_table = *context.get_data().table;
  const ImportInfo& info = table->import_info;
  if (is_same_sheet(*table, main_table)) {
    context.workspace.failed_import = {file, role, info, true};
    context.workspace.message = {"message.training_sheet"_t(info.sheet)};
    return document.switch_screen(Screen::Data);
  }
  // A preparation step may derive the target from another column.
  const bool has_target = !data.steps.empty() || table->find_column(context.get_data().get_target_name(data));
  const std::string name = choose_table_name(
      document.tables, info.sheets.size() > 1 ? file + " [" + info.sheet + "]" : file, *table,
      {data.file, get_file_name(data, role == TableRole::Test ? TableRole::Validation : TableRole::Test)});
  document.tables[name] = table;
  get_file_name(data, role) = name;
  get_holdout(document.split, role) = {};
  // The import options are those of the displayed table.
  if (info.sheets.size() > 1) context.view.tabs["tables"] = role == TableRole::Test ? "test" : "validation";
  context.workspace.message = {
      (has_target ? "message.opened_companion"_t : "message.opened_unlabelled"_t)(name, table->row_count)};
}

// Replaces the open table `name` by another import of its file, with the same edits and choices.
void replace_imported_table(const ActionContext& context, const std::string& name, TableRole role,
                            Table imported) {
  Document& document = context.document;
  if (role == TableRole::Main && name != document.data.file) SelectTable{name}.apply(context);
  const bool is_main = name == document.data.file;
  const std::optional<PendingWork> pending = std::exchange(context.workspace.pending_work, {});
  PendingWork work = pending && pending->replacement == document.tables.at(name)
                         ? *pending
                         : PendingWork{document.tables.at(name), document.get_table_choices(),
                                       is_main && has_default_columns(context)};
  const std::size_t lost_edit_count = replay_edits(*work.table, imported);
  work.replacement = std::make_shared<const Table>(std::move(imported));
  const std::optional<TableChoices> choices =
      is_main ? transfer_choices(work.choices, *work.table, *work.replacement) : std::nullopt;
  const bool has_lost_choices =
      is_main && !choices &&
      (!work.has_default_columns || !work.choices.data.test_file.empty() ||
       !work.choices.data.validation_file.empty() || !work.choices.manual_splits.empty() ||
       work.choices.split != get_default_split(*work.table));

  std::vector<LocalizedText> notices;
  if (lost_edit_count > 0 || has_lost_choices) {
    notices.push_back(lost_edit_count > 0 ? "message.edits_pending"_t(lost_edit_count)
                                          : "message.choices_pending"_t);
    context.archive_document();
  }
  if (lost_edit_count > 0 || (is_main && !choices)) context.workspace.pending_work = work;
  document.tables[name] = work.replacement;
  if (!is_main) {
    get_file_name(document.data, role) = name;
    notices.insert(notices.begin(), "message.opened_companion"_t(name, work.replacement->row_count));
    context.workspace.message = {join_sentences(notices)};
    return;
  }
  notices.push_back(activate_table(context, name, choices));
  notices.push_back(release_training_sheet(document));
  // A misread header makes every column look like text, so the defaults may have changed.
  if (choices && work.has_default_columns) notices.push_back(select_default_columns(context));
  report_opened_table(context, join_sentences(notices));
}

}  // namespace

void store_table_choices(const ActionContext& context) {
  Document& document = context.document;
  const TableChoices choices = document.get_table_choices();
  if (!choices.data.file.empty() || choices != make_default_choices(choices.data, *context.get_data().table))
    document.inactive_choices.push_back(choices);
}

void OpenTable::apply(const ActionContext& context) const {
  context.workspace.failed_import.reset();
  const std::uint32_t file_id = table->import_info.source.file;
  for (const auto& [open_name, open_table] : context.document.tables) {
    // A held-out table is named after its sheet, so another sheet is another table.
    if (file_id != 0 && open_table->import_info.source.file == file_id &&
        (role == TableRole::Main || open_table->import_info.sheet == table->import_info.sheet))
      return replace_imported_table(context, std::string(open_name), role, *table);
  }
  role == TableRole::Main ? open_main_table(context, name, table)
                          : open_holdout_table(context, name, role, table);
}

void ReportImportFailure::apply(const ActionContext& context) const {
  const bool can_retry = !file.import_info.encoding.empty() || file.import_info.sheets.size() > 1;
  context.workspace.failed_import = can_retry ? std::optional(file) : std::nullopt;
  context.workspace.message = {"message.cannot_open"_t(file.name, error), true,
                               can_retry ? "message.read_otherwise"_t : LocalizedText()};
}

void SelectBuiltinDataset::apply(const ActionContext& context) const {
  store_table_choices(context);
  activate_builtin_dataset(context, id);
  context.workspace.message.reset();
}

void SelectTable::apply(const ActionContext& context) const {
  store_table_choices(context);
  const LocalizedText notice =
      activate_table(context, name, take_inactive_choices(context.document, {.file = name}));
  context.workspace.message = notice.empty() ? std::nullopt : std::optional<Message>({notice});
}

void CreateTable::apply(const ActionContext& context) const {
  TableMap& tables = context.document.tables;
  const std::string name = make_unique_name(tables, "data.new_name"_t.translate(context.language));
  tables[name] =
      std::make_shared<Table>(make_empty_table(row_count, "data.new_target"_t.translate(context.language)));
  SelectTable{name}.apply(context);
  context.view.tabs["plane"] = row_count == 0 ? "paint" : "scatter";
}

void CloseTable::apply(const ActionContext& context) const {
  Document& document = context.document;
  const std::string name = document.data.file;
  context.archive_document();
  document.tables.erase(name);
  for (TableChoices& choices : document.inactive_choices) {
    for (const TableRole role : {TableRole::Test, TableRole::Validation}) {
      if (get_file_name(choices.data, role) == name) get_file_name(choices.data, role).clear();
    }
  }
  const auto previous = std::ranges::find_last_if(
      document.inactive_choices, [](const TableChoices& choices) { return !choices.data.file.empty(); });
  if (previous.empty()) {
    activate_builtin_dataset(context, Document().data.builtin_id);
  } else {
    const DataSpec data = previous.front().data;
    activate_table(context, data.file, take_inactive_choices(document, data));
  }
  context.workspace.message = {"message.closed"_t(name)};
}

void SetTarget::apply(const ActionContext& context) const {
  TableEditor(context.document, context.get_data().prepared_table, "").set_target(name);
  if (task && context.document.data.task != task) {
    context.document.reset_target_options();
    context.document.data.task = task;
  }
}

void AcceptPreview::apply(const ActionContext& context) const { context.workspace.previewed_table.clear(); }

void SetDataSpec::apply(const ActionContext& context) const { context.document.data = data; }

void SetHoldOut::apply(const ActionContext& context) const {
  get_file_name(context.document.data, role).clear();
  get_holdout(context.document.split, role) = holdout;
}

void SetSeed::apply(const ActionContext& context) const { context.document.seed = seed; }

}  // namespace coppice
