#include "views/layout/view_context.h"

namespace coppice {

void ViewContext::emit(Action action) const { actions.push_back(std::move(action)); }

void ViewContext::report_status(const Status& status) const {
  if (!status) emit(ShowMessage{status.error(), true});
}

std::string ViewContext::make_file_name(const LocalizedText& suffix) const {
  std::string name = ui.get_text_layout().translate(format_table_title(document.data));
  if (!document.data.file.empty()) name = name.substr(0, name.rfind('.'));
  if (is_hidden(Area::Data)) name = "Coppice";
  if (const std::string suffix_text = ui.get_text_layout().translate(suffix); !suffix_text.empty())
    name += " " + suffix_text;
  std::ranges::replace(name, '/', '-');  // as in the Chinese "step 3 / 5"
  return remove_reserved_characters(name);
}

std::string remove_reserved_characters(std::string name) {
  std::erase_if(name, [](unsigned char character) {
    return character < ' ' || std::string_view(R"(\/:*?"<>|)").contains(character);
  });
  return name;
}

}  // namespace coppice
