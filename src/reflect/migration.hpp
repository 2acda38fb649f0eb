#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/diagnostics.hpp"
#include "reflect/types.hpp"

namespace magnetar {

// Carries values from one version of a project's types to the next, and loses as little as it can:
// a struct only the fields that no longer fit, and a container only those items.
class Migration {
 public:
  // The class, struct or enum that has the name of an old one, or had it. It may give null.
  using FindSuccessor = std::function<const TypeInfo*(const TypeInfo& former)>;

  // `types` are the new ones, and `former` those that were taken out of them.
  Migration(Types& types, const Types::Table& former, const FindSuccessor& find);

  // Null if it is gone. A type that is not the project's is its own successor.
  const TypeInfo* successor(const TypeInfo& former);
  // Whether a value of the one is, byte for byte, that same value of the other.
  bool is_alike(const TypeInfo& from, const TypeInfo& to);
  // Whether each class is still there under its name, and each literal of a struct or enum reads as
  // it did.
  bool keeps_literals();
  // Whether a literal for the old type's field of this name would now give what its value becomes.
  // With `needs_default`, the field's default must be the same too.
  bool keeps_field(const TypeInfo& former, std::string_view name, bool needs_default);

  // Whether a value of a new enum was the first entry of the old one.
  bool was_first(const Value& entry);

  // Writes over the live `to`. Gives false, and leaves that alone, if nothing of the value fits.
  bool convert(const TypeInfo& from_type, const void* from, const TypeInfo& to_type, void* to);
  // Makes it a value of its type's successor. Gives false, and leaves it alone, if there is none.
  bool migrate(Value& value);

  // Says what could not be carried over. Each note is made once.
  void note(Location where, std::string message, std::string hint = {});
  [[nodiscard]] std::vector<Diagnostic> take_notes() { return std::exchange(notes_, {}); }

 private:
  using Pair = std::pair<const TypeInfo*, const TypeInfo*>;
  struct FieldMove {
    const FieldInfo* from;
    const FieldInfo* to;
    bool is_alike;
    bool is_noted = false;
  };

  const FieldInfo* successor(const FieldInfo& field, const TypeInfo& owner, const TypeInfo& heir);
  std::vector<FieldMove>& moves_between(const TypeInfo& from, const TypeInfo& to);
  bool is_alike(const TypeInfo& from, const TypeInfo& to, std::vector<Pair>& assumed);

  void convert_fields(const TypeInfo& from_type, const void* from, const TypeInfo& to_type,
                      void* to);
  bool convert_items(const TypeInfo& from_type, const void* from, const TypeInfo& to_type,
                     void* to);

  Types& types_;
  std::vector<const TypeInfo*> named_;  // the old classes, structs and enums
  std::unordered_map<const TypeInfo*, const TypeInfo*> successors_;
  std::map<Pair, bool> alike_;
  std::map<Pair, std::vector<FieldMove>> moves_;
  std::vector<Diagnostic> notes_;
};

// Equal, or else holding NaNs in the same places.
bool is_same(const TypeInfo& type, const void* a, const void* b);

}  // namespace magnetar
