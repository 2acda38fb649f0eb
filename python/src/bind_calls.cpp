// One field, function or event at a time, with values of any type.

#include "bindings.hpp"
#include "core/suggest.hpp"
#include "definitions.hpp"
#include "entities.hpp"
#include "failure.hpp"
#include "values.hpp"

namespace magnetar::python {
namespace {

using namespace nb::literals;
using Use = OpenGame::Use;
using Positional = nb::typed<nb::tuple, nb::object, nb::ellipsis>;
using Keywords = nb::typed<nb::dict, nb::str, nb::object>;

std::pair<std::string_view, std::string_view> split(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  if (dot == std::string_view::npos) fail(Raise::value_error, "'{}' is not Component.member", name);
  return {name.substr(0, dot), name.substr(dot + 1)};
}

std::pair<Pool&, const FieldInfo&> field_named(GameWorld& world, std::string_view name) {
  const auto [component, member] = split(name);
  if (component.contains('.')) {
    fail(Raise::value_error,
         "'{}' is a part of a field; name the whole, '{}', or use a view's column", name,
         name.substr(0, name.find('.', name.find('.') + 1)));
  }
  Pool& pool = pool_named(world, component);
  if (const FieldInfo* field = pool.type().find_field(member)) return {pool, *field};
  fail(Raise::lookup_error, "{} has no field '{}'; {}", component, member,
       suggest(member, pool.type().field_names(), "check its name"));
}

nb::object read(OpenGame& open, std::uint64_t id, const std::string& name) {
  const Use use(open);
  const auto [pool, field] = field_named(use.world, name);
  return read_field(field, instance_of(use.world, pool, Entity{id}, false));
}

void write(OpenGame& open, std::uint64_t id, const std::string& name, nb::handle object) {
  const Use use(open);
  const auto [pool, field] = field_named(use.world, name);
  write_field(use.world, object, field, instance_of(use.world, pool, Entity{id}, true), name);
}

// With no entities, it only checks the value.
void fill(OpenGame& open, const Ids& ids, const std::string& name, nb::handle object) {
  const Use use(open);
  const auto [pool, field] = field_named(use.world, name);
  Value value(*field.type);
  from_python(use.world, object, *field.type, value.data(), name);
  check_instances(use.world, pool, entities_in(ids));
  for (const Entity entity : entities_in(ids))
    field.write(instance_of(use.world, pool, entity, true), value.data());
}

// The values of a call: its parameters, and then its results.
class Arguments {
 public:
  void add(const std::string& name, Value initial) {
    names_.push_back(name);
    addresses_.push_back(values_.emplace_back(std::move(initial)).data());
  }

  void pass(GameWorld& world, std::string_view callee, const Positional& positional,
            const Keywords& keywords) {
    if (positional.size() > names_.size()) {
      fail(Raise::type_error, "{} takes {} arguments, but was given {}", callee, names_.size(),
           positional.size());
    }
    const auto pass_one = [&](std::size_t i, nb::handle object) {
      from_python(world, object, values_[i].type(), addresses_[i],
                  fmt::format("{}, argument '{}'", callee, names_[i]));
    };
    for (std::size_t i = 0; i < positional.size(); ++i) pass_one(i, positional[i]);
    for (const auto [key, object] : keywords) {
      const auto name = nb::cast<std::string>(key);
      const auto i = static_cast<std::size_t>(std::ranges::find(names_, name) - names_.begin());
      if (i == names_.size()) {
        fail(Raise::type_error, "{} has no parameter '{}'; {}", callee, name,
             suggest(name, names_, "check its name"));
      }
      if (i < positional.size()) fail(Raise::type_error, "{} was given '{}' twice", callee, name);
      pass_one(i, object);
    }
  }

  [[nodiscard]] void* const* data() const { return addresses_.data(); }

 private:
  std::vector<std::string> names_;
  std::vector<Value> values_;
  std::vector<void*> addresses_;
};

// An interface's function is reached through the component that implements it.
Pool& callee_of(GameWorld& world, Entity entity, std::string_view component) {
  const Outcome<const TypeInfo*> type = world.catalogue.types.component(component);
  if (!type) fail(Raise::lookup_error, type.error());
  const std::uint64_t id = std::to_underlying(entity);
  if (!world.exists(entity)) fail(Raise::lookup_error, "the entity {} is not valid", id);
  if (Pool* own = (*type)->has_instances() ? world.pool_of(**type).holder_of(entity) : nullptr)
    return *own;
  for (Pool* pool : world.components_of(entity)) {
    if (pool->type().is_a(**type)) return *pool;
  }
  fail(Raise::lookup_error, "the entity {} has no {}", id, component);
}

std::vector<nb::object> call(OpenGame& open, std::uint64_t id, const std::string& name,
                             const Positional& positional, const Keywords& keywords) {
  Use use(open);
  const Entity entity{id};
  const auto [component, member] = split(name);
  Pool& pool = callee_of(use.world, entity, component);
  const TypeInfo& type = pool.type();
  const FunctionInfo* callee = type.find_function(member);
  if (callee == nullptr) {
    fail(Raise::lookup_error, "{} has no function '{}'; {}", type.name, member,
         suggest(member, type.function_names(), "only a blueprint's can be called"));
  }
  Arguments arguments;
  for (const ParameterInfo& param : callee->params) arguments.add(param.name, param.initial);
  arguments.pass(use.world, name, positional, keywords);
  for (const ParameterInfo& result : callee->results) arguments.add(result.name, result.initial);
  if (callee->kind != FunctionKind::function && pool.is_leaving(entity)) return {};

  const auto index = static_cast<std::size_t>(callee - type.functions.data());
  bool is_waiting = false;
  {
    const nb::gil_scoped_release released;
    open.advance(use, [&] {
      is_waiting =
          use.world.behaviours->run(pool, entity, index, arguments.data()) == Called::waiting;
    });
  }
  if (is_waiting && !callee->results.empty())
    fail(Raise::run_error, "{} is waiting, so it has no results yet", name);
  std::vector<nb::object> results;
  results.reserve(callee->results.size());
  for (std::size_t i = callee->params.size(); const ParameterInfo& result : callee->results)
    results.push_back(to_python(*result.type, arguments.data()[i++]));
  return results;
}

void send(OpenGame& open, std::optional<std::uint64_t> id, const std::string& name,
          const Positional& positional, const Keywords& keywords) {
  Use use(open);
  const NodeInfo* event = use.world.catalogue.find_node(name);
  if (event == nullptr || event->kind != NodeKind::event) {
    fail(Raise::lookup_error, "there is no engine event '{}'; call a custom one as 'Class.event'",
         name);
  }
  Arguments arguments;
  for (const Slot& slot : event->slots) arguments.add(slot.name, Value(*slot.type));
  arguments.pass(use.world, name, positional, keywords);
  const nb::gil_scoped_release released;
  open.advance(use, [&] {
    Behaviours& graphs = *use.world.behaviours;
    id ? graphs.announce(Entity{*id}, *event, arguments.data())
       : graphs.broadcast(*event, arguments.data());
  });
}

}  // namespace

void bind_calls(nb::class_<OpenGame>& game) {
  game.def("read", &read)
      .def("write", &write, "entity"_a, "field"_a, "value"_a.none())
      .def("fill", &fill, "entities"_a, "field"_a, "value"_a.none())
      .def("call", &call)
      .def("send", &send, "entity"_a.none(), "event"_a, "positional"_a, "keywords"_a);
}

}  // namespace magnetar::python
