#include "export/sklearn_script.h"

#include "ensemble/class_weights.h"
#include "evaluation/scores.h"
#include "export/sklearn_estimator.h"

namespace coppice {
namespace {

constexpr std::size_t kMaxEmbeddedValues = 20'000;
constexpr std::string_view kSplitNames[] = {"train", "validation", "test"};

std::array<const DataMatrix*, 3> list_splits(const Dataset& data) {
  return {&data.train, &data.validation, &data.test};
}

// JSON strings and numbers are valid Python literals, so user text cannot inject code.
std::string format_python_list(const auto& items) {
  return write_json_to_string([&](JsonWriter& json) { json.write_array(items); });
}

std::string format_row_values(const DataMatrix& rows, std::size_t row, const std::string& missing_text) {
  const auto format_cell = [&](double value) {
    return is_missing(value) ? missing_text : format_round_trip(value);
  };
  std::string text;
  for (const double value : rows.get_row(row)) text += format_cell(value) + ",";
  return text + format_cell(rows.targets[row]);
}

std::string format_python_schema(const Schema& schema) {
  std::string text = "CLASSES = " + format_python_list(schema.classes) + "\nFEATURES = {\n";
  for (const Feature& feature : schema.features) {
    text += "    " + write_json_to_string([&](JsonWriter& json) { json.write_value(feature.name); }) + ": " +
            format_python_list(std::span(feature.categories).first(feature.train_category_count)) + ",\n";
  }
  return text + "}\n";
}

// Defines SPLITS and COPPICE_SCORES.
void append_rows(const Run& run, SklearnScript& script) {
  const Dataset& data = run.get_data();
  const bool is_embedded =
      data.train.values.size() + data.validation.values.size() + data.test.values.size() <=
      kMaxEmbeddedValues;
  script.python += "SPLITS, COPPICE_SCORES = {}, {}\n";
  if (!is_embedded)
    script.python +=
        R"(TABLE = np.loadtxt(__file__.removesuffix(".py") + ".rows.csv", delimiter=",", ndmin=2))"
        "\n";
  for (std::size_t index = 0; index < std::size(kSplitNames); ++index) {
    const DataMatrix& rows = *list_splits(data)[index];
    if (rows.empty()) continue;
    const std::string key = "[\"" + std::string(kSplitNames[index]) + "\"] = ";
    const Score score = score_model(run.get_model(), data.schema, rows);
    if (rows.has_targets())
      script.python +=
          "COPPICE_SCORES" + key +
          format_round_trip(data.schema.is_regression() ? score.get_error() : score.get_accuracy()) + "\n";
    script.python +=
        "SPLITS" + key +
        (is_embedded ? "np.array([\n" : "TABLE[TABLE[:, 0] == " + std::to_string(index) + ", 1:]\n");
    for (std::size_t row = 0; row < rows.size(); ++row) {
      is_embedded ? script.python += "    [" + format_row_values(rows, row, "np.nan") + "],\n"
                  : script.csv += std::to_string(index) + "," + format_row_values(rows, row, "nan") + "\n";
    }
    if (is_embedded) script.python += "])\n";
  }
}

constexpr std::string_view kPredictMembers = R"(    members = model.estimators_
    subsets = getattr(model, "estimators_features_", [slice(None)] * len(members))
    is_adaboost = hasattr(model, "estimator_weights_")
    weights = np.ones(len(members))
    if is_adaboost:  # for classes, scikit-learn's weights are twice Coppice's
        weights = model.estimator_weights_[: len(members)] / (2 if CLASSES else 1)
    outputs = np.zeros((len(members), len(features), max(len(CLASSES), 1)))
    for output, member, subset in zip(outputs, members, subsets):
        if CLASSES:
            labels = member.classes_ if is_adaboost else model.classes_[member.classes_.astype(int)]
            output[:, labels.astype(int)] = member.predict_proba(features[:, subset])
        else:
            output[:, 0] = member.predict(features[:, subset])
    weights = np.array([MEMBER_WEIGHTS.get(index, weight) for index, weight in enumerate(weights)])
    voters = [index for index in range(len(members)) if index not in DISABLED_MEMBERS]
    outputs, weights = outputs[voters], weights[voters] if weights[voters].any() else None
)";

// Returns the expression that combines `outputs` and `weights`; empty if the script cannot express `method`.
std::string format_combination(CombineMethod method) {
  using enum CombineMethod;
  const bool is_weighted = method == Weighted || method == WeightedSoft || method == WeightedMean;
  const std::string arguments = is_weighted ? ", axis=0, weights=weights)" : ", axis=0)";
  if (std::ranges::contains(std::array{Bayesian, Dynamic, Stacking, WeightedMedian, Additive}, method))
    return "";
  if (method == Median || method == Max)
    return (method == Max ? "np.max(outputs" : "np.median(outputs") + arguments;
  if (method == Borda)
    return "(outputs[..., None] > outputs[..., None, :]).sum(axis=(0, 3)) + 1e-9\n    shares /= "
           "shares.sum(axis=1, keepdims=True)";
  return (is_hard_voting_method(method) ? "np.average(np.eye(len(CLASSES))[outputs.argmax(axis=2)]"
                                        : "np.average(outputs") +
         arguments;
}

// Returns the expression that selects a class from `shares`. −1 rejects the row.
std::string format_selection(const std::optional<Cutoff>& cutoff, const CombineParams& params) {
  using enum CombineMethod;
  const std::string most_voted = "shares.round(12).argmax(axis=1)";
  const auto select_where = [](const std::string& condition, const std::string& selected,
                               const std::string& other) {
    return "np.where(" + condition + ", " + selected + ", " + other + ")";
  };
  if (cutoff) {
    const std::string positive = std::to_string(cutoff->positive_class);
    return select_where("shares[:, " + positive + "].round(12) > " + format_round_trip(cutoff->probability),
                        positive, "1 - " + positive);
  }
  const std::string veto_class = std::to_string(params.veto_class);
  if (params.method == Veto) return select_where("shares[:, " + veto_class + "] > 0", veto_class, most_voted);
  const std::string bound = params.method == Majority    ? "> 0.5"
                            : params.method == Unanimous ? "== 1"
                            : params.method == Threshold
                                ? ">= " + format_round_trip(params.threshold) + " - 1e-12"
                                : "";
  return bound.empty() ? most_voted : select_where("shares.max(axis=1) " + bound, most_voted, "-1");
}

std::string format_member_overrides(const MemberOverrides& overrides) {
  std::string text = "    MEMBER_WEIGHTS = {";
  for (const auto& [index, weight] : overrides.weights)
    text += std::to_string(index) + ": " + format_round_trip(weight) + ", ";
  return text + "}\n    DISABLED_MEMBERS = " + format_python_list(overrides.disabled_members) + "\n";
}

// Returns the body of predict(features), which applies the cut-off and any rule that the estimator lacks.
std::string format_predict_body(const Run& run, EstimatorWriter& writer) {
  using enum CombineMethod;
  const Model& model = run.get_model();
  const Ensemble* ensemble = as_ensemble(model);
  const CombineParams params =
      ensemble != nullptr && !ensemble->members.empty() ? ensemble->combiner.get_params() : CombineParams();
  const bool is_own_vote = !model.cutoff && (params.method == Weighted || params.method == Plurality) &&
                           run.get_algorithm() != Algorithm::Bagging &&
                           run.get_algorithm() != Algorithm::Decorate;
  const bool is_native =
      !run.get_vote() &&
      (is_own_vote || std::ranges::contains(std::array{Soft, WeightedSoft, Mean, WeightedMean, Stacking,
                                                       WeightedMedian, Additive},
                                            params.method));
  const std::string combination = is_native ? "" : format_combination(params.method);
  if (!is_native && combination.empty())
    writer.add_difference("sklearn.lacks_setting"_t(run.get_vote() ? "vote" : "combine"));
  if (combination.empty() && (!model.cutoff || !is_native)) return "    return model.predict(features)\n";
  if (combination.empty())
    return "    shares = model.predict_proba(features)\n    return " +
           format_selection(model.cutoff, params) + "\n";

  MemberOverrides overrides = run.get_vote().value_or(VoteSpec()).overrides;
  for (std::size_t index = 0; has_member_list(run.get_model_type()) && index < run.get_spec().weights.size();
       ++index)
    overrides.weights.try_emplace(index, run.get_spec().weights[index]);
  return format_member_overrides(overrides) + std::string(kPredictMembers) + "    shares = " + combination +
         "\n    return " +
         (run.get_data().schema.is_regression() ? "shares[:, 0]" : format_selection(model.cutoff, params)) +
         "\n";
}

// Defines FIT_ARGUMENTS. Coppice's row limits and penalties are relative to a mean weight of 1.
std::string format_fit_arguments(const Run& run, bool uses_sample_weights) {
  if (!uses_sample_weights) return "FIT_ARGUMENTS = {}\n";
  const std::vector<double> weights =
      compute_mean_class_weights(run.get_data().training, get_row_sample(run.get_fit_task()));
  return "weights = np.array(" + format_python_list(weights) + R"()[SPLITS["train"][:, -1].astype(int)]
prefixes = [name + "__" for name in getattr(model, "named_steps", [])] or [""]
FIT_ARGUMENTS = {prefix + "sample_weight": weights / weights.mean() for prefix in prefixes}
)";
}

constexpr std::string_view kPythonEpilogue = R"(

def encode_features(rows):
    columns = []
    for values, categories in zip(rows.T, FEATURES.values()):
        columns += [values == index for index in range(len(categories))] or [values]
    return np.column_stack(columns).astype(float)


def impute_missing(features):
    return np.where(np.isnan(features) & IMPUTE_MISSING, TRAIN_MEANS, features)


X_train, y_train = encode_features(SPLITS["train"]), SPLITS["train"][:, -1]
TRAIN_MEANS = np.nan_to_num(np.nanmean(X_train, axis=0))
model.fit(impute_missing(X_train), y_train, **FIT_ARGUMENTS)
for split, rows in SPLITS.items():
    y_true = rows[:, -1]
    y_pred = predict(impute_missing(encode_features(rows)))
    if np.isnan(y_true).all():
        print(split, [[*CLASSES, None][int(value)] if CLASSES else float(value) for value in y_pred])
    elif CLASSES:
        print(split, "accuracy", np.mean(y_pred == y_true), "Coppice", COPPICE_SCORES[split])
    else:
        print(split, "mse", np.mean((y_pred - y_true) ** 2), "Coppice", COPPICE_SCORES[split])
)";

}  // namespace

Result<SklearnScript> make_sklearn_script(const Run& run, Seed seed, Language language) {
  const ModelSpec& spec = run.get_spec();
  const Schema& schema = run.get_data().schema;
  EstimatorWriter writer(run, language);
  const std::string estimator = writer.format_estimator(spec);
  if (!writer.error.empty()) return make_failure(writer.error);
  const std::string predict_body = format_predict_body(run, writer);
  if (std::ranges::any_of(schema.features, &Feature::categorical))
    writer.add_difference("sklearn.categories"_t);
  // scikit-learn's trees and forests handle missing values like "best_side". Its other models require
  // imputation.
  const std::optional<SklearnEquivalent>& equivalent = get_descriptor(spec.type).sklearn;
  const bool keeps_missing = equivalent && equivalent->accepts_missing_values &&
                             spec.get_value(Setting::Missing, schema.task) == SettingValue("best_side");
  const auto has_missing = [](const DataMatrix* rows) {
    return std::ranges::any_of(rows->values, is_missing);
  };
  if (!keeps_missing && std::ranges::any_of(list_splits(run.get_data()), has_missing))
    writer.add_difference("sklearn.missing"_t);

  SklearnScript script{"# " + "sklearn.heading"_t.translate(language) + "\n"};
  std::string& python = script.python;
  for (const std::string& difference : writer.differences) python += "# - " + difference + "\n";
  python += "import numpy as np\n";
  for (const std::string& line : writer.imports) python += line + "\n";
  python += "\nSEED = " + std::to_string(seed % (Seed{1} << 32)) + "\nmodel = " + estimator +
            "\n\n\ndef predict(features):\n" + predict_body + "\n\n# " +
            "sklearn.about_rows"_t.translate(language) + "\n" + format_python_schema(schema);
  append_rows(run, script);
  python += std::string("IMPUTE_MISSING = ") + (keeps_missing ? "False\n" : "True\n") +
            format_fit_arguments(run, writer.uses_sample_weights) + std::string(kPythonEpilogue);
  return script;
}

}  // namespace coppice
