// Writes a finished design as the files of a project.

#include <fmt/format.h>

#include <algorithm>

#include "differential/design.hpp"

namespace magnetar::testing::differential {
namespace {

class FileWriter {
 public:
  explicit FileWriter(Design& design) : design_(design), dice_(design.dice) {}

  Program write() {
    write_interface();
    write_blueprint(Owner::base);
    if (design_.has_heir) write_blueprint(Owner::heir);
    if (design_.has_companion) write_blueprint(Owner::companion);
    if (std::ranges::contains(design_.routines, Owner::library, &Routine::owner)) {
      add_file(design_[Owner::library].name, "library", routines_of(Owner::library));
    }
    write_entities();
    write_types();
    return std::move(program_);
  }

 private:
  void add_file(const std::string& name, const std::string& kind, Members members) {
    members.insert(members.begin(), {"format", in_quotes(kind + "/1")});
    program_.files[fmt::format("{}.{}.json", name, kind == "blueprint" ? "bp" : kind)] =
        object(members, ",\n");
  }
  [[nodiscard]] bool is_used(const std::string& asset) const {
    return design_.used_assets.contains(asset);
  }

  Members signature_of(const Routine& routine) {
    Members members{{"params", design_.declarations(routine.params)}};
    if (!routine.results.empty())
      members.emplace_back("returns", design_.declarations(routine.results));
    if (routine.is_pure()) members.emplace_back("pure", "true");
    return members;
  }

  void write_interface() {
    if (!is_used(design_.interface)) return;
    Members functions;
    for (const Routine& routine : design_.routines) {
      if (routine.is_in_interface)
        functions.emplace_back(routine.name, object(signature_of(routine)));
    }
    add_file(design_.interface, "interface", {{"functions", object(functions, ",\n  ")}});
  }

  std::string definition_of(const Routine& routine, bool is_private) {
    Members members = signature_of(routine);
    if (is_private) members.emplace_back("private", "true");
    if (!routine.locals.empty())
      members.emplace_back("locals", design_.declarations(routine.locals));
    if (!routine.variables.empty())
      members.emplace_back("variables", design_.declarations(routine.variables));
    if (!routine.second_exit.empty())
      members.emplace_back("exits", list({R"("then")", in_quotes(routine.second_exit)}));
    if (!routine.second_entry.empty())
      members.emplace_back("entries", list({in_quotes(routine.second_entry)}));
    if (routine.graph) {
      members.emplace_back("nodes", routine.graph->text());
      routine.graph->count_types(program_.node_types);
    }
    return object(members);
  }

  Members routines_of(Owner owner) {
    std::map<std::string, Members> sections;
    for (const Routine& routine : design_.routines) {
      if (routine.owner != owner || routine.kind == Kind::engine_event) continue;
      const bool is_private = !routine.is_public && dice_.one_in(3);
      if (routine.kind == Kind::event) {
        if (is_private) design_[owner].events.add_key(routine.start, "private", "true");
        continue;
      }
      const char* section = routine.is_macro()                 ? "macros"
                            : routine.kind == Kind::dispatcher ? "dispatchers"
                                                               : "functions";
      sections[section].emplace_back(routine.name, definition_of(routine, is_private));
    }
    Members members;
    for (const auto& [key, section] : sections) members.emplace_back(key, object(section, ",\n  "));
    return members;
  }

  std::string variables_of(Owner owner) {
    Members members;
    if (owner == Owner::base) {
      members = {{litter_variable, R"("int")"},
                 {trail_variable, R"("int")"},
                 {seen_variable, R"("int")"},
                 {fuel_variable, R"({"type": "int", "default": 8})"}};
    }
    for (const Variable& variable : design_.variables) {
      if (variable.owner != owner) continue;
      Members keys{{"type", in_quotes(design_.spelling(variable.type))}};
      if (!variable.initial.empty()) keys.emplace_back("default", variable.initial);
      if (!variable.is_public && dice_.one_in(4)) keys.emplace_back("private", "true");
      if (dice_.one_in(10)) keys.emplace_back("transient", "true");
      members.emplace_back(variable.name, object(keys));
    }
    return object(members, ",\n  ");
  }

  // New values for some of the base's variables.
  Members some_overrides() {
    Members members;
    for (Variable& variable : design_.variables) {
      if (variable.owner != Owner::base || variable.type == 'e' || dice_.one_in(2)) continue;
      members.emplace_back(variable.name, design_.literal(variable.type));
    }
    return members;
  }

  void write_blueprint(Owner owner) {
    Members members;
    if (owner == Owner::heir) {
      members = {{"extends", in_quotes(design_[Owner::base].name)},
                 {"defaults", object(some_overrides())}};
    } else if (is_used(design_.interface) &&
               (owner == Owner::base || design_.companion_implements)) {
      members.emplace_back("implements", list({in_quotes(design_.interface)}));
    }
    if (dice_.one_in(6)) members.emplace_back("tick_order", dice_.pick({"-1", "1"}));
    members.emplace_back("variables", variables_of(owner));
    members.append_range(routines_of(owner));
    members.emplace_back("nodes", design_[owner].events.text());
    design_[owner].events.count_types(program_.node_types);
    add_file(design_[owner].name, "blueprint", members);
  }

  std::string components(bool is_heir, const Members& values) {
    Members members{{design_[is_heir ? Owner::heir : Owner::base].name, object(values)}};
    if (design_.has_companion && !dice_.one_in(6)) {
      members.emplace(dice_.one_in(2) ? members.begin() : members.end(),
                      design_[Owner::companion].name, "{}");
    }
    if (design_.recipe.uses_samples) members.emplace_back("Tank", "{}");
    return object(members);
  }

  // What is spawned has no litter of its own, so the number of entities is bounded.
  void write_entities() {
    const auto name = [&](int side) {
      return in_quotes(fmt::format("S{}_{}", design_.recipe.seed, side));
    };
    for (const int side : {0, 1}) {
      Members values = side == 0 ? Members() : some_overrides();
      values.append_range(Members{{"peer", name(1 - side)}, {litter_variable, "2"}});
      const bool is_heir = design_.has_heir && (side == 1 || dice_.one_in(3));
      program_.entities += fmt::format("{}{}: {}", side == 0 ? "" : ",\n", name(side),
                                       object({{"components", components(is_heir, values)}}));
    }
    if (!is_used(design_.prefab)) return;
    const bool is_heir = design_.has_heir && dice_.one_in(2);
    add_file(design_.prefab, "prefab", {{"components", components(is_heir, some_overrides())}});
  }

  // Each may make use of those after it.
  void write_types() {
    if (is_used(design_.table)) {
      add_file(
          design_.table, "table",
          {{"row", in_quotes(design_.spelling('n'))},
           {"rows",
            object({{"a", design_.literal('n')}, {"text", design_.literal('n')}, {"b", "{}"}})}});
    }
    for (const Struct* type : {&design_.outer, &design_.inner}) {
      if (is_used(type->name))
        add_file(type->name, "struct", {{"fields", design_.declarations(type->fields)}});
    }
    if (is_used(design_.enumeration)) {
      Strings values;
      for (const std::string& name : design_.enumerators) values.push_back(in_quotes(name));
      add_file(design_.enumeration, "enum", {{"values", list(values)}});
    }
    if (is_used(design_.alias)) add_file(design_.alias, "alias", {{"type", R"("array<int>")"}});
  }

  Design& design_;
  Dice& dice_;
  Program program_;
};

}  // namespace

Program write_files(Design& design) { return FileWriter(design).write(); }

}  // namespace magnetar::testing::differential
