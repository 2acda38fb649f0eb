#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "abi/native_abi.hpp"
#include "blueprint/runtime/runtime.hpp"
#include "reflect/link.hpp"

namespace magnetar::runtime {

// One file of generated C++, whether it was loaded as a library or linked into the program.
struct GeneratedCode {
  std::shared_ptr<const detail::NativeModule> module;
  std::span<const TypeInfo* const> classes;  // in the order of the module's
  std::span<const Link> links;
  std::span<const Location> sites;
};

// Has it run its classes. Every class that its links name must be installed.
void link(const GeneratedCode& code, Runtime& runtime);

// For a file of one class, which runs as it did until it is given this.
std::shared_ptr<ClassCode> link_one(const GeneratedCode& code, Runtime& runtime);

// What the source of a kernel has been compiled to, or null.
detail::TileCode find_kernel(const detail::NativeModule& module, std::string_view source);

}  // namespace magnetar::runtime
