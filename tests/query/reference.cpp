#include "query/reference.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "magnetar/detail/arithmetic.hpp"
#include "maths/transcendental.hpp"

namespace magnetar::testing {
namespace {

using Int = std::int64_t;
using Unsigned = std::uint64_t;
using Wide = __int128_t;  // holds any Int or Unsigned
using Result = std::optional<Number>;

template <class T>
bool any_is(Numbers numbers) {
  return std::ranges::any_of(numbers, [](const Number& n) { return std::holds_alternative<T>(n); });
}

// An integer goes straight to a float of either width, so that it is rounded once.
template <class T>
T as(const Number& number) {
  return std::visit([](auto value) { return static_cast<T>(value); }, number);
}

template <class T>
Number saturated(const Number& number) {
  constexpr T low = std::numeric_limits<T>::min();
  constexpr T high = std::numeric_limits<T>::max();
  if (const double* real = std::get_if<double>(&number)) {
    if (std::isnan(*real)) return T{0};
    if (std::abs(*real) > 1e30) return *real < 0 ? low : high;
  }
  return static_cast<T>(std::clamp<Wide>(as<Wide>(number), low, high));
}

Wide integer_power(Wide base, Wide exponent) {
  if (exponent < 0) return base == 1 || base == -1 ? (exponent % 2 == 0 ? 1 : base) : 0;
  Unsigned result = 1;
  for (int bit = 63; bit >= 0; --bit) {
    result *= result;
    if ((exponent >> bit & 1) != 0) result *= static_cast<Unsigned>(base);
  }
  return result;
}

Wide floored(Wide a, Wide b) { return b == 0 ? 0 : (a - (a % b + b) % b) / b; }

template <class F>
F floored_rest(F a, F b) {
  const F rest = std::fmod(a, b);
  if (rest == 0) return std::copysign(F{0}, b);
  return (rest < 0) != (b < 0) ? rest + b : rest;
}

template <class F>
F floored_quotient(F a, F b) {
  if (b == 0) return a / b;
  const F rest = std::fmod(a, b);
  const F near = (a - rest) / b - (rest != 0 && (rest < 0) != (b < 0) ? 1 : 0);
  if (near == 0) return std::copysign(F{0}, a / b);
  return near - std::floor(near) > F{0.5} ? std::floor(near) + 1 : std::floor(near);
}

template <class F>
class Table {
 public:
  std::vector<Operation> make() && {
    add_arithmetic();
    add_float_functions();
    add_logic();
    add_conversions();
    return std::move(all_);
  }

 private:
  static constexpr bool is_f64 = sizeof(F) == sizeof(double);
  using OfFloats = std::function<F(F, F, F)>;
  using OfIntegers = std::function<Wide(Wide, Wide, Wide)>;

  // With no `of_integers`, integers become floats.
  void numeric(const char* text, const OfFloats& of_floats, const OfIntegers& of_integers = {},
               bool is_exact = true) {
    const auto apply = [=](Numbers n) -> Result {
      if (any_is<bool>(n)) return std::nullopt;
      const Number& second = n[n.size() / 2];
      if (any_is<double>(n) || !of_integers) {
        return double{of_floats(as<F>(n[0]), as<F>(second), as<F>(n.back()))};
      }
      const Wide result = of_integers(as<Wide>(n[0]), as<Wide>(second), as<Wide>(n.back()));
      return any_is<Unsigned>(n) ? Number(static_cast<Unsigned>(result)) : static_cast<Int>(result);
    };
    all_.push_back({text, apply, is_exact});
  }
  void alike(const char* text, auto operation) { numeric(text, operation, operation); }
  void unary(const char* text, F (*operation)(F)) {
    numeric(text, [=](F a, F, F) { return operation(a); });
  }
  // In 64 bits, the node's own function. In 32, that rounded, which is near but need not be the
  // same.
  void transcendental(const char* text, double (*operation)(double)) {
    numeric(text, [=](F a, F, F) { return static_cast<F>(operation(a)); }, {}, is_f64);
  }

  void add_arithmetic() {
    alike("({} + {})", [](auto a, auto b, auto) { return a + b; });
    alike("({} - {})", [](auto a, auto b, auto) { return a - b; });
    alike("(-{})", [](auto a, auto, auto) { return -a; });
    numeric(
        "({} * {})", [](F a, F b, F) { return a * b; },
        [](Wide a, Wide b, Wide) { return static_cast<Unsigned>(a) * static_cast<Unsigned>(b); });
    numeric(
        "({} / {})", [](F a, F b, F) { return a / b; },
        [](Wide a, Wide b, Wide) { return b == 0 ? 0 : a / b; });
    numeric(
        "({} % {})", [](F a, F b, F) { return std::fmod(a, b); },
        [](Wide a, Wide b, Wide) { return b == 0 ? 0 : a % b; });
    numeric(
        "({} // {})", [](F a, F b, F) { return floored_quotient(a, b); },
        [](Wide a, Wide b, Wide) { return floored(a, b); });
    numeric(
        "floor_modulo({}, {})", [](F a, F b, F) { return floored_rest(a, b); },
        [](Wide a, Wide b, Wide) { return b == 0 ? 0 : a - floored(a, b) * b; });
    numeric(
        "pow({}, {})", [](F a, F b, F) { return static_cast<F>(maths::pow(a, b)); },
        [](Wide a, Wide b, Wide) { return integer_power(a, b); }, is_f64);
    numeric(
        "abs({})", [](F a, F, F) { return std::abs(a); },
        [](Wide a, Wide, Wide) { return a < 0 ? -a : a; });
    alike("min({}, {})", [](auto a, auto b, auto) { return b < a ? b : a; });
    alike("max({}, {})", [](auto a, auto b, auto) { return a < b ? b : a; });
    const auto is_nan = [](auto value) { return std::isnan(static_cast<double>(value)); };
    alike("minimum({}, {})", [=](auto a, auto b, auto) { return is_nan(b) || b < a ? b : a; });
    alike("maximum({}, {})", [=](auto a, auto b, auto) { return is_nan(b) || a < b ? b : a; });
    alike("sign({})", [](auto a, auto, auto) { return a > 0 ? 1 : a < 0 ? -1 : a; });
    alike("clamp({}, {}, {})", [](auto value, auto low, auto high) {
      if (high < low) std::swap(low, high);
      return value < low ? low : high < value ? high : value;
    });
  }

  void add_float_functions() {
    unary("sqrt({})", std::sqrt);
    unary("floor({})", std::floor);
    unary("ceil({})", std::ceil);
    unary("truncate({})", std::trunc);
    unary("round({})", std::round);
    unary("round_even({})", std::nearbyint);
    unary("fract({})", [](F a) { return std::min(a - std::floor(a), std::nextafter(F{1}, F{0})); });
    // The sign of a NaN that an operation gave is not promised, so it may not be passed on.
    numeric("copy_sign({}, max(-inf, {}))",
            [](F a, F b, F) { return std::copysign(a, std::isnan(b) ? F{-1} : b); });
    numeric("lerp({}, {}, {})", [](F from, F to, F alpha) {
      if (alpha == 0 || from == to) return from;
      if (alpha == 1) return to;
      return std::isfinite(to - from) ? from + (to - from) * alpha
                                      : from * (1 - alpha) + to * alpha;
    });
    transcendental("sin({})", maths::sin);
    transcendental("cos({})", maths::cos);
    transcendental("tan({})", maths::tan);
    transcendental("asin({})", maths::asin);
    transcendental("acos({})", maths::acos);
    transcendental("atan({})", maths::atan);
    transcendental("exp({})", maths::exp);
    transcendental("exp2({})", maths::exp2);
    transcendental("ln({})", maths::log);
    transcendental("log2({})", maths::log2);
    transcendental("log10({})", maths::log10);
    numeric(
        "atan2({}, {})", [](F y, F x, F) { return static_cast<F>(maths::atan2(y, x)); }, {},
        is_f64);
  }

  void comparison(const char* text, bool takes_bools, auto holds) {
    all_.push_back({text, [=](Numbers n) -> Result {
                      if (any_is<bool>(n) && (!takes_bools || n[0].index() != n[1].index()))
                        return std::nullopt;
                      return any_is<double>(n) ? holds(as<F>(n[0]), as<F>(n[1]))
                                               : holds(as<Wide>(n[0]), as<Wide>(n[1]));
                    }});
  }
  void logic(const char* text, bool (*holds)(bool, bool)) {
    all_.push_back({text, [=](Numbers n) -> Result {
                      if (any_is<double>(n) || any_is<Int>(n) || any_is<Unsigned>(n)) return {};
                      return holds(as<bool>(n[0]), as<bool>(n.back()));
                    }});
  }
  void test(const char* text, bool (*holds)(F)) {
    all_.push_back(
        {text, [=](Numbers n) { return any_is<bool>(n) ? Result() : holds(as<F>(n[0])); }});
  }

  void add_logic() {
    comparison("({} == {})", true, std::equal_to());
    comparison("({} != {})", true, std::not_equal_to());
    comparison("({} < {})", false, std::less());
    comparison("({} <= {})", false, std::less_equal());
    comparison("({} > {})", false, std::greater());
    comparison("({} >= {})", false, std::greater_equal());
    logic("({} and {})", [](bool a, bool b) { return a && b; });
    logic("({} or {})", [](bool a, bool b) { return a || b; });
    logic("xor({}, {})", [](bool a, bool b) { return a != b; });
    logic("(not {})", [](bool a, bool) { return !a; });
    test("is_nan({})", [](F a) { return std::isnan(a); });
    test("is_finite({})", [](F a) { return std::isfinite(a); });
    all_.push_back({"where({}, {}, {})", [](Numbers n) -> Result {
                      const Numbers sides = n.subspan(1);
                      if (!any_is<bool>(n.first(1))) return std::nullopt;
                      const Number& chosen = n[as<bool>(n[0]) ? 1 : 2];
                      if (n[1].index() == n[2].index()) return chosen;
                      if (any_is<bool>(sides)) return std::nullopt;
                      return any_is<double>(sides) ? Number(double{as<F>(chosen)})
                                                   : as<Unsigned>(chosen);
                    }});
  }

  void add_conversions() {
    const auto add = [&](const char* text, Result (*convert)(const Number&)) {
      all_.push_back({text, [=](Numbers n) { return convert(n[0]); }});
    };
    add("to_float({})", [](const Number& n) -> Result { return double{as<F>(n)}; });
    add("to_f32({})", [](const Number& n) -> Result { return double{as<float>(n)}; });
    add("to_int({})", [](const Number& n) -> Result { return saturated<Int>(n); });
    add("to_unsigned({})", [](const Number& n) -> Result { return saturated<Unsigned>(n); });
    add("to_bool({})", [](const Number& n) -> Result { return as<bool>(n); });
    add("wrap_int({})", [](const Number& n) {
      return any_is<double>({&n, 1}) || any_is<bool>({&n, 1}) ? Result() : as<Int>(n);
    });
    add("wrap_unsigned({})", [](const Number& n) {
      return any_is<double>({&n, 1}) || any_is<bool>({&n, 1}) ? Result() : as<Unsigned>(n);
    });
  }

  std::vector<Operation> all_;
};

}  // namespace

std::size_t Operation::operand_count() const { return std::ranges::count(text, '{'); }

std::string Operation::spelt(std::span<const std::string> operands) const {
  std::string whole = text;
  for (const std::string& operand : operands) whole.replace(whole.find("{}"), 2, operand);
  return whole;
}

std::vector<Operation> reference_operations(bool is_f32) {
  return is_f32 ? Table<float>().make() : Table<double>().make();
}

bool are_same(const Number& a, const Number& b) {
  if (a.index() != b.index() || !std::holds_alternative<double>(a)) return a == b;
  const double x = std::get<double>(a);
  const double y = std::get<double>(b);
  return std::isnan(x) ? std::isnan(y) : x == y && std::signbit(x) == std::signbit(y);
}

std::string text_of(const Number& number) {
  constexpr const char* types[] = {"float", "int", "u64", "bool"};
  return std::visit([&](auto value) { return fmt::format("{} {}", types[number.index()], value); },
                    number);
}

}  // namespace magnetar::testing
