#include "game/profile_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "json/write.hpp"

namespace magnetar::game {
namespace {

using Json = json::Value;

constexpr std::size_t summary_length = 5;

struct Row {
  Json labels;
  std::int64_t time;
};

std::string in_quotes(std::string_view text) { return json::write_line(Json::string(text)); }
double milliseconds(std::int64_t time) { return static_cast<double>(time) / 1e6; }

Json labels_of(std::initializer_list<std::pair<std::string_view, std::string_view>> labels) {
  Json object = Json::object();
  for (const auto& [key, text] : labels) object.add(key, Json::string(text));
  return object;
}

std::string list_of(std::string_view name, std::vector<Row>& rows) {
  std::ranges::stable_sort(rows, std::greater(), &Row::time);
  std::string text = fmt::format("  \"{}\": [", name);
  for (const char* separator = "\n"; Row& row : rows) {
    row.labels.add("ms", Json::real(milliseconds(row.time)));
    text += fmt::format("{}    {}", std::exchange(separator, ",\n"), json::write_line(row.labels));
  }
  return text + "\n  ],\n";
}

std::string trace_of(const Profile& profile) {
  std::vector<std::string> names;
  names.reserve(profile.totals.size());
  for (const Profile::Total& total : profile.totals) {
    names.push_back(
        fmt::format(R"("name": {}, "cat": {})", in_quotes(total.name), in_quotes(total.category)));
  }
  std::int64_t first = profile_clock();
  for (const Profile::Span& span : profile.spans) first = std::min(first, span.start);
  std::string text = fmt::format("  \"clock_start_ns\": {},\n  \"traceEvents\": [", first);
  for (const char* separator = "\n"; const Profile::Span& span : profile.spans) {
    fmt::format_to(std::back_inserter(text),
                   R"({}    {{{}, "ph": "X", "pid": 1, "tid": {}, "ts": {:.3f}, "dur": {:.3f}}})",
                   std::exchange(separator, ",\n"), names[span.total], span.thread,
                   milliseconds(span.start - first) * 1e3, milliseconds(span.length) * 1e3);
  }
  return text + "\n  ]\n";
}

}  // namespace

ProfileReport report_profile(const Profile& profile, const runtime::Runtime& runtime) {
  std::map<std::string, std::int64_t> by_class;
  std::map<std::array<std::string, 4>, std::int64_t> by_node;
  for (std::uint32_t site = 0; const auto& [owner, time] : runtime.node_times->tallies()) {
    const Location& where = runtime.faults.site(site++);
    if (owner == nullptr) continue;
    by_class[owner->name] += time;
    by_node[{owner->name, where.file, where.graph, where.node}] += time;
  }
  std::vector<Row> scopes;
  for (const Profile::Total& total : profile.totals) {
    // A class from C++ has no nodes, so its time is that of its ticks.
    if (total.category == "class") by_class.emplace(total.name, total.time);
    scopes.push_back({labels_of({{"name", total.name}, {"category", total.category}}), total.time});
    scopes.back().labels.add("count", Json::integer(static_cast<std::int64_t>(total.count)));
  }
  std::vector<Row> classes;
  classes.reserve(by_class.size());
  for (const auto& [name, time] : by_class) classes.push_back({labels_of({{"class", name}}), time});
  std::vector<Row> nodes;
  nodes.reserve(by_node.size());
  for (const auto& [at, time] : by_node) {
    nodes.push_back(
        {labels_of({{"class", at[0]}, {"file", at[1]}, {"graph", at[2]}, {"node", at[3]}}), time});
  }

  ProfileReport report{"{\n  \"format\": \"profile/1\",\n", "profile: the longest times, in ms"};
  report.json += list_of("classes", classes);
  report.json += list_of("nodes", nodes);
  report.json += list_of("scopes", scopes);
  report.json += trace_of(profile) + "}\n";
  for (const Row& row : classes | std::views::take(summary_length)) {
    report.summary += fmt::format("\n{:12.3f}  class {}", milliseconds(row.time),
                                  in_quotes(row.labels.items[0].text));
  }
  for (const Row& row : nodes | std::views::take(summary_length)) {
    const std::vector<Json>& at = row.labels.items;
    report.summary += fmt::format("\n{:12.3f}  node {} of {}{}", milliseconds(row.time),
                                  in_quotes(at[3].text), in_quotes(at[0].text),
                                  at[2].text == event_graph ? "" : ", in " + in_quotes(at[2].text));
  }
  return report;
}

}  // namespace magnetar::game
