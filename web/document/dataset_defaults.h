// Default settings for a newly opened table.
#pragma once

#include "document/document.h"
#include "experiment/prepared_data.h"

namespace coppice {

// Returns each feature's median or mode over `rows`, or over all training rows if `rows` is empty.
std::vector<double> compute_median_row(const Dataset& data, std::span<const RowId> rows = {});

// Returns the two most important features of a depth-3 tree.
PlotAxes select_plot_features(const Dataset& data);

// Small, textbook-sized tables get no test split; larger ones hold out 30%.
SplitSpec get_default_split(const Table& table);

// Returns ID3 if most features are categorical, as in textbook datasets, and otherwise CART.
ModelType get_default_tree_type(const Schema& schema);

}  // namespace coppice
