#include "features/voting/voting_cards.h"

#include "features/common/common_cards.h"
#include "features/common/export_label.h"
#include "features/common/setting_format.h"
#include "features/voting/manual_votes.h"
#include "features/voting/voting_charts.h"

namespace coppice {
namespace {

CardSpec make_members_card(float width) { return {"voters", width, {{"members", "card.members"_t}}}; }

void write_method_surfaces(CardWriter& writer, const ScreenContext& context, VotingViewModel& view_model) {
  if (view_model.get_active_members().members.empty()) return;
  const std::shared_ptr<const FeatureSlice>& slice = context.slice.get_slice();
  for (const CombineMethod method : get_combine_methods(context.get_schema().task)) {
    writer.add_figure(get_method_label(method), {215, 180}, [&](Figure& figure, const Rect& rect) {
      const PlotArea area = add_axes(figure, rect, slice->x_axis, slice->y_axis, false);
      make_surface_background(view_model.compute_surface(method, slice, context.budget))(figure, area);
    });
  }
}

void write_ambiguity_decomposition(CardWriter& writer, const VotingViewModel& view_model) {
  const ActiveMembers& active_members = view_model.get_active_members();
  if (active_members.members.empty()) return writer.add_placeholder("voting.nobody"_t);
  const DataMatrix& rows = view_model.get_evaluation_rows();
  writer.add_heading(3, "voting.diversity"_t);
  for (const LocalizedText& line : format_ambiguity_steps(
           view_model.get_prediction_cache().collect_member_outputs(active_members, 0, rows.size()),
           rows.targets))
    writer.add_calculation({line});
  writer.add_paragraph("ambiguity.moral"_t);
}

void write_diversity_measures(CardWriter& writer, VotingViewModel& view_model, FrameBudget& budget) {
  const VotingViewModel::PairwiseDiversity* diversity = view_model.compute_pairwise_diversity(budget);
  if (diversity == nullptr || !diversity->active_diversity) return;
  writer.add_heading(3, "voting.diversity"_t);
  writer.add_table(
      make_diversity_table(*diversity->active_diversity, view_model.get_active_members().members.size()));
}

void write_manual_votes(CardWriter& writer, const VoteTable& table) {
  writer.add_heading(3, "voting.by_hand"_t);
  writer.add_table(make_manual_vote_table(table));
  if (table.classes.empty()) return;
  writer.add_paragraph(join_label_parts(
      {"text.pair"_t(get_info(Setting::Threshold).label, format_significant(100 * table.threshold) + "%"),
       "text.pair"_t(get_info(Setting::VetoClass).label, table.classes[table.veto_class])}));
}

void write_manual_vote_results(CardWriter& writer, const VoteTable& table) {
  const std::vector<CombineResult> results = evaluate_combine_methods(table);
  writer.add_heading(4, "text.pair"_t("voting.by_hand"_t, "voting.rules"_t));
  if (!table.classes.empty())
    writer.add_paragraph(
        "hand.about_totals"_t(LocalizedText::join({table.classes.begin(), table.classes.end()}, " : ")));
  writer.add_table(make_manual_result_table(table, results));
}

void write_manual_vote_diversity(CardWriter& writer, const VoteTable& table) {
  writer.add_heading(4, "text.pair"_t("voting.by_hand"_t, "voting.diversity"_t));
  if (!table.classes.empty())
    return writer.add_table(make_diversity_table(compute_table_diversity(table), table.members.size()));
  for (const LocalizedText& line : format_ambiguity_steps(table.make_member_outputs(), table.targets))
    writer.add_calculation({line});
}

void write_independent_voters(CardWriter& writer, const VotingConfig& config, const ObservedVotes& observed,
                              bool varies_error_rate) {
  const double error_rate = get_voter_error_rate(config, observed);
  writer.add_calculation(
      {"jury.exact"_t(config.voter_count, format_significant(error_rate, 3),
                      format_significant(compute_majority_error(config.voter_count, error_rate), 3)),
       error_rate < 0.5
           ? "jury.bound"_t(format_significant(compute_hoeffding_bound(config.voter_count, error_rate), 3))
           : "jury.no_bound"_t});
  writer.add_chart(varies_error_rate ? "card.jury_error"_t : "card.jury_size"_t,
                   make_independent_voters_chart(config, observed, varies_error_rate));
}

}  // namespace

std::vector<CardRow> make_combine_method_cards(const ScreenContext& context, VotingViewModel& view_model) {
  LocalizedText scores_title = view_model.get_evaluation_split() == DataSplit::Test ? "card.on_test_rows"_t
                               : view_model.get_evaluation_split() == DataSplit::Train
                                   ? "card.on_training_rows"_t
                                   : "card.on_validation_rows"_t;
  if (!view_model.is_complete() || context.document.get_playhead().get_clamped_step(
                                       view_model.get_ready_count()) < view_model.get_ready_count())
    scores_title = "score.so_far"_t(scores_title);
  const Tab surfaces_tab{"maps", "card.maps"_t,
                         [&](CardWriter& writer) { write_method_surfaces(writer, context, view_model); }};
  const Tab scores_tab{"scores", scores_title, [&, scores_title](CardWriter& writer) {
                         if (view_model.get_active_members().members.empty()) return;
                         writer.add_heading(3, scores_title);
                         writer.add_table(make_method_score_table(view_model, context.budget));
                       }};
  return {{0.56F,
           {{.id = "maps", .width = 0.64F, .tabs = {surfaces_tab}, .is_tall = true},
            {"rule_scores", 0.36F, {scores_tab}}}},
          {0.44F,
           {make_members_card(0.33F),
            {"disputed", 0.28F, {{"rows", "card.disputed"_t}, {"new", "card.new_row"_t}}},
            {"ballot",
             0.39F,
             {{"ballot", "card.ballot"_t}, {"out_of_fold", "card.out_of_fold"_t}, {"meta", "card.meta"_t}},
             true}}}};
}

std::vector<CardRow> make_diversity_cards(const ScreenContext& context, VotingViewModel& view_model) {
  const Tab error_matrix_tab{"only", "card.mistake_grid"_t};
  if (context.get_schema().is_regression()) {
    const Tab ambiguity_tab{"only", "card.ambiguity"_t,
                            [&](CardWriter& writer) { write_ambiguity_decomposition(writer, view_model); }};
    return {{0.55F, {{"mistake_grid", 1, {error_matrix_tab}}}},
            {0.45F, {make_members_card(0.45F), {"ambiguity", 0.55F, {ambiguity_tab}, true}}}};
  }
  const Tab measures_tab{"only", "card.measures"_t, [&](CardWriter& writer) {
                           write_diversity_measures(writer, view_model, context.budget);
                         }};
  const auto write_voters = [&](CardWriter& writer) {
    VotingConfig config = context.document.voting;
    config.voter_error_rate.reset();
    writer.add_chart("jury.heading"_t,
                     make_independent_voters_chart(config, observe_votes(view_model), false));
  };
  return {{0.57F, {{"mistake_grid", 0.55F, {error_matrix_tab}}, {"measures", 0.45F, {measures_tab}}}},
          {0.43F,
           {make_members_card(0.33F),
            {"heat_map", 0.33F, {{"only", "card.pairs"_t}}},
            {"kappa_error",
             0.34F,
             {{"only", "card.kappa_error"_t}, {"voters", "jury.heading"_t, write_voters}}}}}};
}

std::vector<CardRow> make_manual_vote_cards(const Document& document) {
  const VotingConfig& config = document.voting;
  const VoteTable& table = config.manual_votes;
  const Tab results_tab{"rules", "voting.rules"_t,
                        [&table](CardWriter& writer) { write_manual_vote_results(writer, table); }};
  const Tab diversity_tab{"measures", "voting.diversity"_t,
                          [&table](CardWriter& writer) { write_manual_vote_diversity(writer, table); }};
  const auto make_voters_tab = [&](const char* id, const LocalizedText& title, bool varies_error_rate) {
    return Tab{id, title, [=, &config](CardWriter& writer) {
                 write_independent_voters(writer, config, observe_votes(config.manual_votes),
                                          varies_error_rate);
               }};
  };
  return {
      {0.5F,
       {{"hand",
         0.54F,
         {{"grid", "card.hand_grid"_t, [&table](CardWriter& writer) { write_manual_votes(writer, table); }}}},
        {"jury",
         0.46F,
         {make_voters_tab("size", "card.jury_size"_t, false),
          make_voters_tab("error", "card.jury_error"_t, true)}}}},
      {0.5F, {{"hand_rules", 0.62F, {results_tab}, true}, {"hand_diversity", 0.38F, {diversity_tab}, true}}}};
}

void write_voting_summary(CardWriter& writer, const ScreenContext& context,
                          const VotingViewModel* view_model) {
  write_model_summary(writer, context);
  if (view_model == nullptr) return writer.add_paragraph("voting.not_voters"_t);
  const ActiveMembers& active_members = view_model->get_active_members();
  if (active_members.members.empty()) return writer.add_paragraph("voting.nobody"_t);
  const Schema& schema = context.get_schema();
  const Document& document = context.document;
  if (!document.active_assignment.is_hidden(Area::Model))
    writer.add_paragraph(describe_model(adapt_to_schema(document.voting.stacking, schema), schema));
  if (const std::optional<CombineMethod> method = document.view.comparison_method)
    writer.add_paragraph("export.selected_rule"_t(get_method_label(*method)));
  std::vector<std::vector<TableCell>> rows;
  rows.reserve(view_model->get_ready_count());
  for (std::uint32_t member = 0; member < view_model->get_ready_count(); ++member) {
    const double weight = view_model->get_member_weight(member, document.voting);
    const bool is_active = std::ranges::contains(active_members.members, member);
    const bool has_manual_weight = weight != view_model->get_members()[member].weight;
    rows.push_back({{view_model->format_member_name(member)},
                    make_score_cell(schema, view_model->get_member_score(member).get_error()),
                    TableCell::from_rounded(weight),
                    {join_label_parts({is_active ? LocalizedText() : "export.switched_off"_t,
                                       has_manual_weight ? "export.manual_weight"_t : LocalizedText()})}});
  }
  const std::size_t row_count = rows.size();
  writer.add_truncated_table(TableModel::from_rows({{"column.voter"_t, Align::Left},
                                                    {schema.is_regression() ? "MSE" : "score.accuracy"_t},
                                                    {"column.weight"_t},
                                                    {"", Align::Left}},
                                                   std::move(rows)),
                             row_count);
  if (view_model->get_members().size() > row_count) writer.add_paragraph("voting.capped"_t(row_count));
}

}  // namespace coppice
