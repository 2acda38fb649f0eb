#include "host/compile.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "blueprint/vm/bytecode_file.hpp"
#include "core/build_id.hpp"
#include "core/files.hpp"
#include "core/sha256.hpp"
#include "magnetar/profile.hpp"
#include "reflect/catalogue_json.hpp"

namespace magnetar::host {
namespace {

// A graph's uses of its own entity's components, which a prefab that owns the graph must have.
class OwnComponents {
 public:
  void note(const TypeInfo& owner, const ir::Symbols& symbols, const std::string& file,
            std::uint32_t site, std::span<const ir::Operand> operands) {
    Use use{symbols.components[operands[1].index], symbols.sites[site]};
    if (use.where.file.empty()) use.where.file = file;
    std::vector<Use>& known = uses_[&owner];
    if (!std::ranges::contains(known, use.component, &Use::component))
      known.push_back(std::move(use));
  }

  // What a graph adds itself need not be there from the start.
  void note_additions(const TypeInfo& owner, const ir::Symbols& symbols) {
    for (const Request& request : symbols.requests) {
      if (request.service != Service::add_component) continue;
      std::erase_if(uses_[&owner],
                    [&](const Use& use) { return request.owner->is_a(*use.component); });
    }
  }

  void check(Project& project) {
    for (const Project::Scene& prefab : project.scenes()) {
      if (prefab.file.graph == nullptr) continue;
      const std::vector<Value>& components = prefab.file.plan.items[0].components;
      for (const Use& use : uses_[prefab.file.graph]) {
        if (std::ranges::any_of(components,
                                [&](const Value& v) { return v.type().is_a(*use.component); }))
          continue;
        project.environment.diagnostics.error(
            use.where,
            fmt::format("this is the graph of {}, which has no {}", prefab.asset->file,
                        use.component->name),
            "add the component to the prefab, or wire in a target");
      }
    }
  }

 private:
  struct Use {
    const TypeInfo* component;
    Location where;
  };
  std::unordered_map<const TypeInfo*, std::vector<Use>> uses_;
};

std::string key_of_catalogue(const Project& project) {
  std::string text = build_id();
  if (text.empty()) return text;
  for (const NodeInfo& node : project.catalogue.nodes()) {
    text += fmt::format("{} {}\n", signature_text(node), std::to_underlying(node.effects));
  }
  for (const TypeInfo& type : project.catalogue.types.all()) {
    if (!type.is_declared) continue;
    text += fmt::format("{} {} {}\n", type.name, type.is_watched, type.enumerators);
    for (const FieldInfo& field : type.fields)
      text += fmt::format("{} {}\n", field.name, field.type->name);
  }
  return sha256(text + project.plugins.identity());
}

// A class's bytecode is one file, whose key covers all that went into it but unrelated classes.
class BytecodeCache {
 public:
  BytecodeCache(Project& project, BytecodeMemory* memory)
      : project_(project),
        memory_(memory),
        uses_disk_(memory == nullptr || memory->catalogue_key.empty()) {
    const compiler::Options options = project.environment.options;
    std::string shared = uses_disk_ ? key_of_catalogue(project) : memory->catalogue_key;
    // What is compiled for a profile is neither kept nor looked for.
    if (shared.empty() || options.times_nodes) return;
    if (memory != nullptr) memory->catalogue_key = shared;
    shared += fmt::format("{} {}", options.optimise, project.index.names(class_kinds));
    for (const AssetFile& asset : project.index.files()) {
      if (asset.kind > AssetKind::scene) shared += sha256(asset.file + asset.read().value_or(""));
    }
    for (const auto& [heir, name] : survey_lineage(project.index))
      shared += sha256(heir->file + name);
    shared_key_ = sha256(shared);
  }

  std::optional<vm::Bytecode> load(const Project::Class& source) {
    if (shared_key_.empty()) return std::nullopt;
    std::string read = uses_disk_ ? read_bytes(path_of(source)).value_or("") : "";
    std::string& bytes = memory_ != nullptr ? memory_->by_file[source.asset->file] : read;
    if (uses_disk_) bytes.swap(read);
    auto bytecode = vm::load(bytes, key_of(source), *source.type, project_.catalogue,
                             project_.environment.literals);
    return bytecode ? std::optional(std::move(*bytecode)) : std::nullopt;
  }

  // A cache that cannot be written costs only time.
  void store(const Project::Class& source, const vm::Bytecode& bytecode) const {
    if (shared_key_.empty()) return;
    std::string bytes = vm::save(bytecode, key_of(source));
    if (uses_disk_) {
      std::error_code ignored;
      std::filesystem::create_directories(path_of(source).parent_path(), ignored);
      std::ignore = write_atomically(path_of(source), bytes);
    }
    if (memory_ != nullptr) memory_->by_file[source.asset->file] = std::move(bytes);
  }

 private:
  [[nodiscard]] std::filesystem::path path_of(const Project::Class& source) const {
    return project_.target.cache_folder() / "bytecode" / sha256(source.asset->file);
  }
  [[nodiscard]] std::string key_of(const Project::Class& source) const {
    std::string key = shared_key_;
    for (const TypeInfo* author = source.type; author != nullptr; author = author->parent) {
      key += sha256(project_.class_of(*author).text);
    }
    return sha256(key);
  }

  Project& project_;
  BytecodeMemory* memory_;
  bool uses_disk_;
  std::string shared_key_;
};

}  // namespace

std::vector<ir::Class> compile_to_ir(Project& project) {
  std::vector<ir::Class> classes;
  OwnComponents own;
  project.each_class([&](const Project::Class& source) {
    const ProfileScope scope(source.asset->file, "file");
    auto compiled = compiler::compile_class(*source.type, project.environment);
    if (!compiled) return;
    for (const ir::Function& function : compiled->functions) {
      for (const ir::Block& block : function.blocks) {
        for (const ir::Instruction& use : block.code) {
          if (use.op != ir::Op::own_component) continue;
          own.note(*source.type, compiled->symbols, compiled->file, use.site, use.operands);
        }
      }
    }
    own.note_additions(*source.type, compiled->symbols);
    classes.push_back(std::move(*compiled));
  });
  own.check(project);
  return classes;
}

std::vector<vm::Bytecode> compile_to_bytecode(Project& project, BytecodeMemory* memory) {
  compiler::Environment& environment = project.environment;
  BytecodeCache cache(project, memory);
  std::vector<vm::Bytecode> classes;
  OwnComponents own;
  project.each_class([&](const Project::Class& source) {
    const ProfileScope scope(source.asset->file, "file");
    // Around errors, types may be unfinished; and a class with a warning must give it each time.
    std::optional<vm::Bytecode> bytecode;
    if (!environment.diagnostics.has_errors()) bytecode = cache.load(source);
    if (!bytecode) {
      const std::size_t reported = environment.diagnostics.all().size();
      // The cache's key does not cover prefabs, so a graph that names their children stays out.
      const std::size_t children_named = project.children_named();
      // Nor does it cover which media there are.
      const std::size_t media_missed = project.media_missed();
      auto compiled = compiler::compile_class(*source.type, environment);
      if (!compiled) return;
      bytecode = vm::emit(std::move(*compiled), environment.options.optimise);
      if (!environment.diagnostics.has_errors() &&
          environment.diagnostics.all().size() == reported &&
          project.children_named() == children_named && project.media_missed() == media_missed) {
        cache.store(source, *bytecode);
      }
    }
    for (const vm::Function& function : bytecode->functions) {
      for (const vm::Instruction& use : function.code) {
        if (use.opcode != vm::Opcode::own_component) continue;
        own.note(*source.type, bytecode->symbols, bytecode->file, use.site, use.operands);
      }
    }
    own.note_additions(*source.type, bytecode->symbols);
    classes.push_back(std::move(*bytecode));
  });
  own.check(project);
  return classes;
}

std::optional<vm::Bytecode> compile_again(Project& project, const TypeInfo& type,
                                          compiler::Options options) {
  const compiler::Options usual = std::exchange(project.environment.options, options);
  std::optional<ir::Class> compiled = compiler::compile_class(type, project.environment);
  project.environment.options = usual;
  if (!compiled) return std::nullopt;
  return vm::emit(std::move(*compiled), options.optimise);
}

vectorize::FindClass compile_on_demand(Project& project) {
  using Classes = std::unordered_map<const TypeInfo*, std::optional<ir::Class>>;
  return [&project, known = std::make_shared<Classes>()](const TypeInfo& type) {
    const auto [entry, is_new] = known->try_emplace(&type);
    if (is_new && project.environment.sources.contains(&type))
      entry->second = compiler::compile_class(type, project.environment);
    return entry->second ? &*entry->second : nullptr;
  };
}

}  // namespace magnetar::host
