#include "blueprint/runtime/saves/saved_games.hpp"

#include <algorithm>
#include <iterator>
#include <ranges>

#include "blueprint/runtime/saves/saved_activations.hpp"
#include "blueprint/runtime/saves/slot_job.hpp"
#include "engine/saves/saved_values.hpp"
#include "engine/saves/saved_world.hpp"
#include "engine/saves/slot_files.hpp"
#include "magnetar/profile.hpp"

namespace magnetar::runtime {

using DeskRequest = saves::SaveDesk::Request;

bool SavedGames::is_any_running() const { return runtime_.running_ != nullptr; }

std::expected<std::string, std::string> SavedGames::save(std::string_view slot,
                                                         saves::Purpose purpose) try {
  const ProfileScope scope("save");
  std::set<Signal> promised;
  for (const DeskRequest& request : runtime_.world.save_desk.requests) {
    promised.insert(request.signal);
  }
  saves::SaveWriter out("save/1");
  out.purpose = purpose;
  if (!slot.empty()) out.key("slot").text(slot);
  saves::write_world(runtime_.world, out);
  write_activations(runtime_, points_, promised, out);
  if (runtime_.has_stalled_queues_) out.key("queues_pending").boolean(true);
  return std::move(out).finish();
} catch (const saves::CannotSave& error) {
  return std::unexpected(error.what());
}

std::expected<void, std::string> SavedGames::load(std::string_view text, const std::string& file,
                                                  saves::Purpose purpose) try {
  const ProfileScope scope("load");
  GameWorld& world = runtime_.world;
  saves::SaveReader reader(text, file, "save", world.catalogue.types);
  saves::ValueReader values(reader, world.save_desk, purpose);
  WorldContents contents = saves::read_world(world, reader, values);
  Subsystems::States states = saves::read_subsystems(world, reader, values, contents);
  Activations activations = read_activations(runtime_, points_, contents, reader, values);
  const bool are_queues_pending = reader.flag(reader.top(), "queues_pending");

  // What was asked for before the load is still written, and with the world of that time.
  serve_requests(false);
  runtime_.jobs->abandon_all();
  world.replace(std::move(contents));
  replace(std::move(activations));
  runtime_.has_stalled_queues_ =
      are_queues_pending ||
      !std::ranges::all_of(runtime_.queued | std::views::keys,
                           [&](const Routine& event) { return runtime_.is_waiting(event); });
  world.subsystems.load(std::move(states));
  world.sync_pass.run();
  for (const Diagnostic& warning : reader.take_warnings()) world.log(saves::as_message(warning));
  return {};
} catch (const saves::Refusal& refusal) {
  return std::unexpected(saves::as_message(refusal.diagnostic));
}

void SavedGames::replace(Activations activations) {
  runtime_.waiters.clear();
  runtime_.listeners.clear();
  runtime_.named.clear();
  runtime_.queued.clear();
  for (Activations::Waiting& waiting : activations.waiting) {
    waiting.named.waiter =
        &runtime_.waiters.add(waiting.frames.release(), waiting.until, waiting.id, waiting.is_fork);
    if (waiting.id != Signal::none) runtime_.named.emplace(waiting.id, waiting.named);
  }
  for (const Signal id : activations.dropped) runtime_.raise(id);
  for (const Listeners::Binding& binding : activations.bindings) {
    runtime_.listeners.bind(binding.dispatcher, binding.handler);
  }
  for (auto& [event, arguments] : activations.queued) {
    std::ranges::move(arguments, std::back_inserter(runtime_.queued[event].emplace_back()));
  }
}

void SavedGames::serve_requests(bool may_load) {
  std::vector<DeskRequest>& requests = runtime_.world.save_desk.requests;
  for (const DeskRequest& request : requests) {
    if (request.kind == DeskRequest::Kind::save) {
      std::expected<std::string, std::string> text = save(request.slot);
      SlotJob::start(
          runtime_, request.signal,
          text ? SlotJob::writing(request.slot, std::move(*text)) : SlotJob::failing(text.error()));
    } else if (request.kind == DeskRequest::Kind::read && may_load) {
      SlotJob::start(runtime_, request.signal, SlotJob::reading(request.slot));
    }
  }
  for (const DeskRequest& request : std::exchange(requests, {})) {
    if (request.kind != DeskRequest::Kind::load || !may_load) continue;
    const auto file = runtime_.world.permissions.save_folder / saves::file_name_of(request.slot);
    const std::expected<void, std::string> loaded = load(request.text, file.string());
    if (loaded) return;
    SlotJob::start(runtime_, request.signal, SlotJob::failing(loaded.error()));
  }
}

}  // namespace magnetar::runtime
