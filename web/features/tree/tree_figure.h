// The tree diagram. The axes zoom independently, and smaller nodes show less detail, so text never falls
// below a legible size.
#pragma once

#include "features/tree/node_histogram.h"
#include "figures/scatter.h"
#include "figures/tree_layout.h"
#include "tree/tree_params.h"

namespace coppice {

struct TreeCamera {
  static constexpr float kLevelHeight = 104;  // at zoom 1
  static constexpr float kMaxZoom = 2.5F;
  // Text is legible down to these.
  static constexpr float kMinZoom = 0.66F;
  static constexpr float kMinLevelHeight = 34;

  float zoom = 1;
  float level_height = kLevelHeight;
  float center_x = 0;      // the layout x at the center of the view
  float center_depth = 0;  // the depth at the center of the view

  // Fits the whole tree in `view`, even if its text must be hidden.
  static TreeCamera fit_to_view(const TreeLayout& layout, const Rect& view);
  // Fits the whole tree if it stays legible; otherwise centers on `focus`.
  static TreeCamera center_on_node(const TreeLayout& layout, const Rect& view, NodeId focus);

  // Keeps the layout point under `pivot` fixed.
  void zoom_by(float factor, Point pivot, const TreeLayout& layout, const Rect& view);
  // Clamps the view center to the bounds of `layout`.
  void pan_by(Point pixel_delta, const TreeLayout& layout);
  [[nodiscard]] Point project(float layout_x, float depth, const Rect& view) const {
    return {view.get_center().x + (layout_x - center_x) * zoom,
            view.get_center().y + (depth - center_depth) * level_height};
  }
};

struct TreeDiagram {
  const TreeFitInput* fit_input = nullptr;
  const Tree* tree = nullptr;
  const Tree* layout_tree = nullptr;  // the tree to lay out: `tree`, or `tree` including its pruned branches
  Colormap colormap;
  std::optional<NodeId> focus;
  std::vector<NodeId> highlighted_path;  // sorted
  // These two take a node that `tree` splits.
  std::function<const NodeHistogram*(NodeId)> get_histogram;
  std::function<bool(NodeId)> is_split_manually;
  bool is_simple = false;  // a leaf says how many of its rows are right
};

Legend make_tree_legend(const TreeDiagram& diagram);
// Returns the largest limits under which the tree fits `view` legibly.
FoldLimits find_fold_limits(const TreeDiagram& diagram, const Rect& view,
                            const std::function<float(NodeId)>& get_node_width);

// Returns the width of `node` at zoom 1.
float measure_node_width(const TextLayout& text_layout, const TreeDiagram& diagram, NodeId node);

// `positions[i]` is the x and depth of `layout.nodes[i]`. It differs from the layout during animation.
void add_tree(Figure& figure, const Rect& view, const TreeDiagram& diagram, const TreeLayout& layout,
              std::span<const Point> positions, const TreeCamera& camera);

// Returns the figure at zoom 1 and its bounds, without the pruned branches.
std::pair<Figure, Rect> make_tree_figure(const TextLayout& text_layout, TreeDiagram diagram,
                                         FoldLimits limits);

}  // namespace coppice
