#include <gmock/gmock.h>

#include "json/read.hpp"
#include "json/write.hpp"
#include "reflect/cpp_names.hpp"
#include "reflect/value_json.hpp"
#include "support/compiled.hpp"
#include "support/nodes/sample_types.hpp"

namespace magnetar {
namespace {

using ::testing::HasSubstr;

class TypesOfValues : public ::testing::Test {
 public:
  TypesOfValues() { host::fill_catalogue(catalogue, testing::every_library(), diagnostics); }

  Outcome<Value> read(const char* type, const std::string& text) {
    return from_json(json::parse(text, "", diagnostics).value(),
                     *catalogue.types.parse(type).value());
  }

  Diagnostics diagnostics;
  Catalogue catalogue;
};

TEST_F(TypesOfValues, HaveOneDescriptorHoweverTheyAreSpaced) {
  const TypeInfo* type = catalogue.types.parse(" map< Mood , array<ref<Tank>> > ").value();
  EXPECT_EQ(type->name, "map<Mood,array<ref<Tank>>>");
  EXPECT_EQ(catalogue.types.parse(type->name).value(), type);
  EXPECT_TRUE(catalogue.types.parse("set<Tree>"));
}

TEST_F(TypesOfValues, AreRefusedIfMalformedOrTooDeep) {
  for (const char* text : {"", "array", "array<", "array<>", "array<int", "int>", "int<int>", "T",
                           "map<int>", "map<int,int,int>", "ref<int>", "asset<>", "{", "}", "{}",
                           "map<float,int>", "set<vec3>", "set<array<transform>>", "Tank"}) {
    EXPECT_FALSE(catalogue.types.parse(text)) << text;
  }
  std::string deep;
  for (int i = 0; i < 100'000; ++i) deep += "array<";
  EXPECT_THAT(catalogue.types.parse(deep).error().message, HasSubstr("nest"));
  EXPECT_THAT(catalogue.types.parse("strng").error().hint, HasSubstr("string"));
}

TEST_F(TypesOfValues, RoundTripThroughJson) {
  const std::pair<const char*, const char*> cases[] = {
      {"array<int>", "[-9223372036854775808, 9223372036854775807]"},
      {"array<float>", R"([0.1, 5e-324, 1.7976931348623157e308, "inf", "-inf", "nan"])"},
      {"vec3", "[0.1, 1e-45, 3.4028235e38]"},
      {"string", R"("a\u0000\"\\ é")"},
      {"map<Mood,set<string>>", R"([["Sleepy", ["b", "a"]], ["Calm", []]])"},
      {"Parcel", R"({"label": "x", "sizes": [], "count": -3})"},
      {"transform", R"({"scale": [2, 2, 2]})"},
      {"array<asset<prefab>>", R"(["Door", null])"},
      {"entity", "null"}};
  for (const auto& [type, text] : cases) {
    const Value first = read(type, text).value();
    const Value second = read(type, json::write_line(to_json(first))).value();
    EXPECT_EQ(first.type().to_string(first.data()).view(),
              second.type().to_string(second.data()).view());
    EXPECT_EQ(first.type().hash(first.data()), second.type().hash(second.data())) << text;
  }
  const Value zero =
      read("float", json::write_line(to_json(read("float", "-0.0").value()))).value();
  EXPECT_TRUE(std::signbit(zero.as<double>()));
}

TEST_F(TypesOfValues, SayWhereALiteralIsWrong) {
  EXPECT_THAT(read("array<Parcel>", R"([{}, {"sizes": [1, 2.5]}])").error().message,
              HasSubstr("item 1: field 'sizes': item 1: expected int"));
  EXPECT_THAT(read("Mood", R"("Angy")").error().hint, HasSubstr("Angry"));
  EXPECT_FALSE(read("int", "9223372036854775808"));
  EXPECT_EQ(read("int", "2.0").value().as<std::int64_t>(), 2);
}

TEST_F(TypesOfValues, AreHashedWithoutWhatIsNotDeclared) {
  const TypeInfo& type = **catalogue.types.named("Slab");
  const sample::Slab plain, filled{.filling = "noise"}, other{.last = 3};
  EXPECT_TRUE(type.equal(&plain, &filled));
  EXPECT_EQ(type.hash(&plain), type.hash(&filled));
  EXPECT_NE(type.hash(&plain), type.hash(&other));
}

TEST(CppName, IsQualifiedThroughout) {
  EXPECT_EQ(global_cpp_name("unsigned long"), "unsigned long");
  EXPECT_EQ(global_cpp_name("std::vector<Site>"), "::std::vector<::Site>");
  EXPECT_EQ(global_cpp_name("a::(anonymous namespace)::B<2U, true>::C"), "::a::B<2U, true>::C");
  EXPECT_EQ(global_cpp_name(R"(::f<Text<4>{"a b"}>($value))"), R"(::f<::Text<4>{"a b"}>($value))");
}

}  // namespace
}  // namespace magnetar
