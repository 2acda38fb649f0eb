#include "engine/samples/lights.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "magnetar/engine_context.hpp"

namespace sample {

void Noting::init(magnetar::EngineContext& context, magnetar::World&) {
  journal_ = *context.option<Journal*>();
  note("init");
}

void Noting::note(const std::string& what) const {
  const std::string& line = journal_->lines.emplace_back(id_ + " " + what);
  if (journal_->throws_at.contains(line)) throw std::runtime_error("a fuse blew");
}

void Lights::tick(magnetar::World& world) {
  Noting::tick(world);
  burnt += static_cast<std::int64_t>(lit.size());
}

void Lights::save(magnetar::SubsystemState& state) const {
  if (burnt < 0) throw std::runtime_error("the meter is broken");
  if (burnt != 0) state.write("burnt", burnt);
}

void Lights::load(magnetar::World&, const magnetar::SubsystemState& state) {
  note("load");
  burnt = state.read<std::int64_t>("burnt").value_or(0);
}

void Glow::sync(const magnetar::Sync& sync) const {
  if (auto* lights = sync.subsystem<Lights>()) {
    lights->note(
        fmt::format("{} {}", sync.only_moved ? "move" : "put", sync.world.name_of(sync.entity)));
    lights->lit[sync.entity] = sync.transform.position;
  }
}

void Glow::unsync(const magnetar::Sync& sync) const {
  auto* lights = sync.subsystem<Lights>();
  if (lights != nullptr && lights->lit.erase(sync.entity) != 0) {
    lights->note(fmt::format("drop {}", sync.world.name_of(sync.entity)));
  }
}

}  // namespace sample
