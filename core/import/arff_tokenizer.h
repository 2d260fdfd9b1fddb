// Tokenizes one line of an ARFF file by the rules of Weka's tokenizer.
#pragma once

#include <string>
#include <string_view>

#include "support/result.h"

namespace coppice {

class ArffTokenizer {
 public:
  struct Token {
    std::string text;
    bool quoted = false;
  };

  ArffTokenizer(std::string_view text, std::size_t line_number)
      : remaining_(text), line_number_(line_number) {}

  [[nodiscard]] std::size_t get_line_number() const { return line_number_; }
  // Skips whitespace and returns whether the rest of the line is empty or a comment.
  bool is_at_end();
  // Consumes the next character if it equals `expected`, and returns whether it did.
  bool consume_char(char expected);
  // Reads a quoted or unquoted token. Fails at a delimiter or at the end of the line.
  Result<Token> read_token();
  // Returns a syntax error that quotes the remaining input.
  LocalizedText make_syntax_error();

 private:
  Result<Token> read_quoted_token();

  std::string_view remaining_;
  std::size_t line_number_;
};

}  // namespace coppice
