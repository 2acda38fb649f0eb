// Statements with several exits. Each leaves the chain at one of them.

#include <algorithm>

#include "differential/body.hpp"

namespace magnetar::testing::differential {

// Those nodes do not declare themselves free of effects.
bool Body::can_use_sample_flow() const {
  return design_.recipe.uses_samples && !routine_.is_pure();
}

std::string Body::start_loop() {
  std::string id;
  const std::size_t choice = dice_.below(can_use_sample_flow() ? 8 : 6);
  if (choice == 0) return run("while_loop", {{"condition", values_.input("$b and $i % 4 != 3")}});
  if (choice < 3) {
    const char* types = dice_.pick({"ai", "ai", "ws", "rn", "ga"});
    id = run("for_each", {{"array", values_.value(types[0])}});
    offer(types[1], id, "element");
  } else if (choice < 6) {
    Graph::Inputs inputs{{"end", dice_.one_in(2) ? "=3" : values_.input("$i % 3 + 2")}};
    if (dice_.one_in(4)) inputs.emplace_back("first", values_.input("$i % 5"));
    if (dice_.one_in(4)) inputs.emplace_back("step", values_.input("$i"));
    id = run("for_loop", inputs);
  } else {
    id = run("repeat_turns", {{"times", values_.input("$i % 4")}});
  }
  offer('i', id, choice < 6 ? "index" : "turn");
  return id;
}

bool Body::loop(Nesting& nesting) {
  const std::string id = start_loop();
  Nesting inside{nesting.breaks};
  inside.breaks.push_back(id + ".break");
  side_chain({id, "body"}, std::move(inside));
  end_ = {id, "completed"};
  return true;
}

bool Body::sequence(Nesting& nesting) {
  const std::string id = run("sequence");
  side_chain({id, "0"}, {nesting.breaks});
  if (dice_.one_in(3)) side_chain({id, "2"}, {nesting.breaks});
  // Without a node on its last exit, the one before would be the last.
  end_ = {id, "10"};
  run("reroute");
  return true;
}

// The chain goes on from the first exit, where some of the others meet it again.
void Body::part_ways(const std::string& id, Strings exits, Nesting& nesting) {
  end_ = {id, exits[0]};
  const std::string meeting = run("reroute");
  for (std::size_t i = 1; i < exits.size(); ++i) {
    end_ = {id, exits[i]};
    if (dice_.one_in(3)) {
      side_chain(end_, nesting);
      continue;
    }
    if (i == 1 || dice_.one_in(3)) routine_.is_pure() ? assign(nesting) : print(nesting);
    lead_to(meeting);
  }
  end_ = {meeting, "then"};
}

bool Body::branch(Nesting& nesting) {
  const std::string id = run("branch", {{"condition", values_.input("$b")}});
  part_ways(id, dice_.one_in(2) ? Strings{"true", "false"} : Strings{"false", "true"}, nesting);
  return true;
}

bool Body::choose(Nesting& nesting) {
  const auto on = [&](const std::string& type, const char* pin, const char* pattern,
                      Strings exits) {
    std::swap(exits[0], exits[dice_.below(exits.size())]);
    part_ways(run(type, {{pin, values_.input(pattern)}}), std::move(exits), nesting);
  };
  const Strings& names = design_.enumerators;
  switch (dice_.below(can_use_sample_flow() ? 9 : 7)) {
    case 0: on("switch", "value", "$i % 4", {"0", "-1", "3", "default"}); break;
    case 1: on("switch", "value", "$s", {"a", "text", "=default", "default"}); break;
    case 2: on("switch", "value", "$k", {names[0], names[2], "default"}); break;
    case 3: on("switch", "value", "$b", {"true", "default"}); break;
    case 4: on("switch_range", "value", "$f", {"..0", "0..1.5", "3..", "default"}); break;
    case 5:
      part_ways(run("multi_branch", {{"0", values_.value('b')}, {"1", values_.value('b')}}),
                {"else", "0", "1"}, nesting);
      break;
    case 6: {
      const std::string type = "cast:" + scope_.some_class();
      const std::string id = run(type, {{"target", scope_.target()}});
      offer('e', id);
      part_ways(id, {"then", "failed"}, nesting);
      break;
    }
    default: on("by_sign", "number", "$i", {"zero", "negative", "positive"});
  }
  return true;
}

bool Body::gate(Nesting& nesting) {
  if (routine_.is_stateless) return false;
  const auto offer_entry = [&](const std::string& entry) {
    entries_.push_back(entry);
    if (!routine_.graph) design_[routine_.owner].entries.push_back(entry);
  };
  std::string id;
  switch (dice_.below(5)) {
    case 0: part_ways(run("flip_flop"), {"a", "b"}, nesting); break;
    case 1: offer_entry(run("do_once") + ".reset"); break;
    case 2:
      id = run("do_n", {{"n", values_.input("$i % 3 + 2")}});
      offer('i', id, "count");
      offer_entry(id + ".reset");
      break;
    case 3:
      id = run("gate", {{"start_closed", dice_.one_in(4) ? "=true" : "=false"}});
      for (const char* entry : {".open", ".close", ".toggle"}) offer_entry(id + entry);
      break;
    default:
      id = run("multi_gate", {{"loop", values_.value_or_literal('b')}});
      offer_entry(id + ".reset");
      part_ways(id, {"0", "1", "2"}, nesting);
  }
  return true;
}

bool Body::use_macro(Nesting& nesting) {
  Routine* macro = scope_.routine(Kind::macro);
  if (macro == nullptr) return false;
  const Graph::Inputs inputs = values_.arguments(macro->params);
  const std::string id = run(scope_.member("macro", *macro).type, inputs);
  offer_all(macro->results, id);
  const std::string entry = id + "." + macro->second_entry;
  if (macro->loops) {
    Nesting inside{nesting.breaks};
    inside.breaks.push_back(entry);
    side_chain({id, macro->second_exit}, std::move(inside));
    end_ = {id, "then"};
    return true;
  }
  if (!macro->second_entry.empty()) entries_.push_back(entry);
  if (!macro->second_exit.empty()) part_ways(id, {"then", macro->second_exit}, nesting);
  return true;
}

}  // namespace magnetar::testing::differential
