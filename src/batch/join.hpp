#pragma once

// Which instances of several pools belong together, in tiles.
//
// Entities that were made alike lie in the same order in every pool, and then a tile is a row of
// each. Any others are looked up one by one and packed into full tiles. Either way the tiles are
// kept until one of the pools changes.

#include <cstdint>
#include <span>
#include <vector>

#include "abi/pool_view.hpp"
#include "batch/operations.hpp"

namespace magnetar::batch {

enum class Need : std::uint8_t {
  with,
  without,
  optional,  // see Recipe::present. Unlike the others, it counts an instance that is leaving
};

// A component, for which one that inherits from it will do. The pool must outlive the join.
struct Source {
  const detail::PoolView* pool = nullptr;
  Need need = Need::with;
};

class Join {
 public:
  // An instance: in the source's own pool if `member` is 0, or else in a descendant's.
  struct Spot {
    static constexpr std::uint32_t missing = UINT32_MAX;
    std::uint32_t index = 0;
    std::uint32_t member = missing;
  };
  // Tiles that one thread runs together. Each starts with a spot that holds its count of entities
  // and how many more tiles follow on in the same pages. Then for each source comes either the spot
  // at which a row starts, or `scattered` and a spot for each entity.
  struct Chunk {
    static constexpr Spot scattered{0, Spot::missing - 1};
    Spot start;  // in the source that leads
    std::uint32_t end = 0;
    bool is_found = false;
    std::size_t count = 0;  // of entities
    std::vector<Spot> tiles;
  };
  static constexpr std::size_t chunk_length = 4096;

  // The first source must be `with`. The smallest such leads, and gives the order.
  explicit Join(std::vector<Source> sources);

  // Each of these three chooses the entities, and holds until the next.
  void take_all();
  // The first `count` of the first source's own pool, in their order.
  void take_first(std::size_t count);
  void take_one(Entity entity);

  [[nodiscard]] std::span<const Source> sources() const { return sources_; }
  [[nodiscard]] std::size_t chunk_count() const { return chunk_count_; }
  // Whether its pools are too large to stay in a cache from one run to the next.
  [[nodiscard]] bool is_large() const;
  // Finds its tiles, unless they are known. Threads may ask for different chunks at once.
  const Chunk& chunk(std::size_t number);
  // One tile, of the first source's own pool from `start` on and before `end`. Gives where the
  // next one starts.
  std::size_t find_tile(std::size_t start, std::size_t end, std::vector<Spot>& tile) const;

  [[nodiscard]] const detail::PoolView& pool_at(std::size_t source, Spot spot) const {
    const detail::PoolView& pool = *sources_[source].pool;
    return spot.member == 0 ? pool : *pool.descendants[spot.member - 1];
  }

 private:
  class Search;

  [[nodiscard]] std::uint64_t version() const;
  // Whether the chunks are for this choice of entities. If not, it drops them.
  bool is_current(std::size_t taken);
  void add_chunks(std::uint32_t member, std::size_t start, std::size_t end);

  std::vector<Source> sources_;
  std::vector<Chunk> chunks_;  // those past the count only keep their memory
  std::size_t chunk_count_ = 0;
  std::size_t leader_ = 0;
  // What the chunks were made for.
  std::uint64_t version_ = 0;
  std::size_t taken_ = 0;
};

}  // namespace magnetar::batch
