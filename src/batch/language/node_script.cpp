#include "batch/language/node_script.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "json/read.hpp"
#include "json/write.hpp"

namespace magnetar::batch::language {
namespace {

using json::Kind;

constexpr std::string_view keys[] = {"text", "with", "without", "filter", "precision", "reduce"};
constexpr std::string_view precisions[] = {"f64", "f32"};
constexpr std::string_view statistics[] = {"sum", "mean", "min", "max", "count"};

// Keeps the first problem, and goes on with defaults.
class Reader {
 public:
  explicit Reader(const json::Value& node) : node_(node) {}

  std::optional<std::string> text(std::string_view key, std::string_view example) {
    const json::Value* value = find(key);
    if (value == nullptr) return std::nullopt;
    if (value->kind != Kind::string) mismatch(key, "text", *value, example);
    return value->text;
  }

  std::vector<std::string> list(std::string_view key, std::string_view example) {
    const json::Value* value = find(key);
    if (value == nullptr) return {};
    std::vector<std::string> entries;
    for (const json::Value& item :
         value->kind == Kind::array ? std::span(value->items) : std::span(value, 1)) {
      if (item.kind != Kind::string) mismatch(key, "a list of names", item, example);
      entries.push_back(item.text);
    }
    return entries;
  }

  template <class Enum>
  std::optional<Enum> choice(std::string_view key, std::span<const std::string_view> names) {
    const json::Value* value = find(key);
    if (value == nullptr) return std::nullopt;
    const auto found = std::ranges::find(names, value->text);
    if (found != names.end()) return static_cast<Enum>(found - names.begin());
    mismatch(key, fmt::format("one of {}", fmt::join(names, ", ")), *value,
             fmt::format(R"("{}")", names[0]));
    return std::nullopt;
  }

  void fail(std::string_view key, std::string message, std::string hint) {
    if (!problem) problem = {std::string(key), {std::move(message), std::move(hint)}};
  }

  std::optional<KeyProblem> problem;

 private:
  [[nodiscard]] const json::Value* find(std::string_view key) const {
    const json::Value* value = node_.find(key);
    return value == nullptr || value->kind == Kind::null ? nullptr : value;
  }

  void mismatch(std::string_view key, std::string_view wanted, const json::Value& given,
                std::string_view example) {
    fail(key, fmt::format(R"("{}" must be {}, not {})", key, wanted, given.describe()),
         fmt::format(R"(write it like "{}": {})", key, example));
  }

  const json::Value& node_;
};

}  // namespace

std::expected<NodeScript, KeyProblem> read_node_script(const json::Value& node, bool reduces) {
  Reader reader(node);
  NodeScript read;
  Script& script = read.script;
  script.with = reader.list("with", R"(["pos = Transform.position", "Mover"])");
  script.without = reader.list("without", R"(["Frozen"])");
  script.filter = reader.text("filter", R"("pos.y > 0")").value_or("");
  script.precision = reader.choice<Precision>("precision", precisions).value_or(Precision::f64);
  read.statistic = reader.choice<Statistic>("reduce", statistics);
  if (reduces && !read.statistic) {
    reader.fail("reduce", "it needs to be told what to work out",
                fmt::format(R"(add "reduce", with one of {})", fmt::join(statistics, ", ")));
  } else if (!reduces && read.statistic) {
    reader.fail("reduce", "run_batch does not reduce", "use a reduce_batch node");
  }
  const std::string_view example = reduces ? R"("pos.y")" : R"("pos.y += 1")";
  const std::optional<std::string> text = reader.text("text", example);
  if (!text && read.statistic != Statistic::count) {
    reader.fail("text", "a batch node needs its text",
                fmt::format(R"(add "text", such as {})", example));
  }
  script.text = text.value_or("true");
  if (reader.problem) return std::unexpected(std::move(*reader.problem));
  return read;
}

std::string pack_node_script(const json::Value& node, const Translation& translation) {
  json::Value packed = json::Value::object();
  for (const std::string_view key : keys) {
    if (const json::Value* value = node.find(key)) packed.add(key, *value);
  }
  json::Value names = json::Value::object();
  for (const auto& [written, component] : translation.named) {
    names.add(written, json::Value::string(qualified_name(*component)));
  }
  packed.add("names", std::move(names));
  return json::write_line(packed);
}

NodeScript unpack_node_script(std::string_view packed) {
  Diagnostics ignored;
  const json::Value node = json::parse(packed, "", ignored).value();
  const json::Value* statistic = node.find("reduce");
  NodeScript read =
      read_node_script(node, statistic != nullptr && statistic->kind != Kind::null).value();
  for (const json::Value& name : node.find("names")->items)
    read.script.spellings[name.key] = name.text;
  // The compiler has checked that.
  read.script.is_insider = [](const TypeInfo&) { return true; };
  return read;
}

}  // namespace magnetar::batch::language
