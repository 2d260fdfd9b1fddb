// What a link carries, and what only the project file keeps.
#include "document/shared_project.h"
#include "report/report.h"
#include "web/app_helpers.h"

namespace coppice {
namespace {

std::unique_ptr<HeadlessApp> make_app_with_private_data() {
  auto app = std::make_unique<HeadlessApp>();
  app->dispatch(OpenTable{"other", TableRole::Main, parse_test_table("u,v\n1,secret1\n2,b\n")});
  app->dispatch(OpenTable{"t", TableRole::Main, parse_test_table("name,x,y\nsecret2,1,a\nsecret2,2,b\n")});
  app->dispatch(OpenTable{"test", TableRole::Test, parse_test_table("name,x,y,note\nsecret3,1,a,secret4\n")});
  app->dispatch(SetFeatureEnabled{0, false});
  return app;
}

TEST_CASE("a link has only the columns in use, and says so") {
  const auto app = make_app_with_private_data();
  const std::string file = serialize_project_file(*app);
  for (const std::string& link : {serialize_for_sharing(*app), unwrap(make_shared_project(file, {}))}) {
    CAPTURE(link);
    CHECK(!link.contains("secret"));
    CHECK(!link.contains("other"));
    CHECK(describe_scores(*unwrap(run_project(link))).to_english() ==
          describe_scores(*unwrap(run_project(file))).to_english());
  }
  for (const std::string& link :
       {write_project(app->get_document(), nullptr, ProjectPurpose::SharingAllColumns),
        unwrap(make_shared_project(file, {.includes_unused_columns = true}))})
    CHECK((link.contains("secret2") && link.contains("secret4") && !link.contains("secret1")));
  CHECK((file.contains("secret1") && file.contains("secret2")));

  const std::string report =
      unwrap(write_report(app->get_document(), "https://example.org/#1", Language::English));
  CHECK(!report.contains("secret"));
  CHECK(report.contains("every row of t, test in these columns: x, y."));
  CHECK(report.contains("the model does not use them: name, note."));
}

TEST_CASE("a teacher's project file reopens unlocked, and only its links are locked") {
  HeadlessApp app;
  const AssignmentConfig assignment{.title = "Week 1", .access = {AssignmentConfig::Access::Locked}};
  app.dispatch(SwitchScreen{Screen::Boosting});
  app.dispatch(SetDraftAssignment{assignment});
  const std::string file = serialize_project_file(app);
  const auto reopened = make_idle_app(unwrap(read_project(file)));
  CHECK(reopened->get_document().active_assignment == AssignmentConfig());
  CHECK(reopened->get_document().draft_assignment == assignment);
  for (const std::string& link : {serialize_for_sharing(*reopened),
                                  unwrap(make_shared_project(file, {.includes_draft_assignment = true}))}) {
    CHECK(unwrap(read_project(link)).active_assignment == assignment);
    CHECK(unwrap(read_project(link)).visited_screens.empty());
    CHECK(unwrap(read_project(link)).draft_assignment == AssignmentConfig());
  }
  reopened->dispatch(SetDraftAssignment{});
  CHECK(!serialize_for_sharing(*reopened).contains("locked"));
}

}  // namespace
}  // namespace coppice
