#include "batch/join.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <utility>

#include "batch/frame.hpp"
#include "batch/scratch.hpp"

namespace magnetar::batch {
namespace {

using detail::Mark;
using detail::PoolView;
using Spot = Join::Spot;

constexpr std::size_t taken_all = SIZE_MAX;
constexpr std::size_t taken_one = SIZE_MAX - 1;

const PoolView& member_of(const PoolView& pool, std::size_t member) {
  return *(member == 0 ? &pool : pool.descendants[member - 1]);
}

// Of the pool and its first descendants.
std::size_t count_in(const PoolView& pool, std::size_t members) {
  std::size_t count = 0;
  for (std::size_t member = 0; member < members; ++member) count += member_of(pool, member).count;
  return count;
}

std::size_t family_count(const PoolView& pool) { return count_in(pool, pool.descendant_count + 1); }

bool is_any_leaving(const Mark* marks) {
  static constexpr std::array<Mark, tile_length> clear{};
  return std::memcmp(marks, clear.data(), tile_length) != 0;
}

}  // namespace

// Looks up a block of the leader's entities at a time, and packs those that belong into tiles.
class Join::Search {
 public:
  Search(const Join& join, std::vector<Spot>& tiles)
      : join_(join),
        tiles_(tiles),
        scratch_(join.sources_.size() * sizeof(Column)),
        columns_(reinterpret_cast<Column*>(scratch_.data()), join.sources_.size()) {
    for (Column& column : columns_) column.cursor = {0, 0};
  }

  void add_block(std::size_t leader, Spot start, std::size_t length) {
    const Entity* entities = join_.pool_at(leader, start).entities + start.index;
    columns_[leader].cursor = start;
    Mask belongs = every_lane >> (tile_length - length);
    bool is_whole = length == tile_length;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      Column& column = columns_[i];
      column.is_row = length == tile_length && find_row(i, entities);
      if (!column.is_row) belongs = find_each(i, entities, belongs);
      is_whole = is_whole && (column.is_row || join_.sources_[i].need == Need::without);
    }
    // One that is in two pools of the leader's family is met twice, and belongs to the first.
    if (const Column& column = columns_[leader];
        !column.is_row || column.found[0].member != start.member) {
      each_lane(belongs, [&](std::size_t lane) {
        if (column.at(lane).member != start.member) belongs &= ~(Mask{1} << lane);
      });
    }
    if (is_whole && belongs == every_lane) {
      flush();
      return add_rows();
    }
    each_lane(belongs, [&](std::size_t lane) {
      for (Column& column : columns_) column.packed[packed_] = column.at(lane);
      if (++packed_ == tile_length) flush();
    });
  }

  void flush() {
    if (packed_ == 0) return;
    last_rows_.reset();
    tiles_.push_back({packed_, 0});
    for (const Column& column : columns_) {
      const std::span spots(column.packed, packed_);
      const bool is_row =
          std::ranges::adjacent_find(spots, [](Spot a, Spot b) {
            return a.member != b.member || (a.member != Spot::missing && a.index + 1 != b.index);
          }) == spots.end();
      tiles_.push_back(is_row ? spots[0] : Chunk::scattered);
      if (!is_row) tiles_.append_range(spots);
    }
    count += std::exchange(packed_, 0);
  }

  std::size_t count = 0;

 private:
  struct Column {
    Spot cursor;  // where the next entity is looked for first
    bool is_row;
    Spot found[tile_length];
    Spot packed[tile_length];

    [[nodiscard]] Spot at(std::size_t lane) const {
      return is_row ? Spot{found[0].index + static_cast<std::uint32_t>(lane), found[0].member}
                    : found[lane];
    }
  };

  [[nodiscard]] bool follows_on(std::size_t header) const {
    const std::size_t length = (tiles_[header].member + 1) * tile_length;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const Spot start = tiles_[header + 1 + i];
      const Spot next = columns_[i].found[0];
      if (columns_[i].is_row &&
          (next.member != start.member || next.index != start.index + length ||
           start.index % PoolView::page_length + length + tile_length > PoolView::page_length)) {
        return false;
      }
    }
    return true;
  }

  void add_rows() {
    count += tile_length;
    if (last_rows_ && follows_on(*last_rows_)) {
      ++tiles_[*last_rows_].member;
      return;
    }
    last_rows_ = tiles_.size();
    tiles_.push_back({tile_length, 0});
    for (const Column& column : columns_)
      tiles_.push_back(column.is_row ? column.found[0] : Spot());
  }

  Spot find(std::size_t source, Entity entity) {
    const auto [family, need] = join_.sources_[source];
    Spot& cursor = columns_[source].cursor;
    for (std::uint32_t member = 0; member <= family->descendant_count; ++member) {
      const PoolView& pool = member_of(*family, member);
      if (pool.count == 0) continue;
      const bool is_next = cursor.index < pool.count && pool.entities[cursor.index] == entity;
      const std::size_t index = is_next ? cursor.index : pool.search(pool, entity);
      if (index == pool.count || (need != Need::optional && pool.leaving[index] == Mark::set))
        continue;
      cursor.index = static_cast<std::uint32_t>(index + 1);
      return {static_cast<std::uint32_t>(index), member};
    }
    return {};
  }

  bool find_row(std::size_t source, const Entity* entities) {
    const auto [family, need] = join_.sources_[source];
    if (need == Need::without) return false;
    const Spot first = find(source, entities[0]);
    if (first.member == Spot::missing) return false;
    Column& column = columns_[source];
    column.cursor = first;
    const PoolView& pool = member_of(*family, first.member);
    if (count_in(*family, first.member) != 0 || first.index + tile_length > pool.count ||
        (need == Need::with && is_any_leaving(pool.leaving + first.index))) {
      return false;
    }
    const Entity* own = pool.entities + first.index;
    if (own != entities && std::memcmp(own, entities, tile_length * sizeof(Entity)) != 0)
      return false;
    column.cursor.index += tile_length;
    column.found[0] = first;
    return true;
  }

  // Gives those of `wanted` that still belong.
  Mask find_each(std::size_t source, const Entity* entities, Mask wanted) {
    const auto [family, need] = join_.sources_[source];
    Spot* found = columns_[source].found;
    if (family_count(*family) == 0) {
      std::fill_n(found, tile_length, Spot());
      return need == Need::with ? 0 : wanted;
    }
    each_lane(wanted, [&](std::size_t lane) {
      found[lane] = find(source, entities[lane]);
      const bool has = found[lane].member != Spot::missing;
      if (need != Need::optional && has != (need == Need::with)) wanted &= ~(Mask{1} << lane);
    });
    return wanted;
  }

  const Join& join_;
  std::vector<Spot>& tiles_;
  Scratch scratch_;
  std::span<Column> columns_;
  std::uint32_t packed_ = 0;
  std::optional<std::size_t> last_rows_;  // where the last tile starts, if it is all whole rows
};

Join::Join(std::vector<Source> sources) : sources_(std::move(sources)) {}

std::uint64_t Join::version() const {
  std::uint64_t sum = 0;
  for (const Source& source : sources_) {
    for (std::size_t member = 0; member <= source.pool->descendant_count; ++member)
      sum += member_of(*source.pool, member).version + 1;
  }
  return sum;
}

bool Join::is_large() const {
  constexpr std::size_t largest_cached = 2 << 20;
  std::size_t size = 0;
  for (const Source& source : sources_)
    size += source.need == Need::without ? 0 : family_count(*source.pool) * source.pool->stride;
  return size > largest_cached;
}

bool Join::is_current(std::size_t taken) {
  const std::uint64_t now = version();
  if (std::exchange(version_, now) == now && taken_ == taken && taken != taken_one) return true;
  taken_ = taken;
  chunk_count_ = leader_ = 0;
  return false;
}

void Join::add_chunks(std::uint32_t member, std::size_t start, std::size_t end) {
  for (; start < end; start += chunk_length) {
    if (chunk_count_ == chunks_.size()) chunks_.emplace_back();
    Chunk& added = chunks_[chunk_count_++];
    added.start = {static_cast<std::uint32_t>(start), member};
    added.end = static_cast<std::uint32_t>(std::min(start + chunk_length, end));
    added.is_found = false;
  }
}

void Join::take_all() {
  if (is_current(taken_all)) return;
  for (std::size_t i = 1; i < sources_.size(); ++i) {
    if (sources_[i].need == Need::with &&
        family_count(*sources_[i].pool) < family_count(*sources_[leader_].pool)) {
      leader_ = i;
    }
  }
  const PoolView& family = *sources_[leader_].pool;
  for (std::uint32_t member = 0; member <= family.descendant_count; ++member)
    add_chunks(member, 0, member_of(family, member).count);
}

void Join::take_first(std::size_t count) {
  if (!is_current(count)) add_chunks(0, 0, count);
}

void Join::take_one(Entity entity) {
  is_current(taken_one);
  const PoolView& family = *sources_[0].pool;
  for (std::uint32_t member = 0; member <= family.descendant_count; ++member) {
    const PoolView& pool = member_of(family, member);
    if (const std::size_t index = pool.search(pool, entity); index != pool.count)
      add_chunks(member, index, index + 1);
  }
}

const Join::Chunk& Join::chunk(std::size_t number) {
  Chunk& found = chunks_[number];
  if (found.is_found) return found;
  found.tiles.clear();
  Search search(*this, found.tiles);
  for (Spot next = found.start; next.index < found.end; next.index += tile_length)
    search.add_block(leader_, next, std::min<std::size_t>(tile_length, found.end - next.index));
  search.flush();
  found.count = search.count;
  found.is_found = true;
  return found;
}

std::size_t Join::find_tile(std::size_t start, std::size_t end, std::vector<Spot>& tile) const {
  const std::size_t length = std::min(tile_length - start % tile_length, end - start);
  tile.clear();
  Search search(*this, tile);
  search.add_block(0, {static_cast<std::uint32_t>(start), 0}, length);
  search.flush();
  return start + length;
}

}  // namespace magnetar::batch
