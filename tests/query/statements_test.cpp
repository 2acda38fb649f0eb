#include <cfloat>
#include <cmath>

#include "query/batch_world.hpp"
#include "support/allocation_count.hpp"

namespace magnetar::testing {
namespace {

using batch::Element;
using batch::Value;
using batch::ValueType;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class BatchStatements : public BatchWorld {
 public:
  Row& after(const batch::Code& code, const batch::Options& with = {}) {
    EXPECT_EQ(compile(code, rows(), with).run(), 1U);
    return row(only);
  }
  Value value_of(const batch::Code& code) { return **compile(code).evaluate(only); }

  const Entity only = add_rows(1)[0];
};

TEST_F(BatchStatements, SeeEarlierStoresAndTemporaries) {
  const Row& r = after(R"(
    x = 2; y = x * 10   # a comment
    old = x
    x += 1; x *= 4; x -= 2; x /= 4
    z = old +
        x * (1
             + 1)
    old = 7; j = old)");
  EXPECT_EQ(std::tuple(r.x, r.y, r.z, r.j), std::tuple(2.5, 20, 7, 7));
  after("was = x; x = y; y = was");
  EXPECT_EQ(std::tuple(r.x, r.y), std::tuple(20, 2.5));
}

TEST_F(BatchStatements, FollowPythonsPrecedence) {
  EXPECT_EQ(value_of("-2 ** 2"), Value(-4));
  EXPECT_EQ(value_of("2 ** 3 ** 2"), Value(512));
  EXPECT_EQ(value_of("2.0 ** -1 * 4"), Value(2.0));
  EXPECT_EQ(value_of("1 + -7 // 2 * 3"), Value(-11));
  EXPECT_EQ(value_of("1 // 0.1"), Value(9.0));
  EXPECT_EQ(value_of("not 1 > 2 and\n true or false"), Value(true));
  EXPECT_EQ(value_of("-9223372036854775808"), Value(INT64_MIN));
  EXPECT_EQ(value_of("18446744073709551615"), Value(UINT64_MAX));
  EXPECT_EQ(value_of("tau / pi() + power(2, -1) + select(true, 1, 2)"), Value(3.5));
}

TEST_F(BatchStatements, NarrowAsTheFieldDoesAndThenSeeThat) {
  const Row& r = after(R"(
    p = 1e300; q = -inf; r = 0.1; x = r; Row.heading.x = 1e300
    a = 5000000000; b = -5000000000; l = -1; m = 5000000000; j = a + m
    u = -1; k = 18446744073709551615; v = 9007199254740993; y = v; e = y > 0)");
  EXPECT_EQ(std::tuple(r.p, r.q, r.x), std::tuple(FLT_MAX, -INFINITY, double{0.1F}));
  EXPECT_EQ(r.heading.x, INFINITY);
  EXPECT_EQ(std::tuple(r.a, r.b, r.l, r.m), std::tuple(INT32_MAX, INT32_MIN, 0U, UINT32_MAX));
  EXPECT_EQ(r.j, std::int64_t{INT32_MAX} + UINT32_MAX);
  EXPECT_EQ(std::tuple(r.u, r.k, r.v), std::tuple(0U, INT64_MAX, 9007199254740993U));
  EXPECT_EQ(std::tuple(r.y, r.e), std::tuple(9007199254740992.0, true));
}

TEST_F(BatchStatements, ComputeIn32BitsOnlyIfAsked) {
  row(only).p = 16777216;
  EXPECT_EQ(after("x = p + 1 - p").x, 1);
  EXPECT_EQ(after("x = p + 1 - p", {.precision = batch::Precision::f32}).x, 0);
  EXPECT_EQ(after("j = 16777217 + i", {.precision = batch::Precision::f32}).j, 16777217);
}

TEST_F(BatchStatements, WorkOnVectorsLanesAndStructs) {
  const Row& r = after(R"(
    Row.heading = vec3(1, 2, 3) / 2 + 1
    turned = vec3(Row.heading.z, Row.heading[0], 0)
    turned.z = 9; turned[0] += 1
    Transform.position = turned
    Transform.scale = 4
    Row.tint.a = 0.25; Row.tint *= 2
    Row.fuel.litres = Row.heading.y; Row.fuel.is_lit = Row.fuel.litres == 2)");
  EXPECT_EQ(r.heading, (Vec3{1.5, 2, 2.5}));
  EXPECT_EQ(*world().get<Transform>(only), (Transform{{3.5, 1.5, 9}, {}, {4, 4, 4}}));
  EXPECT_EQ(r.tint, (Color{0, 0, 0, 0.5}));
  EXPECT_EQ(std::tuple(r.fuel.litres, r.fuel.is_lit), std::tuple(2, true));

  row(only).heading = {3, 0, 4};
  EXPECT_EQ(value_of("vec4(length(Row.heading), length_squared(Row.heading), "
                     "dot(Row.heading, vec3(1, 1, -1)), distance(Row.heading, vec3(3, 2, 4)))"),
            Value(Vec4{5, 25, -1, 2}));
  EXPECT_EQ(value_of("normalize(Row.heading) * 5"), Value(Vec3{3, 0, 4}));
  EXPECT_EQ(value_of("normalize(vec2(x, y))"), Value(Vec2{}));
  EXPECT_EQ(value_of("cross(Row.heading, vec3(0, 1, 0))"), Value(Vec3{-4, 0, 3}));
  EXPECT_EQ(value_of("where(Row.heading > 3, -1, Row.heading)"), Value(Vec3{3, 0, -1}));
  EXPECT_THAT(collect<char>("pack(Row.heading == vec3(3, 0, 4), Row.heading != 3, "
                            "all(Row.heading > 0), any(equals_each(Row.heading, 0)))"),
              ElementsAre(1, 1, 0, 1));
  EXPECT_THAT(collect<std::int64_t>("pack(7, i + 9) / 2"), ElementsAre(3, 4));
}

TEST_F(BatchStatements, TakeTypedInputsAnewOnEachRunWithoutAllocating) {
  batch::Program program =
      compile("x = dt; j = count; u = mask; e = is_on; Row.heading = wind", rows("i < count"),
              {.inputs = {{"dt", 0.5},
                          {"count", 3},
                          {"mask", UINT64_MAX},
                          {"is_on", true},
                          {"wind", Vec3{1, 2, 3}}}});
  const Row& r = row(only);
  EXPECT_EQ(program.run(), 1U);
  EXPECT_EQ(std::tuple(r.x, r.j, r.u, r.e, r.heading),
            std::tuple(0.5, 3, UINT64_MAX, true, Vec3{1, 2, 3}));

  const std::size_t before = allocation_count();
  const auto ran = program.run({{"wind", Vec3{4, 5, 6}}, {"dt", 2}, {"mask", 5}, {"is_on", false}});
  const auto left_out = program.run({{"count", 0}});
  EXPECT_EQ(allocation_count(), before);
  EXPECT_EQ(std::tuple(*ran, *left_out), std::tuple(1U, 0U));
  EXPECT_EQ(std::tuple(r.x, r.j, r.u, r.e, r.heading), std::tuple(2, 3, 5U, false, Vec3{4, 5, 6}));

  EXPECT_EQ(program.run({{"td", 1.0}}).error().text(),
            "the program has no input 'td'\n  hint: did you mean 'dt'?");
  for (const batch::Input& wrong :
       {batch::Input{"count", 1.5}, {"mask", -1}, {"is_on", 1}, {"wind", Vec2{}}, {"dt", true}}) {
    EXPECT_THAT(program.run({wrong}).error().message, HasSubstr("which cannot hold this"))
        << wrong.name;
  }
}

TEST_F(BatchStatements, SayTheirTypesAndRefuseTheWrongCall) {
  EXPECT_EQ(compile("p").type(), ValueType{Element::f64});
  EXPECT_EQ(compile("l").type(), ValueType{Element::i64});
  EXPECT_EQ(compile("Row.tint > 0").type(), (ValueType{Element::boolean, 4}));
  EXPECT_EQ(compile("x = 1").type(), std::nullopt);
  EXPECT_EQ(batch::field_type(world(), "Row.l").value(), ValueType{Element::u32});
  EXPECT_EQ(batch::field_type(world(), "Transform.position").value(), (ValueType{Element::f32, 3}));
  EXPECT_THAT(batch::field_type(world(), "Row.label").error().message, HasSubstr("of type string"));
  EXPECT_THAT(compile("x").run().error().message, HasSubstr("stores nothing"));
  EXPECT_THAT(compile("x = 1").sum().error().message, HasSubstr("has no value"));
  EXPECT_EQ(compile("x = 1").count(), 1U);
  EXPECT_EQ(row(only).x, 0);
}

TEST_F(BatchStatements, AreListedWithConstantsFoldedAndNamesKept) {
  const std::string listing =
      compile("x += y * dt * (1.5 + sqrt(4))", rows(), {.inputs = {{"dt", 0.0}}}).disassemble();
  EXPECT_THAT(listing, ::testing::AllOf(HasSubstr("Row.x"), HasSubstr("dt"), HasSubstr("3.5"),
                                        Not(HasSubstr("sqrt"))));
}

TEST_F(BatchStatements, CanBeWrittenWithOperators) {
  const batch::Name x("x"), y("y"), z("z"), i("i"), whole("Row"), odd("a `name`\\"), keyword("not");
  const batch::Code code = {odd = 10 - (i + 3),
                            keyword = -odd * -2.0,
                            x = keyword / (odd % 4 + 1),
                            y = where(!(x < 0) && (x == 0) == (i != 0), batch::max(x, 5), 1e300),
                            z = x,
                            z += batch::pow(-(-x), 2),
                            whole["heading"] = Vec3{1, 2, 3} * -whole["tint"]["a"]};
  EXPECT_EQ(code.text(), R"(`a \`name\`\\` = 10 - (i + 3)
`not` = -`a \`name\`\\` * -2.0
x = `not` / (`a \`name\`\\` % 4 + 1)
y = where(not x < 0 and (x == 0) == (i != 0), max(x, 5), 1e+300)
z = x
z += pow(--x, 2)
Row.heading = pack(1.0, 2.0, 3.0) * -Row.tint.a)");
  const Row& r = after(code);
  EXPECT_EQ(std::tuple(r.x, r.y, r.z, r.heading), std::tuple(3.5, 5, 15.75, Vec3{-1, -2, -3}));
  for (const Value constant : {Value(-0.0), Value(-HUGE_VAL), Value(5e-324), Value(INT64_MIN),
                               Value(std::uint64_t{3}), Value(UINT64_MAX), Value(false)}) {
    EXPECT_EQ(value_of(batch::Expression(constant)), constant)
        << batch::Expression(constant).text();
  }
}

}  // namespace
}  // namespace magnetar::testing
