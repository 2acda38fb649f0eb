// Batch expressions, which the package's Python writes as text.

#include <nanobind/stl/variant.h>

#include "bindings.hpp"
#include "definitions.hpp"
#include "entities.hpp"
#include "failure.hpp"

namespace magnetar::python {
namespace {

using Use = OpenGame::Use;
using Names = std::vector<std::string>;
using Number = std::variant<bool, std::int64_t, std::uint64_t, double>;
using Numbers = nb::typed<nb::tuple, nb::object, nb::ellipsis>;

template <class T>
T checked(batch::Result<T> result) {
  if (!result) fail(Raise::expression_error, Problem{result.error().message, result.error().hint});
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

Number number_of(const batch::Value& value) {
  switch (value.type().element) {
    case batch::Element::boolean: return value.as_bool();
    case batch::Element::i64: return value.as_int();
    case batch::Element::u64: return value.as_unsigned();
    default: return value.as_float();
  }
}

// The pools that a view is made of.
class Pools {
 public:
  Pools(std::shared_ptr<OpenGame> open, const Names& components) : game(std::move(open)) {
    const Use use(*game);
    pools_.reserve(components.size());
    for (const std::string& name : components) pools_.push_back(&pool_named(use.world, name));
  }

  [[nodiscard]] std::uint64_t version() const {
    const Use use(*game);
    return version_of(pools_);
  }

  // Whoever calls it has the use of the game.
  void check(std::uint64_t version) const {
    if (version_of(pools_) == version) return;
    fail(Raise::stale_view_error,
         "entities have come into or left the view's storage since it was taken; call world.view "
         "again");
  }

  std::shared_ptr<OpenGame> game;

 private:
  std::vector<Pool*> pools_;
};

class Program {
 public:
  // Each input is its name and a letter for its type: b, i, u or f.
  Program(Pools pools, const Names& with, const Names& without, const std::string& filter,
          const std::string& text, std::vector<std::pair<std::string, char>> inputs, bool is_narrow)
      : pools_(std::move(pools)), declared_(std::move(inputs)) {
    inputs_.reserve(declared_.size());
    for (const auto& [name, letter] : declared_) {
      inputs_.push_back({name, letter == 'b'   ? batch::Value(false)
                               : letter == 'i' ? batch::Value(std::int64_t{0})
                               : letter == 'u' ? batch::Value(std::uint64_t{0})
                                               : batch::Value(0.0)});
    }
    const batch::Options options{inputs_,
                                 is_narrow ? batch::Precision::f32 : batch::Precision::f64};
    const Use use(*pools_.game);
    program_ = checked(batch::Program::compile(use.world, {with, without, filter}, text, options));
    pools_.game->programs.insert(&program_);
  }
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program() { pools_.game->programs.erase(&program_); }

  // Calls `work` with the program and its inputs, and the GIL released.
  template <class Work>
  auto use(std::uint64_t version, const Numbers& numbers, Work work) {
    const Use held(*pools_.game);
    pools_.check(version);
    take(numbers);
    const nb::gil_scoped_release released;
    return checked(work(*program_, batch::Inputs(std::span<const batch::Input>(inputs_))));
  }

  [[nodiscard]] std::string disassemble() const {
    const Use held(*pools_.game);
    return program_->disassemble();
  }

 private:
  void take(const Numbers& numbers) {
    if (numbers.size() != inputs_.size()) fail(Raise::value_error, "the inputs do not fit");
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      PyObject* number = PyTuple_GET_ITEM(numbers.ptr(), i);
      batch::Value& value = inputs_[i].value;
      switch (declared_[i].second) {
        case 'b': value = PyObject_IsTrue(number) == 1; break;
        case 'i': value = std::int64_t{PyLong_AsLong(number)}; break;
        case 'u': value = std::uint64_t{PyLong_AsUnsignedLong(number)}; break;
        default: value = PyFloat_AsDouble(number);
      }
      if (PyErr_Occurred() != nullptr) throw nb::python_error();
    }
  }

  Pools pools_;
  std::vector<std::pair<std::string, char>> declared_;
  std::vector<batch::Input> inputs_;
  std::optional<batch::Program> program_;  // until the game is closed
};

template <auto Method>
std::size_t counted(Program& self, std::uint64_t version, const Numbers& numbers) {
  return self.use(version, numbers, [](batch::Program& program, batch::Inputs inputs) {
    return (program.*Method)(inputs);
  });
}

template <auto Method>
std::pair<Number, std::size_t> reduced(Program& self, std::uint64_t version,
                                       const Numbers& numbers) {
  const batch::Total total = self.use(
      version, numbers,
      [](batch::Program& program, batch::Inputs inputs) { return (program.*Method)(inputs); });
  return {number_of(total.value), total.count};
}

std::optional<Number> evaluate(Program& self, std::uint64_t version, const Numbers& numbers,
                               std::uint64_t id) {
  return self
      .use(version, numbers,
           [&](batch::Program& program, batch::Inputs inputs) {
             return program.evaluate(Entity{id}, inputs);
           })
      .transform(number_of);
}

bool run_on(Program& self, std::uint64_t version, const Numbers& numbers, std::uint64_t id) {
  return self.use(version, numbers, [&](batch::Program& program, batch::Inputs inputs) {
    return program.run_on(Entity{id}, inputs);
  });
}

Row<std::uint8_t> collect(Program& self, std::uint64_t version, const Numbers& numbers) {
  std::unique_ptr<std::uint8_t[]> room = std::make_unique<std::uint8_t[]>(1);
  std::size_t size = 0;
  self.use(version, numbers, [&](batch::Program& program, batch::Inputs inputs) {
    const auto make_room = [&](std::size_t count) {
      size = count * program.type()->size();
      room = std::make_unique_for_overwrite<std::uint8_t[]>(size);
      return room.get();
    };
    return program.collect(make_room, inputs);
  });
  std::uint8_t* data = room.get();
  return row_over(data, size, std::move(room));
}

Row<std::uint64_t> entities(Program& self, std::uint64_t version, const Numbers& numbers) {
  std::vector<Entity> found;
  self.use(version, numbers, [&](batch::Program& program, batch::Inputs inputs) {
    return program.entities(found, inputs);
  });
  return row_of(std::move(found));
}

}  // namespace

void bind_programs(nb::module_& module) {
  nb::class_<Pools>(module, "Pools")
      .def(nb::init<std::shared_ptr<OpenGame>, const Names&>())
      .def("version", &Pools::version)
      .def("check", [](const Pools& pools, std::uint64_t version) {
        const Use use(*pools.game);
        pools.check(version);
      });
  nb::class_<Program>(module, "Program")
      .def(nb::init<Pools, const Names&, const Names&, const std::string&, const std::string&,
                    std::vector<std::pair<std::string, char>>, bool>())
      .def("run", &counted<&batch::Program::run>)
      .def("count", &counted<&batch::Program::count>)
      .def("sum", &reduced<&batch::Program::sum>)
      .def("mean", &reduced<&batch::Program::mean>)
      .def("min", &reduced<&batch::Program::min>)
      .def("max", &reduced<&batch::Program::max>)
      .def("run_on", &run_on)
      .def("evaluate", &evaluate)
      .def("collect", &collect)
      .def("entities", &entities)
      .def("disassemble", &Program::disassemble);
  module.def("quoted", [](const std::string& name) { return batch::quoted(name); });
}

}  // namespace magnetar::python
