#include "authoring/language/cpp_source.hpp"
#include "authoring/language/literals.hpp"
#include "authoring/language/wording.hpp"
#include "authoring/search/node_choices.hpp"
#include "authoring/workbench.hpp"
#include "json/write.hpp"

namespace magnetar::testing {
namespace {

using namespace authoring;
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;

class NodeSearch : public ::testing::Test, public Workbench {
 public:
  std::vector<std::string> found(std::string_view query, const std::optional<PinName>& from = {},
                                 const GraphName& graph = {}) {
    const Diagram now = diagram(graph);
    const SearchIndex index(node_choices(
        now.scope(), from.transform([&](const PinName& pin) { return need_of(now, pin); }), picks));
    std::vector<std::string> types;
    for (const std::uint32_t at : index.search(query)) types.push_back(index.choices()[at].key);
    return types;
  }

  Picks picks;
};

TEST_F(NodeSearch, IsFuzzyAndKnowsUnrealsNames) {
  draw("var health float");
  for (const auto& [query, type] : {std::pair("branch", "branch"),
                                    {"BRA", "branch"},
                                    {"loop for", "for_loop"},
                                    {"frlp", "for_loop"},
                                    {"set hea", "set:health"},
                                    {"+", "add"},
                                    {"Print String", "print"},
                                    {"event tick", "on_tick"},
                                    {"tick", "on_tick"},
                                    {"beginplay", "begin_play"},
                                    {"get actor location", "world_position"},
                                    {"destroy actor", "destroy"},
                                    {"get all actors of class main", "find_all:Main"},
                                    {"custom event", "event:"},
                                    {"tan", "tan"}})
    EXPECT_EQ(found(query).at(0), type) << query;
  EXPECT_THAT(found("zzqx"), ::testing::IsEmpty());
}

TEST_F(NodeSearch, FavoursWhatIsPickedWhatTheProjectUsesAndWhatTheClassHas) {
  draw("");
  EXPECT_NE(found("random").at(0), "random_point_in_sphere");
  picks["random_point_in_sphere"] = 5;
  EXPECT_EQ(found("random").at(0), "random_point_in_sphere");
  picks.clear();
  draw("random_direction\nrandom_direction\nrandom_direction");
  EXPECT_EQ(found("random").at(0), "random_direction");
  draw("fn random_enemy_to_spawn\nentry");
  EXPECT_EQ(found("random").at(0), "call:random_enemy_to_spawn");
}

TEST_F(NodeSearch, OffersOnlyWhatFitsTheWireAndTheGraph) {
  draw(
      "var flag bool\nvar names array<string>\ngo: begin_play\n> push: array_push\nflag: "
      "get:flag\nroot: sqrt\nfn f\nentry");
  EXPECT_THAT(found("", output_of("flag")),
              AllOf(Contains("branch"), Contains("print"), Contains("set:flag"),
                    Not(Contains("sqrt")), Not(Contains("add"))));
  EXPECT_THAT(found("", input("root", "value")),
              AllOf(Contains("tick_count"), Contains("add"), Not(Contains("get:flag")),
                    Not(Contains("concat"))));
  EXPECT_THAT(
      found("", input("push", "array")),
      AllOf(Contains("get:names"), Not(Contains("string_words")), Not(Contains("get:flag"))));
  EXPECT_THAT(found("", exit_of("go")),
              AllOf(Contains("delay"), Not(Contains("add")), Not(Contains("on_tick"))));
  EXPECT_THAT(found(""), Not(Contains("return")));
  EXPECT_THAT(found("", {}, {GraphName::Kind::function, "f"}),
              AllOf(Contains("return"), Not(Contains("entry")), Not(Contains("on_tick"))));
}

TEST_F(NodeSearch, EveryNodeFromCppHasItsSignatureAndLine) {
  draw("");
  EXPECT_EQ(cpp_source_of(*vocabulary->node("curve_value"))->signature,
            "double curve_value(const Curve& curve, double time)");
  EXPECT_EQ(cpp_source_of(*vocabulary->node("branch")), std::nullopt);
  std::size_t checked = 0;
  for (const NodeEntry& node : vocabulary->nodes()) {
    if (node.cpp_name.empty() || node.source.empty() || node.name.contains("et:")) continue;
    const CppSource source = cpp_source_of(node).value();
    EXPECT_THAT(source.signature, HasSubstr(" ")) << node.name << " has only its name";
    ++checked;
  }
  EXPECT_GT(checked, 600);
}

TEST(Wording, SaysWhereWeDifferFromUnreal) {
  EXPECT_THAT(difference_from_unreal("call:open", true), HasSubstr("sequence"));
  EXPECT_THAT(difference_from_unreal("for_loop", false), HasSubstr("leaves out its end"));
  EXPECT_THAT(difference_from_unreal("spawn", false), HasSubstr("next tick"));
  EXPECT_EQ(title_of("set:Door.max_speed"), "Set max_speed");
  EXPECT_EQ(title_of("call:{}"), "{}");
}

TEST(TypedLiterals, ReadAsPeopleTypeThem) {
  const auto read = [](const char* text, const char* type) {
    return read_literal(text, TypeName(type)).transform(json::write_line).value_or("refused");
  };
  EXPECT_EQ(read(" 0,5 ", "float"), "0.5");
  EXPECT_EQ(read("0,125", "float"), "0.125");
  for (const char* type : {"int", "float"}) EXPECT_EQ(read("10,000", type), "refused");
  EXPECT_EQ(read(".5", "float"), "0.5");
  EXPECT_EQ(read("+007", "int"), "7");
  EXPECT_EQ(read("9007199254740993", "int"), "9007199254740993");
  EXPECT_EQ(read("2.5", "int"), "refused");
  EXPECT_EQ(read("fast", "float"), "refused");
  EXPECT_EQ(read("42", "string"), "\"42\"");
  EXPECT_EQ(read("42", "T"), "42");
  EXPECT_EQ(read("1 // not a comment", "T"), "\"1 // not a comment\"");
  EXPECT_EQ(loose_text(Json::string("42")), "\"42\"");
}

TEST(TypedLiterals, ShowARotationInDegrees) {
  const TypeName quat("quat");
  const Json turned = with_lane(Json(), quat, 1, "90").value();
  EXPECT_EQ(json::write_line(turned), "[0, 0.7071068, 0, 0.7071068]");
  const Json tilted = with_lane(turned, quat, 0, "-30").value();
  EXPECT_EQ(lane_text(tilted, quat, 0) + " " + lane_text(tilted, quat, 1), "-30 90");
}

}  // namespace
}  // namespace magnetar::testing
