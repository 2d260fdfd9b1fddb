// How many steps of each lesson a student has completed, as the text that the browser stores: "ID=COUNT,…".
#pragma once

#include <string>

namespace coppice {

inline constexpr const char* kLessonProgressPreference = "lessons";

std::size_t get_completed_step_count(const std::string& progress, const std::string& lesson_id);
// The count never decreases.
std::string record_completed_steps(const std::string& progress, const std::string& lesson_id,
                                   std::size_t count);

}  // namespace coppice
