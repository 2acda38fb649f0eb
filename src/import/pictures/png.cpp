// libpng's simplified reader would take 16-bit files as linear and brighten them.

#include <png.h>

#include <csetjmp>
#include <cstring>

#include "import/pictures/picture.hpp"

namespace magnetar::import {
namespace {

class PngReader {
 public:
  explicit PngReader(std::string_view bytes) : rest_(bytes) {
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_read_fn(png_, this, supply);
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  frame::Texture read() {
    attempt([&] { png_read_info(png_, info_); });
    frame::Texture texture =
        blank_picture(png_get_image_width(png_, info_), png_get_image_height(png_, info_));
    std::vector<png_bytep> rows(texture.height);
    for (std::size_t y = 0; y < rows.size(); ++y) rows[y] = &texture.pixels[4 * y * texture.width];
    attempt([&] {
      png_set_expand(png_);
      png_set_scale_16(png_);
      png_set_gray_to_rgb(png_);
      png_set_add_alpha(png_, 255, PNG_FILLER_AFTER);
      png_set_interlace_handling(png_);
      png_read_update_info(png_, info_);
      png_read_image(png_, rows.data());
    });
    return texture;
  }

 private:
  // libpng leaves by a long jump, so a step may hold nothing that needs destroying.
  template <class Step>
  void attempt(Step step) {
    if (setjmp(png_jmpbuf(png_)) != 0) throw Refusal("is damaged: " + fault_);
    step();
  }

  static void supply(png_structp png, png_bytep out, std::size_t size) {
    std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
    if (size > rest.size()) png_error(png, "it is cut short");
    std::memcpy(out, rest.data(), size);
    rest.remove_prefix(size);
  }

  static void fail(png_structp png, png_const_charp message) {
    static_cast<PngReader*>(png_get_error_ptr(png))->fault_ = message;
    png_longjmp(png, 1);
  }

  std::string_view rest_;
  std::string fault_;
  png_structp png_ =
      png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, const char*) {});
  png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

frame::Texture read_png(std::string_view bytes) { return PngReader(bytes).read(); }

}  // namespace magnetar::import
