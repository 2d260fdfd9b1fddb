#include "features/ensemble/ensemble_screen.h"

#include "document/actions/document_actions.h"
#include "document/actions/view_actions.h"
#include "experiment/tree_format.h"
#include "features/common/common_cards.h"
#include "features/common/export_label.h"
#include "features/ensemble/ensemble_charts.h"
#include "features/ensemble/ensemble_explanation.h"
#include "features/ensemble/ensemble_plot.h"
#include "features/tree/tree_cards.h"

namespace coppice {

PredictSplit EnsembleStage::make_predictor(FrameBudget& budget) const {
  return [stage = *this, &budget](DataSplit data_split) {
    const auto& result =
        stage.view_model.get_staged_predictions().predict_split(data_split, stage.member_count, budget);
    return SplitPredictions{result.outputs, result.predictions};
  };
}

Status EnsembleScreen::refresh() {
  const Document& document = context_.document;
  const std::shared_ptr<const PreparedData>& data = context_.data.prepared;
  is_valid_ = false;
  member_tree_ = nullptr;
  if (const ModelSpec spec = adapt_to_schema(document.get_model_spec(), data->schema);
      !view_model_ || spec != spec_) {
    view_model_.reset();
    const auto params = resolve_model_params(spec, data->schema);
    COPPICE_TRY(params);
    spec_ = spec;
    view_model_ =
        std::make_unique<EnsembleViewModel>(data, data->make_ensemble_request(*params, document.seed));
  }
  COPPICE_TRY(view_model_->get_status());
  is_valid_ = true;
  context_.scheduler.advance(view_model_.get(), context_.budget);
  if (document.view.open_member) refresh_open_member(*document.view.open_member);
  return view_model_->get_run().get_status();
}

void EnsembleScreen::refresh_open_member(MemberIndex member_index) {
  const bool exists = member_index.index < view_model_->get_members().size() &&
                      member_index.submodel_index <
                          std::max<std::size_t>(view_model_->get_submodel_count(member_index.index), 1);
  if (exists) member_tree_ = view_model_->get_member_tree(member_index, context_.budget);
  if (member_tree_ != nullptr)
    return member_tree_->display_step(
        context_.document.get_playhead().get_clamped_step(member_tree_->get_step_count()));
  if (context_.budget.has_pending_work() || !view_model_->get_run().is_finished()) return;
  context_.actions.emplace_back(OpenMember{});
  if (exists) context_.actions.emplace_back(ShowMessage{"message.not_a_tree"_t});
}

ScreenContent EnsembleScreen::make_content() {
  if (const std::optional<MemberIndex>& member = context_.document.view.open_member;
      member && member_tree_ != nullptr) {
    ScreenContent content = make_tree_content(context_, *member_tree_);
    content.subject =
        join_label_parts({"gallery.member"_t(member->index + 1), format_submodel_name(*member)});
    return content;
  }
  if (!is_valid_) return {.card_grid = make_placeholder_grid("page.preparing"_t)};

  EnsembleViewModel& view_model = *view_model_;
  const std::size_t submodel_index = view_model.is_additive() ? context_.document.view.boosted_class : 0;
  member_count_ = context_.document.get_playhead().get_clamped_step(view_model.get_members().size());
  latest_round_ = member_count_ > 0
                      ? view_model.compute_round_detail({member_count_ - 1, submodel_index}, context_.budget)
                      : nullptr;

  const auto compute_error = [this](DataSplit data_split) {
    return view_model_->get_staged_predictions()
        .compute_score(data_split, member_count_, context_.budget)
        .get_error();
  };
  const auto write_summary = [this, compute_error](CardWriter& writer) {
    write_model_summary(writer, context_);
    writer.add_paragraph(view_model_->get_ensemble().early_stop.format_message());
    write_score_table(writer, view_model_->get_data(), compute_error);
  };
  return {.mode_selector = make_mode_selector(),
          .card_grid = make_card_grid(get_stage()),
          .steps = StepBarProps{view_model.get_members().size(),
                                view_model.get_run().is_finished() &&
                                    view_model.get_run().get_status().has_value(),
                                get_counter_format(), make_narration(get_stage())},
          .scores = make_score_tiles(view_model.get_data(), compute_error),
          .write_summary = write_summary,
          .is_stale = member_count_ > 0 &&
                      (latest_round_ == nullptr || latest_round_->member_index.index + 1 != member_count_)};
}

LocalizedText EnsembleScreen::format_submodel_name(MemberIndex member_index) const {
  if (member_index.index >= view_model_->get_members().size() ||
      view_model_->get_submodel_count(member_index.index) < 2)
    return {};
  return view_model_->is_additive()
             ? "export.class"_t(context_.get_schema().classes[member_index.submodel_index])
             : "member.inner"_t(member_index.submodel_index + 1);
}

std::vector<Tab> EnsembleScreen::make_prediction_tabs(const LocalizedText& surface_title) {
  const auto write_surface = [this](CardWriter& writer) {
    if (member_count_ == 0) return;
    write_plot(
        writer, context_,
        {make_ensemble_background(*view_model_, context_.slice.get_slice(), member_count_, context_.budget)});
  };
  return {{"regions", surface_title, write_surface}, {"rows", "card.rows"_t}, {"new", "card.new_row"_t}};
}

Tab EnsembleScreen::make_error_tab() {
  return {"error", "card.error"_t, [this](CardWriter& writer) {
            writer.add_step_chart("card.error"_t,
                                  make_ensemble_error_chart(*view_model_, member_count_, context_.budget));
          }};
}

Tab EnsembleScreen::make_importance_tab() {
  return {"importance", "report.importance"_t, [this](CardWriter& writer) {
            write_gain_importances(writer, context_.get_schema(),
                                   view_model_->compute_gain_importances(member_count_, context_.budget));
          }};
}

void EnsembleScreen::write_rounds(CardWriter& writer) {
  constexpr std::size_t kMaxRoundRows = 60'000;
  constexpr std::size_t kMaxRowsPerRound = 200;
  const bool is_bagging = as_bagging(view_model_->get_trainer()) != nullptr;
  if (member_count_ == 0) return;
  // A multiclass gradient boosting round has one tree per class.
  const std::size_t tree_count = view_model_->get_members()[0].models.size();
  const std::size_t explained_count =
      std::clamp<std::size_t>(kMaxExplainedSteps / tree_count, 1, member_count_);
  writer.add_heading(3, "card.working"_t);
  for (std::size_t index = 0; index < explained_count * tree_count; ++index) {
    const MemberIndex member_index{index / tree_count, index % tree_count};
    const RoundDetail& round = *view_model_->compute_round_detail(member_index, context_.budget);
    writer.add_heading(
        4, join_label_parts({get_counter_format()(member_index.index + 1, member_count_),
                             tree_count > 1 ? format_submodel_name(member_index) : LocalizedText()}));
    std::vector<LocalizedText> lines;
    if (const Tree* tree = as_tree(*round.model); tree != nullptr && !tree->is_leaf(kRoot))
      lines.push_back("export.root"_t(format_split(context_.get_schema(), tree->get_split(kRoot)),
                                      tree->get_leaf_count()));
    for (const CalculationStep& step : (is_bagging ? explain_bag : explain_round)(*view_model_, round))
      lines.append_range(step.lines);
    writer.add_calculation(lines);
    if (!is_bagging)
      writer.add_truncated_table(make_round_table(*view_model_, round),
                                 std::min(kMaxRowsPerRound, kMaxRoundRows / (explained_count * tree_count)));
  }
  if (member_count_ > explained_count)
    writer.add_paragraph("export.more_members"_t(member_count_ - explained_count));
}

}  // namespace coppice
