#pragma once

#include <vterm.h>

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "editor/terminal/grid.hpp"

namespace magnetar::editor {

// What a program's output makes of a terminal. libvterm interprets it, and encodes keys. The cells
// are kept here, since libvterm's own screen aborts on some resizes and cannot wrap the history.
class Screen {
 public:
  struct Modes {
    bool is_alternate = false;  // the screen of a full-screen program
    bool shows_cursor = true;
    bool reports_mouse = false;
    int cursor_shape = VTERM_PROP_CURSORSHAPE_BLOCK;
  };

  // `send` takes what is for the program.
  explicit Screen(std::function<void(std::string_view)> send);
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;

  void feed(std::string_view output);
  // Within limits, so ask the grid what it has become.
  void resize(int rows, int columns);
  // Ends the modes that a program has left on, and keeps the text.
  void reset_modes();
  void forget_history() { primary_.forget_history(); }
  // It cannot pass for keys: controls are dropped, and a program that asks is told that it is
  // pasted.
  void paste(std::string_view text);

  [[nodiscard]] const Grid& grid() const { return modes_.is_alternate ? alternate_ : primary_; }
  [[nodiscard]] const Modes& modes() const { return modes_; }
  [[nodiscard]] Spot cursor() const;
  // As UTF-8, up to before `end`. A line that was wrapped is one again.
  [[nodiscard]] std::string text(Spot start, Spot end) const;
  // For keys and the mouse.
  [[nodiscard]] VTerm* vterm() const { return vterm_.get(); }
  [[nodiscard]] VTermState* state() const { return vterm_obtain_state(vterm_.get()); }

 private:
  enum class Within : std::uint8_t { text, escape, sequence };

  static const VTermStateCallbacks& callbacks();
  Grid& active() { return modes_.is_alternate ? alternate_ : primary_; }
  std::optional<std::string_view> substitute_for(unsigned char byte);
  void put(const VTermGlyphInfo& glyph, VTermPos at);
  void set_pen(VTermAttr attribute, const VTermValue& value);
  void set_mode(VTermProp property, const VTermValue& value);
  void follow_resize(int rows, int columns, VTermStateFields& fields);

  std::function<void(std::string_view)> send_;
  Grid primary_;
  Grid alternate_;
  Pen pen_;
  Modes modes_;
  Spot left_at_;      // the cursor of the primary screen, while the other is shown
  int left_row_ = 0;  // to which libvterm will put it back
  Spot cursor_before_resize_;
  int last_width_ = 0;
  Within within_ = Within::text;
  int arguments_ = 0;
  int digits_ = 0;
  unsigned char last_byte_ = 0;
  std::unique_ptr<VTerm, decltype(&vterm_free)> vterm_;
};

}  // namespace magnetar::editor
