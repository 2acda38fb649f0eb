#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "typeset/rasteriser.hpp"
#include "typeset/typesetter.hpp"

namespace magnetar::typeset {

// Glyphs on shelves in one square picture. Nothing moves during a pass over a page: a pass that
// runs out of room goes on without the rest, and is made again once there is more.
class GlyphAtlas {
 public:
  // In pixels, and empty for a blank glyph.
  struct Sprite {
    Vec2 corner;  // from the glyph's origin
    Vec2 size;
    Vec2 place;  // in the atlas
  };

  explicit GlyphAtlas(FT_Library library) : rasteriser_(library) {}

  void begin_pass();
  // Null if there is no room for it.
  const Sprite* find(const Face& face, const GlyphKey& key);
  // Whether the pass lacked room and there is now more, from growing or from dropping every glyph.
  bool make_room();

  [[nodiscard]] Atlas view() const { return {side_, side_, pixels_, version_}; }

 private:
  static constexpr std::uint32_t first_side = 512;
  static constexpr std::uint32_t largest_side = 4096;

  struct Shelf {
    std::uint32_t top;
    std::uint32_t height;
    std::uint32_t used;
  };
  struct Entry {
    Sprite sprite;
    std::size_t area = 0;
    std::uint64_t last_pass = 0;
  };
  struct Hash {
    std::size_t operator()(const GlyphKey& key) const;
  };

  Shelf* shelf_for(std::uint32_t width, std::uint32_t height);
  std::optional<Entry> add(const Bitmap& bitmap);
  void grow();
  void clear();

  Rasteriser rasteriser_;
  std::uint32_t side_ = first_side;
  std::vector<std::uint8_t> pixels_ = std::vector<std::uint8_t>(std::size_t{side_} * side_);
  std::uint64_t version_ = 1;
  std::vector<Shelf> shelves_;
  std::unordered_map<GlyphKey, Entry, Hash> entries_;
  std::uint64_t pass_ = 1;
  std::size_t area_ = 0;       // of all the glyphs
  std::size_t used_area_ = 0;  // of those in this pass
  bool is_full_ = false;
};

}  // namespace magnetar::typeset
