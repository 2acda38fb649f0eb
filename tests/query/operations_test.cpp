// Every operation on every type, and random expressions of them, against reference.hpp.

#include <cmath>
#include <deque>
#include <limits>
#include <map>
#include <set>

#include "query/batch_world.hpp"
#include "query/reference.hpp"
#include "support/seeded.hpp"

namespace magnetar::testing {
namespace {

using batch::Element;
using batch::Precision;
using ::testing::HasSubstr;

constexpr double infinity = std::numeric_limits<double>::infinity();
// Their count is prime, so that rows end within a tile.
constexpr std::size_t edge_count = 23;
// clang-format off
constexpr double edge_floats[edge_count] = {
    0.0, -0.0, 1, -1, 0.5, -0.5, 1.5, 2.5, -2.5, 0.49999999999999994, 0.1, -7.25, 3, -1e-20, 5e-324,
    8388609, 4503599627370497, 0x1p63, -0x1p63, 1.7e308, infinity, -infinity,
    std::numeric_limits<double>::quiet_NaN()};
constexpr std::int64_t edge_ints[edge_count] = {
    0, 1, -1, 2, -2, 3, 7, -7, 10, 63, 64, 1000003, -1000003, 16777217, INT32_MAX, INT32_MIN,
    UINT32_MAX, 9007199254740993, -9007199254740993, INT64_MAX, INT64_MAX - 1, INT64_MIN, INT64_MIN + 1};
// clang-format on

// The first, second and third field of each type.
constexpr std::string_view families[] = {"xyz", "pqr", "ijk", "abc", "lmn", "uvw", "efg"};

class BatchOperations : public BatchWorld, public ::testing::WithParamInterface<Precision> {
 public:
  // Every pair of edge values is in some row's first two fields.
  BatchOperations() {
    std::mt19937_64 random = seeded(5);
    for (std::size_t index = 0; const Entity entity : add_rows(edge_count * edge_count)) {
      const std::size_t picks[] = {index / edge_count, index % edge_count, random() % edge_count};
      const auto fill = [&]<class T>(const auto& edges, T& first, T& second, T& third) {
        std::tie(first, second, third) =
            std::tuple(static_cast<T>(edges[picks[0]]), static_cast<T>(edges[picks[1]]),
                       static_cast<T>(edges[picks[2]]));
      };
      Row& r = row(entity);
      fill(edge_floats, r.x, r.y, r.z);
      fill(edge_floats, r.p, r.q, r.r);
      fill(edge_ints, r.i, r.j, r.k);
      fill(edge_ints, r.a, r.b, r.c);
      fill(edge_ints, r.l, r.m, r.n);
      fill(edge_ints, r.u, r.v, r.w);
      std::tie(r.e, r.f, r.g) = std::tuple(picks[0] % 2 == 0, picks[1] % 2 == 0, picks[2] % 2 == 0);
      note("xyz", rounded(r.x), rounded(r.y), rounded(r.z));
      note<double>("pqr", r.p, r.q, r.r);
      note("ijk", r.i, r.j, r.k);
      note<std::int64_t>("abc", r.a, r.b, r.c);
      note<std::int64_t>("lmn", r.l, r.m, r.n);
      note("uvw", r.u, r.v, r.w);
      note("efg", r.e, r.f, r.g);
      ++index;
    }
  }

  // Text, and what it gives for each row.
  struct Column {
    std::string text;
    std::vector<Number> values;
  };

  [[nodiscard]] static bool is_f32() { return GetParam() == Precision::f32; }
  [[nodiscard]] static double rounded(double value) {
    return is_f32() ? static_cast<float>(value) : value;
  }

  template <class T>
  void note(std::string_view names, T first, T second, T third) {
    for (std::size_t i = 0; const T value : {first, second, third}) {
      Column& column = fields[names[i]];
      column.text = names[i++];
      column.values.emplace_back(value);
    }
  }

  // With no values, if it must be refused.
  static Column apply(const Operation& operation, const std::vector<const Column*>& operands) {
    std::vector<std::string> texts(operands.size());
    std::ranges::transform(operands, texts.begin(), &Column::text);
    Column result{operation.spelt(texts)};
    std::vector<Number> values(operands.size());
    for (std::size_t row = 0; row < operands[0]->values.size(); ++row) {
      for (std::size_t i = 0; i < values.size(); ++i) values[i] = operands[i]->values[row];
      const std::optional<Number> value = operation.apply(values);
      if (!value) break;
      result.values.push_back(*value);
    }
    return result;
  }

  template <class T, class As = T>
  static std::vector<Number> numbers(batch::Program& program) {
    std::vector<Number> all;
    for (const T value : collect<T>(program)) all.emplace_back(static_cast<As>(value));
    return all;
  }

  void expect(const Column& expected, bool is_exact) {
    batch::Program program = compile(expected.text, view, {.precision = GetParam()});
    const Element element = program.type()->element;
    ASSERT_NE(element, is_f32() ? Element::f64 : Element::f32) << expected.text;
    const std::vector<Number> found = element == Element::f32   ? numbers<float, double>(program)
                                      : element == Element::f64 ? numbers<double>(program)
                                      : element == Element::i64 ? numbers<std::int64_t>(program)
                                      : element == Element::u64 ? numbers<std::uint64_t>(program)
                                                                : numbers<char, bool>(program);
    ASSERT_EQ(found.size(), expected.values.size());
    for (std::size_t i = 0; i < found.size(); ++i) {
      if (are_same(found[i], expected.values[i])) continue;
      const double* wanted = std::get_if<double>(&expected.values[i]);
      const bool is_near = !is_exact && wanted != nullptr &&
                           std::abs(std::get<double>(found[i]) / *wanted - 1) < 5e-7;
      ASSERT_TRUE(is_near) << expected.text << " in row " << i / edge_count << ", "
                           << i % edge_count << " gives " << text_of(found[i]) << ", not "
                           << text_of(expected.values[i]);
    }
  }

  const batch::View view{.with = rows().with};
  std::map<char, Column> fields;
};

INSTANTIATE_TEST_SUITE_P(, BatchOperations, ::testing::Values(Precision::f64, Precision::f32),
                         [](const auto& test) {
                           return test.param == Precision::f32 ? "f32" : "f64";
                         });

TEST_P(BatchOperations, AgreeWithTheReferenceOnEveryTypeAtItsEdges) {
  std::vector<std::string_view> operand_lists{"xqk", "iyz", "ayn", "imc", "umw", "lvw", "uyr",
                                              "eyz", "eqk", "ejk", "evn", "ejg", "xfz"};
  operand_lists.append_range(families);
  for (const Operation& operation : reference_operations(is_f32())) {
    std::set<std::string_view> seen;
    for (std::string_view names : operand_lists) {
      names = names.substr(0, operation.operand_count());
      if (!seen.insert(names).second) continue;
      std::vector<const Column*> operands;
      for (const char name : names) operands.push_back(&fields[name]);
      const Column expected = apply(operation, operands);
      if (expected.values.empty()) {
        EXPECT_THAT(error_in(expected.text, view), HasSubstr("line 1, column ")) << expected.text;
      } else {
        expect(expected, operation.is_exact);
      }
    }
  }
}

TEST_P(BatchOperations, CompareAU64WithAnIntExactlyButRefuseToAddThem) {
  for (const Operation& operation : reference_operations(is_f32())) {
    if (operation.text.find_first_of("<>=") == std::string::npos) continue;
    expect(apply(operation, {&fields['u'], &fields['j']}), true);
    expect(apply(operation, {&fields['i'], &fields['v']}), true);
  }
  for (const char* text : {"u + i", "a * u", "u - -1", "min(u, i)", "where(e, u, i)"}) {
    EXPECT_THAT(error_in(text), HasSubstr("mixes a u64 with an int that may be negative")) << text;
  }
  for (const char* text : {"u + 1", "u * l", "u + to_int(e)", "u / where(e, 2, l)"}) {
    EXPECT_EQ(compile(text).type()->element, Element::u64) << text;
  }
}

// Constants among the leaves have some of each expression folded.
TEST_P(BatchOperations, AgreeWithTheReferenceInRandomExpressions) {
  std::vector<Operation> operations = reference_operations(is_f32());
  std::erase_if(operations, [](const Operation& operation) {
    return !operation.is_exact || operation.text.contains("unsigned");
  });
  std::vector<Column> leaves;
  for (const char name : std::string_view("xyzpqijalefg")) leaves.push_back(fields[name]);
  const std::pair<const char*, Number> constants[] = {
      {"2", std::int64_t{2}}, {"-3", std::int64_t{-3}}, {"0.1", rounded(0.1)},
      {"1.0", 1.0},           {"-0.0", -0.0},           {"true", true}};
  for (const auto& [text, value] : constants) {
    leaves.push_back({text, std::vector(edge_count * edge_count, value)});
  }
  std::mt19937_64 random = seeded(11);
  for (int round = 0; round < 120 && !HasFailure(); ++round) {
    std::deque<Column> made;
    while (made.size() < 10) {
      const Operation& operation = operations[random() % operations.size()];
      std::vector<const Column*> operands(operation.operand_count());
      for (const Column*& operand : operands) {
        operand = made.empty() || random() % 2 == 0 ? &leaves[random() % leaves.size()]
                                                    : &made[random() % made.size()];
      }
      if (!made.empty()) operands[random() % operands.size()] = &made.back();
      Column next = apply(operation, operands);
      if (!next.values.empty()) made.push_back(std::move(next));
    }
    expect(made[4], true);
    expect(made.back(), true);
  }
}

}  // namespace
}  // namespace magnetar::testing
