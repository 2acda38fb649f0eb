#include "authoring/search/node_choices.hpp"

#include <fmt/format.h>

#include <cmath>

#include "authoring/language/wording.hpp"

namespace magnetar::authoring {
namespace {

constexpr std::string_view everyday[] = {"branch",   "print",   "sequence",   "delay",
                                         "for_loop", "formula", "begin_play", "on_tick"};

Choice choice_for(const NodeEntry& node, bool is_own, const Picks& picks) {
  const NodeTypeName type(node.name);
  const auto picked = picks.find(node.name);
  Choice choice{node.name, title_of(node.name),
                std::string(type.owner.empty() ? node.category : type.owner), node.name, node.doc};
  // Where Unreal's name is for a kind of node, it is followed by what the node is about.
  if (const std::string_view unreal = unreal_names_of(node.name); !unreal.empty()) {
    choice.aliases += fmt::format("|{}", unreal);
    if (!type.verb.empty()) choice.aliases += fmt::format(" {}", type.member);
  }
  // Whoever types "tick" means On Tick, and not Tick Count.
  if (node.name.starts_with("on_")) choice.aliases += fmt::format("|{}", node.name.substr(3));
  const bool is_rare = type.verb == "unbind_all" || type.verb == "cancel" ||
                       type.verb == "background" || type.verb == "unbind" || type.verb == "wait";
  choice.favour = 22 * std::log2(1 + (picked == picks.end() ? 0 : picked->second)) +
                  7 * std::log2(1 + node.uses) + (is_own ? 35 : 0) - (is_rare ? 30 : 0) +
                  (std::ranges::contains(everyday, node.name) ? 20 : 0);
  return choice;
}

}  // namespace

std::vector<Choice> node_choices(const Scope& scope, const std::optional<Need>& need,
                                 const Picks& picks) {
  std::vector<Choice> choices;
  const auto offer = [&](const NodeEntry& node, bool is_own) {
    const auto fit = need ? fit_of(scope.vocabulary(), node, *need) : Fit();
    if (!fit || !scope.admits(node)) return;
    choices.push_back(choice_for(node, is_own, picks));
    choices.back().favour += 15 * fit->closeness;
  };
  for (const NodeEntry& node : scope.own_nodes()) offer(node, true);
  const bool takes_event = !need || (need->is_execution && !need->is_from_output);
  if (scope.name().kind == GraphName::Kind::events && takes_event) {
    choices.push_back({std::string(new_event_key), "Custom Event…", "Events", "Add Custom Event",
                       "An event of your own, which other graphs can call.", 20});
  }
  for (const NodeEntry& node : scope.vocabulary().nodes()) offer(node, false);
  return choices;
}

}  // namespace magnetar::authoring
