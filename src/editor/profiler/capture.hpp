#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/diagnostics.hpp"

namespace magnetar::editor {

// The spans of several processes on one timeline. Times are in nanoseconds, from its first span.
struct Capture {
  struct Span {
    std::int64_t start = 0;
    std::int64_t length = 0;
    std::uint32_t scope = 0;

    [[nodiscard]] std::int64_t end() const { return start + length; }
  };
  // All the spans of one name in one process.
  struct Scope {
    std::string name;
    std::string category;
    std::string process;
    std::int64_t count = 0;
    double total = 0;
    double self = 0;  // without the spans within them
    Span longest;
  };
  // A thread. Each row is in order of time, and holds what lies within the row above.
  struct Track {
    std::string process;
    std::string thread;
    std::vector<std::vector<Span>> rows;
  };
  struct Node {
    std::string owner;  // its class
    Location at;
    double total = 0;
  };

  std::vector<Scope> scopes;
  std::vector<Track> tracks;
  std::vector<Node> nodes;
  std::int64_t length = 0;
  std::string note;  // what it lacks, and why
};

// Gathers spans in any order, and nests them.
class CaptureBuilder {
 public:
  struct Thread {
    std::string process;
    std::string id;

    auto operator<=>(const Thread&) const = default;
  };
  static constexpr std::size_t most_spans = 3'000'000;
  static constexpr std::size_t most_tracks = 256;
  static constexpr std::size_t most_rows = 64;

  void add(const Thread& thread, std::string_view name, std::string_view category,
           std::int64_t start, std::int64_t length);
  void note(std::string_view sentence);
  Capture finish() &&;

  // By their ids. A thread that has none is named after its longest span.
  std::map<std::string, std::string> process_names;
  std::map<Thread, std::string> thread_names;
  std::vector<Capture::Node> nodes;

 private:
  void nest(std::vector<Capture::Span>& spans, Capture::Track& track);

  Capture capture_;
  std::map<Thread, std::vector<Capture::Span>> spans_;
  std::map<std::string, std::uint32_t> scope_numbers_;
  std::string key_;
  std::size_t count_ = 0;
  std::size_t left_out_ = 0;
};

// With three digits, such as "16.7 ms".
std::string time_text(double nanoseconds);

}  // namespace magnetar::editor
