// Formats models and settings.
#pragma once

#include "experiment/model_format.h"

namespace coppice {

// Formats the model type with all relevant settings.
LocalizedText describe_model(const ModelSpec& spec, const Schema& schema);
LocalizedText get_setting_label(ModelType type, Setting setting);

// Resolves `spec` for `schema`, falling back to the default tree if `spec` is invalid.
std::shared_ptr<const ModelParams> resolve_or_default(const ModelSpec& spec, const Schema& schema);

}  // namespace coppice
