// Parses arbitrary bytes as a project. If its models are cheap to train, trains them and checks that the
// serialized project parses again.
#include <cstdlib>

#include "app/app.h"
#include "document/actions/document_actions.h"
#include "document/project.h"
#include "features/voting/voting_screen.h"
#include "fuzz/fuzz_targets.h"

namespace coppice {
namespace {

// Estimates the number of base model fits that `spec` requires.
double estimate_fit_count(const ModelSpec& spec) {
  const auto get_multiplier = [&](Setting setting) {
    const SettingValue value = spec.get_value(setting, Task::Classification);
    if (!get_info(setting).applies_to(spec.type)) return 1.0;
    return std::holds_alternative<double>(value) ? std::get<double>(value) : 50;
  };
  double fits_per_member = has_base_estimator(spec.type) ? estimate_fit_count(spec.get_base()) : 1;
  for (const auto* nested_specs : {&spec.members, &spec.meta_override}) {
    for (const ModelSpec& model : *nested_specs) fits_per_member += estimate_fit_count(model);
  }
  return fits_per_member * get_multiplier(Setting::Size) * get_multiplier(Setting::Hidden) *
         get_multiplier(Setting::Trials) * get_multiplier(Setting::Folds);
}

bool is_cheap_to_train(const Document& document) {
  double fit_count = estimate_fit_count(document.get_model_spec());
  if (document.screen == Screen::Voting) fit_count += estimate_fit_count(document.voting.stacking);
  if (document.screen == Screen::Compare) {
    const ComparisonConfig& config = document.compare;
    for (const ModelSpec& model : config.pinned_models)
      fit_count += estimate_fit_count(model) * (config.fold_count + config.resample_count);
    const auto is_expensive = [](const ParamGridAxis& axis) {
      return axis.setting == Setting::Size || axis.setting >= Setting::Trials;
    };
    if (std::ranges::any_of(config.grid_axes, is_expensive)) return false;
  }
  const bool has_few_rows = document.data.size <= 40 || !document.data.file.empty() ||
                            document.data.builtin_id.starts_with("water") ||
                            document.data.builtin_id.starts_with("ten");
  return fit_count <= 200 && has_few_rows;
}

void check_project_round_trip(std::string_view text) {
  Result<Document> document = read_project(text);
  if (!document) return;
  HeadlessApp app;
  app.dispatch(ReplaceDocument{std::move(*document)});
  if (!is_cheap_to_train(app.get_document())) return;
  app.run_until_idle();
  if (app.get_document().screen == Screen::Voting && app.get_screen() != nullptr) {
    if (VotingViewModel* voting = app.get_screen<VotingScreen>()->get_view_model())
      voting->find_disagreement_rows(std::nullopt, app.budget);
  }
  if (!read_project(write_project(app.get_document(), app.get_valid_schema(), ProjectPurpose::Sharing)))
    std::abort();
}

}  // namespace

void fuzz_project(std::string_view bytes) { check_project_round_trip(bytes); }

}  // namespace coppice
