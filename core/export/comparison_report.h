// The output of `coppice compare`. `study` must have finished.
#pragma once

#include "experiment/comparison_study.h"

namespace coppice {

void write_comparison_json(const ComparisonStudy& study, const Sink& sink);
void write_comparison_text(const ComparisonStudy& study, const Sink& sink);

}  // namespace coppice
