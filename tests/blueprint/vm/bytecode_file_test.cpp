#include "blueprint/vm/bytecode_file.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "core/sha256.hpp"
#include "support/compiled.hpp"
#include "support/script.hpp"

namespace magnetar::vm {
namespace {

using ::testing::HasSubstr;

constexpr std::size_t digest_length = 64;

std::string sample_class() {
  testing::Script script;
  script.on("begin_play").run("loop", "for_loop", {{"end", "scaled(n, 2)"}}).from("loop", "body");
  script.set("Tank.tiny", "{loop.index} % 3").set("cell", R"(={"x": 1})");
  script.say("concat('a text of some length', to_string(cell.y + 0.1))").say("Mood.Angry");
  return R"("variables": {"n": {"type": "int"}, "cell": {"type": "Cell"}}, )" + script.text();
}

class BytecodeFile : public ::testing::Test {
 public:
  static std::string load_into(testing::Compiled& target, std::string_view file,
                               std::string_view key = "key") {
    const auto loaded = load(file, key, *target.main.type, target.project->catalogue, {});
    return loaded ? print(*loaded) : "refused: " + loaded.error();
  }
  static std::string signed_anew(const std::string& file) {
    return sha256(file.substr(digest_length)) + file.substr(digest_length);
  }

  testing::Compiled compiled{sample_class()};
  Bytecode bytecode = emit(compiled.main, true);
  std::string bytes = save(bytecode, "key");
};

TEST_F(BytecodeFile, RoundTrips) { EXPECT_EQ(load_into(compiled, bytes), print(bytecode)); }

TEST_F(BytecodeFile, IsRefusedIfDamagedTruncatedOrStale) {
  for (std::size_t at = 0; at < bytes.size(); at += 7) {
    std::string damaged = bytes;
    damaged[at] ^= 1;
    ASSERT_EQ(load_into(compiled, damaged), "refused: it is damaged");
    ASSERT_EQ(load_into(compiled, bytes.substr(0, at)), "refused: it is damaged");
    if (at < digest_length) continue;
    ASSERT_THAT(load_into(compiled, signed_anew(bytes.substr(0, at))), HasSubstr("ends early"));
  }
  EXPECT_THAT(load_into(compiled, signed_anew(bytes + "more")), HasSubstr("refused"));
  EXPECT_THAT(load_into(compiled, bytes, "other key"), HasSubstr("made from something else"));
  ++bytes[digest_length];
  EXPECT_THAT(load_into(compiled, signed_anew(bytes)), HasSubstr("another version"));
}

TEST_F(BytecodeFile, IsVerifiedEvenIfItsChecksumIsRight) {
  const auto verdict_after = [&](auto change) {
    Bytecode changed = bytecode;
    Function& function = changed.functions[0];
    change(function, *std::ranges::find(function.code, Opcode::call_node, &Instruction::opcode));
    return load_into(compiled, save(changed, "key"));
  };
  const TypeInfo& text = compiled.project->catalogue.types.string;
  EXPECT_THAT(verdict_after([](Function& f, Instruction&) { f.code.push_back({Opcode::step}); }),
              HasSubstr("runs past its end"));
  EXPECT_THAT(
      verdict_after([](Function& f, Instruction&) { f.code[0] = {Opcode::jump, 0, {}, 999}; }),
      HasSubstr("jumps out"));
  EXPECT_THAT(verdict_after([](Function&, Instruction& call) { call.site = 999; }),
              HasSubstr("no node"));
  EXPECT_THAT(verdict_after([](Function&, Instruction& call) { call.operands[2].index = 999; }),
              HasSubstr("out of range"));
  EXPECT_THAT(verdict_after([&](Function& f, Instruction&) {
                for (ir::Register& reg : f.registers) reg.type = &text;
              }),
              HasSubstr("not fit"));
}

TEST_F(BytecodeFile, IsRefusedOrSoundWhicheverByteIsChanged) {
  std::size_t refused = 0;
  for (std::size_t at = digest_length; at < bytes.size(); ++at) {
    for (const char change : {'\1', '\x80'}) {
      std::string changed = bytes;
      changed[at] = static_cast<char>(changed[at] ^ change);
      refused += load_into(compiled, signed_anew(changed)).starts_with("refused") ? 1 : 0;
    }
  }
  EXPECT_GT(refused, bytes.size());
}

TEST_F(BytecodeFile, IsRelinkedByNameAgainstACatalogueInAnotherOrder) {
  std::vector<Library> libraries = testing::every_library();
  std::ranges::reverse(libraries);
  for (Library& library : libraries) {
    std::ranges::reverse(library.nodes);
    std::ranges::reverse(library.types);
  }
  testing::Compiled reordered(sample_class(), true, libraries);
  EXPECT_EQ(load_into(reordered, bytes), print(bytecode));
}

TEST_F(BytecodeFile, IsRefusedIfWhatItNamesHasChanged) {
  const auto verdict_after = [&](auto change) {
    std::vector<Library> libraries = testing::every_library();
    change(*std::ranges::find(libraries[1].nodes, "scaled", &detail::NodeDeclaration::name),
           *std::ranges::find(libraries[1].types, "Tank", &detail::TypeDeclaration::name));
    testing::Compiled other(R"("variables": {"n": {"type": "int"}, "cell": {"type": "Cell"}},
                               "nodes": {"start": {"type": "begin_play"}})",
                            true, libraries);
    return load_into(other, bytes);
  };
  EXPECT_EQ(verdict_after([](auto&, auto&) {}), print(bytecode));
  EXPECT_THAT(verdict_after([](auto& node, auto&) { node.name = "other"; }), HasSubstr("is gone"));
  EXPECT_THAT(verdict_after([](auto& node, auto&) { node.slots[0].type = "float"; }),
              HasSubstr("not fit"));
  EXPECT_THAT(verdict_after([](auto&, auto& tank) { tank.watched = false; }),
              HasSubstr("Tank has changed"));
}

}  // namespace
}  // namespace magnetar::vm
