#include "features/voting/ensemble_reasons.h"

#include "features/common/common_cards.h"
#include "features/common/common_charts.h"
#include "features/voting/architecture_diagram.h"
#include "support/text_lists.h"

namespace coppice {
namespace {

EnsembleArchitecture get_voting_architecture(const Document& document) {
  using enum EnsembleArchitecture;
  if (document.view.comparison_method == CombineMethod::Stacking) return Stacked;
  return std::array{Parallel, Parallel, Serial, TwoPhase, Serial}[std::to_underlying(document.voting.source)];
}

}  // namespace

ModelSpec make_reason_spec(EnsembleReason reason, const Schema& schema) {
  using enum ModelType;
  constexpr double kMemberCount = 15;
  // In the first two, every member gets all the rows, so only its own random choices differ.
  if (reason == EnsembleReason::Statistical) return {ExtraTrees, {{Setting::Size, kMemberCount}}};
  if (reason == EnsembleReason::Computational)
    return {.type = Bagging,
            .overrides = {{Setting::Size, kMemberCount}, {Setting::Replace, false}},
            .base_override = {{Mlp, {{Setting::Hidden, 2.0}}}}};
  if (!schema.is_regression()) return {AdaBoost, {{Setting::Size, kMemberCount}}};
  return {GradientBoosting,
          {{Setting::Size, kMemberCount}, {Setting::MaxDepth, 1.0}, {Setting::LearningRate, 1.0}}};
}

LocalizedText describe_reason(EnsembleReason reason, const ModelPlayer& player, FrameBudget& budget) {
  EnsembleViewModel& ensemble = *player.get_ensemble();
  const Dataset& data = ensemble.get_data();
  LocalizedText explanation = std::array{"reason.statistical.about"_t, "reason.computational.about"_t,
                                         "reason.representational.about"_t}[std::to_underlying(reason)];
  const auto format_error = [&](double error) { return make_score_cell(data.schema, error).text; };
  if (reason == EnsembleReason::Representational) {
    const Score first =
        ensemble.get_staged_predictions().compute_score(find_split(data, data.get_scored_rows()), 1, budget);
    return join_sentences({explanation, "reason.one_stump"_t(format_error(first.get_error()))});
  }
  const std::span<const double> errors = ensemble.compute_member_errors(budget);
  if (errors.empty() || player.get_step() == 0) return explanation;
  const auto [best, worst] = std::ranges::minmax(errors.first(std::min(errors.size(), player.get_step())));
  if (player.get_step() > 1 && format_error(worst).to_english() == format_error(best).to_english())
    return join_sentences({explanation, "reason.same_score"_t(format_error(best))});
  return join_sentences({explanation, "reason.members"_t(format_error(worst), format_error(best))});
}

std::vector<CardRow> make_reason_cards(const ScreenContext& context, std::span<const ModelPlayer> players) {
  const std::array titles{"reason.statistical"_t, "reason.computational"_t, "reason.representational"_t};
  std::vector<CardSpec> cards;
  for (std::size_t index = 0; index < players.size(); ++index) {
    const auto write_reason = [&context, index, &player = players[index],
                               title = titles[index]](CardWriter& writer) {
      writer.add_heading(3, "text.pair"_t(title, player.format_score()));
      writer.add_paragraph(describe_reason(static_cast<EnsembleReason>(index), player, context.budget));
      write_plot(writer, context, player.make_plot(false));
    };
    cards.push_back(
        {"reason" + std::to_string(index), 1.0F / players.size(), {{"plot", titles[index], write_reason}}});
  }
  const auto write_diagram = [current = get_voting_architecture(context.document)](CardWriter& writer) {
    writer.add_figure("architecture.title"_t, {900, 170}, [&](Figure& figure, const Rect& rect) {
      add_architecture_diagrams(figure, rect, current);
    });
  };
  return {{0.68F, cards}, {0.32F, {{"architectures", 1, {{"only", "architecture.title"_t, write_diagram}}}}}};
}

}  // namespace coppice
