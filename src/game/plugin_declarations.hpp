#pragma once

#include <string>

#include "magnetar/detail/declarations.hpp"

namespace magnetar::game {

// Generated code includes a header as "PLUGIN/header.hpp", so that two plugins' do not clash.
void name_after_plugin(Library& library, const std::string& plugin);

// A plugin's header that includes another plugin's declares all of that one again.
void drop_repeated(Library& library, const Library& earlier);

}  // namespace magnetar::game
