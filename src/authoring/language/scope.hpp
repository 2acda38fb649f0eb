#pragma once

#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "authoring/language/vocabulary.hpp"

namespace magnetar::authoring {

// One graph of a blueprint or library.
struct GraphName {
  enum class Kind : std::uint8_t { events, function, macro };

  // To the object that has its "nodes" and "layout".
  [[nodiscard]] Path path() const;
  auto operator<=>(const GraphName&) const = default;

  Kind kind = Kind::events;
  std::string name = event_graph;
};

std::vector<GraphName> graphs_of(const Json& root);

// A node type's parts: "call:Door.open" has the verb "call", the owner "Door" and the member
// "open".
struct NodeTypeName {
  explicit NodeTypeName(std::string_view type);

  std::string_view verb;  // empty for a plain name, which is then the member
  std::string_view owner;
  std::string_view member;
};

// Variables, parameters or their like, as they are declared under the key.
std::vector<PinEntry> declared_at(const Json& owner, std::string_view key);

// What node types mean in one graph. The document's own members are read from it, so that an edit
// shows at once. All else is as the analyser last said.
class Scope {
 public:
  Scope(std::shared_ptr<const Vocabulary> vocabulary, std::shared_ptr<const Json> root,
        const std::string& file, GraphName graph);
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;

  // Null if it is unknown. It lasts as long as this does.
  [[nodiscard]] const NodeEntry* find(std::string_view type) const;
  // Whether the graph has a local, parameter or macro's variable of that name.
  [[nodiscard]] const PinEntry* local(std::string_view name) const;
  // Those that the class has from its own members and its parent's, and the graph from its locals.
  [[nodiscard]] const std::deque<NodeEntry>& own_nodes() const { return own_; }
  // Whether a node of the type makes sense here, unlike an event in a function.
  [[nodiscard]] bool admits(const NodeEntry& node) const;

  [[nodiscard]] const Vocabulary& vocabulary() const { return *vocabulary_; }
  [[nodiscard]] const Json& root() const { return *root_; }
  [[nodiscard]] const GraphName& name() const { return name_; }
  // An empty object, if the document has no such graph.
  [[nodiscard]] const Json& graph() const { return *graph_; }
  [[nodiscard]] const std::string& class_name() const { return class_name_; }

 private:
  void add(NodeEntry node, const std::vector<std::string>& former_names = {});
  void add_variable(const PinEntry& variable, std::string_view category, bool is_local);
  void add_function(const Json& function);
  void add_macro(const Json& macro);
  void add_event(std::string_view name, const Json& source, bool is_dispatcher);
  void add_boundaries();
  void add_qualified(bool has_instances);
  void inherit(const TypeEntry& parent);

  std::shared_ptr<const Vocabulary> vocabulary_;
  std::shared_ptr<const Json> root_;
  GraphName name_;
  const Json* graph_;
  std::string file_;
  std::string class_name_;
  std::vector<PinEntry> locals_;
  std::deque<NodeEntry> own_;
  NameMap<const NodeEntry*> by_name_;
  NameMap<const NodeEntry*> by_former_name_;
  // Its own members as "call:Class.f", for the private ones, which the vocabulary leaves out.
  NameMap<NodeEntry> qualified_;
};

}  // namespace magnetar::authoring
