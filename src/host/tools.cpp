#include "host/tools.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "blueprint/codegen/codegen.hpp"
#include "blueprint/compiler/macros.hpp"
#include "blueprint/ir/print.hpp"
#include "core/files.hpp"
#include "host/compile.hpp"
#include "host/node_reference.hpp"
#include "json/canonical.hpp"
#include "json/read.hpp"
#include "json/write.hpp"
#include "reflect/catalogue_json.hpp"
#include "reflect/member_nodes.hpp"

namespace magnetar::host {
namespace {

namespace fs = std::filesystem;

std::optional<Target> find_target(const fs::path& path, Diagnostics& diagnostics) {
  Outcome<Target> target = locate(path);
  if (target) return std::move(*target);
  diagnostics.error({path.string()}, target.error().message, target.error().hint);
  return std::nullopt;
}

void warn_if_empty(const fs::path& path, const Target& target, const AssetIndex& index,
                   Diagnostics& diagnostics) {
  if (std::ranges::none_of(index.files(),
                           [&](const AssetFile& asset) { return target.covers(asset.file); })) {
    diagnostics.warning({path.string()}, "it holds no blueprint, prefab or scene",
                        "a project within the folder has to be named itself");
  }
}

// Gives whether the file was not canonical.
bool format_file(const AssetFile& asset, bool rewrite, Diagnostics& diagnostics) {
  const auto text = read_text(asset.path);
  if (!text) {
    diagnostics.error({asset.file}, text.error(),
                      "it must be a readable file of UTF-8 or UTF-16 text");
    return false;
  }
  const std::optional<json::Value> document = json::parse(*text, asset.file, diagnostics);
  if (!document ||
      !json::check_format(*document, name_of(asset.kind), 1, asset.file, diagnostics)) {
    return false;
  }
  const std::string canonical = json::write_canonical(*document);
  if (read_bytes(asset.path) == canonical) return false;
  if (!rewrite) return true;
  const auto written = write_atomically(asset.path, canonical);
  if (!written) diagnostics.error({asset.file}, written.error(), "the file is as it was");
  return written.has_value();
}

std::string describe_nodes(Catalogue& catalogue, Style style) {
  if (style == Style::markdown) return node_reference(catalogue);
  if (style == Style::json) return json::write_expanded(describe(catalogue), 2);
  std::string text;
  std::string category;
  for (const NodeInfo& node : palette(catalogue)) {
    if (std::exchange(category, node.category) != node.category) {
      text += fmt::format("{}{}\n", text.empty() ? "" : "\n", category);
    }
    text += fmt::format("  {}\n", signature_text(node));
    if (!node.doc.empty()) text += fmt::format("      {}\n", node.doc);
  }
  return text;
}

}  // namespace

std::string check(const fs::path& path, std::span<const Library> libraries, Listing listing,
                  bool optimise, Diagnostics& diagnostics) {
  std::optional<Target> target = find_target(path, diagnostics);
  if (!target) return "";
  const Setup setup = set_up(std::move(*target), {}, diagnostics);
  if (setup.plugins.has_failed()) return "";
  Project project(setup, libraries, {.optimise = optimise}, diagnostics);
  warn_if_empty(path, project.target, project.index, diagnostics);
  project.open_files(false);
  std::vector<ir::Class> classes = compile_to_ir(project);
  if (diagnostics.has_errors() || listing == Listing::none) return "";
  if (listing == Listing::cpp)
    return codegen::generate(classes, vectorize::kernel_sources(classes)).text;

  const vectorize::FindClass find_class = vectorize::find_among(classes);
  std::string text;
  for (ir::Class& compiled : classes) {
    if (!project.target.covers(compiled.file)) continue;
    if (listing >= Listing::explanation) {
      if (compiled.type->has_instances())
        text += vectorize::explain(compiled, find_class, listing == Listing::kernel);
      continue;
    }
    if (!text.empty()) text += '\n';
    if (listing == Listing::ir) {
      text += ir::print(compiled);
    } else {
      const vm::Bytecode bytecode = vm::emit(std::move(compiled), optimise);
      text += vm::print(bytecode);
    }
  }
  return text;
}

std::vector<std::string> format(const fs::path& path, bool rewrite, Diagnostics& diagnostics) {
  std::vector<std::string> changed;
  const std::optional<Target> target = find_target(path, diagnostics);
  if (!target) return changed;
  const AssetIndex index(target->root, target->has_subfolders());
  warn_if_empty(path, *target, index, diagnostics);
  for (const AssetFile& asset : index.files()) {
    if (target->covers(asset.file) && format_file(asset, rewrite, diagnostics))
      changed.push_back(asset.file);
  }
  return changed;
}

std::string list_nodes(const fs::path& path, std::span<const Library> libraries, Style style,
                       Diagnostics& diagnostics) {
  if (path.empty()) {
    Catalogue catalogue;
    fill_catalogue(catalogue, libraries, diagnostics);
    return describe_nodes(catalogue, style);
  }
  std::optional<Target> target = find_target(path, diagnostics);
  if (!target) return "";
  const Setup setup = set_up(std::move(*target), {}, diagnostics);
  if (setup.plugins.has_failed()) return "";
  Project project(setup, libraries, {}, diagnostics);
  project.open_files(false);
  // Visiting a class also settles which of its functions may wait.
  project.each_class([&](const Project::Class& source) {
    for (const graph::Function& macro : source.blueprint->macros) {
      if (!source.type->is_library || macro.is_private) continue;
      project.catalogue.add(compiler::macro_node(*source.type, macro, project.catalogue.types));
    }
  });
  for (const AssetFile& asset : project.index.files()) {
    const Value* rows = asset.kind == AssetKind::table && project.target.covers(asset.file)
                            ? project.rows_of(asset)
                            : nullptr;
    if (rows == nullptr) continue;
    project.catalogue.add(table_node(project.catalogue.types, asset.name, rows->type()));
    project.catalogue.add(row_node(project.catalogue.types, asset.name, rows->type()));
  }
  return describe_nodes(project.catalogue, style);
}

}  // namespace magnetar::host
