#include "editor/terminal/screen.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "core/utf8.hpp"

namespace magnetar::editor {
namespace {

constexpr int first_rows = 24;
constexpr int first_columns = 80;
constexpr int most_rows = 500;
constexpr int most_columns = 1000;
constexpr int most_history = 10'000;
constexpr int most_arguments = 16;  // libvterm writes further ones past the end of its array
constexpr int most_digits = 6;

// Ours, since a resize must replace libvterm's arrays.
VTermAllocatorFunctions allocator{[](std::size_t size, void*) { return std::calloc(1, size); },
                                  [](void* block, void*) { std::free(block); }};

Ink ink_of(const VTermColor& color) {
  if ((color.type & VTERM_COLOR_DEFAULT_MASK) != 0) return {};
  if (VTERM_COLOR_IS_INDEXED(&color)) return {Ink::Kind::indexed, color.indexed.idx};
  return {Ink::Kind::rgb, color.rgb.red, color.rgb.green, color.rgb.blue};
}

Screen& screen_at(void* user) { return *static_cast<Screen*>(user); }

}  // namespace

Screen::Screen(std::function<void(std::string_view)> send)
    : send_(std::move(send)),
      primary_(first_rows, first_columns, most_history),
      alternate_(first_rows, first_columns, 0),
      vterm_(vterm_new_with_allocator(first_rows, first_columns, &allocator, nullptr), vterm_free) {
  vterm_set_utf8(vterm(), 1);
  vterm_output_set_callback(
      vterm(),
      [](const char* bytes, std::size_t size, void* user) { screen_at(user).send_({bytes, size}); },
      this);
  vterm_state_set_callbacks(state(), &callbacks(), this);
  vterm_state_reset(state(), 1);
}

// Each gives 1 for what it has dealt with.
const VTermStateCallbacks& Screen::callbacks() {
  static constexpr VTermStateCallbacks all{
      .putglyph =
          [](VTermGlyphInfo* glyph, VTermPos at, void* user) {
            screen_at(user).put(*glyph, at);
            return 1;
          },
      .scrollrect =
          [](VTermRect part, int down, int right, void* user) {
            Screen& screen = screen_at(user);
            if (right != 0 || part.start_col != 0 || part.end_col < screen.grid().columns())
              return 0;
            screen.active().scroll(part.start_row, part.end_row, down, screen.pen_);
            return 1;
          },
      .moverect =
          [](VTermRect to, VTermRect from, void* user) {
            vterm_copy_cells(
                to, from,
                [](VTermPos target, VTermPos source, void* grid) {
                  static_cast<Grid*>(grid)->put(
                      {target.row, target.col},
                      static_cast<Grid*>(grid)->cell({source.row, source.col}));
                },
                &screen_at(user).active());
            return 1;
          },
      .erase =
          [](VTermRect part, int /*is_selective*/, void* user) {
            Screen& screen = screen_at(user);
            for (int row = part.start_row; row < part.end_row; ++row)
              screen.active().erase(row, part.start_col, part.end_col, screen.pen_);
            return 1;
          },
      .setpenattr =
          [](VTermAttr attribute, VTermValue* value, void* user) {
            screen_at(user).set_pen(attribute, *value);
            return 1;
          },
      .settermprop =
          [](VTermProp property, VTermValue* value, void* user) {
            screen_at(user).set_mode(property, *value);
            return 1;
          },
      .resize =
          [](int rows, int columns, VTermStateFields* fields, void* user) {
            screen_at(user).follow_resize(rows, columns, *fields);
            return 1;
          },
      .sb_clear =
          [](void* user) {
            screen_at(user).forget_history();
            return 1;
          }};
  return all;
}

void Screen::put(const VTermGlyphInfo& glyph, VTermPos at) {
  last_width_ = glyph.width;
  if (glyph.width <= 0 || at.row < 0 || at.row >= grid().rows()) return;
  Cell cell{.pen = pen_, .width = static_cast<std::uint8_t>(std::min(glyph.width, 2))};
  for (std::size_t i = 0; i < cell.codes.size() && glyph.chars[i] != 0; ++i) {
    const char32_t code = glyph.chars[i];
    cell.codes[i] =
        code > 0x10FFFF || utf8::is_surrogate(code) ? utf8::replacement_character : code;
  }
  active().put({at.row, at.col}, cell);
  if (cell.width == 2) active().put({at.row, at.col + 1}, {.pen = pen_, .width = 0});
  // libvterm does not always unmark a row, so the one before must be full too.
  if (at.col == 0 && vterm_state_get_lineinfo(state(), at.row)->continuation != 0 &&
      std::ssize(grid().line(at.row - 1).cells) + cell.width > grid().columns())
    active().mark_wrapped(at.row - 1);
}

void Screen::set_pen(VTermAttr attribute, const VTermValue& value) {
  switch (attribute) {
    case VTERM_ATTR_BOLD: pen_.is_bold = value.boolean != 0; break;
    case VTERM_ATTR_ITALIC: pen_.is_italic = value.boolean != 0; break;
    case VTERM_ATTR_UNDERLINE: pen_.is_underlined = value.number != 0; break;
    case VTERM_ATTR_STRIKE: pen_.is_struck = value.boolean != 0; break;
    case VTERM_ATTR_REVERSE: pen_.is_reversed = value.boolean != 0; break;
    case VTERM_ATTR_CONCEAL: pen_.is_concealed = value.boolean != 0; break;
    case VTERM_ATTR_FOREGROUND: pen_.text = ink_of(value.color); break;
    case VTERM_ATTR_BACKGROUND: pen_.ground = ink_of(value.color); break;
    default: break;
  }
}

void Screen::set_mode(VTermProp property, const VTermValue& value) {
  switch (property) {
    case VTERM_PROP_CURSORVISIBLE: modes_.shows_cursor = value.boolean != 0; break;
    case VTERM_PROP_CURSORSHAPE: modes_.cursor_shape = value.number; break;
    case VTERM_PROP_MOUSE: modes_.reports_mouse = value.number != VTERM_PROP_MOUSE_NONE; break;
    case VTERM_PROP_ALTSCREEN:
      if (!modes_.is_alternate) left_at_ = cursor();
      left_row_ = static_cast<int>(cursor().row);
      modes_.is_alternate = value.boolean != 0;
      break;
    default: break;
  }
}

void Screen::resize(int rows, int columns) {
  rows = std::clamp(rows, 2, most_rows);
  columns = std::clamp(columns, 8, most_columns);
  if (rows == grid().rows() && columns == grid().columns()) return;
  // A region that scrolls would be left beyond the screen. Ending it sends the cursor home.
  cursor_before_resize_ = cursor();
  feed("\x18\x1B[r\x1B[s");
  vterm_set_size(vterm(), rows, columns);
}

void Screen::follow_resize(int rows, int columns, VTermStateFields& fields) {
  for (VTermLineInfo*& lines : fields.lineinfos) {
    std::free(lines);
    lines = static_cast<VTermLineInfo*>(std::calloc(most_rows, sizeof(VTermLineInfo)));
  }
  Spot at = cursor_before_resize_;
  if (modes_.is_alternate) {
    left_at_ = primary_.reflow(rows, columns, left_at_, left_row_);
  } else {
    at = primary_.reflow(rows, columns, at, std::nullopt);
  }
  alternate_.crop(rows, columns);
  fields.pos = {std::min(static_cast<int>(at.row), rows - 1), std::min(at.column, columns - 1)};
}

// What libvterm must get in place of a byte that would crash or hang it, as a binary file may have.
std::optional<std::string_view> Screen::substitute_for(unsigned char byte) {
  constexpr unsigned char escape = 0x1B;
  constexpr std::string_view cancel = "\x18";
  if (byte == escape) within_ = Within::escape;
  if (byte == 0x18 || byte == 0x1A) within_ = Within::text;
  if (byte < ' ' || byte == 0x7F) return std::nullopt;
  const unsigned char last = std::exchange(last_byte_, byte);
  switch (within_) {
    case Within::text:
      // U+0080 to U+009F would have a negative width.
      if (last == 0xC2 && byte >= 0x80 && byte < 0xA0) return "\xA0";
      break;
    case Within::escape:
      if (byte >= 0x80) break;
      within_ = byte == '[' ? Within::sequence : Within::text;
      arguments_ = 1;
      digits_ = 0;
      // The cursor that it restores may lie outside by now, and any sequence brings it in.
      if (byte == '8') return "8\x1B[0n";
      // Lines of double size are not drawn, and the test pattern would hide the last width.
      if (byte == '#') return " ";
      break;
    case Within::sequence:
      if (byte >= '@') within_ = Within::text;
      // It would repeat a character that has no width for ever.
      if (byte == 'b' && last_width_ <= 0) return cancel;
      if (byte == ';' || byte == ':') ++arguments_;
      digits_ = byte >= '0' && byte <= '9' ? digits_ + 1 : 0;
      if (byte < '@' && (arguments_ > most_arguments || digits_ > most_digits)) return "";
  }
  return std::nullopt;
}

void Screen::feed(std::string_view output) {
  std::size_t fed = 0;
  const auto feed_up_to = [&](std::size_t end) {
    if (end > fed) vterm_input_write(vterm(), output.data() + fed, end - fed);
    fed = end;
  };
  for (std::size_t i = 0; i < output.size(); ++i) {
    if (within_ == Within::sequence && output[i] == 'b') feed_up_to(i);
    const auto substitute = substitute_for(static_cast<unsigned char>(output[i]));
    if (!substitute) continue;
    feed_up_to(i);
    vterm_input_write(vterm(), substitute->data(), substitute->size());
    ++fed;
  }
  feed_up_to(output.size());
}

void Screen::reset_modes() {
  feed("\x18");
  if (modes_.is_alternate) feed("\x1B[?1049l");
  feed("\x1B[!p\x1B[?1000l\x1B[?1004l\x1B[?2004l");
}

void Screen::paste(std::string_view text) {
  std::string bytes;
  for (char last = 0; const char c : text) {
    if (std::exchange(last, c) == '\r' && c == '\n') continue;
    if (c == '\n' || c == '\r') bytes += '\r';
    if (c == '\t' || (static_cast<unsigned char>(c) >= ' ' && c != 0x7F)) bytes += c;
  }
  vterm_keyboard_start_paste(vterm());
  send_(bytes);
  vterm_keyboard_end_paste(vterm());
}

Spot Screen::cursor() const {
  VTermPos at{};
  vterm_state_get_cursorpos(state(), &at);
  return {at.row, at.col};
}

std::string Screen::text(Spot start, Spot end) const {
  std::string all;
  for (auto row = std::max<std::int64_t>(start.row, -grid().history()); row <= end.row; ++row) {
    const Grid::Line& line = grid().line(row);
    const int size = static_cast<int>(line.cells.size());
    const int last = row == end.row ? std::min(end.column, size) : size;
    for (int column = row == start.row ? start.column : 0; column < last; ++column) {
      const Cell& cell = line.cells[column];
      if (cell.codes[0] == 0 && cell.width != 0) all += ' ';
      for (const char32_t code : cell.codes) {
        if (code != 0) utf8::append(all, code);
      }
    }
    if (line.wraps || row == end.row) continue;
    all.erase(all.find_last_not_of(' ') + 1);
    all += '\n';
  }
  return all;
}

}  // namespace magnetar::editor
