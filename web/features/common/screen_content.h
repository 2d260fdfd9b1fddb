// The description of what a screen shows. The page lays it out as a card grid, and the report as a document.
#pragma once

#include "document/action.h"
#include "features/common/card_writer.h"
#include "support/text_mask.h"

namespace coppice {

using WriteContent = std::function<void(CardWriter&)>;

// The report includes each tab that has `write`. The page uses the interactive view that views/ registers as
// "CARD_ID.TAB_ID", or else `write`.
struct Tab {
  std::string id;
  LocalizedText title;
  WriteContent write;
  bool is_scrolled = false;  // on the page, what `write` adds flows down a scroll area
};

// `CardSpec::width` is a fraction of the row's width; `CardRow::height` is a fraction of the grid's height.
struct CardSpec {
  std::string id;
  float width = 1;
  std::vector<Tab> tabs;
  bool is_calculation = false;    // an assignment can hide the card, and the report puts it last
  bool is_tall = false;           // gets extra height in the narrow layout
  bool is_stacked_first = false;  // a short card that comes first in the narrow layout
  std::string default_tab_id;     // empty: the first tab
  LocalizedText subject;          // what exports must name besides the title, such as the class
};

struct CardRow {
  float height = 1;
  std::vector<CardSpec> cards;
};

// The step sequence that the step bar controls.
struct StepBarProps {
  std::size_t step_count = 0;
  bool is_complete = true;
  LocalizedText counter_format;  // arguments: the current step and `step_count`
  LocalizedText narration;
};

// Says which model the score tiles are for.
struct ScoreCaption {
  LocalizedText text;
  bool is_partial = false;  // the scores are not those of the finished model, which `coppice run` gives
};

struct ScoreTile {
  std::string id;
  LocalizedText name;
  LocalizedText short_name;
  LocalizedText value;
  LocalizedText baseline;  // the score of always predicting the training majority or mean
};

// The control above the card grid that selects one of a screen's modes.
struct ModeSelector {
  std::string id;
  std::vector<LocalizedText> labels;
  std::size_t selected_index = 0;
  Action (*make_action)(std::size_t index) = nullptr;
};

struct ScreenContent {
  std::optional<ModeSelector> mode_selector;
  std::vector<CardRow> card_grid;
  std::optional<StepBarProps> steps;
  std::vector<ScoreTile> scores;
  ScoreCaption score_caption;
  WriteContent write_summary;  // opens the screen's section of the report, in place of the sidebar
  LocalizedText subject;       // as in CardSpec, for every card
  bool is_stale = false;       // the cards still show another step than the playhead's

  // App sets the rest, from the lesson step.
  std::vector<std::pair<std::string, LocalizedText>>
      all_tabs;  // "CARD_ID.TAB_ID" and title, before any are left out
  bool has_playback = true;
  TextMask model_mask;
  TextMask row_mask;  // for lists of rows, which a student needs in order to calculate

  [[nodiscard]] const TextMask& get_mask(Screen screen, const Tab& tab) const {
    return screen == Screen::Data || tab.id == "rows" ? row_mask : model_mask;
  }
};

// A card grid with one card that contains only `text`.
inline std::vector<CardRow> make_placeholder_grid(const LocalizedText& text) {
  return {{1, {{"notice", 1, {{"only", {}, [text](CardWriter& writer) { writer.add_placeholder(text); }}}}}}};
}

}  // namespace coppice
