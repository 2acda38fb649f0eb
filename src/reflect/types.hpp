#pragma once

#include <functional>
#include <iterator>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "reflect/name_map.hpp"
#include "reflect/problem.hpp"
#include "reflect/type_info.hpp"

namespace magnetar {

// The prefix by which a declared name stays reachable when a project has one like it.
inline constexpr std::string_view built_in_prefix = "magnetar/";

// Every type of one game: built in, declared in C++, defined by its project, or made of those.
class Types {
 public:
  // The classes and value types of a project, which are loaded when first named.
  struct ProjectClasses {
    std::function<Outcome<const TypeInfo*>(std::string_view name)> find;  // null if it has none
    std::function<const TypeInfo*(std::string_view name)> find_renamed;
    std::function<std::vector<std::string>()> names;
    // With `renamed`, by a former name.
    std::function<Outcome<const TypeInfo*>(std::string_view name, bool renamed)> find_value;
    std::function<std::vector<std::string>()> value_names;
  };

  // Types by their ids, among which there may be gaps. It can be gone through while it grows.
  class Table {
   public:
    struct Iterator {
      const Table* table;
      std::size_t id;

      const TypeInfo& operator*() const { return *table->slots_[id]; }
      void operator++() { id = table->first_from(id + 1); }
      bool operator==(std::default_sentinel_t /*end*/) const { return id == table->slots_.size(); }
    };

    Table() = default;
    Table(Table&&) = default;
    ~Table();

    [[nodiscard]] Iterator begin() const { return {this, first_from(0)}; }
    static std::default_sentinel_t end() { return {}; }

   private:
    friend class Types;
    [[nodiscard]] std::size_t first_from(std::size_t id) const {
      while (id < slots_.size() && slots_[id] == nullptr) ++id;
      return id;
    }

    std::vector<std::unique_ptr<TypeInfo>> slots_;
  };

  // All that a project has added. It must go before the types that it was taken from.
  struct Taken {
    Table all;
    NameMap<const TypeInfo*> composites;
    std::vector<std::pair<const TypeInfo*, const TypeInfo*>> heirs;  // of interfaces from C++
    ProjectClasses classes;
  };

  Types();
  Types(const Types&) = delete;
  Types& operator=(const Types&) = delete;

  // Parses a type such as "map<string,array<int>>". A `pattern` may hold variables, such as T.
  Outcome<const TypeInfo*> parse(std::string_view spelling, bool pattern = false);
  // Also finds interfaces and libraries.
  Outcome<const TypeInfo*> component(std::string_view name);
  // Likewise, but a name that is unknown gives null.
  Outcome<const TypeInfo*> find_component(std::string_view name);
  // A value type by its plain name, or null.
  Outcome<const TypeInfo*> named(std::string_view name);
  [[nodiscard]] const TypeInfo* component_by_cpp_name(std::string_view cpp_name) const;
  // The type of a `detail::Spelling`, or null. Quick from the second time on.
  const TypeInfo* of_cpp(std::string_view spelling);

  const TypeInfo& array_of(const TypeInfo& element);
  const TypeInfo& set_of(const TypeInfo& key);
  const TypeInfo& map_of(const TypeInfo& key, const TypeInfo& element);
  const TypeInfo& ref_to(const TypeInfo& component);

  // A type for a library to fill in, or a problem if its name is taken.
  Outcome<TypeInfo*> declare(const detail::TypeDeclaration& declaration);
  // An empty class for the compiler to fill in.
  TypeInfo& add_blueprint(std::string name);
  // An empty struct or enum of the project.
  TypeInfo& add_value_type(TypeKind kind, std::string name);
  Outcome<void> add_alias(const std::string& name, std::string_view spelling);
  // For what has been handed out as const, and is yet to be completed.
  TypeInfo& change(const TypeInfo& type) { return *all_.slots_[type.id]; }
  void set_project(ProjectClasses project) { project_ = std::move(project); }

  // Makes room for another version of the project. The types stay at their addresses.
  Taken take_project();
  // There must be no project's types here.
  void put_back(Taken taken);

  // In the order in which they were made, but that a project's take the places of the last one's.
  [[nodiscard]] const Table& all() const { return all_; }

 private:
  class Parser;

  TypeInfo& add(TypeKind kind, std::string name, const detail::Lifetime& lifetime,
                bool is_of_project = false);
  template <class T>
  TypeInfo& built_in(TypeKind kind, const char* name, const char* lanes = "");
  const TypeInfo& composite(TypeKind kind, std::string name, const detail::Lifetime& lifetime,
                            const TypeInfo* key, const TypeInfo* element);

  Table all_;
  std::size_t first_gap_ = 0;  // or else a place before it
  NameMap<const TypeInfo*> values_;
  NameMap<const TypeInfo*> composites_;
  NameMap<const TypeInfo*> components_;
  NameMap<const TypeInfo*> values_by_cpp_name_;
  NameMap<const TypeInfo*> components_by_cpp_name_;
  NameMap<const TypeInfo*> by_cpp_spelling_;
  ProjectClasses project_;

 public:
  const TypeInfo& boolean;
  const TypeInfo& integer;
  const TypeInfo& real;
  const TypeInfo& string;
  const TypeInfo& entity;
  const TypeInfo& vec3;
  const TypeInfo& transform_component;
  const TypeInfo& wake;  // what a `Wait` holds

 private:
  TypeInfo& add_transform();
  TypeInfo& add_wake();
};

// A spelling by which `Types::component` or `parse` finds this very type, whatever the project
// holds.
std::string qualified_name(const TypeInfo& type);

// Whether the keys of every set and map among its fields can be keys. A struct's own fields may not
// have been known when it was named as a key.
Outcome<void> check_keys(const TypeInfo& type);

}  // namespace magnetar
