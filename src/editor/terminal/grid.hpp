#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

namespace magnetar::editor {

struct Ink {
  enum class Kind : std::uint8_t { usual, indexed, rgb };

  Kind kind = Kind::usual;
  std::uint8_t red = 0;  // or the index
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  bool operator==(const Ink&) const = default;
};

struct Pen {
  Ink text;
  Ink ground;
  bool is_bold : 1 = false;
  bool is_italic : 1 = false;
  bool is_underlined : 1 = false;
  bool is_struck : 1 = false;
  bool is_reversed : 1 = false;
  bool is_concealed : 1 = false;

  bool operator==(const Pen&) const = default;
};

struct Cell {
  std::array<char32_t, 4> codes{};  // a character and those that combine with it, up to a zero
  Pen pen;
  std::uint8_t width = 1;  // 0 for the right half of a wide character

  bool operator==(const Cell&) const = default;
};

struct Spot {
  std::int64_t row = 0;
  int column = 0;

  auto operator<=>(const Spot&) const = default;
};

// The lines of a terminal: those on its screen, and before them those that have scrolled off it.
// Rows count from the screen's first, so the history's are negative. What lies outside is ignored.
class Grid {
 public:
  struct Line {
    std::vector<Cell> cells;  // the rest are blank
    bool wraps = false;       // it ran over into the next
  };

  Grid(int rows, int columns, int most_history);

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] int history() const { return static_cast<int>(lines_.size()) - rows_; }
  // How many lines have ever scrolled off. Added to a row, it names a line for good.
  [[nodiscard]] std::int64_t scrolled() const { return scrolled_; }
  [[nodiscard]] const Line& line(std::int64_t row) const;
  [[nodiscard]] Cell cell(Spot at) const;

  void put(Spot at, const Cell& cell);
  void erase(int row, int start, int end, const Pen& pen);
  void mark_wrapped(int row);
  // Moves the rows from `top` to before `bottom` up, or down if `count` is negative.
  void scroll(int top, int bottom, int count, const Pen& pen);
  void forget_history();
  // Wraps the lines anew, and gives where the cursor is then. With `row`, that is in that row.
  Spot reflow(int rows, int columns, Spot cursor, std::optional<int> row);
  // Leaves the lines as they are, for a program that draws them all again.
  void crop(int rows, int columns);

 private:
  [[nodiscard]] bool is_on_screen(std::int64_t row) const { return row >= 0 && row < rows_; }
  Line& own(std::int64_t row) { return lines_[history() + row]; }
  // `cursor` counts from the first line of all.
  void rewrap(int columns, Spot& cursor);
  void trim_history();

  std::deque<Line> lines_;
  int rows_;
  int columns_;
  int most_history_;
  std::int64_t scrolled_ = 0;
};

}  // namespace magnetar::editor
