// Dietterich's three reasons why ensembles help, each as a live model on the current rows.
#pragma once

#include "features/player/model_player.h"

namespace coppice {

enum class EnsembleReason : std::uint8_t { Statistical, Computational, Representational };
inline constexpr std::size_t kEnsembleReasonCount = 3;

ModelSpec make_reason_spec(EnsembleReason reason, const Schema& schema);
// Explains the reason, with the scores of `player`'s members so far.
LocalizedText describe_reason(EnsembleReason reason, const ModelPlayer& player, FrameBudget& budget);
// `players` is indexed by EnsembleReason.
std::vector<CardRow> make_reason_cards(const ScreenContext& context, std::span<const ModelPlayer> players);

}  // namespace coppice
