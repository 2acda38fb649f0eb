#pragma once

#include <cstdint>

#include "magnetar/node.hpp"

// A slot holds a whole game or one value, under any name. Each of these waits for the disk, and
// they reach it in the order in which they ran. See docs/saving.md.
namespace magnetar::nodes {

enum class GameSaved : std::uint8_t { then, loaded, failed };
GameSaved save_game(const Context& context, Wait wait, const String& slot, Out<String> error);
MAGNETAR_DECLARE(flow_node<save_game>("save_game",
                                      "Saves the world as it is at the end of this tick. Whenever "
                                      "that is loaded, this goes on again, through `loaded`.")
                     .inputs("slot")
                     .outputs("error")
                     .exits("then", "loaded", "failed")
                     .category("Saving"));

enum class GameLoaded : std::uint8_t { failed };
GameLoaded load_game(const Context& context, Wait wait, const String& slot, Out<String> error);
MAGNETAR_DECLARE(flow_node<load_game>("load_game",
                                      "Replaces the world, this activation included, by a saved "
                                      "one. If it fails, the world is as it was.")
                     .inputs("slot")
                     .outputs("error")
                     .exits("failed")
                     .category("Saving"));

enum class SlotExit : std::uint8_t { then, failed };
SlotExit save_slot(const Context& context, Wait wait, const String& slot, Any<"T"> value,
                   Out<String> error);
MAGNETAR_DECLARE(flow_node<save_slot>("save_slot", "Keeps a struct, or any other value, in a slot.")
                     .inputs("slot", "value")
                     .outputs("error")
                     .exits("then", "failed")
                     .category("Saving"));

SlotExit load_slot(const Context& context, Wait wait, const String& slot, Any<"T"> fallback,
                   AnyOut<"T"> value, Out<String> error);
MAGNETAR_DECLARE(flow_node<load_slot>("load_slot",
                                      "The value in a slot. If there is none of this type, it "
                                      "fails, and gives the fallback.")
                     .inputs("slot", "fallback")
                     .outputs("result", "error")
                     .exits("then", "failed")
                     .category("Saving"));

SlotExit list_slots(const Context& context, Wait wait, Out<Array<String>> slots, Out<String> error);
MAGNETAR_DECLARE(flow_node<list_slots>("list_slots", "The names of all slots, sorted.")
                     .outputs("result", "error")
                     .exits("then", "failed")
                     .category("Saving"));

bool slot_exists(const Context& context, Wait wait, const String& slot);
MAGNETAR_DECLARE(execution_node<slot_exists>("slot_exists", "Whether a slot holds anything.")
                     .inputs("slot")
                     .category("Saving"));

SlotExit delete_slot(const Context& context, Wait wait, const String& slot, Out<String> error);
MAGNETAR_DECLARE(flow_node<delete_slot>("delete_slot", "Deletes a slot, if there is one.")
                     .inputs("slot")
                     .outputs("error")
                     .exits("then", "failed")
                     .category("Saving"));

}  // namespace magnetar::nodes
