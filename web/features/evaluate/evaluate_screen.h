#pragma once

#include "features/common/screen_model.h"
#include "features/evaluate/evaluation_charts.h"

namespace coppice {

class EvaluateScreen final : public ScreenModel {
 public:
  using ScreenModel::ScreenModel;
  static std::vector<Action> list_report_modes(const Document& document);

  Status refresh() override;
  ScreenContent make_content() override;
  [[nodiscard]] PendingJob* get_active_job() const override { return view_model_.get(); }

  // The rest is for the cards, which exist only once the model is trained.
  [[nodiscard]] EvaluationViewModel& get_view_model() const { return *view_model_; }
  [[nodiscard]] DataSplit get_analyzed_split() const;
  // Returns null until it has been computed.
  [[nodiscard]] const SplitEvaluation* get_evaluation() const;
  [[nodiscard]] Metric get_explained_metric() const;
  [[nodiscard]] PredictSplit make_predictor() const;
  // The selected or typed row, or else the first analyzed one.
  [[nodiscard]] std::optional<RowId> get_explained_row_id() const;
  [[nodiscard]] std::span<const double> get_explained_row() const;

  // Returns false if it wrote only why there is no curve.
  bool write_curve_caption(CardWriter& writer, CurveKind kind) const;
  // Returns the waterfall, or an empty function if it wrote only why there is none.
  CardWriter::DrawFigure write_waterfall_caption(CardWriter& writer) const;
  void write_dependence(CardWriter& writer, std::size_t feature) const;

 private:
  [[nodiscard]] std::vector<CardRow> make_score_cards() const;
  [[nodiscard]] std::vector<CardRow> make_explanation_cards() const;
  [[nodiscard]] Tab make_curve_tab(const char* id, const LocalizedText& title, CurveKind kind) const;
  // Wraps `write` in a check that the evaluation is ready.
  [[nodiscard]] WriteContent with_evaluation(
      std::function<void(CardWriter&, const SplitEvaluation&)> write) const;

  ModelSpec spec_;  // without its cut-off
  std::unique_ptr<EvaluationViewModel> view_model_;
};

}  // namespace coppice
