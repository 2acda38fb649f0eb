#pragma once

#include <string>
#include <string_view>

// Declared C++ names, as generated code must write them.
namespace magnetar {

// Also takes an expression that is made of such names.
std::string global_cpp_name(std::string_view cpp_name);

// A member's name without its class.
std::string member_cpp_name(std::string_view cpp_name);

// "<3>" for a function made from a template, and otherwise nothing.
std::string template_arguments(std::string_view cpp_name, const std::string& mangled_name);

}  // namespace magnetar
