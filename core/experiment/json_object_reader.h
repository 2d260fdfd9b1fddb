// A validating JSON object reader with localized error messages. This header is slow to compile.
#pragma once

#include "experiment/settings.h"
#include "support/json.h"

namespace coppice {

inline constexpr NumberRange kIndexRange{.low = 0, .high = 1e9, .is_integer = true};
inline constexpr NumberRange kWeightRange{.low = 0, .high = 1e100};

Result<Json> parse_json(std::string_view text);

// Nested readers share `error`, which stores the first error found in the document.
class JsonObjectReader {
 public:
  JsonObjectReader(const Json& read_object, std::string path, LocalizedText& error);

  void set_error(LocalizedText message);
  [[nodiscard]] bool has_error() const { return !error_->empty(); }
  void reject_value(std::string_view key, const LocalizedText& expected, const Json& value);
  [[nodiscard]] std::string get_path(std::string_view key) const;

  // Unlike the others, this does not make `key` a known key.
  [[nodiscard]] bool has_key(std::string_view key) const { return object_->contains(key); }
  // These return nullptr, nullopt or an empty vector if `key` is absent.
  const Json* find_value(std::string_view key);
  std::optional<JsonObjectReader> read_object(std::string_view key);
  std::vector<JsonObjectReader> read_objects(std::string_view key);
  std::optional<bool> read_bool(std::string_view key);
  std::optional<double> read_number(std::string_view key, const NumberRange& range);
  std::vector<double> read_numbers(std::string_view key, const NumberRange& range);
  // A JSON null is read as kMissing.
  std::vector<double> read_nullable_numbers(std::string_view key, const NumberRange& range);
  std::optional<std::string> read_string(std::string_view key);
  // Returns the index in `names` of the string at `key`.
  std::optional<std::size_t> read_choice(std::string_view key, const std::vector<std::string_view>& names);
  // Reads a column name or class label. A number is converted to its shortest round-trip string.
  std::optional<std::string> read_label(std::string_view key);
  std::optional<std::vector<std::string>> read_labels(std::string_view key);
  // Like read_labels(), but a duplicate is an error.
  std::optional<std::vector<std::string>> read_unique_labels(std::string_view key);
  std::vector<std::uint32_t> read_row_numbers(std::string_view key);

  std::vector<double> parse_numbers(std::string_view key, const Json& list, const NumberRange& range,
                                    bool allow_null = false);
  SettingValue parse_setting(std::string_view key, const Json& json, const SettingInfo& setting);
  [[nodiscard]] std::vector<std::string> get_keys() const;

  // Reports an error for any key that has not been read. Call after all reads.
  void reject_unknown_keys();

 private:
  std::string parse_label(std::string_view key, const Json& item, const LocalizedText& expected);

  const Json* object_;
  std::string path_;
  LocalizedText* error_;
  std::vector<std::string> known_keys_;
};

}  // namespace coppice
