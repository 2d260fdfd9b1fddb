#include "features/tree/tree_figure.h"

#include <cmath>

#include "experiment/tree_format.h"

namespace coppice {
namespace {

constexpr TextStyle kNodeTitleStyle{15, kTextColor, true};
constexpr float kViewMargin = 6;

LocalizedText format_tree_node_title(const TreeDiagram& diagram, NodeId node) {
  const Tree& tree = diagram.tree->is_pruned_descendant(node) ? *diagram.layout_tree : *diagram.tree;
  return tree.is_leaf(node)
             ? format_node_prediction(*diagram.fit_input, tree, node)
             : format_node_question(diagram.fit_input->data->get_schema(), tree.get_split(node));
}

using ColoredTexts = std::vector<std::pair<LocalizedText, Color>>;

// Returns the parts of a line such as "40 + 45 = 85", with a term per class. Empty if the size says as much.
ColoredTexts format_class_counts(const TreeDiagram& diagram, NodeId node) {
  constexpr std::size_t kMaxClasses = 4;
  const Tree& tree = *diagram.tree;
  const std::span<const double> fractions = tree.get_value(node);
  const double weight = tree.get_weight(node);
  if (!diagram.fit_input->has_classes() || weight == 0 || has_weighted_sizes(*diagram.fit_input, tree))
    return {};
  if (diagram.is_simple && tree.is_leaf(node))
    return {{"tree.right"_t(format_significant(weight * fractions[tree.select_class(fractions)]),
                            format_significant(weight)),
             kMutedColor}};
  ColoredTexts parts;
  for (std::size_t k = 0; k < fractions.size(); ++k) {
    if (fractions[k] == 0) continue;
    if (!parts.empty()) parts.emplace_back(" + ", kMutedColor);
    parts.emplace_back(format_significant(weight * fractions[k], weight < 100 ? 3 : 7),
                       mix_colors(get_class_color(k), kTextColor, 0.25));
  }
  if (parts.size() < 3 || parts.size() >= 2 * kMaxClasses) return {};
  parts.emplace_back(" = " + format_significant(weight, weight < 100 ? 3 : 7), kMutedColor);
  return parts;
}

float measure_texts(const TextLayout& text_layout, const ColoredTexts& parts, const TextStyle& style) {
  float width = 0;
  for (const auto& [text, color] : parts) width += text_layout.measure_width(text, style);
  return width;
}

// Adds the longest of these that fits: the class counts with and without their total, the size, or its
// number.
void add_node_counts(Figure& figure, Rect rect, const TreeDiagram& diagram, NodeId node,
                     const TextStyle& style) {
  ColoredTexts parts = format_class_counts(diagram, node);
  const auto fits = [&] {
    return !parts.empty() && measure_texts(*figure.text_layout, parts, style) <= rect.get_width();
  };
  if (!fits() && !parts.empty()) parts.pop_back();
  if (!fits()) parts = {{format_node_size(*diagram.fit_input, *diagram.tree, node), kMutedColor}};
  if (!fits())
    return figure.add_label(rect, format_significant(diagram.tree->get_weight(node)), style, Align::Center);
  rect.left = rect.get_center().x - measure_texts(*figure.text_layout, parts, style) / 2;
  for (const auto& [text, color] : parts)
    figure.add_label(rect.take_left(figure.text_layout->measure_width(text, style)), text,
                     style.with_color(color));
}

const PointStyle kManualSplitMark{.color = kVioletColor, .symbol = 3};

// The node height and visible elements at the camera's zoom.
struct LevelOfDetail {
  float node_height;
  float histogram_node_height = 0;  // 0 if there is no room for histograms
  TextStyle title_style;
  bool shows_text;
  bool shows_row_count;

  explicit LevelOfDetail(const TreeCamera& camera) {
    const float scale = std::min(camera.zoom, camera.level_height / 44);
    title_style = {std::round(std::clamp(kNodeTitleStyle.size * scale, 11.0F, 18.0F)), kTextColor, true};
    shows_text = camera.zoom >= 0.42F && camera.level_height >= 26;
    shows_row_count = shows_text && camera.level_height >= 5.2F * title_style.size;
    node_height = !shows_text       ? std::clamp(camera.level_height * 0.4F, 2.0F, 14.0F)
                  : shows_row_count ? 3.7F * title_style.size
                                    : std::min(2.3F * title_style.size, camera.level_height - 9);
    if (camera.zoom >= TreeCamera::kMinZoom && camera.level_height >= 6.8F * title_style.size)
      histogram_node_height = std::min(camera.level_height - 2.1F * title_style.size, 7 * title_style.size);
  }

  // Returns null if the node shows its class bar instead.
  [[nodiscard]] const NodeHistogram* find_histogram(const TreeDiagram& diagram,
                                                    const LayoutNode& layout_node) const {
    const NodeId node = layout_node.node;
    if (histogram_node_height == 0 || layout_node.hidden_leaf_count > 0 || diagram.tree->is_leaf(node) ||
        diagram.tree->is_pruned_descendant(node))
      return nullptr;
    const NodeHistogram* histogram = diagram.get_histogram(node);
    return histogram->weights.empty() ? nullptr : histogram;
  }
};

void add_node(Figure& figure, const Rect& rect, const TreeDiagram& diagram, const LayoutNode& layout_node,
              const LevelOfDetail& detail) {
  const Tree& tree = *diagram.tree;
  const TreeFitInput& fit_input = *diagram.fit_input;
  const NodeId node = layout_node.node;
  const std::span<const double> value = tree.get_value(node);
  const Color color =
      fit_input.has_classes() ? get_class_color(tree.select_class(value)) : diagram.colormap(value[0]);
  const bool is_leaf = tree.is_leaf(node);
  const bool is_focused = node == diagram.focus;
  const bool is_highlighted = std::ranges::binary_search(diagram.highlighted_path, node);

  if (tree.is_pruned_descendant(node)) {
    figure.add_shape(RectShape{rect, detail.shows_text ? kSurfaceColor : kBorderColor,
                               is_focused ? kAccentColor : kBorderColor, detail.shows_text ? 6.0F : 0});
    if (detail.shows_text)
      figure.add_label(rect.inset(3, 0), format_tree_node_title(diagram, node),
                       detail.title_style.with_color(kOutlineColor).with_bold(false), Align::Center);
    return figure.hit_regions.push_back(
        {HitRegion::Kind::Node, node, rect,
         detail.shows_text ? "tree.pruned_away"_t(format_tree_node_title(diagram, node)) : LocalizedText()});
  }
  if (!detail.shows_text) {
    figure.add_shape(RectShape{rect, is_leaf ? color : is_highlighted ? kAccentColor : kFaintColor});
    if (is_focused) figure.add_shape(RectShape{rect.inset(-3), kTransparent, kAccentColor, 3, 2});
    figure.hit_regions.push_back({HitRegion::Kind::Node, node, rect.inset(-2)});
    return;
  }
  const float font_size = detail.title_style.size;
  const float radius = is_leaf ? std::min(font_size, rect.get_height() / 2.4F) : 0.4F * font_size;
  const Color border_color = is_focused || is_highlighted ? kAccentColor
                             : !is_leaf                   ? kOutlineColor
                             : fit_input.has_classes()    ? color
                                                          : mix_colors(color, kMutedColor, 0.35);
  if (is_focused)
    figure.add_shape(RectShape{rect.inset(-4), kAccentColor.with_opacity(0.16F), kTransparent, radius + 4});
  if (layout_node.hidden_leaf_count > 0)
    figure.add_shape(RectShape{{rect.left + 4, rect.top + 4, rect.right - 4, rect.bottom + 4},
                               kSubtleFillColor,
                               kOutlineColor,
                               radius});
  figure.add_shape(RectShape{rect,
                             is_leaf ? make_tint(color, fit_input.has_classes() ? 0.13 : 0.3) : kSurfaceColor,
                             border_color, radius, is_focused || is_highlighted ? 2.0F : 1.0F});

  Rect inner_rect = rect.inset(3, detail.shows_row_count ? 0.25F * font_size : 1);
  const LocalizedText title = format_tree_node_title(diagram, node);
  const LocalizedText row_count_text = format_node_size(fit_input, tree, node);
  const TextStyle small_style{std::max(11.0F, std::round(0.8F * font_size)), kMutedColor};
  if (detail.shows_row_count)
    add_node_counts(figure, inner_rect.take_bottom(1.15F * font_size), diagram, node, small_style);
  if (!is_leaf && diagram.is_split_manually(node))
    figure.add_shape(MarkerShape{
        {rect.right - 2, rect.top + 2}, 5, kManualSplitMark.symbol, kManualSplitMark.color, kSurfaceColor});
  const NodeHistogram* histogram = detail.find_histogram(diagram, layout_node);
  const float thickness = std::round(rect.get_height() < 2 * font_size ? 3 : 0.42F * font_size);
  const Rect bar_rect =
      histogram != nullptr
          ? inner_rect.take_bottom(inner_rect.get_height() - 1.4F * font_size).inset(0.4F * font_size, 2)
          : inner_rect.take_bottom(thickness + (rect.get_height() < 2 * font_size ? 2 : 5))
                .take_top(thickness)
                .inset(0.5F * font_size, 0);
  figure.add_label(inner_rect, title, detail.title_style.with_bold(font_size > 12), Align::Center);
  if (histogram != nullptr) {
    add_node_histogram(figure, bar_rect, *histogram);
  } else if (tree.get_weight(node) == 0) {
    figure.add_shape(RectShape{bar_rect, kTransparent, kOutlineColor});
  } else if (fit_input.has_classes()) {
    add_class_bar(figure, bar_rect, value);
  } else {
    figure.add_shape(RectShape{bar_rect, color});
  }
  figure.hit_regions.push_back(
      {HitRegion::Kind::Node, node, rect,
       has_fractional_count(fit_input, tree, node)
           ? "text.sentences"_t("tree.node_summary"_t(title, row_count_text), "tree.fractional_counts"_t)
           : "text.pair"_t(title, row_count_text)});
}

// The layout also counts the leaves that are pruned away, which a node that still splits must not.
std::size_t count_hidden_leaves(const TreeDiagram& diagram, const LayoutNode& layout_node) {
  const Tree& tree = *diagram.tree;
  if (&tree == diagram.layout_tree || tree.is_leaf(layout_node.node) ||
      tree.is_pruned_descendant(layout_node.node))
    return layout_node.hidden_leaf_count;
  std::size_t leaf_count = 0;
  for (std::vector pending{layout_node.node}; !pending.empty();) {
    const NodeId node = pending.back();
    pending.pop_back();
    leaf_count += tree.is_leaf(node) ? 1 : 0;
    for (std::size_t branch = 0; branch < tree.get_branch_count(node); ++branch)
      pending.push_back(tree.get_child(node, branch));
  }
  return leaf_count;
}

void add_collapse_toggle(Figure& figure, const Rect& node_rect, const TreeDiagram& diagram,
                         const LayoutNode& layout_node) {
  const bool is_collapsed = layout_node.hidden_leaf_count > 0;
  const std::size_t leaf_count = is_collapsed ? count_hidden_leaves(diagram, layout_node) : 0;
  const LocalizedText text = is_collapsed ? "+" + std::to_string(leaf_count) : "−";
  const TextStyle style{11, is_collapsed ? kSurfaceColor : kAccentColor, true};
  const Rect toggle_rect =
      Rect::from_center({node_rect.get_center().x, node_rect.bottom + (is_collapsed ? 7 : 5)},
                        std::max(15.0F, figure.text_layout->measure_width(text, style) + 10), 15);
  figure.add_shape(RectShape{toggle_rect, is_collapsed ? kMutedColor : kSurfaceColor,
                             is_collapsed ? kTransparent : kAccentColor, 7.5F});
  figure.add_label(toggle_rect, text, style, Align::Center);
  figure.hit_regions.push_back({HitRegion::Kind::CollapseToggle, layout_node.node, toggle_rect.inset(-2),
                                is_collapsed ? "tree.unfold"_t(leaf_count) : "tree.fold"_t});
}

// The label is above `child`, on the side opposite the link.
void add_branch_label(Figure& figure, const TreeDiagram& diagram, const LayoutNode& parent, NodeId child,
                      const Rect& rect, float parent_x, const LevelOfDetail& detail, float gap) {
  const Split split = diagram.layout_tree->get_split(parent.node);
  const bool is_multiway = has_category_branches(split);
  // Without its categories, a node that names only its feature would state no condition.
  if (gap < 17 && !is_multiway && parent.node != kRoot) return;
  const TextStyle style{std::max(11.0F, std::round(0.85F * detail.title_style.size)),
                        diagram.tree->is_pruned_descendant(child) ? kOutlineColor
                        : is_multiway                             ? kTextColor
                                                                  : kMutedColor};
  const LocalizedText text = format_branch_label(diagram.fit_input->data->get_schema(), split,
                                                 child - diagram.tree->get_child(parent.node, 0));
  const float width = std::min(figure.text_layout->measure_width(text, style), rect.get_width());
  Point center{rect.get_center().x, rect.top - std::min(gap / 2, 0.5F * style.size + 5)};
  // A short label sits beside its edge. A longer one would reach the next node's, so it is centered on the
  // edge.
  if (is_multiway || width > 0.45F * rect.get_width()) {
    figure.add_shape(RectShape{Rect::from_center(center, width + 8, style.size + 3),
                               kSurfaceColor.with_opacity(0.9F), kTransparent, 4});
  } else {
    center.x += std::copysign(width / 2 + 7, center.x - parent_x);
  }
  figure.add_label(Rect::from_center(center, width, 0), text, style, Align::Center);
}

}  // namespace

TreeCamera TreeCamera::fit_to_view(const TreeLayout& layout, const Rect& view) {
  constexpr float kMaxFitZoom = 1.25F;
  constexpr float kRoomyLevelHeight = 108;
  constexpr float kMaxLevelHeight = 175;
  const Rect available_rect = view.inset(kViewMargin);
  TreeCamera camera{.center_x = (layout.left + layout.right) / 2,
                    .center_depth = (layout.level_count - 1) / 2.0F};
  camera.zoom = std::clamp(available_rect.get_width() / (layout.right - layout.left), 1e-6F, kMaxFitZoom);
  // Reserve half a node above the first level, and half a node plus its collapse toggle below the last.
  camera.level_height =
      std::clamp((available_rect.get_height() - 20) / (layout.level_count - 0.32F), 1e-3F, kRoomyLevelHeight);
  // The last level has no histograms, so the others can take its room.
  const float roomy_height = (available_rect.get_height() - 80) / std::max(1U, layout.level_count - 1);
  if (roomy_height >= kRoomyLevelHeight - 10) camera.level_height = std::min(roomy_height, kMaxLevelHeight);
  camera.zoom = std::min(camera.zoom, std::max(0.9F, camera.level_height / 105));
  return camera;
}

TreeCamera TreeCamera::center_on_node(const TreeLayout& layout, const Rect& view, NodeId focus) {
  TreeCamera camera = fit_to_view(layout, view);
  camera.zoom = std::max(camera.zoom, kMinZoom);
  camera.level_height = std::max(camera.level_height, kMinLevelHeight);
  const auto layout_node = std::ranges::find(layout.nodes, focus, &LayoutNode::node);
  if (layout_node == layout.nodes.end()) return camera;
  const Rect available_rect = view.inset(kViewMargin);
  const float half_width = available_rect.get_width() / 2 / camera.zoom;
  const float half_height = available_rect.get_height() / 2 / camera.level_height - 0.4F;
  const float max_depth = layout.level_count - 1.0F;
  if (2 * half_width < layout.right - layout.left - 1)
    camera.center_x = std::clamp(layout_node->x, layout.left + half_width, layout.right - half_width);
  if (camera.level_height == kMinLevelHeight && 2 * half_height < max_depth - 0.2F)
    camera.center_depth = std::clamp(layout_node->depth + 0.5F, half_height, max_depth - half_height);
  return camera;
}

void TreeCamera::zoom_by(float factor, Point pivot, const TreeLayout& layout, const Rect& view) {
  const TreeCamera fitted = fit_to_view(layout, view);
  const Point offset{pivot.x - view.get_center().x, pivot.y - view.get_center().y};
  const Point layout_pivot{center_x + offset.x / zoom, center_depth + offset.y / level_height};
  const float new_zoom = std::clamp(zoom * factor, 0.7F * fitted.zoom, kMaxZoom);
  // Zooming into a wide tree expands it horizontally first, with the level height unchanged.
  const float fitted_level_height = std::min(fitted.level_height, kLevelHeight * new_zoom / fitted.zoom);
  level_height = std::clamp(level_height * new_zoom / zoom, 0.7F * fitted_level_height,
                            std::max(fitted_level_height, kLevelHeight * new_zoom));
  zoom = new_zoom;
  center_x = layout_pivot.x - offset.x / zoom;
  center_depth = layout_pivot.y - offset.y / level_height;
  pan_by({}, layout);
}

void TreeCamera::pan_by(Point pixel_delta, const TreeLayout& layout) {
  center_x = std::clamp(center_x - pixel_delta.x / zoom, layout.left, layout.right);
  center_depth = std::clamp(center_depth - pixel_delta.y / level_height, -0.5F, layout.level_count - 0.5F);
}

float measure_node_width(const TextLayout& text_layout, const TreeDiagram& diagram, NodeId node) {
  const Tree& tree = *diagram.tree;
  float width =
      std::max(text_layout.measure_width(format_tree_node_title(diagram, node), kNodeTitleStyle) + 18,
               text_layout.measure_width(format_node_size(*diagram.fit_input, tree, node), kTickStyle) + 22);
  width = std::max(
      width,
      std::min(measure_texts(text_layout, format_class_counts(diagram, node), kTickStyle) + 12, 130.0F));
  if (node != kRoot) {
    const NodeId parent = tree.get_parent(node);
    const LocalizedText label = format_branch_label(diagram.fit_input->data->get_schema(),
                                                    tree.get_split(parent), node - tree.get_child(parent, 0));
    width = std::max(width, std::min(text_layout.measure_width(label, kBodyStyle) + 8, 150.0F));
  }
  return std::clamp(width, 76.0F, 250.0F);
}

void add_tree(Figure& figure, const Rect& view, const TreeDiagram& diagram, const TreeLayout& layout,
              std::span<const Point> positions, const TreeCamera& camera) {
  const Tree& tree = *diagram.tree;
  const LevelOfDetail detail(camera);
  const auto get_node_rect = [&](std::size_t index) {
    const Point center = camera.project(positions[index].x, positions[index].y, view);
    const float width = std::max(std::round(layout.nodes[index].width * camera.zoom), 1.5F);
    Rect rect =
        Rect::from_size({std::round(center.x - width / 2), std::round(center.y - detail.node_height / 2)},
                        width, std::round(detail.node_height));
    // A histogram extends its node downward.
    if (rect.inset(0, -camera.level_height).intersects(view) &&
        detail.find_histogram(diagram, layout.nodes[index]) != nullptr)
      rect.bottom = rect.top + std::round(detail.histogram_node_height);
    return rect;
  };
  figure.add_shape(ClipShape{view});

  // At low zoom, many nodes map to the same pixel; only the first is drawn.
  std::vector<std::size_t> visible_indices;
  Rect previous_rect{};
  for (std::size_t index = 0; index < layout.nodes.size(); ++index) {
    const LayoutNode& layout_node = layout.nodes[index];
    const Rect rect = get_node_rect(index);
    const bool is_highlighted = std::ranges::binary_search(diagram.highlighted_path, layout_node.node);
    if (rect.top == previous_rect.top && rect.left < previous_rect.left + 2 && !detail.shows_text &&
        !is_highlighted && layout_node.node != diagram.focus)
      continue;
    previous_rect = rect;
    if (rect.inset(-20).intersects(view)) visible_indices.push_back(index);
    const Rect parent_rect = get_node_rect(layout_node.parent_index);
    if (index == 0 || !rect.union_with(parent_rect).intersects(view)) continue;
    const float max_link_width =
        detail.shows_text ? std::min(9 * camera.zoom, 0.22F * camera.level_height) : 3;
    const float width = std::max(
        1.0F, max_link_width *
                  static_cast<float>(std::sqrt(tree.get_weight(layout_node.node) / tree.get_weight(kRoot))));
    figure.add_shape(LinkShape{{parent_rect.get_center().x, parent_rect.bottom},
                               {rect.get_center().x, rect.top},
                               is_highlighted                                ? kAccentColor
                               : tree.is_pruned_descendant(layout_node.node) ? kBorderColor.with_opacity(0.7F)
                                                                             : kOutlineColor,
                               is_highlighted ? std::max(width, 2.5F) : width});
  }
  for (const std::size_t index : visible_indices) {
    const LayoutNode& layout_node = layout.nodes[index];
    if (detail.shows_text && index > 0) {
      add_branch_label(figure, diagram, layout.nodes[layout_node.parent_index], layout_node.node,
                       get_node_rect(index), get_node_rect(layout_node.parent_index).get_center().x, detail,
                       camera.level_height - get_node_rect(layout_node.parent_index).get_height());
    }
    add_node(figure, get_node_rect(index), diagram, layout_node, detail);
  }
  for (const std::size_t index : visible_indices) {
    const LayoutNode& layout_node = layout.nodes[index];
    const bool has_toggle = layout_node.hidden_leaf_count > 0 ||
                            (layout_node.node == diagram.focus && !tree.is_leaf(layout_node.node));
    if (detail.shows_text && has_toggle)
      add_collapse_toggle(figure, get_node_rect(index), diagram, layout_node);
  }
  figure.add_shape(ClipShape{});
}

Legend make_tree_legend(const TreeDiagram& diagram) {
  const TreeFitInput& fit_input = *diagram.fit_input;
  const Schema& schema = fit_input.data->get_schema();
  Legend legend;
  if (!fit_input.has_classes())
    legend = {.colormap = diagram.colormap,
              .colormap_title = fit_input.fits_residuals ? "column.value"_t : schema.target,
              .colormap_digits = 3 + schema.target_extra_digits,
              .colormap_format = fit_input.fits_residuals ? "" : schema.target_format};
  if (!fit_input.forced_splits.empty()) legend.items.push_back({"legend.manual_split"_t, kManualSplitMark});
  for (std::size_t k = 0; fit_input.has_classes() && k < schema.classes.size(); ++k)
    legend.items.push_back({schema.classes[k], {get_class_color(k), static_cast<int>(k)}});
  return legend;
}

FoldLimits find_fold_limits(const TreeDiagram& diagram, const Rect& view,
                            const std::function<float(NodeId)>& get_node_width) {
  constexpr float kMinLeafWidth = 24;  // leaves at different depths can overlap
  const Tree& tree = *diagram.layout_tree;
  const Rect available_rect = view.inset(kViewMargin);
  FoldLimits limits{static_cast<std::size_t>(std::max(2.0F, available_rect.get_width() / kMinLeafWidth)),
                    static_cast<std::size_t>(std::max(
                        2.0F, (available_rect.get_height() - 8) / TreeCamera::kMinLevelHeight + 0.32F))};
  for (limits.leaf_count = std::min(limits.leaf_count, tree.get_leaf_count()); limits.leaf_count > 2;
       limits.leaf_count -= 1 + limits.leaf_count / 8) {
    const TreeLayout layout = compute_tree_layout(
        tree, compute_collapsed_nodes(tree, *diagram.tree, {}, diagram.focus.value_or(kRoot), limits),
        get_node_width);
    if ((layout.right - layout.left) * TreeCamera::kMinZoom <= available_rect.get_width()) break;
  }
  return limits;
}

std::pair<Figure, Rect> make_tree_figure(const TextLayout& text_layout, TreeDiagram diagram,
                                         FoldLimits limits) {
  constexpr std::size_t kMaxNodesWithHistograms = 80;
  constexpr float kHistogramLevelHeight = 136;
  diagram.layout_tree = diagram.tree;
  diagram.focus.reset();
  const Tree& tree = *diagram.tree;
  const TreeLayout layout =
      compute_tree_layout(tree, compute_collapsed_nodes(tree, tree, {}, kRoot, limits),
                          [&](NodeId node) { return measure_node_width(text_layout, diagram, node); });
  const TreeCamera camera{
      .level_height = layout.nodes.size() <= kMaxNodesWithHistograms ? kHistogramLevelHeight : 96,
      .center_x = (layout.left + layout.right) / 2,
      .center_depth = (layout.level_count - 1) / 2.0F};
  Rect rect = Rect::from_size({}, std::max(std::ceil(layout.right - layout.left) + 60, 320.0F),
                              (layout.level_count - 1) * camera.level_height + 130);
  Figure figure(text_layout);
  Rect view = rect.inset(8, 4);
  add_legend(figure, view, make_tree_legend(diagram));
  add_tree(figure, view, diagram, layout, list_node_positions(layout), camera);
  return {std::move(figure), rect};
}

}  // namespace coppice
