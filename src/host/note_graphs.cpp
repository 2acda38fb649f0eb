#include "host/note_graphs.hpp"

#include <fmt/format.h>

#include "blueprint/compiler/class_source.hpp"

namespace magnetar::host {
namespace {

using runtime::GraphNotes;

void note_outputs(const graph::Node& node, std::span<const ParameterInfo> outputs,
                  GraphNotes& notes) {
  for (const ParameterInfo& output : outputs) {
    if (output.was.empty()) continue;
    ParameterInfo& noted = notes.values.emplace_back(fmt::format("{}.{}", node.id, output.name));
    for (const std::string& former : output.was) {
      noted.was.push_back(fmt::format("{}.{}", node.id, former));
    }
  }
}

// Naming a class opens it. Each that is called is open already, but a stray wait may name another.
const TypeInfo* open_class_named(std::string_view name, Project& project) {
  for (const auto& [type, source] : project.environment.sources) {
    if (type->name == name) return type;
  }
  return nullptr;
}

void note_node(const graph::Node& node, const TypeInfo& author, Project& project,
               GraphNotes& notes) {
  const compiler::Spelling spelling(node.type);
  if (const NodeInfo* declared = project.catalogue.find_node(node.type);
      declared != nullptr && declared->has_slot(Role::wait))
    notes.waits.emplace(node.id, declared->name);
  if (spelling.verb == "call_parent" && author.parent != nullptr) {
    if (const FunctionInfo* callee = compiler::find_any_function(*author.parent, spelling.rest)) {
      notes.calls.emplace(node.id, GraphNotes::Call{nullptr, callee->place});
      note_outputs(node, callee->results, notes);
    }
  }
  if (spelling.verb != "call" && spelling.verb != "wait" && spelling.verb != "background") return;
  // Within a library's macro, a bare name is the library's.
  const std::string_view owner =
      spelling.owner.empty() && node.use != nullptr ? node.use->library : spelling.owner;
  const TypeInfo* subject = owner.empty() ? &author
                            : spelling.verb == "wait"
                                ? open_class_named(owner, project)
                                : project.catalogue.types.component(owner).value_or(nullptr);
  const FunctionInfo* callee = subject == nullptr ? nullptr : subject->find_function(spelling.name);
  if (callee == nullptr) return;
  note_outputs(node, spelling.verb == "wait" ? callee->params : callee->results, notes);
  if (spelling.verb != "call") return;
  notes.calls.emplace(
      node.id, GraphNotes::Call{owner.empty() ? nullptr : subject,
                                static_cast<std::uint32_t>(callee - subject->functions.data())});
}

}  // namespace

runtime::NotesByGraph note_graphs(Project& project) {
  runtime::NotesByGraph all;
  for (const auto& [author, source] : project.environment.sources) {
    for (const compiler::Graph& graph : source.graphs) {
      GraphNotes notes{.values = graph.locals};
      for (const graph::Node& node : graph.nodes) {
        note_node(node, *author, project, notes);
      }
      if (notes.calls.empty() && notes.waits.empty() && notes.values.empty()) continue;
      all.try_emplace({author, graph.name}, std::move(notes));
    }
  }
  return all;
}

}  // namespace magnetar::host
