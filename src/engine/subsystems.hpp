#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostics.hpp"
#include "engine/named_values.hpp"
#include "magnetar/detail/declarations.hpp"

namespace magnetar {

class GameWorld;
class SharedContext;

// A game's subsystems, in the order in which they start and tick. It knows none of them.
//
// One that throws is only marked at first, since its own code may still be on the stack, and is
// shut down at the next `settle`.
class Subsystems {
 public:
  using States = std::map<std::string, ValuesByName>;  // by id

  explicit Subsystems(GameWorld& world) : world_(world) {}
  Subsystems(const Subsystems&) = delete;
  Subsystems& operator=(const Subsystems&) = delete;
  ~Subsystems();

  // Those of the world's catalogue. After an error, those that had started are shut down again.
  bool start(SharedContext& context, Diagnostics& diagnostics);
  // In reverse. Their states still count in the hash.
  void shut_down();

  void tick(bool early);
  void after_sync();
  // Shuts down those that have failed, and starts those that were asked to restart.
  // Gives whether any has started.
  bool settle();
  Outcome<void> request_restart(std::string_view id);

  // Null unless it is running. With `is_required` it throws instead.
  [[nodiscard]] Subsystem* find(std::string_view cpp_name, bool is_required) const;
  [[nodiscard]] bool is_running(std::string_view id) const;
  [[nodiscard]] bool is_busy() const;

  // Of those that write any. `failure` is told why one could not.
  States save(bool for_hash, std::string* failure = nullptr);
  void load(States states);

 private:
  struct Entry {
    const detail::SubsystemDeclaration* declared;
    std::unique_ptr<Subsystem> instance;  // from a successful `init` until its `shutdown`
    ValuesByName kept;                    // from a save that it was not running to take
    bool has_failed = false;
    bool must_restart = false;

    [[nodiscard]] bool is_running() const { return instance != nullptr && !has_failed; }
  };

  // Gives why not.
  std::optional<std::string> start(Entry& entry);
  void stop(Entry& entry);
  template <class Call>
  void attempt(Entry& entry, std::string_view doing, Call call);
  void report(const Entry& entry, const std::string& message);
  [[nodiscard]] bool needs_any(const Entry& entry, bool Entry::* flag) const;

  GameWorld& world_;
  SharedContext* context_ = nullptr;
  std::vector<Entry> entries_;
  bool is_unsettled_ = false;
  std::optional<States> last_states_;
};

// Reports a cycle or a missing dependency, and then gives nothing.
std::optional<std::vector<std::uint32_t>> order_subsystems(
    std::span<const detail::SubsystemDeclaration> declared, const std::string& file,
    Diagnostics& diagnostics);

}  // namespace magnetar
