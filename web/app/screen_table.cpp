#include "app/screen_table.h"

#include "features/bagging/bagging_screen.h"
#include "features/boosting/boosting_screen.h"
#include "features/compare/compare_screen.h"
#include "features/data/data_screen.h"
#include "features/evaluate/evaluate_screen.h"
#include "features/lessons/lessons_screen.h"
#include "features/tree/tree_screen.h"
#include "features/voting/voting_screen.h"

namespace coppice {
namespace {

template <class Model>
std::unique_ptr<ScreenModel> make_model(const ScreenContext& context) {
  return std::make_unique<Model>(context);
}

bool are_screens_linked = true;

constexpr ScreenDescriptor kTreeScreen{.screen = Screen::Tree, .make_model = make_model<TreeScreen>};
constexpr auto kScreens = std::to_array<ScreenDescriptor>({
    {.screen = Screen::Data, .make_model = make_model<DataScreen>, .needs_training_data = false},
    kTreeScreen,
    {.screen = Screen::Bagging, .make_model = make_model<BaggingScreen>},
    {.screen = Screen::Boosting,
     .make_model = make_model<BoostingScreen>,
     .list_report_modes = BoostingScreen::list_report_modes},
    {.screen = Screen::Voting,
     .make_model = make_model<VotingScreen>,
     .list_report_modes = VotingScreen::list_report_modes},
    {.screen = Screen::Evaluate,
     .make_model = make_model<EvaluateScreen>,
     .list_report_modes = EvaluateScreen::list_report_modes},
    {.screen = Screen::Compare,
     .make_model = make_model<CompareScreen>,
     .list_report_modes = CompareScreen::list_report_modes},
    {.screen = Screen::Lessons,
     .make_model = make_model<LessonsScreen>,
     .needs_training_data = false,
     .is_reported = false},
});
static_assert(has_row_per_screen(kScreens), "kScreens must have one row per Screen, in order");

}  // namespace

void set_screens_linked(bool are_linked) { are_screens_linked = are_linked; }

bool is_linked(Screen screen) { return are_screens_linked || screen == Screen::Tree; }

// Weak for web/first_screen/without_screens.cpp.
[[gnu::weak]] std::span<const ScreenDescriptor> get_screen_descriptors() { return kScreens; }

const ScreenDescriptor& get_descriptor(Screen screen) {
  return screen == Screen::Tree ? kTreeScreen : get_screen_descriptors()[std::to_underlying(screen)];
}

}  // namespace coppice
