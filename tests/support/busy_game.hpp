#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>

#include "support/on_every_backend.hpp"

namespace magnetar::testing {

// Writes Main.scene.json, a game that for ever keeps every kind of state in motion. A save of it is
// checked in, so it may change only in ways that a save outlasts.
void write_busy_game(const Stage& stage);

void run_ticks(Game& game, int count);

// These fail with the error's text.
::testing::AssertionResult saves_to(Game& game, const std::filesystem::path& file);
::testing::AssertionResult loads_from(Game& game, const std::filesystem::path& file);

}  // namespace magnetar::testing
