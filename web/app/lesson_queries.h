// Questions about a lesson that need its models trained. A worker answers them in batches, so the page never
// waits.
#pragma once

#include <set>

#include "document/lesson.h"
#include "grading/expected_answer.h"

namespace coppice {

struct LessonQuery {
  enum class Kind : std::uint8_t {
    Key,         // an AnswerKey
    Visibility,  // the same, with ExpectedAnswer::is_visible
    Values,      // see find_step_values()
  };

  Kind kind = Kind::Key;
  std::string student_id;
  std::size_t step = 0;
  std::string text;
  std::string focus;

  auto operator<=>(const LessonQuery&) const = default;
};

class LessonQueryCache {
 public:
  // Returns null, and queues the query, until its reply has arrived. The result is valid until
  // receive_reply().
  const std::vector<ExpectedAnswer>* find_answers(const Lesson& lesson, const LessonQuery& query);
  // Removes a batch from the queue. Returns an empty string if that is empty.
  std::string take_request();
  void receive_reply(std::string_view reply);
  // After a worker's failure, lets find_answers() queue the unanswered queries again.
  void forget_requests();

 private:
  struct LessonQueries {
    std::string lesson_json;
    std::set<LessonQuery> known;
    std::vector<LessonQuery> queue;
    std::map<LessonQuery, std::vector<ExpectedAnswer>> answers;
    std::size_t last_use = 0;
  };

  std::map<std::size_t, LessonQueries> by_answer_hash_;
  std::size_t use_count_ = 0;
};

// The worker's side: returns the reply to a request.
std::string answer_lesson_queries(std::string_view request);

}  // namespace coppice
