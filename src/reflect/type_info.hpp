#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "magnetar/detail/declarations.hpp"
#include "magnetar/type.hpp"
#include "reflect/name_map.hpp"
#include "reflect/value.hpp"

namespace magnetar {

using detail::Storage;

enum class TypeKind : std::uint8_t {
  boolean,
  integer,
  real,
  string,
  vector,  // vec2, vec3, vec4, quat and color
  entity,  // also ref<C>, which has an `element`
  asset,
  enumeration,
  array,
  map,
  set,
  structure,
  component,
  variable,  // a letter in the pattern of a generic pin
};

struct NodeInfo;

struct FieldInfo {
  std::string name;
  std::string doc;
  const TypeInfo* type = nullptr;  // null only in a blueprint that has errors
  std::size_t offset = 0;
  Storage storage = Storage::exact;
  void (*convert_out)(const void* field, void* value) = nullptr;
  void (*convert_in)(void* field, const void* value) = nullptr;
  std::string cpp_name;
  Value initial;  // in a type that a project defines
  std::vector<std::string> was;
  bool is_node_state = false;  // kept for a node such as do_once, and hidden from users
  bool is_private = false;
  bool is_transient = false;              // so it is not saved
  const TypeInfo* declared_in = nullptr;  // of a variable
  detail::FieldHints hints;

  // `value` is a live value of `type`.
  void read(const void* owner, void* value) const;
  void write(void* owner, const void* value) const;
  [[nodiscard]] Value value_in(const void* owner) const;
};

struct ParameterInfo {
  std::string name;
  const TypeInfo* type = nullptr;  // null only in a blueprint that has errors
  Value initial;
  std::vector<std::string> was;
};

enum class FunctionKind : std::uint8_t {
  function,
  custom_event,
  engine_event,  // begin_play and its like, and events declared in C++
  dispatcher,    // an event that has listeners instead of a graph
};

// What an event does when it fires while its last activation still waits.
enum class Overlap : std::uint8_t { parallel, ignore, restart, queue };

// Something that can be run on an instance of a blueprint.
struct FunctionInfo {
  FunctionKind kind = FunctionKind::function;
  std::string name;
  std::string doc;
  std::vector<ParameterInfo> params;
  std::vector<ParameterInfo> results;
  std::vector<std::string> was;
  bool is_pure = false;
  bool is_private = false;
  Overlap overlap = Overlap::parallel;
  const NodeInfo* engine_event = nullptr;

  // A class's functions begin with its parent's, and an override takes the place of what it
  // overrides. That moves to the end, under a name with a dot, for `call_parent` to reach.
  const TypeInfo* declared_in = nullptr;  // the first class to have it
  const TypeInfo* author = nullptr;       // the class whose file holds this version
  std::uint32_t place = 0;                // the index that it has in that class

  // These take in all that it calls, so they are known only just before it is compiled.
  bool may_wait = false;
  bool reads_world = false;  // of a pure function
};

// How a component provides an interface: a function of its own, or a method, for each function.
struct Implementation {
  struct Function {
    std::uint32_t index = 0;
    const NodeInfo* method = nullptr;
  };
  const TypeInfo* interface = nullptr;
  std::vector<Function> functions;
};

// What a component from C++ does at an event.
struct Handler {
  const NodeInfo* event = nullptr;
  decltype(detail::HandlerDeclaration::run) run = nullptr;
  bool changes = true;
  bool is_overridable = false;
};

// All that is known of a type. There is one per type in a catalogue, so addresses compare.
class TypeInfo : public Type {
 public:
  TypeInfo(TypeKind type_kind, std::string spelling, const detail::Lifetime& lifetime);

  [[nodiscard]] const detail::Lifetime& lifetime() const { return lifetime_; }
  [[nodiscard]] bool is_plain() const { return lifetime_.plain; }
  [[nodiscard]] bool is_number() const {
    return kind == TypeKind::integer || kind == TypeKind::real;
  }
  // A vector whose components take part in arithmetic one by one, as a quat's do not.
  [[nodiscard]] bool is_lanewise() const { return kind == TypeKind::vector && name != "quat"; }
  [[nodiscard]] bool is_generic() const;
  // Whether it holds no floats, whose equality is no basis for finding a key.
  [[nodiscard]] bool can_be_key() const;

  [[nodiscard]] bool has_instances() const {
    return kind == TypeKind::component && !is_library && !is_interface;
  }
  // Whether a project defines it, so that its layout is ours to choose.
  [[nodiscard]] bool is_authored() const { return kind >= TypeKind::structure && cpp_name.empty(); }
  // Whether it is that class, inherits from it, or implements that interface.
  [[nodiscard]] bool is_a(const TypeInfo& other) const;
  [[nodiscard]] const Implementation* implementation_of(const TypeInfo& interface) const;
  [[nodiscard]] std::optional<std::size_t> find_engine_event(const NodeInfo& event) const;
  [[nodiscard]] const Handler* find_handler(const NodeInfo& event) const;
  // Whether it has the event in a graph, or a handler for it.
  [[nodiscard]] bool hears(const NodeInfo& event) const {
    return find_engine_event(event) || find_handler(event) != nullptr;
  }
  [[nodiscard]] std::optional<std::int64_t> find_enumerator(std::string_view enumerator) const;

  // These also know a member by its former names. Engine events and node state have no name here.
  [[nodiscard]] const FieldInfo* find_field(std::string_view field) const;
  [[nodiscard]] const FunctionInfo* find_function(std::string_view function) const;
  // What a node of its own graphs remembers, by "function.node", or ".node" in the event graph.
  [[nodiscard]] const FieldInfo* find_node_state(std::string_view key_of_node) const;
  // That key, for the field of such a node.
  [[nodiscard]] std::string_view key_of_node_state(const FieldInfo& field) const;
  [[nodiscard]] std::vector<std::string> field_names() const;
  [[nodiscard]] std::vector<std::string> function_names() const;

  // Call once `fields` and `functions` are complete. If it is authored, it also lays the fields
  // out, in order and as a C++ struct would be.
  void finish();

  TypeKind kind;
  std::uint32_t id = 0;  // its place among all types
  std::string name;
  std::string doc;
  std::string cpp_name;  // of the type that graphs hold; empty for containers and blueprints
  std::string header;
  const TypeInfo* element = nullptr;  // of an array or map, or the component of a ref
  const TypeInfo* key = nullptr;      // of a map or set
  std::string lanes;                  // a vector's components, a letter each
  std::string asset_kind;
  std::vector<std::pair<std::string, std::int64_t>> enumerators;
  NameMap<std::int64_t> former_enumerators;
  std::vector<FieldInfo> fields;
  std::vector<FunctionInfo> functions;
  const TypeInfo* parent = nullptr;    // whose fields and functions its own begin with
  std::vector<const TypeInfo*> heirs;  // all that inherit from it, or implement it
  std::vector<Implementation> implementations;
  std::vector<Handler> handlers;
  detail::ComponentHooks hooks;
  std::int64_t tick_order = 0;
  bool ticks_when_paused = false;
  bool is_prefab_graph = false;  // so its events take the place of overridable handlers
  bool is_hidden = false;        // from the palette

  bool is_library = false;
  bool is_interface = false;
  bool is_declared = false;    // in C++, by a library
  bool is_of_project = false;  // defined by one, or made of a type that is
  bool is_blueprint = false;
  bool is_watched = false;
  bool is_on_every_entity = false;
  bool is_unreadable = false;  // a blueprint whose file could not be read, so has no members

 private:
  NameMap<std::size_t> field_indices_;
  NameMap<std::size_t> function_indices_;
  std::vector<std::pair<const NodeInfo*, std::size_t>> engine_events_;
};

inline const TypeInfo& info(const Type& type) { return static_cast<const TypeInfo&>(type); }

}  // namespace magnetar
