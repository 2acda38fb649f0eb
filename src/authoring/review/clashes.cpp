// Edits that touch different parts, and are each sound, can still be wrong together. What was
// wrong on one side already is left for `check` to report.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "authoring/graphs/graph_edit.hpp"
#include "authoring/review/merging.hpp"
#include "core/dependency_order.hpp"

namespace magnetar::authoring::review {
namespace {

constexpr std::size_t most_nodes_named = 8;

// The node or the field that it is in, or the node alone for a wire.
std::string user_of(const Use& use) {
  const std::optional<PathView> graph = graph_of(use.at);
  return describe(PathView(use.at).first(graph ? graph->size() + 2 : use.at.size()));
}

void find_broken_uses(Merging& merging, const Versions& versions, const Version& side) {
  const Version& other = versions.other_than(side);
  const Version& result = versions.result;
  // A member that has gone and is still used has moved to the parent class.
  std::set<std::string_view> inherited;
  for (const Use& use : other.uses) {
    if (use.target.empty() && other.parts.root.find("extends")) inherited.insert(use.name);
  }
  for (const Use& use : side.uses) {
    const Path& meaning = result.target_of(use);
    if (use.target.empty() || meaning == use.target) continue;
    const auto has_it = [&](const Version& version) {
      return mean_the_same(version.parts[use.at], side.parts[use.at], shape_at(use.at));
    };
    if (!has_it(result) || (has_it(other) && other.target_of(use) == meaning)) continue;
    const bool is_gone = result.parts[use.target] == nullptr;
    if (is_gone && use.target.size() <= 3 && shape_at(use.target).role != Role::node &&
        inherited.contains(use.name))
      continue;
    if (!merging.fields.confirms(use)) continue;
    Path target = use.target;
    if (is_gone && is_event_name(target)) target.pop_back();
    if (is_gone) {
      const bool is_wire = shape_at(target).role == Role::node && !is_event_name(use.target);
      merging.disputes.push_back(
          {fmt::format("{} deleted {}, which {} {} {}", versions.name_of(other), describe(target),
                       versions.name_of(side), is_wire ? "has wired to" : "uses in", user_of(use)),
           {target}});
      continue;
    }
    Dispute& dispute = merging.disputes.emplace_back(
        fmt::format("{} uses {} in {}, where {} has changed what '{}' means",
                    versions.name_of(side), describe(target), user_of(use), versions.name_of(other),
                    use.name),
        std::vector{whole(PathView(use.at).first(graph_of(use.at)->size() + 2)), target});
    if (!meaning.empty()) dispute.places.push_back(meaning);
  }
}

bool has_anything_of(const Json& old, const Json& node) {
  const Shape shape{Role::node};
  return std::ranges::any_of(Members(&old), [&](const Json& part) {
    const Shape inner = shape.of(part.key);
    const Json* now = node.find(part.key);
    if (inner.role != Role::section) return now != nullptr && mean_the_same(&part, now, inner);
    const Members pins(now);
    return std::ranges::any_of(Members(&part), [&](const Json& pin) { return pins[pin.key]; });
  });
}

// A node of another type, with nothing of the old one, has only taken its id. So what the other
// side has done to the old one is not meant for it.
void find_replaced(Merging& merging, const Versions& versions, const Version& side) {
  const Version& other = versions.other_than(side);
  const Finder base(merging.base);
  const auto is_old_in = [&](const Version& version) {
    return [&](const Use* use) {
      return mean_the_same(base[use->at], version.parts[use->at], shape_at(use->at));
    };
  };
  for (const auto& [graph, source] : graphs_in(merging.base)) {
    const Members own(side.parts[graph / "nodes"]);
    for (const Json& old : members_at(*source, "nodes")) {
      const Json* node = own[old.key];
      if (node == nullptr || text_at(*node, "type") == text_at(old, "type")) continue;
      const Path at = graph / "nodes" / old.key;
      const Json* others = other.parts[at];
      const bool is_akin = event_of(old).empty() == event_of(*node).empty();
      if (others == nullptr || mean_the_same(node, others, {Role::node}) ||
          (is_akin && has_anything_of(old, *node)))
        continue;
      // One that has taken over the old one's wires will do for new ones too.
      const bool stands_in = is_akin && std::ranges::any_of(side.uses_of(at), is_old_in(side));
      if (!stands_in) merging.replaced.insert(at);
      if (mean_the_same(&old, others, {Role::node}) &&
          (stands_in || std::ranges::all_of(other.uses_of(at), is_old_in(other))))
        continue;
      merging.disputes.push_back(
          {fmt::format("{} replaced {}, which {} has worked on", versions.name_of(side),
                       describe(at), versions.name_of(other)),
           {at}});
    }
  }
}

// Each event of a graph, and each thing that a call can name, with all that claim to be it.
std::map<Path, std::vector<Path>> claims_in(const Json& root) {
  std::map<Path, std::vector<Path>> claims;
  for (const auto& [path, graph] : graphs_in(root)) {
    for (const Json& node : members_at(*graph, "nodes")) {
      if (!event_of(node).empty())
        claims[path / event_of(node)].push_back(path / "nodes" / node.key);
    }
    // A parameter and a local share their names too.
    for (const char* list : {"params", "locals", "variables"}) {
      for (const Json& local : members_at(*graph, list))
        claims[path / ("local:" + local.key)].push_back(path / list / local.key);
    }
  }
  for (const char* list : {"functions", "dispatchers"}) {
    for (const Json& member : members_at(root, list))
      claims[{"event:" + member.key}].push_back({list, member.key});
  }
  return claims;
}

void find_rivals(Merging& merging) {
  auto base = claims_in(merging.base);
  auto theirs = claims_in(merging.theirs);
  for (const auto& [name, ours] : claims_in(merging.ours)) {
    const auto is_new = [&](const Path& claim) {
      return !std::ranges::contains(base[name], claim);
    };
    const auto own = std::ranges::find_if(ours, is_new);
    const auto other = std::ranges::find_if(theirs[name], is_new);
    if (own == ours.end() || other == theirs[name].end() || *own == *other) continue;
    merging.disputes.push_back(
        {fmt::format("each side has its own '{}': {} and {}", NodeTypeName(name.back()).member,
                     describe(*own), describe(*other)),
         {*own, *other}});
  }
}

// A node that runs keeps its outputs, so only data nodes can go round. Which are which is told by
// the execution wires.
void find_cycles(Merging& merging, const Versions& versions, const Path& graph,
                 std::span<const Json> nodes) {
  NameIndex<std::optional<std::uint32_t>> data_nodes(nodes.size());
  for (const Json& node : nodes)
    data_nodes.add(node.key, static_cast<std::uint32_t>(&node - nodes.data()));
  for (const Json& node : nodes) {
    for (const Json& wire : members_at(node, "next")) {
      data_nodes.find(node.key)->reset();
      if (auto* next = data_nodes.find(node_named_by(wire))) next->reset();
    }
  }
  const auto source_of = [&](const Json& wire) -> std::optional<std::uint32_t> {
    const auto* found = data_nodes.find(node_named_by(wire));
    return found != nullptr ? *found : std::nullopt;
  };
  std::vector<std::vector<std::uint32_t>> needs(nodes.size());
  for (const auto& [node, own] : std::views::zip(nodes, needs)) {
    for (const Json& wire : members_at(node, "wires")) {
      if (const auto source = source_of(wire)) own.push_back(*source);
    }
  }
  for (const std::vector<std::uint32_t>& cycle : order_by_dependencies(needs).cycles) {
    Dispute dispute;
    std::set<const Version*> lacking;
    std::vector<std::string_view> ids;
    for (const std::uint32_t index : cycle) {
      if (ids.size() < most_nodes_named) ids.push_back(nodes[index].key);
      for (const Json& wire : members_at(nodes[index], "wires")) {
        const auto source = source_of(wire);
        if (!source || !std::ranges::binary_search(cycle, *source)) continue;
        const Path at = graph / "nodes" / nodes[index].key / "wires" / wire.key;
        for (const Version* side : {&versions.ours, &versions.theirs}) {
          if (mean_the_same(side->parts[at], &wire, {Role::wire})) continue;
          lacking.insert(side);
          dispute.places.push_back(at);
        }
      }
    }
    if (lacking.size() < 2) continue;
    dispute.about = fmt::format("the wires of both sides together make a cycle through '{}'{}",
                                fmt::join(ids, "', '"), ids.size() < cycle.size() ? "..." : "");
    merging.disputes.push_back(std::move(dispute));
  }
}

}  // namespace

void find_clashes(Merging& merging, const Versions& versions) {
  for (const Version* side : {&versions.ours, &versions.theirs}) {
    find_replaced(merging, versions, *side);
    find_broken_uses(merging, versions, *side);
  }
  find_rivals(merging);
  for (const auto& [path, graph] : graphs_in(merging.result))
    find_cycles(merging, versions, path, members_at(*graph, "nodes"));
}

}  // namespace magnetar::authoring::review
