#pragma once

#include "support/localized_text.h"

namespace coppice {

// Why shell/share/link.ts could not decode a link, why it cannot be used, or why a file of submissions cannot
// be read.
enum class LinkErrorCode : std::uint8_t {
  Truncated,
  Damaged,
  NewerVersion,
  TooLarge,
  NotATable,
  DamagedZip,
  LargeFile,
  LargeZip,
  UnreadableFile,
  MissingFile
};

LocalizedText format_link_error(LinkErrorCode code);

}  // namespace coppice
