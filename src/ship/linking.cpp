#include "ship/linking.hpp"

#include <fmt/format.h>

#include "core/cpp_compiler.hpp"
#include "ship/engine_build.hpp"
#include "ship/failure.hpp"
#include "ship/program_source.hpp"

namespace magnetar::ship {

void link_program(const std::filesystem::path& program, std::span<const std::string> inputs,
                  std::string_view image, bool is_server) {
  const std::filesystem::path folder = program.parent_path();
  write_file(folder / "image.bin", image);
  write_file(folder / "image.s", fmt::format(R"(.section .rodata
.globl {0}, {1}
{0}:
.incbin "image.bin"
{1}:
.section .note.GNU-stack, "", @progbits
)",
                                             image_start, image_end));
  std::vector<std::string> arguments{"-o",
                                     program,
                                     "-fuse-ld=mold",
                                     "-Wl,--gc-sections,--as-needed,--build-id",
                                     "-Wl,-u,magnetar_check_processor",
                                     "image.s"};
  arguments.append_range(cpp_flags());
  arguments.append_range(inputs);
  arguments.append_range(link_inputs(is_server));
  run(Tool::compiler, std::move(arguments), folder);
}

}  // namespace magnetar::ship
