#pragma once

#include "document/document.h"

namespace coppice {

// Writes a printable HTML file with the data and each visited screen's settings, figures and calculations.
// It trains synchronously, so call it on a worker. `link` may be empty.
Result<std::string> write_report(const Document& document, const std::string& link, Language language);

}  // namespace coppice
