// From a schedule to instructions, and then from values to their places in the frame.

#include "batch/kernel.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "batch/frame.hpp"
#include "batch/prefetches.hpp"
#include "batch/schedule.hpp"

namespace magnetar::batch {
namespace {

// An instruction whose places are still values.
struct Draft {
  Instruction instruction;
  Id operand = Id::none;
  Id mask = Id::none;
  Id other = Id::none;
  Id gives = Id::none;  // in the accumulator
  std::optional<std::size_t> output;
};

// In cycles for a tile, roughly. A skip takes a few, and many more when it is mispredicted.
constexpr int least_skipped_cost = 20;

int cost_of(const Instruction& instruction) {
  const Op op = instruction.op;
  if (op == Op::skip || op == Op::end) return 0;
  if (instruction.lane == Lane::boolean && instruction.home == Home::none) return 3;
  // A store has a test of its own.
  if (instruction.home == Home::field) return op == Op::store || op == Op::mark ? 4 : 20;
  const bool is_slow = is_transcendental(op) || op == Op::sqrt || op == Op::divide ||
                       op == Op::modulo || op == Op::pow || op == Op::atan2 || op == Op::mix;
  return is_slow ? least_skipped_cost : 6;
}

class Compiler {
 public:
  Compiler(const Recipe& recipe, Kernel& kernel)
      : recipe_(recipe),
        schedule_(schedule(recipe)),
        kernel_(kernel),
        places_(recipe.values().size()) {}

  void run() {
    for (std::size_t i = 0; i < places_.size(); ++i) {
      const Recipe::Value& value = recipe_.values()[i];
      const bool is_given = value.op == Op::constant || value.op == Op::parameter;
      if (value.is_uniform && !is_given && schedule_.notes[i].uses != 0) compute(Id(i));
    }
    const std::vector<Draft> prologue = std::exchange(drafts_, {});
    accumulator_ = Id::none;
    add_items(schedule_.items, 0);
    place_uniforms_and_masks();
    kernel_.rows = take((kernel_.sources + kernel_.calls.size()) * sizeof(Row));
    kernel_.prologue = finish(prologue);
    kernel_.body = finish(drafts_);
    for (const Call& call : kernel_.calls)
      kernel_.records.push_back(take(call.record_size * tile_length));
    // A lane with no instance reads the frame instead.
    kernel_.frame_size =
        std::max<std::uint32_t>(kernel_.frame_size, farthest_field_ + sizeof(Scalar));
    take(0);
  }

 private:
  struct Place {
    std::uint32_t offset = 0;
    bool is_kept = false;
    std::size_t last_read = 0;
  };

  Place& place(Id id) { return places_[static_cast<std::size_t>(id)]; }

  [[nodiscard]] Field field_of(const Recipe::Value& value) const {
    if (value.op == Op::convert) return recipe_[value.a].field;
    if (value.op == Op::load) return value.field;
    return {static_cast<std::uint32_t>(kernel_.sources + value.detail), value.field.offset,
            value.field.stored};
  }

  Draft& add(Op op, Lane lane) { return drafts_.emplace_back(Instruction{op, lane, lane}); }

  Draft& add_with(Op op, Id operand) {
    const Recipe::Value& value = recipe_[operand];
    Draft& draft = add(op, value.lane);
    if (schedule_[operand].is_fused) {
      draft.instruction.home = Home::field;
      draft.instruction.field = field_of(value);
    } else {
      draft.instruction.home = value.is_uniform ? Home::uniform : Home::slot;
      draft.operand = operand;
      place(operand).is_kept = true;
    }
    return draft;
  }

  Draft& add_with(Op op, Lane lane, Field field) {
    Draft& draft = add(op, lane);
    draft.instruction.home = Home::field;
    draft.instruction.field = field;
    return draft;
  }

  void fetch(Id id) {
    if (std::exchange(accumulator_, id) != id) add_with(Op::load, id);
  }

  Draft& add_binary(const Recipe::Value& value) {
    const bool is_reversed = accumulator_ != value.a && !schedule_[value.b].is_fused &&
                             (accumulator_ == value.b || schedule_[value.a].is_fused);
    fetch(is_reversed ? value.b : value.a);
    Draft& draft = add_with(value.op, is_reversed ? value.a : value.b);
    draft.instruction.is_reversed = is_reversed;
    return draft;
  }

  void add_store(Field field, Id value, Id mask) {
    const Id source = schedule_[value].is_fused ? recipe_[value].a : value;
    const Lane lane = recipe_[source].lane;
    if (lane != Lane::boolean) fetch(source);
    Draft& draft = add_with(Op::store, lane, field);
    draft.mask = mask;
    if (lane == Lane::boolean) draft.other = source;
  }

  void compute_mask(Id id, const Recipe::Value& value) {
    if (value.op == Op::load || value.op == Op::result) {
      add_with(Op::load, value.lane, field_of(value));
    } else if (value.op == Op::present) {
      add_with(Op::present, value.lane, value.field);
    } else if (value.op == Op::call) {
      add_with(Op::call, value.lane, field_of(value)).mask = value.a;
    } else if (recipe_[value.a].lane != Lane::boolean) {
      add_binary(value);
    } else {
      add(value.op, value.lane).mask = value.a;
      drafts_.back().operand = value.b;
    }
    drafts_.back().other = id;
  }

  void compute(Id id, const Region& region = {}) {
    const Recipe::Value& value = recipe_[id];
    if (value.op == Op::argument) return add_store(field_of(value), value.a, Id::none);
    if (value.lane == Lane::boolean) return compute_mask(id, value);
    if (value.op == Op::load || value.op == Op::result ||
        (value.op == Op::convert && schedule_[value.a].is_fused)) {
      add_with(Op::load, value.lane, field_of(value));
    } else if (value.op == Op::entity) {
      add_with(Op::entity, value.lane, {});
    } else if (value.b == Id::none) {
      fetch(value.a);
      Draft& draft = add(value.op, recipe_[value.a].lane);
      draft.instruction.to = value.lane;
      if (is_transcendental(value.op) && region.depth != 0) {
        draft.mask = region.condition;
        draft.instruction.is_reversed = !region.holds;
      }
    } else {
      add_binary(value).mask = value.c;
    }
    drafts_.back().gives = accumulator_ = id;
  }

  // One that goes on where the last left off joins it.
  void add_update(Field field, const Schedule::Update& update) {
    constexpr std::uint8_t widest = 4;
    if (!drafts_.empty() && drafts_.back().instruction.op == Op::update &&
        drafts_.back().operand == update.factor) {
      Instruction& last = drafts_.back().instruction;
      const auto after = [&](Field first) {
        return Field{first.source,
                     static_cast<std::uint32_t>(first.offset + last.width * size_of(first.stored)),
                     first.stored};
      };
      if (after(last.field) == field && after(last.from) == update.from &&
          last.is_reversed == update.subtracts && last.width < widest) {
        ++last.width;
        return;
      }
    }
    Draft& draft = add_with(Op::update, recipe_[update.factor].lane, field);
    draft.operand = update.factor;
    draft.instruction.from = update.from;
    draft.instruction.is_reversed = update.subtracts;
  }

  void perform(std::uint32_t number) {
    const Recipe::Effect& effect = recipe_.effects()[number];
    if (const auto update = schedule_.updates.find(number); update != schedule_.updates.end())
      return add_update(effect.field, update->second);
    if (effect.op == Op::store) return add_store(effect.field, effect.value, effect.mask);
    if (effect.op == Op::mark) {
      add_with(Op::mark, Lane::boolean, effect.field).mask = effect.mask;
      return;
    }
    const Lane lane = recipe_[effect.value].lane;
    if (lane != Lane::boolean) {
      fetch(effect.value);
      add(Op::keep, lane).output = outputs_.size();
    }
    outputs_.push_back(effect.value);
  }

  // The items all lie within one region of that depth.
  void add_items(std::span<const Schedule::Item> items, std::uint32_t depth) {
    const auto inner_of = [&](const Schedule::Item& item) {
      std::uint32_t region = item.region;
      while (schedule_.regions[region].depth > depth + 1) region = schedule_.regions[region].outer;
      return region;
    };
    while (!items.empty()) {
      const std::uint32_t inner = inner_of(items[0]);
      std::size_t count = 1;
      if (schedule_.regions[inner].depth == depth) {
        items[0].value != Id::none ? compute(items[0].value, schedule_.regions[inner])
                                   : perform(items[0].effect);
      } else {
        while (count < items.size() && inner_of(items[count]) == inner) ++count;
        add_guarded(items.first(count), schedule_.regions[inner]);
      }
      items = items.subspan(count);
    }
  }

  void add_guarded(std::span<const Schedule::Item> items, const Region& guard) {
    const Id before = accumulator_;
    const auto start = std::ssize(drafts_);
    add_items(items, guard.depth);
    int cost = 0;
    for (const Draft& draft : drafts_ | std::views::drop(start)) cost += cost_of(draft.instruction);
    // Around nothing but another skip, it would save one instruction at the most.
    const bool is_all_guarded = std::ranges::all_of(items, [&](const Schedule::Item& item) {
      return item.region == items[0].region && schedule_.regions[item.region].depth > guard.depth;
    });
    if (cost < least_skipped_cost || is_all_guarded) return;
    drafts_.insert(
        drafts_.begin() + start,
        {.instruction = {.op = Op::skip, .is_reversed = !guard.holds}, .mask = guard.condition});
    add(Op::end, Lane::boolean);
    // After a skip it holds what it did before, which does no harm only in place of what is
    // guarded.
    if (accumulator_ != before &&
        !std::ranges::contains(items, accumulator_, &Schedule::Item::value))
      accumulator_ = Id::none;
  }

  std::uint32_t take(std::size_t size, std::size_t alignment = frame_alignment) {
    const auto offset =
        static_cast<std::uint32_t>(__builtin_align_up(kernel_.frame_size, alignment));
    kernel_.frame_size = static_cast<std::uint32_t>(offset + size);
    return offset;
  }

  void place_uniforms_and_masks() {
    take(sizeof(FrameHeader));
    kernel_.parameters.resize(recipe_.parameter_names().size());
    for (std::size_t i = 0; i < places_.size(); ++i) {
      const Recipe::Value& value = recipe_.values()[i];
      if (schedule_.notes[i].uses == 0 && value.op != Op::parameter) continue;
      if (!value.is_uniform && value.lane != Lane::boolean) continue;
      const Kernel::Place where{value.lane,
                                places_[i].offset = take(sizeof(Scalar), sizeof(Scalar))};
      if (value.op == Op::constant) kernel_.constants.emplace_back(where, value.detail);
      if (value.op == Op::parameter) kernel_.parameters[value.detail] = where;
      places_[i].is_kept = true;
    }
    kernel_.uniform_size = kernel_.frame_size;
    for (const Id id : outputs_) {
      const Lane lane = recipe_[id].lane;
      kernel_.outputs.push_back({lane, lane == Lane::boolean ? place(id).offset : take(slot_size)});
    }
  }

  // Values take turns in the slots, so that few of them crowd the cache.
  Instruction keep(Id id) {
    const Recipe::Value& value = recipe_[id];
    if (!value.is_uniform) {
      if (vacant_.empty()) vacant_.push_back(take(slot_size));
      place(id).offset = vacant_.back();
      vacant_.pop_back();
    }
    return {Op::keep, value.lane,      value.lane, value.is_uniform ? Home::uniform : Home::slot,
            false,    place(id).offset};
  }

  std::vector<Instruction> finish(std::span<const Draft> drafts) {
    for (std::size_t i = 0; i < drafts.size(); ++i) {
      if (drafts[i].operand != Id::none) place(drafts[i].operand).last_read = i;
    }
    std::vector<Instruction> code;
    std::vector<std::size_t> skips;
    for (std::size_t i = 0; i < drafts.size(); ++i) {
      const Draft& draft = drafts[i];
      if (draft.instruction.op == Op::end) {
        code[skips.back()].other = static_cast<std::uint32_t>(code.size() - skips.back() - 1);
        skips.pop_back();
        continue;
      }
      if (draft.instruction.op == Op::skip) skips.push_back(code.size());
      // With no mask it gets that of the active lanes, which starts the frame.
      const auto offset_of = [&](Id id) { return id == Id::none ? 0 : place(id).offset; };
      Instruction& instruction = code.emplace_back(draft.instruction);
      instruction.operand = offset_of(draft.operand);
      instruction.mask = offset_of(draft.mask);
      if (draft.other != Id::none) instruction.other = offset_of(draft.other);
      farthest_field_ = std::max(farthest_field_, instruction.field.offset);
      if (instruction.home == Home::slot && place(draft.operand).last_read == i)
        vacant_.push_back(instruction.operand);
      if (draft.output) {
        instruction.home = Home::slot;
        instruction.operand = kernel_.outputs[*draft.output].offset;
      }
      if (draft.gives != Id::none && place(draft.gives).is_kept) code.push_back(keep(draft.gives));
    }
    code.emplace_back();
    return code;
  }

  const Recipe& recipe_;
  const Schedule schedule_;
  Kernel& kernel_;
  std::vector<Place> places_;
  std::vector<Draft> drafts_;  // an `end` among them is where a skip lands
  std::vector<Id> outputs_;
  std::vector<std::uint32_t> vacant_;
  Id accumulator_ = Id::none;
  std::uint32_t farthest_field_ = 0;
};

}  // namespace

Kernel::Kernel(const Recipe& recipe, std::size_t source_count)
    : calls(std::from_range, recipe.calls()), sources(source_count) {
  Compiler(recipe, *this).run();
  const auto linked = [&](auto&& part) {
    const auto step_of = [&](const Instruction& instruction) { return link(instruction, *this); };
    return std::vector<Step>(std::from_range, part | std::views::transform(step_of));
  };
  const auto is_mark = [](const Instruction& next) {
    return next.op == Op::mark || next.op == Op::end;
  };
  threaded = {linked(prologue), linked(body), linked(with_prefetches(body, sources)),
              linked(body | std::views::filter(is_mark))};
}

Kernel::Kernel(Kernel&&) noexcept = default;
Kernel& Kernel::operator=(Kernel&&) noexcept = default;
Kernel::~Kernel() = default;

}  // namespace magnetar::batch
