// The detected import settings of a file, and the options that override them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/localized_text.h"

namespace coppice {

enum class FileFormat : std::uint8_t { Delimited, Arff, Workbook, Orange, Json };

enum class DateOrder : std::uint8_t { DayFirst, MonthFirst, YearFirst };
inline constexpr std::array<std::string_view, 3> kDateOrderNames{"dmy", "mdy", "ymd"};
std::optional<DateOrder> find_date_order(std::string_view name);

// Identifies the file that the page still holds for a table. It is never saved.
struct SourceFileId {
  std::uint32_t file = 0;     // 0 if there is none; the same for every import of one file
  std::uint32_t options = 0;  // the options of one import

  bool operator==(const SourceFileId&) const = default;
};

struct ImportInfo {
  FileFormat format = FileFormat::Delimited;
  std::string encoding;             // a TextDecoder label; empty for a workbook
  std::string separator;            // delimited text only; a space denotes any run of whitespace
  std::vector<std::string> sheets;  // the workbook's non-empty sheets
  std::string sheet;
  bool decimal_comma = false;  // in at least one column
  // Missing-value markers other than the empty cell: the custom list if has_custom_markers, otherwise those
  // found in the file.
  std::vector<std::string> missing_markers;
  bool has_custom_markers = false;
  SourceFileId source;
  std::optional<DateOrder> date_order;  // set if a column has dates such as 01/02/2025
  bool is_date_order_guessed = false;
  bool is_transposed = false;

  void save(ByteWriter& out) const;
  static ImportInfo load(ByteReader& in);
};

// The options that shell/import applies. Empty ones are detected automatically.
struct SplitOptions {
  std::string encoding;
  std::string separator;
  std::string sheet;
};

// Unset options are detected automatically.
struct ImportOptions {
  std::optional<bool> has_header;
  // Replaces the default markers (?, NA and so on) in every column. An empty cell is always missing.
  std::optional<std::vector<std::string>> missing_markers;
  // Selects the decimal mark for columns in which 1,234 or 1.234 is ambiguous.
  std::optional<bool> decimal_comma;
  // Selects the order for columns in which 01/02/2025 is ambiguous.
  std::optional<DateOrder> date_order;
  std::optional<bool> transpose;
};

struct ImportChoice {
  std::string_view value;  // as stored in ImportInfo and accepted by shell/import
  LocalizedText label;
};

// The values that the user can select to override detection.
std::span<const ImportChoice> get_encoding_choices();
std::span<const ImportChoice> get_separator_choices();
std::span<const ImportChoice> get_date_order_choices();  // indexed by DateOrder
// Returns `value` itself if it is not in `choices`.
LocalizedText get_choice_label(std::span<const ImportChoice> choices, std::string_view value);
LocalizedText get_format_label(FileFormat format);

}  // namespace coppice
