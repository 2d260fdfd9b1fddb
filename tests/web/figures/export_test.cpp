#include "export/sklearn_script.h"
#include "export/tree_export.h"
#include "figures/markup.h"
#include "report/report.h"
#include "web/app_helpers.h"

namespace coppice {
namespace {

constexpr const char* kUnsafeText = "<script>%s##{0}*'\"\\\nimport os&";
constexpr const char* kEscapedText = "&#60;script&#62;%s##{0}*&#39;&#34;\\ import os&#38;";

// Uses kUnsafeText as the table name, a feature name, a category, a class and the assignment text.
Document make_unsafe_text_document() {
  Table table = *parse_test_table("c,y\np,a\np,a\nq,b\nq,b\n");
  table.columns[0].name = table.columns[0].categories[0] = table.columns[1].categories[0] = kUnsafeText;
  Document document;
  document.data = {.file = kUnsafeText};
  document.split = {};
  document.tables[kUnsafeText] = std::make_shared<Table>(table);
  document.active_assignment = {kUnsafeText, kUnsafeText};
  return document;
}

}  // namespace

TEST_CASE("CSV export quotes fields, escapes formulas and keeps full precision") {
  for (const auto& [text, field] :
       {std::pair<std::string, std::string>("=cmd|' /C calc'!A0", "\"'=cmd|' /C calc'!A0\""),
        {"+x", "\"'+x\""},
        {"-1+1", "\"'-1+1\""},
        {"@SUM(1)", "\"'@SUM(1)\""},
        {"\t=1", "\"'\t=1\""},
        {"＝1", "\"'＝1\""},
        {"%s ## 好瓜", "%s ## 好瓜"},
        {"a,\"b\"\nc", "\"a,\"\"b\"\"\nc\""}}) {
    const TableModel table_model =
        TableModel::from_rows({{text}, {"n"}}, {{{text}, TableCell::from_fraction(-1.0 / 3)}});
    CHECK(format_table_csv(table_model, Language::English) ==
          std::string("\uFEFF").append(field).append(",n\r\n").append(field).append(
              ",-0.3333333333333333\r\n"));
  }
  // A heading that is a number is escaped, so that it reads back as a heading.
  CHECK(format_table_csv(TableModel::from_rows({{"-1.5"}}, {{{"-1.5"}}}), Language::English) ==
        "\uFEFF\"'-1.5\"\r\n-1.5\r\n");
}

TEST_CASE("user text is escaped in SVG and in the report") {
  const ApproximateTextLayout text_layout;
  Figure figure(text_layout);
  figure.add_shape(LabelShape{.text = kUnsafeText});
  CHECK(format_figure_svg(figure, Rect::from_size({}, 9, 9))
            .contains(std::string(">") + kEscapedText + "</text>"));

  Document document = make_unsafe_text_document();
  document.visited_screens = {Screen::Bagging, Screen::Boosting, Screen::Voting, Screen::Compare};
  document.bagging.overrides[Setting::Size] = 2.0;
  document.voting.custom_ensemble.members.resize(2);
  document.compare.pinned_models.resize(1);
  const std::string html = unwrap(write_report(document, kUnsafeText, Language::English));
  CHECK(html.contains(std::string("<title>") + kEscapedText + "</title>"));
  CHECK(html.contains(std::string("<a href=\"") + kEscapedText + "\">"));
  CHECK(html.contains(std::string("<td>") + kEscapedText));
  for (const char* raw : {"<scr", "*'", "os&<", "\nimport"}) CHECK(!html.contains(raw));
}

TEST_CASE("user text is escaped in Graphviz, rule and Python exports") {
  const auto app = make_idle_app(make_unsafe_text_document());
  const TreeFitInput& fit_input = app->get_screen()->get_displayed_tree()->get_fit_input();
  const Tree& tree = app->get_screen()->get_displayed_tree()->get_full_tree();
  const std::string dot = format_tree_graphviz(fit_input, tree, Language::English);
  CHECK(dot.contains(R"(n1 [label="<script>%s##{0}*'\"\\\\nimport os&amp;\n2 rows", style=rounded];)"));
  CHECK(std::ranges::count(dot, '\n') == 9);
  CHECK(std::ranges::count(format_tree_rules(fit_input, tree, Language::English), '\n') == 2);
  CHECK(std::ranges::count(format_tree_text(fit_input, tree, Language::English), '\n') == 2);

  const std::string script =
      unwrap(make_sklearn_script(*unwrap(run_project(serialize_for_sharing(*app))), 1, Language::English))
          .python;
  const std::string literal = R"("<script>%s##{0}*'\"\\\nimport os&")";
  CHECK(script.contains("CLASSES = [" + literal + ",\"b\"]\nFEATURES = {\n    " + literal + ": [" + literal));
  CHECK(!script.contains("\nimport os"));
}

}  // namespace coppice
