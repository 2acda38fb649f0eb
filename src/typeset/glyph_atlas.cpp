#include "typeset/glyph_atlas.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "magnetar/detail/hash.hpp"

namespace magnetar::typeset {
namespace {

// Blank pixels at each side of a glyph, so that filtering takes nothing from its neighbours.
constexpr std::uint32_t margin = 1;

}  // namespace

std::size_t GlyphAtlas::Hash::operator()(const GlyphKey& key) const {
  static_assert(std::has_unique_object_representations_v<GlyphKey>);
  const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(key);
  return detail::hash_combine(low, high);
}

void GlyphAtlas::begin_pass() {
  ++pass_;
  used_area_ = 0;
  is_full_ = false;
}

const GlyphAtlas::Sprite* GlyphAtlas::find(const Face& face, const GlyphKey& key) {
  auto found = entries_.find(key);
  if (found == entries_.end()) {
    const std::optional<Entry> added = is_full_ ? std::nullopt : add(rasteriser_.draw(face, key));
    is_full_ = !added;
    if (is_full_) return nullptr;
    found = entries_.emplace(key, *added).first;
  }
  Entry& entry = found->second;
  if (std::exchange(entry.last_pass, pass_) != pass_) used_area_ += entry.area;
  return &entry.sprite;
}

GlyphAtlas::Shelf* GlyphAtlas::shelf_for(std::uint32_t width, std::uint32_t height) {
  // A few heights for each power of two, so that glyphs share shelves and waste little of them.
  const std::uint32_t step = std::max(4U, std::bit_floor(height) / 4);
  height = (height + step - 1) / step * step;
  for (Shelf& shelf : shelves_) {
    if (shelf.height == height && shelf.used + width <= side_) return &shelf;
  }
  const std::uint32_t top = shelves_.empty() ? 0 : shelves_.back().top + shelves_.back().height;
  if (width > side_ || top + height > side_) return nullptr;
  return &shelves_.emplace_back(top, height, 0);
}

// A blank glyph takes room too, or there would be no limit to how many are remembered.
std::optional<GlyphAtlas::Entry> GlyphAtlas::add(const Bitmap& bitmap) {
  const std::uint32_t width = std::max(bitmap.width + 2 * margin, 8U);
  Shelf* shelf = shelf_for(width, std::max(bitmap.height + 2 * margin, 8U));
  if (shelf == nullptr) return std::nullopt;
  const std::size_t left = std::exchange(shelf->used, shelf->used + width) + margin;
  const std::size_t top = shelf->top + margin;
  for (std::uint32_t row = 0; row < bitmap.height; ++row) {
    std::copy_n(bitmap.pixels + row * bitmap.pitch, bitmap.width,
                &pixels_[(top + row) * side_ + left]);
  }
  ++version_;
  const auto pair = [](auto x, auto y) {
    return Vec2{static_cast<float>(x), static_cast<float>(y)};
  };
  const std::size_t area = std::size_t{width} * shelf->height;
  area_ += area;
  return Entry{{pair(bitmap.left, bitmap.top), pair(bitmap.width, bitmap.height), pair(left, top)},
               area};
}

bool GlyphAtlas::make_room() {
  if (!is_full_) return false;
  // Growing comes first while the page itself needs much of the room, lest it be redrawn often.
  if (side_ < largest_side && used_area_ * 3 >= area_) {
    grow();
  } else if (used_area_ < area_) {
    clear();
  } else {
    return false;
  }
  ++version_;
  return true;
}

void GlyphAtlas::grow() {
  const std::size_t side = side_;
  std::vector<std::uint8_t> larger(4 * side * side);
  for (std::size_t row = 0; row < side; ++row) {
    std::copy_n(&pixels_[row * side], side, &larger[row * 2 * side]);
  }
  pixels_ = std::move(larger);
  side_ *= 2;
}

void GlyphAtlas::clear() {
  std::ranges::fill(pixels_, 0);
  shelves_.clear();
  entries_.clear();
  area_ = 0;
}

}  // namespace magnetar::typeset
