#include "blueprint/graph/blueprint.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/property.hpp"
#include "json/write.hpp"

namespace magnetar::graph {
namespace {

using ::testing::_;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::FieldsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::IsNull;

constexpr std::string_view door = R"({
  "format": "blueprint/1", "was": ["Gate"], "doc": "Opens.", "tick_order": -2.0,
  "variables": {
    "rate": {"type": "float", "default": 10, "was": ["speed"], "doc": "Per second."},
    "is open": "bool"
  },
  "nodes": {
    "knock": {"type": "event:knock", "params": {"by": "entity"}, "was": ["tap"], "overlap": "queue"},
    "a: b": {"type": "print", "wires": {"value": "knock.by", "x": "y", "z": null},
             "values": {"value": 1}, "next": {"then": "loop.break", "else": null}, "comment": "c"}
  },
  "functions": {
    "twice": {
      "params": {"n": "int", "m": {"type": "int", "default": 2}},
      "returns": {"result": "int"},
      "locals": {"sum": "int"},
      "nodes": {"start": {"type": "entry"}},
      "was": ["double"], "doc": "Doubles."
    }
  },
  "layout": {"knock": [0, 0]}
})";

class ReadBlueprint : public ::testing::Test {
 protected:
  Blueprint read(std::string_view text) {
    diagnostics_ = {};
    std::optional<Blueprint> blueprint = read_blueprint(text, "Door.bp.json", diagnostics_);
    if (!blueprint) throw std::invalid_argument(diagnostics_.text());
    return std::move(*blueprint);
  }

  Blueprint read_members(std::string_view members) {
    return read(fmt::format("{{\"format\": \"blueprint/1\",\n{}}}", members));
  }

  Diagnostics diagnostics_;
};

TEST_F(ReadBlueprint, GivesTheClassAndItsVariables) {
  const Blueprint blueprint = read(door);
  EXPECT_EQ(diagnostics_.text(), "");
  EXPECT_THAT(blueprint.was, ElementsAre("Gate"));
  EXPECT_EQ(blueprint.doc, "Opens.");
  EXPECT_EQ(blueprint.tick_order, -2);
  ASSERT_THAT(blueprint.variables,
              ElementsAre(FieldsAre("rate", "float", _, ElementsAre("speed"), "Per second.",
                                    FieldsAre(4, 5), false, false, _),
                          FieldsAre("is open", "bool", IsNull(), IsEmpty(), "", FieldsAre(5, 5),
                                    false, false, _)));
  EXPECT_EQ(blueprint.variables[0].initial->text, "10");
}

TEST_F(ReadBlueprint, GivesHowTheEditorOffersAVariable) {
  const auto with = [&](const char* hints) {
    return read(fmt::format(
                    R"({{"format": "blueprint/1", "variables": {{"v": {{"type": "float", {}}}}}}})",
                    hints))
        .variables[0]
        .hints;
  };
  EXPECT_THAT(with(R"("category": "Senses", "min": 0, "max": 1.5, "angle": true)"),
              FieldsAre("Senses", 0., 1.5, true));
  EXPECT_EQ(diagnostics_.text(), "");
  for (const auto& [wrong, error] : {std::pair(R"("min": 2, "max": 1)", R"("min" is above "max")"),
                                     {R"("max": "9")", R"("max" cannot be the text)"},
                                     {R"("category": 3)", R"("category" cannot be the number)"}}) {
    with(wrong);
    EXPECT_THAT(diagnostics_.text(), HasSubstr(error));
  }
}

TEST_F(ReadBlueprint, GivesNodesAndTheirWires) {
  const Blueprint blueprint = read(door);
  const Node& node = blueprint.nodes.at(1);
  EXPECT_EQ(node.id, "a: b");
  EXPECT_EQ(node.type, "print");
  EXPECT_THAT(node.wires, ElementsAre(FieldsAre("value", "knock", "by"), FieldsAre("x", "y", "")));
  EXPECT_THAT(node.next, ElementsAre(FieldsAre("then", "loop", "break")));
  EXPECT_EQ(node.source, blueprint.document->find("nodes")->find("a: b"));
  EXPECT_EQ(node.values, node.source->find("values"));
}

TEST_F(ReadBlueprint, GivesFunctionsAndEvents) {
  const Blueprint blueprint = read(door);
  const auto named = [](const char* name) { return Field(&Variable::name, name); };
  EXPECT_THAT(blueprint.functions,
              ElementsAre(FieldsAre("twice", ElementsAre(named("n"), named("m")),
                                    ElementsAre(named("result")), ElementsAre(named("sum")),
                                    ElementsAre(Field(&Node::id, "start")), ElementsAre("double"),
                                    "Doubles.", FieldsAre(13, 5), false, false, _, _, _)));
  EXPECT_THAT(blueprint.events, ElementsAre(FieldsAre("knock", ElementsAre(named("by")), IsEmpty(),
                                                      IsEmpty(), IsEmpty(), ElementsAre("tap"), "",
                                                      FieldsAre(8, 5), false, false, _, _, _)));
}

TEST_F(ReadBlueprint, GivesOneEventForTwoNodesOfItsName) {
  const Blueprint blueprint =
      read_members(R"("nodes": {"a": {"type": "event:e"}, "b": {"type": "event:e"}})");
  EXPECT_EQ(blueprint.events.size(), 1U);
  EXPECT_EQ(diagnostics_.text(), "");
}

TEST_F(ReadBlueprint, GivesNothingForWhatIsNoBlueprint) {
  for (const char* text :
       {"", "{", "[]", "{}", R"({"format": "scene/1"})", R"({"format": "blueprint/2"})"}) {
    diagnostics_ = {};
    EXPECT_FALSE(read_blueprint(text, "f", diagnostics_)) << text;
    EXPECT_EQ(diagnostics_.error_count(), 1U) << text;
  }
}

TEST_F(ReadBlueprint, ReportsEachMistakeOnce) {
  for (const auto& [members, error] : std::initializer_list<std::pair<const char*, const char*>>{
           {R"("nodes": [])", R"("nodes" must be an object, not a list)"},
           {R"("layout": 1)", R"("layout" must be an object)"},
           {R"("doc": 1)", R"("doc" must be text, not the number 1)"},
           {R"("was": "Gate")", R"("was" must be a list)"},
           {R"("was": [1])", R"("was" must list names)"},
           {R"("tick_order": 1.5)", R"("tick_order" must be an int)"},
           {R"("tick_order": "1")", R"("tick_order" must be a number)"},
           {R"("variables": {"a.b": "int"})", "the variable name 'a.b' holds a dot"},
           {R"("variables": {"": "int"})", "this variable has an empty name"},
           {R"("variables": {"a": 5})", "the variable 'a' needs a type, not the number 5"},
           {R"("variables": {"a": {"default": 5}})", R"(the variable 'a' has no "type")"},
           {R"("functions": {"a:b": {}})", "the function name 'a:b' holds a colon"},
           {R"("functions": {"f": []})", "graph 'f': a function must be an object"},
           {R"("functions": {"f": {"params": ["n"]}})", R"(graph 'f': "params" must be an object)"},
           {R"("functions": {"f": {"returns": {"r": ""}}})", "the result 'r' needs a type"},
           {R"("nodes": {"a.b": {"type": "t"}})", "node 'a.b': a node id cannot hold a dot"},
           {R"("nodes": {"": {"type": "t"}})", "this node has an empty id"},
           {R"("nodes": {"n": "print"})", "node 'n': a node must be an object"},
           {R"("nodes": {"n": {}})", R"(the node has no "type")"},
           {R"("nodes": {"n": {"type": 1}})", R"("type" must name a node type)"},
           {R"("nodes": {"n": {"type": "t", "next": "m"}})", R"("next" must be an object)"},
           {R"("nodes": {"n": {"type": "t", "next": {"then": ["a", "b"]}}})", "a sequence node"},
           {R"("nodes": {"n": {"type": "t", "wires": {"a": 1}}})", R"(belongs under "values")"},
           {R"("nodes": {"n": {"type": "t", "values": []}})", R"("values" must be an object)"},
           {R"("nodes": {"n": {"type": "formula", "text": 1}})", R"("text" must be text)"},
           {R"("nodes": {"n": {"type": "event:"}})", "this event has an empty name"},
           {R"("nodes": {"n": {"type": "event:e", "was": 1}})", R"("was" must be a list)"},
           {R"("nodes": {"n": {"type": "event:e", "params": {"p": 1}}})", "node 'n', pin 'p': the"},
           {R"("nodes": {"n": {"type": "event:f"}}, "functions": {"f": {}})",
            "node 'n': 'f' names both an event and a function"},
       }) {
    read_members(members);
    EXPECT_THAT(diagnostics_.text(), HasSubstr(error));
    EXPECT_EQ(diagnostics_.error_count(), 1U) << members;
    EXPECT_EQ(diagnostics_.all().size(), 1U) << members;
  }
}

TEST_F(ReadBlueprint, DropsMalformedWires) {
  for (const char* wire : {"", ".", ".pin", "node.", "node.pin.x"}) {
    const Blueprint blueprint = read_members(
        fmt::format(R"("nodes": {{"n": {{"type": "t", "wires": {{"a": "{}"}}}}}})", wire));
    EXPECT_THAT(diagnostics_.text(), HasSubstr(R"(is not "node" or "node.pin")"));
    EXPECT_THAT(blueprint.nodes.at(0).wires, IsEmpty());
  }
}

TEST_F(ReadBlueprint, ReportsAllProblemsInPlaceAndKeepsWhatItCan) {
  const Blueprint blueprint = read_members(R"("nodes": {"broken": 1},
"functions": {"f": {"nodes": {
  "n": {"type": "t", "next": {"then": 2, "else": "m"}}}}})");
  const auto at = [](auto... parts) {
    return Field(&Diagnostic::location, FieldsAre("Door.bp.json", parts...));
  };
  EXPECT_THAT(diagnostics_.all(), ElementsAre(at(FieldsAre(2, 11), event_graph, "broken", ""),
                                              at(FieldsAre(4, 31), "f", "n", "then")));
  EXPECT_EQ(blueprint.nodes.at(0).type, "");
  EXPECT_THAT(blueprint.functions.at(0).nodes.at(0).next, ElementsAre(FieldsAre("else", "m", "")));
}

TEST_F(ReadBlueprint, WarnsOfMisspeltKeysAtEveryLevel) {
  read_members(R"("varaibles": {}, "variables": {"v": {"type": "int", "defualt": 1}},
    "nodes": {"n": {"type": "t", "wire": {}}}, "functions": {"f": {"return": {}}})");
  const auto suggests = [](const char* key) {
    return Field(&Diagnostic::hint, fmt::format("did you mean '{}'?", key));
  };
  EXPECT_FALSE(diagnostics_.has_errors());
  EXPECT_THAT(diagnostics_.all(), ElementsAre(suggests("variables"), suggests("default"),
                                              suggests("wires"), suggests("returns")));
}

void collect_items(json::Value& value, std::vector<json::Value*>& items) {
  for (json::Value& item : value.items) {
    if (item.key != "format") items.push_back(&item);
    collect_items(item, items);
  }
}

TEST_F(ReadBlueprint, SurvivesAnyPartTakingAnothersPlace) {
  const Blueprint original = read(door);
  testing::expect_property(
      [&] {
        json::Value document = *original.document;
        std::vector<json::Value*> items;
        collect_items(document, items);
        const auto index = rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0UZ, items.size()));
        json::Value replacement = *items[*index];
        json::Value& replaced = *items[*index];
        replacement.key = replaced.key;
        replaced = std::move(replacement);

        read(json::write_line(document));
        for (const auto& [severity, location, message, hint] : diagnostics_.all()) {
          RC_ASSERT(location.file == "Door.bp.json" && location.position.line == 1U);
          RC_ASSERT(!hint.empty());
        }
      },
      500);
}

}  // namespace
}  // namespace magnetar::graph
