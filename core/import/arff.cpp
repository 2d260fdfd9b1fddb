#include "import/arff.h"

#include <algorithm>
#include <charconv>
#include <memory>
#include <unordered_set>

#include "data/table_limits.h"
#include "import/arff_tokenizer.h"
#include "import/cell_parsing.h"
#include "import/quoting.h"

namespace coppice {
namespace {

struct ArffAttribute {
  std::string name;
  std::unordered_set<std::string> categories;  // empty unless the attribute is nominal
  std::string sparse_default;                  // the value of this attribute when a sparse row omits it
};

// Reads a brace-enclosed category list. The opening brace has already been consumed.
Status read_arff_categories(ArffTokenizer& tokenizer, ArffAttribute& attribute,
                            std::vector<std::string>& declared_categories) {
  do {
    const auto category = tokenizer.read_token();
    COPPICE_TRY(category);
    if (attribute.categories.empty()) attribute.sparse_default = category->text;
    if (attribute.categories.insert(category->text).second) declared_categories.push_back(category->text);
    tokenizer.consume_char(',');
  } while (!tokenizer.consume_char('}'));
  return {};
}

class ArffReader {
 public:
  explicit ArffReader(RawTable::Metadata metadata) : storage_{.metadata = std::move(metadata)} {
    storage_.metadata.import_info.format = FileFormat::Arff;
  }

  Status read_line(ArffTokenizer tokenizer) {
    if (tokenizer.is_at_end()) return {};
    if (storage_.row_widths.empty()) {
      COPPICE_TRY(read_declaration(tokenizer));
    } else {
      if (storage_.row_widths.size() > kMaxRows) return make_failure("table.too_many_rows"_t(kMaxRows));
      COPPICE_TRY(tokenizer.consume_char('{') ? read_sparse_row(tokenizer) : read_dense_row(tokenizer));
      tokenizer.consume_char(',');
      if (tokenizer.consume_char('{')) return make_failure("arff.weight"_t(tokenizer.get_line_number()));
      end_row(tokenizer);
    }
    if (!tokenizer.is_at_end()) return make_failure(tokenizer.make_syntax_error());
    return {};
  }

  Result<RawTable> finish() {
    if (storage_.row_widths.size() < 2) return make_failure("arff.no_rows"_t);
    return RawTable(std::move(storage_));
  }

 private:
  Status read_declaration(ArffTokenizer& tokenizer) {
    const auto token = tokenizer.read_token();
    COPPICE_TRY(token);
    const std::string keyword = fold_case_and_width(token->text);
    if (keyword == "@attribute") return read_attribute(tokenizer);
    if (keyword == "@relation") {
      tokenizer = ArffTokenizer("", tokenizer.get_line_number());  // skip the relation name
      return {};
    }
    if (keyword != "@data")
      return make_failure("arff.unknown_keyword"_t(tokenizer.get_line_number(), quote_text(token->text)));
    if (attributes_.empty()) return make_failure("arff.no_attributes"_t(tokenizer.get_line_number()));
    for (const ArffAttribute& attribute : attributes_) add_cell(attribute.name);
    end_row(tokenizer);
    return {};
  }

  Status read_attribute(ArffTokenizer& tokenizer) {
    if (attributes_.size() == kMaxColumns)
      return make_failure("arff.too_many_attributes"_t(tokenizer.get_line_number(), kMaxColumns));
    const auto name = tokenizer.read_token();
    COPPICE_TRY(name);
    ArffAttribute& attribute = attributes_.emplace_back(name->text);
    std::optional<ColumnType>& type = storage_.declared_types.emplace_back(ColumnType::Categorical);
    std::vector<std::string>& declared_categories = storage_.declared_categories.emplace_back();
    if (tokenizer.consume_char('{')) return read_arff_categories(tokenizer, attribute, declared_categories);

    const auto token = tokenizer.read_token();
    COPPICE_TRY(token);
    const std::string type_name = fold_case_and_width(token->text);
    if (type_name == "numeric" || type_name == "real" || type_name == "integer") {
      type = ColumnType::Numeric;
      attribute.sparse_default = "0";
    } else if (type_name == "date") {
      type.reset();
      const auto pattern = tokenizer.read_token();
      if (pattern && pattern->text.starts_with('d'))
        storage_.metadata.import_info.date_order = DateOrder::DayFirst;
      if (pattern && pattern->text.starts_with('M'))
        storage_.metadata.import_info.date_order = DateOrder::MonthFirst;
    } else if (type_name != "string") {
      return make_failure("arff.unknown_type"_t(tokenizer.get_line_number(), quote_text(token->text)));
    }
    tokenizer = ArffTokenizer("", tokenizer.get_line_number());  // skip an optional numeric range
    return {};
  }

  Status read_dense_row(ArffTokenizer& tokenizer) {
    std::size_t value_count = 0;
    for (; !tokenizer.is_at_end(); ++value_count) {
      if (tokenizer.consume_char('{')) return make_failure("arff.weight"_t(tokenizer.get_line_number()));
      COPPICE_TRY(value_count < attributes_.size() ? read_value(tokenizer, attributes_[value_count])
                                                   : skip_value(tokenizer));
      tokenizer.consume_char(',');
    }
    if (value_count != attributes_.size())
      return make_failure("arff.wrong_width"_t(tokenizer.get_line_number(), value_count, attributes_.size()));
    return {};
  }

  Status read_sparse_row(ArffTokenizer& tokenizer) {
    std::size_t next_index = 0;
    while (!tokenizer.consume_char('}')) {
      const auto token = tokenizer.read_token();
      COPPICE_TRY(token);
      std::size_t index = 0;
      const char* end = std::to_address(token->text.end());
      const auto [parsed_end, error] = std::from_chars(token->text.data(), end, index);
      if (error != std::errc() || parsed_end != end || index < next_index || index >= attributes_.size())
        return make_failure(
            "arff.bad_index"_t(tokenizer.get_line_number(), quote_text(token->text), attributes_.size() - 1));
      COPPICE_TRY(add_sparse_defaults(next_index, index));
      COPPICE_TRY(read_value(tokenizer, attributes_[index]));
      next_index = index + 1;
      tokenizer.consume_char(',');
    }
    return add_sparse_defaults(next_index, attributes_.size());
  }

  Status add_sparse_defaults(std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index) {
      add_cell(attributes_[index].sparse_default);
      if (storage_.text.size() > kMaxFileBytes) return make_failure("arff.too_large"_t(kMaxFileBytes >> 20));
    }
    return {};
  }

  static Status skip_value(ArffTokenizer& tokenizer) {
    COPPICE_TRY(tokenizer.read_token());
    return {};
  }

  Status read_value(ArffTokenizer& tokenizer, const ArffAttribute& attribute) {
    const auto value = tokenizer.read_token();
    COPPICE_TRY(value);
    const bool is_missing_value = value->text == "?" && !value->quoted;
    if (!is_missing_value && !attribute.categories.empty() && !attribute.categories.contains(value->text))
      return make_failure("arff.undeclared"_t(tokenizer.get_line_number(), quote_text(value->text),
                                              quote_text(attribute.name)));
    add_cell(is_missing_value ? std::string_view() : value->text);
    return {};
  }

  void add_cell(std::string_view text) {
    storage_.text.append(text).push_back('\0');
    storage_.quoted.push_back(0);
  }

  void end_row(const ArffTokenizer& tokenizer) {
    storage_.row_widths.push_back(attributes_.size());
    storage_.line_numbers.push_back(tokenizer.get_line_number());
  }

  std::vector<ArffAttribute> attributes_;
  RawTable::Storage storage_;
};

}  // namespace

Result<RawTable> parse_arff(std::string_view text, RawTable::Metadata metadata) {
  ArffReader reader(std::move(metadata));
  for (std::size_t line_number = 1; !text.empty(); ++line_number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (line.contains('\0')) return make_failure("file.binary"_t(line_number));
    COPPICE_TRY(reader.read_line({line, line_number}));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return reader.finish();
}

}  // namespace coppice
