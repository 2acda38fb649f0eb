#include "json/write.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "core/utf8.hpp"

// Each comment is written where the reader will give it to the same value again, or to one that
// puts it in the same place. That is what makes rewriting idempotent.
namespace magnetar::json {
namespace {

constexpr std::size_t indent_width = 2;

const Comments& comments_of(const Value& value) {
  static const Comments none;
  return value.comments ? *value.comments : none;
}

bool is_line_comment(std::string_view comment) { return comment.starts_with("//"); }

bool need_line_end(const std::vector<std::string>& comments) {
  return std::ranges::any_of(comments, [](std::string_view comment) {
    return is_line_comment(comment) || comment.contains('\n');
  });
}

bool fits_on_a_line(const Value& value) {
  return !need_line_end(comments_of(value).closing) &&
         std::ranges::all_of(value.items, [](const Value& item) {
           const Comments& comments = comments_of(item);
           return !need_line_end(comments.before) && !need_line_end(comments.after) &&
                  fits_on_a_line(item);
         });
}

void write_string(std::string& out, std::string_view text) {
  out += '"';
  const auto is_special = [](char c) { return c < ' ' || c > '~' || c == '"' || c == '\\'; };
  const std::size_t plain = std::ranges::find_if(text, is_special) - text.begin();
  out += text.substr(0, plain);
  text.remove_prefix(plain);
  while (!text.empty()) {
    const utf8::Character character = utf8::first_character(text);
    text.remove_prefix(character.size);
    switch (character.code) {
      case '"': out += "\\\""; break;
      case '\\': out += "\\\\"; break;
      case '\b': out += "\\b"; break;
      case '\f': out += "\\f"; break;
      case '\n': out += "\\n"; break;
      case '\r': out += "\\r"; break;
      case '\t': out += "\\t"; break;
      default:
        if (utf8::is_control(character.code)) {
          out += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(character.code));
        } else {
          utf8::append(out, character.code);
        }
    }
  }
  out += '"';
}

class Writer {
 public:
  static std::string line(const Value& value) {
    Writer writer(nullptr);
    writer.write_on_one_line(value);
    return std::move(writer.out_);
  }

  static std::string document(const Value& document, const ExpansionRule& expands) {
    Writer writer(&expands);
    const Comments& comments = comments_of(document);
    for (const std::string& comment : comments.before) writer.out_ += comment + '\n';
    writer.write(document, true);
    writer.out_ += '\n';
    for (const std::string& comment : comments.after) writer.out_ += comment + '\n';
    return std::move(writer.out_);
  }

 private:
  explicit Writer(const ExpansionRule* expands) : expands_(expands) {}

  // `ruled` says that the rule has expanded every container around this value.
  void write(const Value& value, bool ruled) {
    path_.push_back(&value);
    ruled = ruled && !value.items.empty() && (*expands_)(path_);
    if (ruled || !fits_on_a_line(value)) {
      write_on_many_lines(value, ruled);
    } else {
      write_on_one_line(value);
    }
    path_.pop_back();
  }

  void write_on_many_lines(const Value& container, bool ruled) {
    const std::size_t depth = path_.size();
    out_ += container.kind == Kind::object ? '{' : '[';
    for (const Value& item : container.items) {
      const Comments& comments = comments_of(item);
      write_comment_lines(comments.before, depth);
      start_line(depth);
      write_key(container, item);
      write(item, ruled);
      if (&item != &container.items.back()) out_ += ',';
      write_trailing_comments(comments.after, depth);
    }
    write_comment_lines(comments_of(container).closing, depth);
    start_line(depth - 1);
    out_ += container.kind == Kind::object ? '}' : ']';
  }

  void write_on_one_line(const Value& value) {
    if (!value.is_container()) {
      write_scalar(value);
      return;
    }
    out_ += value.kind == Kind::object ? '{' : '[';
    for (const Value& item : value.items) {
      if (&item != &value.items.front()) out_ += ", ";
      for (const std::string& comment : kept_comments(item).before) out_ += comment + ' ';
      write_key(value, item);
      write_on_one_line(item);
      for (const std::string& comment : kept_comments(item).after) out_ += ' ' + comment;
    }
    bool follows_bracket = value.items.empty();
    for (const std::string& comment : kept_comments(value).closing) {
      if (!std::exchange(follows_bracket, false)) out_ += ' ';
      out_ += comment;
    }
    out_ += value.kind == Kind::object ? '}' : ']';
  }

  void write_scalar(const Value& value) {
    if (value.kind == Kind::string) {
      write_string(out_, value.text);
    } else {
      out_ += value.kind == Kind::null ? std::string_view("null") : value.text;
    }
  }

  void write_key(const Value& container, const Value& item) {
    if (container.kind != Kind::object) return;
    write_string(out_, item.key);
    out_ += ": ";
  }

  void write_comment_lines(const std::vector<std::string>& comments, std::size_t depth) {
    for (const std::string& comment : comments) {
      start_line(depth);
      out_ += comment;
    }
  }

  void write_trailing_comments(const std::vector<std::string>& comments, std::size_t depth) {
    bool line_is_closed = false;
    for (const std::string& comment : comments) {
      if (line_is_closed) {
        start_line(depth);
      } else {
        out_ += ' ';
      }
      out_ += comment;
      line_is_closed = line_is_closed || is_line_comment(comment);
    }
  }

  void start_line(std::size_t depth) {
    out_ += '\n';
    out_.append(depth * indent_width, ' ');
  }

  [[nodiscard]] const Comments& kept_comments(const Value& value) const {
    static const Value bare;
    return comments_of(expands_ != nullptr ? value : bare);
  }

  const ExpansionRule* expands_;  // null for a single line, which drops comments
  std::vector<const Value*> path_;
  std::string out_;
};

}  // namespace

std::string write_line(const Value& value) { return Writer::line(value); }

std::string write_expanded(const Value& value, int depth) {
  return write_document(value, [depth](auto path) { return std::ssize(path) <= depth; });
}

std::string write_document(const Value& document, const ExpansionRule& expands) {
  return Writer::document(document, expands);
}

}  // namespace magnetar::json
