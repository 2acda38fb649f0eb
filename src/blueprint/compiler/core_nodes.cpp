#include "blueprint/compiler/core_nodes.hpp"

#include <ranges>

#include "blueprint/compiler/compiler.hpp"
#include "reflect/built_in_names.hpp"

namespace magnetar::compiler {
namespace {

using ir::Op;

// Pins are "name:type", apart by spaces. "&" before one marks a place, and "=" after it a default.
struct CoreNode {
  std::string_view name;
  Meaning meaning;
  std::string_view inputs;
  std::string_view outputs;
  std::string_view exits;
  std::string_view doc;
  std::string_view entries{};  // further execution inputs
};

// clang-format off
constexpr CoreNode events[] = {
    {"main", {Form::start}, "", "", "then", "Runs once at start-up, before any begin_play."},
    {"begin_play", {Form::start}, "", "", "then", "Runs when the entity enters the game."},
    {"end_play", {Form::start}, "", "", "then", "Runs when the entity is removed, or at exit."},
    {"on_tick", {Form::start}, "", "delta_time:float", "then", "Runs on every tick."},
    {"entry", {Form::start}, "", "", "then", "Starts a function, and gives its parameters."},
};

constexpr CoreNode flow[] = {
    {"return", {Form::leave}, "", "", "", "Ends a function, and takes its results."},
    {"branch", {Form::branch}, "condition:bool", "", "true false", "Goes one of two ways."},
    {"sequence", {Form::sequence}, "", "", "0 1", "Runs its outputs 0, 1, 2 and so on, in order."},
    {"for_loop", {Form::for_loop}, "first:int end:int step:int=1", "index:int", "body completed",
     "Counts from first up or down to end, which it leaves out."},
    {"while_loop", {Form::while_loop}, "condition:bool", "", "body completed",
     "Repeats for as long as the condition holds."},
    {"for_each", {Form::for_each}, "array:array<T>", "element:T index:int", "body completed",
     "Visits each element that the array had when the loop began."},
    {"do_once", {Form::do_once}, "", "", "then", "Goes on only the first time, until it is reset.",
   "reset"},
    {"flip_flop", {Form::flip_flop}, "", "", "a b", "Takes a and b in turns, a first."},
  {"do_n", {Form::do_n}, "n:int=1", "count:int", "then",
   "Goes on only the first n times, until it is reset. The count starts at 1.", "reset"},
  {"gate", {Form::gate}, "start_closed:bool", "", "then", "Goes on only while it is open.",
   "open close toggle"},
  {"multi_gate", {Form::multi_gate}, "loop:bool", "", "0 1",
   "Takes its outputs 0, 1, 2 and so on in turns: once each, or with loop, round and round.", "reset"},
  {"multi_branch", {Form::multi_branch}, "0:bool 1:bool", "", "0 1 else",
   "Takes the output of the first of its inputs 0, 1, 2 and so on that holds, and reads no more."},
  {"switch", {Form::switch_value}, "value:T", "", "default",
   "Takes the output that is named as the int, string, enum value or bool."},
  {"switch_range", {Form::switch_range}, "value:float", "", "default",
   "Takes the output whose range holds the value: \"..0\", \"0..10\" or \"10..\", without its end."},
  {"reroute", {Form::pass}, "value:T", "result:T", "", "A bend in a data or execution wire."},
  {"comment", {Form::comment}, "", "", "", "A note on the graph, in its \"text\"."},
};

constexpr CoreNode waits[] = {
  {"delay", {Form::delay}, "seconds:float", "", "then", "Waits, for one tick at least."},
  {"retriggerable_delay", {Form::retriggerable_delay}, "seconds:float", "", "then",
   "Waits, and drops the activation that was waiting here before."},
  {"wait_until", {Form::wait_until}, "condition:bool timeout:float", "", "then timed_out",
   "Goes on once the condition holds, which it reads now and on each tick. A timeout of 0 is none."},
  {"fork", {Form::fork}, "", "", "started then",
   "Runs started as a new activation, on a copy of the values, until that ends or waits."},
  {"set_timer", {Form::timer}, "seconds:float repeats:bool", "timer:int", "fired then",
   "Runs fired as a new activation after so long, on a copy of the values as they are now."},
};

constexpr CoreNode messages[] = {
  {"send_event", {Form::service}, "name:string target:entity=self", "", "then",
   "Starts the custom event of that name in each of the entity's blueprints, with its \"params\"."},
  {"send_event_to_all", {Form::service}, "name:string", "", "then",
   "Starts the custom event of that name on every entity, oldest first, with its \"params\"."},
};

constexpr CoreNode maths[] = {
    {"add", {Form::arithmetic, Op::add}, "a:T b:T", "result:T", "", "Adds numbers or vectors."},
    {"subtract", {Form::arithmetic, Op::subtract}, "a:T b:T", "result:T", "", "Takes b from a."},
    {"multiply", {Form::arithmetic, Op::multiply}, "a:T b:T", "result:T", "",
     "Multiplies numbers, or vectors component by component."},
    {"divide", {Form::arithmetic, Op::divide}, "a:T b:T", "result:T", "",
     "Divides a by b. Two ints give an int, rounded towards zero."},
    {"modulo", {Form::arithmetic, Op::modulo}, "a:T b:T", "result:T", "",
     "What is left of a after dividing by b, with the sign of a."},
    {"min", {Form::arithmetic, Op::min}, "a:T b:T", "result:T", "", "The smaller of the two."},
    {"max", {Form::arithmetic, Op::max}, "a:T b:T", "result:T", "", "The larger of the two."},
    {"negate", {Form::arithmetic, Op::negate}, "value:T", "result:T", "", "Flips the sign."},
    {"abs", {Form::arithmetic, Op::abs}, "value:T", "result:T", "", "Drops the sign."},
    {"sqrt", {Form::operation, Op::sqrt}, "value:float", "result:float", "", "The square root."},
    {"sin", {Form::operation, Op::sin}, "value:float", "result:float", "", "The sine, of radians."},
    {"cos", {Form::operation, Op::cos}, "value:float", "result:float", "", "The cosine, of radians."},
    {"floor", {Form::operation, Op::floor}, "value:float", "result:float", "", "Rounds down."},
    {"to_int", {Form::conversion, Op::to_int}, "value:T", "result:int", "",
     "Drops a number's fraction. One too large gives the nearest int, and nan gives 0."},
    {"to_float", {Form::conversion, Op::to_float}, "value:T", "result:float", "",
     "A number as a float."},
    {"make_vec3", {Form::operation, Op::make_vec3}, "x:float y:float z:float", "result:vec3", "",
     "A vector from its components."},
    {"break_vec3", {Form::break_vector}, "value:vec3", "x:float y:float z:float", "",
     "A vector's components."},
    {"literal", {Form::pass}, "value:T", "result:T", "", "A value of any type."},
  {"formula", {Form::formula}, "", "result:T", "",
     "Works out its \"text\". A name in it is one of its own pins, a local or a variable."},
};

constexpr CoreNode logic[] = {
    {"equals", {Form::operation, Op::equal}, "a:T b:T", "result:bool", "", "Whether a is b."},
    {"not_equals", {Form::operation, Op::not_equal}, "a:T b:T", "result:bool", "",
     "Whether a differs from b."},
    {"less_than", {Form::operation, Op::less}, "a:T b:T", "result:bool", "", "Whether a < b."},
    {"less_equal", {Form::operation, Op::less_equal}, "a:T b:T", "result:bool", "", "Whether a <= b."},
    {"greater_than", {Form::reversed, Op::less}, "a:T b:T", "result:bool", "", "Whether a > b."},
    {"greater_equal", {Form::reversed, Op::less_equal}, "a:T b:T", "result:bool", "",
     "Whether a >= b."},
    {"and", {Form::both}, "a:bool b:bool", "result:bool", "", "Whether both hold. Reads b only if a does."},
    {"or", {Form::either}, "a:bool b:bool", "result:bool", "",
     "Whether either holds. Reads b only if a does not."},
    {"not", {Form::operation, Op::invert}, "value:bool", "result:bool", "", "The opposite."},
    {"select", {Form::select}, "condition:bool if_true:T if_false:T", "result:T", "",
     "One of two values. The other is not read."},
};

constexpr CoreNode text[] = {
    {"concat", {Form::operation, Op::concat}, "a:string b:string", "result:string", "",
     "One text after the other."},
    {"to_string", {Form::conversion, Op::to_string}, "value:T", "result:string", "",
     "Any value as text."},
  {"format", {Form::format}, "", "result:string", "",
   "Its \"text\", in which each {name} stands for one of its own pins, a local or a variable."},
};

constexpr CoreNode containers[] = {
  {"make_array", {Form::make_array}, "0:T 1:T", "result:array<T>", "",
   "An array of its inputs 0, 1, 2 and so on."},
    {"array_length", {Form::operation, Op::array_length}, "array:array<T>", "result:int", "",
     "How many elements there are."},
    {"array_get", {Form::array_get}, "array:array<T> index:int", "result:T", "",
     "One element. The first has index 0."},
    {"array_set", {Form::mutation, Op::array_set}, "&array:array<T> index:int value:T", "", "then",
     "Replaces one element."},
    {"array_push", {Form::mutation, Op::array_push}, "&array:array<T> value:T", "", "then",
     "Adds an element at the end."},
    {"map_get", {Form::map_get}, "map:map<K,V> key:K fallback:V", "result:V", "",
     "The key's value, or the fallback if it has none."},
    {"map_set", {Form::mutation, Op::map_set}, "&map:map<K,V> key:K value:V", "", "then",
     "Gives a key a value. A new key goes last."},
    {"map_values", {Form::map_values}, "map:map<K,V>", "result:array<V>", "", "The values, in order."},
};

constexpr CoreNode entities[] = {
    {"self", {Form::operation, Op::self}, "", "result:entity", "", "The entity that runs this graph."},
};

constexpr CoreNode batches[] = {
  {"run_batch", {Form::service}, "", "count:int", "then",
   "Runs the batch expression in its \"text\" on every entity that its \"with\", \"without\" and \"filter\" select. Its own pins are the inputs."},
  {"reduce_batch", {Form::service}, "", "result:T count:int", "then",
   "Gives the sum, mean, min, max or count, as \"reduce\" says, of its \"text\" over every entity that its \"with\", \"without\" and \"filter\" select."},
};
// clang-format on

constexpr std::pair<std::string_view, std::span<const CoreNode>> categories[] = {
    {"Events", events},     {"Flow", flow},   {"Maths", maths},
    {"Logic", logic},       {"Text", text},   {"Containers", containers},
    {"Entities", entities}, {"Waits", waits}, {"Events", messages},
    {"Entities", batches}};

std::vector<std::string> words_of(std::string_view list) {
  return list | std::views::split(' ') | std::ranges::to<std::vector<std::string>>();
}

void add_slots(NodeInfo& node, std::string_view pins, Role role, Types& types) {
  for (const std::string& pin : words_of(pins)) {
    const std::size_t start = pin.starts_with('&') ? 1 : 0;
    const std::size_t colon = pin.find(':');
    const std::size_t equals = std::min(pin.find('='), pin.size());
    Slot slot{start == 1 ? Role::place : role, "",
              types.parse(pin.substr(colon + 1, equals - colon - 1), true).value()};
    name_slot(slot, pin.substr(start, colon - start) + pin.substr(equals)).value();
    node.slots.push_back(std::move(slot));
  }
}

NodeKind kind_of(const CoreNode& core) {
  const Form form = core.meaning.form;
  if (form == Form::start) return NodeKind::event;
  if (form < Form::start) return NodeKind::data;
  return form < Form::branch ? NodeKind::execution : NodeKind::flow;
}

Effects effects_of(const CoreNode& core) {
  // Either batch node may move its entity's random stream on.
  const Effects of_batch = Effects::reads_self | Effects::reads_world | Effects::writes_self;
  if (core.name == "reduce_batch") return of_batch;
  if (core.name == "run_batch") return of_batch | Effects::writes_world;
  switch (core.meaning.form) {
    case Form::mutation: return Effects::writes_self | Effects::writes_world | Effects::may_fail;
    case Form::service:
    case Form::fork:
    case Form::timer: return Effects::anything;
    case Form::delay:
    case Form::wait_until: return Effects::may_wait;
    case Form::retriggerable_delay: return Effects::writes_self | Effects::may_wait;
    case Form::do_once:
    case Form::do_n:
    case Form::gate:
    case Form::multi_gate:
    case Form::flip_flop: return Effects::reads_self | Effects::writes_self;
    case Form::format:
    case Form::formula: return Effects::reads_self | Effects::reads_world | Effects::may_fail;
    case Form::array_get:
    case Form::for_loop:
    case Form::while_loop:
    case Form::for_each: return Effects::may_fail;
    default:
      return ir::info_of(core.meaning.op).nature == ir::Nature::pure ? Effects::none
                                                                     : Effects::may_fail;
  }
}

}  // namespace

Meaning meaning_of_core_node(std::string_view name) {
  for (const auto& [category, nodes] : categories) {
    for (const CoreNode& core : nodes) {
      if (core.name == name) return core.meaning;
    }
  }
  return {};
}

const TypeInfo* state_of_core_node(std::string_view name, const Types& types) {
  name = unprefixed(name);
  if (name == "do_once" || name == "flip_flop") return &types.boolean;
  const bool counts =
      name == "do_n" || name == "gate" || name == "multi_gate" || name == "retriggerable_delay";
  return counts ? &types.integer : nullptr;
}

bool starts_activation(std::string_view name, std::string_view exit) {
  name = unprefixed(name);
  return (name == "fork" && exit == "started") || (name == "set_timer" && exit == "fired");
}

void declare_core_nodes(Catalogue& catalogue) {
  for (const auto& [category, nodes] : categories) {
    for (const CoreNode& core : nodes) {
      NodeInfo node{.kind = kind_of(core),
                    .name = std::string(core.name),
                    .doc = std::string(core.doc),
                    .category = std::string(category),
                    .effects = effects_of(core),
                    .exits = words_of(core.exits)};
      add_slots(node, core.inputs, Role::input, catalogue.types);
      add_slots(node, core.outputs, Role::output, catalogue.types);
      if (core.exits.ends_with("completed")) node.entries = {"break"};
      if (!core.entries.empty()) node.entries = words_of(core.entries);
      catalogue.add(std::move(node));
    }
  }
}

}  // namespace magnetar::compiler
