#include <fmt/format.h>

#include "core/ascii.hpp"
#include "core/suggest.hpp"
#include "reflect/type_nesting.hpp"
#include "reflect/types.hpp"

namespace magnetar {

using ascii::trimmed;

class Types::Parser {
 public:
  using Parsed = Outcome<const TypeInfo*>;

  Parser(Types& types, std::string_view spelling, bool pattern)
      : types_(types), spelling_(spelling), rest_(spelling), pattern_(pattern) {}

  Parsed whole() {
    Parsed parsed = type(0);
    if (parsed && !trimmed(rest_).empty()) return malformed();
    return parsed;
  }

 private:
  std::string_view word() {
    rest_ = trimmed(rest_);
    const std::size_t end =
        rest_.starts_with('{') ? rest_.find('}') + 1 : rest_.find_first_of("<>,");
    const std::string_view found = rest_.substr(0, end);
    rest_.remove_prefix(found.size());
    return trimmed(found);
  }

  bool take(char mark) {
    rest_ = trimmed(rest_);
    if (!rest_.starts_with(mark)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  [[nodiscard]] std::unexpected<Problem> malformed() const {
    return problem(fmt::format("'{}' is not a type", spelling_),
                   "types look like int, array<float>, map<string,int> or ref<Door>");
  }

  static Parsed by_cpp_name(const NameMap<const TypeInfo*>& types, std::string_view braced) {
    const std::string_view cpp_name = braced.substr(1, braced.size() - 2);
    if (const TypeInfo* found = find_or_null(types, cpp_name)) return found;
    return problem(fmt::format("the C++ type {} is not declared", cpp_name),
                   "declare it with MAGNETAR_DECLARE, in this library or an earlier one");
  }

  Parsed simple(std::string_view name) {
    if (name.empty()) return malformed();
    if (name.starts_with('{')) return by_cpp_name(types_.values_by_cpp_name_, name);
    if (pattern_ && name.size() == 1 && name[0] >= 'A' && name[0] <= 'Z') {
      return &types_.composite(TypeKind::variable, std::string(name), {}, nullptr, nullptr);
    }
    if (Parsed found = types_.named(name); !found || *found != nullptr) return found;
    if (name == "array" || name == "map" || name == "set" || name == "ref" || name == "asset") {
      return malformed();
    }
    std::vector<std::string> names;
    if (types_.project_.value_names) names = types_.project_.value_names();
    for (const auto& [known, type] : types_.values_) names.push_back(known);
    return problem(fmt::format("unknown type '{}'", name),
                   types_.component(name)
                       ? fmt::format("for an entity with that component, write ref<{}>", name)
                       : suggest(name, names, malformed().error().hint));
  }

  Parsed key(int depth) {
    Parsed parsed = type(depth);
    if (parsed && !(*parsed)->can_be_key()) {
      return problem(fmt::format("{} cannot be a key: keys hold no floats", (*parsed)->name),
                     "use an int or a string");
    }
    return parsed;
  }

  Parsed applied(std::string_view name, int depth) {
    if (name == "array") {
      return type(depth).transform([&](const TypeInfo* item) { return &types_.array_of(*item); });
    }
    if (name == "set") {
      return key(depth).transform([&](const TypeInfo* item) { return &types_.set_of(*item); });
    }
    if (name == "map") {
      Parsed first = key(depth);
      if (!first) return first;
      if (!take(',')) return malformed();
      return type(depth).transform(
          [&](const TypeInfo* second) { return &types_.map_of(**first, *second); });
    }
    const std::string_view argument = word();
    if (argument.empty()) return malformed();
    if (name == "ref") {
      return (argument.starts_with('{') ? by_cpp_name(types_.components_by_cpp_name_, argument)
                                        : types_.component(argument))
          .and_then([&](const TypeInfo* component) -> Parsed {
            if (!component->is_library) return &types_.ref_to(*component);
            return problem(fmt::format("{} is a library, which no entity has", component->name),
                           "name a blueprint, a component or an interface");
          });
    }
    if (name != "asset") return malformed();
    return &types_.composite(TypeKind::asset, fmt::format("asset<{}>", argument),
                             detail::lifetime_of<AssetId>, nullptr, nullptr);
  }

  Parsed type(int depth) {
    if (depth > most_containers) return too_many_containers();
    const std::string_view name = word();
    if (!take('<')) return simple(name);
    Parsed parsed = applied(name, depth + 1);
    if (parsed && !take('>')) return malformed();
    return parsed.and_then(check_nesting);
  }

  Types& types_;
  std::string_view spelling_;
  std::string_view rest_;
  bool pattern_;
};

Outcome<const TypeInfo*> Types::parse(std::string_view spelling, bool pattern) {
  return Parser(*this, spelling, pattern).whole();
}

}  // namespace magnetar
