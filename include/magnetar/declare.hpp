#pragma once

// What goes inside MAGNETAR_DECLARE. Only a library's entry point includes this. See docs/cpp.md.

#include <cstddef>
#include <string>
#include <type_traits>
#include <utility>

#include "magnetar/detail/declarations.hpp"
#include "magnetar/detail/signature.hpp"

namespace magnetar::declare {

using magnetar::Effects;

// An event has no `Function`.
template <auto Function = nullptr>
struct Node {
  detail::NodeDeclaration declaration;

  // Names the inputs in order. "step = 1" gives one a default, written as JSON; an entity may
  // have "target = self".
  template <class... Names>
  Node inputs(Names... names) && {
    declaration.inputs = {std::string(names)...};
    return std::move(*this);
  }
  // Names the `Out` parameters in order, then the returned value, which is otherwise `result`.
  template <class... Names>
  Node outputs(Names... names) && {
    declaration.outputs = {std::string(names)...};
    return std::move(*this);
  }
  // Names a flow node's execution outputs, in the order of its enum. A node with a `Loop` is
  // called again after each of them but the last, which ends the loop.
  template <class... Names>
  Node exits(Names... names) && {
    declaration.exits = {std::string(names)...};
    return std::move(*this);
  }
  Node effects(Effects effects) && {
    declaration.effects = effects;
    return std::move(*this);
  }
  Node category(std::string name) && {
    declaration.category = std::move(name);
    return std::move(*this);
  }
  // Limits a generic node's T to these types. The first is the default, and an int that is not
  // among them becomes a float.
  template <class... Names>
  Node among(Names... types) && {
    declaration.among = {std::string(types)...};
    return std::move(*this);
  }
  // Functions that give what this generic data node does, with one type in place of T. Back ends
  // call one of them where it fits. Its returned value may stand for the last output.
  template <auto... Functions>
  Node specialised() && {
    declaration.specialised = {decltype(detail::binding_of(
        Functions))::template declare<Functions, detail::NodeKind::data>()...};
    return std::move(*this);
  }
  // Lets a wire of this data node's input type into a pin of its result's type.
  Node converts() && {
    declaration.converts = true;
    return std::move(*this);
  }
  // Promises that this data node's outputs do not depend on who asks, and that no graph can change
  // them within a tick. A vectorised tick then asks once for all its instances.
  Node steady() && {
    declaration.is_steady = true;
    return std::move(*this);
  }
};

template <auto Function, detail::NodeKind Kind>
Node<Function> function_node(std::string name, std::string doc) {
  Node<Function> node{decltype(detail::binding_of(Function))::template declare<Function, Kind>()};
  node.declaration.name = std::move(name);
  node.declaration.doc = std::move(doc);
  return node;
}

template <auto Function>
Node<Function> data_node(std::string name, std::string doc) {
  return function_node<Function, detail::NodeKind::data>(std::move(name), std::move(doc));
}

template <auto Function>
Node<Function> execution_node(std::string name, std::string doc) {
  return function_node<Function, detail::NodeKind::execution>(std::move(name), std::move(doc));
}

template <auto Function>
Node<Function> flow_node(std::string name, std::string doc) {
  return function_node<Function, detail::NodeKind::flow>(std::move(name), std::move(doc));
}

template <class... Outputs>
Node<> event_node(Event<Outputs...> event, const std::string& doc) {
  return {{.kind = detail::NodeKind::event,
           .name = std::string(event.name),
           .doc = doc,
           .slots = {{detail::Role::output, detail::Spelling<Outputs>::text()}...}}};
}

template <class T>
struct Record {
  detail::TypeDeclaration declaration;

  template <auto Member>
  Record field(const std::string& name, const std::string& doc = {}) && {
    using Field = std::remove_reference_t<decltype(std::declval<T&>().*Member)>;
    using Held = detail::Held<Field>;
    static_assert(!std::is_same_v<Field, std::string_view>, "a field must own its text");
    const T sample{};
    declaration.fields.push_back(
        {.name = name,
         .doc = doc,
         .type = detail::Spelling<Field>::text(),
         .cpp_name = std::string(detail::cpp_name<Member>()),
         .offset = static_cast<std::size_t>(reinterpret_cast<const std::byte*>(&(sample.*Member)) -
                                            reinterpret_cast<const std::byte*>(&sample)),
         .storage = detail::storage_of<Field>(),
         .read =
             [](const void* field, void* value) {
               *static_cast<Held*>(value) = detail::from_cpp(*static_cast<const Field*>(field));
             },
         .write =
             [](void* field, const void* value) {
               detail::store(*static_cast<Field*>(field), *static_cast<const Held*>(value));
             }});
    return std::move(*this);
  }
  // These three say how the editor offers the field before them: under a heading, within limits,
  // or in degrees. They do not bind graphs; `checked` does.
  Record category(std::string name) && {
    declaration.fields.back().hints.category = std::move(name);
    return std::move(*this);
  }
  Record range(double least, std::optional<double> most = {}) && {
    declaration.fields.back().hints.least = least;
    declaration.fields.back().hints.most = most;
    return std::move(*this);
  }
  Record angle() && {
    declaration.fields.back().hints.is_angle = true;
    return std::move(*this);
  }
  // Leaves its nodes out of the palette, as for settings or the state of a loop.
  Record hidden() && {
    declaration.hidden = true;
    return std::move(*this);
  }
  // For a subsystem's settings: a const method that says what is wrong, or gives empty text.
  template <auto Check>
  Record checked() && {
    declaration.hooks.check = [](const void* instance) {
      return std::string((static_cast<const T*>(instance)->*Check)());
    };
    return std::move(*this);
  }
};

template <class T>
struct Component {
  detail::TypeDeclaration declaration;

  template <auto Member>
  Component field(const std::string& name, const std::string& doc = {}) && {
    Record<T> record{std::move(declaration)};
    return {std::move(record).template field<Member>(name, doc).declaration};
  }
  // As for a struct.
  Component category(std::string name) && {
    return {Record<T>{std::move(declaration)}.category(std::move(name)).declaration};
  }
  Component range(double least, std::optional<double> most = {}) && {
    return {Record<T>{std::move(declaration)}.range(least, most).declaration};
  }
  Component angle() && { return {Record<T>{std::move(declaration)}.angle().declaration}; }
  // Takes a data, execution or flow node made from a member function of T, or of a base.
  template <auto Function>
  Component method(Node<Function> node) && {
    using Binding = decltype(detail::binding_of(Function));
    node.declaration.thunk = Binding::template thunk_for<Function, T>();
    declaration.methods.push_back(std::move(node.declaration));
    return std::move(*this);
  }
  // Leaves the field before this out of saved games.
  Component transient() && {
    declaration.fields.back().transient = true;
    return std::move(*this);
  }
  // Each of the interface's functions must be a method, with the same types.
  Component implements(std::string interface_name) && {
    declaration.implements.push_back(std::move(interface_name));
    return std::move(*this);
  }
  // Has every write to the component marked, for a subsystem that mirrors it.
  Component watched() && {
    declaration.watched = true;
    return std::move(*this);
  }

  // Both are `void (const Sync&) const`. The sync pass calls the first once the component has been
  // added or written. The second is called before it goes, whether or not the first ever was.
  template <auto Push, auto Withdraw>
  Component synced() && {
    declaration.hooks.sync = [](const void* instance, const Sync& sync) {
      (static_cast<const T*>(instance)->*Push)(sync);
    };
    declaration.hooks.unsync = [](const void* instance, const Sync& sync) {
      (static_cast<const T*>(instance)->*Withdraw)(sync);
    };
    return std::move(*this).watched();
  }
  // Has it synced also when its entity has moved in the world.
  Component follows_transform() && {
    declaration.hooks.follows_transform = true;
    return std::move(*this);
  }
  // A const method that says what is wrong with the values, or gives empty text. That is an error
  // in a scene or prefab. In a running game it is one too, and the component is unsynced.
  template <auto Check>
  Component checked() && {
    return {Record<T>{std::move(declaration)}.template checked<Check>().declaration};
  }
  // A `void (const Context&, Properties&) const` that adds to a snapshot of the scene.
  template <auto Describe>
  Component described() && {
    declaration.hooks.describe = [](const void* instance, const Context& context, Properties& out) {
      (static_cast<const T*>(instance)->*Describe)(context, out);
    };
    return std::move(*this);
  }

  // Has a method run at an event, with a `const Context&` and then the event's outputs.
  template <auto Handler, class... Outputs>
  Component on(Event<Outputs...> event) && {
    declaration.handlers.push_back(
        {std::string(event.name),
         {detail::Spelling<Outputs>::text()...},
         [](const Context& context, void* instance, [[maybe_unused]] void* const* values) {
           [&]<std::size_t... I>(std::index_sequence<I...>) {
             (static_cast<T*>(instance)->*Handler)(
                 context,
                 detail::to_cpp<Outputs>(*static_cast<const detail::Held<Outputs>*>(values[I]))...);
           }(std::index_sequence_for<Outputs...>());
         },
         !std::is_invocable_v<decltype(Handler), const T*, const Context&, Outputs...>});
    return std::move(*this);
  }
  // Makes the handler before this a default: where a prefab's graph has the event, only that runs.
  Component overridable() && {
    declaration.handlers.back().overridable = true;
    return std::move(*this);
  }
  // These two mean what they mean in a blueprint.
  Component tick_order(std::int64_t order) && {
    declaration.tick_order = order;
    return std::move(*this);
  }
  Component ticks_when_paused() && {
    declaration.ticks_when_paused = true;
    return std::move(*this);
  }
};

template <class T>
struct Enumeration {
  detail::TypeDeclaration declaration;

  Enumeration value(std::string name, T enumerator) && {
    declaration.values.emplace_back(std::move(name), static_cast<std::int64_t>(enumerator));
    return std::move(*this);
  }
  // Leaves it out of the node reference, as for settings.
  Enumeration hidden() && {
    declaration.hidden = true;
    return std::move(*this);
  }
};

struct Interface {
  detail::TypeDeclaration declaration;

  // `Signature` is a function's type, such as bool(double). `inputs` name its parameters.
  template <class Signature, class... Names>
  Interface function(const std::string& name, const std::string& doc, Names... inputs) && {
    detail::NodeDeclaration& added = declaration.methods.emplace_back(
        detail::NodeDeclaration{.kind = detail::NodeKind::execution, .name = name, .doc = doc});
    added.inputs = {std::string(inputs)...};
    [&]<class Result, class... Parameters>(Result (*)(Parameters...)) {
      added.slots = {detail::Parameter<Parameters>::slot()...};
      if constexpr (!std::is_void_v<Result>) {
        added.slots.push_back({detail::Role::result, detail::Spelling<Result>::text()});
      }
    }(static_cast<Signature*>(nullptr));
    return std::move(*this);
  }
  // Makes the function before this a data node.
  Interface pure() && {
    declaration.methods.back().kind = detail::NodeKind::data;
    return std::move(*this);
  }
};

inline Interface interface(const std::string& name, const std::string& doc) {
  return {{.kind = detail::DeclaredKind::interface, .name = name, .doc = doc}};
}

struct Alias {
  detail::TypeDeclaration declaration;
};

template <class T>
Alias alias(const std::string& name, const std::string& doc) {
  return {{.kind = detail::DeclaredKind::alias,
           .name = name,
           .doc = doc,
           .aliased = detail::Spelling<T>::text()}};
}

template <class T>
detail::TypeDeclaration declared_type(detail::DeclaredKind kind, const std::string& name,
                                      const std::string& doc) {
  return {.kind = kind,
          .name = name,
          .doc = doc,
          .cpp_name = std::string(detail::cpp_name<T>()),
          .lifetime = detail::lifetime_of<detail::Held<T>>};
}

template <class T>
Component<T> component(const std::string& name, const std::string& doc) {
  return {declared_type<T>(detail::DeclaredKind::component, name, doc)};
}

template <class T>
Record<T> structure(const std::string& name, const std::string& doc) {
  return {declared_type<T>(detail::DeclaredKind::structure, name, doc)};
}

template <class T>
Enumeration<T> enumeration(const std::string& name, const std::string& doc) {
  return {declared_type<T>(detail::DeclaredKind::enumeration, name, doc)};
}

struct DeclaredSubsystem {
  detail::SubsystemDeclaration declaration;

  // The ids of those that must start and tick before it.
  template <class... Ids>
  DeclaredSubsystem needs(Ids... ids) && {
    declaration.needs = {std::string(ids)...};
    return std::move(*this);
  }
  // A declared struct, read from the project file's table that is named as the subsystem.
  template <class Settings>
  DeclaredSubsystem settings() && {
    declaration.settings = detail::cpp_name<Settings>();
    return std::move(*this);
  }
  // Has it tick before waits and `on_tick`, as input does, instead of after them.
  DeclaredSubsystem early() && {
    declaration.is_early = true;
    return std::move(*this);
  }
  DeclaredSubsystem ticks_when_paused() && {
    declaration.ticks_when_paused = true;
    return std::move(*this);
  }
  // If it cannot start, that is a warning, and the game runs without it.
  DeclaredSubsystem optional() && {
    declaration.is_optional = true;
    return std::move(*this);
  }
};

template <class T>
DeclaredSubsystem subsystem(const std::string& id, const std::string& doc) {
  return {{.name = id,
           .doc = doc,
           .cpp_name = std::string(detail::cpp_name<T>()),
           .make = []() -> Subsystem* { return new T(); }}};
}

struct DeclaredPrefab {
  detail::PrefabDeclaration declaration;
};

// `Define` is a `void (Prefab&)`, which is given the root.
template <auto Define>
DeclaredPrefab prefab(const std::string& name, const std::string& doc) {
  return {{.name = name, .doc = doc, .define = Define}};
}

struct DeclaredAssetKind {
  detail::AssetKindDeclaration declaration;

  // A name with no file is still an error, but the game runs, and shows something in its place.
  DeclaredAssetKind with_placeholder() && {
    declaration.has_placeholder = true;
    return std::move(*this);
  }
};

// Makes the project's files with these suffixes, such as ".wav", the values of `asset<name>`.
template <class... Suffixes>
DeclaredAssetKind asset_kind(const std::string& name, Suffixes... suffixes) {
  return {{.name = name, .suffixes = {std::string(suffixes)...}}};
}

}  // namespace magnetar::declare
