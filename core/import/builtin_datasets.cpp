#include "import/builtin_datasets.h"

#include <algorithm>
#include <map>

#include "import/generators.h"
#include "import/read_table.h"
#include "support/embedded.h"

namespace coppice {
namespace {

constexpr unsigned char kWeatherFile[] = {
#embed "datasets/weather.csv"
};
constexpr unsigned char kWatermelonFile[] = {
#embed "datasets/watermelon.csv"
};
constexpr unsigned char kWatermelon2File[] = {
#embed "datasets/watermelon-2.csv"
};
constexpr unsigned char kMammalsFile[] = {
#embed "datasets/mammals.csv"
};
constexpr unsigned char kWatermelonMissingFile[] = {
#embed "datasets/watermelon-missing.csv"
};
constexpr unsigned char kLoanFile[] = {
#embed "datasets/loan.csv"
};
constexpr unsigned char kTenPointsFile[] = {
#embed "datasets/ten-points.csv"
};
constexpr unsigned char kTenValuesFile[] = {
#embed "datasets/ten-values.csv"
};
constexpr unsigned char kIrisFile[] = {
#embed "datasets/iris.csv"
};

constexpr unsigned char kPenguins2File[] = {
#embed "datasets/penguins-2.csv"
};

constexpr std::string_view kPenguinNames[] = {"flipper length", "bill length", "species",
                                              "Adelie",         "Chinstrap",   "Gentoo"};
constexpr std::string_view kWeatherNames[] = {"outlook",  "temperature", "humidity", "windy", "play", "sunny",
                                              "overcast", "rainy",       "hot",      "mild",  "cool", "high",
                                              "normal",   "false",       "true",     "no",    "yes"};

std::map<std::string, std::string>& get_provided_files() {
  static std::map<std::string, std::string> files;
  return files;
}

// A test reads every bundled file, so this cannot fail.
template <const auto& File>
Table read_embedded_table(const GeneratorParams&) {
  return read_table(parse_simple_csv(to_string_view(File))).value();
}

}  // namespace

std::span<const BuiltinDataset> get_builtin_datasets() {
  using enum DatasetKind;
  static const BuiltinDataset datasets[] = {
      {"moons", "sample.moons.title"_t, "sample.moons.description"_t, {}, generate_moons, Generated},
      {"circles", "sample.circles.title"_t, "sample.circles.description"_t, {}, generate_circles, Generated},
      {"xor", "sample.xor.title"_t, "sample.xor.description"_t, {}, generate_xor, Generated},
      {"spiral", "sample.spiral.title"_t, "sample.spiral.description"_t, {}, generate_spiral, Generated},
      {"blobs", "sample.blobs.title"_t, "sample.blobs.description"_t, {}, generate_blobs, Generated},
      {"imbalanced",
       "sample.imbalanced.title"_t,
       "sample.imbalanced.description"_t,
       {},
       generate_imbalanced,
       Generated},
      {"hastie",
       "sample.hastie.title"_t,
       "sample.hastie.description"_t,
       {},
       generate_hastie,
       Generated,
       false},
      {"sine", "sample.sine.title"_t, "sample.sine.description"_t, {}, generate_sine, Generated},
      {"weather",
       "sample.weather.title"_t,
       "sample.weather.description"_t,
       "credit.quinlan"_t,
       read_embedded_table<kWeatherFile>,
       Textbook,
       true,
       {kWeatherNames, "sample.weather.names"_t}},
      {"mammals", "sample.mammals.title"_t, "sample.mammals.description"_t, "credit.coppice"_t,
       read_embedded_table<kMammalsFile>, Textbook},
      {"watermelon-2", "sample.watermelon_2.title"_t, "sample.watermelon_2.description"_t, "credit.zhou"_t,
       read_embedded_table<kWatermelon2File>, Textbook},
      {"watermelon", "sample.watermelon.title"_t, "sample.watermelon.description"_t, "credit.zhou"_t,
       read_embedded_table<kWatermelonFile>, Textbook},
      {"watermelon-missing", "sample.watermelon_missing.title"_t, "sample.watermelon_missing.description"_t,
       "credit.zhou"_t, read_embedded_table<kWatermelonMissingFile>, Textbook},
      {"loan", "sample.loan.title"_t, "sample.loan.description"_t, "credit.li"_t,
       read_embedded_table<kLoanFile>, Textbook},
      {"ten-points", "sample.ten_points.title"_t, "sample.ten_points.description"_t, "credit.li"_t,
       read_embedded_table<kTenPointsFile>, Textbook},
      {"ten-values", "sample.ten_values.title"_t, "sample.ten_values.description"_t, "credit.li"_t,
       read_embedded_table<kTenValuesFile>, Textbook},
      {"iris", "sample.iris.title"_t, "sample.iris.description"_t, "credit.fisher"_t,
       read_embedded_table<kIrisFile>, RealWorld},
      {"wine", "sample.wine.title"_t, "sample.wine.description"_t, "credit.forina"_t, nullptr, RealWorld},
      {"penguins-2",
       "sample.penguins_2.title"_t,
       "sample.penguins_2.description"_t,
       "credit.gorman"_t,
       read_embedded_table<kPenguins2File>,
       RealWorld,
       true,
       {kPenguinNames, "sample.penguins_2.names"_t}},
      {"penguins", "sample.penguins.title"_t, "sample.penguins.description"_t, "credit.gorman"_t, nullptr,
       RealWorld},
      {"breast-cancer", "sample.breast_cancer.title"_t, "sample.breast_cancer.description"_t,
       "credit.wolberg"_t, nullptr, RealWorld},
      {"diabetes", "sample.diabetes.title"_t, "sample.diabetes.description"_t, "credit.efron"_t, nullptr,
       RealWorld},
  };
  return datasets;
}

const BuiltinDataset* find_builtin_dataset(std::string_view id) {
  const auto found = std::ranges::find(get_builtin_datasets(), id, &BuiltinDataset::id);
  return found == get_builtin_datasets().end() ? nullptr : &*found;
}

void provide_dataset_file(const std::string& id, std::string csv) {
  get_provided_files()[id] = std::move(csv);
}

bool is_dataset_pending(const std::string& id) {
  const BuiltinDataset* dataset = find_builtin_dataset(id);
  return dataset != nullptr && dataset->load == nullptr && get_provided_files()[id].empty();
}

Table load_builtin_dataset(const BuiltinDataset& dataset, const GeneratorParams& params) {
  if (dataset.load != nullptr) return dataset.load(params);
  return read_table(parse_simple_csv(get_provided_files()[std::string(dataset.id)]))
      .value_or(Table{.columns = {{.name = "…"}}});
}

}  // namespace coppice
