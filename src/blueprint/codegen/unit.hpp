#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "blueprint/codegen/codegen.hpp"

namespace magnetar::codegen {

// In instructions. The C++ compiler's time grows faster than a function's length, so past the first
// limit it does not optimise the function, and past the second, not the file.
inline constexpr std::size_t longest_optimised_function = 5000;
inline constexpr std::size_t longest_in_optimised_file = 20'000;

std::size_t length_of(const ir::Function& function);

// What the functions of one generated file share. Naming a thing notes what the file needs for it.
class Unit {
 public:
  // The file exports some of `all` the classes.
  Unit(std::span<const ir::Class> all, std::span<const ir::Class> some);
  Unit(FindClass find_class, std::span<const ir::Class> some);

  std::string type_name(const TypeInfo& type);
  std::string field_name(ir::Member field);
  std::string function_name(ir::Member function);
  // The function's declaration.
  std::string heading(const ir::Class& owner, std::size_t function);

  // Expressions that reach these through the host's table.
  std::string pool(const TypeInfo& component);
  std::string descriptor(const TypeInfo& type);
  std::string constant(const Value& value);
  // The number of its link.
  std::size_t request(const TypeInfo& owner, std::uint32_t index);
  std::size_t site(const ir::Class& owner, std::uint32_t index);

  // The components of `self` that the function is handed: for on_tick, those that it uses.
  [[nodiscard]] static std::vector<const TypeInfo*> handed_components(const ir::Class& owner,
                                                                      std::size_t function);
  [[nodiscard]] static bool is_tick(const FunctionInfo& function);
  [[nodiscard]] const ir::Class& class_of(const TypeInfo& type) const { return *find_class_(type); }
  [[nodiscard]] const ir::Function& body_of(ir::Member function) const;

  std::span<const ir::Class> exported;
  // Those that are exported, and then what they call, and so on.
  std::vector<ir::Member> functions;
  std::vector<const TypeInfo*> classes;  // likewise, as they were first named
  bool can_be_optimised = true;
  bool notes_calls = false;  // so that the report of a crash can name the node
  std::set<std::string> headers;
  std::map<std::string, const TypeInfo*> declared_types;
  std::vector<const TypeInfo*> structs;  // of the project, as they were first named
  std::vector<Link> links;
  std::vector<Location> sites;

 private:
  std::size_t link(const Link& wanted);
  void add_callees(ir::Member caller, std::set<const ir::Function*>& added);

  FindClass find_class_;
  std::map<const Location*, std::size_t> site_numbers_;
  std::unordered_map<const TypeInfo*, std::size_t> class_numbers_;
  std::map<std::tuple<Link::Kind, const TypeInfo*, const Value*, std::uint32_t>, std::size_t>
      link_numbers_;
};

// The definition of one function.
std::string write_function(Unit& unit, const ir::Class& owner, std::size_t function);

}  // namespace magnetar::codegen
