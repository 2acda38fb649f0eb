#include "blueprint/nodes/failing_lines.hpp"

namespace magnetar::testing {
namespace {

MAGNETAR_ON_EVERY_BACKEND(TextNodes);

TEST_P(TextNodes, CountCharactersAsAReaderDoes) {
  expect_results({
      {"string_length('')", "0"},
      {R"(string_length('cafe\u0301'))", "4"},
      {R"(string_length('👨\u200d👩\u200d👧🇬🇧🇫🇷'))", "3"},
      {R"(string_length('a\r\nb'))", "4"},
      {"string_byte_count('é€😀')", "9"},
      {"string_is_empty('')", "true"},
      {"string_is_empty(' ')", "false"},
      {"string_characters('a🇬🇧é')", "[a, 🇬🇧, é]"},
      {"string_character_at('añb', 1)", "ñ"},
      {"string_substring('héllo', 1, 3)", "éll"},
      {"string_substring('héllo', -1, 3)", "hé"},
      {"string_substring('héllo', 3, 9223372036854775807)", "lo"},
      {"string_substring('héllo', -9223372036854775808, -1)", ""},
      {"string_left('élan')", "é"},
      {"string_left('élan', 9)", "élan"},
      {"string_right('café')", "é"},
      {"string_right('café', 9)", "café"},
      {"string_right('café', -9223372036854775808)", ""},
      {"string_drop_left('élan', 2)", "an"},
      {"string_drop_right('café')", "caf"},
      {"string_drop_right('café', -1)", "café"},
      {"string_insert('éb', 1, '--')", "é--b"},
      {"string_insert('ab', 9, 'c')", "abc"},
      {"string_insert('ab', -9, 'c')", "cab"},
      {"string_remove('héllo', 1, 3)", "ho"},
      {"string_remove('abc', 3)", "abc"},
      {"string_remove('abc', 1, -1)", "abc"},
      {R"(string_reverse('ae\u0301🇬🇧'))", "🇬🇧e\u0301a"},
      {"string_repeat('ab', 3)", "ababab"},
      {"string_repeat('ab', -1)", ""},
      {"string_repeat('', 9223372036854775807)", ""},
      {"string_pad_left('é', 3)", "  é"},
      {"string_pad_left('long', 2)", "long"},
      {"string_pad_left('', -9223372036854775808)", ""},
      {"string_pad_right('a', 4, '·-')", "a·-·"},
      {"string_center('ab', 5, '*')", "*ab**"},
      {"string_shorten('élan', 4)", "élan"},
      {"string_shorten('élans', 4)", "éla…"},
      {"string_shorten('élans', 2, '...')", ".."},
      {"string_shorten('élans', -1)", ""},
      {R"(string_trim('\u00a0\t a b\r\n\u3000'))", "a b"},
      {"string_trim('  ')", ""},
      {"string_trim_left(' é ')", "é "},
      {"string_trim_right(' é ')", " é"},
  });
}

TEST_P(TextNodes, SearchForWholeCharacters) {
  expect_results({
      {"string_contains('Sword', 'wor')", "true"},
      {"string_contains('Sword', 'WOR')", "false"},
      {"string_contains('Straße', 'STRASSE', true)", "true"},
      {"string_contains('ß', 's', true)", "false"},
      {R"(string_contains('cafe\u0301', 'cafe'))", "false"},
      {"string_contains('🇬🇧🇫🇷', '🇧🇫')", "false"},
      {"string_contains('', '')", "true"},
      {"string_starts_with('Élan', 'él', true)", "true"},
      {R"(string_starts_with('e\u0301', 'e'))", "false"},
      {"string_starts_with('a', 'ab')", "false"},
      {"string_ends_with('aaa', 'aa')", "true"},
      {"string_ends_with('Map.PNG', '.png')", "false"},
      {"string_ends_with('Map.PNG', '.png', true)", "true"},
      {"string_ends_with('a', '')", "true"},
      {"string_find('éabab', 'ab')", "1"},
      {"string_find('éabab', 'ab', 2)", "3"},
      {"string_find('aabaaabaaac', 'aabaaac')", "4"},
      {"string_find('ßßX', 'x', 0, true)", "2"},
      {"string_find('abc', 'x')", "-1"},
      {"string_find('abc', 'a', -5).found", "true"},
      {"string_find('abc', '', 3)", "3"},
      {"string_find('abc', '', 4).found", "false"},
      {"string_find_last('éaaa', 'aa')", "2"},
      {"string_find_last('ab', '')", "2"},
      {"string_find_last('ab', 'c').found", "false"},
      {"string_count('aaaaa', 'aa')", "2"},
      {"string_count('abc', '')", "0"},
      {"string_replace('a-b-c', '-', '--')", "a--b--c"},
      {"string_replace('Maße, MASSE', 'masse', 'x', true)", "x, x"},
      {"string_replace('abc', '', 'x')", "abc"},
      {R"(string_replace('a\r\nb', '\r', ''))", "a\nb"},
      {"string_replace_first('a-b-c', '-', '+')", "a+b-c"},
      {"string_remove_prefix('bp_Door', 'BP_', true)", "Door"},
      {"string_remove_prefix('Door', 'bp_')", "Door"},
      {"string_remove_suffix('a.png.png', '.png')", "a.png"},
      {"string_matches('enemy_07.png', 'enemy_??.*')", "true"},
      {"string_matches('abab_', '*ab')", "false"},
      {"string_matches('abab', '*ab**')", "true"},
      {"string_matches('🇬🇧', '?')", "true"},
      {"string_matches('', '?')", "false"},
      {"string_matches('ab', 'a')", "false"},
      {"string_matches('ÉLAN', 'é*n', true)", "true"},
  });
}

TEST_P(TextNodes, SplitJoinAndFillTemplates) {
  expect_results(
      {
          {"string_split('a,,b,')", "[a, , b, ]"},
          {"string_split('a::::b::', '::', false)", "[a, b]"},
          {"array_length(string_split(''))", "0"},
          {"string_split('abc', '')", "[abc]"},
          {"string_split_once('a=b=c', '=').after", "b=c"},
          {"string_split_once('a=b=c', '=', true).before", "a=b"},
          {"string_split_once('abc', '=').before", "abc"},
          {"string_split_once('abc', '=').found", "false"},
          {R"(string_lines('a\r\nb\n\nc\rd\n'))", "[a, b, , c, d]"},
          {R"(string_words('  one\ttwo\u3000three '))", "[one, two, three]"},
          {"string_join(numbers, '+')", "4+5"},
          {"string_join(string_split(''))", ""},
          {"fill_template('{1} of {0}, {2} {-1}', numbers)", "5 of 4, {2} {-1}"},
          {"fill_template('{who} has {{{what}}} {else}', words)", "Zoë has {{who}} {else}"},
          {"fill_template('{ {who} }{} {', words)", "{ Zoë }{} {"},
          {"fill_template('{x}/{y}', cell)", "1/2"},
      },
      R"("numbers": {"type": "array<int>", "default": [4, 5]},
         "words": {"type": "map<string,string>", "default": [["who", "Zoë"], ["what", "{who}"]]},
         "cell": {"type": "Cell", "default": {"x": 1, "y": 2}})");
}

TEST_P(TextNodes, FollowUnicodeForCaseAndNormalForms) {
  expect_results({
      {"string_upper('straße ﬁn ǆ я')", "STRASSE FIN Ǆ Я"},
      {"string_upper('İẞ')", "İẞ"},
      {"string_lower('ÉCOLE ΟΔΥΣΣΕΥΣ Σ')", "école οδυσσευς σ"},
      {"string_lower('İ')", "i\u0307"},
      {"string_capitalize('élan VITAL')", "Élan VITAL"},
      {"string_capitalize('ǆ')", "ǅ"},
      {"string_capitalize('')", ""},
      {R"(string_title_case("the KING'S 2nd half-ﬁnal"))", "The King's 2nd Half-Final"},
      {"string_fold_case('Maße Σς')", "masse σσ"},
      {"string_equals('a', 'A')", "false"},
      {"string_equals('Maße', 'MASSE', true)", "true"},
      {"string_compare('a', 'B')", "1"},
      {"string_compare('a', 'B', true)", "-1"},
      {"string_compare('z', 'é')", "-1"},
      {"string_compare('a', 'a')", "0"},
      {R"(string_normalize('e\u0301'))", "\u00e9"},
      {"string_normalize('')", ""},
      // The examples of UAX #15.
      {R"(string_normalize('\u212b', NormalForm.NFD))", "A\u030a"},
      {R"(string_normalize('\u1e0b\u0323'))", "\u1e0d\u0307"},
      {R"(string_normalize('\u1e9b\u0323', NormalForm.NFKC))", "\u1e69"},
      {R"(string_normalize('\u1e9b\u0323', NormalForm.NFKD))", "s\u0323\u0307"},
      {R"(string_normalize('\u1100\u1161\u11a8'))", "\uac01"},
      {R"(string_normalize('\u0958'))", "\u0915\u093c"},
      {R"(string_length(string_normalize('\ufdfa', NormalForm.NFKD)))", "18"},
      {"string_remove_accents('Crème brûlée, が, 한')", "Creme brulee, が, 한"},
  });
}

// Each of these would take minutes if its time grew as the square of the length.
TEST_P(TextNodes, StayQuickOnAwkwardInput) {
  expect_results({
      {"string_find(string_repeat('a', 2000000), concat(string_repeat('a', 1000000), 'b'))", "-1"},
      {"string_find_last(string_repeat('a', 1000000), string_repeat('A', 500000), true)", "500000"},
      {R"(string_count(string_repeat('e\u0301', 400000), concat(string_repeat('e\u0301', 200000), 'e')))",
       "0"},
      {R"(string_byte_count(string_normalize(string_repeat('\u0301\u0323', 300000))))", "1200000"},
      {"string_length(string_repeat('🇬🇧', 200000))", "200000"},
      {"string_matches(string_repeat('a', 100000), concat(string_repeat('*a', 100), 'b'))",
       "false"},
      {"string_length(fill_template(string_repeat('{a', 1000000), string_split('b')))", "2000000"},
      {R"(array_length(string_lines(string_repeat('\r', 1000000))))", "1000000"},
      {"path_normalize(concat(string_repeat('a/', 300000), string_repeat('../', 300000)))", "."},
  });
}

TEST_P(TextNodes, FormatNumbers) {
  expect_results({
      {"format_int(7, 3)", "007"},
      {"format_int(-7, 3)", "-007"},
      {"format_int(123, 1, ',')", "123"},
      {"format_int(-9223372036854775808, 1, ',')", "-9,223,372,036,854,775,808"},
      {"format_float(3.14159)", "3.14"},
      {"format_float(1.005)", "1.01"},
      {"format_float(2.5, 0)", "3"},
      {"format_float(-0.5, 0)", "-1"},
      {"format_float(-0.001)", "0.00"},
      {"format_float(0.005)", "0.01"},
      {"format_float(0, 1)", "0.0"},
      {"format_float(999.999)", "1000.00"},
      {"format_float(1234567.5, 2, false, '.', ',')", "1.234.567,50"},
      {"format_float(2.5, 3, true)", "2.5"},
      {"format_float(100, 3, true)", "100"},
      {"format_float(1e23, 0)", "100000000000000000000000"},
      {"string_right(format_float(5e-324, 324), 3)", "005"},
      {"format_float(-1.0 / 0.0)", "-inf"},
      {"format_percent(0.285)", "29%"},
      {"format_percent(0)", "0%"},
      {"format_percent(1.23456, 1)", "123.5%"},
      {"format_compact(999)", "999"},
      {"format_compact(1250)", "1.3K"},
      {"format_compact(-999999)", "-1M"},
      {"format_compact(2e15)", "2000T"},
      {"format_byte_count(1023)", "1023 B"},
      {"format_byte_count(1536)", "1.5 KiB"},
      {"format_byte_count(1048575)", "1 MiB"},
      {"format_byte_count(-9223372036854775808)", "-8 EiB"},
      {"format_in_base(255)", "ff"},
      {"format_in_base(-5, 2, 8)", "-00000101"},
      {"string_length(format_in_base(-9223372036854775808, 2))", "65"},
  });
}

TEST_P(TextNodes, SayWhatIsWrongWithTheirInputs) {
  expect_failures(
      *this, {
                 {"print string_character_at('héé', 3)",
                  "index 3 is out of range: the text has 3 characters"},
                 {"print string_character_at('abc', -1)", "index -1 is out of range"},
                 {"print string_repeat('ab', 536870913)", "longer than 1 GiB"},
                 {"print string_repeat('abcd', 4611686018427387904)", "longer than 1 GiB"},
                 {"print string_center('a', 9223372036854775807)", "longer than 1 GiB"},
                 {"print string_pad_left('a', 3, '')", "the fill is empty"},
                 {"print string_matches('a', string_repeat('*', 257))", "at most 256 characters"},
                 {"print fill_template('{0}', 5)", "a map with string keys, not int"},
                 {"print format_int(1, 9223372036854775807)", "longer than 1 GiB"},
                 {"print format_float(1, -1)", "decimals must be from 0 to 340, not -1"},
                 {"print format_in_base(1, 37)", "the base must be from 2 to 36, not 37"},
                 {"print parse_int('1', 1)", "the base must be from 2 to 36, not 1"},
                 {"print enum_to_int(1.5)", "float is not an enum"},
             });
}

}  // namespace
}  // namespace magnetar::testing
