#include "blueprint/nodes/saves.hpp"

#include <optional>
#include <string>
#include <utility>

#include "blueprint/runtime/saves/slot_job.hpp"
#include "engine/saves/slot_files.hpp"
#include "engine/saves/slot_values.hpp"

// The exit that a node gives is passed over when it has asked to wait.
namespace magnetar::nodes {
namespace {

using runtime::Runtime;
using runtime::SlotJob;
using Folder = const std::filesystem::path&;
using Request = saves::SaveDesk::Request;

// Nothing before the wait, and nothing after one that a load has cut short.
std::optional<SlotJob::Result> answer(const Context& context, const Wait& wait) {
  return SlotJob::take(Runtime::of(context), wait.signal());
}

void wait_for(const Context& context, Wait& wait, SlotJob::Work work) {
  const Signal done = context.world.new_signal();
  SlotJob::start(Runtime::of(context), done, std::move(work));
  wait.until(done);
}

void wait_for_end_of_tick(const Context& context, Wait& wait, Request request) {
  wait.until(request.signal = context.world.new_signal());
  Runtime::of(context).world.save_desk.requests.push_back(std::move(request));
}

template <class T>
bool fails(const std::expected<T, std::string>& result, Out<String>& error) {
  if (!result) error = String(std::string_view(result.error()));
  return !result;
}

// A change that a load has cut short was made all the same. Making it again could undo a later one.
SlotExit after_change(const Context& context, const Wait& wait, Out<String>& error) {
  const std::optional<SlotJob::Result> done = answer(context, wait);
  return done && fails(*done, error) ? SlotExit::failed : SlotExit::then;
}

}  // namespace

GameSaved save_game(const Context& context, Wait wait, const String& slot, Out<String> error) {
  if (wait.is_over()) {
    const std::optional<SlotJob::Result> written = answer(context, wait);
    if (!written) return GameSaved::loaded;
    return fails(*written, error) ? GameSaved::failed : GameSaved::then;
  }
  if (fails(saves::check_slot_name(slot.view()), error)) return GameSaved::failed;
  wait_for_end_of_tick(context, wait, {Request::Kind::save, std::string(slot.view())});
  return GameSaved::then;
}

GameLoaded load_game(const Context& context, Wait wait, const String& slot, Out<String> error) {
  if (fails(saves::check_slot_name(slot.view()), error)) return GameLoaded::failed;
  Request request{Request::Kind::read, std::string(slot.view())};
  if (wait.is_over()) {
    // Were it to begin again after a load, a game that was saved meanwhile would load for ever.
    SlotJob::Result read =
        answer(context, wait).value_or(std::unexpected("a game was loaded in the meantime"));
    if (fails(read, error)) return GameLoaded::failed;
    request.kind = Request::Kind::load;
    request.text = std::move(read->at(0));
  }
  wait_for_end_of_tick(context, wait, std::move(request));
  return GameLoaded::failed;
}

SlotExit save_slot(const Context& context, Wait wait, const String& slot, Any<"T"> value,
                   Out<String> error) {
  if (wait.is_over()) return after_change(context, wait, error);
  auto text = saves::check_slot_name(slot.view()).and_then([&] {
    return saves::slot_text(slot.view(), info(value.type), value.value);
  });
  if (fails(text, error)) return SlotExit::failed;
  wait_for(context, wait, SlotJob::writing(std::string(slot.view()), std::move(*text)));
  return SlotExit::then;
}

SlotExit load_slot(const Context& context, Wait wait, const String& slot, Any<"T"> fallback,
                   AnyOut<"T"> value, Out<String> error) {
  value.type.assign(value.value, fallback.value);
  if (fails(saves::check_slot_name(slot.view()), error)) return SlotExit::failed;
  const std::optional<SlotJob::Result> read = answer(context, wait);
  if (!read) {
    const Signal done = context.world.new_signal();
    SlotJob::start_reading(Runtime::of(context), done, std::string(slot.view()));
    wait.until(done);
    return SlotExit::then;
  }
  const auto held = read->and_then([&](const std::vector<std::string>& texts) {
    return saves::value_in_slot(Runtime::of(context).world, slot.view(), texts.at(0),
                                info(value.type));
  });
  if (fails(held, error)) return SlotExit::failed;
  value.type.assign(value.value, held->data());
  return SlotExit::then;
}

SlotExit list_slots(const Context& context, Wait wait, Out<Array<String>> slots,
                    Out<String> error) {
  const std::optional<SlotJob::Result> listed = answer(context, wait);
  if (!listed) {
    wait_for(context, wait, saves::slots_in);
    return SlotExit::then;
  }
  if (fails(*listed, error)) return SlotExit::failed;
  Array<String> names;
  for (const std::string_view name : **listed) names.push(name);
  slots = names;
  return SlotExit::then;
}

bool slot_exists(const Context& context, Wait wait, const String& slot) {
  if (!saves::check_slot_name(slot.view())) return false;
  if (const std::optional<SlotJob::Result> found = answer(context, wait)) return !(*found)->empty();
  wait_for(context, wait, [name = std::string(slot.view())](Folder folder) -> SlotJob::Result {
    return std::vector(saves::has_slot(folder, name) ? 1 : 0, name);
  });
  return false;
}

SlotExit delete_slot(const Context& context, Wait wait, const String& slot, Out<String> error) {
  if (wait.is_over()) return after_change(context, wait, error);
  if (fails(saves::check_slot_name(slot.view()), error)) return SlotExit::failed;
  wait_for(context, wait, [name = std::string(slot.view())](Folder folder) {
    return saves::remove_slot(folder, name).transform([] { return std::vector<std::string>(); });
  });
  return SlotExit::then;
}

}  // namespace magnetar::nodes
