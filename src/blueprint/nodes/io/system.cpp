#include "blueprint/nodes/io/system.hpp"

#include <pwd.h>
#include <sched.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <thread>

#include "blueprint/nodes/io/errand.hpp"
#include "blueprint/nodes/io/variables.hpp"
#include "core/ascii.hpp"

namespace magnetar::nodes {
namespace {

using io::Attempt;

utsname system_names() {
  utsname names{};
  ::uname(&names);
  return names;
}

// Unlike free memory, this counts the caches that the system would give up.
std::optional<std::int64_t> available_memory() {
  std::ifstream facts("/proc/meminfo");
  for (std::string word; facts >> word;) {
    if (std::int64_t kibibytes = 0; word == "MemAvailable:" && facts >> kibibytes)
      return kibibytes * 1024;
  }
  return std::nullopt;
}

// This may ask a directory server.
Attempt<std::string> login_name() {
  std::vector<char> texts(1 << 16);
  passwd account{};
  passwd* found = nullptr;
  ::getpwuid_r(::geteuid(), &account, texts.data(), texts.size(), &found);
  if (found == nullptr) return io::failure("USER", "is not set, and the account has no name");
  return account.pw_name;
}

// Gives a fact that tells as much about the user as the variable does.
template <class Find>
Ending tell(const Context& context, std::string_view variable, Out<String> result,
            Out<String> error, Find find) {
  const Attempt<std::string> fact =
      io::check_variable(io::permissions_of(context), variable).and_then(find);
  if (!fact) return io::report(context, fact.error(), error);
  result = String(io::as_utf8(*fact));
  return Ending::then;
}

std::string value_or_empty(const Context& context, std::string_view variable) {
  return io::variable_of(io::permissions_of(context), variable).value_or("");
}

}  // namespace

String system_name(Out<String> family, Out<String> version) {
  const utsname names = system_names();
  std::string name = names.sysname;
  std::ranges::transform(name, name.begin(), ascii::to_lower);
  family = "unix";
  version = String(io::as_utf8(names.release));
  return std::string_view(name);
}

String system_architecture() { return system_names().machine; }

std::int64_t system_cpu_count() {
  if (cpu_set_t allowed; ::sched_getaffinity(0, sizeof allowed, &allowed) == 0)
    return CPU_COUNT(&allowed);
  return std::max(1U, std::thread::hardware_concurrency());
}

std::int64_t system_memory(Out<std::int64_t> available) {
  struct sysinfo facts{};
  ::sysinfo(&facts);
  available =
      available_memory().value_or(static_cast<std::int64_t>(facts.freeram * facts.mem_unit));
  return static_cast<std::int64_t>(facts.totalram * facts.mem_unit);
}

double system_uptime() {
  timespec time{};
  ::clock_gettime(CLOCK_BOOTTIME, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

std::int64_t process_id() { return ::getpid(); }

Array<String> game_arguments(const Context& context) {
  Array<String> arguments;
  for (const std::string& argument : io::permissions_of(context).arguments)
    arguments.push(String(io::as_utf8(argument)));
  return arguments;
}

Ending system_host_name(const Context& context, Out<String> result, Out<String> error) {
  return tell(context, "HOSTNAME", result, error,
              [] { return Attempt<std::string>(system_names().nodename); });
}

Ending system_user_name(const Context& context, Wait wait, Out<String> result, Out<String> error) {
  const auto prepare = [&] {
    return [allowed = io::check_variable(io::permissions_of(context), "USER"),
            name = value_or_empty(context, "USER")](const std::stop_token&) {
      return allowed.and_then([&] { return name.empty() ? login_name() : name; });
    };
  };
  return io::Errand(context, wait, error)
      .run(io::Errand::Kind::blocks, prepare,
           [&](const std::string& name) { result = String(io::as_utf8(name)); });
}

Ending system_home_folder(const Context& context, Out<String> result, Out<String> error) {
  return tell(context, "HOME", result, error, [&]() -> Attempt<std::string> {
    std::string folder = value_or_empty(context, "HOME");
    if (folder.empty()) return io::failure("HOME", "is not set");
    return folder;
  });
}

Ending system_temp_folder(const Context& context, Out<String> result, Out<String> error) {
  return tell(context, "TMPDIR", result, error, [&]() -> Attempt<std::string> {
    const std::string folder = value_or_empty(context, "TMPDIR");
    return folder.empty() ? "/tmp" : folder;
  });
}

Ending executable_path(const Context& context, Out<String> result, Out<String> error) {
  return tell(context, "HOME", result, error, []() -> Attempt<std::string> {
    std::error_code failed;
    const std::filesystem::path file = std::filesystem::read_symlink("/proc/self/exe", failed);
    if (failed) return io::cannot_be("/proc/self/exe", "read", failed.value());
    return file.native();
  });
}

}  // namespace magnetar::nodes
