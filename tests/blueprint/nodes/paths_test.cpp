#include "blueprint/nodes/failing_lines.hpp"

namespace magnetar::testing {
namespace {

MAGNETAR_ON_EVERY_BACKEND(PathNodes);

TEST_P(PathNodes, WorkOnTextAlone) {
  expect_results({
      {"path_join('saves', 'one.json')", "saves/one.json"},
      {"path_join('saves/', '/one.json')", "saves/one.json"},
      {"path_join('/', 'saves')", "/saves"},
      {"path_join('', 'saves')", "saves"},
      {"path_join('saves', '')", "saves"},
      {"path_split('/a//b/')", "[/, a, b]"},
      {"path_normalize('a/./b/../../../c//')", "../c"},
      {"path_normalize('/../a')", "/a"},
      {"path_normalize('')", "."},
      {"path_parent('a/b//c/')", "a/b"},
      {"path_parent('/a')", "/"},
      {"path_parent('/')", "/"},
      {"path_parent('a')", ""},
      {"path_file_name('a/b.png')", "b.png"},
      {"path_file_name('a/b/')", "b"},
      {"path_file_name('/')", ""},
      {"path_stem('a/Door.bp.json')", "Door.bp"},
      {"path_stem('.hidden')", ".hidden"},
      {"path_stem('..')", ".."},
      {"path_extension('a/Door.bp.json')", "json"},
      {"path_extension('a.b/c')", ""},
      {"path_with_extension('a/b.png', '.jpg')", "a/b.jpg"},
      {"path_with_extension('a.b/c', 'txt')", "a.b/c.txt"},
      {"path_with_extension('b.png', '')", "b"},
      {"path_with_extension('a/..', 'txt')", "a/.."},
      {"path_is_absolute('/a')", "true"},
      {"path_is_absolute('a')", "false"},
      {"path_relative('/a/b/c', '/a/d')", "../b/c"},
      {"path_relative('a', 'a/')", "."},
      {"path_relative('/a', 'a').success", "false"},
      {"path_relative('a', '../b').success", "false"},
      {"path_is_inside('saves/one', 'saves')", "true"},
      {"path_is_inside('saves2/one', 'saves')", "false"},
      {"path_is_inside('saves/../one', 'saves')", "false"},
      {"path_is_inside('../one', '.')", "false"},
      {R"(safe_file_name(' Zoë: a/b?\n1 '))", "Zoë_ a_b__1"},
      {"safe_file_name('..')", "._"},
      {"safe_file_name('')", "_"},
      {"safe_file_name('Com1.txt')", "_Com1.txt"},
      {"string_byte_count(safe_file_name(string_repeat('é', 200)))", "254"},
  });
}

}  // namespace
}  // namespace magnetar::testing
