// Stands in for the shell's side of autosave.
#pragma once

#include "app/autosave.h"
#include "support/json.h"

namespace coppice {

inline Json take_snapshot(AutosaveSerializer& serializer, const App& app) {
  return Json::parse(serializer.serialize_state(app, Language::English));
}

// As in shell/page/project-serializer.ts. `table_id` overrides the ID of every table.
inline std::string add_placeholders(const Json& parts, const std::string& table_id = "") {
  Json project = Json::parse(parts["project"].get<std::string>());
  for (const Json& table : parts["tables"]) {
    Json& column = project["tables"][table[0].get<std::string>()][0];
    column["name"] = table_id.empty() ? table[1] : Json(table_id);
    column["values"][0] = 0;
  }
  return project.dump();
}

}  // namespace coppice
