#include <fmt/format.h>

#include "blueprint/compiler/body.hpp"

namespace magnetar::compiler {
namespace {

bool is_in_a_local(const Body& body, const Pin& place) {
  for (const Pin* link = &place; link->is_wired(); link = body.nodes[link->from].pins.data()) {
    const Node& node = body.nodes[link->from];
    if (node.form == Form::get_variable || node.form == Form::get_field) return false;
    if (node.form == Form::get_local || !node.is_data() || node.pins.empty()) break;
  }
  return true;
}

// What the node does that a pure function may not, if anything.
std::string_view impurity_of(const Body& body, const Node& node) {
  if (node.info == nullptr || node.is_data()) return {};
  if (node.info->may(Effects::may_wait)) return "may wait";
  for (std::size_t i = 0; i < node.pins.size(); ++i) {
    if (node.info->slots[i].role == Role::place && !is_in_a_local(body, node.pins[i]))
      return "changes a variable";
  }
  switch (node.form) {
    case Form::start:
    case Form::set_local:
    case Form::mutation:
    case Form::set_member: return {};
    case Form::set_variable:
    case Form::set_field: return "changes a variable";
    case Form::call: return "calls what is not pure";
    default:
      return node.info->may(Effects::writes_self | Effects::writes_world | Effects::outside) ||
                     node.info->changes_component
                 ? "has effects"
                 : "";
  }
}

}  // namespace

void check_purity(Body& body) {
  for (const Node& node : body.nodes) {
    const std::string_view impurity = impurity_of(body, node);
    if (impurity.empty()) continue;
    body.report(node, "",
                {fmt::format("'{}' is pure, but {} {}", body.name, node.source->type, impurity),
                 R"(a pure function changes only its own locals; or remove its "pure")"});
  }
}

}  // namespace magnetar::compiler
