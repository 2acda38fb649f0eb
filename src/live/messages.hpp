#pragma once

// What a controller, such as the editor, and its game say to each other. See docs/live.md.

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/diagnostics.hpp"
#include "live/debugging.hpp"
#include "magnetar/engine_context.hpp"
#include "magnetar/vectors.hpp"
#include "project/authored_text.hpp"

namespace magnetar::live {

// Raise it with any change to a message, to their order below, or to the shared memory.
inline constexpr std::uint32_t protocol_version = 3;

// The game takes it in place of what is on disk.
using Document = AuthoredText;

// The first loads the game. Each is answered by `Edited`.
struct Edit {
  std::uint64_t number = 0;
  std::vector<Document> documents;
  std::vector<std::string> media;  // files that have changed, come or gone on disk
};

struct Play {};
struct Pause {};
// Runs so many ticks without waiting for the clock, and pauses.
struct Step {
  std::int64_t ticks = 1;
};
// Ends the game, with `end_play`, and then the child.
struct Stop {};

// As the input subsystem has it, which also checks it.
struct InputEvent {
  static constexpr std::uint8_t press = 0, release = 1, move = 3, wheel = 4, lose_focus = 8;
  static constexpr std::uint8_t keyboard = 0, mouse = 1;

  std::uint8_t kind = 0;
  std::uint8_t device = mouse;  // of the button, which must be a real one in any event
  std::uint8_t button = 0;      // a key's USB usage id; or left, middle, right, back, forward
  std::uint8_t axis = 0;
  std::uint8_t gamepad = 0;
  Vec2 position;
  Vec2 motion;
  float value = 0;
};
struct Input {
  std::vector<InputEvent> events;
};

struct AskCatalogue {};
struct AskEntities {
  std::string component;  // that they have, themselves or through an heir; empty for all
  std::uint32_t most = UINT32_MAX;
};
// Has `Properties` sent now, and whenever they have changed. It replaces the last.
struct Watch {
  std::vector<Entity> entities;
};
struct SetProperty {
  Entity entity = Entity::none;
  std::string component;
  std::string name;
  std::string value;  // as JSON
};

struct StartProfile {};
struct FinishProfile {};
// Whether the time of each node is counted. If so, `Times` comes every half second of game time.
struct TimeNodes {
  bool is_on = true;
};

// Whether classes are built as native code in the background, and swapped in.
struct UseNative {
  bool is_on = true;
};

// Pauses the game, and is answered by `State`, which `Restore` hands to another child.
struct AskState {};
struct Restore {
  std::string save;
  std::vector<Document> documents;  // what differs from these is merged in, as by an edit
};

using Order = std::variant<Edit, Play, Pause, Step, Stop, Input, AskCatalogue, AskEntities, Watch,
                           SetProperty, StartProfile, FinishProfile, UseNative, AskState, Restore,
                           Debug, Resume, SetLocal, AskWaiting, AskTrail, TimeNodes>;

// If it was not taken, the game runs on as it was, and the next edit is tried on top of this one.
struct Edited {
  std::uint64_t number = 0;
  bool is_taken = false;
  std::vector<Diagnostic> diagnostics;  // errors, and notes on what could not be carried over
  double seconds = 0;                   // that it took
};

// Comes before the first `Edited` that is taken.
struct Loaded {
  ProjectInfo project;
};

// Follows each change of phase.
struct Status {
  enum class Phase : std::uint8_t { ready, playing, paused };

  Phase phase = Phase::ready;  // which is before `begin_play`
  std::int64_t tick = 0;
};

// The last report of a child that ends as it should.
struct Ended {
  bool had_errors = false;
  std::int64_t tick = 0;
  std::uint64_t hash = 0;
};

struct Printed {
  std::string line;
};
struct Logged {
  std::string text;
  std::optional<Diagnostic> diagnostic;  // that it spells out, if it is one
};

// As `magnetar nodes --json` writes it.
struct CatalogueText {
  std::string json;
};

struct EntityEntry {
  Entity entity = Entity::none;
  Entity parent = Entity::none;
  std::string name;
  std::vector<std::string> components;
  Vec3 position;  // in the world
};
struct Entities {
  std::vector<EntityEntry> entities;  // oldest first
  std::string component;              // that was asked for
};

struct ComponentValues {
  Entity entity = Entity::none;
  std::string component;
  std::vector<NamedValue> values;

  bool operator==(const ComponentValues&) const = default;
};
struct Properties {
  std::int64_t tick = 0;
  std::vector<ComponentValues> components;
};

struct ProfileText {
  std::string json;  // a Chrome trace
  std::string summary;
};

struct NodeTime {
  NodeName at;
  double seconds = 0;  // in a tick, on average since the last report, for all instances together
};
struct Times {
  std::vector<NodeTime> nodes;
};

enum class Tier : std::uint8_t { bytecode, native, debugged };
struct ClassTier {
  std::string component;
  Tier tier = Tier::bytecode;
  bool is_vectorised = false;  // its last tick ran as a kernel

  bool operator==(const ClassTier&) const = default;
};
// Follows each change in how a class runs.
struct Tiers {
  std::vector<ClassTier> classes;
};

struct State {
  std::optional<std::string> save;  // none if the game has not started, or cannot be saved
  std::vector<Document> documents;  // all that it runs
};

// An order could not be carried out, and has changed nothing.
struct Refused {
  std::string why;
};

using Report = std::variant<Edited, Loaded, Status, Ended, Printed, Logged, CatalogueText, Entities,
                            Properties, ProfileText, Tiers, State, Refused, Debugging, Stopped,
                            Waiting, Trail, Times>;

}  // namespace magnetar::live
