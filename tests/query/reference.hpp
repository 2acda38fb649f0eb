#pragma once

// What docs/batch.md says that each operation gives, for one entity, in plain C++.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace magnetar::testing {

// A float of either precision is held as a double.
using Number = std::variant<double, std::int64_t, std::uint64_t, bool>;
using Numbers = std::span<const Number>;

struct Operation {
  std::string text;  // with {} for each operand
  // Nothing where the language refuses those types.
  std::function<std::optional<Number>(Numbers)> apply;
  bool is_exact = true;

  [[nodiscard]] std::size_t operand_count() const;
  [[nodiscard]] std::string spelt(std::span<const std::string> operands) const;
};

// A u64 that meets an int makes it a u64, so the caller sees to it that that may be.
std::vector<Operation> reference_operations(bool is_f32);

// Of one type and the same to the bit, but all NaNs are alike.
bool are_same(const Number& a, const Number& b);
std::string text_of(const Number& number);

}  // namespace magnetar::testing
