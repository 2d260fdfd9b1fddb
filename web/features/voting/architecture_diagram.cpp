#include "features/voting/architecture_diagram.h"

#include <cmath>

namespace coppice {
namespace {

struct DiagramBox {
  Point position;  // in the unit square
  LocalizedText label;
  std::vector<std::size_t> sources;  // the boxes whose arrows end here
};

// The first box is the data, and the last gives the prediction.
std::vector<DiagramBox> list_boxes(EnsembleArchitecture architecture) {
  using enum EnsembleArchitecture;
  const LocalizedText data = "architecture.data"_t;
  if (architecture == Serial)
    return {{{0, 0}, data},
            {{0.36F, 0}, "h₁", {0}},
            {{0.68F, 0}, "h₂", {1}},
            {{1, 0}, "h₃", {2}},
            {{0.68F, 1}, "architecture.sum"_t, {1, 2, 3}}};
  if (architecture == TwoPhase)
    return {{{0, 0.5F}, data},       {{0.34F, 0}, "h₁", {0}}, {{0.66F, 0}, "h₂", {1}},
            {{0.34F, 1}, "h₃", {0}}, {{0.66F, 1}, "h₄", {3}}, {{1, 0.5F}, "architecture.vote"_t, {2, 4}}};
  return {{{0, 0.5F}, data},
          {{0.5F, 0}, "h₁", {0}},
          {{0.5F, 0.5F}, "h₂", {0}},
          {{0.5F, 1}, "h₃", {0}},
          {{1, 0.5F}, architecture == Stacked ? "architecture.meta"_t : "architecture.vote"_t, {1, 2, 3}}};
}

// Adds an arrow from the center of `from` to the border of `to`.
void add_arrow(Figure& figure, const Rect& from, const Rect& to) {
  constexpr float kHeadLength = 6;
  const Point start = from.get_center();
  const Point offset{to.get_center().x - start.x, to.get_center().y - start.y};
  const float fraction =
      1 - std::min(to.get_width() / 2 / std::abs(offset.x), to.get_height() / 2 / std::abs(offset.y));
  const Point tip{start.x + fraction * offset.x, start.y + fraction * offset.y};
  const auto get_barb = [&](float turn) {
    const float angle = std::atan2(offset.y, offset.x) + turn;
    return Point{tip.x - kHeadLength * std::cos(angle), tip.y - kHeadLength * std::sin(angle)};
  };
  figure.add_line(start, tip, kMutedColor, 1.25F);
  figure.add_shape(LineShape{{get_barb(-0.5F), tip, get_barb(0.5F)}, kMutedColor, 1.25F});
}

void add_architecture(Figure& figure, const Rect& rect, EnsembleArchitecture architecture) {
  constexpr float kBoxHeight = 19;
  const std::vector<DiagramBox> boxes = list_boxes(architecture);
  const Rect centers = rect.inset(26, kBoxHeight / 2);
  const auto get_rect = [&](const DiagramBox& box) {
    return Rect::from_center({std::lerp(centers.left, centers.right, box.position.x),
                              std::lerp(centers.top, centers.bottom, box.position.y)},
                             figure.text_layout->measure_width(box.label, kTickStyle) + 12, kBoxHeight);
  };
  for (const DiagramBox& box : boxes) {
    for (const std::size_t source : box.sources) add_arrow(figure, get_rect(boxes[source]), get_rect(box));
  }
  for (const DiagramBox& box : boxes) {
    const Color color = &box == &boxes.front()  ? kFaintColor
                        : &box == &boxes.back() ? kAccentColor
                                                : get_class_color(0);
    figure.add_shape(RectShape{get_rect(box), make_tint(color, 0.16), color, 4});
    figure.add_label(get_rect(box), box.label, kTickStyle.with_color(kTextColor), Align::Center);
  }
}

}  // namespace

void add_architecture_diagrams(Figure& figure, const Rect& rect, EnsembleArchitecture current) {
  const std::array<std::pair<LocalizedText, LocalizedText>, 4> texts{
      {{"architecture.serial"_t, "architecture.serial.about"_t},
       {"architecture.parallel"_t, "architecture.parallel.about"_t},
       {"architecture.two_phase"_t, "architecture.two_phase.about"_t},
       {"architecture.stacked"_t, "architecture.stacked.about"_t}}};
  const std::size_t column_count = rect.get_width() > 2.2F * rect.get_height() ? 4 : 2;
  const Point size{rect.get_width() / column_count, rect.get_height() * column_count / texts.size()};
  for (std::size_t index = 0; index < texts.size(); ++index) {
    const std::size_t row = index / column_count;
    Rect tile = Rect::from_size({rect.left + size.x * (index % column_count), rect.top + size.y * row},
                                size.x, size.y)
                    .inset(3, 1);
    const auto architecture = static_cast<EnsembleArchitecture>(index);
    figure.add_shape(
        RectShape{tile, kSubtleFillColor, architecture == current ? kAccentColor : kTransparent, 6});
    figure.hit_regions.push_back(
        {HitRegion::Kind::Cell, static_cast<std::uint32_t>(index), tile, texts[index].second});
    tile = tile.inset(5, 5);
    figure.add_label(tile.take_top(16, 4), texts[index].first, kTickStyle.with_color(kTextColor).with_bold(),
                     Align::Center);
    add_architecture(figure, tile.with_height(std::min(tile.get_height(), 130.0F)), architecture);
  }
}

}  // namespace coppice
