#include <fmt/format.h>

#include <algorithm>

#include "blueprint/vectorize/translator.hpp"
#include "magnetar/detail/arithmetic.hpp"

namespace magnetar::vectorize {
namespace {

using batch::Op;

constexpr std::size_t most_instructions = 4000;
constexpr std::size_t most_values = 20'000;
constexpr int deepest_inlining = 32;
constexpr std::size_t most_rolled = 16;  // since each means starting again

std::string endless() {
  return fmt::format("goes round a loop that is not known to take at most {} short turns",
                     most_turns);
}

std::unexpected<std::vector<Obstacle>> refusal(Location where, std::string reason) {
  return std::unexpected(std::vector<Obstacle>{{std::move(where), std::move(reason)}});
}

}  // namespace

void Translator::hand_over(Id where, std::string reason) {
  const Id mask = recipe_.apply(Op::both, path_.mask, where);
  if (recipe_.constant_of(mask) == batch::scalar(false)) return;
  handed_over_ = recipe_.apply(Op::either, handed_over_, mask);
  if (reason.empty()) return;
  Obstacle obstacle{location_of(frame_->owner, instruction_->site), std::move(reason)};
  if (!std::ranges::contains(plan_.hand_overs, obstacle))
    plan_.hand_overs.push_back(std::move(obstacle));
}

Id Translator::sound_lanes() {
  return recipe_.apply(Op::both, path_.mask, recipe_.apply(Op::invert, handed_over_));
}

bool Translator::follow_call() {
  const Frame& caller = *frame_;
  const bool is_on_other = instruction_->op == ir::Op::call_on;
  const auto [type, index] = caller.owner.symbols.functions[operand(0).index];
  const ir::Class* owner = type == caller.owner.type ? &caller.owner : find_class_(*type);
  const Place instance = is_on_other ? place_of(2) : Place{Place::Kind::source, caller.self};
  if (owner == nullptr || instance.kind != Place::Kind::source)
    throw Unsupported{"calls a function of another entity"};
  int levels = 0;
  for (const Frame* outer = &caller; outer != nullptr; outer = outer->caller) {
    if (&outer->function == &owner->functions[index]) throw Unsupported{"is a recursive call"};
    if (++levels == deepest_inlining) throw Unsupported{"is a call that is nested too deep"};
  }

  const std::span arguments = std::span(instruction_->operands).subspan(is_on_other ? 4 : 2);
  const std::size_t params = type->functions[index].params.size();
  const Frame callee{
      *owner,
      owner->functions[index],
      ir::scope_of(*owner, index),
      register_count_,
      instance.root,
      caller.depth + static_cast<int>(*caller.owner.symbols.integer_of(operand(1))) + 1,
      &caller,
      arguments.subspan(params)};
  for (std::uint32_t i = 0; i < params; ++i)
    copy(callee, {ir::Space::reg, ir::Access::write, i}, caller, arguments[i]);
  ++plan_.steps;
  const bool returns = follow(callee);
  frame_ = &caller;
  std::erase_if(path_.registers,
                [&](const auto& cell) { return cell.first.first >= callee.first_register; });
  std::erase_if(path_.places,
                [&](const auto& cell) { return cell.first >= callee.first_register; });
  register_count_ = callee.first_register;
  return returns;
}

bool Translator::follow_instruction(const ir::Instruction& instruction) {
  switch (instruction.op) {
    case ir::Op::call:
    case ir::Op::call_on: return follow_call();
    case ir::Op::enter:
      plan_.depth = std::max(
          plan_.depth,
          frame_->depth + static_cast<int>(*frame_->owner.symbols.integer_of(operand(0))) + 1);
      [[fallthrough]];
    case ir::Op::step: ++plan_.steps; return true;
    default: compute(); return true;
  }
}

void Translator::leave() {
  for (std::size_t i = 0; i < frame_->results.size(); ++i)
    copy(*frame_->caller, frame_->results[i], *frame_, operand(i));
}

void Translator::end_block(const ir::Instruction& ending, Worklist& work) {
  if (ending.op == ir::Op::leave) {
    leave();
    return work.left ? work.left->join(path_, recipe_) : void(work.left = std::move(path_));
  }
  Id condition = recipe_.constant(true);
  if (ending.op == ir::Op::branch) condition = read_one(0);
  if (ending.op == ir::Op::advance) {
    const auto known = [&](std::size_t i) {
      const auto bits = recipe_.constant_of(read_one(i));
      if (!bits) throw Unsupported{endless()};
      return static_cast<std::int64_t>(*bits);
    };
    std::int64_t index = known(0);
    condition = recipe_.constant(maths::advance(index, known(1), known(2)));
    write(0, {recipe_.constant(index)});
  }
  work.parts_here() = !recipe_.constant_of(condition);
  if (ending.targets.size() > 1)
    go_on(ending.targets[1], recipe_.apply(Op::invert, condition), work);
  go_on(ending.targets[0], condition, work);
}

// A loop is unrolled only if all instances agree on when it is over, though some may break out.
void Translator::go_on(ir::BlockId target, Id condition, Worklist& work) {
  const Id mask = recipe_.apply(Op::both, path_.mask, condition);
  if (recipe_.constant_of(mask) == batch::scalar(false)) return;
  if (work.goes_back(target)) {
    const Loop loop{&frame_->function, target};
    const bool is_counted = instruction_->op == ir::Op::advance;
    if (rolled_.contains(loop) || (!is_counted && (work.parts_here() || work.parts_at(target))))
      return hand_over(condition, endless());
    turns_.try_emplace(loop, followed_, followed_).first->second.second = followed_;
  }
  Path taken = path_;
  taken.mask = mask;
  work.add(target, std::move(taken));
}

// The loop whose turns took the most room, if they took enough to matter.
TooLong Translator::find_longest() const {
  const auto length = [](const auto& loop) { return loop.second.second - loop.second.first; };
  const auto longest = std::ranges::max_element(turns_, {}, length);
  return longest != turns_.end() && length(*longest) >= followed_ / 8 ? TooLong{longest->first}
                                                                      : TooLong{};
}

bool Translator::follow(const Frame& frame) {
  register_count_ += static_cast<std::uint32_t>(frame.function.registers.size());
  plan_.depth = std::max(plan_.depth, frame.depth);
  if (frame.function.blocks.size() > most_instructions) throw TooLong{};
  Worklist work(frame.function, recipe_);
  work.add(0, std::move(path_));
  while (const std::optional<ir::BlockId> block = work.take(path_)) {
    try {
      for (const ir::Instruction& instruction : frame.function.blocks[*block].code) {
        frame_ = &frame;
        instruction_ = &instruction;
        if (++followed_ > most_instructions || recipe_.values().size() > most_values)
          throw find_longest();
        if (ir::ends_block(instruction.op)) {
          end_block(instruction, work);
        } else if (!follow_instruction(instruction)) {
          break;
        }
      }
    } catch (Unsupported& unsupported) {
      hand_over(recipe_.constant(true), std::move(unsupported.reason));
    }
  }
  path_ = work.left.value_or(Path());
  return work.left.has_value();
}

// A field that only a branch writes is stored only where that was taken, and not even loaded.
void Translator::store_results(batch::Recipe& recipe, Op finishes) const {
  const Id is_finished = recipe.apply(finishes, handed_over_);
  recipe.output(handed_over_);
  for (auto [field, value] : path_.fields) {
    const Id original = recipe.load(field);
    if (value == original) continue;
    Id mask = is_finished;
    for (auto choice = recipe[value];
         choice.op == Op::select && (choice.a == original || choice.b == original);
         choice = recipe[value]) {
      const bool is_written_if_true = choice.b == original;
      mask = recipe.apply(Op::both, mask,
                          is_written_if_true ? choice.c : recipe.apply(Op::invert, choice.c));
      value = is_written_if_true ? choice.a : choice.b;
    }
    // An instance that lacks the component has written nothing, and has nowhere to put that.
    if (field.source != 0 && !plan_.sources[field.source].component->is_on_every_entity)
      mask = recipe.apply(Op::both, recipe.present(field.source), mask);
    recipe.store(field, value, mask);
  }
  for (const auto [source, is_marked] : path_.marks)
    recipe.mark(source, recipe.apply(Op::both, is_finished, is_marked));
}

void Translator::note_conflicts() {
  for (Lookup& lookup : plan_.surroundings->lookups) {
    lookup.reads_what_is_written =
        std::ranges::any_of(plan_.sources, [&](const TickPlan::Source& source) {
          return are_related(*source.component, *lookup.component) &&
                 std::ranges::find_first_of(source.written, lookup.read) != source.written.end();
        });
    const Obstacle obstacle{lookup.where,
                            "reads what this tick writes, if its target has this class too"};
    if (lookup.reads_what_is_written && !std::ranges::contains(plan_.hand_overs, obstacle))
      plan_.hand_overs.push_back(obstacle);
  }
}

Planned Translator::run(const ir::Class& compiled, std::size_t function) && {
  plan_.sources.push_back({compiled.type});
  path_.mask = recipe_.constant(true);
  path_.registers[{0, 0}] = recipe_.parameter(batch::Lane::f64, "delta_time");
  if (!follow({compiled, compiled.functions[function], ir::scope_of(compiled, function)}))
    return std::unexpected(std::move(plan_.hand_overs));
  note_conflicts();
  plan_.recipe_in_turn = recipe_;
  store_results(recipe_, Op::invert);
  store_results(plan_.recipe_in_turn, Op::before);
  return std::move(plan_);
}

Planned plan_tick(const ir::Class& compiled, std::size_t function, const FindClass& find_class) {
  if (compiled.type->functions[function].may_wait) {
    for (const Request& request : compiled.symbols.requests) {
      const auto is_served = [&](const ir::Block& block) {
        return std::ranges::any_of(block.code, [&](const ir::Instruction& instruction) {
          return instruction.op == ir::Op::serve &&
                 &compiled.symbols.requests[instruction.operands[0].index] == &request;
        });
      };
      if (request.is_point() && std::ranges::any_of(compiled.functions[function].blocks, is_served))
        return refusal(location_of(compiled, request.site), "may wait");
    }
    return refusal({compiled.file}, "may wait");
  }
  for (std::set<Loop> rolled;;) {
    try {
      return Translator(find_class, rolled).run(compiled, function);
    } catch (const TooLong& too_long) {
      if (!too_long.loop || !rolled.insert(*too_long.loop).second || rolled.size() > most_rolled)
        return refusal({compiled.file},
                       fmt::format("takes more than {} operations", most_instructions));
    }
  }
}

Location location_of(const ir::Class& compiled, std::uint32_t site) {
  Location where = compiled.symbols.sites[site];
  if (where.file.empty()) where.file = compiled.file;
  return where;
}

}  // namespace magnetar::vectorize
