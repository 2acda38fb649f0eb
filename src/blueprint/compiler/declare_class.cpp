// A class's members: those of its parent, and then its own. Nodes are gathered in sorted
// containers, since their order in the file never matters.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "blueprint/compiler/compiler.hpp"
#include "blueprint/compiler/core_nodes.hpp"
#include "blueprint/compiler/macros.hpp"
#include "core/suggest.hpp"
#include "reflect/interfaces.hpp"

namespace magnetar::compiler {
namespace {

// What a class inherits is compiled anew for it, so a line costs the square of its length.
constexpr int most_ancestors = 100;
constexpr std::size_t largest_instance = 4 << 20;

int ancestors_of(const TypeInfo& type) {
  int count = 0;
  for (const TypeInfo* above = type.parent; above != nullptr; above = above->parent) ++count;
  return count;
}

std::string_view noun_for(FunctionKind kind) {
  return kind == FunctionKind::function     ? "function"
         : kind == FunctionKind::dispatcher ? "dispatcher"
                                            : "event";
}

class Declaration {
 public:
  Declaration(const graph::Blueprint& blueprint, TypeInfo& type, Environment& environment)
      : blueprint_(blueprint),
        type_(type),
        environment_(environment),
        source_(environment.sources[&type]) {}

  void run() {
    source_.blueprint = &blueprint_;
    type_.doc = blueprint_.doc;
    if (blueprint_.parent != nullptr) inherit(*blueprint_.parent);
    type_.tick_order = blueprint_.tick_order.value_or(type_.tick_order);
    type_.ticks_when_paused = blueprint_.ticks_when_paused.value_or(type_.ticks_when_paused);
    set_defaults();
    for (const graph::Variable& variable : blueprint_.variables) add_variable(variable);
    if (!type_.is_interface) add_graphs();
    add_events();
    for (const graph::Function& dispatcher : blueprint_.dispatchers) {
      add(signature_of(dispatcher, FunctionKind::dispatcher), dispatcher.position);
    }
    for (std::size_t i = 0; const graph::Function& function : blueprint_.functions) {
      const std::uint32_t place =
          add(signature_of(function, FunctionKind::function), function.position);
      if (!type_.is_interface) source_.graphs[++i].place = place;
    }
    type_.finish();
    check_size();
    for (const json::Value* name : blueprint_.interfaces) implement_interface(*name);
  }

 private:
  void report(TextPosition position, const Problem& found) {
    environment_.diagnostics.error({blueprint_.file, position}, found.message, found.hint);
  }

  void check_size() {
    if (type_.size() <= largest_instance) return;
    report({}, {fmt::format("an instance takes {} bytes, and the limit is {} MiB", type_.size(),
                            largest_instance >> 20),
                "keep some of its variables in arrays"});
    type_.is_unreadable = true;
    type_.fields.clear();
    type_.finish();
  }

  Outcome<const TypeInfo*> declared_parent(std::string_view name) {
    // The heirs that are waiting for this class, further up the stack.
    static thread_local int heirs = 0;
    Outcome<const TypeInfo*> found = environment_.catalogue.types.component(name);
    if (!found || !(*found)->is_blueprint) return found;
    const bool is_declared = ++heirs > most_ancestors || environment_.declare(**found);
    if (heirs-- > most_ancestors || ancestors_of(**found) >= most_ancestors) {
      return problem(fmt::format("extending {} gives a class more than the limit of {} ancestors",
                                 (*found)->name, most_ancestors),
                     "share code through libraries, or put several classes on one entity");
    }
    if (is_declared) return found;
    return problem(
        fmt::format("{} would inherit from itself, through {}", type_.name, (*found)->name),
        R"(remove one "extends" of the circle)");
  }

  void inherit(const json::Value& name) {
    Outcome<const TypeInfo*> parent = declared_parent(name.text);
    if (parent && !((*parent)->is_blueprint && (*parent)->has_instances())) {
      parent = problem(fmt::format("{} is no blueprint, so it cannot be extended", name.text),
                       (*parent)->is_interface ? R"(list it under "implements")"
                                               : "use its nodes, and put both on one entity");
    }
    if (!parent) report(name.position, parent.error());
    // Without its parent, each use of what it inherits would be a further error.
    type_.is_unreadable = !parent || (*parent)->is_unreadable;
    if (type_.is_unreadable) return;
    type_.parent = *parent;
    type_.fields = type_.parent->fields;
    type_.functions = type_.parent->functions;
    type_.implementations = type_.parent->implementations;
    type_.tick_order = type_.parent->tick_order;
    type_.ticks_when_paused = type_.parent->ticks_when_paused;
    for (FunctionInfo& function : type_.functions) function.may_wait = function.reads_world = false;
    Types& types = environment_.catalogue.types;
    for (const TypeInfo* above = type_.parent; above != nullptr; above = above->parent) {
      types.change(*above).heirs.push_back(&type_);
    }
    for (const Implementation& given : type_.implementations)
      types.change(*given.interface).heirs.push_back(&type_);
  }

  void set_defaults() {
    if (blueprint_.defaults == nullptr || type_.is_unreadable) return;
    for (const json::Value& literal : blueprint_.defaults->items) {
      const FieldInfo* inherited =
          type_.parent == nullptr ? nullptr : type_.parent->find_field(literal.key);
      if (inherited == nullptr) {
        report(literal.position, {fmt::format("it inherits no variable '{}'", literal.key),
                                  suggest(literal.key, type_.field_names(),
                                          R"(its own variables have a "default" each)")});
      } else if (inherited->type != nullptr) {
        Value& initial = type_.fields[inherited - type_.parent->fields.data()].initial;
        const Outcome<void> read =
            read_json(literal, *inherited->type, initial.data(), environment_.literals);
        if (read) continue;
        report(literal.position,
               {fmt::format("default of '{}': {}", literal.key, read.error().message),
                read.error().hint});
      }
    }
  }

  FieldInfo field_for(const graph::Variable& variable) {
    ParameterInfo declared =
        declare_variable(variable, "variable", {blueprint_.file}, environment_);
    return {.name = variable.name,
            .doc = variable.doc,
            .type = declared.type,
            .initial = std::move(declared.initial),
            .was = variable.was,
            .is_private = variable.is_private,
            .is_transient = variable.is_transient,
            .declared_in = &type_,
            .hints = variable.hints};
  }

  void add_variable(const graph::Variable& variable) {
    const FieldInfo* inherited =
        type_.parent == nullptr ? nullptr : type_.parent->find_field(variable.name);
    if (inherited == nullptr || inherited->name != variable.name)
      return type_.fields.push_back(field_for(variable));
    report(variable.position, {fmt::format("the variable '{}' is inherited from {}", variable.name,
                                           inherited->declared_in->name),
                               R"(rename this one, or give that another value under "defaults")"});
  }

  void add_graphs() {
    source_.graphs.push_back({.name = event_graph, .nodes = blueprint_.nodes});
    for (const graph::Function& function : blueprint_.functions) {
      source_.graphs.push_back(
          {.name = function.name, .function = &function, .nodes = function.nodes});
    }
    expand_macros(type_, source_, environment_);
    std::map<std::string, FieldInfo> states;
    for (Graph& graph : source_.graphs) {
      const auto add_locals = [&](const std::vector<graph::Variable>& locals) {
        for (const graph::Variable& local : locals) {
          graph.locals.push_back(declare_variable(
              local, "local", {.file = blueprint_.file, .graph = graph.name}, environment_));
        }
      };
      if (graph.function != nullptr) add_locals(graph.function->locals);
      add_locals(graph.macro_locals);
      for (const graph::Variable& variable : graph.macro_variables) {
        FieldInfo& state = states[state_key(graph.name, variable.name)] = field_for(variable);
        for (std::string& former : state.was) former = state_key(graph.name, former);
      }
      for (const graph::Node& node : graph.nodes) {
        if (const TypeInfo* state = state_of_core_node(node.type, environment_.catalogue.types)) {
          states[state_key(graph.name, node.id)] = {.type = state, .initial = Value(*state)};
        }
      }
    }
    for (auto& [key, field] : states) add_state(key, std::move(field));
  }

  void add_state(const std::string& key, FieldInfo field) {
    if (type_.is_library) {
      report({}, {fmt::format("'{}' needs an instance to remember in, and a library has none", key),
                  "make the function a macro, or move it to a blueprint"});
    }
    const std::string prefix = type_.parent == nullptr ? "" : type_.name + ":";
    field.name = prefix + key;
    for (std::string& former : field.was) former.insert(0, prefix);
    field.is_node_state = true;
    source_.states.emplace(key, type_.fields.size());
    type_.fields.push_back(std::move(field));
  }

  FunctionInfo signature_of(const graph::Function& source, FunctionKind kind) {
    const Location where{.file = blueprint_.file,
                         .graph = kind == FunctionKind::function ? source.name : event_graph};
    const std::string param_kind =
        kind == FunctionKind::function
            ? "parameter"
            : fmt::format("{} '{}', parameter", noun_for(kind), source.name);
    FunctionInfo function{.kind = kind,
                          .name = source.name,
                          .doc = source.doc,
                          .was = source.was,
                          .is_pure = source.is_pure,
                          .is_private = source.is_private};
    for (const graph::Variable& param : source.params) {
      function.params.push_back(declare_variable(param, param_kind, where, environment_));
    }
    for (const graph::Variable& result : source.returns) {
      function.results.push_back(declare_variable(result, "result", where, environment_));
    }
    if (function.is_pure && function.results.empty()) {
      report(source.position, {fmt::format("the pure function '{}' gives nothing", source.name),
                               R"(add "returns", or remove "pure")"});
    }
    return function;
  }

  std::optional<Overlap> overlap_of(const graph::Node& node) {
    const json::Value* given = node.source->find("overlap");
    if (given == nullptr || given->kind != json::Kind::string) return std::nullopt;
    const std::vector<std::string> names{"parallel", "ignore", "restart", "queue"};
    const auto found = std::ranges::find(names, given->text);
    if (found != names.end()) return static_cast<Overlap>(found - names.begin());
    environment_.diagnostics.error(
        {blueprint_.file, given->position, event_graph, node.id},
        fmt::format("unknown overlap '{}'", given->text),
        suggest(given->text, names, "it is parallel, ignore, restart or queue"));
    return std::nullopt;
  }

  void add_events() {
    std::map<std::string_view, const graph::Node*> from_engine;
    std::map<std::string_view, const graph::Node*> custom;
    for (const graph::Node& node : blueprint_.nodes) {
      const NodeInfo* info = environment_.catalogue.find_node(node.type);
      if (info != nullptr && info->kind == NodeKind::event && info->name != "entry") {
        from_engine.emplace(info->name, &node);
      } else if (node.type.starts_with(graph::custom_event_prefix)) {
        custom.emplace(Spelling(node.type).rest, &node);
      }
    }
    for (const auto& [name, node] : from_engine) {
      const NodeInfo& info = *environment_.catalogue.find_node(name);
      FunctionInfo event{.kind = FunctionKind::engine_event,
                         .name = info.name,
                         .doc = info.doc,
                         .overlap = name == "on_tick" ? Overlap::ignore : Overlap::parallel,
                         .engine_event = &info};
      for (const Slot& slot : info.slots)
        event.params.push_back({slot.name, slot.type, Value(*slot.type)});
      add(std::move(event), node->source->position, overlap_of(*node));
    }
    std::map<std::string_view, const graph::Function*> signatures;
    for (const graph::Function& event : blueprint_.events) signatures.emplace(event.name, &event);
    for (const auto& [name, event] : signatures) {
      add(signature_of(*event, FunctionKind::custom_event), event->position,
          overlap_of(*custom.at(name)));
    }
  }

  [[nodiscard]] std::optional<std::size_t> inherited_place(const FunctionInfo& function) const {
    if (type_.parent == nullptr) return std::nullopt;
    if (function.engine_event != nullptr)
      return type_.parent->find_engine_event(*function.engine_event);
    const FunctionInfo* found = type_.parent->find_function(function.name);
    return found == nullptr ? std::nullopt : std::optional(found->place);
  }

  Outcome<void> check_override(const FunctionInfo& function, const FunctionInfo& inherited) const {
    const std::string name = fmt::format("{}.{}", inherited.author->name, inherited.name);
    if (inherited.is_private || inherited.kind == FunctionKind::dispatcher ||
        inherited.author == &type_) {
      return problem(
          fmt::format("'{}' cannot override the {}{} {}", function.name,
                      inherited.is_private ? "private " : "", noun_for(inherited.kind), name),
          "rename it");
    }
    if (function.kind == inherited.kind && function.is_pure == inherited.is_pure &&
        !function.is_private && have_same_types(function, inherited)) {
      return {};
    }
    return problem(fmt::format("'{}' does not match {}, which it overrides", function.name, name),
                   fmt::format("it must be a public {}: {}", noun_for(inherited.kind),
                               signature_text(inherited)));
  }

  // Gives its place.
  std::uint32_t add(FunctionInfo function, TextPosition position,
                    std::optional<Overlap> overlap = std::nullopt) {
    function.author = function.declared_in = &type_;
    function.place = static_cast<std::uint32_t>(type_.functions.size());
    function.overlap = overlap.value_or(function.overlap);
    if (function.kind != FunctionKind::engine_event) {
      const auto [first, is_new] = kinds_.emplace(function.name, function.kind);
      if (!is_new && (first->second == FunctionKind::dispatcher ||
                      function.kind == FunctionKind::dispatcher)) {
        report(position, {fmt::format("'{}' names a dispatcher, and also an event or function",
                                      function.name),
                          "rename one"});
      }
    }
    const std::optional<std::size_t> place = inherited_place(function);
    const Outcome<void> fits =
        place ? check_override(function, type_.functions[*place]) : Outcome<void>();
    if (!fits) report(position, fits.error());
    if (!place || !fits) return type_.functions.emplace_back(std::move(function)).place;

    FunctionInfo& slot = type_.functions[*place];
    function.declared_in = slot.declared_in;
    function.place = slot.place;
    function.overlap = overlap.value_or(slot.overlap);
    function.was.append_range(slot.was);
    // It may override by a former name.
    if (function.name != slot.name) function.was.push_back(slot.name);
    FunctionInfo overridden = std::exchange(slot, std::move(function));
    overridden.kind = FunctionKind::function;
    overridden.name = fmt::format("{}.{}", overridden.author->name, overridden.name);
    overridden.was.clear();
    overridden.engine_event = nullptr;
    overridden.overlap = Overlap::parallel;
    return type_.functions.emplace_back(std::move(overridden)).place;
  }

  void implement_interface(const json::Value& name) {
    Outcome<const TypeInfo*> interface = environment_.catalogue.types.component(name.text);
    if (interface && (*interface)->is_interface && (*interface)->is_blueprint)
      environment_.declare(**interface);
    if (type_.is_unreadable) return;
    const Outcome<void> done = interface.and_then(
        [&](const TypeInfo* found) { return implement(type_, *found, environment_.catalogue); });
    if (!done) report(name.position, done.error());
  }

  const graph::Blueprint& blueprint_;
  TypeInfo& type_;
  Environment& environment_;
  ClassSource& source_;
  NameMap<FunctionKind> kinds_;  // of its own functions
};

}  // namespace

ParameterInfo declare_variable(const graph::Variable& variable, std::string_view what,
                               Location where, Environment& environment) {
  ParameterInfo declared{.name = variable.name, .was = variable.was};
  if (variable.type.empty()) return declared;
  where.position = variable.position;
  const auto report = [&](const Problem& found) {
    environment.diagnostics.error(
        where, fmt::format("{} '{}': {}", what, variable.name, found.message), found.hint);
  };
  const Outcome<const TypeInfo*> type = environment.catalogue.types.parse(variable.type);
  if (!type) {
    report(type.error());
    return declared;
  }
  // A type with errors of its own would only lead to more.
  for (const TypeInfo* part = *type; part != nullptr; part = part->element) {
    if (part->is_unreadable && part->kind != TypeKind::component) return declared;
  }
  declared.type = *type;
  declared.initial = Value(**type);
  if (variable.initial != nullptr) {
    const Outcome<void> read =
        read_json(*variable.initial, **type, declared.initial.data(), environment.literals);
    if (!read) report(read.error());
  }
  return declared;
}

void declare_class(const graph::Blueprint& blueprint, TypeInfo& type, Environment& environment) {
  Declaration(blueprint, type, environment).run();
}

}  // namespace magnetar::compiler
