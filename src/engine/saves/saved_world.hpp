#pragma once

#include "engine/game_world.hpp"
#include "engine/saves/save_reader.hpp"
#include "engine/saves/save_writer.hpp"
#include "engine/saves/value_reader.hpp"

// The world's part of a save, as docs/saving.md describes it.
namespace magnetar::saves {

void write_world(GameWorld& world, SaveWriter& out);

// Changes nothing of `world`. Throws a `Refusal`.
WorldContents read_world(const GameWorld& world, SaveReader& file, ValueReader& values);

}  // namespace magnetar::saves
