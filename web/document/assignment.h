#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace coppice {

// The instructions and access restrictions that a teacher adds to a link.
struct AssignmentConfig {
  enum class Area : std::uint8_t { Data, Model, Screens, Calculations };
  enum class Access : std::uint8_t { Open, Locked, Hidden };
  static constexpr std::array<std::string_view, 4> kAreaNames{"data", "model", "screens", "working"};

  std::string title;
  std::string instructions;
  std::array<Access, kAreaNames.size()> access{};

  bool operator==(const AssignmentConfig&) const = default;
  [[nodiscard]] bool is_too_long() const { return title.size() + instructions.size() > 20'000; }
  [[nodiscard]] bool is_open(Area area) const { return get_access(area) == Access::Open; }
  [[nodiscard]] bool is_hidden(Area area) const { return get_access(area) == Access::Hidden; }
  [[nodiscard]] Access get_access(Area area) const { return access[static_cast<std::size_t>(area)]; }
};

using Area = AssignmentConfig::Area;

}  // namespace coppice
