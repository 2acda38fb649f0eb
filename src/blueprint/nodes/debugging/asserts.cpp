#include "blueprint/nodes/debugging/asserts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <compare>
#include <span>
#include <stdexcept>
#include <string>

#include "blueprint/nodes/debugging/shown_value.hpp"
#include "core/number_text.hpp"
#include "reflect/type_info.hpp"

namespace magnetar::nodes {
namespace {

[[noreturn]] void report(std::string_view message, std::string_view finding) {
  throw std::runtime_error(
      fmt::format("{}: {}", message.empty() ? "assertion failed" : message, finding));
}

[[noreturn]] void report(std::string_view message, std::string_view wanted, Any<"T"> actual) {
  report(message, fmt::format("expected {}, got {}", wanted, shown_value(actual)));
}

template <class Number>
Number as(Any<"T"> value) {
  return *static_cast<const Number*>(value.value);
}

std::partial_ordering order_of(Any<"T"> a, Any<"T"> b) {
  if (info(a.type).kind == TypeKind::integer) return as<std::int64_t>(a) <=> as<std::int64_t>(b);
  return as<double>(a) <=> as<double>(b);
}

bool are_near(Any<"T"> a, Any<"T"> b, double tolerance) {
  // Equal infinities have no difference to measure.
  const auto near = [&](double x, double y) { return x == y || std::abs(x - y) <= tolerance; };
  if (info(a.type).kind == TypeKind::real) return near(as<double>(a), as<double>(b));
  const auto lanes = [](Any<"T"> vector) {
    return std::span(static_cast<const float*>(vector.value), info(vector.type).lanes.size());
  };
  return std::ranges::equal(lanes(a), lanes(b), near);
}

}  // namespace

void assert_true(bool condition, std::string_view message) {
  if (!condition) report(message, "the condition is false");
}

void assert_false(bool condition, std::string_view message) {
  if (condition) report(message, "the condition is true");
}

void assert_equal(Any<"T"> actual, Any<"T"> expected, std::string_view message) {
  if (!actual.type.equal(actual.value, expected.value))
    report(message, shown_value(expected), actual);
}

void assert_not_equal(Any<"T"> actual, Any<"T"> unwanted, std::string_view message) {
  if (actual.type.equal(actual.value, unwanted.value))
    report(message, "expected anything but " + shown_value(unwanted));
}

void assert_near(Any<"T"> actual, Any<"T"> expected, double tolerance, std::string_view message) {
  if (are_near(actual, expected, tolerance)) return;
  report(message, fmt::format("{} give or take {}", shown_value(expected), number_text(tolerance)),
         actual);
}

void assert_less(Any<"T"> actual, Any<"T"> limit, std::string_view message) {
  if (!std::is_lt(order_of(actual, limit)))
    report(message, "less than " + shown_value(limit), actual);
}

void assert_greater(Any<"T"> actual, Any<"T"> limit, std::string_view message) {
  if (!std::is_gt(order_of(actual, limit)))
    report(message, "more than " + shown_value(limit), actual);
}

void assert_in_range(Any<"T"> actual, Any<"T"> min, Any<"T"> max, std::string_view message) {
  if (std::is_gteq(order_of(actual, min)) && std::is_lteq(order_of(actual, max))) return;
  report(message, fmt::format("from {} to {}", shown_value(min), shown_value(max)), actual);
}

void fail_with(std::string_view message) {
  throw std::runtime_error(
      std::string(message.empty() ? "the graph reached a fail node" : message));
}

}  // namespace magnetar::nodes
