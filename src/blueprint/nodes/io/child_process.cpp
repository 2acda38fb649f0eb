#include "blueprint/nodes/io/child_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>

#include "core/ascii.hpp"
#include "core/descriptor.hpp"
#include "core/spawn.hpp"

namespace magnetar::nodes::io {
namespace {

// A file in memory, since a pipe would have to be fed, and raises SIGPIPE if it is not read.
Descriptor file_holding(std::string_view bytes) {
  Descriptor file(::memfd_create("input", MFD_CLOEXEC));
  if (file && file.write_all(bytes) && ::lseek(file.number(), 0, SEEK_SET) == 0) return file;
  return Descriptor();
}

// One of the child's outputs.
struct Stream {
  [[nodiscard]] bool open() {
    int ends[2];
    if (::pipe2(ends, O_CLOEXEC) != 0) return false;
    ours = Descriptor(ends[0]);
    theirs = Descriptor(ends[1]);
    return ::fcntl(ours.number(), F_SETFL, O_NONBLOCK) == 0;
  }
  // Gives whether there was anything.
  bool read_some() {
    std::array<char, 1 << 16> block;
    const ssize_t count = ours ? ::read(ours.number(), block.data(), block.size()) : 0;
    if (count > 0) text.append(block.data(), static_cast<std::size_t>(count));
    if (count == 0) ours = Descriptor();
    return count > 0;
  }

  std::string& text;
  Descriptor ours{};
  Descriptor theirs{};
};

std::vector<char*> pointers_to(const std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (const std::string& text : texts) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

struct Launch {
  const char* program;
  char* const* arguments;
  char* const* variables;
  const char* folder;
};

void become(const void* data) {
  const Launch& launch = *static_cast<const Launch*>(data);
  // The thread that waits for the child ends before it only if the whole game is killed.
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (::chdir(launch.folder) == 0) ::execve(launch.program, launch.arguments, launch.variables);
}

// A process that is not reaped until the end, so that its id cannot pass to another.
class Child {
 public:
  explicit Child(pid_t id) : id_(id) {}
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    if (id_ <= 0) return;
    if (!is_let_be) ::kill(-id_, SIGKILL);
    while (::waitpid(id_, nullptr, 0) < 0 && errno == EINTR) continue;
  }

  // `ending` stays zeroed if the program that holds the engine reaps children by itself.
  bool has_ended(siginfo_t& ending) const {
    return ::waitid(P_PID, static_cast<id_t>(id_), &ending, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           ending.si_pid != 0;
  }

  bool is_let_be = false;

 private:
  pid_t id_;
};

Attempt<> conclude(const Command& command, const siginfo_t& ending, int& exit_code) {
  if (ending.si_pid == 0) return failure(command.name, "ended, but its exit code was lost");
  if (ending.si_code != CLD_EXITED) {
    exit_code = 128 + ending.si_status;
    return failure(command.name, fmt::format("was ended by signal {}", ending.si_status));
  }
  exit_code = ending.si_status;
  if (exit_code == 0) return {};
  return failure(command.name, fmt::format("ended with exit code {}", exit_code));
}

Attempt<> supervise(const Command& command, const Patience& patience, ProcessResult& result) {
  if (auto wanted = patience.check(command.name); !wanted) return wanted;
  Stream output{result.output};
  Stream errors{result.error_output};
  const Descriptor input = file_holding(command.input);
  if (!input || !output.open() || !errors.open()) return cannot_be(command.name, "started", errno);

  const std::vector<char*> arguments = pointers_to(command.arguments);
  const std::vector<char*> variables = pointers_to(command.variables);
  const Launch launch{command.program.c_str(), arguments.data(), variables.data(),
                      command.folder.c_str()};
  std::array streams{input.number(), output.theirs.number(), errors.theirs.number()};
  const Spawned spawned = spawn(streams, become, &launch);
  Child child(spawned.id);
  if (spawned.error != 0) return cannot_be(command.name, "started", spawned.error);
  output.theirs = Descriptor();
  errors.theirs = Descriptor();

  // The pipes cannot tell when it has ended: it may close them, or hand them to one that stays.
  constexpr int longest_pause = 20;
  for (int pause = 1;; pause = std::min(pause * 2, longest_pause)) {
    siginfo_t ending{};
    const bool has_ended = child.has_ended(ending);
    const bool had_output = output.read_some();
    const bool had_errors = errors.read_some();
    if (result.output.size() + result.error_output.size() > command.most_bytes) {
      result.output.resize(std::min(result.output.size(), command.most_bytes));
      result.error_output.resize(command.most_bytes - result.output.size());
      return too_large(command.name, command.most_bytes);
    }
    if (has_ended && !had_output && !had_errors) {
      child.is_let_be = true;
      return conclude(command, ending, result.exit_code);
    }
    if (auto wanted = patience.check(command.name); !wanted) return wanted;
    if (had_output || had_errors) pause = 1;
    pollfd watched[] = {{output.ours.number(), POLLIN}, {errors.ours.number(), POLLIN}};
    if (!has_ended) ::poll(watched, 2, patience.milliseconds_left(pause));
  }
}

}  // namespace

ProcessResult run_command(const Command& command, const Patience& patience) {
  ProcessResult result;
  result.ending = supervise(command, patience, result);
  return result;
}

bool is_program(const std::filesystem::path& file) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(file, ignored) && ::access(file.c_str(), X_OK) == 0;
}

// A relative folder would be the save folder, where a download could pose as a common program.
std::filesystem::path search_for_program(std::string_view name, std::string_view folders) {
  while (!folders.empty()) {
    const std::filesystem::path folder = ascii::take_until(folders, ':');
    if (folder.is_absolute() && is_program(folder / name)) return folder / name;
  }
  return {};
}

}  // namespace magnetar::nodes::io
