// Binary serialization by memcpy, for transfer between instances of the same module. The format is never
// persisted.
#pragma once

#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace coppice {

class ByteWriter {
 public:
  template <class... Values>
  void operator()(const Values&... values) {
    (write(values), ...);
  }
  void reserve(std::size_t byte_count) { bytes_.reserve(byte_count); }
  [[nodiscard]] std::string take_bytes() { return std::move(bytes_); }

 private:
  template <class Value>
  void write(const Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
      bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (std::is_trivially_copyable_v<typename Value::value_type>) {
      write(value.size());
      bytes_.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof value[0]);
    } else {
      write(value.size());
      for (const auto& item : value) write(item);
    }
  }

  std::string bytes_;
};

class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : remaining_(bytes) {}

  template <class... Values>
  void operator()(Values&... values) {
    (read(values), ...);
  }
  template <class Value>
  Value read_value() {
    Value value{};
    read(value);
    return value;
  }
  [[nodiscard]] bool is_at_end() const { return remaining_.empty(); }

 private:
  template <class Value>
  void read(Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
      read_bytes(&value, sizeof value);
    } else if constexpr (std::is_trivially_copyable_v<typename Value::value_type>) {
      value.resize(read_value<std::size_t>());
      if (!value.empty()) read_bytes(value.data(), value.size() * sizeof value[0]);
    } else {
      value.resize(read_value<std::size_t>());
      for (auto& item : value) read(item);
    }
  }

  void read_bytes(void* destination, std::size_t size) {
    std::memcpy(destination, remaining_.data(), size);
    remaining_.remove_prefix(size);
  }

  std::string_view remaining_;
};

}  // namespace coppice
