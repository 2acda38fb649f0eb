#include "engine/saves/save_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <memory>
#include <utility>

#include "json/read.hpp"

namespace magnetar::saves {
namespace {

using json::Kind;

constexpr int newest_format = 1;
// Finding a warning's line takes a pass over the file.
constexpr std::size_t most_located = 100;
constexpr const char* damage_hint = "load another save, or restore this one from a backup";

json::Outline outline_of(std::string_view text, const std::string& file, std::string_view kind) {
  Diagnostics diagnostics;
  std::optional<json::Outline> outline = json::Outline::of(text, file, diagnostics);
  const json::Value* format = outline ? outline->top().find("format") : nullptr;
  if (format != nullptr && format->text.starts_with(kind == "save" ? "slot/" : "save/")) {
    throw Refusal{{Severity::error,
                   {file},
                   kind == "save" ? "it holds one value, not a saved game"
                                  : "it holds a saved game, not one value",
                   "load_slot reads what save_slot wrote, and load_game what save_game wrote"}};
  }
  if (outline && json::check_format(outline->top(), kind, newest_format, file, diagnostics)) {
    return std::move(*outline);
  }
  Diagnostic first = diagnostics.all().front();
  if (!outline) {
    first.message.insert(0, "the save is damaged: ");
    first.hint = damage_hint;
  }
  throw Refusal{std::move(first)};
}

template <class Number>
std::optional<Number> whole_number(std::string_view digits, int base) {
  Number number = 0;
  const char* end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(std::to_address(digits.begin()), end, number, base);
  return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

}  // namespace

std::string as_message(const Diagnostic& diagnostic) {
  std::string text = to_text(diagnostic);
  text.pop_back();
  return text;
}

std::optional<Entity> parse_entity(std::string_view text) {
  constexpr std::string_view prefix = "entity ";
  if (!text.starts_with(prefix)) return std::nullopt;
  text.remove_prefix(prefix.size());
  const std::size_t dot = text.find('.');
  const auto number = whole_number<std::uint32_t>(text.substr(0, dot), 10);
  const auto generation =
      whole_number<std::uint32_t>(dot == std::string_view::npos ? "0" : text.substr(dot + 1), 10);
  if (!number || !generation) return std::nullopt;
  return Entity{std::uint64_t{*generation} << 32 | *number};
}

SaveReader::SaveReader(std::string_view text, std::string file, std::string_view kind,
                       Types& game_types)
    : types(game_types), file_(std::move(file)), outline_(outline_of(text, file_, kind)) {}

void SaveReader::each_record(std::string_view list,
                             const std::function<void(const json::Value&)>& visit) {
  const json::Value& records = member(top(), list);
  if (records.kind != Kind::array) refuse_for(records, "a list");
  for (const json::Value& record : records.items) {
    if (record.kind != Kind::object) refuse_for(record, "an object");
  }
  for (const std::string_view text : outline_.records_of(records)) {
    record_ = text;
    Diagnostics diagnostics;
    const std::optional<json::Value> record = json::parse(text, file_, diagnostics);
    if (!record) {
      const Diagnostic& first = diagnostics.all().front();
      refuse({.position = first.location.position}, first.message);
    }
    visit(*record);
  }
  record_ = {};
}

const json::Value& SaveReader::member(const json::Value& object, std::string_view key) const {
  if (object.kind != Kind::object) refuse_for(object, "an object");
  const json::Value* found = object.find(key);
  if (found == nullptr) refuse(object, fmt::format(R"("{}" is missing)", key));
  return *found;
}

std::span<const json::Value> SaveReader::items(const json::Value& object, std::string_view key,
                                               Kind kind) const {
  const json::Value* found = object.find(key);
  if (found == nullptr) return {};
  if (found->kind != kind) refuse_for(*found, kind == Kind::array ? "a list" : "an object");
  return found->items;
}

const std::string& SaveReader::text(const json::Value& object, std::string_view key) const {
  const json::Value& found = member(object, key);
  if (found.kind != Kind::string) refuse_for(found, "text");
  return found.text;
}

std::int64_t SaveReader::count(const json::Value& object, std::string_view key,
                               std::int64_t most) const {
  const json::Value& found = member(object, key);
  const std::optional<std::int64_t> number = found.to_integer();
  if (!number || *number < 0 || *number > most) {
    refuse_for(found, fmt::format("a whole number from 0 to {}", most));
  }
  return *number;
}

std::int64_t SaveReader::count_or_zero(const json::Value& object, std::string_view key,
                                       std::int64_t most) const {
  return object.find(key) == nullptr ? 0 : count(object, key, most);
}

bool SaveReader::flag(const json::Value& object, std::string_view key) const {
  const json::Value* found = object.find(key);
  if (found != nullptr && found->kind != Kind::boolean) refuse_for(*found, "true or false");
  return found != nullptr && found->is_true();
}

std::uint64_t SaveReader::bits(const json::Value& number) const {
  const auto read = whole_number<std::uint64_t>(number.text, 16);
  if (number.kind != Kind::string || !read) refuse_for(number, "16 hexadecimal digits");
  return *read;
}

Entity SaveReader::entity(const json::Value& handle) const {
  const Entity read = parse_entity(handle.text).value_or(Entity::none);
  if (read == Entity::none) refuse_for(handle, R"(an entity, such as "entity 3")");
  return read;
}

void SaveReader::allow_only(const json::Value& object,
                            std::initializer_list<std::string_view> keys) const {
  if (object.kind != Kind::object) refuse_for(object, "an object");
  for (const json::Value& given : object.items) {
    if (!std::ranges::contains(keys, given.key)) {
      refuse(given, fmt::format(R"("{}" has no meaning here)", given.key));
    }
  }
}

const TypeInfo* SaveReader::find_class(std::string_view name) {
  if (const auto known = classes_.find(name); known != classes_.end()) return known->second;
  return classes_[std::string(name)] = types.component(name).value_or(nullptr);
}

Location SaveReader::locate(TextPosition position) const {
  return {file_, record_.empty() ? position : outline_.locate(record_, position)};
}

void SaveReader::refuse(const json::Value& at, std::string_view what) const {
  throw Refusal{{Severity::error, locate(at.position), fmt::format("the save is damaged: {}", what),
                 damage_hint}};
}

void SaveReader::refuse_for(const json::Value& at, std::string_view expected) const {
  refuse(at, fmt::format("expected {}{}, got {}", expected,
                         at.key.empty() ? "" : fmt::format(R"( for "{}")", at.key), at.describe()));
}

void SaveReader::warn(const json::Value& at, const std::string& topic, std::string_view what,
                      std::string_view hint) {
  const auto [entry, is_new] = topics_.try_emplace(topic, warnings_.size());
  if (!is_new) {
    ++warnings_[entry->second].repeats;
    return;
  }
  warnings_.push_back(
      {{Severity::warning, warnings_.size() < most_located ? locate(at.position) : Location{file_},
        fmt::format("{}: {}", topic, what), std::string(hint)}});
}

std::vector<Diagnostic> SaveReader::take_warnings() {
  std::vector<Diagnostic> taken;
  for (auto& [diagnostic, repeats] : std::exchange(warnings_, {})) {
    if (repeats != 0) diagnostic.message += fmt::format(" (and {} more like it)", repeats);
    taken.push_back(std::move(diagnostic));
  }
  topics_.clear();
  return taken;
}

}  // namespace magnetar::saves
