#include "reflect/cpp_names.hpp"

#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "core/ascii.hpp"

namespace magnetar {
namespace {

constexpr std::string_view keywords[] = {"auto",     "bool",     "char",    "char8_t", "char16_t",
                                         "char32_t", "const",    "double",  "false",   "float",
                                         "int",      "long",     "nullptr", "short",   "signed",
                                         "true",     "unsigned", "void",    "wchar_t"};

// A word, a number, a quoted literal, or a single mark.
std::string_view first_token(std::string_view code) {
  const auto is_in_word = [](char c) {
    return ascii::is_alphanumeric(c) || c == '_' || c == '$' || !ascii::includes(c);
  };
  std::size_t end = 1;
  if (code[0] == '"' || code[0] == '\'') {
    while (end < code.size() && code[end] != code[0]) end += code[end] == '\\' ? 2 : 1;
    return code.substr(0, end + 1);
  }
  while (is_in_word(code[0]) && end < code.size() && is_in_word(code[end])) ++end;
  return code.substr(0, end);
}

}  // namespace

std::string global_cpp_name(std::string_view cpp_name) {
  // What a header keeps in an unnamed namespace is found without naming that.
  constexpr std::string_view unnamed = "(anonymous namespace)::";
  std::string name(cpp_name);
  for (auto at = name.find(unnamed); at != std::string::npos; at = name.find(unnamed)) {
    name.erase(at, unnamed.size());
  }
  // The compiler shows the text in Asset<"prefab"> within its wrapper, which it does not qualify.
  for (const std::string_view wrapper :
       {"magnetar::detail::TextConstant<", "detail::TextConstant<"}) {
    for (auto at = name.find(wrapper); at != std::string::npos; at = name.find(wrapper)) {
      name.erase(name.find("\"}", at) + 1, 1);
      name.erase(at, name.find('"', at) - at);
    }
  }
  // Template arguments are qualified too, or one of the engine's names could hide them.
  std::string qualified;
  for (std::string_view rest = name; !rest.empty();) {
    const std::string_view token = first_token(rest);
    const bool is_name =
        ascii::is_letter(token[0]) || token[0] == '_' || !ascii::includes(token[0]);
    if (is_name && !qualified.ends_with("::") && !std::ranges::contains(keywords, token)) {
      qualified += "::";
    }
    qualified += token;
    rest.remove_prefix(token.size());
  }
  return qualified;
}

std::string member_cpp_name(std::string_view cpp_name) {
  return std::string(cpp_name.substr(cpp_name.rfind(':') + 1));
}

std::string template_arguments(std::string_view cpp_name, const std::string& mangled_name) {
  const std::unique_ptr<char, decltype(&std::free)> demangled(
      abi::__cxa_demangle(mangled_name.c_str(), nullptr, nullptr, nullptr), &std::free);
  const std::string name = member_cpp_name(cpp_name);
  std::string arguments;
  int depth = 0;
  bool follows_name = false;
  for (std::string_view rest = demangled ? demangled.get() : ""; !rest.empty();) {
    const std::string_view token =
        rest.starts_with("[abi:") ? rest.substr(0, rest.find(']') + 1) : first_token(rest);
    rest.remove_prefix(token.size());
    if (token.starts_with("[abi:")) continue;
    if (depth == 0 && !(follows_name && token == "<")) {
      follows_name = token == name;
      continue;
    }
    arguments += token;
    depth += token == "<" ? 1 : token == ">" ? -1 : 0;
    if (depth > 0) continue;
    // Only a function's arguments are followed by its parameters.
    if (rest.starts_with('(')) return global_cpp_name(arguments);
    arguments.clear();
    follows_name = false;
  }
  return "";
}

}  // namespace magnetar
