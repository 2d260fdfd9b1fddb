// SHAP values of a tree, or of an ensemble whose output is a weighted sum of its trees' outputs.
#pragma once

#include "support/batch_loop.h"
#include "support/result.h"
#include "tree/kernels/tree_shap.h"

namespace coppice {

// What the explained number is, for the positive class.
enum class OutputKind : std::uint8_t { Value, Probability, LogOdds, Score };
inline constexpr std::array<std::string_view, 4> kOutputKindNames{"value", "probability", "log_odds",
                                                                  "score"};

class ShapExplainer {
 public:
  // Fails, with the reason, unless `model` is such a sum. `model` must outlive the result.
  static Result<ShapExplainer> create(const Model& model, const Schema& schema);

  // Starts to explain `rows`, which must stay valid and not be empty.
  void set_rows(const PredictionInput& rows);
  // Returns true once every tree has been explained.
  bool extend(const Deadline& deadline);

  [[nodiscard]] OutputKind get_output_kind() const { return output_kind_; }
  [[nodiscard]] double get_expected_value() const { return expected_value_; }
  // Indexed by `row * feature_count + feature`. A row's values and the expected value sum to its output.
  [[nodiscard]] const std::vector<double>& get_contributions() const { return contributions_; }

 private:
  struct Term {
    const Tree* tree;
    double scale;
    bool is_vote;  // the tree adds 1 where it selects the class, and not its probability
  };

  Status add_terms(const Model& model, double scale, bool is_vote);
  void explain_term(const Term& term);
  void correct_fractional_votes(const Term& term, std::span<const double> node_values);

  std::size_t explained_class_ = 0;
  OutputKind output_kind_ = OutputKind::Value;
  double constant_ = 0;
  std::vector<Term> terms_;

  PredictionInput rows_{{}, 1};
  BatchLoop loop_;
  TreeShap tree_shap_;
  double expected_value_ = 0;
  std::vector<double> contributions_;
};

}  // namespace coppice
