#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "magnetar/node.hpp"

// Declarations as plain data, on their way from a library to the host's catalogue.
namespace magnetar {

class Prefab;
class Properties;
class Subsystem;
struct Sync;

// What a node may do. The less it declares, the more the compiler may do with it.
enum class Effects : std::uint8_t {
  none = 0,
  reads_self = 1,
  writes_self = 2,
  reads_world = 4,
  writes_world = 8,
  may_fail = 16,
  outside = 32,  // it prints, or does something else that no graph can read back
  anything = 63,
  may_wait = 64,  // follows from taking a `Wait`, and is not declared
};

constexpr Effects operator|(Effects a, Effects b) {
  return static_cast<Effects>(std::to_underlying(a) | std::to_underlying(b));
}

namespace detail {

enum class NodeKind : std::uint8_t { data, execution, flow, event };

enum class Role : std::uint8_t {
  target,  // a method's component
  input,
  place,   // an input that is changed
  output,  // an output that is passed in
  state,   // a loop's progress
  wait,    // what it waits for
  result,  // the returned value
  exit,    // the returned index of an execution output
};

struct SlotDeclaration {
  Role role = Role::input;
  std::string type;
  // The C++ argument, in which $value is the slot and $type its descriptor.
  std::string argument = "$value";
  bool copied = false;  // the function gets a copy, so the slot may change during the call
};

// Calls the function with `slots[i]` pointing to the value of the i-th slot, of type `types[i]`.
using Thunk = void (*)(const Context& context, void* const* slots, const Type* const* types);

struct NodeDeclaration {
  NodeKind kind = NodeKind::data;
  std::string name, doc, category, header, cpp_name;
  Effects effects = Effects::anything;
  std::vector<SlotDeclaration> slots;
  bool takes_context = false;
  bool changes_target = false;
  bool converts = false;
  bool is_steady = false;
  // "name", or "name = JSON" for an input with a default.
  std::vector<std::string> inputs, outputs;
  std::vector<std::string> exits;
  std::vector<std::string> among;
  std::vector<NodeDeclaration> specialised;
  Thunk thunk = nullptr;
  std::string mangled_name;  // unlike `cpp_name`, it holds the function's template arguments
  int line = 0;
};

// How a field lies in memory. All but `exact` are reached through `read` and `write`. Kernels and
// the VM have quicker ways for those that are named here.
enum class Storage : std::uint8_t { exact, float32, int32, uint32, int64, uint64, converted };

template <class T>
consteval Storage storage_of() {
  if (HeldAsItIs<T>) return Storage::exact;
  if (std::is_same_v<T, float>) return Storage::float32;
  if (!std::is_integral_v<T> || sizeof(T) < sizeof(std::int32_t)) return Storage::converted;
  if (sizeof(T) == sizeof(std::int32_t))
    return std::is_signed_v<T> ? Storage::int32 : Storage::uint32;
  if (sizeof(T) == sizeof(std::int64_t))
    return std::is_signed_v<T> ? Storage::int64 : Storage::uint64;
  return Storage::converted;
}

// How the editor offers a field. None of it binds a game.
struct FieldHints {
  std::string category;
  std::optional<double> least, most;
  bool is_angle = false;  // in radians, which are shown as degrees
};

struct FieldDeclaration {
  std::string name, doc, type, cpp_name;
  std::size_t offset = 0;
  Storage storage = Storage::exact;
  void (*read)(const void* field, void* value) = nullptr;
  void (*write)(void* field, const void* value) = nullptr;
  bool transient = false;
  FieldHints hints;
};

// A component's own answer to an event.
struct HandlerDeclaration {
  std::string event;
  std::vector<std::string> outputs;  // their types
  void (*run)(const Context& context, void* instance, void* const* values) = nullptr;
  bool changes = true;
  bool overridable = false;
};

// How the engine treats a component, beyond storing it. Any of the functions may be null.
struct ComponentHooks {
  void (*sync)(const void* instance, const Sync& sync) = nullptr;
  void (*unsync)(const void* instance, const Sync& sync) = nullptr;
  std::string (*check)(const void* instance) = nullptr;
  void (*describe)(const void* instance, const Context& context, Properties& out) = nullptr;
  bool follows_transform = false;
};

enum class DeclaredKind : std::uint8_t { component, structure, enumeration, alias, interface };

struct TypeDeclaration {
  DeclaredKind kind = DeclaredKind::component;
  std::string name, doc, header, cpp_name;
  Lifetime lifetime;
  bool watched = false;
  bool hidden = false;
  bool ticks_when_paused = false;
  std::int64_t tick_order = 0;
  ComponentHooks hooks;
  std::vector<HandlerDeclaration> handlers;

  std::vector<FieldDeclaration> fields;
  std::vector<NodeDeclaration> methods;
  std::vector<std::pair<std::string, std::int64_t>> values;
  std::vector<std::string> implements;
  std::string aliased;
  int line = 0;
};

struct SubsystemDeclaration {
  std::string name, doc, header, cpp_name;
  Subsystem* (*make)() = nullptr;  // the caller owns it
  std::vector<std::string> needs;
  std::string settings;  // the C++ name of a declared struct
  bool is_early = false;
  bool ticks_when_paused = false;
  bool is_optional = false;
  int line = 0;
};

struct PrefabDeclaration {
  std::string name, doc, header, cpp_name;
  void (*define)(Prefab& root) = nullptr;
  int line = 0;
};

struct AssetKindDeclaration {
  std::string name, header, cpp_name;
  std::vector<std::string> suffixes;
  bool has_placeholder = false;
  int line = 0;
};

}  // namespace detail

// All that one library declares. `magnetar_library` in CMake writes the function that makes it.
struct Library {
  std::string name;
  std::vector<std::string> include_folders;  // where generated code finds its headers
  std::vector<detail::TypeDeclaration> types;
  std::vector<detail::NodeDeclaration> nodes;
  std::vector<detail::SubsystemDeclaration> subsystems;
  std::vector<detail::PrefabDeclaration> prefabs;
  std::vector<detail::AssetKindDeclaration> asset_kinds;
};

}  // namespace magnetar
