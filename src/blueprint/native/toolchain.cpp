#include "blueprint/native/toolchain.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <csignal>
#include <fstream>
#include <reproc++/drain.hpp>
#include <reproc++/reproc.hpp>

#include "blueprint/native/compiler_check.hpp"
#include "core/cpp_compiler.hpp"
#include "core/files.hpp"
#include "core/installation.hpp"
#include "core/scratch_folder.hpp"

namespace magnetar::native {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_quoted_output = 4000;
constexpr const char* own_symbols_file = "include/magnetar/detail/own_symbols.map";
constexpr const char* source_file = "blueprints.cpp";
constexpr const char* prelude_file = "prelude.pch";
constexpr const char* no_scratch_folder = "cannot write to a temporary folder to build in";

// Without waiting for the disk, since the file is not kept.
bool write_into(const ScratchFolder& folder, const char* name, std::string_view bytes) {
  if (folder.path().empty()) return false;
  std::ofstream file(folder.path() / name, std::ios::binary);
  return static_cast<bool>(file << bytes << std::flush);
}

// The words of a rule as `clang -MMD` writes it, in Make's syntax.
std::vector<std::string> words_of_rule(std::string_view rule) {
  std::vector<std::string> words(1);
  for (std::size_t i = 0; i < rule.size(); ++i) {
    const std::string_view pair = rule.substr(i, 2);
    if (pair == "\\ " || pair == "\\#" || pair == "$$") {
      words.back() += rule[++i];
    } else if (rule[i] == ' ' || rule[i] == '\n' || pair == "\\\n") {
      words.emplace_back();
    } else {
      words.back() += rule[i];
    }
  }
  std::erase(words, "");
  return words;
}

std::pair<int, std::error_code> run(const std::vector<std::string>& command, std::string& said,
                                    const std::stop_token& stop) {
  reproc::options options;
  options.redirect.in.type = reproc::redirect::discard;
  options.redirect.err.type = reproc::redirect::pipe;
  reproc::process process;
  std::error_code error = process.start(command, options);
  if (!error) {
    // Until it has been waited for, no other process can have its id.
    const std::stop_callback end(stop, [id = process.pid().first] { kill(id, SIGTERM); });
    error = reproc::drain(process, reproc::sink::string(said), reproc::sink::string(said));
  }
  return error ? std::pair(-1, error) : process.wait(reproc::infinite);
}

std::expected<Built, std::string> run_compiler(std::vector<std::string> command,
                                               const fs::path& input, const ScratchFolder& scratch,
                                               const std::stop_token& stop) {
  if (auto missing = missing_compiler(command[0])) return std::unexpected(std::move(*missing));
  if (scratch.path().empty()) return std::unexpected(no_scratch_folder);
  const fs::path output = scratch.path() / "blueprints.out";
  const fs::path rule = scratch.path() / "blueprints.d";
  command.insert(command.end(), {"-MMD", "-MT", "library", "-MF", rule, "-o", output, input});

  std::string said;
  const auto [status, error] = run(command, said, stop);
  if (error) {
    return std::unexpected(
        fmt::format("cannot run the C++ compiler {}: {}", command[0], error.message()));
  }
  auto library = read_bytes(output);
  const auto dependencies = read_bytes(rule);
  if (status != 0 || !library || !dependencies) {
    if (auto unfit = stop.stop_requested() ? std::nullopt : unfit_compiler(command[0]))
      return std::unexpected(std::move(*unfit));
    return std::unexpected(fmt::format("the C++ compiler failed with status {}: {}", status,
                                       said.substr(0, longest_quoted_output)));
  }
  std::vector<std::string> headers = words_of_rule(*dependencies);
  std::erase_if(headers,
                [&](const std::string& word) { return word == "library:" || word == input; });
  return Built{std::move(*library), std::move(headers)};
}

}  // namespace

fs::path generated_header() { return installation().private_headers / "abi/generated.hpp"; }

Toolchain::Toolchain(std::span<const std::string> include_folders, bool optimises,
                     std::stop_token stop)
    : stop_(std::move(stop)) {
  command_ = {cpp_compiler(), optimises ? "-O2" : "-O0", "-w", "-fno-plt"};
  command_.append_range(cpp_flags());
  command_.push_back("-I" + installation().private_headers.string());
  for (const std::string& folder : include_folders) command_.push_back("-I" + folder);
}

std::string Toolchain::identity() const {
  std::error_code ignored;
  const fs::path compiler = fs::canonical(command_[0], ignored);
  return fmt::format("{}\n{} {}", fmt::join(command_, "\n"), compiler.string(),
                     fs::file_size(compiler, ignored));
}

std::expected<Built, std::string> Toolchain::build(const std::string& source,
                                                   const std::string& build_key) const {
  const std::vector<std::string> flags{
      "-fPIC", "-shared", "-Xlinker",
      "--version-script=" + (installation().root / own_symbols_file).string(),
      fmt::format("-DMAGNETAR_BUILD_KEY=\"{}\"", build_key)};
  std::expected<Built, std::string> built = compile(source, flags, prelude_);
  if (built || prelude_.empty() || stop_.stop_requested()) return built;
  return compile(source, flags);
}

std::expected<Built, std::string> Toolchain::build_object(const std::string& source) const {
  return compile(source, {"-fPIE", "-c", "-ffunction-sections", "-fdata-sections"});
}

// The compiler looks for the header again when it uses the prelude, so it is given no copy.
std::expected<Built, std::string> Toolchain::build_prelude(const fs::path& header) const {
  std::vector<std::string> command = command_;
  command.insert(command.end(), {"-fPIC", "-c", "-fpch-instantiate-templates", "-xc++-header"});
  return run_compiler(std::move(command), header, ScratchFolder(), stop_);
}

std::expected<Built, std::string> Toolchain::compile(std::string_view source,
                                                     const std::vector<std::string>& flags,
                                                     std::string_view prelude) const {
  const ScratchFolder scratch;
  const fs::path input = scratch.path() / source_file;
  if (!write_into(scratch, source_file, source)) return std::unexpected(no_scratch_folder);
  std::vector<std::string> command = command_;
  command.append_range(flags);
  if (!prelude.empty() && write_into(scratch, prelude_file, prelude))
    command.insert(command.end(), {"-include-pch", scratch.path() / prelude_file});
  return run_compiler(std::move(command), input, scratch, stop_);
}

}  // namespace magnetar::native
