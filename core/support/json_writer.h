// A streaming JSON writer: a full report can be much larger than the model it describes, and a deep tree
// would overflow the stack of a recursive serializer.
#pragma once

#include <concepts>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace coppice {

using Sink = std::function<void(std::string_view)>;

class JsonWriter {
 public:
  explicit JsonWriter(Sink sink) : sink_(std::move(sink)) {}
  JsonWriter(const JsonWriter&) = delete;
  JsonWriter& operator=(const JsonWriter&) = delete;
  ~JsonWriter() { sink_(buffer_ + "\n"); }

  void begin_object() { open_container('{'); }
  void end_object() { close_container('}'); }
  void begin_array() { open_container('['); }
  void end_array() { close_container(']'); }
  JsonWriter& write_key(std::string_view name);

  void write_null() { write_token("null"); }
  // NaN and infinity are written as null.
  void write_value(double number);
  void write_value(std::string_view text);
  void write_value(const char* text) { write_value(std::string_view(text)); }
  void write_value(bool flag) { write_token(flag ? "true" : "false"); }
  template <std::integral Count>
  void write_value(Count count) {
    write_token(std::to_string(count));
  }

  // `json` is one complete value.
  void write_raw(std::string_view json) { write_token(json); }

  template <class Items>
  void write_array(const Items& items) {
    begin_array();
    for (const auto& item : items) write_value(item);
    end_array();
  }

 private:
  void open_container(char bracket);
  void close_container(char bracket);
  void write_token(std::string_view token);

  Sink sink_;
  std::string buffer_;
  bool needs_comma_ = false;
};

// Returns the output of `write` as a string, without the trailing newline.
std::string write_json_to_string(const std::function<void(JsonWriter&)>& write);

}  // namespace coppice
