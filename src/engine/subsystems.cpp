#include "engine/subsystems.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <stdexcept>

#include "core/exception_text.hpp"
#include "core/suggest.hpp"
#include "engine/game_world.hpp"
#include "engine/named_order.hpp"
#include "engine/shared_context.hpp"
#include "magnetar/profile.hpp"

namespace magnetar {

std::optional<std::vector<std::uint32_t>> order_subsystems(
    std::span<const detail::SubsystemDeclaration> declared, const std::string& file,
    Diagnostics& diagnostics) {
  std::vector<Dependent> dependents;
  for (const auto& subsystem : declared) dependents.push_back({subsystem.name, subsystem.needs});
  Outcome<std::vector<std::uint32_t>> order = order_by_needs(dependents, "subsystem");
  if (order) return std::move(*order);
  diagnostics.error({file}, order.error().message, order.error().hint);
  return std::nullopt;
}

Subsystems::~Subsystems() {
  for (Entry& entry : entries_ | std::views::reverse) stop(entry);
}

bool Subsystems::start(SharedContext& context, Diagnostics& diagnostics) {
  context_ = &context;
  const std::span declared = world_.catalogue.subsystems();
  const auto order = order_subsystems(declared, context.project().folder.string(), diagnostics);
  if (!order) return false;
  for (const std::uint32_t index : *order) entries_.emplace_back(&declared[index]);
  for (Entry& entry : entries_) {
    const std::optional<std::string> failure = start(entry);
    if (!failure) continue;
    const bool is_optional = entry.declared->is_optional;
    diagnostics.add({is_optional ? Severity::warning : Severity::error,
                     {entry.declared->header},
                     *failure,
                     is_optional ? "the game runs without it" : ""});
    if (is_optional) continue;
    shut_down();
    return false;
  }
  return true;
}

std::optional<std::string> Subsystems::start(Entry& entry) {
  const std::string& id = entry.declared->name;
  try {
    for (const std::string& need : entry.declared->needs) {
      if (!is_running(need)) throw std::runtime_error(fmt::format("'{}' is not running", need));
    }
    const ProfileScope scope(id, "start-up");
    std::unique_ptr<Subsystem> made(entry.declared->make());
    try {
      made->init(*context_, world_);
    } catch (...) {
      context_->workers->wait_until_idle();
      throw;
    }
    entry.instance = std::move(made);
    entry.kept.clear();
    return std::nullopt;
  } catch (...) {
    return fmt::format("the subsystem '{}' did not start: {}", id, current_exception_text());
  }
}

void Subsystems::stop(Entry& entry) {
  if (entry.instance == nullptr) return;
  attempt(entry, "shutting down", [&] { entry.instance->shutdown(); });
  context_->workers->wait_until_idle();
  entry.instance.reset();
  entry.has_failed = false;
}

void Subsystems::shut_down() {
  if (!last_states_) last_states_ = save(true);
  for (Entry& entry : entries_ | std::views::reverse) stop(entry);
}

void Subsystems::report(const Entry& entry, const std::string& message) {
  world_.report({Severity::error, {entry.declared->header}, message});
}

bool Subsystems::needs_any(const Entry& entry, bool Entry::* flag) const {
  return std::ranges::any_of(entries_, [&](const Entry& other) {
    return other.*flag && std::ranges::contains(entry.declared->needs, other.declared->name);
  });
}

template <class Call>
void Subsystems::attempt(Entry& entry, std::string_view doing, Call call) {
  try {
    call();
  } catch (...) {
    report(entry, fmt::format("the subsystem '{}' failed while {}, and is stopped: {}",
                              entry.declared->name, doing, current_exception_text()));
    entry.has_failed = is_unsettled_ = true;
    for (Entry& other : entries_) {
      if (!other.is_running() || !needs_any(other, &Entry::has_failed)) continue;
      other.has_failed = true;
      report(other, fmt::format("the subsystem '{}' is stopped too, since it depends on '{}'",
                                other.declared->name, entry.declared->name));
    }
  }
}

void Subsystems::tick(bool early) {
  for (Entry& entry : entries_) {
    if (!entry.is_running() || entry.declared->is_early != early) continue;
    if (world_.is_tick_paused && !entry.declared->ticks_when_paused) continue;
    const ProfileScope scope(entry.declared->name, "subsystem");
    attempt(entry, "ticking", [&] { entry.instance->tick(world_); });
  }
}

void Subsystems::after_sync() {
  for (Entry& entry : entries_) {
    if (entry.is_running()) attempt(entry, "syncing", [&] { entry.instance->after_sync(world_); });
  }
}

bool Subsystems::settle() {
  if (!std::exchange(is_unsettled_, false)) return false;
  for (Entry& entry : entries_) {
    entry.must_restart = entry.must_restart || needs_any(entry, &Entry::must_restart);
  }
  for (Entry& entry : entries_ | std::views::reverse) {
    if (entry.has_failed || entry.must_restart) stop(entry);
  }
  bool has_started = false;
  for (Entry& entry : entries_) {
    if (!std::exchange(entry.must_restart, false)) continue;
    if (const std::optional<std::string> failure = start(entry)) report(entry, *failure);
    has_started = has_started || entry.is_running();
  }
  return has_started;
}

Outcome<void> Subsystems::request_restart(std::string_view id) {
  std::vector<std::string> ids;
  for (Entry& entry : entries_) {
    ids.push_back(entry.declared->name);
    if (ids.back() != id) continue;
    entry.must_restart = is_unsettled_ = true;
    return {};
  }
  return problem(fmt::format("there is no subsystem '{}'", id), suggest(id, ids, "check its id"));
}

Subsystem* Subsystems::find(std::string_view cpp_name, bool is_required) const {
  for (const Entry& entry : entries_) {
    if (entry.declared->cpp_name != cpp_name) continue;
    if (entry.is_running()) return entry.instance.get();
    cpp_name = entry.declared->name;
    break;
  }
  if (!is_required) return nullptr;
  throw std::runtime_error(fmt::format("the subsystem '{}' is not running", cpp_name));
}

bool Subsystems::is_running(std::string_view id) const {
  return std::ranges::any_of(entries_, [&](const Entry& entry) {
    return entry.declared->name == id && entry.is_running();
  });
}

bool Subsystems::is_busy() const {
  return std::ranges::any_of(entries_, [&](const Entry& entry) {
    if (!entry.is_running() || (world_.is_pausing && !entry.declared->ticks_when_paused)) {
      return entry.must_restart;
    }
    try {
      return entry.instance->is_busy();
    } catch (...) {
      return false;
    }
  });
}

Subsystems::States Subsystems::save(bool for_hash, std::string* failure) {
  if (for_hash && last_states_) return *last_states_;
  States states;
  for (Entry& entry : entries_) {
    NamedValues state(world_.catalogue.types, for_hash);
    if (entry.is_running()) {
      attempt(entry, "saving", [&] { entry.instance->save(state); });
      if (entry.has_failed && failure != nullptr) {
        *failure = fmt::format("the subsystem '{}' could not save its state", entry.declared->name);
      }
    } else if (!for_hash) {
      state.values = entry.kept;
    }
    if (!state.values.empty()) states[entry.declared->name] = std::move(state.values);
  }
  return states;
}

void Subsystems::load(States states) {
  for (Entry& entry : entries_) {
    NamedValues state(world_.catalogue.types);
    state.values = std::move(states[entry.declared->name]);
    if (entry.is_running()) attempt(entry, "loading", [&] { entry.instance->load(world_, state); });
    entry.kept = entry.is_running() ? ValuesByName() : std::move(state.values);
  }
}

}  // namespace magnetar
