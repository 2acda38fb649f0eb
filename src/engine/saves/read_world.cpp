#include <fmt/format.h>

#include <algorithm>

#include "engine/saves/saved_values.hpp"
#include "engine/saves/saved_world.hpp"

namespace magnetar::saves {
namespace {

using json::Kind;

class WorldReader {
 public:
  WorldReader(const GameWorld& world, SaveReader& file, ValueReader& values)
      : world_(world), file_(file), values_(values) {}

  WorldContents run() && {
    const json::Value& top = file_.top();
    contents_.ticks = file_.count(top, "tick");
    contents_.seed = file_.bits(file_.member(top, "seed"));
    contents_.births = static_cast<std::uint64_t>(file_.count(top, "births"));
    contents_.last_signal = file_.count(top, "signals");
    compare_tick_rate(file_.member(top, "tick_rate"));
    read_game_state(top);
    read_entities();
    link_children();

    std::ignore = file_.member(top, "scene");
    for (const json::Value& named : file_.items(top, "scene", Kind::object)) {
      contents_.scene_entities.emplace(named.key, file_.entity(named));
      // An earlier save has names only here and with the children.
      if (top.find("current_scene") == nullptr && !named.key.contains('/'))
        name(file_.entity(named), named.key);
    }
    file_.each_record("arrivals", [&](const json::Value& record) {
      std::ignore = file_.member(record, "class");
      read_member(record, contents_.arrivals);
    });
    file_.each_record("departures", [&](const json::Value& record) {
      read_member(record, contents_.departures);
    });
    file_.each_record("shared", [&](const json::Value& record) {
      read_value(record, "shared", file_, values_, contents_.shared);
    });
    return std::move(contents_);
  }

 private:
  void compare_tick_rate(const json::Value& saved) {
    if (!saved.to_real()) file_.refuse_for(saved, "a number");
    if (saved.to_real() == world_.tick_rate) return;
    file_.warn(saved, "tick_rate",
               fmt::format("it was {} and is {}, and waits keep their length in ticks",
                           *saved.to_real(), world_.tick_rate));
  }

  void read_game_state(const json::Value& top) {
    contents_.is_pausing = file_.flag(top, "paused");
    contents_.paused_ticks = file_.count_or_zero(top, "paused_ticks", contents_.ticks);
    if (const json::Value* scale = top.find("time_scale")) {
      contents_.time_scale = scale->to_real().value_or(0);
      if (!(contents_.time_scale > 0)) file_.refuse_for(*scale, "a number above 0");
    }
    contents_.current_scene = world_.current_scene;  // for a save that does not say
    read_scene(top, "current_scene", contents_.current_scene);
    read_scene(top, "next_scene", contents_.next_scene);
  }

  void read_scene(const json::Value& top, std::string_view key, AssetId& scene) {
    const json::Value* saved = top.find(key);
    if (saved != nullptr)
      values_.read_or_warn(*saved, **file_.types.parse("asset<scene>"), &scene, "game", key);
  }

  void name(Entity entity, const std::string& text) {
    auto* item = const_cast<WorldContents::Item*>(contents_.find(entity));
    if (item != nullptr && item->name.empty()) item->name = text;
  }

  // A child that has been removed is passed over.
  void link_children() {
    for (const auto& [child, text] : child_names_) name(child, text);
    std::vector<bool> has_parent(is_taken_.size());
    for (WorldContents::Item& item : contents_.items) {
      std::erase_if(item.children, [&](Entity child) { return contents_.find(child) == nullptr; });
      for (const Entity child : item.children) {
        if (has_parent[number_of(child)]) {
          file_.refuse(file_.member(file_.top(), "entities"),
                       fmt::format("entity {} has two parents", number_of(child)));
        }
        has_parent[number_of(child)] = true;
      }
    }
    std::vector<const WorldContents::Item*> reached;
    for (const WorldContents::Item& item : contents_.items) {
      if (!has_parent[number_of(item.entity)]) reached.push_back(&item);
    }
    for (std::size_t i = 0; i < reached.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
      for (const Entity child : reached[i]->children) reached.push_back(contents_.find(child));
    }
    if (reached.size() == contents_.items.size()) return;
    std::ranges::sort(reached);
    for (const WorldContents::Item& item : contents_.items) {
      if (item.children.empty() || std::ranges::binary_search(reached, &item)) continue;
      file_.refuse(file_.member(file_.top(), "entities"),
                   fmt::format("the parents of entity {} make a cycle", number_of(item.entity)));
    }
  }

  void read_entities() {
    const json::Value& top = file_.top();
    std::ignore = file_.member(top, "free");
    const std::span<const json::Value> free = file_.items(top, "free", Kind::array);
    const std::size_t count = file_.items(top, "entities", Kind::array).size();
    is_taken_.resize(count + free.size() + 1);
    contents_.items.reserve(count);
    file_.each_record("entities", [&](const json::Value& record) { read_entity(record); });
    for (const json::Value& id : free) contents_.free.push_back(take_id(id));
    std::ranges::sort(contents_.items, {},
                      [](const WorldContents::Item& item) { return number_of(item.entity); });
  }

  Entity take_id(const json::Value& id) {
    const Entity entity = file_.entity(id);
    const std::uint32_t number = number_of(entity);
    if (number == 0 || number >= is_taken_.size() || generation_of(entity) == UINT32_MAX) {
      file_.refuse(id, fmt::format("it lists {} entities, so {} cannot be one",
                                   is_taken_.size() - 1, id.text));
    }
    if (is_taken_[number]) file_.refuse(id, fmt::format("entity {} is listed twice", number));
    is_taken_[number] = true;
    return entity;
  }

  void read_entity(const json::Value& record) {
    file_.allow_only(record,
                     {"entity", "birth", "name", "file", "random", "children", "components"});
    WorldContents::Item& item = contents_.items.emplace_back();
    item.entity = take_id(file_.member(record, "entity"));
    item.birth = static_cast<std::uint64_t>(
        file_.count(record, "birth", static_cast<std::int64_t>(contents_.births) - 1));
    if (const json::Value* state = record.find("random")) item.random_state = file_.bits(*state);
    if (const json::Value* text = record.find("name")) item.name = values_.bytes(*text);
    if (const json::Value* text = record.find("file")) item.file = values_.bytes(*text);
    for (const json::Value& child : file_.items(record, "children", Kind::array)) {
      file_.allow_only(child, {"entity", "name"});
      item.children.push_back(file_.entity(file_.member(child, "entity")));
      if (child.find("name") != nullptr)
        child_names_.emplace_back(item.children.back(), file_.text(child, "name"));
    }
    const std::span<const json::Value> components = file_.items(record, "components", Kind::array);
    item.components.reserve(components.size());
    for (const json::Value& component : components) read_component(component, item);
    if (!has(item, file_.types.transform_component)) {
      file_.refuse(record, "the entity has no Transform");
    }
  }

  static bool has(const WorldContents::Item& item, const TypeInfo& type) {
    return std::ranges::any_of(item.components, [&](const WorldContents::Component& held) {
      return &held.value.type() == &type;
    });
  }

  void read_component(const json::Value& saved, WorldContents::Item& item) {
    file_.allow_only(saved, {"class", "order", "variables", "nodes"});
    const std::string& name = file_.text(saved, "class");
    const TypeInfo* type = file_.find_class(name);
    if (type == nullptr || !type->has_instances()) {
      UnknownComponent& kept = item.unknown.emplace_back(name, saved);
      std::erase_if(kept.members.items,
                    [](const json::Value& member) { return member.key == "class"; });
      return file_.warn(saved, name, "the class is gone, so it is kept but does nothing",
                        R"(if it was renamed, list the old name under "was")");
    }
    if (has(item, *type)) {
      return file_.warn(saved, name,
                        fmt::format("it is now {}, which the entity has already", type->name));
    }
    Value instance(*type);
    values_.read_fields(file_.items(saved, "variables", Kind::object), *type, instance.data());
    for (const json::Value& states : file_.items(saved, "nodes", Kind::object)) {
      read_node_state(states, instance);
    }
    item.components.push_back({std::move(instance), file_.count(saved, "order")});
  }

  // What a deleted node remembered means nothing without it, so that gets no warning.
  void read_node_state(const json::Value& states, Value& instance) {
    if (states.kind != Kind::object) file_.refuse_for(states, "an object");
    const TypeInfo* author = file_.find_class(states.key);
    if (author == nullptr || !instance.type().is_a(*author)) return;
    NameMap<const FieldInfo*>& known = node_states_[author];
    for (const json::Value& state : states.items) {
      const auto [entry, is_new] = known.try_emplace(state.key);
      if (is_new) entry->second = author->find_node_state(state.key);
      if (entry->second != nullptr) {
        values_.read_field(state, *entry->second, *author, instance.data());
      }
    }
  }

  void read_member(const json::Value& record, std::vector<WorldContents::Member>& members) {
    file_.allow_only(record, {"entity", "class"});
    WorldContents::Member member{file_.entity(file_.member(record, "entity"))};
    if (!contents_.has(member)) file_.refuse(record, "there is no such entity");
    if (record.find("class") != nullptr) {
      member.component = file_.find_class(file_.text(record, "class"));
      if (member.component == nullptr || !contents_.has(member)) return;
    }
    members.push_back(member);
  }

  const GameWorld& world_;
  SaveReader& file_;
  ValueReader& values_;
  WorldContents contents_;
  std::vector<std::pair<Entity, std::string>> child_names_;
  std::vector<bool> is_taken_;  // by an entity's number
  std::unordered_map<const TypeInfo*, NameMap<const FieldInfo*>> node_states_;
};

}  // namespace

WorldContents read_world(const GameWorld& world, SaveReader& file, ValueReader& values) {
  return WorldReader(world, file, values).run();
}

}  // namespace magnetar::saves
