#include "document/lesson.h"

#include "support/numbers.h"

namespace coppice {
namespace {

bool is_word_character(char character) {
  return (character >= '0' && character <= '9') || ((character | ' ') >= 'a' && (character | ' ') <= 'z');
}

// Returns the index of the asterisk that closes the emphasis at `begin`, or npos if there is none, as in "x1
// * x2" and "2*3*4".
std::size_t find_emphasis_end(std::string_view text, std::size_t begin) {
  const std::size_t end = text.find_first_of("*\n", begin + 1);
  const bool is_emphasis = end != std::string_view::npos && end > begin + 1 && text[end] == '*' &&
                           text[begin + 1] != ' ' && text[end - 1] != ' ' &&
                           (begin == 0 || !is_word_character(text[begin - 1]));
  return is_emphasis ? end : std::string_view::npos;
}

}  // namespace

std::string Translations::get_source(Language language) const {
  for (const Language candidate : {language, Language::English}) {
    if (const auto entry = by_code.find(std::string(get_language_info(candidate).code));
        entry != by_code.end())
      return entry->second;
  }
  return empty() ? "" : by_code.begin()->second;
}

LocalizedText Translations::get_text(Language language) const {
  const std::string source = get_source(language);
  std::vector<LocalizedText> runs;
  std::size_t copied_end = 0;
  for (std::size_t begin = source.find('*'); begin != std::string::npos;
       begin = source.find('*', std::max(begin + 1, copied_end))) {
    const std::size_t end = find_emphasis_end(source, begin);
    if (end == std::string::npos) continue;
    runs.emplace_back(source.substr(copied_end, begin - copied_end));
    runs.push_back("text.emphasis"_t(source.substr(begin + 1, end - begin - 1)));
    copied_end = end + 1;
  }
  return runs.empty() ? source
                      : LocalizedText::join({LocalizedText::join(runs, ""), source.substr(copied_end)}, "");
}

void LessonQuestion::set_answer_path(std::string path) {
  answer_path = std::move(path);
  const bool is_named_by_user =
      answer_path.starts_with("importance/") || answer_path.contains("/coefficients/");
  kind = is_named_by_user                    ? Kind::Number
         : answer_path.ends_with("/feature") ? Kind::Feature
         : answer_path.ends_with("/prediction") ||
                 (answer_path.contains("/predictions/") && !answer_path.ends_with('#'))
             ? Kind::Prediction
             : Kind::Number;
}

std::size_t Lesson::find_state_step(std::size_t step) const {
  while (step > 0 && steps[step].state.empty()) --step;
  return step;
}

std::optional<StepLayout> Lesson::find_layout(std::size_t step) const {
  while (step > 0 && steps[step].state.empty() && !steps[step].layout) --step;
  return steps[step].layout;
}

std::vector<std::size_t> Lesson::list_question_steps() const {
  std::vector<std::size_t> indices;
  for (std::size_t step = 0; step < steps.size(); ++step) {
    if (steps[step].question) indices.push_back(step);
  }
  return indices;
}

double Lesson::find_max_question_number() const {
  double max_number = 0;
  for (const std::size_t step : list_question_steps()) {
    if (const std::string& name = get_question(step).id; name.starts_with('q'))
      max_number = std::max(max_number, std::floor(parse_number(name.substr(1)).value_or(0)));
  }
  return std::min(max_number, 1e9);
}

const LessonQuestion& Lesson::get_question(std::size_t step) const {
  static const LessonQuestion kNoQuestion;
  const std::optional<LessonQuestion>& question = steps[step].question;
  return question ? *question : kNoQuestion;
}

}  // namespace coppice
