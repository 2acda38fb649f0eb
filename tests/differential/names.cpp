#include "differential/names.hpp"

#include <algorithm>

namespace magnetar::testing::differential {
namespace {

// Keywords, macros, names that generated code uses, and names alike but for what C++ cannot spell.
constexpr std::string_view words[] = {
    "class",    "int",   "this", "operator", "goto",  "NULL",   "errno", "EOF",     "linux",
    "__LINE__", "_Bool", "std",  "run",      "depth", "detail", "Int",   "String",  "a_b",
    "a__b",     "A_B",   "r0",   "v1",       "_",     "猫",     "é",     "magnetar"};
constexpr std::string_view phrases[] = {
    "self",  "a b",  "a-b", " a", "a ",       "2nd",   "0",       "*/ int main(", "/*",
    "// x",  "\\",   "a\\", "\"", "')\"",     "{}",    "{0",      "%s%n",         "?\?/",
    "#if 0", "a\nb", "\t",  "🙂", "a\u202Eb", "R\"x(", "e\u0301", "not",          "$(x)"};

}  // namespace

std::string Names::member(std::string_view stem) {
  if (is_awkward_ && dice_.one_in(3)) {
    std::string name(dice_.one_in(2) ? dice_.pick(words) : dice_.pick(phrases));
    if (taken_.insert(name).second) return name;
  }
  return *taken_.insert(std::string(stem) + "_" + std::to_string(taken_.size())).first;
}

std::string Names::asset(const std::string& stem) {
  if (!is_awkward_ || dice_.one_in(2)) return stem;
  return stem + dice_.pick({" b", "-b", "__", "猫", "\"", "'", "\\", "%s", "(*)", "#", "??"});
}

bool Names::fits_in_formula(std::string_view name) {
  constexpr std::string_view signs = " -\"'\\%(#?";
  return !std::ranges::contains(phrases, name) && name.find_first_of(signs) == name.npos;
}

}  // namespace magnetar::testing::differential
