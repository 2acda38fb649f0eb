#pragma once

#include <string_view>

namespace magnetar::typeset {

// The file of Ubuntu Regular or Bold, unchanged, as the Ubuntu Font Licence lets a program hold it.
std::string_view built_in_font(bool is_bold);

}  // namespace magnetar::typeset
