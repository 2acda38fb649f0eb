#include "authoring/language/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "authoring/language/scope.hpp"

namespace magnetar::authoring {
namespace {

using Row = std::pair<std::string_view, std::string_view>;

// Each is for a whole type, or after a colon for a verb.
std::string_view look_up(std::span<const Row> rows, std::string_view type) {
  auto found = std::ranges::find(rows, type, &Row::first);
  if (found == rows.end())
    found = std::ranges::find(rows, type.substr(0, type.find(':') + 1), &Row::first);
  return found == rows.end() ? "" : found->second;
}

constexpr Row titles[] = {
    {"get:", "Get {}"},
    {"set:", "Set {}"},
    {"set_member:", "Set {}"},
    {"event:", "{}"},
    {"call:", "{}"},
    {"macro:", "{}"},
    {"call_parent:", "Parent: {}"},
    {"background:", "{} in Background"},
    {"broadcast:", "Broadcast {}"},
    {"bind:", "Bind to {}"},
    {"unbind:", "Unbind from {}"},
    {"unbind_all:", "Unbind All from {}"},
    {"cancel:", "Cancel {}"},
    {"wait:", "Wait for {}"},
    {"has:", "Has {}"},
    {"cast:", "Cast to {}"},
    {"find:", "Find {}"},
    {"find_all:", "Find Every {}"},
    {"add:", "Add {}"},
    {"remove:", "Remove {}"},
    {"make:", "Make {}"},
    {"break:", "Break {}"},
    {"table:", "Table {}"},
    {"row:", "Row of {}"},
};

// clang-format off
constexpr Row unreal_names[] = {
    {"begin_play", "Event BeginPlay"}, {"end_play", "Event EndPlay|Event Destroyed"},
    {"on_tick", "Event Tick"}, {"print", "Print String|Print Text"}, {"branch", "If"},
    {"for_each", "For Each Loop|For Each Loop with Break"}, {"for_loop", "For Loop with Break"},
    {"switch", "Switch on Int|Switch on String|Switch on Name|Switch on Enum"},
    {"reroute", "Add Reroute Node|Knot"}, {"comment", "Add Comment"}, {"return", "Add Return Node"},
    {"delay", "Sleep"}, {"wait_ticks", "Delay Until Next Tick"},
    {"set_timer", "Set Timer by Event|Set Timer by Function Name"},
    {"cancel_timer", "Clear and Invalidate Timer by Handle"}, {"timeline", "Add Timeline"},
    {"self", "Get a reference to self"}, {"spawn", "Spawn Actor"},
    {"spawn_at", "Spawn Actor from Class"}, {"destroy", "Destroy Actor"},
    {"quit", "Quit Game"}, {"load_scene", "Open Level"}, {"current_scene", "Get Current Level Name"},
    {"set_paused", "Set Game Paused"}, {"is_paused", "Is Game Paused"},
    {"set_time_scale", "Set Global Time Dilation"}, {"delta_time", "Get World Delta Seconds"},
    {"game_time", "Get Game Time in Seconds"},
    {"world_position", "Get Actor Location|Get World Location"},
    {"set_world_position", "Set Actor Location|Set World Location|Teleport"},
    {"world_rotation", "Get Actor Rotation"}, {"set_world_rotation", "Set Actor Rotation"},
    {"world_transform", "Get Actor Transform"}, {"set_world_transform", "Set Actor Transform"},
    {"get:Transform.position", "Get Relative Location"}, {"set:Transform.position", "Set Relative Location"},
    {"get:Transform.scale", "Get Actor Scale 3D"}, {"set:Transform.scale", "Set Actor Scale 3D"},
    {"translate_local", "Add Actor Local Offset"}, {"rotate_local", "Add Actor Local Rotation"},
    {"forward_vector", "Get Actor Forward Vector"}, {"right_vector", "Get Actor Right Vector"},
    {"up_vector", "Get Actor Up Vector"}, {"look_rotation", "Find Look at Rotation|Make Rot from X"},
    {"rotation_from_euler", "Make Rotator"}, {"rotation_to_euler", "Break Rotator"},
    {"combine_rotations", "Combine Rotators"}, {"make_vec3", "Make Vector"}, {"break_vec3", "Break Vector"},
    {"make_vec2", "Make Vector 2D"}, {"break_vec2", "Break Vector 2D"}, {"length", "Vector Length"},
    {"dot", "Dot Product"}, {"cross", "Cross Product"}, {"direction_to", "Get Unit Direction"},
    {"distance", "Get Distance To"}, {"clamp_length", "Clamp Vector Size"},
    {"damp", "FInterp To|VInterp To|RInterp To"}, {"move_towards", "FInterp to Constant|VInterp to Constant"},
    {"map_range", "Map Range Clamped|Map Range Unclamped"}, {"move_to", "Move Component To|AI MoveTo"},
    {"set_parent", "Attach Actor To Actor|Detach From Actor"}, {"get_parent", "Get Attach Parent Actor"},
    {"get_children", "Get Attached Actors"}, {"set_visible", "Set Actor Hidden In Game|Set Visibility"},
    {"has_tag", "Actor Has Tag"}, {"find_all_by_tag", "Get All Actors with Tag"}, {"get_name", "Get Display Name"},
    {"find_by_tag", "Get Player Character|Get Player Pawn"},
    {"find:", "Get Actor of Class"}, {"find_all:", "Get All Actors of Class"},
    {"has:", "Does Implement Interface"}, {"add:", "Add Component"}, {"remove:", "Destroy Component"},
    {"bind:", "Bind Event to|Assign"}, {"unbind:", "Unbind Event from"}, {"broadcast:", "Call Dispatcher"},
    {"call_parent:", "Add Call to Parent Function"}, {"row:", "Get Data Table Row"}, {"set_member:", "Set Members in"},
    {"on_collision_enter", "Event Hit"}, {"on_trigger_enter", "Event ActorBeginOverlap|On Component Begin Overlap"},
    {"on_trigger_exit", "Event ActorEndOverlap|On Component End Overlap"},
    {"ray_cast", "Line Trace By Channel"}, {"ray_cast_all", "Multi Line Trace By Channel"},
    {"overlap_sphere", "Sphere Overlap Actors"}, {"overlap_box", "Box Overlap Actors"},
    {"call:CharacterController.walk", "Add Movement Input"}, {"add_impulse_at", "Add Impulse at Location"},
    {"on_input_action", "InputAction|Enhanced Input Action"}, {"on_input_key", "Any Key|Keyboard Events|Keyboard Space Bar"},
    {"is_key_down", "Is Input Key Down"}, {"input_axis", "Get Input Axis Value"},
    {"play_sound", "Play Sound 2D"}, {"play_sound_at", "Play Sound at Location"},
    {"burst_particles", "Spawn Emitter at Location|Spawn System at Location"},
    {"call:Camera.activate", "Set View Target with Blend"}, {"world_to_screen", "Project World to Screen"},
    {"screen_to_ray", "Deproject Screen to World"}, {"draw_line", "Draw Debug Line"},
    {"draw_sphere", "Draw Debug Sphere"}, {"draw_box", "Draw Debug Box"}, {"draw_arrow", "Draw Debug Arrow"},
    {"save_slot", "Save Game to Slot"}, {"load_slot", "Load Game from Slot"}, {"slot_exists", "Does Save Game Exist"},
    {"random_int", "Random Integer in Range"}, {"random_float", "Random Float in Range"},
    {"random_direction", "Random Unit Vector"}, {"random_element", "Random Array Item"},
    {"format", "Format Text"}, {"concat", "Append"}, {"formula", "Math Expression"}, {"literal", "Make Literal"},
    {"string_split", "Parse Into Array"}, {"string_length", "Len"}, {"array_push", "Array Add"},
    {"array_get", "Get (a copy)"}, {"array_set", "Set Array Elem"}, {"array_has_index", "Is Valid Index"},
    {"array_remove_at", "Remove Index"}, {"map_set", "Map Add"}, {"to_int", "Truncate"},
    {"add", "+|Plus"}, {"subtract", "-|Minus"}, {"multiply", "*|Times"}, {"divide", "/"}, {"modulo", "%"},
    {"equals", "=="}, {"not_equals", "!="}, {"less_than", "<"}, {"less_equal", "<="}, {"greater_than", ">"},
    {"greater_equal", ">="}, {"and", "&&"}, {"not", "!"}, {"is_between", "In Range"},
};
// clang-format on

constexpr std::string_view spawning =
    "The entity can be read and written at once, but its Begin Play runs on the next tick.";
constexpr std::string_view drawing = "It has execution pins, so a drawn value stays put.";

constexpr Row differences[] = {
    {"for_loop", "The loop leaves out its end: from 0 to 3 it counts 0, 1 and 2."},
    {"for_each", "It goes through the array as it was when the loop began."},
    {"sequence", "A wait in one output holds back the later ones. To go on meanwhile, use Fork."},
    {"spawn", spawning},
    {"spawn_at", spawning},
    {"destroy", "The entity is at once not valid, but can be read until the tick ends."},
    {"on_tick", "While its last run still waits, it does not start again."},
    {"random_int", drawing},
    {"random_float", drawing},
    {"random_bool", drawing},
    {"array_get", "An index out of range is an error, which ends the event."},
    {"make_vec3", "Y is up, -Z is forward, and lengths are in metres."},
    {"rotation_from_euler", "Angles are radians."},
    {"find_by_tag", "No player is built in. Give yours a tag, and find it by that."},
    {"cast:", "It asks for a component, and an entity can have many."},
};

}  // namespace

std::string as_words(std::string_view name) {
  std::string words(name);
  for (std::size_t i = 0; i < words.size(); ++i) {
    const bool starts_word = i == 0 || name[i - 1] == '_';
    if (words[i] == '_') words[i] = ' ';
    if (starts_word && words[i] >= 'a' && words[i] <= 'z') words[i] -= 'a' - 'A';
  }
  return words;
}

std::string title_of(std::string_view type) {
  const NodeTypeName name(type);
  const std::string_view pattern = look_up(titles, type);
  if (name.verb.empty()) return as_words(type);
  if (pattern.empty()) return std::string(type);
  // A variable keeps the spelling that formulas know it by.
  const bool is_variable = name.verb == "get" || name.verb.starts_with("set");
  return fmt::format(fmt::runtime(pattern),
                     is_variable ? std::string(name.member) : as_words(name.member));
}

std::string_view unreal_names_of(std::string_view type) { return look_up(unreal_names, type); }

std::string_view difference_from_unreal(std::string_view type, bool may_wait) {
  if (!may_wait) return look_up(differences, type);
  return "A wait holds all that led to it: the sequence, the loop and the calling function. So it "
         "works anywhere, and to go on meanwhile you use Fork.";
}

}  // namespace magnetar::authoring
