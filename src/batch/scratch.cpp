#include "batch/scratch.hpp"

#include "batch/frame.hpp"

namespace magnetar::batch {
namespace {

// Loans end in the reverse of their order, so the same depth gets the same block each time.
struct Blocks {
  std::vector<std::vector<std::byte>> all;
  std::size_t lent = 0;
};
thread_local Blocks blocks;

}  // namespace

Scratch::Scratch(std::size_t size) {
  if (blocks.lent == blocks.all.size()) blocks.all.emplace_back();
  std::vector<std::byte>& block = blocks.all[blocks.lent];
  if (block.size() < size + frame_alignment) block.resize(size + frame_alignment);
  data_ = __builtin_align_up(block.data(), frame_alignment);
  ++blocks.lent;
}

Scratch::~Scratch() { --blocks.lent; }

}  // namespace magnetar::batch
