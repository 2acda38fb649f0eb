#pragma once

#include <cstddef>
#include <string>
#include <type_traits>
#include <typeinfo>
#include <utility>

#include "magnetar/detail/declarations.hpp"
#include "magnetar/detail/spelling.hpp"

// Turns a C++ signature into slots and a thunk. Each kind of parameter says twice how it is passed:
// as code, for the VM, and as text, for generated C++.
namespace magnetar::detail {

template <class T>
std::string instance_text(const char* name, const char* argument) {
  return name + ("<" + std::string(cpp_name<T>())) + ">" + argument;
}

template <class T>
struct Parameter {
  static SlotDeclaration slot() {
    SlotDeclaration slot{Role::input, Spelling<T>::text()};
    if (!HeldAsItIs<T>) slot.argument = instance_text<T>("::magnetar::detail::to_cpp", "($value)");
    slot.copied = std::is_scalar_v<T>;
    return slot;
  }
  static decltype(auto) pass(void* slot, const Type&) {
    return to_cpp<T>(*static_cast<const Held<T>*>(slot));
  }
};

template <class T>
struct Parameter<const T&> : Parameter<T> {
  static SlotDeclaration slot() {
    SlotDeclaration slot = Parameter<T>::slot();
    slot.copied = false;
    return slot;
  }
};

template <class T>
struct Parameter<T&> {
  static_assert(HeldAsItIs<T>, "a place must have a blueprint's own type, such as double or Array");
  static SlotDeclaration slot() { return {Role::place, Spelling<T>::text()}; }
  static T& pass(void* slot, const Type&) { return *static_cast<T*>(slot); }
};

template <class T>
struct Parameter<Out<T>> {
  static SlotDeclaration slot() {
    return {Role::output, Spelling<T>::text(), instance_text<T>("::magnetar::Out", "($value)")};
  }
  static Out<T> pass(void* slot, const Type&) { return Out<T>(*static_cast<Held<T>*>(slot)); }
};

template <class State>
struct Parameter<Loop<State>> {
  static SlotDeclaration slot() {
    return {Role::state, Spelling<State>::text(), "::magnetar::Loop($value)"};
  }
  static Loop<State> pass(void* slot, const Type&) { return Loop(*static_cast<State*>(slot)); }
};

template <>
struct Parameter<Wait> {
  static SlotDeclaration slot() {
    return {Role::wait, "magnetar/wake", "::magnetar::Wait($value)"};
  }
  static Wait pass(void* slot, const Type&) { return Wait(*static_cast<Wake*>(slot)); }
};

template <class Pin, Role PinRole, TextConstant Pattern>
struct GenericParameter {
  static SlotDeclaration slot() { return {PinRole, Pattern.text, "{$type, &$value}"}; }
  static Pin pass(void* slot, const Type& type) { return {type, slot}; }
};

template <TextConstant P>
struct Parameter<Any<P>> : GenericParameter<Any<P>, Role::input, P> {};
template <TextConstant P>
struct Parameter<AnyOut<P>> : GenericParameter<AnyOut<P>, Role::output, P> {};
template <TextConstant P>
struct Parameter<AnyPlace<P>> : GenericParameter<AnyPlace<P>, Role::place, P> {};

// `Target` is void for a free function, and const for a const method.
template <class Target, bool TakesContext, class Result, class... Parameters>
struct Binding {
  static constexpr std::size_t first = std::is_void_v<Target> ? 0 : 1;
  using Returned = std::remove_cvref_t<Result>;

  // `Owner` is the component, of which `Target` may be a base.
  template <auto Function, class Owner, class... Arguments>
  static decltype(auto) invoke(void* const* slots, Arguments&&... arguments) {
    if constexpr (std::is_void_v<Target>) {
      return Function(std::forward<Arguments>(arguments)...);
    } else {
      return (static_cast<Owner*>(slots[0])->*Function)(std::forward<Arguments>(arguments)...);
    }
  }

  template <auto Function, class Owner, std::size_t... I>
  static void thunk(const Context& context, void* const* slots, const Type* const* types) {
    // The result is copied and stored within the call's expression, since it may refer to an
    // argument, or to a part of the value that it replaces.
    const auto call = [&]<class... Arguments>(Arguments&&... arguments) {
      if constexpr (std::is_void_v<Result>) {
        invoke<Function, Owner>(slots, std::forward<Arguments>(arguments)...);
      } else {
        *static_cast<Held<Returned>*>(slots[first + sizeof...(I)]) = from_cpp<Returned>(
            Returned(invoke<Function, Owner>(slots, std::forward<Arguments>(arguments)...)));
      }
    };
    if constexpr (TakesContext) {
      call(context, Parameter<Parameters>::pass(slots[first + I], *types[first + I])...);
    } else {
      call(Parameter<Parameters>::pass(slots[first + I], *types[first + I])...);
    }
  }

  template <auto Function, class Owner>
  static Thunk thunk_for() {
    static_assert(std::is_void_v<Target> || std::is_convertible_v<Owner*, Target*>,
                  "a method must be a member of its component, or of a base of it");
    return []<std::size_t... I>(std::index_sequence<I...>) -> Thunk {
      return thunk<Function, Owner, I...>;
    }(std::index_sequence_for<Parameters...>());
  }

  template <auto Function, NodeKind Kind>
  static NodeDeclaration declare() {
    NodeDeclaration node{.kind = Kind, .cpp_name = std::string(cpp_name<Function>())};
    node.mangled_name = typeid(std::integral_constant<decltype(Function), Function>).name();
    node.takes_context = TakesContext;
    if constexpr (!std::is_void_v<Target>) {
      node.slots.push_back({Role::target, "entity"});
      node.changes_target = !std::is_const_v<Target>;
    }
    (node.slots.push_back(Parameter<Parameters>::slot()), ...);
    if constexpr (Kind == NodeKind::flow) {
      static_assert(std::is_enum_v<Returned>, "a flow node returns an enum: which exit fires");
      node.slots.push_back({Role::exit, "int"});
    } else if constexpr (!std::is_void_v<Result>) {
      node.slots.push_back({Role::result, Spelling<Returned>::text()});
      node.slots.back().argument = !HeldAsItIs<Returned> ? "::magnetar::detail::from_cpp($value)"
                                   : std::is_reference_v<Result> ? "auto($value)"
                                                                 : "$value";
    }
    node.thunk = thunk_for<Function, Target>();
    return node;
  }
};

template <class Target, class Result, class... Parameters>
struct Binding<Target, false, Result, const Context&, Parameters...>
    : Binding<Target, true, Result, Parameters...> {};

template <class R, class... P>
Binding<void, false, R, P...> binding_of(R (*)(P...));
template <class C, class R, class... P>
Binding<C, false, R, P...> binding_of(R (C::*)(P...));
template <class C, class R, class... P>
Binding<const C, false, R, P...> binding_of(R (C::*)(P...) const);

}  // namespace magnetar::detail
