#pragma once

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include "blueprint/ir/dominance.hpp"
#include "blueprint/vectorize/path.hpp"

namespace magnetar::vectorize {

inline constexpr std::size_t most_turns = 32;

// The first block of a loop.
using Loop = std::pair<const ir::Function*, ir::BlockId>;
// Thrown if it takes too many turns, or too much room. Without one, the tick as a whole does.
struct TooLong {
  std::optional<Loop> loop;
};

// The paths that have yet to go on, each at the start of a block. One waits while another may still
// come to join it.
class Worklist {
 public:
  Worklist(const ir::Function& function, batch::Recipe& recipe)
      : function_(function),
        recipe_(recipe),
        successors_(ir::successors_of(function)),
        blocks_(function.blocks.size()) {
    for (std::size_t rank = 0; const ir::BlockId id : ir::forward_order(successors_))
      blocks_[id].rank = rank++;
  }

  [[nodiscard]] bool goes_back(ir::BlockId target) const {
    return target != 0 && blocks_[target].rank <= blocks_[current_].rank;
  }
  // Whether instances parted at the end of the block, when it was last followed.
  bool& parts_at(ir::BlockId block) { return blocks_[block].parts; }
  bool& parts_here() { return parts_at(current_); }

  void add(ir::BlockId target, Path path) {
    std::size_t& turns = blocks_[target].turns;
    turns = goes_back(target) ? turns + 1 : 0;
    if (turns >= most_turns) throw TooLong{Loop{&function_, target}};
    const auto waiting = std::ranges::find(waiting_, target, &Waiting::block);
    if (waiting == waiting_.end()) {
      waiting_.push_back({target, turn_ + (goes_back(target) ? 1 : 0), std::move(path)});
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

  std::optional<Path> left;  // the function

 private:
  struct Block {
    std::size_t rank = 0;
    std::size_t reach = 0;
    std::size_t turns = 0;
    bool parts = false;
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

}  // namespace magnetar::vectorize
