#include "document/actions/manual_vote_actions.h"

#include <numeric>

#include "support/strings.h"

namespace coppice {
namespace {

void resize_table(VoteTable& table, std::size_t member_count, std::size_t row_count) {
  const std::size_t output_count = table.make_schema().get_output_count();
  table.targets.resize(row_count, double{table.targets.back()});
  table.members.resize(member_count, VoteTable::MemberEntry(table.members.back()));
  if (std::ranges::max(table.members, {}, &VoteTable::MemberEntry::weight).weight == 0)
    table.members[0].weight = 1;
  for (VoteTable::MemberEntry& member : table.members) {
    while (member.outputs.size() < row_count * output_count)
      member.outputs.push_back(member.outputs[member.outputs.size() - output_count]);
    member.outputs.resize(row_count * output_count);
  }
}

// Returns `table`, extended by the members and rows that only `largest` has.
VoteTable merge_tables(const VoteTable& table, const VoteTable& largest) {
  VoteTable merged = largest;
  resize_table(merged, std::max(table.members.size(), largest.members.size()),
               std::max(table.get_row_count(), largest.get_row_count()));
  std::ranges::copy(table.targets, merged.targets.begin());
  for (std::size_t member = 0; member < table.members.size(); ++member) {
    merged.members[member].weight = table.members[member].weight;
    std::ranges::copy(table.members[member].outputs, merged.members[member].outputs.begin());
  }
  merged.threshold = table.threshold;
  merged.veto_class = table.veto_class;
  return merged;
}

// Returns the index in `classes` of each of `previous`: its own name's, or else its position if a new name is
// there. A removed class has the index `classes.size()`.
std::vector<std::size_t> match_classes(const std::vector<std::string>& previous,
                                       const std::vector<std::string>& classes) {
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < previous.size(); ++index) {
    const std::size_t match = std::ranges::find(classes, previous[index]) - classes.begin();
    const bool is_renamed =
        match == classes.size() && index < classes.size() && !std::ranges::contains(previous, classes[index]);
    indices.push_back(is_renamed ? index : match);
  }
  return indices;
}

void change_classes(VoteTable& table, const std::vector<std::string>& classes) {
  const std::vector<std::size_t> indices = match_classes(table.classes, classes);
  const auto convert_label = [&](double label) -> double {
    const std::size_t index = indices[static_cast<std::size_t>(label)];
    return index < classes.size() ? index : classes.size() - 1;
  };
  for (VoteTable::MemberEntry& member : table.members) {
    const std::vector<double> previous_outputs = std::exchange(member.outputs, {});
    for (std::size_t start = 0; start < previous_outputs.size(); start += indices.size()) {
      std::vector<double> probabilities(classes.size() + 1);
      for (std::size_t index = 0; index < indices.size(); ++index)
        probabilities[indices[index]] += previous_outputs[start + index];
      const bool has_lost_probability = probabilities.back() > 0;
      probabilities.pop_back();
      const double total = std::accumulate(probabilities.begin(), probabilities.end(), 0.0);
      if (total == 0) probabilities.back() = 1;
      if (total > 0 && has_lost_probability) {
        for (double& probability : probabilities) probability /= total;
      }
      member.outputs.append_range(probabilities);
    }
  }
  std::ranges::transform(table.targets, table.targets.begin(), convert_label);
  table.veto_class = static_cast<std::uint32_t>(convert_label(table.veto_class));
  table.classes = classes;
}

// Converts between classification and regression: a class's index is its value.
void change_task(VoteTable& table, const std::vector<std::string>& classes) {
  const auto convert_label = [&](double value) {
    return classes.empty() ? value : std::clamp<double>(std::round(value), 0, classes.size() - 1);
  };
  VoteTable converted{classes, table.targets, table.members, table.threshold,
                      classes.empty() ? 0 : static_cast<std::uint32_t>(classes.size() - 1)};
  std::ranges::transform(converted.targets, converted.targets.begin(), convert_label);
  for (std::size_t member = 0; member < table.members.size(); ++member) {
    std::vector<double>& outputs = converted.members[member].outputs;
    outputs.clear();
    for (const double prediction : table.compute_member_predictions(member)) {
      if (classes.empty()) outputs.push_back(prediction);
      for (std::size_t index = 0; index < classes.size(); ++index)
        outputs.push_back(index == convert_label(prediction) ? 1 : 0);
    }
  }
  table = std::move(converted);
}

}  // namespace

void SetManualVotes::apply(const ActionContext& context) const {
  context.document.voting.manual_votes = table;
}

void ResizeManualVotes::apply(const ActionContext& context) const {
  VotingConfig& config = context.document.voting;
  const VoteTable merged =
      merge_tables(config.manual_votes, config.largest_manual_votes.value_or(config.manual_votes));
  config.manual_votes = merged;
  resize_table(config.manual_votes, member_count, row_count);
  const bool has_removed_cells = merged.members.size() > member_count || merged.get_row_count() > row_count;
  config.largest_manual_votes = has_removed_cells ? std::optional(merged) : std::nullopt;
}

void SetManualClasses::apply(const ActionContext& context) const {
  constexpr std::size_t kMaxClasses = 20;
  const std::vector<std::string> classes = split_string(names, {",", "，", "、"});
  const bool has_duplicates = std::ranges::any_of(
      classes, [&](const std::string& name) { return std::ranges::count(classes, name) > 1; });
  if (classes.size() == 1 || classes.size() > kMaxClasses || has_duplicates)
    return context.report_status(make_failure("hand.bad_classes"_t(kMaxClasses)));
  VotingConfig& config = context.document.voting;
  if (classes == config.manual_votes.classes) return;
  const auto convert = classes.empty() || config.manual_votes.classes.empty() ? change_task : change_classes;
  convert(config.manual_votes, classes);
  if (config.largest_manual_votes) convert(*config.largest_manual_votes, classes);
}

void ResetManualVotes::apply(const ActionContext& context) const {
  context.document.voting.manual_votes = make_default_vote_table();
  context.document.voting.largest_manual_votes.reset();
}

}  // namespace coppice
