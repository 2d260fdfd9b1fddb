#include "support/localized_text.h"

#include <doctest/doctest.h>

namespace coppice {

TEST_CASE("a plural form is selected by its own argument") {
  CHECK("report.tree_size"_t(1, 0).to_english() == "1 leaf, depth 0");
  CHECK("report.tree_size"_t(11, 1).to_english() == "11 leaves, depth 1");
  CHECK("count.rows"_t("1.5").to_english() == "1.5 rows");
}

TEST_CASE("asterisks in a template mark emphasis, and markup in arguments is literal") {
  const std::vector<TextRun> runs =
      "rule_text.if_then"_t("*x* {1}", "{0}*").translate_to_runs(Language::English);
  REQUIRE(runs.size() == 2);
  CHECK((runs[0].text == "If *x* {1} then " && !runs[0].emphasis));
  CHECK((runs[1].text == "{0}*" && runs[1].emphasis));
  CHECK(LocalizedText("branch.no").to_english() == "branch.no");
}

TEST_CASE("nested LocalizedText translates to both languages after serialization") {
  ByteWriter out;
  LocalizedText::join({"text.quoted"_t("branch.no"_t), 7}, "/").save(out);
  const std::string bytes = out.take_bytes();
  ByteReader in(bytes);
  const LocalizedText text = LocalizedText::load(in);
  CHECK(text.to_english() == "\"no\"/7");
  CHECK(text.translate(find_language("zh").value_or(Language::English)).contains("不成立"));
}

}  // namespace coppice
