// Statements that change something, and go straight on.

#include "differential/body.hpp"

namespace magnetar::testing::differential {

bool Body::print(Nesting&) {
  // What a node gave earlier is what a wait or an optimisation is most likely to lose.
  const char type = design_.some_type();
  const Strings& outputs = scope_.outputs[type];
  const bool shows_output = !outputs.empty() && dice_.one_in(2);
  run("print", {{"value", shows_output ? dice_.pick(outputs) : values_.value(type)}});
  return true;
}

bool Body::assign(Nesting&) {
  const char type = design_.some_type();
  Scope::Reference setter = scope_.variable("set", type, true);
  setter.inputs.emplace_back("value", values_.value_or_literal(type));
  run(setter.type, setter.inputs);
  return true;
}

// A form is a node's type, and then pins and their patterns. An output's is ">" and its type.
void Body::run_one_of(const std::vector<std::vector<std::string_view>>& forms) {
  std::vector<std::string_view> form = dice_.pick(forms);
  while (!values_.accept(form[0])) form = dice_.pick(forms);
  const std::string id = run(std::string(form[0]));
  for (std::size_t i = 1; i < form.size(); i += 2) {
    const std::string pin(form[i]);
    if (form[i + 1].starts_with('>')) {
      offer(form[i + 1][1], id, pin);
    } else {
      graph_.add_inputs(id, {{pin, values_.input(form[i + 1])}});
    }
  }
}

bool Body::mutate(Nesting&) {
  if (dice_.one_in(4)) {
    const char type = dice_.one_in(2) ? 'n' : 'o';
    const Slot field = dice_.pick(design_.struct_of(type).fields);
    const Graph::Inputs inputs{{"struct", values_.input(std::string{'&', type})},
                               {"value", values_.value_or_literal(field.type)}};
    run("set_member:" + design_.spelling(type) + "." + field.name, inputs);
    return true;
  }
  run_one_of({{"array_push", "array", "&a", "value", "$i"},
              {"array_push", "array", "&g", "value", "$a"},
              {"array_push", "array", "&w", "value", "$s"},
              {"array_push", "array", "&r", "value", "$n"},
              {"array_set", "array", "&a", "index", "#", "value", "$i"},
              {"array_set", "array", "&g", "index", "#", "value", "$a"},
              {"array_set", "array", "&w", "index", "#", "value", "$s"},
              {"array_set", "array", "&r", "index", "#", "value", "$n"},
              {"map_set", "map", "&m", "key", "$s", "value", "$i"},
              {"map_set", "map", "&l", "key", "$i", "value", "$a"},
              {"array_insert", "array", "&w", "index", "#", "value", "$s"},
              {"array_append", "array", "&a", "more", "array_slice($a, 0, 2)"},
              {"array_add_unique", "array", "&r", "value", "$n", "result", ">b"},
              {"array_pop", "array", "&a", "result", ">i"},
              {"array_remove_at", "array", "&r", "index", "#", "result", ">n"},
              {"array_remove_all", "array", "&a", "value", "$i", "result", ">i"},
              {"array_resize", "array", "&r", "length", "$i % 3 + 3", "fill", "$n"},
              {"array_fill", "array", "&g", "value", "$a"},
              {"array_sort", "array", "&w", "descending", "$b"},
              {"map_remove", "map", "&m", "key", "$s", "result", ">b"},
              {"set_add", "set", "&t", "value", "$i", "result", ">b"},
              {"+bump_twice", "counter", "&i", "by", "$i"},
              {"+trade", "a", "&i", "b", "&i"}});
  return true;
}

bool Body::act(Nesting&) {
  run_one_of({{"random_int", "max", "=9", "result", ">i"},
              {"random_float", "result", ">f"},
              {"random_element", "array", "$w", "result", ">s", "index", ">i"},
              {"array_shuffle", "array", "&a"},
              {"set_random_seed", "seed", "$i"},
              {"assert", "condition", "$b", "message", "$s"},
              {"inspect", "value", "$n", "result", ">n"},
              {"print_if", "condition", "$b", "value", "$o"},
              {"set:Transform.position", "value", "$v"},
              {"set:Transform.scale", "value", "$v", "target", "$e"},
              {"+push_twice", "array", "&w", "value", "$s"},
              {"+exclaim", "text", "&s"},
              {"+keep_digits", "number", "$i", "tens", ">i", "sign", ">s", "any", ">b"},
              {"+set:Tank.level", "value", "$i % 1000"},
              {"+set:Tank.medium", "value", "$i", "target", "$e"},
              {"+set:Tank.ratio", "value", "$f"},
              {"+set:Tank.readings", "value", "$a"},
              {"+set:Tank.parcel", "value", "$p"},
              {"+call:Tank.pour", "amount", "$i % 10"}});
  return true;
}

void Body::run_call(const std::string& verb, Routine& callee) {
  Scope::Reference node = scope_.member(verb, callee);
  node.inputs.append_range(values_.arguments(callee.params));
  const std::string id = run(node.type, node.inputs);
  offer_all(callee.results, id);
  if (callee.results.empty() || dice_.one_in(3)) return;
  run("print", {{"value", graph_.output(id, dice_.pick(callee.results).name)}});
}

bool Body::call_function(Nesting&) {
  Routine* callee = scope_.routine(Kind::function);
  if (callee != nullptr) run_call("call", *callee);
  return callee != nullptr;
}

bool Body::spawn(Nesting&) {
  if (routine_.is_stateless) return false;
  design_.used_assets.insert(design_.prefab);
  run("do_n", {{"n", scope_.read(scope_.base_variable("get", litter_variable))}});
  const std::string id = run("spawn", {{"prefab", "=" + in_quotes(design_.prefab)}});
  offer('e', id);
  run("set:" + design_[Owner::base].name + ".peer",
      {{"target", graph_.output(id)}, {"value", "self()"}});
  mark("spawn");
  return true;
}

bool Body::destroy(Nesting& nesting) {
  // By then, others are likely to be waiting within the entity, or for it.
  if (!dice_.one_in(3)) wait(nesting);
  run("destroy", dice_.one_in(4) ? Graph::Inputs() : Graph::Inputs{{"target", scope_.target()}});
  mark("destroy");
  return true;
}

}  // namespace magnetar::testing::differential
