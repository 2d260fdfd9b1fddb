#include "document/link_error.h"

#include <utility>

namespace coppice {

LocalizedText format_link_error(LinkErrorCode code) {
  switch (code) {
    case LinkErrorCode::Truncated:
      return "link.cut_off"_t;
    case LinkErrorCode::Damaged:
      return "link.damaged"_t;
    case LinkErrorCode::NewerVersion:
      return "link.newer"_t;
    case LinkErrorCode::TooLarge:
      return "link.too_large"_t;
    case LinkErrorCode::NotATable:
      return "link.not_a_table"_t;
    case LinkErrorCode::DamagedZip:
      return "submission.damaged_zip"_t;
    case LinkErrorCode::LargeFile:
      return "submission.large_file"_t;
    case LinkErrorCode::LargeZip:
      return "submission.large_zip"_t;
    case LinkErrorCode::UnreadableFile:
      return "submission.unreadable_file"_t;
    case LinkErrorCode::MissingFile:
      return "submission.missing_file"_t;
  }
  std::unreachable();
}

}  // namespace coppice
