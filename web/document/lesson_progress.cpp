#include "document/lesson_progress.h"

#include <cstdlib>

#include "support/strings.h"

namespace coppice {

std::size_t get_completed_step_count(const std::string& progress, const std::string& lesson_id) {
  for (const std::string& entry : split_string(progress, {","})) {
    if (entry.starts_with(lesson_id + "=")) return std::strtoul(&entry[lesson_id.size() + 1], nullptr, 10);
  }
  return 0;
}

std::string record_completed_steps(const std::string& progress, const std::string& lesson_id,
                                   std::size_t count) {
  if (count <= get_completed_step_count(progress, lesson_id)) return progress;
  std::string updated = lesson_id + "=" + std::to_string(count);
  for (const std::string& entry : split_string(progress, {","})) {
    if (!entry.starts_with(lesson_id + "=")) updated += "," + entry;
  }
  return updated;
}

}  // namespace coppice
