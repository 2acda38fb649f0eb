#include "blueprint/native/compiler_check.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <reproc++/drain.hpp>
#include <reproc++/run.hpp>

#include "core/cpp_compiler.hpp"

namespace magnetar::native {

std::optional<std::string> missing_compiler(const std::string& compiler) {
  if (compiler.empty()) {
    return fmt::format("this needs a C++ compiler, Clang {} or newer, and there is none on PATH",
                       oldest_clang);
  }
  // A bare name is one that PATH does not have.
  if (compiler.contains('/') && ::access(compiler.c_str(), X_OK) == 0) return std::nullopt;
  return fmt::format("cannot run the C++ compiler {}: {}", compiler,
                     std::generic_category().message(compiler.contains('/') ? errno : ENOENT));
}

std::optional<std::string> unfit_compiler(const std::string& compiler) {
  reproc::options options;
  options.redirect.in.type = reproc::redirect::discard;
  options.redirect.err.type = reproc::redirect::discard;
  std::string macros;
  reproc::run(std::vector<std::string>{compiler, "-dM", "-E", "-xc++", "/dev/null"}, options,
              reproc::sink::string(macros), reproc::sink::null);
  if (!macros.contains("#define __cplusplus ")) return std::nullopt;

  constexpr std::string_view macro = "#define __clang_major__ ";
  int release = 0;
  if (const std::size_t at = macros.find(macro); at != std::string::npos)
    std::from_chars(&macros[at + macro.size()], macros.data() + macros.size(), release);
  if (release >= oldest_clang) return std::nullopt;
  return fmt::format("this needs a C++ compiler, Clang {} or newer, but {} is {}", oldest_clang,
                     compiler, release == 0 ? "not Clang" : fmt::format("Clang {}", release));
}

}  // namespace magnetar::native
