// Which functions may wait, and which pure ones read the world. A caller must know before it is
// lowered, and classes call one another in circles, so this is read off the graphs themselves.

#include <algorithm>
#include <unordered_map>

#include "blueprint/compiler/compiler.hpp"
#include "blueprint/compiler/core_nodes.hpp"
#include "core/name_index.hpp"
#include "expression/expression.hpp"
#include "reflect/member_nodes.hpp"

namespace magnetar::compiler {
namespace {

// What one node contributes.
struct Traits {
  bool waits = false;
  bool reads_world = false;
  std::vector<const FunctionInfo*> callees;
};

class Analysis {
 public:
  explicit Analysis(Environment& environment) : environment_(environment) {}

  void run(const TypeInfo& first) {
    for (pending_ = {&first}; !pending_.empty();) {
      const TypeInfo& type = *pending_.back();
      pending_.pop_back();
      const auto source = environment_.sources.find(&type);
      if (source == environment_.sources.end() || std::exchange(source->second.has_traits, true))
        continue;
      pending_.append_range(type.heirs);
      for (const TypeInfo* author = &type; author != nullptr; author = author->parent) {
        for (const Graph& graph : environment_.sources.at(author).graphs)
          scan(type, *author, graph);
      }
    }
    spread(&FunctionInfo::may_wait);
    spread(&FunctionInfo::reads_world);
  }

 private:
  void spread(bool FunctionInfo::* trait) {
    std::vector<const FunctionInfo*> known;
    for (const auto& [callee, callers] : callers_) {
      if (callee->*trait) known.push_back(callee);
    }
    while (!known.empty()) {
      const auto callers = callers_.find(known.back());
      known.pop_back();
      if (callers == callers_.end()) continue;
      for (FunctionInfo* caller : callers->second) {
        if (!std::exchange(caller->*trait, true)) known.push_back(caller);
      }
    }
  }

  void add_catalogued(const NodeInfo& info, Traits& traits) const {
    traits.waits = traits.waits || info.may(Effects::may_wait);
    traits.reads_world =
        traits.reads_world ||
        (info.thunk != nullptr &&
         (info.takes_context || info.may(Effects::reads_self | Effects::reads_world)));
  }

  void add_call(std::string_view owner, std::string_view name, Traits& traits) {
    const auto add = [&](const FunctionInfo* callee) {
      if (callee != nullptr && callee->kind == FunctionKind::function)
        traits.callees.push_back(callee);
    };
    const TypeInfo* type =
        owner.empty() ? author_ : environment_.catalogue.types.component(owner).value_or(nullptr);
    if (type == nullptr) return;
    const FunctionInfo* callee = type->find_function(name);
    if (owner.empty()) return add(callee == nullptr ? nullptr : &owner_->functions[callee->place]);
    pending_.push_back(type);
    pending_.append_range(type->heirs);
    traits.reads_world = traits.reads_world || !type->is_library;
    if (const NodeInfo* method = environment_.catalogue.find_method(*type, name))
      add_catalogued(*method, traits);
    if (callee == nullptr) return;
    add(callee);
    for (const TypeInfo* heir : type->heirs)
      add(version_in(*heir, *type, callee - type->functions.data()));
  }

  Traits traits_of(const graph::Node& node, bool is_in_pure) {
    Traits traits;
    const Spelling spelling(node.type);
    const std::string_view library = node.use == nullptr ? std::string_view() : node.use->library;
    if (spelling.verb.empty()) {
      if (const NodeInfo* info = environment_.catalogue.find_node(node.type))
        add_catalogued(*info, traits);
    } else if (spelling.verb == "call" || spelling.verb == "background") {
      add_call(spelling.owner.empty() ? library : spelling.owner, spelling.name, traits);
    } else if (spelling.verb == "call_parent" && author_->parent != nullptr) {
      if (const FunctionInfo* inherited = find_any_function(*author_->parent, spelling.rest)) {
        const FunctionInfo& callee =
            owner_->functions[index_of_version(*owner_, *inherited->author, inherited->place)];
        if (callee.kind == FunctionKind::function) traits.callees.push_back(&callee);
      }
    }
    traits.waits = traits.waits || spelling.verb == "wait" || spelling.verb == "background";
    traits.reads_world = traits.reads_world || spelling.verb == "has" || spelling.verb == "cast" ||
                         spelling.verb == "find" || spelling.verb == "find_all" ||
                         (spelling.verb == "get" && !spelling.owner.empty());
    const json::Value* text =
        is_in_pure && node.type.ends_with("formula") ? node.source->find("text") : nullptr;
    if (text == nullptr) return traits;
    for (const expression::Term& term :
         expression::parse(text->text).value_or(expression::Expression())) {
      if (term.kind != expression::Kind::call) continue;
      if (const NodeInfo* info = environment_.catalogue.find_node(term.text))
        add_catalogued(*info, traits);
      add_call(library, term.text, traits);
    }
    return traits;
  }

  void note(FunctionInfo& function, const Traits& traits) {
    function.may_wait = function.may_wait || traits.waits;
    function.reads_world = function.reads_world || (function.is_pure && traits.reads_world);
    for (const FunctionInfo* callee : traits.callees) callers_[callee].push_back(&function);
  }

  FunctionInfo& version(std::uint32_t place) {
    return environment_.catalogue.types.change(*owner_)
        .functions[index_of_version(*owner_, *author_, place)];
  }

  FunctionInfo* started_by(const graph::Node& node, const Graph& graph) {
    const Spelling spelling(node.type);
    const NodeInfo* info = environment_.catalogue.find_node(node.type);
    if (graph.function != nullptr)
      return info != nullptr && info->name == "entry" ? &version(graph.place) : nullptr;
    const FunctionInfo* event =
        spelling.verb == "event" ? author_->find_function(spelling.rest) : nullptr;
    if (const auto index = info == nullptr ? std::nullopt : author_->find_engine_event(*info))
      event = &author_->functions[*index];
    return event == nullptr || event->author != author_ ? nullptr : &version(event->place);
  }

  void scan(const TypeInfo& owner, const TypeInfo& author, const Graph& graph) {
    owner_ = &owner;
    author_ = &author;
    const bool is_pure = graph.function != nullptr && graph.function->is_pure;
    std::unordered_map<const graph::Node*, Traits> notable;
    for (const graph::Node& node : graph.nodes) {
      Traits traits = traits_of(node, is_pure);
      if (is_pure) {
        note(version(graph.place), traits);
      } else if (traits.waits || !traits.callees.empty()) {
        notable.emplace(&node, std::move(traits));
      }
    }
    if (notable.empty()) return;

    // Each node, and the last start from which it was reached.
    NameIndex<std::pair<const graph::Node*, const graph::Node*>> nodes(graph.nodes.size());
    for (const graph::Node& node : graph.nodes) nodes.add(node.id).first = &node;
    for (const graph::Node& start : graph.nodes) {
      FunctionInfo* function = started_by(start, graph);
      if (function == nullptr) continue;
      for (std::vector reached{&start}; !reached.empty();) {
        const graph::Node& node = *reached.back();
        reached.pop_back();
        if (const auto found = notable.find(&node); found != notable.end())
          note(*function, found->second);
        for (const graph::Wire& wire : node.next) {
          auto* next = nodes.find(wire.other_node);
          if (next == nullptr || !wire.other_pin.empty() || starts_activation(node.type, wire.pin))
            continue;
          if (std::exchange(next->second, &start) != &start) reached.push_back(next->first);
        }
      }
    }
  }

  Environment& environment_;
  std::vector<const TypeInfo*> pending_;
  std::unordered_map<const FunctionInfo*, std::vector<FunctionInfo*>> callers_;
  const TypeInfo* owner_ = nullptr;
  const TypeInfo* author_ = nullptr;
};

}  // namespace

void settle_traits(const TypeInfo& type, Environment& environment) {
  Analysis(environment).run(type);
}

}  // namespace magnetar::compiler
