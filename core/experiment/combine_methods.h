// The combination methods that a user can choose, and their names.
#pragma once

#include "experiment/settings.h"

namespace coppice {

// The methods for `task`, in display order.
std::vector<CombineMethod> get_combine_methods(Task task);
LocalizedText get_method_label(CombineMethod method);
// The name in an experiment file.
std::string_view get_method_key(CombineMethod method);
// Indexed by CombineMethod, up to the last one that a user can choose.
std::vector<std::string_view> list_method_keys();

}  // namespace coppice
