#include "json/read.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <expected>
#include <iterator>
#include <memory>
#include <utility>
#include <vector>

#include "core/git_traces.hpp"
#include "core/name_index.hpp"
#include "core/utf8.hpp"
#include "json/scanner.hpp"

// People edit these files by hand and tools rewrite them, so reading must keep comments, positions
// and the spelling of numbers. The JSON libraries we have keep none of the three, hence a reader of
// our own.
//
// Each comment goes to one value of the container in which it stands: to the value that it follows
// on a line, or else to the next one, or else to the container's closing bracket.
namespace magnetar::json {
namespace {

// Up to this size, comparing every pair of keys is quicker than hashing them.
constexpr std::size_t small_object_size = 12;
constexpr std::size_t most_moved = 1024;

void move_to_end(std::vector<std::string>& from, std::vector<std::string>& to) {
  std::ranges::move(from, std::back_inserter(to));
  from.clear();
}

void attach(Comments&& comments, Value& value) {
  if (comments.before.empty() && comments.closing.empty() && comments.after.empty()) return;
  value.comments = std::make_shared<const Comments>(std::move(comments));
}

// Few get a block of their very size, and leave theirs to the next container.
std::vector<Value> take(std::vector<Value>& items) {
  if (items.size() > most_moved) return std::exchange(items, {});
  std::vector<Value> taken(std::move_iterator(items.begin()), std::move_iterator(items.end()));
  items.clear();
  return taken;
}

class Reader {
 public:
  Reader(std::string_view text, const std::string& file, Diagnostics& diagnostics)
      : scanner_(text), file_(file), diagnostics_(diagnostics) {}

  Value read_document() {
    Comments comments;
    scanner_.skip_space(comments.before);
    if (scanner_.at_end()) {
      scanner_.fail(comments.before.empty() ? "the file is empty" : "the file holds only comments",
                    R"(a document is an object, such as {"format": "blueprint/1"})");
    }
    Value document{.position = scanner_.position()};
    read_value(document, comments, 0);
    scanner_.skip_space(comments.after);
    if (!scanner_.at_end()) {
      scanner_.fail_expecting("the end of the file",
                              "a file holds one value; look for a bracket that closes too early");
    }
    attach(std::move(comments), document);
    return document;
  }

 private:
  void read_value(Value& value, Comments& comments, int depth) {
    if (scanner_.peek() == '{' || scanner_.peek() == '[') {
      read_container(value, comments, depth + 1);
    } else if (scanner_.peek() == '"') {
      value.kind = Kind::string;
      scanner_.read_string(value.text);
    } else {
      scanner_.read_word(value);
    }
  }

  void read_container(Value& container, Comments& comments, int depth) {
    if (depth > nesting_limit) {
      scanner_.fail(fmt::format("lists and objects nest more than {} deep", nesting_limit),
                    "flatten the data, or look for brackets that are never closed");
    }
    const TextPosition opening = scanner_.position();
    const bool is_object = scanner_.peek() == '{';
    const char closer = is_object ? '}' : ']';
    container.kind = is_object ? Kind::object : Kind::array;
    scanner_.take(is_object ? '{' : '[');
    scanner_.skip_space(unclaimed_);

    std::vector<Value>& items = items_at(depth);
    bool separated = true;
    while (!scanner_.take(closer)) {
      if (!separated || scanner_.at_end()) fail_to_close(container, opening);
      Value& item = items.emplace_back();
      item.position = scanner_.position();
      if (is_object) read_key(item);
      Comments around{.before = std::exchange(unclaimed_, {})};
      read_value(item, around, depth);
      separated = read_separator(around, closer);
      attach(std::move(around), item);
    }
    container.items = take(items);
    comments.closing = std::exchange(unclaimed_, {});
    if (is_object) report_duplicate_keys(container);
  }

  std::vector<Value>& items_at(int depth) {
    if (std::cmp_less(unfinished_.size(), depth)) unfinished_.emplace_back();
    return unfinished_[static_cast<std::size_t>(depth) - 1];
  }

  void read_key(Value& member) {
    if (scanner_.peek() != '"') {
      scanner_.fail_expecting("a key in double quotes",
                              scanner_.peek() == ',' ? "remove the extra comma"
                                                     : R"(a member is written "key": value)");
    }
    scanner_.read_string(member.key);
    scanner_.skip_space(unclaimed_);
    if (!scanner_.take(':')) {
      scanner_.fail_expecting("':' after the key", R"(a member is written "key": value)");
    }
    scanner_.skip_space(unclaimed_);
  }

  // Reads up to the next item or the closer, and says whether there was a comma.
  bool read_separator(Comments& previous, char closer) {
    scanner_.skip_space_on_line(previous.after);
    bool separated = scanner_.take(',');
    if (separated) {
      scanner_.skip_space_on_line(unclaimed_);
      if (scanner_.at_line_end() || scanner_.peek() == closer) {
        move_to_end(unclaimed_, previous.after);
      }
    } else {
      scanner_.skip_space(unclaimed_);
      separated = scanner_.take(',');
    }
    scanner_.skip_space(unclaimed_);
    return separated;
  }

  [[noreturn]] void fail_to_close(const Value& container, TextPosition opening) {
    const bool is_object = container.kind == Kind::object;
    const char closer = is_object ? '}' : ']';
    const std::string close =
        fmt::format("close the {} that starts at line {}, column {} with '{}'",
                    is_object ? "object" : "list", opening.line, opening.column, closer);
    if (scanner_.at_end()) scanner_.fail("the file ends too early", close);
    const bool wrong_bracket = scanner_.peek() == '}' || scanner_.peek() == ']';
    scanner_.fail_expecting(
        fmt::format("',' or '{}'", closer),
        wrong_bracket ? close : "put a comma after the previous item, or " + close);
  }

  void report_duplicate_keys(const Value& object) {
    if (object.items.size() <= small_object_size) {
      for (const Value& member : object.items) report_if_repeated(member, *object.find(member.key));
      return;
    }
    NameIndex<const Value*> first_with_key(object.items.size());
    for (const Value& member : object.items) {
      report_if_repeated(member, *first_with_key.add(member.key, &member));
    }
  }

  void report_if_repeated(const Value& member, const Value& first) {
    if (&member == &first) return;
    diagnostics_.error({.file = file_, .position = member.position},
                       fmt::format("duplicate key '{}', first used at line {}, column {}",
                                   member.key, first.position.line, first.position.column),
                       "rename or remove one of the two");
  }

  Scanner scanner_;
  const std::string& file_;
  Diagnostics& diagnostics_;
  std::deque<std::vector<Value>>
      unfinished_;                      // the items of the container that is open at each depth
  std::vector<std::string> unclaimed_;  // comments that wait for the next item or bracket
};

SyntaxError merge_conflict(TextPosition position) {
  return {position, conflict_marker_message, conflict_marker_hint};
}

std::expected<Value, SyntaxError> read(std::string_view text, const std::string& file,
                                       Diagnostics& diagnostics) {
  if (const auto offset = utf8::find_invalid(text)) {
    return std::unexpected(SyntaxError{utf8::position_at(text, *offset), "this is not valid UTF-8",
                                       "save the file as UTF-8"});
  }
  // Looked for first, since a conflict may lie inside a comment, or behind an error that it causes.
  if (const auto offset = find_conflict_marker(text)) {
    return std::unexpected(merge_conflict(utf8::position_at(text, *offset)));
  }
  try {
    return Reader(text, file, diagnostics).read_document();
  } catch (const SyntaxError& error) {
    // A divider counts only where reading stopped.
    const auto offset = find_conflict_divider(text);
    const bool at_marker = offset && utf8::position_at(text, *offset).line == error.position.line;
    return std::unexpected(at_marker ? merge_conflict(error.position) : error);
  }
}

}  // namespace

std::optional<Value> parse(std::string_view text, const std::string& file,
                           Diagnostics& diagnostics) {
  if (text.starts_with(utf8::byte_order_mark)) text.remove_prefix(utf8::byte_order_mark.size());
  const std::size_t earlier_errors = diagnostics.error_count();
  auto document = read(text, file, diagnostics);
  if (!document) {
    const SyntaxError& error = document.error();
    diagnostics.error({.file = file, .position = error.position}, error.message, error.hint);
  }
  if (diagnostics.error_count() != earlier_errors) return std::nullopt;
  return std::move(*document);
}

}  // namespace magnetar::json
