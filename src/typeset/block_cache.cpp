#include "typeset/block_cache.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace magnetar::typeset {

const Block& BlockCache::find(std::string_view text, const Typeface& typeface, float width) {
  const std::array<std::uint32_t, 3> style{typeface.own->id, typeface.built_in->id,
                                           std::bit_cast<std::uint32_t>(width)};
  key_.assign(reinterpret_cast<const char*>(style.data()), sizeof style);
  key_ += text.substr(0, most_bytes);
  auto found = entries_.find(key_);
  if (found == entries_.end()) {
    Entry entry{shape(text, typeface, width)};
    entry.bytes = sizeof entry + key_.size() + entry.block.glyphs.size() * sizeof(Block::Glyph) +
                  entry.block.lines.size() * sizeof(Block::Line);
    bytes_ += entry.bytes;
    found = entries_.emplace(key_, std::move(entry)).first;
  }
  found->second.last_used = frame_;
  return found->second.block;
}

void BlockCache::end_frame() {
  if (bytes_ > limit_) {
    std::erase_if(entries_, [&](const auto& pair) {
      const bool is_stale = pair.second.last_used != frame_;
      if (is_stale) bytes_ -= pair.second.bytes;
      return is_stale;
    });
    limit_ = std::max(always_kept, 2 * bytes_);
  }
  ++frame_;
}

}  // namespace magnetar::typeset
