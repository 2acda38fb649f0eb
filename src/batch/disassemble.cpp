#include <fmt/format.h>

#include <map>

#include "batch/kernel.hpp"

namespace magnetar::batch {
namespace {

std::string text_of(Lane lane, Scalar bits) {
  switch (lane) {
    case Lane::f32:
      return fmt::format("{}", std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
    case Lane::f64: return fmt::format("{}", std::bit_cast<double>(bits));
    case Lane::i64: return fmt::format("{}", static_cast<std::int64_t>(bits));
    case Lane::u64: return fmt::format("{}", bits);
    default: return bits != 0 ? "true" : "false";
  }
}

class Listing {
 public:
  Listing(const Kernel& kernel, const Recipe& recipe) : kernel_(kernel), recipe_(recipe) {}

  std::string write() && {
    for (const auto& [place, bits] : kernel_.constants) {
      if (place.lane == Lane::boolean) {
        names_[place.offset] = text_of(place.lane, bits);
        continue;
      }
      text_ += fmt::format("constant {}: {} = {}\n", name(place.offset, 'c'), name_of(place.lane),
                           text_of(place.lane, bits));
    }
    for (std::size_t i = 0; const Kernel::Place place : kernel_.parameters) {
      names_[place.offset] = recipe_.parameter_names()[i++];
      text_ += fmt::format("input {}: {}\n", names_[place.offset], name_of(place.lane));
    }
    if (kernel_.prologue.size() > 1) part("once", kernel_.prologue);
    part("each tile", kernel_.body);
    for (const Kernel::Place place : kernel_.outputs)
      text_ += fmt::format("output {}: {}\n", names_[place.offset], name_of(place.lane));
    return std::move(text_);
  }

 private:
  const std::string& name(std::uint32_t offset, char letter) {
    const auto [entry, is_new] = names_.try_emplace(offset);
    if (is_new) entry->second = fmt::format("{}{}", letter, counts_[letter]++);
    return entry->second;
  }

  std::string operand(const Instruction& instruction) {
    const Field field = instruction.field;
    if (instruction.home != Home::field)
      return name(instruction.operand, instruction.home == Home::uniform ? 'u' : 's');
    const bool is_record = field.source >= kernel_.sources;
    const std::string owner =
        is_record ? kernel_.calls[field.source - kernel_.sources].name : recipe_.name_of(field);
    if (instruction.op == Op::call || instruction.op == Op::mark || instruction.op == Op::present)
      return is_record ? owner : fmt::format("#{}", field.source);
    return fmt::format("{} [{} at {}]", owner, name_of(field.stored), field.offset);
  }

  std::string operands(const Instruction& instruction) {
    const Op op = instruction.op;
    const auto mask = [&](std::uint32_t offset) { return name(offset, 'm'); };
    if (op == Op::skip) {
      return fmt::format("{} unless any is {}{}", instruction.other,
                         instruction.is_reversed ? "not " : "", mask(instruction.mask));
    }
    if (op == Op::update) {
      return fmt::format("{} {}= {} * {}, {} wide", operand(instruction),
                         instruction.is_reversed ? '-' : '+', recipe_.name_of(instruction.from),
                         name(instruction.operand, 'u'), instruction.width);
    }
    if (op == Op::convert) return fmt::format("to {}", name_of(instruction.to));
    std::string text;
    if (instruction.home != Home::none) {
      if (op != Op::entity) text = operand(instruction);
      if (op <= Op::select) text = instruction.is_reversed ? text + ", acc" : "acc, " + text;
      if (instruction.mask != 0 && mask(instruction.mask) != "true")
        text += " where " + mask(instruction.mask);
    } else if (is_transcendental(op) && instruction.mask != 0) {
      text = (instruction.is_reversed ? "where not " : "where ") + mask(instruction.mask);
    } else if (instruction.lane == Lane::boolean) {
      text = mask(instruction.mask);
      if (info_of(op).operands == 2) text += ", " + mask(instruction.operand);
    }
    if (instruction.other == 0) return text;
    return text + (op == Op::store ? " from " : " -> ") + mask(instruction.other);
  }

  void part(std::string_view heading, std::span<const Instruction> code) {
    text_ += fmt::format("{}:\n", heading);
    for (const Instruction& instruction : code.first(code.size() - 1)) {
      std::string word(info_of(instruction.op).name);
      if (instruction.op <= Op::result || instruction.op == Op::store ||
          instruction.op == Op::keep || instruction.op == Op::update)
        word += fmt::format(".{}", name_of(instruction.lane));
      const std::string rest = operands(instruction);
      text_ +=
          rest.empty() ? fmt::format("  {}\n", word) : fmt::format("  {:<15} {}\n", word, rest);
    }
  }

  const Kernel& kernel_;
  const Recipe& recipe_;
  std::map<std::uint32_t, std::string> names_;
  std::map<char, int> counts_;
  std::string text_;
};

}  // namespace

std::string disassemble(const Kernel& kernel, const Recipe& recipe) {
  return Listing(kernel, recipe).write();
}

}  // namespace magnetar::batch
