#include "tricks.hpp"

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <cstring>
#include <map>
#include <stdexcept>
#include <thread>

#include "core/expected_wait.hpp"
#include "core/files.hpp"
#include "core/sealed_library.hpp"
#include "core/sha256.hpp"
#include "live/controller.hpp"
#include "live/sample_frame.hpp"
#include "live/shared/memory.hpp"
#include "live/system/inheritance.hpp"

namespace magnetar::live::testing {
namespace {

using namespace std::chrono_literals;

volatile bool is_endless = true;

void write_to_null() { *static_cast<volatile int*>(nullptr) = 1; }
void give_up() { std::abort(); }
void throw_up() { throw std::runtime_error("out of\ncheese"); }
void walk_out() { std::exit(3); }
void call_null() {
  void (*volatile nothing)() = nullptr;
  nothing();
}
int recurse(int depth) { return is_endless ? recurse(depth + 1) + 1 : depth; }
void spin() {
  while (is_endless) continue;
}
void hoard() {
  // It stops by itself, lest a cap that fails take the machine with it.
  for (int i = 0; i < 2048; ++i) std::memset(new char[1 << 20], 1, 1 << 20);
  spin();
}

void write_raw(std::string_view bytes) {
  if (::write(inherited::socket, bytes.data(), bytes.size()) < 0) std::abort();
}

void fall_in_library() {
  const std::string bytes = read_bytes(MAGNETAR_LIBRARY).value();
  const auto library = SealedLibrary::load(bytes, sha256(bytes), {".puppet_abi", 1}).value();
  reinterpret_cast<void (*)()>(library->find("enter_library"))();
}

// In a process group of its own, as Ninja runs one.
void start_compiler(GameEnd& link) {
  const pid_t id = ::fork();
  if (id == 0) {
    while (true) ::pause();
  }
  ::setpgid(id, id);
  link.send(Printed{fmt::format("process {}", id)});
}

// Becomes the controller of another puppet, and passes on what that prints.
void adopt(GameEnd& link, const char* role) {
  Controller controller({.command = {"/proc/self/exe", role}, .patience = 0ms});
  link.send(Printed{fmt::format("process {}", controller.process_id())});
  controller.send(SetProperty{.name = "start a compiler"});
  controller.send(SetProperty{.name = "spin"});
  while (true) {
    controller.await(1s);
    for (const News& news : controller.poll()) {
      const auto* printed = std::get_if<Printed>(std::get_if<Report>(&news));
      if (printed != nullptr) link.send(*printed);
    }
  }
}

void scribble_on_frame(GameEnd& link) {
  link.publish(sample_frame(2), 0);
  const SharedMemory memory = SharedMemory::map(inherited::memory).value();
  const Extent extent = memory.board().slots[memory.board().spare_slot & ~Board::is_new];
  std::memset(memory.heap() + extent.offset, 0xA5, extent.size);
}

void print_lines(GameEnd& link, int count) {
  for (int i = 0; i < count; ++i) link.send(Printed{std::to_string(i)});
}

}  // namespace

void perform(std::string_view trick, GameEnd& link) {
  static const std::map<std::string_view, void (*)()> plain{
      {"segfault", write_to_null},
      {"abort", give_up},
      {"throw", throw_up},
      {"exit", walk_out},
      {"call null", call_null},
      {"overflow", [] { recurse(0); }},
      {"spin", spin},
      {"hoard", hoard},
      {"fall in a library", fall_in_library},
      {"segfault on a thread", [] { std::thread(write_to_null).join(); }},
      {"half a message", [] { write_raw({"\x40\0\0\0half", 8}); }},
      {"no such message", [] { write_raw({"\1\0\0\0\xFF", 5}); }},
      {"vast message", [] { write_raw("\xFF\xFF\xFF\xFF"); }},
      {"block signals",
       [] {
         sigset_t all;
         ::sigfillset(&all);
         ::pthread_sigmask(SIG_SETMASK, &all, nullptr);
       }},
      {"wait for a tool",
       [] {
         const ExpectedWait wait;
         std::this_thread::sleep_for(1500ms);
       }},
      {"scribble on the board", [] {
         std::memset(static_cast<void*>(&SharedMemory::map(inherited::memory)->board()), 0xA5,
                     sizeof(Board));
       }}};
  static const std::map<std::string_view, void (*)(GameEnd&)> linked{
      {"start a compiler", start_compiler},
      {"adopt", [](GameEnd& to) { adopt(to, "puppet"); }},
      {"adopt a mute", [](GameEnd& to) { adopt(to, "mute"); }},
      {"scribble on a frame", scribble_on_frame},
      {"publish", [](GameEnd& to) { to.publish(sample_frame(1), 0); }},
      {"print a lot", [](GameEnd& to) { print_lines(to, 5000); }},
      {"flood", [](GameEnd& to) { print_lines(to, INT32_MAX); }},
      {"answer no edit", [](GameEnd& to) { to.send(Edited{.number = 99}); }},
      {"lose the way",
       [](GameEnd& to) {
         to.guard_this_thread(
             [](const void* data) { return *static_cast<const Whereabouts*>(data); }, nullptr);
       }},
      {"shrink the memory", [](GameEnd& to) {
         to.send(Printed{::ftruncate(inherited::memory, 0) == 0 ? "shrunk" : "sealed"});
       }}};
  if (plain.contains(trick)) return plain.at(trick)();
  linked.at(trick)(link);
}

}  // namespace magnetar::live::testing
