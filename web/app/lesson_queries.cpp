#include "app/lesson_queries.h"

#include "app/answer_visibility.h"
#include "document/lesson_file.h"
#include "grading/answer_key.h"

namespace coppice {
namespace {

void transfer_query(auto& archive, auto& query) {
  archive(query.kind, query.student_id, query.step, query.text, query.focus);
}

void save_answer(ByteWriter& out, const ExpectedAnswer& answer) {
  out(answer.path, answer.numbers, answer.names, answer.is_visible, answer.calculation.size());
  for (const LocalizedText& line : answer.calculation) line.save(out);
  answer.description.save(out);
  answer.error.save(out);
}

ExpectedAnswer load_answer(ByteReader& in) {
  ExpectedAnswer answer;
  in(answer.path, answer.numbers, answer.names, answer.is_visible);
  answer.calculation.resize(in.read_value<std::size_t>());
  for (LocalizedText& line : answer.calculation) line = LocalizedText::load(in);
  answer.description = LocalizedText::load(in);
  answer.error = LocalizedText::load(in);
  return answer;
}

std::vector<ExpectedAnswer> answer_query(const Lesson& lesson, const LessonQuery& query) {
  if (query.kind == LessonQuery::Kind::Values)
    return find_step_values(lesson, query.step, query.student_id, query.text, query.focus);
  AnswerKey key = compute_answer_key(lesson, query.student_id);
  if (query.kind == LessonQuery::Kind::Visibility) mark_visible_answers(lesson, query.student_id, key);
  return key;
}

}  // namespace

const std::vector<ExpectedAnswer>* LessonQueryCache::find_answers(const Lesson& lesson,
                                                                  const LessonQuery& query) {
  LessonQueries& queries = by_answer_hash_[lesson.answer_hash];
  queries.last_use = ++use_count_;
  if (queries.lesson_json.empty()) queries.lesson_json = lesson.json;
  const bool has_paths = std::ranges::any_of(lesson.steps, [](const LessonStep& step) {
    return step.question && !step.question->answer_path.empty();
  });
  if (!has_paths && query.kind != LessonQuery::Kind::Values)
    queries.answers.try_emplace(query, lesson.steps.size());
  if (const auto found = queries.answers.find(query); found != queries.answers.end()) return &found->second;
  if (queries.known.insert(query).second) queries.queue.push_back(query);
  return nullptr;
}

std::string LessonQueryCache::take_request() {
  constexpr std::size_t kMaxLessons = 3;
  constexpr std::size_t kBatchSize = 40;
  const auto get_last_use = [](const auto& entry) { return entry.second.last_use; };
  // Each edit of a draft leaves an older version behind.
  while (by_answer_hash_.size() > kMaxLessons)
    by_answer_hash_.erase(std::ranges::min_element(by_answer_hash_, {}, get_last_use));
  if (by_answer_hash_.empty()) return {};
  auto& [hash, queries] = *std::ranges::max_element(by_answer_hash_, {}, get_last_use);
  if (queries.queue.empty()) return {};
  const std::size_t count = std::min(queries.queue.size(), kBatchSize);
  ByteWriter out;
  out(hash, queries.lesson_json);
  for (const LessonQuery& query : std::span(queries.queue).first(count)) transfer_query(out, query);
  queries.queue.erase(queries.queue.begin(), queries.queue.begin() + static_cast<std::ptrdiff_t>(count));
  return out.take_bytes();
}

void LessonQueryCache::receive_reply(std::string_view reply) {
  ByteReader in(reply);
  const auto entry = by_answer_hash_.find(in.read_value<std::size_t>());
  while (entry != by_answer_hash_.end() && !in.is_at_end()) {
    LessonQuery query;
    transfer_query(in, query);
    std::vector<ExpectedAnswer>& answers = entry->second.answers[query];
    answers.resize(in.read_value<std::size_t>());
    for (ExpectedAnswer& answer : answers) answer = load_answer(in);
  }
}

void LessonQueryCache::forget_requests() {
  for (auto& [hash, queries] : by_answer_hash_) {
    queries.known.clear();
    queries.queue.clear();
  }
}

std::string answer_lesson_queries(std::string_view request) {
  ByteReader in(request);
  ByteWriter out;
  out(in.read_value<std::size_t>());
  const LessonPtr lesson = parse_lesson(in.read_value<std::string>()).value();
  while (!in.is_at_end()) {
    LessonQuery query;
    transfer_query(in, query);
    transfer_query(out, query);
    const std::vector<ExpectedAnswer> answers = answer_query(*lesson, query);
    out(answers.size());
    for (const ExpectedAnswer& answer : answers) save_answer(out, answer);
  }
  return out.take_bytes();
}

}  // namespace coppice
