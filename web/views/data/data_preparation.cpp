// The list of preparation steps, and the dialog that adds one.
#include "data/value_format.h"
#include "experiment/preparation_json.h"
#include "features/data/preparation_format.h"
#include "views/data/data_cards.h"
#include "widgets/dialog.h"
#include "widgets/scroll.h"

namespace coppice {
namespace {

using StepKind = PreparationStep::Kind;

struct StepDraft {
  PreparationStep step;
  std::string threshold_text;
  LocalizedText error;
};

std::vector<std::string> list_levels(const Column& column) {
  return column.is_categorical() ? column.categories : list_ordinal_levels(column.format);
}

bool is_column_eligible(const PreparationStep& step, const Column& column) {
  if (step.kind == StepKind::RenameLevels || step.kind == StepKind::OrderLevels)
    return !list_levels(column).empty();
  if (step.kind == StepKind::DropMissing) return true;
  return !column.is_categorical() ||
         (step.kind == StepKind::Fill && step.statistic == PreparationStep::Statistic::Mode);
}

void draw_column_checkboxes(ViewContext& context, Form& form, PreparationStep& step) {
  constexpr std::size_t kColumnsPerRow = 3;
  std::vector<std::string> names;
  for (const Column& column : context.get_prepared_table()->columns) {
    if (is_column_eligible(step, column) &&
        (step.kind != StepKind::Fill || column.name != context.get_target_name()))
      names.push_back(column.name);
  }
  const std::set<std::string> selected_names(std::from_range, std::exchange(step.columns, {}));
  if (names.empty()) return form.draw_note("step.no_columns", "prepare.no_columns"_t);
  const bool are_all_selected = selected_names.size() >= names.size();
  const bool toggles_all = draw_checkbox(context.ui, "step.all", form.allocate_row(24, 2),
                                         "prepare.all_columns"_t, are_all_selected);
  Rect row_rect{};
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (index % kColumnsPerRow == 0) row_rect = form.allocate_row(24, 2);
    const Rect rect = row_rect.take_left(row_rect.get_width() / (kColumnsPerRow - index % kColumnsPerRow));
    bool is_selected = toggles_all ? !are_all_selected : selected_names.contains(names[index]);
    is_selected ^=
        rect.intersects(context.ui.screen_rect) &&
        draw_checkbox(context.ui, "step.column." + std::to_string(index), rect, names[index], is_selected);
    if (is_selected) step.columns.push_back(names[index]);
  }
  form.allocate_row(0);
}

void draw_levels_field(const ViewContext& context, Form& form, PreparationStep& step,
                       const LocalizedText& label) {
  const Table& table = *context.get_prepared_table();
  const auto join_levels = [](const std::vector<std::string>& levels) {
    return LocalizedText::join({levels.begin(), levels.begin() + std::min<std::size_t>(levels.size(), 100)},
                               ", ");
  };
  if (const auto text = form.draw_text_field_row({"step.levels", label, join_levels(step.levels)})) {
    std::vector<std::string> known_levels;
    for (const Column& column : table.columns) {
      if (std::ranges::contains(step.columns, column.name)) known_levels.append_range(list_levels(column));
    }
    step.levels = parse_level_list(*text, known_levels);
  }
  if (const auto index = step.columns.empty() ? std::nullopt : table.find_column(step.columns.front());
      index && step.kind != StepKind::Cut)
    form.draw_note(
        "step.known_levels",
        "prepare.known_levels"_t(step.columns.front(), join_levels(list_levels(table.columns[*index]))),
        kTickStyle);
}

void draw_step_fields(ViewContext& context, Form& form, StepDraft& draft) {
  PreparationStep& step = draft.step;
  const auto draw_field = [&](const char* id, const LocalizedText& label, std::string& text,
                              const LocalizedText& placeholder = {}) {
    text = form.draw_text_field_row({id, label, text, placeholder}).value_or(text);
  };
  if (step.kind == StepKind::Sample) {
    step.fraction = form.draw_number_slider({"step.fraction",
                                             "split.share_kept"_t,
                                             {},
                                             step.fraction,
                                             make_linear_values(0.05, 1, 19),
                                             kSampleFractionRange,
                                             {},
                                             true})
                        .value_or(step.fraction);
    return form.draw_note("step.invalid", form.validation_error);
  }
  if (step.kind == StepKind::Formula) draw_field("step.name", "prepare.column_name"_t, step.name);
  if (step.kind == StepKind::DropRows || step.kind == StepKind::Formula) {
    step.kind == StepKind::Formula
        ? draw_field("step.formula", "prepare.formula_field"_t, step.formula, "x1 * x2")
        : draw_field("step.formula", "prepare.condition"_t, step.formula, R"(x1 > 8 and x2 = "a")");
    return form.draw_note("step.syntax", "prepare.syntax"_t, kTickStyle);
  }
  if (step.kind == StepKind::Fill) {
    using enum PreparationStep::Statistic;
    if (const auto index = form.draw_select_row(make_select_props(
            "step.statistic", "prepare.fill_with"_t,
            {get_statistic_label(Mode), get_statistic_label(Median), get_statistic_label(Mean)},
            std::to_underlying(step.statistic))))
      step.statistic = static_cast<PreparationStep::Statistic>(*index);
  }
  draw_column_checkboxes(context, form, step);
  if (step.kind == StepKind::Cut) {
    draw_field("step.threshold", "prepare.threshold"_t, draft.threshold_text, "prepare.median"_t);
    draw_levels_field(context, form, step, "prepare.class_names"_t);
    draw_field("step.name", "prepare.optional_name"_t, step.name);
  }
  if (step.kind == StepKind::OrderLevels) draw_levels_field(context, form, step, "prepare.level_order"_t);
  if (step.kind != StepKind::RenameLevels) return;
  draw_levels_field(context, form, step, "prepare.old_levels"_t);
  draw_field("step.name", "prepare.new_level"_t, step.name);
}

// Returns the step of `draft`, if it is complete and applies to the data.
Result<PreparationStep> finish_draft(const ViewContext& context, const StepDraft& draft) {
  PreparationStep step = draft.step;
  if (const std::string_view key = find_missing_step_field(step); !key.empty())
    return make_failure(key == "columns" ? "prepare.choose_columns"_t : "prepare.incomplete"_t);
  const Table& table = *context.get_prepared_table();
  const Column* first_column =
      step.columns.empty() ? nullptr : &table.columns[table.find_column(step.columns.front()).value_or(0)];
  if (first_column != nullptr && !draft.threshold_text.empty()) {
    step.threshold = parse_user_value(first_column->format, draft.threshold_text);
    if (!step.threshold)
      return make_failure("new_row.not_a_number"_t(draft.threshold_text, first_column->name));
  }
  for (const std::string& level :
       step.kind == StepKind::RenameLevels ? step.levels : std::vector<std::string>()) {
    const auto has_level = [&](const Column& column) {
      return std::ranges::contains(step.columns, column.name) &&
             std::ranges::contains(list_levels(column), level);
    };
    if (std::ranges::none_of(table.columns, has_level)) return make_failure("prepare.no_such_level"_t(level));
  }
  COPPICE_TRY(append_preparation_step(context.document, context.app.get_loaded_data(), step));
  return step;
}

void draw_step_form(ViewContext& context, Form& form, StepDraft& draft) {
  draw_step_fields(context, form, draft);
  Rect row_rect = form.allocate_row(kControlHeight);
  if (draw_button_at_right(context.ui, row_rect, {"step.add", "prepare.add"_t, ButtonProps::Kind::Primary})) {
    const Result<PreparationStep> step = finish_draft(context, draft);
    draft.error = step ? LocalizedText() : step.error();
    if (step) {
      context.emit(AddPreparationStep{*step});
      Ui::close_popup();
    }
  }
  if (!draft.error.empty()) form.draw_note("step.error", draft.error, kCaptionStyle.with_color(kErrorColor));
}

}  // namespace

void draw_preparation_steps(Card& card) {
  ViewContext& context = card.context;
  auto& draft = card.ui.get_widget_state<StepDraft>("step");
  bool should_open_dialog = false;
  const ButtonProps add_button{"steps_menu", "prepare.add_step"_t, ButtonProps::Kind::Flat, Icon::Plus};
  draw_command_menu(card.ui, card.allocate_toolbar_rect(add_button.measure_width(card.ui)), add_button, [&] {
    std::vector<MenuCommand> commands;
    while (commands.size() < PreparationStep::kKindNames.size()) {
      const auto kind = static_cast<StepKind>(commands.size());
      commands.push_back({{get_step_kind_label(kind)}, [&, kind] {
                            draft = {{kind}};
                            should_open_dialog = true;
                          }});
    }
    return commands;
  });
  if (should_open_dialog) {
    context.emit(AdoptTranslatedNames{});
    Ui::open_popup("step");
  }
  draw_dialog(card.ui, "step", get_step_kind_label(draft.step.kind),
              [&](Form& form) { draw_step_form(context, form, draft); });

  const std::vector<PreparationStep>& steps = context.document.data.steps;
  if (steps.empty()) return card.draw_placeholder("prepare.about"_t);
  draw_scroll_area(card.ui, card.id, card.body, [&](Rect rect) {
    const float start_y = rect.top;
    for (std::size_t index = 0; index < steps.size(); ++index) {
      const std::string id = card.id + "." + std::to_string(index);
      const LocalizedText text =
          "prepare.numbered"_t(index + 1, describe_preparation_step(steps[index], *context.get_table()));
      Rect row_rect =
          rect.take_top(card.ui.measure_text_height(text, kBodyStyle, rect.get_width() - 30) + 10);
      card.ui.paint(RectShape{Rect(row_rect).take_bottom(1), kBorderColor});
      if (draw_button(
              card.ui, row_rect.take_right(26, 4).with_height(24),
              {id + ".remove", "prepare.remove"_t(index + 1), ButtonProps::Kind::Flat, Icon::Close, true}))
        context.emit(RemovePreparationStep{index});
      card.ui.draw_paragraph(id, row_rect.inset(0, 4), text, kBodyStyle);
    }
    return rect.top - start_y;
  });
}

}  // namespace coppice
