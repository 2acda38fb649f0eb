#include "authoring/review/graft.hpp"

#include <algorithm>
#include <ranges>

#include "reflect/name_map.hpp"

namespace magnetar::authoring::review {
namespace {

// They are sorted, and all lie within `into`, which is `depth` keys down.
Outcome<void> graft_within(Json& into, const Shape& shape, const Json* model,
                           std::span<const Patch> patches, std::size_t depth) {
  std::vector<std::string> order;
  NameMap<Json> members;
  for (Json& member : into.items) {
    const std::string& key = order.emplace_back(member.key);
    members.emplace(key, std::move(member));
  }
  const Members models(model);
  const auto share_key = [&](const Patch& a, const Patch& b) { return a.at[depth] == b.at[depth]; };
  std::vector<std::string_view> added;
  for (std::span<const Patch> group : patches | std::views::chunk_by(share_key)) {
    const std::string& key = group.front().at[depth];
    const Shape inner = shape.of(key);
    const bool was_there = members.contains(key);
    for (; !group.empty() && group.front().at.size() == depth + 1; group = group.subspan(1)) {
      if (group.front().value == nullptr) {
        members.erase(key);
        continue;
      }
      Json& member = members[key];
      const auto comments = member.comments;
      member = *group.front().value;
      if (comments != nullptr) member.comments = comments;
    }
    const bool has_inside = members.contains(key) && is_object(&members[key]);
    if (!has_inside && std::ranges::any_of(group, &Patch::value)) {
      if (inner.role != Role::section) return gone(PathView(group.front().at).first(depth + 1));
      members[key] = new_section(inner);
    }
    if (!group.empty() && members.contains(key) && is_object(&members[key])) {
      Json& member = members[key];
      if (auto done = graft_within(member, inner, models[key], group, depth + 1); !done)
        return done;
      const bool is_spent = inner.role == Role::section && member.items.empty() &&
                            member.comments == nullptr && !inner.holds(Role::name);
      if (is_spent) members.erase(key);
    }
    if (!was_there) added.push_back(key);
  }
  std::vector<std::string_view> keys =
      weave({std::from_range, order}, models, [&](auto key) { return members.contains(key); });
  keys.append_range(added);
  into.items.clear();
  for (const std::string_view key : keys) {
    const auto found = members.find(key);
    if (found == members.end()) continue;
    into.items.push_back(std::move(found->second));
    into.items.back().key = key;
    members.erase(found);
  }
  return {};
}

}  // namespace

Outcome<void> graft(Json& root, std::vector<Patch> patches, const Json* model) {
  if (patches.empty()) return {};
  for (std::size_t i = 0, count = patches.size(); i < count; ++i) {
    if (patches[i].value != nullptr || shape_at(patches[i].at).role != Role::node) continue;
    Path place = patches[i].at;
    place[place.size() - 2] = "layout";
    patches.push_back({std::move(place)});
  }
  std::ranges::stable_sort(patches, {}, &Patch::at);
  return graft_within(root, {}, model, patches, 0);
}

std::vector<std::string_view> weave(const std::vector<std::string_view>& keys, const Members& model,
                                    const std::function<bool(std::string_view)>& is_wanted) {
  NameIndex<std::vector<std::string_view>> before(keys.size());
  for (const std::string_view key : keys) before.add(key);
  std::vector<std::string_view> waiting;
  for (const Json& member : model) {
    if (std::vector<std::string_view>* known = before.find(member.key)) {
      *known = std::exchange(waiting, {});
    } else if (!is_wanted || is_wanted(member.key)) {
      waiting.push_back(member.key);
    }
  }
  std::vector<std::string_view> woven;
  for (const std::string_view key : keys) {
    woven.append_range(*before.find(key));
    woven.push_back(key);
  }
  woven.append_range(waiting);
  return woven;
}

std::unexpected<Problem> gone(PathView path) {
  return problem(describe(path) + " has gone since the merge",
                 "bring it back, or keep the file as it is");
}

}  // namespace magnetar::authoring::review
