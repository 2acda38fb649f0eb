#include "typeset/built_in_fonts.hpp"

#define MAGNETAR_EMBED_FONT(name, file)                                              \
  asm(".pushsection .rodata\n.balign 16\n" #name                                     \
      ":\n"                                                                          \
      ".incbin \"" MAGNETAR_FONT_FOLDER "/" file "\"\n" #name "_end:\n.popsection"); \
  extern "C" [[gnu::visibility("hidden")]] const char name[], name##_end[]

MAGNETAR_EMBED_FONT(magnetar_regular_font, "Ubuntu-R.ttf");
MAGNETAR_EMBED_FONT(magnetar_bold_font, "Ubuntu-B.ttf");

namespace magnetar::typeset {

std::string_view built_in_font(bool is_bold) {
  return is_bold ? std::string_view(magnetar_bold_font, magnetar_bold_font_end)
                 : std::string_view(magnetar_regular_font, magnetar_regular_font_end);
}

}  // namespace magnetar::typeset
