#pragma once

// A recipe as linear bytecode, for an accumulator machine that works on one tile at a time.
//
// The accumulator holds a number for each entity of the tile, in the processor's vector registers.
// An instruction combines it with one operand, which may be a field where it lies in its pool. So a
// chain of operations is fused into one pass that stores nothing on its way. What is needed again
// is kept in a slot of the frame. Bools are masks, and live only in slots.
//
// Whatever is the same for all entities is computed once a run, by the prologue.

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "abi/native_abi.hpp"
#include "batch/recipe.hpp"

namespace magnetar::batch {

enum class Home : std::uint8_t {
  none,
  slot,     // a number for each entity, or a mask
  uniform,  // one number: a constant, a parameter or a result of the prologue
  field,
};

struct Instruction {
  Op op = Op::end;
  Lane lane = Lane::f64;  // of the operands
  Lane to = Lane::f64;    // of a `convert`
  Home home = Home::none;
  bool is_reversed = false;  // the operand comes before the accumulator
  // Offsets in the frame.
  std::uint32_t operand = 0;
  std::uint32_t mask = 0;
  std::uint32_t other =
      0;        // the mask that it gives or stores; or a count, for a `skip` or `prefetch`
  Field field;  // an f32 one is widened or narrowed on the way, if the lane is f64
  // Of an `update`, which subtracts if it is reversed.
  Field from;
  std::uint8_t width = 1;
};

struct Step;

class Kernel {
 public:
  // What lies at an offset in the frame.
  struct Place {
    Lane lane;
    std::uint32_t offset;
  };

  // The join that it runs on has `source_count` sources.
  Kernel(const Recipe& recipe, std::size_t source_count);
  Kernel(Kernel&&) noexcept;
  Kernel& operator=(Kernel&&) noexcept;
  ~Kernel();

  std::vector<Instruction> prologue;
  std::vector<Instruction> body;
  std::vector<std::pair<Place, Scalar>> constants;
  std::vector<Place> parameters;
  std::vector<Place> outputs;
  std::vector<Call> calls;             // their records are the sources after the join's
  std::vector<std::uint32_t> records;  // where in the frame those lie
  std::size_t sources = 0;
  std::uint32_t uniform_size = 0;  // the start of the frame, which holds all that a prologue leaves
  std::uint32_t rows = 0;          // where the `Row` of each source lies
  std::uint32_t frame_size = 0;
  struct {
    std::vector<Step> prologue, body, prefetching_body, marks;
  } threaded;
  // May be set to what `tile_source` compiles to. It then does the full tiles that lie in rows.
  detail::TileCode code = nullptr;
};

// The recipe gives the names of fields and parameters.
std::string disassemble(const Kernel& kernel, const Recipe& recipe);

}  // namespace magnetar::batch
