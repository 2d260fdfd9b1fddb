#include "views/tree/tree_view.h"

#include "export/tree_export.h"
#include "support/terminal.h"

namespace coppice {
namespace {

struct DiagramState {
  struct LayoutKey {
    std::uint64_t version = 0;
    CollapseState collapse_state;
    NodeId focus = kRoot;
    Language language = Language::English;
    Point view_size;
    bool shows_pruned = false;
    bool is_simple = false;
    std::size_t mask_size = get_text_mask_size();

    bool operator==(const LayoutKey&) const = default;
  };

  LayoutKey key;
  TreeLayout layout;
  std::vector<Point> node_positions;  // animated positions, indexed like `layout.nodes`
  std::vector<float> node_widths;     // indexed by NodeId; zero until measured
  std::optional<TreeCamera> camera;
  std::optional<TreeCamera> user_camera;  // set by pan or zoom; overrides the automatic camera
};

// Recomputes the layout. Existing nodes animate from their current position, new nodes from their parent's.
void update_diagram_layout(DiagramState& state, const TextLayout& text_layout, const TreeDiagram& diagram,
                           DiagramState::LayoutKey key) {
  constexpr std::size_t kMaxAnimatedNodes = 1500;
  const Tree& tree = *diagram.layout_tree;
  std::map<NodeId, Point> previous_positions;
  for (std::size_t index = 0;
       index < state.node_positions.size() && state.node_positions.size() <= kMaxAnimatedNodes; ++index)
    previous_positions[state.layout.nodes[index].node] = state.node_positions[index];
  if (key.version != state.key.version || key.language != state.key.language ||
      key.is_simple != state.key.is_simple || key.mask_size != state.key.mask_size)
    state.node_widths.assign(tree.size(), 0);
  if (key.version != state.key.version && !key.collapse_state.expand_all) state.user_camera.reset();
  const auto get_node_width = [&](NodeId node) {
    return state.node_widths[node] > 0
               ? state.node_widths[node]
               : state.node_widths[node] = measure_node_width(text_layout, diagram, node);
  };
  const FoldLimits limits =
      find_fold_limits(diagram, Rect::from_size({}, key.view_size.x, key.view_size.y), get_node_width);
  state.layout = compute_tree_layout(
      tree, compute_collapsed_nodes(tree, *diagram.tree, key.collapse_state, key.focus, limits),
      get_node_width);
  state.node_positions.clear();
  for (const LayoutNode& layout_node : state.layout.nodes) {
    const auto previous = previous_positions.find(layout_node.node);
    state.node_positions.push_back(previous != previous_positions.end() ? previous->second
                                   : previous_positions.empty()
                                       ? Point{layout_node.x, static_cast<float>(layout_node.depth)}
                                       : state.node_positions[layout_node.parent_index]);
  }
  state.key = std::move(key);
}

// Eases the camera and the nodes toward their targets by `elapsed_seconds`. Returns false once all converge.
bool advance_diagram_animation(DiagramState& state, const TreeCamera& target_camera, float elapsed_seconds) {
  const float blend_factor = 1 - std::exp(-14 * elapsed_seconds);
  bool is_animating = false;
  const auto ease_toward = [&](float& value, float target, float tolerance) {
    const bool has_converged = std::abs(target - value) <= tolerance;
    value = has_converged ? target : std::lerp(value, target, blend_factor);
    is_animating |= !has_converged;
  };
  TreeCamera& camera = state.camera ? *state.camera : state.camera.emplace(target_camera);
  ease_toward(camera.zoom, target_camera.zoom, 0.003F * target_camera.zoom);
  ease_toward(camera.level_height, target_camera.level_height, 0.003F * target_camera.level_height);
  ease_toward(camera.center_x, target_camera.center_x, 0.5F / target_camera.zoom);
  ease_toward(camera.center_depth, target_camera.center_depth, 0.5F / target_camera.level_height);
  for (std::size_t index = 0; index < state.node_positions.size(); ++index) {
    ease_toward(state.node_positions[index].x, state.layout.nodes[index].x, 0.5F / target_camera.zoom);
    ease_toward(state.node_positions[index].y, state.layout.nodes[index].depth, 0.01F);
  }
  return is_animating;
}

void handle_pan_and_zoom(Ui& ui, DiagramState& state, TreeCamera target_camera,
                         const WidgetResponse& response, const Rect& viewport) {
  const ImVec2 drag_delta = ImGui::GetMouseDragDelta(0, 0);
  // A vertical touch drag scrolls the page, so a touch pan must start horizontally.
  const bool is_panning =
      response.held && ImGui::IsMouseDragging(0) &&
      (!ui.input.is_touch || state.user_camera || std::abs(drag_delta.x) > std::abs(drag_delta.y));
  if (is_panning) {
    target_camera.pan_by({ImGui::GetIO().MouseDelta.x, ImGui::GetIO().MouseDelta.y}, state.layout);
    state.camera = state.user_camera = target_camera;
    ui.cursor = "grabbing";
    ui.captures_pointer = true;
  }
  if (!Ui::is_hovered(viewport)) return;
  ui.captures_zoom = true;
  float zoom_factor = ui.input.pinch_scale;
  if (!ui.is_narrow() && !ui.input.is_touch)
    zoom_factor *= std::exp(-std::exchange(ui.input.wheel_delta.y, 0) / 500);
  const float wheel_delta_x = std::exchange(ui.input.wheel_delta.x, 0);
  if (zoom_factor == 1 && wheel_delta_x == 0) return;
  target_camera.zoom_by(zoom_factor, Ui::get_pointer_position(), state.layout, viewport);
  target_camera.pan_by({-wheel_delta_x, 0}, state.layout);
  state.user_camera = target_camera;
}

}  // namespace

std::optional<NodeId> draw_tree_diagram(Card& card, TreeDiagram diagram, std::uint64_t version,
                                        CollapseState& collapse_state) {
  using enum ButtonProps::Kind;
  Ui& ui = card.ui;
  auto& state = ui.get_widget_state<DiagramState>(card.id);
  diagram.is_simple = is_simple_view(card.context.document);
  const bool has_pruned_branches = diagram.layout_tree->get_leaf_count() > diagram.tree->get_leaf_count();
  const bool hides_pruned = card.context.view.options.hides_pruned;
  if (hides_pruned) diagram.layout_tree = diagram.tree;

  const auto draw_toolbar_button = [&](const ButtonProps& props) {
    return draw_button(ui, card.allocate_toolbar_rect(props.measure_width(ui)), props);
  };
  const bool has_zoom_buttons = !diagram.is_simple || state.user_camera || collapse_state.expand_all;
  const bool zoom_in_clicked =
      has_zoom_buttons &&
      draw_toolbar_button({card.id + ".zoom_in", "tree.zoom_in"_t, Flat, Icon::Plus, true});
  const bool zoom_out_clicked =
      has_zoom_buttons &&
      draw_toolbar_button({card.id + ".zoom_out", "tree.zoom_out"_t, Flat, Icon::Minus, true});
  const bool fit_clicked = has_zoom_buttons && draw_toolbar_button({card.id + ".fit", "tree.fit"_t, Flat});

  // The other buttons share the legend's row, so that they do not resize the view as they come and go.
  Figure figure = card.make_figure();
  Rect legend_rect = card.body.take_top(20);
  const Rect viewport = card.body.inset(-8, -2);
  const NodeId focus = diagram.focus.value_or(kRoot);
  const DiagramState::LayoutKey key{version,
                                    collapse_state,
                                    focus,
                                    ui.get_text_layout().language,
                                    {viewport.get_width(), viewport.get_height()},
                                    !hides_pruned,
                                    diagram.is_simple};
  if (key != state.key) update_diagram_layout(state, ui.get_text_layout(), diagram, key);
  const bool has_collapsed_nodes = std::ranges::any_of(state.layout.nodes, &LayoutNode::hidden_leaf_count);
  if ((has_collapsed_nodes || collapse_state.expand_all) &&
      draw_button_at_right(
          ui, legend_rect,
          {card.id + ".open_all", has_collapsed_nodes ? "tree.open_all"_t : "tree.tidy"_t, Flat})) {
    collapse_state = {.expand_all = has_collapsed_nodes};
    state.user_camera.reset();
  }
  if (has_pruned_branches &&
      draw_button_at_right(
          ui, legend_rect,
          {card.id + ".pruned", hides_pruned ? "tree.show_pruned"_t : "tree.hide_pruned"_t, Flat}))
    card.context.set_card_option(&CardOptions::hides_pruned, !hides_pruned);
  add_legend(figure, legend_rect, make_tree_legend(diagram));

  if (fit_clicked) state.user_camera = TreeCamera::fit_to_view(state.layout, viewport);
  TreeCamera target_camera = state.user_camera ? *state.user_camera
                             : collapse_state.expand_all
                                 ? TreeCamera::fit_to_view(state.layout, viewport)
                                 : TreeCamera::center_on_node(state.layout, viewport, focus);
  if (zoom_in_clicked || zoom_out_clicked) {
    target_camera.zoom_by(zoom_in_clicked ? 1.5F : 1 / 1.5F, viewport.get_center(), state.layout, viewport);
    state.user_camera = target_camera;
  }
  ui.is_animating |= advance_diagram_animation(
      state, target_camera, card.context.app.player.prefers_reduced_motion ? kInfinity : ui.delta_seconds);

  const Language language = ui.get_text_layout().language;
  card.register_figure_export([&] { return make_tree_figure(ui.get_text_layout(), diagram, {SIZE_MAX}); });
  const auto append_caption = [&](const std::string& text) {
    return text + "\n" + escape_control_characters(card.make_export_caption().translate(language)) + "\n";
  };
  card.register_text_export(".txt", "export.text"_t, [&] {
    return append_caption(format_tree_text(*diagram.fit_input, *diagram.tree, language));
  });
  card.register_text_export(" rules.txt", "export.rules"_t, [&] {
    return append_caption(format_tree_rules(*diagram.fit_input, *diagram.tree, language));
  });
  card.register_text_export(".dot", "Graphviz", [&] {
    return format_tree_graphviz(*diagram.fit_input, *diagram.tree, language, card.make_export_caption());
  });

  add_tree(figure, viewport, diagram, state.layout, state.node_positions,
           state.camera.value_or(target_camera));
  if (Painter& painter = ui.get_painter(); painter.probe_point && viewport.contains(*painter.probe_point)) {
    if (const HitRegion* region = figure.hit_test(*painter.probe_point);
        region != nullptr && region->kind == HitRegion::Kind::Node)
      painter.probed_node = region->id;
  }
  const FigureResponse response = card.draw(figure, viewport);
  handle_pan_and_zoom(ui, state, target_camera, response.interaction, viewport);
  if (!response.clicked || response.clicked->kind == HitRegion::Kind::Cell) return {};
  const NodeId node = response.clicked->id;
  if (response.clicked->kind == HitRegion::Kind::CollapseToggle)
    collapse_state.overrides[node] =
        std::ranges::find(state.layout.nodes, node, &LayoutNode::node)->hidden_leaf_count == 0;
  return node;
}

}  // namespace coppice
