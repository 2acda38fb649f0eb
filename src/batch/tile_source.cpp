// Each instruction becomes a statement, and the accumulator, slots and masks become variables.

#include "batch/tile_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "batch/prefetches.hpp"

namespace magnetar::batch {
namespace {

constexpr std::size_t most_instructions = 1000;

constexpr const char* vector_names[] = {"F32", "F64", "I64", "U64", "Mask"};
constexpr const char* stored_names[] = {"float",         "double",      "std::int64_t",
                                        "std::uint64_t", "std::int8_t", "std::int32_t",
                                        "std::uint32_t"};

const char* vector_of(Lane lane) { return vector_names[static_cast<int>(lane)]; }
const char* stored_name(Field field) { return stored_names[static_cast<int>(field.stored)]; }
std::string accumulator(Lane lane) { return std::string(name_of(lane)); }

class Writer {
 public:
  Writer(const Kernel& kernel, std::span<const std::size_t> strides)
      : kernel_(kernel), strides_(strides) {}

  std::optional<std::string> write() && {
    for (const std::uint32_t source : sources_to_prefetch(kernel_.body, kernel_.sources))
      line(0, fmt::format("prefetch(ahead[{}], i, {});", source, strides_[source]));
    std::vector<std::size_t> ends;  // of the skips that are open
    for (std::size_t i = 0; i < kernel_.body.size(); ++i) {
      for (; !ends.empty() && ends.back() == i; ends.pop_back()) line(ends.size() - 1, "}");
      const Instruction& instruction = kernel_.body[i];
      if (!can_write(instruction)) return std::nullopt;
      if (const std::string text = statement(instruction); !text.empty()) line(ends.size(), text);
      if (instruction.op == Op::skip) ends.push_back(i + 1 + instruction.other);
    }
    for (const Kernel::Place output : kernel_.outputs) {
      if (output.lane != Lane::boolean) return std::nullopt;
      results_.insert(output.offset);
    }
    std::string after;
    for (const std::uint32_t offset : results_) {
      if (!masks_.contains(offset)) continue;
      once_[fmt::format("bits{}", offset)] = fmt::format("  std::uint32_t bits{} = 0;\n", offset);
      line(0, fmt::format("bits{0} |= bits(m{0}) << i;", offset));
      after += fmt::format("  write(frame + {0}, bits{0});\n", offset);
    }
    std::string text;
    for (const auto& [name, declaration] : once_) text += declaration;
    text += fmt::format(
        "  for (std::size_t i = 0; i < {}; i += 4) {{\n    F32 f32{{}};\n    F64 f64{{}};\n    I64 "
        "i64{{}};\n    U64 u64{{}};\n",
        tile_length);
    for (const auto& [name, lane] : variables_)
      text += fmt::format("    {} {}{{}};\n", vector_of(lane), name);
    return text + body_ + "  }\n" + after;
  }

 private:
  [[nodiscard]] bool can_write(const Instruction& instruction) const {
    const Op op = instruction.op;
    if (instruction.home == Home::field && instruction.field.source >= kernel_.sources)
      return false;
    if (op == Op::convert) return instruction.lane != Lane::f64 || instruction.to != Lane::u64;
    if (op == Op::divide || op == Op::modulo || op == Op::negate)
      return instruction.lane != Lane::u64;
    if (op == Op::keep)
      return std::ranges::all_of(kernel_.outputs, [&](Kernel::Place output) {
        return output.offset != instruction.operand;
      });
    return op != Op::pow && op != Op::atan2 && op != Op::mix &&
           (op < Op::round_even || op > Op::unit);
  }

  void line(std::size_t depth, std::string_view text) {
    body_ += fmt::format("{:{}}{}\n", "", 4 + 2 * depth, text);
  }

  std::string variable(Lane lane, std::uint32_t offset) {
    if (lane == Lane::boolean) masks_.insert(offset);
    const std::string name = lane == Lane::boolean ? fmt::format("m{}", offset)
                                                   : fmt::format("{}_{}", name_of(lane), offset);
    return variables_.emplace(name, lane).first->first;
  }

  std::string uniform(Lane lane, std::uint32_t offset) {
    const char* scalar = stored_names[static_cast<int>(
        lane == Lane::boolean ? Stored::i32 : static_cast<Stored>(lane))];
    std::string value = fmt::format("read<{}>(frame + {})", scalar, offset);
    for (const auto& [place, bits] : kernel_.constants) {
      if (place.offset != offset) continue;
      value = lane == Lane::boolean ? fmt::format("{}", bits != 0 ? -1 : 0)
                                    : fmt::format("__builtin_bit_cast({}, {:#x}{})", scalar, bits,
                                                  lane == Lane::f32 ? "U" : "UL");
    }
    const std::string name = fmt::format("same{}", offset);
    once_[name] = fmt::format("  const auto {} = all<{}>({});\n", name, vector_of(lane), value);
    return name;
  }

  // That of the active lanes counts as uniform, since the tile is full.
  std::string mask(std::uint32_t offset) {
    if (offset == 0) return "all<Mask>(-1)";
    return masks_.contains(offset) ? variable(Lane::boolean, offset)
                                   : uniform(Lane::boolean, offset);
  }

  std::string address(Field field) {
    const std::string name = fmt::format("row{}", field.source);
    once_[name] = fmt::format("  std::byte* const {} = rows[{}];\n", name, field.source);
    return fmt::format("{0} + i * {1} + {2}, {1}", name, strides_[field.source], field.offset);
  }

  std::string operand(const Instruction& instruction) {
    if (instruction.home == Home::uniform) return uniform(instruction.lane, instruction.operand);
    if (instruction.home == Home::slot) return variable(instruction.lane, instruction.operand);
    return fmt::format("load<{}, {}>({})", vector_of(instruction.lane),
                       stored_name(instruction.field), address(instruction.field));
  }

  // What the instruction gives.
  std::string expression(const Instruction& instruction) {
    const Op op = instruction.op;
    const std::string own = accumulator(instruction.lane);
    const auto logic = [&](std::string_view sign) {
      return fmt::format("{} {} {}", mask(instruction.mask), sign, mask(instruction.operand));
    };
    switch (op) {
      case Op::load: return operand(instruction);
      case Op::entity: return "read<U64>(reinterpret_cast<const std::byte*>(entities + i))";
      case Op::present: return "all<Mask>(-1)";
      case Op::convert: return fmt::format("convert<{}>({})", vector_of(instruction.to), own);
      case Op::both: return logic("&");
      case Op::either: return logic("|");
      case Op::invert: return "~" + mask(instruction.mask);
      case Op::before:
        once_["is_open"] = "  bool is_open = true;\n";
        return fmt::format("before({}, is_open)", mask(instruction.mask));
      default: break;
    }
    if (instruction.lane == Lane::boolean) return logic("==");
    if (instruction.home == Home::none) return fmt::format("{}({})", info_of(op).name, own);
    const std::string other = operand(instruction);
    return fmt::format(
        "{}({}{}, {})", info_of(op).name, op == Op::select ? mask(instruction.mask) + ", " : "",
        instruction.is_reversed ? other : own, instruction.is_reversed ? own : other);
  }

  // As the instructions that it stands for, which leave the accumulator alone.
  std::string update(Instruction instruction) {
    std::string text;
    for (int i = 0; i < instruction.width; ++i) {
      Instruction other = instruction;
      other.field = instruction.from;
      text += fmt::format("{}store<{}>({}, {}({}, multiply({}, {})), {});", i == 0 ? "" : " ",
                          stored_name(instruction.field), address(instruction.field),
                          instruction.is_reversed ? "subtract" : "add", operand(instruction),
                          operand(other), uniform(instruction.lane, instruction.operand), mask(0));
      for (Field* field : {&instruction.field, &instruction.from})
        field->offset += size_of(field->stored);
    }
    return text;
  }

  std::string statement(const Instruction& instruction) {
    const Lane lane = instruction.lane;
    switch (instruction.op) {
      case Op::mark: results_.insert(instruction.mask); return {};
      case Op::update: return update(instruction);

      case Op::end: return {};
      case Op::skip:
        return fmt::format("if (bits({}{}) != 0) {{", instruction.is_reversed ? "~" : "",
                           mask(instruction.mask));
      case Op::keep:
        return fmt::format("{} = {};", variable(lane, instruction.operand), accumulator(lane));
      case Op::store:
        return fmt::format("store<{}>({}, {}, {});", stored_name(instruction.field),
                           address(instruction.field),
                           lane == Lane::boolean ? mask(instruction.other) : accumulator(lane),
                           mask(instruction.mask));
      default: break;
    }
    const std::string value = expression(instruction);
    const bool gives_mask = lane == Lane::boolean || is_comparison(instruction.op);
    return fmt::format(
        "{} = {};",
        gives_mask ? variable(Lane::boolean, instruction.other) : accumulator(instruction.to),
        value);
  }

  const Kernel& kernel_;
  std::span<const std::size_t> strides_;
  std::map<std::string, std::string> once_;  // declarations before the loop, by name
  std::map<std::string, Lane> variables_;
  std::set<std::uint32_t> masks_;    // that the body computes
  std::set<std::uint32_t> results_;  // the masks that are needed afterwards
  std::string body_;
};

}  // namespace

std::optional<std::string> tile_source(const Kernel& kernel, std::span<const std::size_t> strides) {
  return kernel.body.size() <= most_instructions ? Writer(kernel, strides).write() : std::nullopt;
}

}  // namespace magnetar::batch
