#include "host/analysis/facts.hpp"

#include <algorithm>
#include <ranges>

#include "blueprint/compiler/body.hpp"
#include "blueprint/compiler/macros.hpp"

namespace magnetar::host {
namespace {

// A macro's pins have the types of its first use.
void note_type(live::NodeFacts* facts, std::string_view pin, bool is_output, const TypeInfo* type) {
  const auto is_it = [&](const live::PinType& known) {
    return known.pin == pin && known.is_output == is_output;
  };
  if (facts != nullptr && type != nullptr && std::ranges::none_of(facts->types, is_it))
    facts->types.push_back({std::string(pin), is_output, type->name});
}

}  // namespace

FactFinder::FactFinder(std::span<const std::string> files) {
  for (const std::string& file : files) files_[file];
}

live::NodeFacts* FactFinder::facts_of(const std::string& file, const std::string& graph,
                                      std::string_view node) {
  const auto nodes = files_.find(file);
  if (nodes == files_.end()) return nullptr;
  const live::NodeFacts fresh{graph, std::string(node)};
  return &nodes->second.try_emplace({graph, fresh.node}, fresh).first->second;
}

void FactFinder::observe(const compiler::Body& body) {
  const std::string& file = body.source.blueprint->file;
  for (const compiler::Node& node : body.nodes) {
    if (node.info == nullptr || node.column != 0 || node.form == compiler::Form::member) continue;
    const graph::Node& source = *node.source;
    if (const auto [use, pin] = compiler::as_macro_pin(source.id); use.size() < source.id.size()) {
      if (node.form == compiler::Form::pass && !use.contains('.')) {
        const bool is_output = source.id[use.size() + 2] == 'o';
        note_type(facts_of(file, body.name, use), pin, is_output, node.pins[0].type);
      }
      continue;
    }
    const auto own = [&] {
      if (source.use == nullptr) return facts_of(file, body.name, source.id);
      return facts_of(source.use->file, source.use->macro,
                      std::string_view(source.id).substr(source.use->prefix.size()));
    };
    for (std::size_t i = 0; i < node.pins.size(); ++i) {
      const Slot& slot = node.info->slots[i];
      if (slot.type != nullptr && slot.type->is_generic())
        note_type(own(), slot.name, slot.is_output(), node.pins[i].type);
    }
    if (node.info->name.contains(':') && node.info->name != source.type && !node.calls_parent) {
      if (live::NodeFacts* facts = own()) facts->meaning = node.info->name;
    }
    if (!node.info->may(Effects::may_wait)) continue;
    const std::string_view outermost = std::string_view(source.id).substr(0, source.id.find('.'));
    for (live::NodeFacts* facts : {own(), facts_of(file, body.name, outermost)}) {
      if (facts != nullptr) facts->may_wait = true;
    }
  }
}

std::vector<live::FileFacts> FactFinder::take() {
  std::vector<live::FileFacts> all;
  all.reserve(files_.size());
  for (auto& [file, nodes] : files_)
    all.push_back({file, {std::from_range, nodes | std::views::values | std::views::as_rvalue}});
  return all;
}

}  // namespace magnetar::host
