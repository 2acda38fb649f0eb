#include "support/nodes/sample_nodes.hpp"

#include <stdexcept>

#include "magnetar/world.hpp"

namespace sample {
namespace {

void require_aligned(const magnetar::Type& type, const void* value) {
  if (reinterpret_cast<std::uintptr_t>(value) % type.alignment() != 0) {
    throw std::logic_error("a value is misaligned");
  }
}

void meddle(const Context& context) {
  if (!context.world.call(context.self, "Main.meddle")) throw std::runtime_error("meddle failed");
}

}  // namespace

std::string shout(std::string_view text, const std::vector<std::string>& more) {
  std::string all(text);
  for (const std::string& part : more) all += part;
  return all;
}

void last_or(Any<"array<T>"> array, Any<"T"> fallback, AnyOut<"T"> result) {
  const Int length = array.type.length(array.value);
  const void* last = length == 0 ? fallback.value : array.type.element_at(array.value, length - 1);
  require_aligned(result.type, last);
  require_aligned(result.type, result.value);
  result.type.assign(result.value, last);
}

void push_twice(AnyPlace<"array<T>"> array, Any<"T"> value) {
  require_aligned(value.type, value.value);
  array.type.push(array.value, value.value);
  array.type.push(array.value, value.value);
}

bool alike(Any<"T"> a, Any<"T"> b) {
  require_aligned(a.type, a.value);
  require_aligned(b.type, b.value);
  return a.type.equal(a.value, b.value) && a.type.hash(a.value) == b.type.hash(b.value);
}

Int insist(Int number) {
  if (number == 0) throw 0;
  if (number < 0) throw std::domain_error("the number is negative");
  return number;
}

std::string meddle_then_read(const Context& context, const magnetar::Array<magnetar::String>& words,
                             std::string_view text, const Int& number) {
  meddle(context);
  std::string all;
  for (const magnetar::String& word : words) all.append(word.view()) += ' ';
  return all.append(text) + ' ' + std::to_string(number);
}

void meddle_then_bump(const Context& context, Int& counter) {
  meddle(context);
  ++counter;
}

}  // namespace sample
