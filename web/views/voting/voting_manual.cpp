// The Voting screen's manual mode: a user-entered vote table and the majority error of independent voters.
#include "document/actions/manual_vote_actions.h"
#include "features/voting/manual_votes.h"
#include "views/voting/voting.h"

namespace coppice {

void draw_manual_vote_table(Card& card) {
  VoteTable table = card.context.document.voting.manual_votes;
  card.draw_note(card.body,
                 table.classes.empty()
                     ? "hand.how_values"_t
                     : (table.classes.size() == 2 ? "hand.how_two"_t : "hand.how"_t)(
                           LocalizedText::join({table.classes.begin(), table.classes.end()}, "text.list"_t),
                           table.classes[0]),
                 kTickStyle);
  const TableResponse response =
      card.draw(make_manual_vote_table(card.context.document.voting.manual_votes), card.body);
  if (!response.row || !response.entered_text) return;
  const Status status = edit_manual_vote(table, *response.row, response.column, *response.entered_text);
  status ? card.context.emit(SetManualVotes{table}) : card.context.report_status(status);
}

void draw_manual_vote_controls(ViewContext& context, Form& form) {
  constexpr NumberRange kTableSizeRange{1, kMaxManualGridSize, true};
  const VotingConfig& config = context.document.voting;
  VoteTable table = config.manual_votes;
  form.draw_heading("hand.heading", "card.hand_grid"_t);
  const auto class_list = form.draw_text_field_row(
      {"hand.classes", "hand.classes"_t,
       LocalizedText::join({table.classes.begin(), table.classes.end()}, ", "), "task.regression"_t},
      "hand.classes.help"_t);
  if (class_list) context.emit(SetManualClasses{*class_list});
  if (const auto member_count = form.draw_number_slider({"hand.members",
                                                         "setting.size"_t,
                                                         {},
                                                         static_cast<double>(table.members.size()),
                                                         make_linear_values(1, 12, 11),
                                                         kTableSizeRange}))
    context.emit(ResizeManualVotes{static_cast<std::size_t>(*member_count), table.get_row_count()});
  if (const auto row_count = form.draw_number_slider({"hand.rows",
                                                      "data.size"_t,
                                                      {},
                                                      static_cast<double>(table.get_row_count()),
                                                      make_linear_values(1, 12, 11),
                                                      kTableSizeRange}))
    context.emit(ResizeManualVotes{table.members.size(), static_cast<std::size_t>(*row_count)});
  if (!table.classes.empty()) {
    const SettingInfo& threshold_info = get_info(Setting::Threshold);
    table.threshold = form.draw_number_slider({"hand.threshold",
                                               threshold_info.label,
                                               threshold_info.help,
                                               table.threshold,
                                               make_linear_values(0.5, 1, 10),
                                               threshold_info.range,
                                               {},
                                               true})
                          .value_or(table.threshold);
    table.veto_class = form.draw_select_row(make_select_props("hand.veto", get_info(Setting::VetoClass).label,
                                                              {table.classes.begin(), table.classes.end()},
                                                              table.veto_class))
                           .value_or(table.veto_class);
  }
  if (draw_button(context.ui, form.allocate_row(kControlHeight), {"hand.reset", "hand.reset"_t}))
    context.emit(ResetManualVotes{});
  if (table != config.manual_votes) context.emit(SetManualVotes{table});

  form.draw_heading("jury.heading", "jury.heading"_t);
  if (const auto count = form.draw_number_slider({"jury.size",
                                                  "jury.size"_t,
                                                  {},
                                                  static_cast<double>(config.voter_count),
                                                  {1, 3, 5, 7, 9, 11, 15, 21, 31, 51, 101, 201},
                                                  kVoterCountRange}))
    context.emit(SetIndependentVoters{static_cast<std::size_t>(*count), config.voter_error_rate});
  std::vector<double> error_rates = make_linear_values(0, 1, 20);
  error_rates.push_back(kMissing);
  if (const auto error_rate = form.draw_number_slider({"jury.error", "jury.error"_t, "jury.error.help"_t,
                                                       config.voter_error_rate.value_or(kMissing),
                                                       error_rates, kUnitRange, "jury.as_members"_t})) {
    context.emit(
        SetIndependentVoters{config.voter_count, is_missing(*error_rate) ? std::nullopt : error_rate});
  }
}

}  // namespace coppice
