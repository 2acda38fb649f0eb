#include "blueprint/nodes/debugging/shown_value.hpp"

#include <string_view>

#include "blueprint/nodes/text/unicode.hpp"
#include "json/write.hpp"
#include "reflect/type_info.hpp"

namespace magnetar::nodes {

std::string shown_value(Any<"T"> value) {
  constexpr int most_code_points = 1000;
  const String text = value.type.to_string(value.value);
  std::string_view rest = text.view();
  for (int count = 0; count < most_code_points && !rest.empty(); ++count) unicode::take_code(rest);
  std::string shown(text.view().substr(0, text.size() - rest.size()));
  if (info(value.type).kind == TypeKind::string)
    shown = json::write_line(json::Value::string(shown));
  return rest.empty() ? shown : shown + "...";
}

}  // namespace magnetar::nodes
