// A change is made as small steps, each on the text as it has just been read again. So every step
// is checked by the real parser, and none has to keep positions up to date.

#include <algorithm>
#include <ranges>

#include "authoring/settings/toml_spelling.hpp"
#include "authoring/settings/toml_text.hpp"

namespace magnetar::authoring {
namespace {

using Kind = TomlEntry::Kind;
using Span = TomlEntry::Span;

struct Refusal {
  Problem why;
};

bool leads_to(const Path& start, const Path& path) {
  return std::ranges::mismatch(start, path).in1 == start.end();
}

bool is_same(const Json& one, const Json& other) {
  if (one.kind != other.kind || one.items.size() != other.items.size()) return false;
  if (one.kind == json::Kind::array) return std::ranges::equal(one.items, other.items, is_same);
  if (one.kind == json::Kind::number)
    return one.to_real() == other.to_real() && one.to_integer() == other.to_integer();
  return one.text == other.text && std::ranges::all_of(one.items, [&](const Json& member) {
           return other.find(member.key) != nullptr && is_same(member, *other.find(member.key));
         });
}

class Editor {
 public:
  explicit Editor(std::string text) { become(std::move(text)); }

  [[nodiscard]] std::string text() && { return std::move(now_.text); }

  void set(const Path& path, const Json& value) {
    if (value.kind == json::Kind::null) return remove(path);
    const Json* found = at(path);
    if (found == nullptr) return add(path, value);
    const Json old = *found;
    if (is_same(old, value)) return;
    const TomlEntry* own = entry_at(path);
    const bool is_written_whole = own != nullptr && own->kind != Kind::header;
    if (old.kind == value.kind && value.kind == json::Kind::object)
      return set_members(path, old, value);
    // A list that is written as headers can hold only tables, and is not added to.
    const auto is_table = [](const Json& item) { return item.kind == json::Kind::object; };
    const bool fits_headers = !value.items.empty() && value.items.size() <= old.items.size() &&
                              std::ranges::all_of(value.items, is_table);
    if (old.kind == value.kind && value.kind == json::Kind::array &&
        (is_written_whole || fits_headers))
      return set_elements(path, old, value);
    if (is_written_whole) return replace(own->value, spelt_like(value, own->value));
    remove(path);
    add(path, value);
  }

 private:
  void become(std::string text) {
    auto read = read_toml(std::move(text));
    if (!read)
      throw Refusal{
          {"the settings cannot take that: " + read.error().message, "edit them as text"}};
    now_ = std::move(*read);
  }
  void replace(Span span, const std::string& fresh) {
    std::string text = now_.text;
    splice(text, span, fresh);
    become(std::move(text));
  }
  // Comments that were within it go above the line of its setting.
  void splice(std::string& text, Span span, const std::string& fresh) const {
    text.replace(span.begin, span.end - span.begin, fresh);
    const TomlEntry* setting = last([&](const TomlEntry& entry) {
      return entry.kind == Kind::line && entry.whole.begin < span.end;
    });
    for (const auto [begin, end] : now_.comments | std::views::reverse) {
      if (begin < span.begin || end > span.end) continue;
      text.insert(line_start(setting->whole.begin),
                  indent_at(setting->whole.begin) + now_.text.substr(begin, end - begin) + '\n');
    }
  }

  [[nodiscard]] const Json* at(const Path& path) const {
    const Json* value = &now_.root;
    for (const std::string& key : path) {
      if (value == nullptr) break;
      const bool is_index = value->kind == json::Kind::array && !key.empty() &&
                            key.find_first_not_of("0123456789") == std::string::npos;
      const std::size_t index = is_index ? std::stoul(key) : value->items.size();
      value = index < value->items.size() ? &value->items[index] : value->find(key);
    }
    return value;
  }
  // Null for a table that is only implied by longer keys.
  [[nodiscard]] const TomlEntry* entry_at(const Path& path) const {
    return last([&](const TomlEntry& entry) { return entry.path == path; });
  }
  [[nodiscard]] const TomlEntry* last(const std::function<bool(const TomlEntry&)>& holds) const {
    const auto found = std::find_if(now_.entries.rbegin(), now_.entries.rend(), holds);
    return found == now_.entries.rend() ? nullptr : &*found;
  }

  [[nodiscard]] std::size_t after_blanks(std::size_t place) const {
    return std::min(now_.text.find_first_not_of(" \t", place), now_.text.size());
  }
  [[nodiscard]] std::size_t line_start(std::size_t place) const {
    return place == 0 ? 0 : now_.text.rfind('\n', place - 1) + 1;
  }
  [[nodiscard]] std::size_t line_end(std::size_t place) const {
    return std::min(now_.text.find('\n', place), now_.text.size());
  }
  [[nodiscard]] bool starts_line(std::size_t place) const {
    return after_blanks(line_start(place)) == place;
  }
  [[nodiscard]] std::string indent_at(std::size_t place) const {
    const std::size_t start = line_start(place);
    return now_.text.substr(start, after_blanks(start) - start);
  }
  // Where the comma after an item is, or would go.
  [[nodiscard]] std::pair<std::size_t, bool> comma_after(std::size_t end) const {
    std::size_t place = end;
    while (place = now_.text.find_first_not_of(" \t\r\n", place), now_.text[place] == '#')
      place = line_end(place);
    return now_.text[place] == ',' ? std::pair(place, true) : std::pair(end, false);
  }

  // Text stays in single quotes, if it can.
  [[nodiscard]] std::string spelt_like(const Json& value, Span old) const {
    const bool can_be_literal =
        value.kind == json::Kind::string && std::ranges::none_of(value.text, [](unsigned char c) {
          return c < ' ' || c == '\'' || c == '\x7F';
        });
    return can_be_literal && now_.text[old.begin] == '\'' ? "'" + value.text + "'"
                                                          : toml_value(value);
  }

  void set_members(const Path& path, const Json& old, const Json& value) {
    for (std::size_t i = 0; i < old.items.size(); ++i) {
      const std::string& key = old.items[i].key;
      if (value.find(key) != nullptr) continue;
      const bool is_renamed =
          old.items.size() == value.items.size() && old.find(value.items[i].key) == nullptr;
      is_renamed ? rename(path / key, value.items[i].key) : remove(path / key);
    }
    for (const Json& member : value.items) set(path / member.key, member);
  }

  void set_elements(const Path& path, const Json& old, const Json& value) {
    std::size_t count = old.items.size();
    for (std::size_t i = 0, was = 0; i < value.items.size() || i < count; ++was) {
      const Path own = path / std::to_string(i);
      if (count > value.items.size() &&
          (i == value.items.size() || !is_same(old.items[was], value.items[i]))) {
        remove(own);
        --count;
      } else if (i == count) {
        append(path, toml_value(value.items[i++]));
        ++count;
      } else {
        set(own, value.items[i++]);
      }
    }
  }

  void rename(const Path& path, const std::string& name) {
    std::string text = now_.text;
    for (const TomlEntry& entry : now_.entries | std::views::reverse) {
      const auto key = entry.keys.find(path.size() - 1);
      if (key != entry.keys.end() && leads_to(path, entry.path))
        text.replace(key->second.begin, key->second.end - key->second.begin, toml_key(name));
    }
    become(std::move(text));
  }

  // All at once, since the lines of a table whose header has gone would fall to another.
  void remove(const Path& path) {
    const auto is_outermost = [&](const TomlEntry& entry) {
      return leads_to(path, entry.path) && (entry.kind <= Kind::line || entry.depth < path.size());
    };
    const TomlEntry* item = last(is_outermost);
    if (item != nullptr && item->kind >= Kind::member) {
      const bool has_more = item->path != path;
      remove_item(*item);
      if (has_more) remove(path);
      return;
    }
    std::string text = now_.text;
    for (const TomlEntry& entry : now_.entries | std::views::reverse) {
      if (is_outermost(entry)) cut(text, entry.whole);
    }
    become(std::move(text));
  }

  // With its line, if nothing else is on that.
  void cut(std::string& text, Span span) const {
    span.end = after_blanks(span.end);
    if (starts_line(span.begin) && span.end == line_end(span.end))
      span = {line_start(span.begin), std::min(span.end + 1, now_.text.size())};
    splice(text, span, "");
  }

  void remove_item(const TomlEntry& item) {
    std::string text = now_.text;
    const auto [comma, has_comma] = comma_after(item.whole.end);
    const TomlEntry* earlier = last([&](const TomlEntry& entry) {
      return entry.kind == item.kind && entry.depth == item.depth &&
             entry.whole.end <= item.whole.begin &&
             std::equal(item.path.begin(), item.path.begin() + static_cast<long>(item.depth),
                        entry.path.begin());
    });
    if (has_comma && comma == after_blanks(item.whole.end)) {
      cut(text, {item.whole.begin, comma + 1});
    } else if (!has_comma && earlier != nullptr && !starts_line(item.whole.begin)) {
      splice(text, {comma_after(earlier->whole.end).first, item.whole.end}, "");
    } else {
      if (has_comma) text.erase(comma, 1);
      cut(text, item.whole);
    }
    become(std::move(text));
  }

  // To what is written in brackets or braces.
  void append(const Path& path, const std::string& item) {
    const Span whole = entry_at(path)->value;
    const TomlEntry* earlier = last([&](const TomlEntry& entry) {
      return entry.depth == path.size() && leads_to(path, entry.path);
    });
    if (earlier == nullptr) {
      const bool is_table = now_.text[whole.begin] == '{';
      if (is_table) return replace(whole, "{ " + item + " }");
      return replace({whole.begin + 1, whole.begin + 1}, item);
    }
    const std::size_t end = earlier->whole.end;
    const auto [comma, has_comma] = comma_after(end);
    if (!starts_line(earlier->whole.begin) || line_end(comma) >= whole.end)
      return replace({end, end}, ", " + item);
    std::string text = now_.text;
    text.insert(line_end(comma),
                '\n' + indent_at(earlier->whole.begin) + item + (has_comma ? "," : ""));
    become(has_comma ? text : text.insert(end, ","));
  }

  void add(const Path& path, const Json& value) {
    Path owner(path.begin(), path.end() - 1);
    while (at(owner) == nullptr) owner.pop_back();
    if (at(owner)->kind != json::Kind::object) {
      Json nested = Json::object();
      put(object_at(nested, Path(path.begin() + std::ssize(owner), path.end() - 1)), path.back(),
          value);
      return set(owner, nested);
    }
    // Lines that are added to a table of dotted keys are written the same way.
    const TomlEntry* sibling = last([&](const TomlEntry& entry) {
      return entry.kind != Kind::header && entry.kind != Kind::element &&
             entry.depth <= owner.size() && entry.path.size() > owner.size() &&
             leads_to(owner, entry.path);
    });
    const TomlEntry* own = entry_at(owner);
    const std::size_t depth = sibling != nullptr ? sibling->depth : owner.size();
    const std::string line = toml_keys(path, depth) + " = " + toml_value(value);
    const TomlEntry* anchor = sibling != nullptr ? sibling : own;
    if (anchor != nullptr &&
        (anchor->kind == Kind::member || (anchor == own && own->kind != Kind::header)))
      return append(Path(path.begin(), path.begin() + static_cast<long>(depth)), line);

    const bool is_table = value.kind == json::Kind::object;
    const bool is_plain = !is_table && path.size() == owner.size() + 1;
    if (anchor != nullptr && (is_plain || depth < owner.size()))
      return add_line(anchor->whole.end, indent_at(anchor->whole.begin) + line);
    if (owner.empty() && is_plain) return add_first_line(line);
    add_header(is_table ? path : Path(path.begin(), path.end() - 1), owner);
    set(path, value);
  }

  void add_line(std::size_t after, const std::string& line) {
    const std::size_t end = line_end(after);
    replace({end, end}, '\n' + line + (end == now_.text.size() ? "\n" : ""));
  }

  // Above the first header and the comment on that, but below any other.
  void add_first_line(const std::string& line) {
    const std::size_t first = now_.entries.empty() ? now_.text.size() : now_.entries[0].whole.begin;
    if (now_.entries.empty()) return first == 0 ? become(line + '\n') : add_line(first - 1, line);
    const std::size_t gap = now_.text.rfind("\n\n", first);
    const std::size_t place = gap == std::string::npos ? 0 : gap + 2;
    replace({place, place}, line + "\n\n");
  }

  // After the last table that is of its kin, or else at the end.
  void add_header(const Path& table, const Path& kin) {
    const std::string header = '[' + toml_keys(table, 0) + ']';
    const TomlEntry* related = last([&](const TomlEntry& entry) {
      return entry.kind <= Kind::line && !kin.empty() && leads_to(kin, entry.path);
    });
    const bool ends_table =
        related != nullptr && (related->kind == Kind::header || related->depth >= kin.size());
    if (ends_table) return add_line(related->whole.end, '\n' + header);
    std::string text = now_.text;
    while (!text.empty() && !text.ends_with("\n\n")) text += '\n';
    become(text + header + '\n');
  }

  TomlText now_;
};

}  // namespace

Outcome<std::string> with_setting(std::string text, const Path& path,
                                  const std::optional<Json>& value) try {
  if (value && !fits_toml(*value)) return problem("a list of settings cannot hold a none", "");
  Editor editor(std::move(text));
  editor.set(path, value.value_or(Json()));
  return std::move(editor).text();
} catch (Refusal& refusal) {
  return std::unexpected(std::move(refusal.why));
}

}  // namespace magnetar::authoring
