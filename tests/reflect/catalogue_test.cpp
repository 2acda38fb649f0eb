#include <gmock/gmock.h>

#include "json/read.hpp"
#include "json/write.hpp"
#include "magnetar/declare.hpp"
#include "reflect/catalogue_json.hpp"
#include "support/compiled.hpp"
#include "support/nodes/sample_nodes.hpp"

namespace magnetar {
namespace {

using namespace declare;
using sample::Cell;
using sample::Int;
using sample::Mood;
using sample::Tank;
using ::testing::HasSubstr;

Int same(Int value) { return value; }
void nothing() {}
void echo(Any<"T"> value, AnyOut<"T"> result) { value.type.assign(result.value, value.value); }
struct Point {
  double x = 0;
};
struct Index {
  Set<Point> points;
};

std::string errors_of(const Library& library) {
  Diagnostics diagnostics;
  Catalogue catalogue;
  host::fill_catalogue(catalogue, {&library, 1}, diagnostics);
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics.all()) text += to_text(diagnostic);
  return text;
}

std::string node_error(const auto& node) { return errors_of({.nodes = {node.declaration}}); }
std::string type_error(const auto&... types) {
  return errors_of({.types = {types.declaration...}});
}

TEST(Declarations, OfUnsoundNodesAreErrorsThatSayWhy) {
  const auto data = [](const char* name = "same") { return data_node<same>(name, ""); };
  EXPECT_EQ(node_error(data().inputs("value = 2")), "");
  EXPECT_THAT(node_error(data()), HasSubstr("declaration of 'same': it has 1 inputs but names 0"));
  EXPECT_THAT(node_error(data().inputs("a").outputs("b", "c")), HasSubstr("1 outputs but names 2"));
  EXPECT_THAT(node_error(data().inputs("value = 2.5")), HasSubstr("default of 'value'"));
  EXPECT_THAT(node_error(data().inputs("a.b")), HasSubstr("cannot be a name"));
  EXPECT_THAT(node_error(data("get:x").inputs("a")), HasSubstr("cannot be a name"));
  EXPECT_THAT(node_error(data("add").inputs("a")), HasSubstr("a node of that name exists"));
  EXPECT_THAT(node_error(data_node<nothing>("f", "")), HasSubstr("needs an output"));
  EXPECT_THAT(node_error(data_node<sample::scaled>("f", "").inputs("a", "a")),
              HasSubstr("two inputs"));
  EXPECT_THAT(node_error(data_node<sample::scaled>("f", "").inputs("a", "b").converts()),
              HasSubstr("cannot be a conversion"));
  EXPECT_THAT(node_error(data_node<sample::exclaim>("f", "").inputs("a")),
              HasSubstr("changes nothing"));
  EXPECT_THAT(node_error(data_node<sample::cell_of>("f", "").inputs("a")),
              HasSubstr("sample::Cell is not declared"));
  EXPECT_THAT(node_error(execution_node<&Tank::burst>("f", "")), HasSubstr("declared as methods"));
}

TEST(Declarations, OfSpecialisedFunctionsThatDoNotFitAreErrors) {
  const auto generic = [] { return data_node<echo>("echo", "").inputs("value"); };
  EXPECT_EQ(node_error(generic().specialised<same>()), "");
  EXPECT_THAT(node_error(generic().specialised<sample::scaled>()),
              HasSubstr("sample::scaled cannot stand for its function"));
  EXPECT_THAT(node_error(generic().specialised<echo>()), HasSubstr("cannot stand for"));
  EXPECT_THAT(node_error(execution_node<echo>("f", "").inputs("a").specialised<same>()),
              HasSubstr("cannot stand for"));
}

TEST(Declarations, OfUnsoundExitsAreErrors) {
  const auto flow = [] { return flow_node<sample::sign_of>("f", "").inputs("a"); };
  EXPECT_THAT(node_error(flow()), HasSubstr("needs execution outputs"));
  EXPECT_THAT(node_error(flow().exits("a", "a")), HasSubstr("two execution outputs are named 'a'"));
  EXPECT_THAT(node_error(flow().exits("a", "")), HasSubstr("cannot be a name"));
  EXPECT_THAT(node_error(execution_node<nothing>("f", "").exits("a")),
              HasSubstr("only a flow node"));
}

TEST(Declarations, OfFunctionsThatGeneratedCodeCannotNameAreErrors) {
  constexpr auto lambda = +[](Int value) { return value; };
  EXPECT_THAT(node_error(data_node<lambda>("f", "").inputs("a")), HasSubstr("has no name"));
}

TEST(Declarations, OfUnsoundTypesAreErrorsThatSayWhy) {
  const auto mood = [] { return enumeration<Mood>("Mood", ""); };
  EXPECT_THAT(type_error(mood()), HasSubstr("needs a value"));
  EXPECT_THAT(type_error(mood().value("A", Mood::calm).value("A", Mood::angry)),
              HasSubstr("two values"));
  EXPECT_THAT(type_error(mood().value("A.B", Mood::calm)), HasSubstr("cannot be a name"));
  EXPECT_THAT(type_error(structure<Cell>("int", "")), HasSubstr("declared twice"));
  EXPECT_THAT(type_error(structure<Cell>("A", ""), structure<Cell>("B", "")),
              HasSubstr("declared twice"));
  EXPECT_THAT(type_error(structure<Cell>("Cell", "").field<&Cell::x>("x").field<&Cell::y>("x")),
              HasSubstr("two fields"));
  EXPECT_THAT(type_error(component<Tank>("Tank", "").field<&Tank::mood>("mood")),
              HasSubstr("sample::Mood is not declared"));
  EXPECT_THAT(type_error(component<Tank>("Tank", "").method(execution_node<nothing>("f", ""))),
              HasSubstr("declared as methods"));
}

TEST(Declarations, OfKeysWithFloatsAreErrorsInEitherOrder) {
  const auto point = structure<Point>("Point", "").field<&Point::x>("x");
  const auto index = structure<Index>("Index", "").field<&Index::points>("points");
  EXPECT_THAT(type_error(point, index), HasSubstr("cannot be a key"));
  EXPECT_THAT(type_error(index, point), HasSubstr("cannot be a key"));
}

TEST(CatalogueJson, DescribesNodesMembersAndTypes) {
  Diagnostics diagnostics;
  Catalogue catalogue;
  host::fill_catalogue(catalogue, testing::every_library(), diagnostics);
  const json::Value all =
      json::parse(json::write_line(describe(catalogue)), "", diagnostics).value();
  EXPECT_TRUE(diagnostics.all().empty());
  const auto entry = [&](const char* list, std::string_view name, const char* key) -> std::string {
    for (const json::Value& item : all.find(list)->items) {
      if (item.find("name")->text == name) return json::write_line(*item.find(key));
    }
    return "missing";
  };
  EXPECT_EQ(
      entry("nodes", "scaled", "inputs"),
      R"([{"name": "value", "type": "int"}, {"name": "factor", "type": "int", "default": 10}])");
  EXPECT_EQ(entry("nodes", "scaled", "effects"), "[]");
  EXPECT_EQ(entry("nodes", "scaled", "header"), R"("support/nodes/sample_nodes.hpp")");
  EXPECT_EQ(entry("nodes", "repeat_turns", "execution_inputs"), R"(["break"])");
  EXPECT_EQ(entry("nodes", "call:Tank.fill", "execution_outputs"), R"(["fits", "spills"])");
  EXPECT_EQ(entry("nodes", "get:Tank.level", "doc"), R"("How full it is.")");
  EXPECT_EQ(entry("nodes", "on_knock", "kind"), R"("event")");
  EXPECT_EQ(entry("nodes", "cell_of", "converts"), "true");
  EXPECT_EQ(entry("components", "Tank", "watched"), "true");
  EXPECT_EQ(entry("enums", "Mood", "values"), R"(["Calm", "Angry", "Sleepy"])");
  EXPECT_THAT(entry("structs", "Parcel", "fields"), HasSubstr(R"("default": [1, 2, 3])"));
}

}  // namespace
}  // namespace magnetar
