#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "core/property.hpp"
#include "core/utf8.hpp"
#include "json/canonical.hpp"
#include "json/parsing.hpp"
#include "json/write.hpp"

namespace magnetar::json {
namespace {

using testing::expect_property;
using testing::parsed;

std::size_t below(std::size_t end) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, end));
}

std::string_view one_of(std::initializer_list<std::string_view> choices) {
  return choices.begin()[below(choices.size())];
}

std::string any_text() {
  std::string text;
  for (std::size_t count = below(6); count > 0; --count) {
    const auto code = static_cast<char32_t>(below(below(4) == 0 ? 0x110000 : 0x80));
    if (!utf8::is_surrogate(code)) utf8::append(text, code);
  }
  return text;
}

Value any_value(int depth);

// Mostly with keys that the canonical layout cares about.
Value any_object(int depth) {
  Value object = Value::object();
  for (std::size_t count = below(4); count > 0; --count) {
    const std::string other = any_text();
    const std::string_view key =
        one_of({"nodes", "functions", "locals", "entities", "children", "components", other});
    if (object.find(key) == nullptr) object.add(key, any_value(depth - 1));
  }
  return object;
}

Value any_value(int depth) {
  switch (below(depth > 0 ? 10 : 5)) {
    case 0: return {};
    case 1: return Value::boolean(*rc::gen::arbitrary<bool>());
    case 2: return Value::integer(*rc::gen::arbitrary<std::int64_t>());
    case 3: return Value::real(*rc::gen::arbitrary<double>());
    case 4: return Value::string(any_text());
    case 5: {
      Value list = Value::array();
      for (std::size_t count = below(4); count > 0; --count) list.push(any_value(depth - 1));
      return list;
    }
    default: return any_object(depth);
  }
}

Value any_document() {
  Value document = any_object(4);
  document.add("format", Value::string(one_of({"blueprint/1", "prefab/1", "scene/1", "other"})));
  return document;
}

bool same(const Value& a, const Value& b) {
  return a.kind == b.kind && a.key == b.key && a.text == b.text &&
         std::ranges::equal(a.items, b.items, same);
}

// Writes a value as carelessly as the format allows, with comments in any gap between tokens.
struct CarelessWriter {
  void write(const Value& value) {
    gap();
    if (!value.is_container()) {
      token(write_line(value));
      return;
    }
    token(value.kind == Kind::object ? "{" : "[");
    for (const Value& item : value.items) {
      if (value.kind == Kind::object) {
        token(write_line(Value::string(item.key)));
        token(":");
      }
      write(item);
      if (&item != &value.items.back() || below(2) == 0) token(",");
    }
    token(value.kind == Kind::object ? "}" : "]");
  }

  void token(std::string_view spelling) {
    text += spelling;
    gap();
  }

  void gap() {
    while (below(gap_odds) == 0) {
      text += one_of({"", " ", "\n", "\n\n\t"});
      const std::string_view ending = one_of({"\n", " */", " */", "\n  more */"});
      comments.push_back(fmt::format("{} note {};", ending == "\n" ? "//" : "/*", comments.size()));
      text += comments.back();
      text += ending;
      text += one_of({"", " ", "\n"});
    }
  }

  std::size_t gap_odds = 3 + below(20);
  std::string text;
  std::vector<std::string> comments;
};

TEST(JsonProperties, WhatIsWrittenReadsBack) {
  expect_property([] {
    const Value value = any_value(4);
    RC_ASSERT(same(parsed(write_line(value)), value));
    RC_ASSERT(same(parsed(write_expanded(value, static_cast<int>(below(5)))), value));
  });
}

TEST(JsonProperties, NumbersReadBack) {
  expect_property([](std::int64_t whole, double real) {
    RC_ASSERT(parsed(write_line(Value::integer(whole))).to_integer() == whole);
    RC_ASSERT(parsed(fmt::format("{}.000", whole)).to_integer() == whole);
    RC_ASSERT(parsed(write_line(Value::real(real))).to_real() == real);
  });
}

TEST(JsonProperties, SavingKeepsMeaningAndCommentsAndIsIdempotent) {
  expect_property(
      [] {
        const Value document = any_document();
        CarelessWriter careless;
        careless.write(document);
        RC_LOG() << careless.text;

        const std::string saved = write_canonical(parsed(careless.text));
        RC_ASSERT(same(parsed(saved), document));
        RC_ASSERT(write_canonical(parsed(saved)) == saved);
        std::size_t previous = 0;
        for (const std::string& comment : careless.comments) {
          previous = saved.find(comment, previous);
          RC_ASSERT(previous != std::string::npos);
          RC_ASSERT(saved.rfind(comment) == previous);
        }
      },
      500);
}

TEST(JsonProperties, DamagedTextIsReadOrExplained) {
  expect_property(
      [] {
        CarelessWriter careless;
        careless.write(any_document());
        std::string& text = careless.text;
        for (std::size_t edits = 1 + below(3); edits > 0; --edits) {
          const std::string byte(1, static_cast<char>(below(256)));
          text.replace(
              below(text.size() + 1), below(4) == 0 ? text.size() : below(3),
              one_of({byte, "", "\"", "\\", "\\u", "\\ud800", "/*", "//", "]", "{", "\r"}));
        }
        Diagnostics diagnostics;
        if (const auto value = parse(text, "f", diagnostics)) {
          RC_ASSERT(same(parsed(write_canonical(*value)), *value));
          return;
        }
        RC_ASSERT(diagnostics.has_errors());
        for (const Diagnostic& error : diagnostics.all()) {
          RC_ASSERT(error.location.position.line > 0U && !error.hint.empty());
        }
      },
      500);
}

}  // namespace
}  // namespace magnetar::json
