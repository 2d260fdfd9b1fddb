#include "experiment/json_object_reader.h"

#include <set>

#include "support/numbers.h"

namespace coppice {
namespace {

// A SAX handler that accepts every token and stores the parser's syntax error message.
struct SyntaxValidator : nlohmann::json_sax<Json> {
  std::string error_message;

  bool null() override { return true; }
  bool boolean(bool) override { return true; }
  bool number_integer(number_integer_t) override { return true; }
  bool number_unsigned(number_unsigned_t) override { return true; }
  bool number_float(number_float_t, const string_t&) override { return true; }
  bool string(string_t&) override { return true; }
  bool binary(binary_t&) override { return true; }
  bool start_object(std::size_t) override { return true; }
  bool key(string_t&) override { return true; }
  bool end_object() override { return true; }
  bool start_array(std::size_t) override { return true; }
  bool end_array() override { return true; }
  bool parse_error(std::size_t, const std::string&, const Json::exception& error) override {
    error_message = error.what();
    error_message.erase(0, error_message.find("] ") + 2);
    return false;
  }
};

LocalizedText format_json_value(const Json& value) {
  if (value.is_structured()) return value.is_array() ? "range.list"_t : "range.object"_t;
  return value.dump();
}

}  // namespace

Result<Json> parse_json(std::string_view text) {
  if (SyntaxValidator validator; !Json::sax_parse(text, &validator))
    return make_failure("error.not_json"_t(validator.error_message));
  return Json::parse(text);
}

JsonObjectReader::JsonObjectReader(const Json& read_object, std::string path, LocalizedText& error)
    : object_(&read_object), path_(std::move(path)), error_(&error) {
  if (!read_object.is_object())
    set_error("error.must_be"_t(path_.empty() ? "error.the_experiment"_t : path_, "range.object"_t,
                                format_json_value(read_object)));
}

void JsonObjectReader::set_error(LocalizedText message) {
  if (error_->empty()) *error_ = std::move(message);
}

void JsonObjectReader::reject_value(std::string_view key, const LocalizedText& expected, const Json& value) {
  set_error("error.must_be"_t(get_path(key), expected, format_json_value(value)));
}

std::string JsonObjectReader::get_path(std::string_view key) const {
  return path_ + (path_.empty() || key.empty() ? "" : ".") + std::string(key);
}

const Json* JsonObjectReader::find_value(std::string_view key) {
  if (!std::ranges::contains(known_keys_, key)) known_keys_.emplace_back(key);
  return object_->is_object() && object_->contains(key) ? &(*object_)[key] : nullptr;
}

std::optional<JsonObjectReader> JsonObjectReader::read_object(std::string_view key) {
  const Json* value = find_value(key);
  return value != nullptr ? std::optional(JsonObjectReader(*value, get_path(key), *error_)) : std::nullopt;
}

std::vector<JsonObjectReader> JsonObjectReader::read_objects(std::string_view key) {
  std::vector<JsonObjectReader> items;
  const Json* list = find_value(key);
  if (list == nullptr) return items;
  if (!list->is_array()) reject_value(key, "range.list"_t, *list);
  for (const Json& item : *list)
    items.emplace_back(item, get_path(key) + "[" + std::to_string(items.size()) + "]", *error_);
  return items;
}

std::optional<bool> JsonObjectReader::read_bool(std::string_view key) {
  const Json* value = find_value(key);
  if (value != nullptr && value->is_boolean()) return value->get<bool>();
  if (value != nullptr) reject_value(key, "range.flag"_t, *value);
  return std::nullopt;
}

std::optional<double> JsonObjectReader::read_number(std::string_view key, const NumberRange& range) {
  const Json* value = find_value(key);
  if (value != nullptr && value->is_number() && range.contains(value->get<double>()))
    return value->get<double>();
  if (value != nullptr) reject_value(key, range.format_description(), *value);
  return std::nullopt;
}

std::vector<double> JsonObjectReader::read_numbers(std::string_view key, const NumberRange& range) {
  const Json* list = find_value(key);
  return list != nullptr ? parse_numbers(key, *list, range) : std::vector<double>{};
}

std::vector<double> JsonObjectReader::parse_numbers(std::string_view key, const Json& list,
                                                    const NumberRange& range, bool allow_null) {
  std::vector<double> items;
  if (!list.is_array()) reject_value(key, "range.list"_t, list);
  for (const Json& item : list) {
    if (allow_null && item.is_null()) {
      items.push_back(kMissing);
      continue;
    }
    if (!item.is_number() || !range.contains(item.get<double>())) {
      reject_value(std::string(key) + "[" + std::to_string(items.size()) + "]", range.format_description(),
                   item);
      return {};
    }
    items.push_back(item.get<double>());
  }
  return items;
}

std::optional<std::string> JsonObjectReader::read_string(std::string_view key) {
  const Json* value = find_value(key);
  if (value != nullptr && value->is_string()) return value->get<std::string>();
  if (value != nullptr) reject_value(key, "range.text"_t, *value);
  return std::nullopt;
}

std::optional<std::size_t> JsonObjectReader::read_choice(std::string_view key,
                                                         const std::vector<std::string_view>& names) {
  const std::optional<std::string> name = read_string(key);
  if (!name) return std::nullopt;
  if (const auto found = std::ranges::find(names, *name); found != names.end()) return found - names.begin();
  reject_value(key, "range.one_of"_t(LocalizedText::join({names.begin(), names.end()}, ", ")), *name);
  return std::nullopt;
}

std::string JsonObjectReader::parse_label(std::string_view key, const Json& item,
                                          const LocalizedText& expected) {
  if (item.is_number()) return format_round_trip(item.get<double>());
  if (item.is_string()) return item.get<std::string>();
  reject_value(key, expected, item);
  return "";
}

std::optional<std::string> JsonObjectReader::read_label(std::string_view key) {
  const Json* value = find_value(key);
  return value != nullptr ? std::optional(parse_label(key, *value, "range.text"_t)) : std::nullopt;
}

std::optional<std::vector<std::string>> JsonObjectReader::read_labels(std::string_view key) {
  const Json* list = find_value(key);
  if (list == nullptr) return std::nullopt;
  std::vector<std::string> items;
  const LocalizedText expected = "range.names"_t;
  if (!list->is_array()) reject_value(key, expected, *list);
  for (const Json& item : *list) items.push_back(parse_label(key, item, expected));
  return items;
}

std::optional<std::vector<std::string>> JsonObjectReader::read_unique_labels(std::string_view key) {
  auto items = read_labels(key);
  std::set<std::string> seen;
  for (const std::string& name : items.value_or(std::vector<std::string>{})) {
    if (!seen.insert(name).second) set_error("error.listed_twice"_t(get_path(key), name));
  }
  return items;
}

std::vector<std::uint32_t> JsonObjectReader::read_row_numbers(std::string_view key) {
  constexpr NumberRange kRowNumberRange{.low = 1, .high = 1e9, .is_integer = true};
  std::vector<std::uint32_t> rows;
  const Json* list = find_value(key);
  if (list == nullptr) return rows;
  if (!list->is_array()) reject_value(key, "range.rows"_t, *list);
  for (const Json& item : *list) {
    if (item.is_number() && kRowNumberRange.contains(item.get<double>())) {
      rows.push_back(item.get<std::uint32_t>());
    } else {
      reject_value(key, "range.rows"_t, item);
    }
  }
  return rows;
}

std::vector<double> JsonObjectReader::read_nullable_numbers(std::string_view key, const NumberRange& range) {
  const Json* list = find_value(key);
  return list != nullptr ? parse_numbers(key, *list, range, true) : std::vector<double>{};
}

SettingValue JsonObjectReader::parse_setting(std::string_view key, const Json& json,
                                             const SettingInfo& setting) {
  SettingValue value;
  if (json.is_boolean()) value = json.get<bool>();
  if (json.is_string()) value = json.get<std::string>();
  if (json.is_number())
    value = setting.kind == SettingInfo::Kind::ClassName ? SettingValue(format_round_trip(json.get<double>()))
                                                         : json.get<double>();
  if (json.is_structured()) value = kMissing;  // NaN fails validation for every setting
  if (json.is_object() && setting.kind == SettingInfo::Kind::ChoiceOrWeights) {
    JsonObjectReader weights(json, get_path(key), *error_);
    auto& class_weights = value.emplace<ClassWeights>();
    for (const std::string& name : weights.get_keys())
      class_weights[name] = weights.read_number(name, kClassWeightRange).value_or(1);
  }
  if (const Status status = setting.validate(value); !status) reject_value(key, status.error(), json);
  return value;
}

std::vector<std::string> JsonObjectReader::get_keys() const {
  std::vector<std::string> items;
  if (!object_->is_object()) return items;
  for (const auto& [key, value] : object_->items()) items.push_back(key);
  return items;
}

void JsonObjectReader::reject_unknown_keys() {
  if (!object_->is_object()) return;
  for (const auto& [key, value] : object_->items()) {
    if (!std::ranges::contains(known_keys_, key))
      set_error("error.unknown_key"_t(get_path(key),
                                      LocalizedText::join({known_keys_.begin(), known_keys_.end()}, ", ")));
  }
}

}  // namespace coppice
