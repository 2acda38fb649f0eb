#include "json/read.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "json/parsing.hpp"
#include "json/write.hpp"

namespace magnetar::json {
namespace {

using namespace std::string_literals;
using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::HasSubstr;
using testing::parsed;
using ::testing::StartsWith;

std::string errors_in(std::string_view text) {
  Diagnostics diagnostics;
  EXPECT_FALSE(parse(text, "f", diagnostics)) << text;
  return diagnostics.text();
}

TEST(JsonRead, KeepsOrderAndSpelling) {
  constexpr const char* text = R"({"z": [1.50, -0, 1E+3], "a": {"": null}, "m": [true, false]})";
  EXPECT_EQ(write_line(parsed(text)), text);
}

TEST(JsonRead, AcceptsFilesAsPeopleWriteThem) {
  EXPECT_EQ(write_line(parsed("\uFEFF// a\r\n{\t\"a\" /* b */ : [1, 2,],\r} // c")),
            R"({"a": [1, 2]})");
}

TEST(JsonRead, DecodesEscapes) {
  EXPECT_EQ(parsed(R"("\"\\\/\b\f\n\r\t\u00E9\ud83d\ude00\u0000 // /*")").text,
            "\"\\/\b\f\n\r\té😀\0 // /*"s);
}

TEST(JsonRead, CountsColumnsInCharacters) {
  const Value document = parsed("{\"猫\": 1, \"b\": 2,\r\n/* é\n é */ \"c\":\n  [true]}");
  EXPECT_THAT(document.find("b")->position, FieldsAre(1, 10));
  EXPECT_THAT(document.find("c")->position, FieldsAre(3, 7));
  EXPECT_THAT(document.find("c")->items[0].position, FieldsAre(4, 4));
}

TEST(JsonRead, GivesEachCommentToTheValueItDescribes) {
  const Value list = parsed("[\n// above\n1, // beside  \n2, /* ahead */ 3\n// last\n]");
  EXPECT_THAT(list.items[0].comments->before, ElementsAre("// above"));
  EXPECT_THAT(list.items[0].comments->after, ElementsAre("// beside"));
  EXPECT_EQ(list.items[1].comments, nullptr);
  EXPECT_THAT(list.items[2].comments->before, ElementsAre("/* ahead */"));
  EXPECT_THAT(list.comments->closing, ElementsAre("// last"));
}

TEST(JsonRead, ErrorsSayWhereWhyAndWhatToDo) {
  struct Case {
    const char* text;
    const char* error;
    const char* hint;
  };
  for (const auto& [text, error, hint] : std::initializer_list<Case>{
           {"", "1:1: error: the file is empty", "format"},
           {"// a\n", "2:1: error: the file holds only comments", "format"},
           {"{\"a\": 1\n \"b\": 2}", "2:2: error: expected ',' or '}'", "put a comma"},
           {"{\"a\": [1}", "1:9: error: expected ',' or ']', found '}'", "line 1, column 7"},
           {"{\"a\": {\n", "2:1: error: the file ends too early", "line 1, column 7"},
           {"{\"a\":", "1:6: error: expected a value, found the end of the file", "null"},
           {"{} }", "1:4: error: expected the end of the file", "closes too early"},
           {"{a: 1}", "1:2: error: expected a key in double quotes, found 'a'", "\"key\""},
           {"{'a': 1}", "1:2: error: expected a key", "not single"},
           {"{“a”: 1}", "1:2: error: expected a key", "not curly"},
           {"{\u00A0}", "1:2: error: expected a key in double quotes, found U+00A0", "invisible"},
           {"{\"a\": 1,,}", "1:9: error: expected a key", "extra comma"},
           {"{\"a\" = 1}", "1:6: error: expected ':'", "\"key\": value"},
           {"[,]", "1:2: error: expected a value, found ','", "null"},
           {"# note\n{}", "1:1: error: expected a value", "starts with //"},
           {"[] /*/", "1:4: error: this comment never ends", "*/"},
           {"True", "1:1: error: 'True' is not a value", "write true"},
           {"NaN", "1:1: error: 'NaN' is not a value", "\"nan\""},
           {"[print]", "1:2: error: 'print' is not a value", "double quotes"},
           {"[\"ab\n\"]", "1:2: error: this text has no closing quote", "\\n"},
           {"\"ab\\", "1:1: error: this text has no closing quote", "end it"},
           {"\"a\tb\"", "1:3: error: text cannot hold the control character U+0009", "\\t"},
           {R"("C:\dir")", "1:4: error: a backslash cannot be followed by 'd'", R"(\\)"},
           {R"("C:\users")", "1:4: error: \\u needs four", R"(\\)"},
           {R"("\ud83d")", "1:2: error: \\ud83d is half of a surrogate pair", "both halves"},
           {R"("\ud83d\u0041")", "1:2: error: \\ud83d is half", "both halves"},
           {R"("\ude00\ude00")", "1:2: error: \\ude00 is half", "both halves"},
           {"\"caf\xE9\"", "1:5: error: this is not valid UTF-8", "save"},
       }) {
    const std::string report = errors_in(text);
    EXPECT_THAT(report, StartsWith("f:"s + error));
    EXPECT_THAT(report.substr(report.find("hint: ")), HasSubstr(hint));
  }
}

TEST(JsonRead, RefusesMisspeltNumbers) {
  for (const char* text : {"01", ".5", "5.", "+1", "-", "1e", "1e+", "0x10", "1.5f", "1.2.3"}) {
    EXPECT_THAT(errors_in(text), HasSubstr(fmt::format("'{}' is not a valid number", text)));
  }
}

TEST(JsonRead, ReportsEveryDuplicateKeyWithBothPlaces) {
  const std::string report = errors_in("{\"a\": 1,\n \"\\u0061\": 2,\n \"a\": 3}");
  EXPECT_THAT(report, HasSubstr("f:2:2: error: duplicate key 'a', first used at line 1, column 2"));
  EXPECT_THAT(report, HasSubstr("f:3:2: error: duplicate key 'a', first used at line 1, column 2"));
}

TEST(JsonRead, FindsADuplicateInAHugeObjectOnOneLine) {
  std::string text = "{";
  for (int i = 0; i < 100'000; ++i) text += fmt::format("\"k{}\": 0, ", i);
  EXPECT_EQ(parsed(text + "}").items.size(), 100'000U);
  EXPECT_THAT(errors_in(text + "\"k1\": 0}"),
              StartsWith(fmt::format("f:1:{}: error: duplicate key 'k1', first used at line 1, "
                                     "column 11",
                                     text.size() + 1)));
}

TEST(JsonRead, NamesAMergeConflict) {
  for (const char* text : {"{\n<<<<<<< HEAD\n\"a\": 1\n=======\n\"a\": 2\n>>>>>>> other\n}",
                           "/*\n<<<<<<< HEAD\n*/ {}", "[1,\n=======\n2]", "[1\n>>>>>>> other\n]"}) {
    EXPECT_THAT(errors_in(text), StartsWith("f:2:1: error: this is a git conflict marker"));
  }
  EXPECT_EQ(parsed("/*\n=======\n<<<<<<<<<<\n*/ \"<<<<<<< \"").text, "<<<<<<< ");
}

TEST(JsonRead, LimitsNesting) {
  const std::string deepest = std::string(nesting_limit, '[') + std::string(nesting_limit, ']');
  EXPECT_EQ(write_line(parsed(deepest)), deepest);
  EXPECT_THAT(errors_in("[" + deepest + "]"), HasSubstr("nest more than 256 deep"));
  EXPECT_THAT(errors_in(std::string(1'000'000, '[')), HasSubstr("nest more than 256 deep"));
}

TEST(JsonRead, IsNotPutOffByEarlierErrors) {
  Diagnostics diagnostics;
  diagnostics.error({}, "from another file");
  EXPECT_TRUE(parse("{}", "f", diagnostics));
}

}  // namespace
}  // namespace magnetar::json
