#include <emscripten/bind.h>

#include "document/link_error.h"

namespace coppice {

EMSCRIPTEN_BINDINGS(link) {
  emscripten::enum_<LinkErrorCode>("LinkErrorCode")
      .value("Truncated", LinkErrorCode::Truncated)
      .value("Damaged", LinkErrorCode::Damaged)
      .value("NewerVersion", LinkErrorCode::NewerVersion)
      .value("TooLarge", LinkErrorCode::TooLarge)
      .value("NotATable", LinkErrorCode::NotATable)
      .value("DamagedZip", LinkErrorCode::DamagedZip)
      .value("LargeFile", LinkErrorCode::LargeFile)
      .value("LargeZip", LinkErrorCode::LargeZip)
      .value("UnreadableFile", LinkErrorCode::UnreadableFile)
      .value("MissingFile", LinkErrorCode::MissingFile);
  emscripten::function(
      "formatLinkError(code)", +[](LinkErrorCode code) { return format_link_error(code).to_english(); });
}

}  // namespace coppice
