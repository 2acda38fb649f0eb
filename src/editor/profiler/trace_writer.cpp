#include <fmt/format.h>

#include <ranges>

#include "core/files.hpp"
#include "editor/profiler/trace.hpp"
#include "json/write.hpp"

namespace magnetar::editor {
namespace {

std::string in_quotes(std::string_view text) { return json::write_line(json::Value::string(text)); }

std::string text_of(const Capture& capture) {
  std::string text = "{\n  \"format\": \"profile/1\",\n";
  const auto out = std::back_inserter(text);
  if (!capture.note.empty()) fmt::format_to(out, "  \"note\": {},\n", in_quotes(capture.note));
  const auto next_line = [&] { text += text.ends_with('[') ? "\n    " : ",\n    "; };

  text += R"(  "nodes": [)";
  for (const Capture::Node& node : capture.nodes) {
    next_line();
    fmt::format_to(out, R"({{"class": {}, "file": {}, "graph": {}, "node": {}, "ms": {}}})",
                   in_quotes(node.owner), in_quotes(node.at.file), in_quotes(node.at.graph),
                   in_quotes(node.at.node), node.total / 1e6);
  }

  text += "\n  ],\n  \"traceEvents\": [";
  std::vector<std::string> labels;
  labels.reserve(capture.scopes.size());
  for (const Capture::Scope& scope : capture.scopes) {
    labels.push_back(
        fmt::format(R"("name": {}, "cat": {})", in_quotes(scope.name), in_quotes(scope.category)));
  }
  std::map<std::string, std::size_t> processes;
  // The ids are all of one length, so that they sort alike as numbers and as text.
  for (std::size_t thread = 1000; const Capture::Track& track : capture.tracks) {
    const auto [process, is_new] = processes.try_emplace(track.process, processes.size() + 1);
    const std::string owner = fmt::format(R"("pid": {}, "tid": {})", process->second, ++thread);
    const auto name = [&](const char* what, const std::string& as) {
      next_line();
      fmt::format_to(out, R"({{"name": "{}_name", "ph": "M", {}, "args": {{"name": {}}}}})", what,
                     owner, in_quotes(as));
    };
    if (is_new) name("process", track.process);
    name("thread", track.thread);
    for (const Capture::Span& span : track.rows | std::views::reverse | std::views::join) {
      next_line();
      fmt::format_to(out, R"({{{}, "ph": "X", {}, "ts": {}.{:03}, "dur": {}.{:03}}})",
                     labels[span.scope], owner, span.start / 1000, span.start % 1000,
                     span.length / 1000, span.length % 1000);
    }
  }
  return text += "\n  ]\n}\n";
}

}  // namespace

Outcome<void> write_capture(const Capture& capture, const std::filesystem::path& file) {
  const auto written = write_atomically(file, text_of(capture));
  if (!written) return problem(fmt::format("{} {}", file.native(), written.error()), "");
  return {};
}

}  // namespace magnetar::editor
