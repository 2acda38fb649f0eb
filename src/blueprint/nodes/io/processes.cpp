#include "blueprint/nodes/io/processes.hpp"

#include <algorithm>

#include "blueprint/nodes/io/child_process.hpp"
#include "blueprint/nodes/io/errand.hpp"
#include "blueprint/nodes/io/file_rules.hpp"
#include "blueprint/nodes/io/variables.hpp"

namespace magnetar::nodes {
namespace {

namespace fs = std::filesystem;
using io::Attempt;

// What a worker needs to know of the game in order to find and start programs.
class Launcher {
 public:
  explicit Launcher(const Permissions& permissions)
      : is_allowed_(permissions.processes),
        roots_(permissions),
        variables_(io::variables_of(permissions)) {}

  [[nodiscard]] Attempt<fs::path> find(std::string_view program) const {
    if (!is_allowed_)
      return io::refusal(program, "is a program, and the game may run none", "processes", "true");
    if (program.contains('\0')) return io::failure(program, "is no path: it holds a NUL");
    if (program.find_first_of("/:") != std::string::npos) {
      Attempt<fs::path> file = roots_.absolute(program);
      return !file || io::is_program(*file) ? file : io::failure(program, "is not a program");
    }
    const auto folders = variables_.find("PATH");
    fs::path file = io::search_for_program(
        program, folders != variables_.end() ? folders->second : "/usr/bin:/bin");
    if (file.empty()) return io::failure(program, "is not a program on the PATH");
    return file;
  }

  // Fills in the program, the folder and the variables. The folder is still as the graph wrote it.
  [[nodiscard]] Attempt<> complete(io::Command& command) const {
    const Attempt<fs::path> program = find(command.arguments.front());
    if (!program) return std::unexpected(program.error());
    if (std::ranges::any_of(command.arguments,
                            [](const std::string& text) { return text.contains('\0'); })) {
      return io::failure(command.name, "cannot be given an argument that holds a NUL");
    }
    const Attempt<fs::path> folder = roots_.absolute(command.folder.native());
    if (!folder) return std::unexpected(folder.error());
    std::error_code ignored;
    if (*folder == roots_.absolute("")) fs::create_directories(*folder, ignored);
    if (!fs::is_directory(*folder, ignored))
      return io::failure(command.folder.native(), "is not a folder");

    command.program = *program;
    command.folder = *folder;
    for (const auto& [name, value] : variables_)
      command.variables.push_back(std::string(name).append("=").append(value));
    return {};
  }

 private:
  bool is_allowed_;
  io::PathRoots roots_;
  io::Variables variables_;
};

// `first_arguments` start with the program.
Ending run(io::Errand errand, std::string_view name,
           std::initializer_list<std::string_view> first_arguments, const Array<String>& arguments,
           std::string_view input, std::string_view folder, double timeout, std::int64_t max_bytes,
           Out<std::int64_t> exit_code, Out<String> output, Out<String> error_output) {
  const auto prepare = [&] {
    io::Command asked{
        .name = std::string(name),
        .arguments = std::vector<std::string>(first_arguments.begin(), first_arguments.end()),
        .folder = folder,
        .input = std::string(input),
        .most_bytes = io::byte_limit(max_bytes)};
    for (const String& argument : arguments) asked.arguments.emplace_back(argument.view());
    return [command = std::move(asked), launcher = Launcher(io::permissions_of(errand.context)),
            timeout](const std::stop_token& stop) mutable {
      return launcher.complete(command).transform([&] {
        io::ProcessResult result = io::run_command(command, {stop, timeout});
        result.output = io::as_utf8(result.output);
        result.error_output = io::as_utf8(result.error_output);
        return result;
      });
    };
  };
  exit_code = -1;
  return errand.run(io::Errand::Kind::blocks, prepare, [&](const io::ProcessResult& result) {
    exit_code = result.exit_code;
    output = String(result.output);
    error_output = String(result.error_output);
    return result.ending;
  });
}

}  // namespace

Ending run_program(const Context& context, Wait wait, std::string_view program,
                   const Array<String>& arguments, std::string_view input, std::string_view folder,
                   double timeout, std::int64_t max_bytes, Out<std::int64_t> exit_code,
                   Out<String> output, Out<String> error_output, Out<String> error) {
  return run({context, wait, error}, program, {program}, arguments, input, folder, timeout,
             max_bytes, exit_code, output, error_output);
}

Ending run_shell_command(const Context& context, Wait wait, std::string_view command,
                         const Array<String>& arguments, std::string_view input,
                         std::string_view folder, double timeout, std::int64_t max_bytes,
                         Out<std::int64_t> exit_code, Out<String> output, Out<String> error_output,
                         Out<String> error) {
  return run({context, wait, error}, command, {"/bin/sh", "-c", "--", command, "sh"}, arguments,
             input, folder, timeout, max_bytes, exit_code, output, error_output);
}

Ending find_program(const Context& context, Wait wait, std::string_view program, Out<String> path,
                    Out<String> error) {
  const auto prepare = [&] {
    return [name = std::string(program), launcher = Launcher(io::permissions_of(context))](
               const std::stop_token&) { return launcher.find(name); };
  };
  return io::Errand(context, wait, error)
      .run(io::Errand::Kind::blocks, prepare,
           [&](const fs::path& file) { path = String(io::as_utf8(file.native())); });
}

}  // namespace magnetar::nodes
