#include "editor/terminal/grid.hpp"

#include <algorithm>
#include <utility>

namespace magnetar::editor {

Grid::Grid(int rows, int columns, int most_history)
    : lines_(rows), rows_(rows), columns_(columns), most_history_(most_history) {}

const Grid::Line& Grid::line(std::int64_t row) const {
  static const Line nothing;
  return row >= -history() && row < rows_ ? lines_[history() + row] : nothing;
}

Cell Grid::cell(Spot at) const {
  const std::vector<Cell>& cells = line(at.row).cells;
  return at.column >= 0 && at.column < std::ssize(cells) ? cells[at.column] : Cell();
}

void Grid::put(Spot at, const Cell& cell) {
  if (!is_on_screen(at.row) || at.column < 0 || at.column >= columns_) return;
  std::vector<Cell>& cells = own(at.row).cells;
  if (at.column >= std::ssize(cells)) cells.resize(at.column + 1);
  cells[at.column] = cell;
}

void Grid::erase(int row, int start, int end, const Pen& pen) {
  if (!is_on_screen(row)) return;
  Line& erased = own(row);
  start = std::max(start, 0);
  if (end >= columns_) erased.wraps = false;
  if (pen.ground == Ink() && end >= std::ssize(erased.cells))
    return erased.cells.resize(std::min<std::size_t>(start, erased.cells.size()));
  for (int column = start; column < std::min(end, columns_); ++column)
    put({row, column}, {.pen = {.ground = pen.ground}});
}

void Grid::mark_wrapped(int row) {
  if (row >= -history() && row < rows_) own(row).wraps = true;
}

void Grid::scroll(int top, int bottom, int count, const Pen& pen) {
  if (top < 0 || bottom > rows_ || top >= bottom) return;
  const bool is_kept = top == 0 && count > 0 && most_history_ > 0;
  for (int left = std::min(std::abs(count), bottom - top); left > 0; --left) {
    const auto screen = lines_.end() - rows_;
    const int fresh = count > 0 ? bottom - 1 : top;
    if (is_kept) {
      lines_.emplace(screen + bottom);
      ++scrolled_;
    } else {
      std::rotate(screen + top, screen + (count > 0 ? top + 1 : bottom - 1), screen + bottom);
    }
    erase(fresh, 0, columns_, pen);
  }
  trim_history();
}

void Grid::trim_history() {
  while (history() > most_history_) lines_.pop_front();
}

void Grid::forget_history() { lines_.erase(lines_.begin(), lines_.end() - rows_); }

void Grid::rewrap(int columns, Spot& cursor) {
  std::deque<Line> wrapped;
  const Spot old_cursor = cursor;
  bool goes_on = false;
  for (std::int64_t row = 0; row < std::ssize(lines_); ++row) {
    std::vector<Cell>& cells = lines_[row].cells;
    if (!std::exchange(goes_on, lines_[row].wraps)) wrapped.emplace_back();
    // Programs pad lines with spaces, which would wrap into empty ones.
    const auto is_blank = [](const Cell& one) {
      return one.width == 1 && one.codes[0] <= ' ' && one.pen.ground == Ink() &&
             !one.pen.is_reversed;
    };
    while (!goes_on && !cells.empty() && is_blank(cells.back())) cells.pop_back();
    if (row == old_cursor.row && old_cursor.column >= std::ssize(cells))
      cells.resize(old_cursor.column + 1);
    for (int column = 0; column < std::ssize(cells); ++column) {
      if (std::ssize(wrapped.back().cells) + cells[column].width > columns) {
        wrapped.back().wraps = true;
        wrapped.emplace_back();
      }
      if (old_cursor == Spot{row, column})
        cursor = {std::ssize(wrapped) - 1, static_cast<int>(wrapped.back().cells.size())};
      wrapped.back().cells.push_back(cells[column]);
    }
  }
  lines_ = std::move(wrapped);
}

Spot Grid::reflow(int rows, int columns, Spot cursor, std::optional<int> row) {
  cursor = {std::clamp<std::int64_t>(cursor.row, 0, rows_ - 1),
            std::clamp(cursor.column, 0, columns_ - 1)};
  // A cursor that is not in the last row may be on a screen that has been cleared, and stays so.
  const std::int64_t lowest = cursor.row == rows_ - 1 ? rows - 1 : cursor.row;
  const std::int64_t had = history();
  cursor.row += had;
  while (std::ssize(lines_) - 1 > cursor.row && lines_.back().cells.empty()) lines_.pop_back();
  const std::int64_t before = cursor.row;
  if (columns != columns_) rewrap(columns, cursor);
  const std::int64_t below = std::ssize(lines_) - 1 - cursor.row;
  const std::int64_t natural = std::min(
      {lowest + std::max<std::int64_t>(cursor.row - before, 0), cursor.row, rows - 1 - below});
  const std::int64_t wanted = std::clamp<std::int64_t>(row.value_or(natural), 0, rows - 1);
  for (; cursor.row < wanted; ++cursor.row) lines_.emplace_front();
  lines_.resize(cursor.row - wanted + rows);
  rows_ = rows;
  columns_ = columns;
  scrolled_ += history() - had;
  trim_history();
  return {wanted, std::min(cursor.column, columns - 1)};
}

void Grid::crop(int rows, int columns) {
  lines_.resize(history() + rows);
  rows_ = rows;
  columns_ = columns;
  for (Line& one : lines_) one.cells.resize(std::min<std::size_t>(one.cells.size(), columns));
}

}  // namespace magnetar::editor
