// A million events as JSON values would take a gigabyte, so they are taken one at a time.

#include <fmt/format.h>

#include <cmath>

#include "authoring/json_edits.hpp"
#include "core/files.hpp"
#include "core/text_encoding.hpp"
#include "editor/profiler/trace.hpp"
#include "json/read.hpp"
#include "json/scanner.hpp"

namespace magnetar::editor {
namespace {

using authoring::Json;
using authoring::text_at;
using Thread = CaptureBuilder::Thread;

constexpr std::uintmax_t largest_file = 512 << 20;
constexpr std::size_t most_values = 10'000;  // in one event; further ones are passed over
constexpr std::size_t most_nodes = 100'000;
constexpr double latest_time = 2e18;  // in ns, so that sums of four fit

class TraceReader {
 public:
  TraceReader(std::string_view text, CaptureBuilder& into) : scanner_(text), into_(into) {}

  void read() {
    skip_space();
    if (scanner_.peek() == '[') return read_events();
    bool has_events = false;
    each_member([&](const std::string& key) {
      has_events |= key == "traceEvents";
      if (key == "traceEvents") return read_events();
      if (key == "nodes" && is_ours_) return each_element([&] { take_node(read_part()); });
      take_fact(key, read_part());
    });
    if (!has_events) scanner_.fail(R"(it has no "traceEvents")", "");
  }

 private:
  struct Begun {
    std::string name;
    std::string category;
    std::int64_t start;
  };

  void skip_space() {
    comments_.clear();
    scanner_.skip_space(comments_);
  }
  bool take(char punctuation) {
    skip_space();
    return scanner_.take(punctuation);
  }
  void require(char punctuation) {
    if (!take(punctuation)) scanner_.fail_expecting(fmt::format("'{}'", punctuation), "");
  }

  void each_item(char opening, char closing, const auto& read_one) {
    require(opening);
    while (!take(closing)) {
      read_one();
      if (!take(',')) return require(closing);
    }
  }
  void each_element(const auto& read_one) { each_item('[', ']', read_one); }
  void each_member(const auto& read_one) {
    each_item('{', '}', [&] {
      if (scanner_.peek() != '"') scanner_.fail_expecting("a key", "");
      std::string key;
      scanner_.read_string(key);
      require(':');
      read_one(key);
    });
  }

  void read_value(Json& value, int depth) {
    if (depth > json::nesting_limit) scanner_.fail("it is nested too deeply", "");
    const auto read_item = [&](const std::string& key) {
      Json unwanted;
      Json& item = ++values_ <= most_values ? value.items.emplace_back() : unwanted;
      item.key = key;
      read_value(item, depth + 1);
    };
    skip_space();
    if (scanner_.peek() == '{') {
      value.kind = json::Kind::object;
      value.items.reserve(8);
      each_member(read_item);
    } else if (scanner_.peek() == '[') {
      each_element([&] { read_item(""); });
    } else if (scanner_.peek() == '"') {
      value.kind = json::Kind::string;
      scanner_.read_string(value.text);
    } else {
      scanner_.read_word(value);
    }
  }
  Json read_part() {
    Json part;
    values_ = 0;
    read_value(part, 0);
    return part;
  }

  void take_fact(const std::string& key, const Json& value) {
    if (key == "format" && value.text.starts_with("profile/")) {
      if (value.text != "profile/1") scanner_.fail("its format is newer than this editor", "");
      is_ours_ = true;
      into_.process_names.try_emplace("1", "Game");
    }
    if (key == "clock_start_ns" && is_ours_)
      origin_ = std::clamp<std::int64_t>(value.to_integer().value_or(0), 0, latest_time);
    if (key == "note" && is_ours_) into_.note(value.text);
  }

  static std::string word_at(const Json& owner, std::string_view key) {
    const Json* member = owner.find(key);
    if (member == nullptr) return "";
    const std::optional<std::int64_t> whole = member->to_integer();
    return whole ? std::to_string(*whole) : member->text;
  }
  static std::optional<std::int64_t> time_at(const Json& owner, std::string_view key, double unit) {
    const Json* member = owner.find(key);
    const std::optional<double> time = member != nullptr ? member->to_real() : std::nullopt;
    if (!time || !(std::abs(*time * unit) < latest_time)) return std::nullopt;
    return std::llround(*time * unit);
  }

  void take_node(const Json& node) {
    if (into_.nodes.size() == most_nodes) return;
    into_.nodes.push_back(
        {word_at(node, "class"),
         {word_at(node, "file"), {}, word_at(node, "graph"), word_at(node, "node")},
         static_cast<double>(time_at(node, "ms", 1e6).value_or(0))});
  }

  void read_events() {
    each_element([&] { take_event(read_part()); });
  }

  void take_event(const Json& event) {
    const std::string_view phase = text_at(event, "ph");
    const std::string_view name = text_at(event, "name");
    const Thread thread{word_at(event, "pid"), word_at(event, "tid")};
    if (const Json* arguments = event.find("args"); phase == "M" && arguments != nullptr) {
      if (name == "process_name") into_.process_names[thread.process] = word_at(*arguments, "name");
      if (name == "thread_name") into_.thread_names[thread] = word_at(*arguments, "name");
    }
    if (phase != "X" && phase != "B" && phase != "E") return;
    const std::optional<std::int64_t> time = time_at(event, "ts", 1e3);
    const std::int64_t length = phase == "X" ? time_at(event, "dur", 1e3).value_or(-1) : 0;
    if (!time || length < 0) return into_.note("Events with no sound time are left out.");
    if (phase == "X")
      return into_.add(thread, name, text_at(event, "cat"), origin_ + *time, length);
    std::vector<Begun>& open = begun_[thread];
    if (phase == "B") return open.push_back({std::string(name), word_at(event, "cat"), *time});
    if (open.empty()) return;
    const Begun& begun = open.back();
    if (*time >= begun.start)
      into_.add(thread, begun.name, begun.category, origin_ + begun.start, *time - begun.start);
    open.pop_back();
  }

  json::Scanner scanner_;
  CaptureBuilder& into_;
  std::vector<std::string> comments_;
  std::map<Thread, std::vector<Begun>> begun_;
  std::size_t values_ = 0;
  std::int64_t origin_ = 0;
  bool is_ours_ = false;
};

}  // namespace

Outcome<void> read_trace(std::string_view text, CaptureBuilder& into) {
  try {
    TraceReader(text, into).read();
  } catch (const json::SyntaxError& error) {
    return problem(fmt::format("line {}, column {}: {}", error.position.line, error.position.column,
                               error.message),
                   "");
  }
  return {};
}

Outcome<Capture> read_capture(const std::filesystem::path& file) {
  const std::string name = file.filename();
  if (std::error_code error; file_size(file, error) > largest_file && !error) {
    return problem(fmt::format("{} is larger than {} MB", name, largest_file >> 20),
                   "Perfetto opens larger traces");
  }
  const auto text = read_bytes(file).and_then(decode_text);
  if (!text) return problem(fmt::format("{} {}", name, text.error()), "");
  CaptureBuilder builder;
  const Outcome<void> read = read_trace(*text, builder);
  if (!read) builder.note("The file is damaged, and was read up to " + read.error().message + '.');
  Capture capture = std::move(builder).finish();
  if (read || !capture.tracks.empty()) return capture;
  return problem(fmt::format("{} cannot be read as a trace: {}", name, read.error().message), "");
}

}  // namespace magnetar::editor
