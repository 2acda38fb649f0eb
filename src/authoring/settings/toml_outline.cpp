#include "authoring/settings/toml_outline.hpp"

#include <algorithm>

namespace magnetar::authoring {
namespace {

using Kind = TomlEntry::Kind;

class Outliner {
 public:
  Outliner(std::string_view text, const std::function<std::string(std::string_view)>& unquote)
      : text_(text), unquote_(unquote) {}

  TomlOutline read() && {
    for (Path table; skip_blanks(), at_ < text_.size();)
      next() == '[' ? void(table = header()) : item(Kind::line, table);
    return {std::move(entries_), std::move(comments_)};
  }

 private:
  [[nodiscard]] char next() const { return at_ < text_.size() ? text_[at_] : '\0'; }
  void go_to(std::string_view any_of) {
    at_ = std::min(text_.find_first_of(any_of, at_), text_.size());
  }
  void skip(std::string_view all_of) {
    at_ = std::min(text_.find_first_not_of(all_of, at_), text_.size());
  }
  void skip_blanks() {
    while (skip(" \t\r\n,"), next() == '#') {
      const std::size_t begin = at_;
      go_to("\n");
      comments_.push_back({begin, at_});
    }
  }

  void skip_string() {
    const char quote = next();
    const std::string fence(text_.substr(at_).starts_with(std::string(3, quote)) ? 3 : 1, quote);
    for (at_ += fence.size(); !text_.substr(at_).starts_with(fence); ++at_) {
      if (next() == '\\' && quote == '"') ++at_;
    }
    // A long one may end with quotes of its own.
    fence.size() == 1 ? void(++at_) : skip(fence);
  }

  // A header's path leads through the last table of each list of tables.
  void read_keys(TomlEntry& entry) {
    for (bool has_more = true; has_more; at_ += has_more ? 1 : 0) {
      skip(" \t");
      const std::size_t begin = at_;
      const bool is_quoted = next() == '"' || next() == '\'';
      is_quoted ? skip_string() : go_to(" \t.=]");
      const std::string_view key = text_.substr(begin, at_ - begin);
      entry.keys[entry.path.size()] = {begin, at_};
      entry.path.push_back(is_quoted ? unquote_(key) : std::string(key));
      skip(" \t");
      has_more = next() == '.';
      if (has_more && lengths_.contains(entry.path))
        entry.path.push_back(std::to_string(lengths_[entry.path] - 1));
    }
  }

  Path header() {
    TomlEntry entry{.kind = Kind::header, .whole = {at_}};
    const bool is_listed = text_.substr(at_).starts_with("[[");
    skip("[");
    read_keys(entry);
    skip("]");
    if (is_listed) entry.path.push_back(std::to_string(lengths_[entry.path]++));
    entry.whole.end = at_;
    return entries_.emplace_back(std::move(entry)).path;
  }

  void item(Kind kind, const Path& within) {
    const bool has_key = kind != Kind::element;
    TomlEntry entry{kind, within, within.size() - (has_key ? 0 : 1), {}, {at_}};
    if (has_key) read_keys(entry);
    skip("= \t");
    entry.value.begin = at_;
    const std::size_t own = entries_.size();
    entries_.push_back(entry);
    skip_value(entry.path);
    entries_[own].whole.end = entries_[own].value.end = at_;
  }

  void skip_value(const Path& path) {
    if (next() == '"' || next() == '\'') return skip_string();
    if (next() != '[' && next() != '{') {
      go_to(",]}#\r\n");
      at_ = text_.find_last_not_of(" \t", at_ - 1) + 1;
      return;
    }
    const bool is_list = text_[at_++] == '[';
    for (std::size_t index = 0; skip_blanks(), next() != ']' && next() != '}'; ++index)
      is_list ? item(Kind::element, path / std::to_string(index)) : item(Kind::member, path);
    ++at_;
  }

  std::string_view text_;
  const std::function<std::string(std::string_view)>& unquote_;
  std::size_t at_ = 0;
  std::map<Path, std::size_t> lengths_;  // of the lists of tables
  std::vector<TomlEntry> entries_;
  std::vector<TomlEntry::Span> comments_;
};

}  // namespace

TomlOutline outline_of_toml(std::string_view text,
                            const std::function<std::string(std::string_view)>& unquote) {
  return Outliner(text, unquote).read();
}

}  // namespace magnetar::authoring
