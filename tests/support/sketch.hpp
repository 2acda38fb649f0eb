#pragma once

// A short notation for blueprints, one declaration or node to a line:
//
//   var total int = 5                      also: param, result and local, after `fn`
//   begin_play
//   > loop: for_loop; end = 3; body > add  `>` follows the line above; `loop` is the node's id
//   add: set:total total + $loop.index     a formula for `value`; `$` wires a node into it
//   fn twice                               what follows belongs to this function; also `macro`
//   with pure true                         any other member of that, or before it, of the class
//
// After each `;` comes `pin = literal`, `pin < node.pin`, `pin ~ formula`, `exit > node`, or
// `key : json` for any other member. The formula for a pin is the node `ID_PIN`.

#include <string>
#include <string_view>

namespace magnetar::testing {

// The members of the blueprint's object, apart from "format".
std::string sketch(std::string_view text);

// Each word on a line of its own, as a game prints them.
std::string lines(std::string_view words);

}  // namespace magnetar::testing
