#include "differential/program.hpp"

#include <algorithm>

#include "differential/body.hpp"
#include "differential/crowd.hpp"

namespace magnetar::testing::differential {
namespace {

class ProgramWriter {
 public:
  explicit ProgramWriter(const Recipe& recipe) : design_(recipe), dice_(design_.dice) {}

  Program write() {
    const std::size_t scale = design_.recipe.scale;
    add_engine_event(Owner::base, dice_.one_in(8) ? "main" : "begin_play",
                     (2 + dice_.below(2)) * scale);
    if (design_.has_companion) add_engine_event(Owner::companion, "begin_play", scale);
    if (dice_.one_in(5)) add_engine_event(Owner::base, "end_play", scale);
    // This comes late, since it fires the events that the others listen for.
    if (std::ranges::any_of(design_.routines, &Routine::is_wanted) || dice_.one_in(2)) {
      add_engine_event(Owner::base, "on_tick", dice_.below(2 * scale) + (dice_.one_in(2) ? 1 : 0));
    }
    if (design_.has_heir) add_overrides();
    design_.is_interface_closed = true;
    if (design_.has_companion) implement_interface();
    return write_files(design_);
  }

 private:
  // Writing one routine may declare more.
  void write_bodies() {
    while (written_ < design_.routines.size()) {
      Routine& routine = design_.routines[written_++];
      if (routine.kind != Kind::dispatcher) Body(design_, routine).write();
    }
  }

  void add_engine_event(Owner owner, const std::string& name, std::size_t size) {
    Routine& event = design_.declare(Kind::engine_event, owner);
    event.name = name;
    event.size = size;
    if (name == "on_tick") {
      event.params = {{"delta_time", 'f'}};
      event.overlap = dice_.pick({"", "", "parallel", "restart", "queue"});
    }
    write_bodies();
  }

  void add_overrides() {
    // NOLINTNEXTLINE(modernize-loop-convert): it grows
    for (std::size_t i = 0, known = design_.routines.size(); i < known; ++i) {
      Routine& inherited = design_.routines[i];
      if (inherited.owner != Owner::base || inherited.is_macro() ||
          inherited.kind == Kind::dispatcher ||
          !dice_.one_in(inherited.kind == Kind::engine_event ? 4 : 2)) {
        continue;
      }
      inherited.is_public = true;
      design_.declare_like(inherited, Owner::heir);
    }
    write_bodies();
  }

  void implement_interface() {
    design_.companion_implements = true;
    // NOLINTNEXTLINE(modernize-loop-convert): it grows
    for (std::size_t i = 0, known = design_.routines.size(); i < known; ++i) {
      const Routine& wanted = design_.routines[i];
      if (wanted.is_in_interface) design_.declare_like(wanted, Owner::companion);
    }
    write_bodies();
  }

  Design design_;
  Dice& dice_;
  std::size_t written_ = 0;
};

}  // namespace

Program random_program(const Recipe& recipe) {
  return recipe.is_crowd ? random_crowd(recipe.seed) : ProgramWriter(recipe).write();
}

}  // namespace magnetar::testing::differential
