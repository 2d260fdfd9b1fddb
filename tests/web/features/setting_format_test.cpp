#include "features/common/setting_format.h"

#include "support/learning.h"

namespace coppice {

TEST_CASE("a model description formats percentage settings as the controls do") {
  const std::string description =
      describe_model({ModelType::RandomForest, {{Setting::FeatureSample, 0.35}, {Setting::ChiSquareP, 0.05}}},
                     make_random_dataset({}, 1).schema)
          .to_english();
  const auto has_entry = [&](Setting setting, const char* value) {
    return description.contains("text.pair"_t(get_info(setting).label, value).to_english());
  };
  CAPTURE(description);
  CHECK(has_entry(Setting::Sample, "100%"));
  CHECK(has_entry(Setting::Purity, "100%"));
  CHECK(has_entry(Setting::FeatureSample, "35%"));
  CHECK(has_entry(Setting::ChiSquareP, "0.05;"));
}

}  // namespace coppice
