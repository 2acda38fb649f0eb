#include "batch/schedule.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <tuple>

namespace magnetar::batch {
namespace {

std::size_t index_of(Id id) { return static_cast<std::size_t>(id); }

class Regions {
 public:
  static constexpr std::uint32_t unreached = UINT32_MAX;

  explicit Regions(const Recipe& recipe) : recipe_(recipe) {}

  std::uint32_t within(std::uint32_t outer, Id condition, bool holds, int parts_left = 4) {
    const Recipe::Value& test = recipe_[condition];
    if (test.op == Op::constant || all_[outer].depth == deepest) return outer;
    if (test.op == Op::invert) return within(outer, test.a, !holds, parts_left);
    if (test.op == Op::both && holds && parts_left > 0)
      return within(within(outer, test.a, true, parts_left - 1), test.b, true, parts_left - 1);
    const auto [entry, is_new] = known_.try_emplace({outer, condition, holds}, all_.size());
    if (is_new) all_.push_back({outer, all_[outer].depth + 1, condition, holds});
    return entry->second;
  }

  [[nodiscard]] std::uint32_t around(std::uint32_t a, std::uint32_t b) const {
    if (a == unreached) return b;
    while (a != b) {
      std::uint32_t& deeper = all_[a].depth > all_[b].depth ? a : b;
      deeper = all_[deeper].outer;
    }
    return a;
  }

  std::vector<Region> take() { return std::move(all_); }

 private:
  static constexpr std::uint32_t deepest = 32;

  const Recipe& recipe_;
  std::vector<Region> all_{1};
  std::map<std::tuple<std::uint32_t, Id, bool>, std::uint32_t> known_;
};

class Scheduler {
 public:
  explicit Scheduler(const Recipe& recipe)
      : recipe_(recipe), regions_(recipe), facts_(recipe.values().size()) {
    result_.notes.resize(facts_.size());
  }

  Schedule run() && {
    find_uses();
    save_overwritten_loads();
    fuse();
    for (std::uint32_t number = 0; const Recipe::Effect& effect : recipe_.effects()) {
      visit(effect.mask);
      if (!find_update(effect, number)) visit(effect.value);
      visit(saved_[number]);
      const std::uint32_t region =
          effect.op == Op::store ? regions_.within(0, effect.mask, true) : 0;
      result_.items.push_back({Id::none, number++, region});
    }
    result_.regions = regions_.take();
    return std::move(result_);
  }

 private:
  struct Facts {
    std::uint32_t region = Regions::unreached;
    std::uint32_t last_effect = 0;  // that needs it
    std::uint32_t height = 0;
    bool is_visited = false;
  };

  Schedule::Note& note(Id id) { return result_.notes[index_of(id)]; }

  void use(Id id, std::uint32_t region, std::uint32_t effect) {
    if (id == Id::none) return;
    Facts& facts = facts_[index_of(id)];
    ++note(id).uses;
    facts.region = regions_.around(facts.region, region);
    facts.last_effect = std::max(facts.last_effect, effect);
  }

  void find_uses() {
    for (std::uint32_t number = 0; const Recipe::Effect& effect : recipe_.effects()) {
      use(effect.mask, 0, number);
      use(effect.value, effect.op == Op::store ? regions_.within(0, effect.mask, true) : 0, number);
      ++number;
    }
    for (std::size_t i = facts_.size(); i-- > 0;) {
      if (result_.notes[i].uses == 0) continue;
      const Recipe::Value& value = recipe_.values()[i];
      // A call is made only where its own mask says, so that must never be stale.
      if (value.op == Op::call) facts_[i].region = 0;
      const Facts facts = facts_[i];
      const auto arm = [&](bool holds) {
        return value.op == Op::select ? regions_.within(facts.region, value.c, holds)
                                      : facts.region;
      };
      use(value.a, arm(true), facts.last_effect);
      use(value.b, value.op == Op::both ? regions_.within(facts.region, value.a, true) : arm(false),
          facts.last_effect);
      use(value.c, facts.region, facts.last_effect);
    }
    for (std::size_t i = 0; const Recipe::Value& value : recipe_.values()) {
      const auto height = [&](Id id) { return id == Id::none ? 0 : facts_[index_of(id)].height; };
      facts_[i++].height = 1 + std::max({height(value.a), height(value.b), height(value.c)});
    }
  }

  // A field that is needed after it has been stored to is loaded before.
  void save_overwritten_loads() {
    std::map<Field, Id> loads;
    for (std::size_t i = 0; i < facts_.size(); ++i) {
      const Recipe::Value& value = recipe_.values()[i];
      if (result_.notes[i].uses == 0) continue;
      if (value.op == Op::load) loads[value.field] = Id(i);
      if (is_widened_load(Id(i))) loads[recipe_[value.a].field] = Id(i);
    }
    for (std::uint32_t number = 0; const Recipe::Effect& effect : recipe_.effects()) {
      const auto load = effect.op == Op::store ? loads.find(effect.field) : loads.end();
      const bool is_needed_later =
          load != loads.end() && facts_[index_of(load->second)].last_effect > number;
      saved_.push_back(is_needed_later ? load->second : Id::none);
      use(saved_.back(), 0, number++);
    }
  }

  bool is_lone(Id id, Op op) { return recipe_[id].op == op && note(id).uses == 1; }
  bool is_widened_load(Id id) {
    const Recipe::Value& value = recipe_[id];
    return value.op == Op::convert && is_lone(value.a, Op::load) &&
           recipe_[value.a].lane == Lane::f32;
  }
  bool can_be_read_in_place(Id id) {
    return is_lone(id, Op::load) || (note(id).uses == 1 && is_widened_load(id));
  }

  void fuse() {
    for (std::size_t i = 0; i < facts_.size(); ++i) {
      if (result_.notes[i].uses == 0) continue;
      const Recipe::Value& value = recipe_.values()[i];
      if (is_widened_load(Id(i))) note(value.a).is_fused = true;
      if (value.op > Op::multiply || !is_float(value.lane)) continue;
      // Beside a uniform, the field is what the accumulator starts from.
      if (recipe_[value.a].is_uniform || recipe_[value.b].is_uniform) continue;
      if (can_be_read_in_place(value.b)) {
        note(value.b).is_fused = true;
      } else if (can_be_read_in_place(value.a)) {
        note(value.a).is_fused = true;
      }
    }
    for (const Recipe::Effect& effect : recipe_.effects()) {
      if (effect.op != Op::store || effect.field.stored != Stored::f32) continue;
      const Recipe::Value& value = recipe_[effect.value];
      if (is_lone(effect.value, Op::convert) && !value.is_uniform &&
          recipe_[value.a].lane == Lane::f64) {
        note(effect.value).is_fused = true;
      }
    }
  }

  std::optional<Field> field_in_place(Id id) {
    if (!can_be_read_in_place(id)) return std::nullopt;
    return recipe_[id].op == Op::load ? recipe_[id].field : recipe_[recipe_[id].a].field;
  }

  bool find_update(const Recipe::Effect& effect, std::uint32_t number) {
    if (effect.op != Op::store || !recipe_.constant_of(effect.mask) ||
        !is_float(recipe_[effect.value].lane))
      return false;
    const Id total = note(effect.value).is_fused ? recipe_[effect.value].a : effect.value;
    if (!is_lone(total, Op::add) && !is_lone(total, Op::subtract)) return false;
    Recipe::Value sum = recipe_[total];
    if (sum.op == Op::add && recipe_[sum.a].op == Op::multiply) std::swap(sum.a, sum.b);
    if (field_in_place(sum.a) != effect.field || !is_lone(sum.b, Op::multiply)) return false;
    Recipe::Value product = recipe_[sum.b];
    if (recipe_[product.a].is_uniform) std::swap(product.a, product.b);
    const std::optional<Field> from = field_in_place(product.a);
    if (!from || from->stored != effect.field.stored || !recipe_[product.b].is_uniform)
      return false;
    result_.updates[number] = {*from, product.b, sum.op == Op::subtract};
    return true;
  }

  // Conditions come before what they guard. Of two operands the one that took less work comes last,
  // and is then still in the accumulator.
  void visit(Id root) {
    std::vector<std::pair<Id, bool>> stack{{root, false}};
    while (!stack.empty()) {
      const auto [id, is_ready] = stack.back();
      stack.pop_back();
      if (id == Id::none || recipe_[id].is_uniform) continue;
      Facts& facts = facts_[index_of(id)];
      if (is_ready && !note(id).is_fused) result_.items.push_back({id, 0, facts.region});
      if (std::exchange(facts.is_visited, true)) continue;
      Recipe::Value value = recipe_[id];
      if (value.b != Id::none && value.op != Op::both &&
          facts_[index_of(value.a)].height < facts_[index_of(value.b)].height) {
        std::swap(value.a, value.b);
      }
      stack.insert(stack.end(), {{id, true}, {value.b, false}, {value.a, false}, {value.c, false}});
    }
  }

  const Recipe& recipe_;
  Regions regions_;
  std::vector<Facts> facts_;
  std::vector<Id> saved_;  // by effect
  Schedule result_;
};

}  // namespace

Schedule schedule(const Recipe& recipe) { return Scheduler(recipe).run(); }

}  // namespace magnetar::batch
