#include "blueprint/runtime/batch_node.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "maths/random_stream.hpp"

namespace magnetar::runtime {
namespace {

namespace language = batch::language;

language::Translation translated(language::Script script, const Request& request, Types& types) {
  for (const Request::Item& item : std::span(request.operands).subspan(1)) {
    if (item.role != Role::input) break;
    script.inputs.push_back({item.name, language::input_type(*item.type).value()});
  }
  batch::Result<language::Translation> translation = language::translate(script, types);
  if (!translation) throw std::invalid_argument(translation.error().text());
  return std::move(*translation);
}

batch::Value read(const TypeInfo& type, const void* value) {
  if (type.kind == TypeKind::boolean) return *static_cast<const bool*>(value);
  if (type.kind == TypeKind::integer) return *static_cast<const std::int64_t*>(value);
  if (type.kind == TypeKind::real) return *static_cast<const double*>(value);
  std::array<batch::Value, batch::ValueType::most_lanes> lanes;
  std::copy_n(static_cast<const float*>(value), type.lanes.size(), lanes.begin());
  return batch::Value::of_lanes(std::span(lanes).first(type.lanes.size()));
}

void write(const TypeInfo& type, void* pin, const batch::Value& value) {
  if (type.kind == TypeKind::integer) {
    const bool is_too_large = value.type().element == batch::Element::u64 && value.as_int() < 0;
    *static_cast<std::int64_t*>(pin) = is_too_large ? INT64_MAX : value.as_int();
  }
  if (type.kind == TypeKind::real) *static_cast<double*>(pin) = value.as_float();
  for (std::size_t i = 0; i < type.lanes.size(); ++i) {
    static_cast<float*>(pin)[i] = static_cast<float>(value.lane(i).as_float());
  }
}

}  // namespace

BatchNode::BatchNode(GameWorld& world, const Request& request, void* const* operands)
    : BatchNode(world, request,
                language::unpack_node_script(static_cast<const String*>(operands[0])->view())) {}

BatchNode::BatchNode(GameWorld& world, const Request& request, language::NodeScript script)
    : world_(world),
      operands_(request.operands),
      statistic_(script.statistic),
      runner_(world, translated(std::move(script.script), request, world.catalogue.types)) {}

void BatchNode::run(Entity self, void* const* operands) {
  std::size_t next = 1;
  for (std::size_t parameter = 0; operands_[next].role == Role::input; ++next) {
    const batch::Value value = read(*operands_[next].type, operands[next]);
    runner_.set_input(parameter, value);
    parameter += value.type().width;
  }
  const bool draws = runner_.draw_count() != 0;
  runner_.choose(std::nullopt,
                 draws ? maths::RandomStream(world_.random_state_of(self)).bits() : 0);
  const batch::Total total =
      statistic_ ? runner_.reduce(*statistic_) : batch::Total{{}, runner_.run()};
  if (statistic_) write(*operands_[next].type, operands[next], total.value);
  *static_cast<std::int64_t*>(operands[operands_.size() - 1]) =
      static_cast<std::int64_t>(total.count);
}

}  // namespace magnetar::runtime
