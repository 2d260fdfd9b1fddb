#include "tree/kernels/mask_traversal.h"

#include "support/learning.h"

namespace coppice {

TEST_CASE("boosted trees predict many rows exactly as they predict each row alone") {
  for (const std::size_t class_count : {0, 2, 3}) {
    for (const double missing_fraction : {0.0, 0.2}) {
      // The test rows have a category that no split has seen, and do not fill their last block.
      const PreparedDataPtr data = make_random_data({420, class_count, missing_fraction});
      for (const char* model_json : {R"({"type": "gradient_boosting", "size": 6})",
                                     R"({"type": "xgboost", "size": 4, "max_depth": 7})"}) {
        const Ensemble ensemble = fit_test_ensemble(data, model_json);
        const std::array trees{ScaledTree{&get_member_tree(ensemble.members[0]), 1, 0}};
        CHECK(MaskTraversal::make_if_supported(trees, data->test).has_value());
        Doubles expected;
        for (std::size_t row = 0; row < data->test.size(); ++row)
          expected.append_range(ensemble.predict_outputs(PredictionInput(data->test).slice_batches(row, 1)));
        CHECK(ensemble.predict_outputs(data->test) == expected);
      }
    }
  }
}

}  // namespace coppice
