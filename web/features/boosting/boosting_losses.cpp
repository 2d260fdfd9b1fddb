#include "features/boosting/boosting_losses.h"

#include <numbers>

#include "support/text_lists.h"

namespace coppice {
namespace {

constexpr int kCurvePointCount = 120;
constexpr double kMaxLoss = 4;

Series sample_curve(Series series, const Axis& axis, const std::function<double(double)>& compute_y) {
  for (int index = 0; index <= kCurvePointCount; ++index)
    series.ys.push_back(
        compute_y(series.xs.emplace_back(std::lerp(axis.min, axis.max, 1.0 * index / kCurvePointCount))));
  return series;
}

double compute_exponential_loss(double margin) { return std::exp(-margin); }
// In bits, so that it passes through (0, 1) as the others do.
double compute_scaled_log_loss(double margin) { return std::log1p(std::exp(-margin)) / std::numbers::ln2; }

bool is_exponential_booster(const EnsembleViewModel& view_model) {
  return !view_model.is_additive() || view_model.get_trainer().get_params().loss == Loss::Exponential;
}

}  // namespace

std::vector<double> compute_score_margins(const EnsembleViewModel& view_model,
                                          std::span<const double> outputs, std::size_t member_count) {
  const Dataset& data = view_model.get_data();
  const std::size_t class_count = data.schema.classes.size();
  if (view_model.is_additive()) {
    std::vector<double> scores(outputs.begin(), outputs.end());
    // The exponential loss's score is half the log odds.
    for (double& score : scores)
      score = std::log(std::max(score, 1e-15)) / (is_exponential_booster(view_model) ? 2 : 1);
    std::vector<double> margins;
    for (std::size_t row = 0; row < data.train.size(); ++row) {
      const std::span<double> row_scores = std::span(scores).subspan(row * class_count, class_count);
      const double own_score =
          std::exchange(row_scores[static_cast<std::size_t>(data.train.targets[row])], -kInfinity);
      margins.push_back(own_score - std::ranges::max(row_scores));
    }
    return margins;
  }
  double total_weight = 0;
  for (const Member& member : std::span(view_model.get_members()).first(member_count))
    total_weight += view_model.get_ensemble().combiner.compute_vote_weight({.weight = member.weight});
  std::vector<double> margins = compute_vote_margins(class_count, outputs, data.train.targets);
  for (double& margin : margins) margin *= total_weight;
  return margins;
}

LineChart make_margin_loss_chart(std::vector<double> margins, bool is_exponential) {
  std::erase_if(margins, [](double margin) { return !std::isfinite(margin); });
  std::ranges::sort(margins);
  const Axis axis{std::min(-1.5, margins.empty() ? 0 : margins.front()),
                  std::max(2.5, margins.empty() ? 0 : margins.back()), "loss.margin"_t};
  Series rows{.color = kAccentColor.with_opacity(0.55F),
              .xs = margins,
              .line_width = 0,
              .column_title = "report.rows"_t,
              .has_markers = true};
  const auto compute_loss = is_exponential ? compute_exponential_loss : compute_scaled_log_loss;
  for (const double margin : margins) rows.ys.push_back(std::min(compute_loss(margin), kMaxLoss));
  LineChart chart{
      .x = axis,
      .y_title = "column.loss"_t,
      .y_limit = kMaxLoss,
      .series = {{"loss.zero_one"_t, {1, 1, 0, 0}, kMutedColor, 0, {axis.min, 0, 0, axis.max}, 1},
                 sample_curve({.name = "loss.exponential"_t, .color = get_class_color(1), .name_x = -1.2},
                              axis, compute_exponential_loss),
                 sample_curve({.name = "metric.log_loss"_t, .color = get_class_color(0), .name_x = -1.2},
                              axis, compute_scaled_log_loss),
                 rows}};
  chart.series[0].name_x = axis.min;
  chart.make_table = [margins] {
    return TableModel{{{"loss.margin"_t}, {"loss.zero_one"_t}, {"loss.exponential"_t}, {"metric.log_loss"_t}},
                      margins.size(),
                      [margins](std::size_t row, std::size_t column) {
                        const double margin = margins[row];
                        return TableCell::from_metric(std::array{margin, margin > 0 ? 0.0 : 1.0,
                                                                 compute_exponential_loss(margin),
                                                                 compute_scaled_log_loss(margin)}[column]);
                      }};
  };
  return chart;
}

// SAMME's loss. With two classes it is (1 − e) exp(−α) + e exp(α), which is Z.
double compute_round_loss(double error, double alpha, std::size_t class_count) {
  const double step = 2 * alpha / class_count;
  return (1 - error) * std::exp(-step * (class_count - 1)) + error * std::exp(step);
}

LineChart make_round_loss_chart(const Member& member, std::size_t class_count) {
  const auto compute_loss = [&](double alpha) {
    return compute_round_loss(member.error, alpha, class_count);
  };
  const double best_alpha = std::log((1 - member.error) / member.error * (class_count - 1)) / 2;
  const Axis axis{0, member.error > 0 ? std::max({2.2 * best_alpha, 1.1 * member.weight, 0.1}) : 3, "α"};
  LineChart chart{.x = axis,
                  .y_title = "loss.relative"_t,
                  .series = {sample_curve({.color = kTextColor}, axis, compute_loss)},
                  .includes_zero = false};
  if (member.error == 0) return chart;
  chart.marks = {{best_alpha, compute_loss(best_alpha), "loss.minimum"_t(format_metric(best_alpha)),
                  kAccentColor, true, true}};
  if (std::abs(member.weight - best_alpha) > 1e-9)
    chart.marks.push_back({member.weight, compute_loss(member.weight),
                           "loss.used_alpha"_t(format_metric(member.weight)), kVioletColor, true});
  return chart;
}

void write_margin_losses(CardWriter& writer, const EnsembleStage& stage, FrameBudget& budget) {
  const auto& prediction =
      stage.view_model.get_staged_predictions().predict_split(DataSplit::Train, stage.member_count, budget);
  if (!prediction.member_count) return writer.add_placeholder("page.preparing"_t);
  std::vector<double> margins =
      compute_score_margins(stage.view_model, prediction.outputs, *prediction.member_count);
  const std::size_t wrong_count = std::ranges::count_if(margins, [](double margin) { return margin < 0; });
  const auto compute_loss =
      is_exponential_booster(stage.view_model) ? compute_exponential_loss : compute_scaled_log_loss;
  const bool is_clipped =
      std::ranges::any_of(margins, [&](double margin) { return compute_loss(margin) > kMaxLoss; });
  writer.add_paragraph(
      join_sentences({"loss.about_margins"_t(wrong_count),
                      is_clipped ? "loss.clipped"_t(format_significant(kMaxLoss)) : LocalizedText()}));
  // Sorting every row of a large table would slow each frame.
  const std::size_t stride = budget.is_export ? 1 : compute_stride(margins.size());
  for (std::size_t index = 0; index * stride < margins.size(); ++index)
    margins[index] = margins[index * stride];
  margins.resize((margins.size() + stride - 1) / stride);
  writer.add_chart("loss.by_margin"_t,
                   make_margin_loss_chart(std::move(margins), is_exponential_booster(stage.view_model)));
}

void write_round_loss(CardWriter& writer, const EnsembleStage& stage) {
  if (stage.member_count == 0) return writer.add_placeholder("round.none_yet"_t);
  const Member& member = stage.view_model.get_members()[stage.member_count - 1];
  const std::size_t class_count = stage.view_model.get_data().schema.classes.size();
  writer.add_paragraph(member.error == 0 ? "loss.no_minimum"_t
                                         : (class_count == 2 ? "loss.about_alpha"_t : "loss.about_samme"_t)(
                                               format_metric(member.error), class_count));
  writer.add_chart("loss.by_alpha"_t(stage.member_count), make_round_loss_chart(member, class_count));
}

}  // namespace coppice
