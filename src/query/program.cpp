#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "core/suggest.hpp"
#include "magnetar/batch.hpp"
#include "magnetar/detail/hash.hpp"
#include "query/runner.hpp"

namespace magnetar::batch {
namespace {

std::unexpected<Error> error(std::string message, std::string hint) {
  return std::unexpected(Error{std::move(message), std::move(hint)});
}

std::string describe(ValueType type) {
  const std::string_view name = name_of(static_cast<Stored>(type.element));
  return type.width == 1 ? std::string(name) : fmt::format("a vector of {} {}", type.width, name);
}

// An integer will do for a float, and for an integer of the other sign that can hold it.
std::optional<Value> converted(const Value& value, ValueType type) {
  const Element given = value.type().element;
  if (value.type() == type) return value;
  if (value.type().width != type.width || type.element == Element::boolean ||
      given == Element::boolean || given == Element::f64) {
    return std::nullopt;
  }
  std::array<Value, ValueType::most_lanes> lanes;
  for (std::size_t i = 0; i < type.width; ++i) {
    const Value lane = value.lane(i);
    if (type.element != Element::f64 && lane.as_int() < 0) return std::nullopt;
    lanes[i] = type.element == Element::f64   ? Value(lane.as_float())
               : type.element == Element::i64 ? Value(lane.as_int())
                                              : Value(lane.as_unsigned());
  }
  return Value::of_lanes(std::span(lanes).first(type.width));
}

// Of the words alone, so that it is the same in every run, and after a load.
std::uint64_t hash_of(const language::Script& script) {
  std::uint64_t hash = 0;
  const auto add = [&](const std::string& text) {
    hash = detail::hash_combine(hash, detail::hash_bytes(text.data(), text.size()));
  };
  std::ranges::for_each(script.with, add);
  add(script.filter);
  add(script.text);
  return hash;
}

}  // namespace

class Program::Parts {
 public:
  Parts(GameWorld& world, language::Script script, language::Translation translation,
        std::span<const Input> inputs)
      : runner(std::make_unique<Runner>(world, std::move(translation))),
        world_(world),
        script_(std::move(script)),
        migrations_(world.migrations) {
    for (std::size_t parameter = 0; const auto& [name, value] : inputs) {
      declared_.push_back({std::string(name), value, parameter});
      parameter += value.type().width;
    }
  }

  // Sets a call up.
  Result<void> begin(Inputs inputs, std::optional<Entity> entity = std::nullopt) {
    if (Result<void> followed = follow_reloads(); !followed) return followed;
    for (const Declared& input : declared_) runner->set_input(input.parameter, input.otherwise);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (Result<void> given = give(inputs[i], i); !given) return given;
    }
    runner->choose(entity, first_draw);
    return {};
  }

  Result<void> begin_storing(Inputs inputs, std::optional<Entity> entity = std::nullopt) {
    if (!runner->type()) return begin(inputs, entity);
    return error("the program stores nothing", "assign to a field, or ask for its value instead");
  }

  Result<void> begin_evaluating(Inputs inputs, std::optional<Entity> entity = std::nullopt) {
    if (runner->type()) return begin(inputs, entity);
    return error("the program has no value, since it stores", "run it, or compile an expression");
  }

  Result<Total> reduce(Statistic statistic, Inputs inputs) {
    return begin_evaluating(inputs).transform([&] { return runner->reduce(statistic); });
  }

  std::unique_ptr<Runner> runner;
  std::uint64_t first_draw = 0;

 private:
  struct Declared {
    std::string name;
    Value otherwise;
    std::size_t parameter;
  };

  // A reload may have moved the fields of blueprints, or removed them.
  Result<void> follow_reloads() {
    if (migrations_ == world_.migrations) return {};
    Result<language::Translation> translation =
        language::translate(script_, world_.catalogue.types);
    if (!translation) return std::unexpected(translation.error());
    if (translation->type() != runner->type())
      return error("the type of the program's value has changed with a reload", "compile it again");
    runner = std::make_unique<Runner>(world_, std::move(*translation));
    migrations_ = world_.migrations;
    return {};
  }

  // Inputs mostly come in the order in which they were declared.
  Result<void> give(const Input& input, std::size_t position) {
    const auto found = position < declared_.size() && declared_[position].name == input.name
                           ? declared_.begin() + static_cast<std::ptrdiff_t>(position)
                           : std::ranges::find(declared_, input.name, &Declared::name);
    if (found == declared_.end()) {
      std::vector<std::string> names(declared_.size());
      std::ranges::transform(declared_, names.begin(), &Declared::name);
      return error(fmt::format("the program has no input '{}'", input.name),
                   suggest(input.name, names, "declare it in the options, when you compile"));
    }
    const std::optional<Value> value = converted(input.value, found->otherwise.type());
    if (!value) {
      return error(fmt::format("the input '{}' is {}, which cannot hold this {}", input.name,
                               describe(found->otherwise.type()), describe(input.value.type())),
                   "its type is that of its default: 0.0 for a float, and 0 for an int");
    }
    runner->set_input(found->parameter, *value);
    return {};
  }

  GameWorld& world_;
  language::Script script_;
  std::uint64_t migrations_;
  std::vector<Declared> declared_;
};

Program::Program(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Program::Program(Program&&) noexcept = default;
Program& Program::operator=(Program&&) noexcept = default;
Program::~Program() = default;

Result<Program> Program::compile(World& world, const View& view, const Code& code,
                                 const Options& options) {
  language::Script script{view.with,   view.without, view.filter.text(),
                          code.text(), {},           options.precision};
  // A host reaches private variables, as it does with World::read.
  script.is_insider = [](const TypeInfo&) { return true; };
  for (const auto& [name, value] : options.inputs) {
    script.inputs.push_back({std::string(name), value.type()});
  }
  GameWorld& game_world = whole(&world);
  return language::translate(script, game_world.catalogue.types)
      .transform([&](language::Translation translation) {
        auto parts =
            std::make_unique<Parts>(game_world, script, std::move(translation), options.inputs);
        parts->first_draw = hash_of(script);
        return Program(std::move(parts));
      });
}

std::optional<ValueType> Program::type() const { return parts_->runner->type(); }
std::string Program::disassemble() const { return parts_->runner->disassemble(); }

std::uint64_t Program::draw_count() const { return parts_->runner->draw_count(); }
std::uint64_t Program::first_draw() const { return parts_->first_draw; }
void Program::set_first_draw(std::uint64_t draw) { parts_->first_draw = draw; }

Result<std::size_t> Program::run(Inputs inputs) {
  return parts_->begin_storing(inputs).transform([&] { return parts_->runner->run(); });
}

Result<bool> Program::run_on(Entity entity, Inputs inputs) {
  return parts_->begin_storing(inputs, entity).transform([&] {
    return parts_->runner->run() != 0;
  });
}

Result<std::optional<Value>> Program::evaluate(Entity entity, Inputs inputs) {
  return parts_->begin_evaluating(inputs, entity).transform([&]() -> std::optional<Value> {
    alignas(Scalar) std::byte row[ValueType::most_lanes * sizeof(Scalar)];
    if (parts_->runner->collect([&](std::size_t) { return row; }) == 0) return std::nullopt;
    const auto [element, width] = *type();
    const auto lane = static_cast<Lane>(element);
    std::array<Scalar, ValueType::most_lanes> lanes{};
    for (std::size_t i = 0; i < width; ++i) {
      std::memcpy(&lanes[i], row + i * size_of(lane), size_of(lane));
      if (lane != Lane::f32) continue;
      lanes[i] = scalar(double{std::bit_cast<float>(static_cast<std::uint32_t>(lanes[i]))});
    }
    return value_of(lane, std::span(lanes).first(width));
  });
}

Result<std::size_t> Program::collect(const std::function<void*(std::size_t count)>& make_room,
                                     Inputs inputs) {
  return parts_->begin_evaluating(inputs).transform(
      [&] { return parts_->runner->collect(make_room); });
}

Result<std::size_t> Program::count(Inputs inputs) {
  return parts_->begin(inputs).transform([&] { return parts_->runner->count(); });
}

Result<void> Program::entities(std::vector<Entity>& found, Inputs inputs) {
  return parts_->begin(inputs).transform([&] { parts_->runner->entities(found); });
}

Result<Total> Program::sum(Inputs inputs) { return parts_->reduce(Statistic::sum, inputs); }
Result<Total> Program::mean(Inputs inputs) { return parts_->reduce(Statistic::mean, inputs); }
Result<Total> Program::min(Inputs inputs) { return parts_->reduce(Statistic::min, inputs); }
Result<Total> Program::max(Inputs inputs) { return parts_->reduce(Statistic::max, inputs); }

Result<ValueType> field_type(World& world, std::string_view path) {
  return language::field_type(path, whole(&world).catalogue.types);
}

}  // namespace magnetar::batch
