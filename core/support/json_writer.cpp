#include "support/json_writer.h"

#include "support/json.h"
#include "support/numbers.h"

namespace coppice {

JsonWriter& JsonWriter::write_key(std::string_view name) {
  write_value(name);
  buffer_ += ':';
  needs_comma_ = false;
  return *this;
}

void JsonWriter::write_value(double number) {
  write_token(std::isfinite(number) ? format_round_trip(number) : "null");
}

void JsonWriter::write_value(std::string_view text) {
  const auto is_plain_ascii = [](char character) {
    return character >= ' ' && character <= '~' && character != '"' && character != '\\';
  };
  if (std::ranges::all_of(text, is_plain_ascii)) return write_token('"' + std::string(text) + '"');
  write_token(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace));
}

void JsonWriter::open_container(char bracket) {
  write_token({&bracket, 1});
  needs_comma_ = false;
}

void JsonWriter::close_container(char bracket) {
  buffer_ += bracket;
  needs_comma_ = true;
}

void JsonWriter::write_token(std::string_view token) {
  constexpr std::size_t kChunkSize = 1 << 16;
  if (buffer_.size() >= kChunkSize) {
    sink_(buffer_);
    buffer_.clear();
  }
  if (needs_comma_) buffer_ += ',';
  buffer_ += token;
  needs_comma_ = true;
}

std::string write_json_to_string(const std::function<void(JsonWriter&)>& write) {
  std::string text;
  {
    JsonWriter json([&](std::string_view chunk) { text += chunk; });
    write(json);
  }
  text.pop_back();
  return text;
}

}  // namespace coppice
