#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "blueprint/ir/ir.hpp"
#include "reflect/link.hpp"

namespace magnetar::codegen {

// The IR of a class that another names. It must stay where it is.
using FindClass = std::function<const ir::Class*(const TypeInfo& type)>;

struct Source {
  std::string text;
  std::vector<Link> links;  // whose constants are among the classes' symbols
  std::vector<Location> sites;
  bool can_be_optimised = true;  // in reasonable time
};

// A library's one C++ file, for classes that call none but one another. It expects
// MAGNETAR_BUILD_KEY to be defined as a string. `kernels` are the statements of vectorised ticks.
Source generate(std::span<const ir::Class> classes, std::span<const std::string> kernels = {});

// The file of one of those classes, for a program that links a file for each. It has its own copy
// of the other classes' functions that it calls, so the C++ compiler can inline them, and its text
// depends on nothing that it does not use. Its module is `extern "C"`, and named `symbol`.
Source generate_class(std::span<const ir::Class> classes, const ir::Class& compiled,
                      std::span<const std::string> kernels, const std::string& symbol);

// Likewise, but as a library like that of `generate`, to be swapped in while a game is edited.
Source generate_live(FindClass find_class, const ir::Class& compiled,
                     std::span<const std::string> kernels);

}  // namespace magnetar::codegen
