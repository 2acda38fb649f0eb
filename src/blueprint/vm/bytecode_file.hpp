#pragma once

#include <expected>
#include <string>
#include <string_view>

#include "blueprint/vm/bytecode.hpp"
#include "reflect/catalogue.hpp"
#include "reflect/value_json.hpp"

// Bytecode as a file: a SHA-256 of the rest, a version, a key, and then symbols by name, and code.
namespace magnetar::vm {

// `key` stands for all that the bytecode was made from, apart from the types that it names.
std::string save(const Bytecode& bytecode, std::string_view key);

// Finds every symbol again by its name, and verifies the code against what it finds. Gives the
// reason if the bytes are damaged or stale, or a type that they name has changed.
std::expected<Bytecode, std::string> load(std::string_view bytes, std::string_view key,
                                          const TypeInfo& type, Catalogue& catalogue,
                                          const LiteralScope& literals);

}  // namespace magnetar::vm
