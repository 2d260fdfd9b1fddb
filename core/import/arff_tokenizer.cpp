#include "import/arff_tokenizer.h"

#include <algorithm>

#include "import/quoting.h"

namespace coppice {
namespace {

bool is_arff_whitespace(char byte) { return byte == ' ' || byte == '\t' || byte == '\r'; }

bool is_arff_delimiter(char byte) {
  return is_arff_whitespace(byte) || byte == ',' || byte == '{' || byte == '}' || byte == '%';
}

char unescape_char(char character) {
  if (character == 'n') return '\n';
  if (character == 't') return '\t';
  return character == 'r' ? '\r' : character;
}

}  // namespace

bool ArffTokenizer::is_at_end() {
  while (!remaining_.empty() && is_arff_whitespace(remaining_.front())) remaining_.remove_prefix(1);
  return remaining_.empty() || remaining_.front() == '%';
}

bool ArffTokenizer::consume_char(char expected) {
  if (is_at_end() || remaining_.front() != expected) return false;
  remaining_.remove_prefix(1);
  return true;
}

Result<ArffTokenizer::Token> ArffTokenizer::read_token() {
  if (is_at_end() || is_arff_delimiter(remaining_.front())) return make_failure(make_syntax_error());
  if (remaining_.front() == '\'' || remaining_.front() == '"') return read_quoted_token();
  Token token{.text = std::string(remaining_.begin(), std::ranges::find_if(remaining_, is_arff_delimiter))};
  remaining_.remove_prefix(token.text.size());
  return token;
}

Result<ArffTokenizer::Token> ArffTokenizer::read_quoted_token() {
  Token token{.quoted = true};
  for (std::size_t index = 1; index < remaining_.size(); ++index) {
    if (remaining_[index] == remaining_.front()) {
      remaining_.remove_prefix(index + 1);
      return token;
    }
    const bool is_escape = remaining_[index] == '\\' && index + 1 < remaining_.size();
    token.text += is_escape ? unescape_char(remaining_[++index]) : remaining_[index];
  }
  return make_failure("arff.unclosed_quote"_t(line_number_));
}

LocalizedText ArffTokenizer::make_syntax_error() {
  return is_at_end() ? "arff.ends_early"_t(line_number_)
                     : "arff.unexpected"_t(line_number_, quote_text(remaining_));
}

}  // namespace coppice
