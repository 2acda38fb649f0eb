#pragma once

// The environment as a game sees it: that of the process, under the changes that its graphs made.

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "blueprint/nodes/io/attempt.hpp"
#include "engine/permissions.hpp"

namespace magnetar::nodes::io {

using Variables = std::map<std::string, std::string>;

// Whether graphs may read and set it. The other two do not ask.
Attempt<> check_variable(const Permissions& permissions, std::string_view name);
std::optional<std::string> variable_of(const Permissions& permissions, std::string_view name);
Variables variables_of(const Permissions& permissions);

}  // namespace magnetar::nodes::io
