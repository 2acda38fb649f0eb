#include "blueprint/codegen/codegen.hpp"

#include <fmt/format.h>

#include "blueprint/codegen/spelling.hpp"
#include "blueprint/codegen/unit.hpp"

namespace magnetar::codegen {
namespace {

// The host and this file lay instances out independently, so the file checks that they agree.
std::string layout_checks(Unit& unit, const TypeInfo& type) {
  const std::string name = unit.type_name(type);
  std::string text = fmt::format("static_assert(sizeof({}) == {});\n", name, type.size());
  for (std::uint32_t i = 0; i < type.fields.size(); ++i) {
    text += fmt::format("static_assert(__builtin_offsetof({}, {}) == {});\n", name,
                        unit.field_name({&type, i}), type.fields[i].offset);
  }
  return text;
}

// A class and its parent are unrelated structs over the same bytes, so the compiler is told so.
std::string define(Unit& unit, const TypeInfo& type) {
  const bool is_related = type.parent != nullptr || !type.heirs.empty();
  std::string text = fmt::format("struct {}{} {{\n", is_related ? "[[gnu::may_alias]] " : "",
                                 unit.type_name(type));
  for (std::uint32_t i = 0; i < type.fields.size(); ++i) {
    text += fmt::format("  {} {};\n", unit.type_name(*type.fields[i].type),
                        unit.field_name({&type, i}));
  }
  return text + "};\n" + layout_checks(unit, type);
}

// Defines the struct after those that it holds directly.
void define_struct(Unit& unit, const TypeInfo& type, std::set<const TypeInfo*>& done,
                   std::string& text) {
  if (!type.is_authored() || !done.insert(&type).second) return;
  for (const FieldInfo& field : type.fields) define_struct(unit, *field.type, done, text);
  text += "\n" + define(unit, type);
}

// All are declared first, since a container may hold the struct that it lies in.
std::string define_structs(Unit& unit) {
  std::set<const TypeInfo*> done;
  std::string declarations;
  std::string definitions;
  for (std::size_t i = 0; i < unit.structs.size();
       ++i) {  // NOLINT(modernize-loop-convert): it grows
    const TypeInfo& type = *unit.structs[i];
    declarations += fmt::format("struct {};\n", unit.type_name(type));
    define_struct(unit, type, done, definitions);
  }
  return declarations + definitions;
}

std::string tick_loop(Unit& unit, const ir::Class& compiled, std::uint32_t function) {
  std::string types;
  std::string pools;
  for (const TypeInfo* component : Unit::handed_components(compiled, function)) {
    types += ", " + unit.type_name(*component);
    pools += ", " + unit.pool(*component);
  }
  return fmt::format(
      R"([](Activation& run, const detail::PoolView& pool, std::size_t count, double delta_time) {{
      tick<{}, {}{}>(run, pool, count, delta_time{});
    }})",
      unit.type_name(*compiled.type), unit.function_name({compiled.type, function}), types, pools);
}

std::string export_table(Unit& unit) {
  std::string text = "\n";
  std::string rows;
  for (const ir::Class& compiled : unit.exported) {
    const std::string name = unit.type_name(*compiled.type);
    std::string tick = "nullptr";
    text += fmt::format("constexpr bool (*{}_entries[])(Activation&, void*, void* const*) = {{\n",
                        name);
    for (std::uint32_t i = 0; const FunctionInfo& function : compiled.type->functions) {
      const std::string function_name = unit.function_name({compiled.type, i++});
      text += fmt::format("    entry<{}>,\n", function_name);
      if (Unit::is_tick(function) && !function.may_wait) tick = tick_loop(unit, compiled, i - 1);
    }
    text += "    nullptr};\n";
    rows += fmt::format("    {{{}_entries, {}}},\n", name, tick);
  }
  return fmt::format("{}constexpr detail::NativeClass classes[] = {{\n{}    {{}}}};\n", text, rows);
}

std::string kernel_table(std::span<const std::string> kernels) {
  std::string text;
  std::string rows;
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    text += fmt::format(R"(
void kernel_{}(std::byte* frame, std::byte* const* rows, const std::byte* const* ahead,
              const Entity* entities) {{
  using namespace tile;
{}}}
)",
                        i, kernels[i]);
    rows += fmt::format("    {{{:#x}, kernel_{}}},\n",
                        detail::hash_bytes(kernels[i].data(), kernels[i].size()), i);
  }
  return fmt::format("{}\nconstexpr detail::NativeKernel kernels[] = {{\n{}    {{}}}};\n", text,
                     rows);
}

Source write_file(Unit unit, std::span<const std::string> kernels, std::string_view exports) {
  std::string body = "\n";
  for (const auto [owner, index] : unit.functions)
    body += unit.heading(unit.class_of(*owner), index) + ";\n";
  for (const auto [owner, index] : unit.functions)
    body += "\n" + write_function(unit, unit.class_of(*owner), index);
  body += export_table(unit) + kernel_table(kernels);
  std::string classes;
  for (const TypeInfo* type : unit.classes) {
    classes +=
        fmt::format("\n// {}\n{}", string_literal(unit.class_of(*type).file), define(unit, *type));
  }
  if (!kernels.empty()) unit.headers.insert("abi/tile_code.hpp");
  body.insert(0, define_structs(unit) + classes);

  std::string text = "// Generated by Magnetar from blueprints. Edit those, not this.\n\n";
  text += "#include <abi/generated.hpp>\n";
  for (const std::string& header : unit.headers) text += fmt::format("#include \"{}\"\n", header);
  text += "\nnamespace magnetar::generated {\nnamespace {\n";
  for (const auto& [name, type] : unit.declared_types) text += "\n" + layout_checks(unit, *type);
  text += body;
  text += fmt::format(R"(
}}  // namespace

extern "C" {{
{}
}}

}}  // namespace magnetar::generated
)",
                      exports);
  return {std::move(text), std::move(unit.links), std::move(unit.sites), unit.can_be_optimised};
}

constexpr std::string_view library_exports =
    R"([[gnu::section(MAGNETAR_ABI_SECTION)]] extern const std::uint64_t magnetar_abi = detail::native_abi;
extern const detail::NativeModule magnetar_module{MAGNETAR_BUILD_KEY, classes, kernels};)";

}  // namespace

Source generate(std::span<const ir::Class> classes, std::span<const std::string> kernels) {
  return write_file({classes, classes}, kernels, library_exports);
}

Source generate_live(FindClass find_class, const ir::Class& compiled,
                     std::span<const std::string> kernels) {
  Unit unit(std::move(find_class), {&compiled, 1});
  unit.notes_calls = true;
  return write_file(std::move(unit), kernels, library_exports);
}

Source generate_class(std::span<const ir::Class> classes, const ir::Class& compiled,
                      std::span<const std::string> kernels, const std::string& symbol) {
  return write_file(
      {classes, {&compiled, 1}}, kernels,
      fmt::format(R"(extern const detail::NativeModule {}{{"", classes, kernels}};)", symbol));
}

}  // namespace magnetar::codegen
