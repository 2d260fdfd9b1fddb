#include "document/step_layout.h"

#include "experiment/json_object_reader.h"

namespace coppice {

StepLayout read_step_layout(JsonObjectReader reader) {
  StepLayout layout{reader.read_unique_labels("cards"), reader.read_unique_labels("controls"),
                    reader.read_bool("embedded").value_or(false)};
  reader.reject_unknown_keys();
  return layout;
}

void write_step_layout(JsonWriter& json, const StepLayout& layout) {
  json.begin_object();
  if (layout.cards) json.write_key("cards").write_array(*layout.cards);
  if (layout.controls) json.write_key("controls").write_array(*layout.controls);
  if (layout.is_embedded) json.write_key("embedded").write_value(true);
  json.end_object();
}

}  // namespace coppice
