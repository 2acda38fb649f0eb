#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "batch/language/script.hpp"
#include "batch/run.hpp"
#include "engine/game_world.hpp"

namespace magnetar::batch {

using language::Statistic;

// A translated script, tied to a world's pools. It is behind both `Program` and the batch nodes,
// which see to it that it is asked for nothing that it does not have.
class Runner {
 public:
  Runner(GameWorld& world, language::Translation translation);

  [[nodiscard]] std::optional<ValueType> type() const { return translation_.type(); }
  [[nodiscard]] std::uint64_t draw_count() const { return translation_.draw_count; }
  [[nodiscard]] std::string disassemble() const;

  // Puts in an input whose first lane is that parameter.
  void set_input(std::size_t parameter, const Value& value);
  // The next call is for this entity alone, or else for all.
  void choose(std::optional<Entity> entity, std::uint64_t first_draw);

  std::size_t run() { return batch::run(job_for(Purpose::store)); }
  std::size_t count() { return batch::run(job_for(Purpose::count)); }
  std::size_t collect(const std::function<void*(std::size_t)>& make_room);
  void entities(std::vector<Entity>& found);
  Total reduce(Statistic statistic);

 private:
  // Each has a kernel of its own, which is compiled when it is first needed.
  enum class Purpose : std::uint8_t { store, count, list, collect, total, mean };
  static constexpr std::size_t purpose_count = 6;
  struct Prepared {
    Kernel kernel;
    std::optional<std::size_t> filter;
  };

  // Adds the effects to a copy of the recipe. Gives the filter's output, if there is one.
  std::optional<std::size_t> finish(Recipe& recipe, Purpose purpose) const;
  Job job_for(Purpose purpose);

  GameWorld& world_;
  language::Translation translation_;
  Join join_;
  std::vector<Scalar> parameters_;
  std::array<std::optional<Prepared>, purpose_count> prepared_;
};

// The lanes of a result, which are f64 if they are floats at all.
Value value_of(Lane lane, std::span<const Scalar> lanes);

}  // namespace magnetar::batch
