#include "engine/entity_names.hpp"

namespace magnetar {
namespace {

// So many are kept for nobody, so that spawning the same things again allocates nothing.
constexpr std::size_t spare_names = 1024;

}  // namespace

std::string_view EntityNames::of(Entity entity) const {
  const std::size_t number = number_of(entity);
  if (number >= by_number_.size() || by_number_[number] == nullptr) return {};
  return by_number_[number]->first;
}

void EntityNames::set(Entity entity, std::string_view name, bool is_youngest) {
  if (of(entity) == name) return;
  if (number_of(entity) >= by_number_.size()) by_number_.resize(number_of(entity) + 1);
  auto*& entry = by_number_[number_of(entity)];
  if (entry != nullptr && --entry->second.count == 0) ++unused_;
  entry = nullptr;
  if (!name.empty()) {
    const auto known = names_.find(name);
    entry = &*(known != names_.end() ? known : names_.try_emplace(std::string(name)).first);
    Bearers& bearers = entry->second;
    if (bearers.count++ == 0) {
      unused_ -= known != names_.end() ? 1 : 0;
      bearers.oldest = entity;
    } else if (!is_youngest) {
      bearers.oldest = Entity::none;
    }
  }
  if (unused_ > spare_names + names_.size() / 2) {
    std::erase_if(names_, [](const auto& known) { return known.second.count == 0; });
    unused_ = 0;
  }
}

EntityNames::Bearers* EntityNames::bearers_of(std::string_view name) {
  const auto found = names_.find(name);
  return found == names_.end() || found->second.count == 0 ? nullptr : &found->second;
}

void EntityNames::clear() {
  names_.clear();
  by_number_.clear();
  unused_ = 0;
}

}  // namespace magnetar
