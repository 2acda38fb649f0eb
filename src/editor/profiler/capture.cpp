#include "editor/profiler/capture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace magnetar::editor {

using Span = Capture::Span;

void CaptureBuilder::add(const Thread& thread, std::string_view name, std::string_view category,
                         std::int64_t start, std::int64_t length) {
  if (count_ == most_spans || (spans_.size() == most_tracks && !spans_.contains(thread)))
    return void(++left_out_);
  ++count_;
  key_ = thread.process;
  key_.append(1, '\0').append(category).append(1, '\0').append(name);
  const auto [number, is_new] = scope_numbers_.try_emplace(key_, capture_.scopes.size());
  if (is_new) capture_.scopes.push_back({std::string(name), std::string(category), thread.process});
  spans_[thread].push_back({start, length, number->second});
}

void CaptureBuilder::note(std::string_view sentence) {
  if (capture_.note.contains(sentence)) return;
  capture_.note.append(capture_.note.empty() ? "" : " ").append(sentence);
}

void CaptureBuilder::nest(std::vector<Span>& spans, Capture::Track& track) {
  // A scope is recorded at its end, so of two that are alike, the later is the outer.
  std::ranges::reverse(spans);
  std::ranges::stable_sort(spans, [](const Span& one, const Span& other) {
    return one.start != other.start ? one.start < other.start : one.length > other.length;
  });
  std::vector<Span> open;
  for (const Span& span : spans) {
    while (!open.empty() && open.back().end() <= span.start) open.pop_back();
    if (open.size() == most_rows) {
      ++left_out_;
      continue;
    }
    if (!open.empty()) {
      capture_.scopes[open.back().scope].self -=
          static_cast<double>(std::min(span.end(), open.back().end()) - span.start);
    }
    Capture::Scope& scope = capture_.scopes[span.scope];
    if (scope.count++ == 0 || span.length > scope.longest.length) scope.longest = span;
    scope.total += static_cast<double>(span.length);
    scope.self += static_cast<double>(span.length);
    capture_.length = std::max(capture_.length, span.end());
    if (track.rows.size() == open.size()) track.rows.emplace_back();
    track.rows[open.size()].push_back(span);
    open.push_back(span);
  }
}

Capture CaptureBuilder::finish() && {
  std::int64_t first = INT64_MAX;
  for (const Span& span : spans_ | std::views::values | std::views::join)
    first = std::min(first, span.start);
  const auto name_of = [this](const std::string& process) {
    return process_names.try_emplace(process, "Process " + process).first->second;
  };
  for (auto& [thread, spans] : spans_) {
    for (Span& span : spans) span.start -= first;
    const std::string& longest =
        capture_.scopes[std::ranges::max(spans, {}, &Span::length).scope].name;
    capture_.tracks.push_back(
        {name_of(thread.process), thread_names.try_emplace(thread, longest).first->second});
    nest(spans, capture_.tracks.back());
  }
  for (Capture::Scope& scope : capture_.scopes) scope.process = name_of(scope.process);
  capture_.nodes = std::move(nodes);
  if (left_out_ > 0) {
    note(fmt::format("{} spans are left out: there is room for {}, in {} threads of {} rows.",
                     left_out_, most_spans, most_tracks, most_rows));
  }
  return std::move(capture_);
}

std::string time_text(double nanoseconds) {
  const char* units[] = {"ns", "µs", "ms", "s"};
  std::size_t unit = 0;
  for (; nanoseconds >= 999.5 && unit + 1 < std::size(units); ++unit) nanoseconds /= 1000;
  const int decimals = unit == 0 || nanoseconds >= 99.95 ? 0 : nanoseconds >= 9.995 ? 1 : 2;
  return fmt::format("{:.{}f} {}", nanoseconds, decimals, units[unit]);
}

}  // namespace magnetar::editor
