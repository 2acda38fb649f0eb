#include "query/runner.hpp"

#include <bit>
#include <set>

#include "magnetar/detail/hash.hpp"

namespace magnetar::batch {
namespace {

std::vector<Source> sources_for(GameWorld& world, const language::Translation& translation) {
  std::vector<Source> sources;
  sources.reserve(translation.sources.size());
  for (const auto [component, need] : translation.sources) {
    sources.push_back({&world.pool_of(*component), need});
  }
  return sources;
}

Id summable(Recipe& recipe, Id value, bool as_float) {
  if (recipe[value].lane == Lane::boolean) {
    value =
        recipe.select(value, recipe.constant(std::int64_t{1}), recipe.constant(std::int64_t{0}));
  }
  return as_float && !is_float(recipe[value].lane) ? recipe.convert(Lane::f64, value) : value;
}

}  // namespace

Value value_of(Lane lane, std::span<const Scalar> lanes) {
  std::array<Value, ValueType::most_lanes> values;
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    values[i] = is_float(lane)      ? Value(std::bit_cast<double>(lanes[i]))
                : lane == Lane::i64 ? Value(static_cast<std::int64_t>(lanes[i]))
                : lane == Lane::u64 ? Value(lanes[i])
                                    : Value(lanes[i] != 0);
  }
  return Value::of_lanes(std::span(values).first(lanes.size()));
}

Runner::Runner(GameWorld& world, language::Translation translation)
    : world_(world),
      translation_(std::move(translation)),
      join_(sources_for(world, translation_)),
      parameters_(translation_.recipe.parameter_names().size()) {}

std::optional<std::size_t> Runner::finish(Recipe& recipe, Purpose purpose) const {
  const language::Lanes& value = translation_.value;
  Id filter = translation_.filter;
  if (purpose == Purpose::store) {
    std::set<std::uint32_t> written;
    for (const auto& [field, stored, name] : translation_.stores) {
      recipe.store(field, stored, filter, name);
      written.insert(field.source);
    }
    for (const std::uint32_t source : written) {
      if (translation_.sources[source].component->is_watched) recipe.mark(source, filter);
    }
  } else if (purpose == Purpose::count || purpose == Purpose::list) {
    if (type() == ValueType{Element::boolean}) {
      filter = filter == Id::none ? value[0] : recipe.apply(Op::both, filter, value[0]);
    }
    if (purpose == Purpose::list) recipe.output(recipe.entity());
  } else {
    for (const Id lane : value) {
      recipe.output(purpose == Purpose::collect ? lane
                                                : summable(recipe, lane, purpose == Purpose::mean));
    }
  }
  return filter == Id::none ? std::nullopt : std::optional(recipe.output(filter));
}

std::string Runner::disassemble() const {
  Recipe recipe = translation_.recipe;
  finish(recipe, type() ? Purpose::collect : Purpose::store);
  return batch::disassemble(Kernel(recipe, translation_.sources.size()), recipe);
}

Job Runner::job_for(Purpose purpose) {
  std::optional<Prepared>& prepared = prepared_[std::to_underlying(purpose)];
  if (!prepared) {
    Recipe recipe = translation_.recipe;
    const std::optional<std::size_t> filter = finish(recipe, purpose);
    prepared.emplace(Kernel(recipe, translation_.sources.size()), filter);
  }
  return {prepared->kernel, join_, parameters_, world_.batch_threads, prepared->filter};
}

void Runner::set_input(std::size_t parameter, const Value& value) {
  for (std::size_t i = 0; i < value.type().width; ++i) {
    const Value lane = value.lane(i);
    parameters_[parameter + i] =
        value.type().element == Element::f64 ? scalar(lane.as_float()) : lane.as_unsigned();
  }
}

void Runner::choose(std::optional<Entity> entity, std::uint64_t first_draw) {
  entity ? join_.take_one(*entity) : join_.take_all();
  if (!translation_.is_random) return;
  parameters_.end()[-2] = detail::hash_combine(world_.seed, maths::bits(world_.ticks));
  parameters_.back() = first_draw;
}

std::size_t Runner::collect(const std::function<void*(std::size_t)>& make_room) {
  return batch::collect(job_for(Purpose::collect), translation_.value.size(), make_room);
}

void Runner::entities(std::vector<Entity>& found) {
  found.clear();
  batch::collect(job_for(Purpose::list), 1, [&](std::size_t count) {
    found.resize(count);
    return found.data();
  });
}

Total Runner::reduce(Statistic statistic) {
  if (statistic == Statistic::count) {
    const std::size_t found = count();
    return {static_cast<std::int64_t>(found), found};
  }
  const bool is_mean = statistic == Statistic::mean;
  std::array<Scalar, ValueType::most_lanes> room{};
  const std::span totals = std::span(room).first(translation_.value.size());
  const std::size_t count = batch::reduce(job_for(is_mean ? Purpose::mean : Purpose::total),
                                          statistic == Statistic::min   ? Reduction::min
                                          : statistic == Statistic::max ? Reduction::max
                                                                        : Reduction::sum,
                                          totals);
  if (is_mean && count != 0) {
    for (Scalar& total : totals)
      total = scalar(std::bit_cast<double>(total) / static_cast<double>(count));
  }
  const Lane lane = translation_.recipe[translation_.value[0]].lane;
  return {value_of(is_mean ? Lane::f64 : lane == Lane::boolean ? Lane::i64 : lane, totals), count};
}

}  // namespace magnetar::batch
