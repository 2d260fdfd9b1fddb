#include "web/features/explanation_helpers.h"

#include <cmath>

namespace coppice {
namespace {

// A recursive descent parser for printed arithmetic. Invalid text evaluates to kMissing.
class ExpressionParser {
 public:
  explicit ExpressionParser(std::string_view text) : text_(text) {}

  double evaluate() {
    const double value = parse_sum();
    return text_.empty() ? value : kMissing;
  }

 private:
  bool consume(std::string_view token) {
    if (!text_.starts_with(token)) return false;
    text_.remove_prefix(token.size());
    return true;
  }

  double parse_sum() {
    double value = parse_product();
    while (true) {
      if (consume(" + ")) {
        value += parse_product();
      } else if (consume(" − ")) {
        value -= parse_product();
      } else {
        return value;
      }
    }
  }

  double parse_product() {
    double value = parse_factor();
    while (!text_.starts_with(" + ") && !text_.starts_with(" − ")) {
      if (consume("/") || consume(" / ") || consume(" ÷ ")) {
        value /= parse_factor();
      } else if (consume(" × ") || consume(" ")) {
        value *= parse_factor();
      } else {
        break;
      }
    }
    return value;
  }

  double parse_factor() {
    if (consume("−") || consume("-")) return -parse_factor();
    if (consume("log₂")) return std::log2(parse_factor());
    if (consume("ln ") || consume("ln")) return std::log(parse_factor());
    const double value = parse_operand();
    return consume("²") ? value * value : value;
  }

  double parse_operand() {
    if (consume("½")) return 0.5;
    if (consume("(")) {
      const double value = parse_sum();
      return consume(")") ? value : kMissing;
    }
    const std::string_view digits = text_.substr(0, text_.find_first_not_of("0123456789."));
    text_.remove_prefix(digits.size());
    return parse_number(digits).value_or(kMissing);
  }

  std::string_view text_;
};

}  // namespace

PreparedDataPtr load_textbook_data(const std::string& dataset_id, const std::string& data_fields,
                                   const std::string& root_fields) {
  const Table table = load_builtin_table(DataSpec{.builtin_id = dataset_id}, 1);
  const Experiment experiment =
      unwrap(parse_experiment(make_experiment_json(R"({"type": "cart"})", data_fields, root_fields)));
  return unwrap(prepare_data({&table}, experiment.data, experiment.split, experiment.seed));
}

std::unique_ptr<TreeViewModel> fit_tree_view_model(const PreparedDataPtr& data,
                                                   const std::string& model_json) {
  auto view_model = std::make_unique<TreeViewModel>(data, make_test_tree_input(data, model_json));
  FrameBudget budget = make_unlimited_budget();
  while (!view_model->is_finished()) view_model->advance_fit(budget);
  return view_model;
}

void check_text(const LocalizedText& actual, const LocalizedText& expected) {
  CHECK(actual.to_english() == expected.to_english());
  const Language chinese = find_language("zh").value_or(Language::English);
  CHECK(actual.translate(chinese) == expected.translate(chinese));
}

void check_lines(const std::vector<LocalizedText>& actual, const std::vector<LocalizedText>& expected) {
  check_text(LocalizedText::join(actual, "\n"), LocalizedText::join(expected, "\n"));
}

void check_equation(const LocalizedText& line, const std::string& expected_result) {
  const std::string text = line.to_english();
  CAPTURE(text);
  const std::size_t expression_end = text.rfind(" = ");
  const std::size_t expression_start = text.rfind("= ", expression_end) + 2;
  const std::string result = text.substr(expression_end + 3);
  CHECK(result == expected_result);
  const std::string expression = text.substr(expression_start, expression_end - expression_start);
  CHECK(is_close(ExpressionParser(expression).evaluate(), parse_number(result).value_or(kInfinity), 0.0015));
}

}  // namespace coppice
