#include "data/formula.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "data/value_format.h"
#include "support/numbers.h"

namespace coppice {
namespace {

struct Token {
  enum class Kind : std::uint8_t { Column, Word, Text, Symbol, End };
  Kind kind;
  std::string_view text;  // without brackets or quotes
  std::size_t begin;      // byte offsets in the formula
  std::size_t end;
};

// Each symbol's other spellings include those that a Chinese input method types.
constexpr std::pair<std::string_view, std::string_view> kSymbolSpellings[] = {
    {"＜＝", "<="}, {"＞＝", ">="}, {"！＝", "!="}, {"<=", "<="}, {">=", ">="}, {"==", "="}, {"!=", "!="},
    {"<>", "!="},   {"**", "^"},    {"≤", "<="},    {"≥", ">="},  {"≠", "!="},  {"×", "*"},  {"÷", "/"},
    {"−", "-"},     {"（", "("},    {"）", ")"},    {"，", ","},  {"＝", "="},  {"＞", ">"}, {"＜", "<"},
    {"＋", "+"},    {"－", "-"},    {"＊", "*"},    {"／", "/"},  {"＾", "^"}};
constexpr std::pair<std::string_view, std::string_view> kQuotePairs[] = {
    {"[", "]"}, {"\"", "\""}, {"'", "'"}, {"“", "”"}};

const auto* find_prefix(const auto& pairs, std::string_view text) {
  const auto match =
      std::ranges::find_if(pairs, [&](const auto& pair) { return text.starts_with(pair.first); });
  return match != std::end(pairs) ? match : nullptr;
}

bool starts_with_word(std::string_view text) {
  if (text.empty() || find_prefix(kSymbolSpellings, text) != nullptr ||
      find_prefix(kQuotePairs, text) != nullptr)
    return false;
  const auto character = static_cast<unsigned char>(text.front());
  return character >= 0x80 || std::isalnum(character) != 0 || character == '_' || character == '.';
}

// A column's name needs no brackets even if it has spaces or symbols: the longest matching one wins.
Token read_token(std::string_view formula, std::size_t begin, std::span<const std::string> names) {
  using enum Token::Kind;
  begin = std::min(formula.find_first_not_of(' ', begin), formula.size());
  const std::string_view rest = formula.substr(begin);
  if (rest.empty()) return {End, {}, begin, begin};
  std::size_t length = 0;
  for (const std::string& name : names) {
    if (rest.starts_with(name) && !starts_with_word(rest.substr(name.size())) && !parse_number(name))
      length = std::max(length, name.size());
  }
  if (length > 0) return {Column, rest.substr(0, length), begin, begin + length};
  if (const auto* quotes = find_prefix(kQuotePairs, rest)) {
    const std::size_t start = quotes->first.size();
    if (const std::size_t close = rest.find(quotes->second, start); close != std::string_view::npos)
      return {rest.front() == '[' ? Column : Text, rest.substr(start, close - start), begin,
              begin + close + quotes->second.size()};
  }
  if (const auto* spelling = find_prefix(kSymbolSpellings, rest))
    return {Symbol, spelling->second, begin, begin + spelling->first.size()};
  while (starts_with_word(rest.substr(length))) ++length;
  // A date needs no quotes. Nobody means 2025-03-01 as a subtraction.
  const std::string_view date = rest.substr(0, rest.find_first_not_of("0123456789-/"));
  if (date.size() >= 8 && date.find_first_of("-/") == 4 && date.find_last_of("-/") > 4 &&
      parse_user_value(kDateFormat, date))
    return {Text, date, begin, begin + date.size()};
  // The sign of an exponent, as in 1e-3.
  if (length > 1 && length + 1 < rest.size() && parse_number(rest.substr(0, length + 2))) {
    for (++length; starts_with_word(rest.substr(length));) ++length;
  }
  return {length > 0 ? Word : Symbol, rest.substr(0, std::max<std::size_t>(length, 1)), begin,
          begin + std::max<std::size_t>(length, 1)};
}

std::vector<Token> read_tokens(std::string_view formula, std::span<const std::string> names) {
  std::vector tokens{read_token(formula, 0, names)};
  while (tokens.back().kind != Token::Kind::End)
    tokens.push_back(read_token(formula, tokens.back().end, names));
  return tokens;
}

struct Operator {
  std::string_view name;
  int precedence;
  double (*apply)(double, double);
};

constexpr int kComparisonPrecedence = 3;
constexpr int kPowerPrecedence = 6;
constexpr Operator kOperators[] = {
    {"or", 1, [](double a, double b) -> double { return a != 0 || b != 0; }},
    {"and", 2, [](double a, double b) -> double { return a != 0 && b != 0; }},
    {"=", kComparisonPrecedence, [](double a, double b) -> double { return a == b; }},
    {"!=", kComparisonPrecedence, [](double a, double b) -> double { return a != b; }},
    {"<", kComparisonPrecedence, [](double a, double b) -> double { return a < b; }},
    {"<=", kComparisonPrecedence, [](double a, double b) -> double { return a <= b; }},
    {">", kComparisonPrecedence, [](double a, double b) -> double { return a > b; }},
    {">=", kComparisonPrecedence, [](double a, double b) -> double { return a >= b; }},
    {"+", 4, [](double a, double b) { return a + b; }},
    {"-", 4, [](double a, double b) { return a - b; }},
    {"*", 5, [](double a, double b) { return a * b; }},
    {"/", 5, [](double a, double b) { return a / b; }},
    {"^", kPowerPrecedence, [](double a, double b) { return std::pow(a, b); }}};

constexpr std::pair<std::string_view, double (*)(double)> kFunctions[] = {
    {"abs", [](double x) { return std::abs(x); }},
    {"exp", [](double x) { return std::exp(x); }},
    {"ln", [](double x) { return std::log(x); }},
    {"log10", [](double x) { return std::log10(x); }},
    {"log2", [](double x) { return std::log2(x); }},
    {"missing", [](double x) -> double { return is_missing(x); }},
    {"round", [](double x) { return std::round(x); }},
    {"sqrt", [](double x) { return std::sqrt(x); }}};

// Parses by precedence climbing, and evaluates each subexpression for all rows at once.
class FormulaEvaluator {
 public:
  FormulaEvaluator(std::string_view formula, const Table& table, bool is_main_table)
      : formula_(formula),
        table_(&table),
        is_main_table_(is_main_table),
        tokens_(read_tokens(formula, table.list_column_names())) {}

  Result<std::vector<double>> evaluate() {
    Operand result = read_expression(0);
    require_numbers(result);
    if (peek_token().kind != Token::Kind::End) set_unexpected_error(peek_token());
    if (!error_.empty()) return make_failure(error_);
    return std::move(result.values);
  }

 private:
  struct Operand {
    Token token;  // the first
    std::vector<double> values;
    const Column* column = nullptr;  // set if the operand is just that column
    bool is_text = false;            // a text literal, whose `values` depend on what it is compared with
  };

  [[nodiscard]] const Token& peek_token() const { return tokens_[std::min(position_, tokens_.size() - 1)]; }
  [[nodiscard]] bool is_next(std::string_view name) const {
    return peek_token().text == name && peek_token().kind != Token::Kind::Column &&
           peek_token().kind != Token::Kind::Text;
  }

  void set_error(const Token& token, const LocalizedText& cause) {
    const auto is_lead_byte = [](char byte) { return (byte & 0xC0) != 0x80; };
    if (error_.empty())
      error_ =
          "formula.error"_t(1 + std::ranges::count_if(formula_.substr(0, token.begin), is_lead_byte), cause);
  }
  void set_unexpected_error(const Token& token) {
    set_error(token,
              token.kind == Token::Kind::End ? "formula.incomplete"_t : "formula.unexpected"_t(token.text));
  }
  void require_symbol(std::string_view name) {
    is_next(name) ? void(++position_) : set_error(peek_token(), "formula.expected"_t(name));
  }
  void require_numbers(const Operand& operand) {
    if (operand.is_text || (operand.column != nullptr && operand.column->is_categorical()))
      set_error(operand.token, "formula.not_numeric"_t(operand.token.text));
  }

  static Operand apply_function(const Token& token, Operand argument, double (*function)(double)) {
    for (double& value : argument.values) value = std::isfinite(value = function(value)) ? value : kMissing;
    return {token, std::move(argument.values)};
  }

  Operand read_operand() {
    const Token token = peek_token();
    const bool is_negation = is_next("-");
    const bool is_inversion = is_next("not");
    const bool is_group = is_next("(");
    ++position_;
    if (is_negation || is_inversion) {
      const Operand operand = read_expression(is_negation ? kPowerPrecedence : kComparisonPrecedence);
      require_numbers(operand);
      return apply_function(
          token, operand, is_negation ? +[](double x) { return 0 - x; } : +[](double x) {
            return is_missing(x) ? x : static_cast<double>(x == 0);
          });
    }
    if (is_group) {
      Operand operand = read_expression(0);
      require_symbol(")");
      return operand;
    }
    if (const auto index = token.kind == Token::Kind::Column ? table_->find_column(token.text) : std::nullopt)
      return {token, table_->columns[*index].values, &table_->columns[*index]};
    const auto* function =
        std::ranges::find(kFunctions, token.text, [](const auto& entry) { return entry.first; });
    if (token.kind == Token::Kind::Word && function != std::end(kFunctions)) {
      require_symbol("(");
      const Operand argument = read_expression(0);
      if (token.text != "missing") require_numbers(argument);
      require_symbol(")");
      return apply_function(token, argument, function->second);
    }
    const std::optional<double> number =
        token.kind == Token::Kind::Word ? parse_number(token.text) : std::nullopt;
    if (token.kind == Token::Kind::Symbol || token.kind == Token::Kind::End) {
      set_unexpected_error(token);
    } else if (token.kind != Token::Kind::Text && !number) {
      set_error(token, (is_next("(") ? "formula.no_function"_t : "formula.no_column"_t)(token.text));
    }
    return {token, std::vector(table_->row_count, number.value_or(kMissing)), nullptr,
            token.kind == Token::Kind::Text};
  }

  // Turns a literal that is compared with `other` into that column's category index, date or other value.
  void resolve_literal(Operand& literal, const Operand& other) {
    if (other.column == nullptr || literal.column != nullptr) return;
    const std::vector<std::string> categories =
        other.column->is_categorical() ? other.column->categories : list_ordinal_levels(other.column->format);
    const std::string_view text = literal.token.text;
    std::optional<double> value;
    if (other.column->is_categorical() || !categories.empty()) {
      if (!literal.is_text && !parse_number(text)) return;
      value = std::ranges::find(categories, text) - categories.begin();
      if (is_main_table_ && !std::ranges::contains(categories, text))
        set_error(literal.token, "formula.no_category"_t(other.column->name, text));
    } else if (literal.is_text) {
      value = parse_user_value(other.column->format, text);
    }
    if (!value) return;
    std::ranges::fill(literal.values, *value);
    literal.is_text = false;
    is_literal_resolved_ = true;
  }

  Operand read_expression(int min_precedence) {
    constexpr int kMaxDepth = 40;
    if (++depth_ > kMaxDepth) set_error(peek_token(), "formula.too_deep"_t);
    Operand left = error_.empty() ? read_operand() : Operand{peek_token()};
    bool is_comparison = false;
    while (error_.empty()) {
      const auto* operation =
          std::ranges::find_if(kOperators, [&](const Operator& entry) { return is_next(entry.name); });
      if (operation == std::end(kOperators) || operation->precedence < min_precedence) break;
      // `3 < x < 8` would compare 0 or 1 with 8.
      if (std::exchange(is_comparison, operation->precedence == kComparisonPrecedence) && is_comparison)
        set_error(peek_token(), "formula.chained"_t);
      ++position_;
      // Only powers associate to the right.
      Operand right = read_expression(std::min(operation->precedence + 1, kPowerPrecedence));
      is_literal_resolved_ = false;
      if (operation->precedence == kComparisonPrecedence) {
        resolve_literal(right, left);
        resolve_literal(left, right);
      }
      if (!is_literal_resolved_ || (operation->name != "=" && operation->name != "!=")) {
        require_numbers(left);
        require_numbers(right);
      }
      for (std::size_t row = 0; error_.empty() && row < left.values.size(); ++row) {
        const double value = operation->apply(left.values[row], right.values[row]);
        left.values[row] = combine_missing(*operation, left.values[row], right.values[row], value);
      }
      left.column = nullptr;
    }
    --depth_;
    return left;
  }

  // As in SQL, `true or missing` is true and `false and missing` is false.
  static double combine_missing(const Operator& operation, double a, double b, double value) {
    if (!is_missing(a) && !is_missing(b)) return std::isfinite(value) ? value : kMissing;
    const double known = is_missing(a) ? b : a;
    if (operation.name == "and" && known == 0) return 0;
    return operation.name == "or" && !is_missing(known) && known != 0 ? 1 : kMissing;
  }

  std::string_view formula_;
  const Table* table_;
  bool is_main_table_;
  std::vector<Token> tokens_;
  std::size_t position_ = 0;
  int depth_ = 0;
  bool is_literal_resolved_ = false;
  LocalizedText error_;  // the first
};

}  // namespace

Result<std::vector<double>> evaluate_formula(std::string_view formula, const Table& table,
                                             bool is_main_table) {
  return FormulaEvaluator(formula, table, is_main_table).evaluate();
}

std::vector<std::string> list_formula_columns(std::string_view formula, std::span<const std::string> names) {
  std::vector<std::string> columns;
  for (const Token& token : read_tokens(formula, names)) {
    if (token.kind == Token::Kind::Column) columns.emplace_back(token.text);
  }
  return columns;
}

std::string rename_formula_columns(std::string_view formula,
                                   const std::map<std::string, std::string>& new_names) {
  std::vector<std::string> names;
  names.reserve(new_names.size());
  for (const auto& [name, new_name] : new_names) names.push_back(name);
  std::string renamed;
  std::size_t copied_end = 0;
  for (const Token& token : read_tokens(formula, names)) {
    const auto match = new_names.find(std::string(token.text));
    if (token.kind != Token::Kind::Column || match == new_names.end() || match->first == match->second)
      continue;
    renamed.append(formula.substr(copied_end, token.begin - copied_end));
    renamed.append(parse_number(match->second) ? "[" + match->second + "]" : match->second);
    copied_end = token.end;
  }
  return renamed.append(formula.substr(copied_end));
}

}  // namespace coppice
