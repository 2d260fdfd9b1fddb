// The part of a document that `coppice run` trains and scores: the active screen's finished model.
#pragma once

#include "document/document.h"

namespace coppice {

// On the Voting screen, returns a committee with its enabled members, weights and selected rule.
ModelSpec make_displayed_model_spec(const Document& document);

// Has the tables that the data uses. `schema` is null if the data is invalid.
Experiment make_displayed_experiment(const Document& document, const Schema* schema);

// The inverse: shows `experiment`'s model, finished, on the screen for its type.
void display_experiment(Document& document, const Experiment& experiment);

Screen get_screen_for_model(ModelType type);

}  // namespace coppice
