#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "blueprint/ir/dominance.hpp"
#include "blueprint/vectorize/translator.hpp"
#include "magnetar/detail/arithmetic.hpp"

namespace magnetar::vectorize {
namespace {

using batch::Op;

constexpr std::size_t most_turns = 32;
constexpr std::size_t most_instructions = 4000;
constexpr std::size_t most_values = 20'000;
constexpr int deepest_inlining = 32;

}  // namespace

// The paths that have yet to go on, each at the start of a block. One waits while another may still
// come to join it.
class Translator::Worklist {
 public:
  Worklist(const ir::Function& function, batch::Recipe& recipe)
      : function_(function),
        recipe_(recipe),
        successors_(ir::successors_of(function)),
        blocks_(function.blocks.size()) {
    for (std::size_t rank = 0; const ir::BlockId id : ir::forward_order(successors_))
      blocks_[id].rank = rank++;
  }

  // Takes the path with the mask narrowed to where the condition holds.
  void add(ir::BlockId target, Path path, Id condition) {
    path.mask = recipe_.apply(Op::both, path.mask, condition);
    if (recipe_.constant_of(path.mask) == batch::scalar(false)) return;
    const bool goes_back = target != 0 && blocks_[target].rank <= blocks_[current_].rank;
    if (goes_back) turned = {&function_, target};
    if (goes_back && ++blocks_[target].turns >= most_turns) throw TooLong{turned};
    if (!goes_back) blocks_[target].turns = 0;
    const auto waiting = std::ranges::find(waiting_, target, &Waiting::block);
    if (waiting == waiting_.end()) {
      waiting_.push_back({target, turn_ + (goes_back ? 1 : 0), std::move(path)});
    } else {
      waiting->path.join(path, recipe_);
    }
  }

  // What follows a loop reaches fewer blocks than the loop does, and so waits for its last turn.
  std::optional<ir::BlockId> take(Path& path) {
    if (waiting_.empty()) return std::nullopt;
    const auto next = std::ranges::min_element(waiting_, {}, [&](const Waiting& waiting) {
      return std::tuple(~reach_of(waiting.block), waiting.turn, blocks_[waiting.block].rank);
    });
    path = std::move(next->path);
    turn_ = next->turn;
    current_ = next->block;
    waiting_.erase(next);
    return current_;
  }

  std::optional<Loop> turned;
  std::optional<Path> left;  // the function

 private:
  struct Block {
    std::size_t rank = 0;
    std::size_t reach = 0;
    std::size_t turns = 0;
  };
  struct Waiting {
    ir::BlockId block;
    std::size_t turn;
    Path path;
  };

  std::size_t reach_of(ir::BlockId start) {
    if (blocks_[start].reach != 0) return blocks_[start].reach;
    std::vector<bool> is_reached(blocks_.size());
    std::vector<ir::BlockId> reached{start};
    is_reached[start] = true;
    for (std::size_t i = 0; i < reached.size(); ++i) {
      for (const ir::BlockId next : successors_[reached[i]]) {
        if (!is_reached[next]) reached.push_back(next);
        is_reached[next] = true;
      }
    }
    return blocks_[start].reach = reached.size();
  }

  const ir::Function& function_;
  batch::Recipe& recipe_;
  ir::Edges successors_;
  std::vector<Block> blocks_;
  std::vector<Waiting> waiting_;
  ir::BlockId current_ = 0;
  std::size_t turn_ = 0;
};

void Translator::hand_over(Id where, std::string reason) {
  const Id mask = recipe_.apply(Op::both, path_.mask, where);
  if (recipe_.constant_of(mask) == batch::scalar(false)) return;
  handed_over_ = recipe_.apply(Op::either, handed_over_, mask);
  if (reason.empty()) return;
  last_obstacle_ = {location_of(frame_->owner, instruction_->site), std::move(reason)};
  if (!std::ranges::contains(plan_.hand_overs, *last_obstacle_))
    plan_.hand_overs.push_back(*last_obstacle_);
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
      if (!bits) throw TooLong{Loop{&frame_->function, ending.targets[0]}};
      return static_cast<std::int64_t>(*bits);
    };
    std::int64_t index = known(0);
    condition = recipe_.constant(maths::advance(index, known(1), known(2)));
    write(0, {recipe_.constant(index)});
  }
  if (ending.targets.size() > 1)
    work.add(ending.targets[1], path_, recipe_.apply(Op::invert, condition));
  work.add(ending.targets[0], std::move(path_), condition);
  if (work.turned) last_loop_ = work.turned;
}

bool Translator::follow(const Frame& frame) {
  register_count_ += static_cast<std::uint32_t>(frame.function.registers.size());
  plan_.depth = std::max(plan_.depth, frame.depth);
  if (frame.function.blocks.size() > most_instructions) throw TooLong{};
  Worklist work(frame.function, recipe_);
  work.add(0, std::move(path_), recipe_.constant(true));
  while (const std::optional<ir::BlockId> block = work.take(path_)) {
    try {
      for (const ir::Instruction& instruction : frame.function.blocks[*block].code) {
        frame_ = &frame;
        instruction_ = &instruction;
        if (rolled_.contains({&frame.function, *block}))
          throw Unsupported{fmt::format(
              "is in a loop that is not known to take at most {} short turns", most_turns)};
        if (++followed_ > most_instructions || recipe_.values().size() > most_values)
          throw TooLong{last_loop_};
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

std::expected<TickPlan, Obstacle> Translator::run(const ir::Class& compiled,
                                                  std::size_t function) && {
  plan_.sources.push_back({compiled.type});
  path_.mask = recipe_.constant(true);
  path_.registers[{0, 0}] = recipe_.parameter(batch::Lane::f64, "delta_time");
  if (!follow({compiled, compiled.functions[function], ir::scope_of(compiled, function)}))
    return std::unexpected(
        last_obstacle_.value_or(Obstacle{{compiled.file}, "always ends in an error"}));
  plan_.recipe_in_turn = recipe_;
  store_results(recipe_, Op::invert);
  store_results(plan_.recipe_in_turn, Op::before);
  return std::move(plan_);
}

std::expected<TickPlan, Obstacle> plan_tick(const ir::Class& compiled, std::size_t function,
                                            const FindClass& find_class) {
  if (compiled.type->functions[function].may_wait) {
    for (const Request& request : compiled.symbols.requests) {
      const auto is_served = [&](const ir::Block& block) {
        return std::ranges::any_of(block.code, [&](const ir::Instruction& instruction) {
          return instruction.op == ir::Op::serve &&
                 &compiled.symbols.requests[instruction.operands[0].index] == &request;
        });
      };
      if (request.is_point() && std::ranges::any_of(compiled.functions[function].blocks, is_served))
        return std::unexpected(Obstacle{location_of(compiled, request.site), "may wait"});
    }
    return std::unexpected(Obstacle{{compiled.file}, "may wait"});
  }
  for (std::set<Loop> rolled;;) {
    try {
      return Translator(find_class, rolled).run(compiled, function);
    } catch (const TooLong& too_long) {
      if (!too_long.loop || !rolled.insert(*too_long.loop).second)
        return std::unexpected(Obstacle{
            {compiled.file}, fmt::format("takes more than {} operations", most_instructions)});
    }
  }
}

std::optional<std::size_t> find_tick(const TypeInfo& type) {
  for (const FunctionInfo& function : type.functions) {
    if (function.engine_event != nullptr && function.engine_event->name == "on_tick")
      return type.find_engine_event(*function.engine_event);
  }
  return std::nullopt;
}

Location location_of(const ir::Class& compiled, std::uint32_t site) {
  Location where = compiled.symbols.sites[site];
  if (where.file.empty()) where.file = compiled.file;
  return where;
}

}  // namespace magnetar::vectorize
