#include "differential/crowd.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "differential/crowd_body.hpp"

namespace magnetar::testing::differential {
namespace {

using Trap = CrowdPlan::Trap;

// More than two chunks, so that threads share them.
constexpr std::size_t large_crowd = 8200;

class CrowdWriter {
 public:
  explicit CrowdWriter(std::uint64_t seed) : plan_(seed), dice_(plan_.dice) {}

  Program write() {
    write_types();
    write_hub();
    file("Tools", "library", {{"functions", functions(false)}});
    write_mote();
    if (has_heir_) write_heir();
    write_entities();
    return std::move(program_);
  }

 private:
  void file(std::string_view stem, std::string_view kind, Members members) {
    members.emplace(members.begin(), "format", fmt::format(R"("{}/1")", kind));
    const std::string name =
        fmt::format("{}.{}.json", plan_.named(stem), kind == "blueprint" ? "bp" : kind);
    program_.files[name] = object(members, ",\n  ");
  }

  std::string nodes_of(const Graph& graph) {
    graph.count_types(program_.node_types);
    return graph.text();
  }

  std::string declaration(char type) {
    return object({{"type", in_quotes(plan_.spelling(type))}, {"default", plan_.literal(type)}});
  }

  // One of each type, named by its letter.
  std::string slots(std::string_view types, const std::string& prefix = "") {
    Members members;
    for (const char type : types) members.emplace_back(prefix + type, declaration(type));
    return object(members);
  }

  void write_types() {
    file("Kind", "enum", {{"values", R"(["A", "B", "C"])"}});
    file("Bundle", "struct", {{"fields", slots("bfvik")}});
    file("Extra", "blueprint", {{"variables", slots("vbfi")}});
  }

  void write_hub() {
    Graph graph(plan_.names);
    const std::string drift = graph.add("set:f", {{"value", "f + 0.25"}});
    graph.connect({graph.add("on_tick"), "then"}, drift);
    graph.connect({drift, "then"}, graph.add("set:v", {{"value", "v * 0.5 + 1.0"}}));
    file("Hub", "blueprint", {{"variables", slots("fiv")}, {"nodes", nodes_of(graph)}});
  }

  std::string functions(bool of_class) {
    Members written;
    for (std::size_t count = dice_.below(3); count > 0; --count) {
      CrowdPlan::Function function{fmt::format("work{}", count), "",
                                   dice_.pick(std::string_view("ffibvs")), dice_.one_in(2)};
      Graph graph(plan_.names);
      CrowdBody body(plan_, graph, {of_class, true, function.is_pure, function.result});
      const std::string entry = graph.add("entry");
      Members params;
      for (std::size_t i = 1 + dice_.below(3); i > 0; --i) {
        const char type = plan_.type();
        function.params += type;
        params.emplace_back(fmt::format("p{}", params.size()), in_quotes(plan_.spelling(type)));
        body.values.known[type].push_back(params.back().first);
      }
      body.write({entry, "then"}, dice_.below(3));
      const std::string result = in_quotes(plan_.spelling(function.result));
      written.emplace_back(function.name, object({{"pure", function.is_pure ? "true" : "false"},
                                                  {"params", object(params)},
                                                  {"returns", object({{"result", result}})},
                                                  {"locals", slots("fibv", "l")},
                                                  {"nodes", nodes_of(graph)}}));
      if (!of_class) function.name = plan_.named("Tools") + "." + function.name;
      plan_.functions.push_back(function);
    }
    return object(written, ",\n  ");
  }

  void write_tick(Graph& graph, std::size_t statements, bool calls_parent) {
    const std::string tick = graph.add("on_tick");
    CrowdBody body(plan_, graph, {});
    body.values.known['f'].push_back(graph.output(tick, "delta_time"));
    const char* older = plan_.trap == Trap::mourner   ? "age + select(is_valid(buddy), 1, 100)"
                        : plan_.trap == Trap::counter ? "age + counter_get('rings')"
                                                      : "age + 1";
    const std::string start =
        calls_parent ? graph.add("call_parent:on_tick") : graph.add("set:age", {{"value", older}});
    graph.connect({tick, "then"}, start);
    body.write({start, "then"}, statements);
  }

  // It has no loop, so that it is done under any budget.
  void write_begin_play(Graph& graph) {
    std::string last = graph.add("begin_play");
    const auto then = [&](const std::string& type, const Graph::Inputs& inputs, Members keys = {}) {
      const std::string next = graph.add(type, inputs, std::move(keys));
      graph.connect({last, "then"}, next);
      return graph.output(last = next);
    };
    then("set:luck", {{"value", then("random_int", {{"max", "=1000000"}})}});
    then("set:weight", {{"value", then("random_float", {})}});
    then("set:hub", {{"value", graph.output(graph.add("find:" + plan_.named("Hub")))}});
    if (is_shuffled_) {
      then("add:" + plan_.named("Extra"), {{"target", "buddy"}});
      if (plan_.uses_tank) then("add:Tank", {{"target", "buddy"}});
    }
    if (plan_.effects_reach_others) {
      then("bind:" + plan_.named("Mote") + ".rang", {{"target", "buddy"}},
           {{"handler", R"("hear")"}});
    }
    if (plan_.trap == Trap::watcher) {
      then("wait:" + plan_.named("Mote") + ".poke", {{"target", "buddy"}});
      then("call:hear", {});
    }
  }

  void write_mote() {
    // Ticks add to `age` and events multiply it, so it shows their order, and a tick too many.
    Members variables{{"age", R"({"type": "int"})"},
                      {"luck", R"({"type": "int"})"},
                      {"weight", R"({"type": "float"})"},
                      {"is_fertile", R"({"type": "bool"})"},
                      {"buddy", R"({"type": "entity"})"},
                      {"hub", R"({"type": "entity"})"},
                      {"label", R"({"type": "string"})"},
                      {"history", R"({"type": "array<int>", "default": [4, 5]})"}};
    for (const char type : crowd_types) {
      for (std::size_t i = 0; i < CrowdPlan::variable_count(type); ++i) {
        variables.emplace_back(fmt::format("{}{}", type, i), declaration(type));
      }
    }
    const std::string own_functions = functions(true);
    Graph graph(plan_.names);
    write_begin_play(graph);
    write_tick(graph, 2 + dice_.below(4), false);
    const std::string poke = graph.add("event:poke", {}, {{"params", R"({"by": "float"})"}});
    const std::string poked = graph.add("set:f0", {{"value", "f1 + " + graph.output(poke, "by")}});
    graph.connect({poke, "then"}, poked);
    graph.connect({poked, "then"}, graph.add("set:age", {{"value", "age * 3"}}));
    graph.connect({graph.add("event:hear"), "then"}, graph.add("set:age", {{"value", "age * 2"}}));
    if (!plan_.is_large)
      graph.connect({graph.add("end_play"), "then"}, graph.add("print", {{"value", "age"}}));
    file("Mote", "blueprint",
         {{"variables", object(variables)},
          {"dispatchers", R"({"rang": {}})"},
          {"nodes", nodes_of(graph)},
          {"functions", own_functions}});
  }

  void write_heir() {
    Graph graph(plan_.names);
    if (dice_.one_in(2)) write_tick(graph, 1, true);
    file("Heir", "blueprint",
         {{"extends", in_quotes(plan_.named("Mote"))},
          {"variables", slots("b", "own_")},
          {"nodes", nodes_of(graph)}});
  }

  std::string components(const std::string& buddy) {
    Members variables{{"buddy", buddy}, {"is_fertile", buddy == "null" ? "false" : "true"}};
    for (const std::string name : {"f0", "f1", "f2", "i0", "i1", "b0", "v0", "w0", "k0", "s0"}) {
      variables.emplace_back(name, plan_.literal(name[0]));
    }
    Members members{
        {"Transform", fmt::format(R"({{"position": [{}, 0.5, -3]}})", dice_.below(50))},
        {plan_.named(has_heir_ && dice_.one_in(3) ? "Heir" : "Mote"), object(variables)}};
    const auto has_it = [&] { return !is_shuffled_ && !(has_gaps_ && dice_.one_in(25)); };
    if (has_it()) members.emplace_back(plan_.named("Extra"), object({{"f", plan_.literal('f')}}));
    if (plan_.uses_tank && has_it())
      members.emplace_back("Tank", object({{"level", plan_.literal('i')}}));
    return object(members);
  }

  // The crowd is copies of one group, in which each member has another for its buddy.
  void write_entities() {
    const std::size_t size = 17 + dice_.below(70);
    const bool has_families = plan_.trap == Trap::family || (plan_.is_mixed && dice_.one_in(4));
    Strings buddies;
    for (std::size_t i = 0; i < size; ++i) {
      buddies.push_back(fmt::format(R"("m{}")", i));
      std::swap(buddies.back(), buddies[dice_.below(i + 1)]);
    }
    Members group;
    for (std::size_t i = 0; i < size; ++i) {
      Members member{
          {"components", components(has_gaps_ && dice_.one_in(40) ? "null" : buddies[i])}};
      if (has_families && dice_.one_in(2)) {
        const std::string child = object({{"components", components(buddies[i])}});
        member.emplace_back("children", object({{"child", child}}));
      }
      group.emplace_back(fmt::format("m{}", i), object(member));
    }
    file("Group", "prefab", {{"children", object(group, ",\n    ")}});
    file("Mote", "prefab", {{"components", components("null")}});

    Strings entities{
        fmt::format(R"("{0}": {{"components": {{"{0}": {{}}}}}})", plan_.named("Hub"))};
    for (auto copy = plan_.is_large ? large_crowd / size + 1 : 1 + dice_.below(4); copy > 0;
         --copy) {
      entities.push_back(
          fmt::format(R"("{0}_{1}": {{"prefab": "{0}"}})", plan_.named("Group"), copy));
    }
    program_.entities = fmt::format("{}", fmt::join(entities, ",\n"));
  }

  CrowdPlan plan_;
  Dice& dice_;
  bool has_heir_ = !plan_.is_large && dice_.one_in(5);
  bool is_shuffled_ = dice_.one_in(4);  // its pools are in different orders
  bool has_gaps_ = dice_.one_in(3);     // some lack a component, or a buddy
  Program program_;
};

}  // namespace

Program random_crowd(std::uint64_t seed) { return CrowdWriter(seed).write(); }

}  // namespace magnetar::testing::differential
