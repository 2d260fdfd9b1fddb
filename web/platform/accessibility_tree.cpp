#include "platform/accessibility_tree.h"

#include "support/json_writer.h"

namespace coppice {

std::string serialize_accessibility_tree(const std::vector<AccessibilityNode>& nodes, Language language,
                                         bool busy, const std::vector<std::string>& elided_texts) {
  return write_json_to_string([&](JsonWriter& out) {
    out.begin_object();
    out.write_key("language").write_value(get_language_info(language).html_tag);
    out.write_key("title").write_value("page.title"_t.translate(language));
    out.write_key("busy").write_value(busy);
    out.write_key("elidedTexts").write_array(elided_texts);
    out.write_key("nodes").begin_array();
    for (const AccessibilityNode& node : nodes) {
      out.begin_object();
      out.write_key("id").write_value(node.id);
      out.write_key("role").write_value(static_cast<int>(node.role));
      out.write_key("label").write_value(node.label.translate(language));
      out.write_key("value").write_value(node.value.translate(language));
      out.write_key("selected").write_value(node.selected);
      out.write_key("disabled").write_value(node.disabled);
      out.write_key("rect").write_array(std::array{std::lround(node.rect.left), std::lround(node.rect.top),
                                                   std::lround(node.rect.get_width()),
                                                   std::lround(node.rect.get_height())});
      out.write_key("cells").begin_array();
      for (const LocalizedText& cell : node.cells) out.write_value(cell.translate(language));
      out.end_array();
      out.end_object();
    }
    out.end_array();
    out.end_object();
  });
}

}  // namespace coppice
