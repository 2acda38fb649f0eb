#include "authoring/language/scope.hpp"

#include <algorithm>
#include <utility>

#include "json/write.hpp"

namespace magnetar::authoring {
namespace {

constexpr std::uint8_t bits(Effects effects) { return std::to_underlying(effects); }

PinEntry target_pin() { return {.name = "target", .type = "entity", .defaults_to_self = true}; }

std::string spelt(std::string_view verb, std::string_view member) {
  return std::string(verb).append(":").append(member);
}

}  // namespace

Path GraphName::path() const {
  if (kind == Kind::events) return {};
  return {kind == Kind::function ? "functions" : "macros", name};
}

std::vector<GraphName> graphs_of(const Json& root) {
  std::vector<GraphName> graphs;
  if (text_at(root, "format").starts_with("blueprint/")) graphs.emplace_back();
  for (const Json& function : members_at(root, "functions"))
    graphs.push_back({GraphName::Kind::function, function.key});
  for (const Json& macro : members_at(root, "macros"))
    graphs.push_back({GraphName::Kind::macro, macro.key});
  return graphs;
}

NodeTypeName::NodeTypeName(std::string_view type) : member(type) {
  const std::size_t colon = type.find(':');
  if (colon == std::string_view::npos) return;
  verb = type.substr(0, colon);
  member.remove_prefix(colon + 1);
  if (const std::size_t dot = member.rfind('.'); dot != std::string_view::npos) {
    owner = member.substr(0, dot);
    member.remove_prefix(dot + 1);
  }
}

std::vector<PinEntry> declared_at(const Json& owner, std::string_view key) {
  std::vector<PinEntry> pins;
  for (const Json& source : members_at(owner, key)) {
    const Json* initial = source.find("default");
    pins.push_back(
        {source.key,
         source.kind == json::Kind::string ? source.text : std::string(text_at(source, "type")),
         initial != nullptr ? json::write_line(*initial) : "", std::string(text_at(source, "doc")),
         names_at(source, "was")});
  }
  return pins;
}

Scope::Scope(std::shared_ptr<const Vocabulary> vocabulary, std::shared_ptr<const Json> root,
             const std::string& file, GraphName graph)
    : vocabulary_(std::move(vocabulary)),
      root_(std::move(root)),
      name_(std::move(graph)),
      graph_(authoring::find(*root_, name_.path())),
      file_(file) {
  static const Json nothing = Json::object();
  if (graph_ == nullptr) graph_ = &nothing;
  const TypeEntry* type = vocabulary_->type_in(file);
  class_name_ = type != nullptr ? type->name : "";

  // The first of a name hides the rest.
  if (name_.kind != GraphName::Kind::events) {
    for (const char* key : {"locals", "variables", "params"})
      locals_.append_range(declared_at(*graph_, key));
    add_boundaries();
  }
  for (const PinEntry& local : locals_) add_variable(local, "Locals", true);
  // Their former names hide the class's variables too.
  by_name_.merge(by_former_name_);
  for (const PinEntry& variable : declared_at(*root_, "variables"))
    add_variable(variable, "Variables", false);
  for (const Json& function : members_at(*root_, "functions")) add_function(function);
  for (const Json& macro : members_at(*root_, "macros")) add_macro(macro);
  for (const Json& dispatcher : members_at(*root_, "dispatchers"))
    add_event(dispatcher.key, dispatcher, true);
  for (const Json& node : members_at(*root_, "nodes")) {
    const NodeTypeName event(text_at(node, "type"));
    if (event.verb == "event") add_event(event.member, node, false);
  }
  add_qualified(text_at(*root_, "format").starts_with("blueprint/"));
  if (const TypeEntry* parent = vocabulary_->component(text_at(*root_, "extends")))
    inherit(*parent);
}

void Scope::add(NodeEntry node, const std::vector<std::string>& former_names) {
  if (by_name_.contains(node.name) && former_names.empty()) return;
  if (node.source.empty()) node.source = file_;
  const NodeEntry& added = own_.emplace_back(std::move(node));
  by_name_.emplace(added.name, &added);
  for (const std::string& former : former_names)
    by_former_name_.emplace(spelt(NodeTypeName(added.name).verb, former), &added);
}

void Scope::add_variable(const PinEntry& variable, std::string_view category, bool is_local) {
  const NodeEntry like{.category = std::string(category), .doc = variable.doc};
  NodeEntry getter = like;
  getter.name = spelt("get", variable.name);
  getter.outputs = {{"result", variable.type}};
  getter.effects = bits(is_local ? Effects::none : Effects::reads_self);
  add(std::move(getter), variable.was);
  NodeEntry setter = like;
  setter.name = spelt("set", variable.name);
  setter.kind = NodeKind::execution;
  setter.inputs = {{"value", variable.type}};
  setter.exits = {"then"};
  add(std::move(setter), variable.was);
}

void Scope::add_function(const Json& function) {
  const bool is_pure = flag_at(function, "pure");
  NodeEntry call{.name = spelt("call", function.key),
                 .kind = is_pure ? NodeKind::data : NodeKind::execution,
                 .category = "Functions",
                 .doc = std::string(text_at(function, "doc")),
                 .inputs = declared_at(function, "params"),
                 .outputs = declared_at(function, "returns"),
                 .effects = bits(Effects::anything)};
  if (!is_pure) call.exits = {"then"};
  add(call, names_at(function, "was"));
  if (!is_pure) return;
  call.name = spelt("background", function.key);
  call.kind = NodeKind::execution;
  call.doc = "Runs the function on a worker thread, and waits for it.";
  call.exits = {"then"};
  call.effects = bits(Effects::may_wait);
  add(std::move(call), names_at(function, "was"));
}

void Scope::add_macro(const Json& macro) {
  const bool is_pure = flag_at(macro, "pure");
  NodeEntry use{.name = spelt("macro", macro.key),
                .kind = is_pure ? NodeKind::data : NodeKind::flow,
                .category = "Macros",
                .doc = std::string(text_at(macro, "doc")),
                .inputs = declared_at(macro, "params"),
                .outputs = declared_at(macro, "returns"),
                .entries = names_at(macro, "entries"),
                .exits = names_at(macro, "exits"),
                .effects = bits(Effects::anything)};
  if (!is_pure && macro.find("exits") == nullptr) use.exits = {"then"};
  add(std::move(use), names_at(macro, "was"));
}

void Scope::add_event(std::string_view name, const Json& source, bool is_dispatcher) {
  const std::vector<PinEntry> params = declared_at(source, "params");
  const std::string doc(text_at(source, "doc"));
  const auto add_one = [&](std::string_view verb, NodeEntry node) {
    node.name = spelt(verb, name);
    node.category = is_dispatcher ? "Dispatchers" : "Events";
    if (node.kind == NodeKind::data) node.kind = NodeKind::execution;
    if (node.exits.empty()) node.exits = {"then"};
    add(std::move(node), names_at(source, "was"));
  };
  add_one(is_dispatcher ? "broadcast" : "call", {.doc = doc, .inputs = params});
  add_one("wait", {.kind = NodeKind::flow,
                   .doc = "Waits for it. It is missed if a time-out above 0 passes.",
                   .inputs = {target_pin(), {"timeout", "float"}},
                   .outputs = params,
                   .exits = {"then", "missed"},
                   .effects = bits(Effects::may_wait)});
  if (!is_dispatcher) {
    add_one("event", {.kind = NodeKind::event, .doc = doc, .outputs = params, .is_offered = false});
    add_one("cancel", {.doc = "Ends the event's waiting activations.", .inputs = {target_pin()}});
    return;
  }
  add_one("bind", {.doc = "Has each broadcast start its handler.", .inputs = {target_pin()}});
  add_one("unbind", {.doc = "Stops its handler from listening.", .inputs = {target_pin()}});
  add_one("unbind_all", {.doc = "Unbinds every listener.", .inputs = {target_pin()}});
}

void Scope::add_boundaries() {
  const bool is_macro = name_.kind == GraphName::Kind::macro;
  const bool has_flow = !is_macro || !flag_at(*graph_, "pure");
  NodeEntry entry{.name = "entry",
                  .kind = NodeKind::event,
                  .category = "Flow",
                  .doc = "Starts this graph, and gives its inputs.",
                  .outputs = declared_at(*graph_, "params")};
  if (has_flow) entry.exits = {"then"};
  entry.exits.append_range(names_at(*graph_, "entries"));
  add(std::move(entry));
  NodeEntry leave{.name = "return",
                  .kind = is_macro ? NodeKind::event : NodeKind::execution,
                  .category = "Flow",
                  .doc = "Ends this graph, and takes its outputs.",
                  .inputs = declared_at(*graph_, "returns"),
                  .entries = names_at(*graph_, "exits")};
  if (is_macro && has_flow && graph_->find("exits") == nullptr) leave.entries = {"then"};
  add(std::move(leave));
}

void Scope::add_qualified(bool has_instances) {
  for (NodeEntry node : own_) {
    const std::string plain = node.name;
    const NodeTypeName type(plain);
    if (type.verb.empty() || node.category == "Locals") continue;
    node.name = spelt(type.verb, class_name_ + "." + std::string(type.member));
    node.effects |= bits(Effects::reads_world | Effects::may_fail);
    if (has_instances && std::ranges::none_of(node.inputs, &PinEntry::defaults_to_self))
      node.inputs.push_back(target_pin());
    qualified_.emplace(plain, std::move(node));
  }
}

// What others reach as "call:Parent.f", with a target, an heir has as "call:f".
void Scope::inherit(const TypeEntry& parent) {
  for (const NodeEntry& node : vocabulary_->nodes()) {
    const NodeTypeName type(node.name);
    if (type.owner != parent.name &&
        (type.verb != "macro" || !std::ranges::contains(parent.ancestors, type.owner)))
      continue;
    NodeEntry own = node;
    own.name = spelt(type.verb, type.member);
    own.category = "From " + parent.name;
    own.is_offered = true;
    if (type.verb == "get" || type.verb == "set" || type.verb == "call" || type.verb == "broadcast")
      std::erase_if(own.inputs, [](const PinEntry& pin) { return pin.defaults_to_self; });
    add(own);
    if (type.verb != "call") continue;
    own.name = spelt("call_parent", type.member);
    own.is_offered = name_.name == type.member || by_name_.contains(spelt("event", type.member));
    add(std::move(own));
  }
  for (const std::string& name : parent.events) {
    const NodeEntry* event = vocabulary_->node(name);
    if (event == nullptr) continue;
    add({.name = spelt("call_parent", name),
         .kind = NodeKind::execution,
         .category = "From " + parent.name,
         .doc = "Runs the parent's version. Open inputs get this one's own.",
         .inputs = event->outputs,
         .exits = {"then"},
         .is_offered = name_.kind == GraphName::Kind::events,
         .source = parent.file});
  }
}

const NodeEntry* Scope::find(std::string_view type) const {
  if (const NodeEntry* own = find_or_null(by_name_, type)) return own;
  if (const NodeEntry* renamed = find_or_null(by_former_name_, type)) return renamed;
  if (const NodeEntry* shared = vocabulary_->node(type)) return shared;
  const NodeTypeName name(type);
  const TypeEntry* owner = vocabulary_->component(name.owner);
  const auto own = qualified_.find(spelt(name.verb, name.member));
  const bool is_own = owner != nullptr && (owner->name == class_name_ ||
                                           std::ranges::contains(owner->ancestors, class_name_));
  return is_own && own != qualified_.end() ? &own->second : nullptr;
}

const PinEntry* Scope::local(std::string_view name) const {
  const auto found = std::ranges::find_if(locals_, [&](const PinEntry& local) {
    return local.name == name || std::ranges::contains(local.was, name);
  });
  return found == locals_.end() ? nullptr : &*found;
}

bool Scope::admits(const NodeEntry& node) const {
  if (!node.is_offered || find(node.name) != &node) return false;
  const auto is_drawn = [&] {
    return std::ranges::any_of(members_at(*graph_, "nodes"), [&](const Json& drawn) {
      return text_at(drawn, "type") == node.name;
    });
  };
  const bool is_event_graph = name_.kind == GraphName::Kind::events;
  if (node.name == "return")
    return !is_event_graph && (name_.kind == GraphName::Kind::function || !is_drawn());
  if (node.name == "entry") return !is_event_graph && !is_drawn();
  return node.kind != NodeKind::event || is_event_graph;
}

}  // namespace magnetar::authoring
