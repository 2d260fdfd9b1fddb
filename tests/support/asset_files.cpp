// Provides the dataset files, catalogs and lessons that the shell provides outside the tests.
#include "support/asset_files.h"

#include "document/bundled_lessons.h"
#include "import/builtin_datasets.h"
#include "support/embedded.h"
#include "support/json.h"

namespace coppice {
namespace {

constexpr unsigned char kBreastCancerCsv[] = {
#embed "datasets/breast-cancer.csv"
};
constexpr unsigned char kWineCsv[] = {
#embed "datasets/wine.csv"
};
constexpr unsigned char kPenguinsCsv[] = {
#embed "datasets/penguins.csv"
};
constexpr unsigned char kDiabetesCsv[] = {
#embed "datasets/diabetes.csv"
};

constexpr unsigned char kEnglishCatalog[] = {
#embed "translations/en.json"
};
constexpr unsigned char kChineseCatalog[] = {
#embed "translations/zh.json"
};

// The files of assets/lessons, as the items of a JSON list.
constexpr unsigned char kLessonList[] = {'[',
#embed "lessons/01-tour.json" suffix(, ',', )
#embed "lessons/02-entropy-and-gain.json" suffix(, ',', )
#embed "lessons/03-gain-ratio.json" suffix(, ',', )
#embed "lessons/04-gini-and-thresholds.json" suffix(, ',', )
#embed "lessons/05-regression-trees.json" suffix(, ',', )
#embed "lessons/06-overfitting-and-pruning.json" suffix(, ',', )
#embed "lessons/07-missing-values.json" suffix(, ',', )
#embed "lessons/08-bootstrap.json" suffix(, ',', )
#embed "lessons/09-random-forests.json" suffix(, ',', )
#embed "lessons/10-adaboost-by-hand.json" suffix(, ',', )
#embed "lessons/11-residuals-to-xgboost.json" suffix(, ',', )
#embed "lessons/12-voting-and-stacking.json" suffix(, ',', )
#embed "lessons/13-diversity-bias-variance.json" suffix(, ',', )
#embed "lessons/14-imbalance-and-cutoffs.json" suffix(, ',', )
#embed "lessons/15-assignment-splits.json" suffix(, ',', )
#embed "lessons/16-assignment-pruning.json" suffix(, ',', )
#embed "lessons/17-assignment-adaboost.json" suffix(, ',', )
#embed "lessons/18-lecture-trees.json" suffix(, ',', )
#embed "lessons/19-lecture-ensembles.json" suffix(, )
                                         ']'};

}  // namespace

void provide_asset_files() {
  provide_catalog(Language::English, to_string_view(kEnglishCatalog));
  provide_catalog(find_language("zh").value_or(Language::English), to_string_view(kChineseCatalog));
  provide_dataset_file("breast-cancer", std::string(to_string_view(kBreastCancerCsv)));
  provide_dataset_file("wine", std::string(to_string_view(kWineCsv)));
  provide_dataset_file("penguins", std::string(to_string_view(kPenguinsCsv)));
  provide_dataset_file("diabetes", std::string(to_string_view(kDiabetesCsv)));
  for (const Json& lesson : Json::parse(to_string_view(kLessonList))) provide_lesson(lesson.dump());
}

}  // namespace coppice
