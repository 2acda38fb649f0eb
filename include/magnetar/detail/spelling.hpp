#pragma once

#include <string>
#include <string_view>

#include "magnetar/node.hpp"

// Names for C++ types and functions: as C++ spells them, and as blueprints do.
namespace magnetar::detail {

constexpr std::string_view template_argument(std::string_view signature) {
  signature.remove_prefix(signature.find(" = ") + 3);
  if (signature.starts_with('&')) signature.remove_prefix(1);
  return signature.substr(0, signature.size() - 1);
}

template <class T>
constexpr std::string_view cpp_name() {
  return template_argument(__PRETTY_FUNCTION__);
}

template <auto Pointer>
constexpr std::string_view cpp_name() {
  return template_argument(__PRETTY_FUNCTION__);
}

// A declared type is written {cpp::Name}, and the catalogue finds its declared name.
template <class T>
struct Spelling {
  static std::string text() {
    using H = Held<T>;
    if constexpr (StandardList<T>) return "array<" + Spelling<typename T::value_type>::text() + ">";
    if constexpr (std::is_same_v<H, bool>) return "bool";
    if constexpr (std::is_same_v<H, std::int64_t> && !DeclaredEnum<T>) return "int";
    if constexpr (std::is_same_v<H, double>) return "float";
    if constexpr (std::is_same_v<H, String>) return "string";
    return "{" + std::string(cpp_name<T>()) + "}";
  }
};

template <HeldAsItIs T>
std::string element_spelling() {
  return Spelling<T>::text();
}

template <class T>
struct Spelling<Array<T>> {
  static std::string text() { return "array<" + element_spelling<T>() + ">"; }
};

template <class K>
struct Spelling<Set<K>> {
  static std::string text() { return "set<" + element_spelling<K>() + ">"; }
};

template <class K, class V>
struct Spelling<Map<K, V>> {
  static std::string text() {
    return "map<" + element_spelling<K>() + "," + element_spelling<V>() + ">";
  }
};

template <class C>
struct Spelling<Ref<C>> {
  static std::string text() { return "ref<{" + std::string(cpp_name<C>()) + "}>"; }
};

template <TextConstant Kind>
struct Spelling<Asset<Kind>> {
  static std::string text() { return "asset<" + std::string(Kind.view()) + ">"; }
};

template <class T>
std::string_view spelling() {
  static const std::string text = Spelling<T>::text();
  return text;
}

}  // namespace magnetar::detail
