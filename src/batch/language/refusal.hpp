#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "expression/expression.hpp"
#include "magnetar/batch.hpp"

namespace magnetar::batch::language {

// Translation stops at the first error, by throwing this.
struct Refusal {
  std::string message;
  std::string hint;
  std::uint32_t place = 0;  // from 1, in characters from the text's start; 0 until it is known
};

[[noreturn]] inline void refuse(std::string message, std::string hint, std::uint32_t place = 0) {
  throw Refusal{std::move(message), std::move(hint), place};
}

// Gives what `step` gives. A refusal that has no place gets that of the term.
auto at(const expression::Term& term, auto step) {
  try {
    return step();
  } catch (Refusal& refusal) {
    if (refusal.place == 0) refusal.place = term.column;
    throw;
  }
}

// Refuses bad syntax, and text that is too long.
expression::Statements parse(std::string_view text);

Error error_for(Refusal refusal, Error::In in, std::string_view text);

}  // namespace magnetar::batch::language
