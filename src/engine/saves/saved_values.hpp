#pragma once

#include "engine/game_world.hpp"
#include "engine/saves/save_reader.hpp"
#include "engine/saves/save_writer.hpp"
#include "engine/saves/value_reader.hpp"

// The parts of a save that are values by name: what nodes share, and the subsystems' states.
namespace magnetar::saves {

// As records, into a list that is open.
void write_values(const ValuesByName& values, SaveWriter& out);
// Reads one such record. `owner` is what warnings call the list.
void read_value(const json::Value& record, std::string_view owner, SaveReader& file,
                ValueReader& reader, ValuesByName& values);

void write_subsystems(GameWorld& world, SaveWriter& out);
// Those of subsystems that the game lacks go to `contents`, to be saved again as they are.
Subsystems::States read_subsystems(const GameWorld& world, SaveReader& file, ValueReader& reader,
                                   WorldContents& contents);

}  // namespace magnetar::saves
