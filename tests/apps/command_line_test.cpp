#include <gmock/gmock.h>

#include <utility>

#include "apps/command.hpp"
#include "core/files.hpp"
#include "json/read.hpp"
#include "support/sketch.hpp"
#include "support/temporary_folder.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using ::testing::Not;
using Words = std::vector<std::string>;

class CommandLine : public ::testing::Test {
 public:
  CommandLine() { write_main("begin_play\n> say: print 'hello'"); }

  void write_main(std::string_view text) const {
    folder.write("Main.bp.json", R"({"format": "blueprint/1", )" + sketch(text) + "}");
  }
  [[nodiscard]] std::string read_main() const {
    return read_bytes(folder.path() / "Main.bp.json").value_or("");
  }
  [[nodiscard]] Finished magnetar(Words arguments) const {
    return run_magnetar(folder.path(), std::move(arguments));
  }
  void expect_run(const Words& flags, const std::string& out) const {
    Words arguments{"run", "Main.bp.json", "--headless"};
    arguments.append_range(flags);
    const Finished run = magnetar(arguments);
    EXPECT_EQ(run.status, 0);
    EXPECT_EQ(run.out, out);
    EXPECT_EQ(run.err, "");
  }

  TemporaryFolder folder;
};

json::Value parsed(const std::string& text) {
  Diagnostics diagnostics;
  json::Value value = json::parse(text, "output", diagnostics).value_or(json::Value());
  EXPECT_EQ(diagnostics.text(), "");
  return value;
}

TEST_F(CommandLine, HelpNamesTheCommandsAndTheirFlags) {
  const std::pair<Words, Words> helps[] = {
      {{"--help"}, {"run", "check", "fmt", "nodes", "Exit status"}},
      {{"run", "--help"},
       {"--backend", "--headless", "--ticks", "--step-budget", "--no-batch", "--print-hash",
        "--trace-events"}},
      {{"check", "--help"}, {"--json", "--emit"}},
      {{"fmt", "--help"}, {"--check"}},
      {{"nodes", "--help"}, {"--json"}}};
  for (const auto& [arguments, words] : helps) {
    const Finished help = magnetar(arguments);
    EXPECT_EQ(help.status, 0);
    for (const std::string& word : words) EXPECT_THAT(help.out, HasSubstr(word));
  }
}

TEST_F(CommandLine, AWrongCallRunsNothingAndGivesTwo) {
  folder.write("notes.txt", "");
  const Words calls[] = {{},
                         {"rnu"},
                         {"run"},
                         {"run", "Missing.bp.json"},
                         {"run", "notes.txt"},
                         {"run", ".", "--backend", "jit"},
                         {"run", ".", "--ticks", "-1"},
                         {"run", ".", "--ticks", "1.5"},
                         {"run", ".", "--ticks"},
                         {"run", ".", "--step-budget", "99999999999999999999"},
                         {"run", ".", "--fast"},
                         {"run", ".", "check", "."},
                         {"check", ".", "--json", "--emit", "ir"},
                         {"fmt"}};
  for (const Words& call : calls) {
    const Finished wrong = magnetar(call);
    EXPECT_EQ(wrong.status, 2) << ::testing::PrintToString(call);
    EXPECT_EQ(wrong.out, "");
    EXPECT_NE(wrong.err, "");
  }
}

TEST_F(CommandLine, ARunEndsAfterItsTicksOrAtQuitOrWhenNothingTicks) {
  expect_run({}, "hello\n");
  write_main(R"(
    on_tick
    > branch; condition ~ tick_count() == 12; true > stop
    stop: quit
    end_play
    > print tick_count())");
  expect_run({"--ticks", "0"}, "0\n");
  expect_run({"--ticks", "010", "--no-batch"}, "10\n");
  expect_run({}, "12\n");
  write_main("on_tick\n> print 'once'\n> destroy");
  expect_run({}, "once\n");
}

TEST_F(CommandLine, HashesTracesAndBudgets) {
  write_main("begin_play\n> call:ping\n> call:ping\nevent:ping\n> print 'pong'");
  const Finished run = magnetar({"run", ".", "--headless", "--print-hash", "--trace-events"});
  EXPECT_THAT(run.out, ::testing::MatchesRegex("pong\npong\n[0-9a-f]{16}\n"));
  EXPECT_THAT(run.err, HasSubstr("ping"));
  expect_run({"--print-hash", "--backend", "native"}, run.out);
  const Finished short_of_steps = magnetar({"run", ".", "--headless", "--step-budget", "1"});
  EXPECT_EQ(short_of_steps.status, 1);
  EXPECT_EQ(short_of_steps.out, "pong\n");
}

TEST_F(CommandLine, RunsFromAnyFolder) {
  const TemporaryFolder elsewhere;
  const Finished run = run_magnetar(elsewhere.path(), {"run", folder.path() / "Main.bp.json",
                                                       "--headless", "--backend", "native"});
  EXPECT_EQ(run.out, "hello\n") << run.err;
  EXPECT_TRUE(fs::is_empty(elsewhere.path()));
}

TEST_F(CommandLine, ACompileErrorRunsNothingAndGivesOne) {
  write_main("begin_play\n> print 'early'\n> say: print; valeu = 1");
  for (const char* command : {"run", "check"}) {
    const Finished failed = magnetar({command, "."});
    EXPECT_EQ(failed.status, 1);
    EXPECT_EQ(failed.out, "");
    EXPECT_THAT(failed.err, HasSubstr("node 'say', pin 'valeu'"));
  }
  const Finished as_json = magnetar({"check", ".", "--json"});
  EXPECT_EQ(as_json.status, 1);
  const json::Value report = parsed(as_json.out);
  ASSERT_EQ(report.find("diagnostics")->items.size(), 1);
  const json::Value& found = report.find("diagnostics")->items[0];
  EXPECT_EQ(found.find("file")->text, "Main.bp.json");
  EXPECT_EQ(found.find("node")->text, "say");
  EXPECT_EQ(found.find("pin")->text, "valeu");
  EXPECT_THAT(found.find("hint")->text, HasSubstr("'value'"));
}

TEST_F(CommandLine, CheckPrintsOnlyWhatIsAskedFor) {
  const Finished quiet = magnetar({"check", "Main.bp.json"});
  EXPECT_EQ(quiet.status, 0);
  EXPECT_EQ(quiet.out + quiet.err, "");
  for (const char* listing : {"ir", "bytecode", "cpp"}) {
    const Finished emitted = magnetar({"check", ".", "--emit", listing});
    EXPECT_EQ(emitted.status, 0);
    EXPECT_THAT(emitted.out, HasSubstr("begin_play"));
    EXPECT_THAT(emitted.out, HasSubstr("print"));
  }
}

TEST_F(CommandLine, NodesListsTheCatalogueAndAProjectsOwn) {
  write_main("var speed float");
  EXPECT_THAT(magnetar({"nodes"}).out, HasSubstr("for_loop"));
  EXPECT_THAT(magnetar({"nodes"}).out, Not(HasSubstr("Main.speed")));
  EXPECT_THAT(magnetar({"nodes", "."}).out, HasSubstr("get:Main.speed"));
  EXPECT_NE(parsed(magnetar({"nodes", "--json"}).out).find("nodes"), nullptr);
}

TEST_F(CommandLine, FmtKeepsCommentsAndWhatItDoesNotKnow) {
  const std::string untidy =
      "\xEF\xBB\xBF{\"format\":\"blueprint/1\", // why\r\n"
      "\"extra\":1,\"nodes\":{\"b\":{\"type\":\"novel\"},\"a\":{\"type\":\"main\"},}}";
  folder.write("Main.bp.json", untidy);
  EXPECT_EQ(magnetar({"fmt", ".", "--check"}).status, 1);
  EXPECT_EQ(read_main(), untidy);
  EXPECT_EQ(magnetar({"fmt", "."}).status, 0);
  EXPECT_THAT(read_main(), HasSubstr("// why\n"));
  EXPECT_THAT(read_main(), HasSubstr("\"extra\": 1"));
  EXPECT_THAT(read_main(),
              HasSubstr("    \"b\": {\"type\": \"novel\"},\n    \"a\": {\"type\": \"main\"}\n"));
  EXPECT_EQ(magnetar({"fmt", ".", "--check"}).status, 0);
}

TEST_F(CommandLine, AFailedOrInterruptedFmtLeavesTheFileWhole) {
  write_main("print; value = \"" + std::string(5000, 'x') + '"');
  const std::string before = read_main();
  // At the limit on a file's size, the write fails; or, unless it is ignored, a signal ends fmt.
  for (const std::string setup : {"trap '' XFSZ", "ulimit -c 0"}) {
    const Finished stopped = run_program(
        folder.path(),
        {"/bin/sh", "-c", setup + "; ulimit -f 1; exec \"$0\" fmt .", MAGNETAR_COMMAND});
    EXPECT_NE(stopped.status, 0);
    EXPECT_EQ(read_main(), before);
  }
  for (const char* refused :
       {R"({"format": "blueprint/1", "nodes": {)", R"({"format":"blueprint/2"})"}) {
    folder.write("Main.bp.json", refused);
    EXPECT_EQ(magnetar({"fmt", "."}).status, 1);
    EXPECT_EQ(read_main(), refused);
  }
}

class Cache : public CommandLine, public ::testing::WithParamInterface<const char*> {};
INSTANTIATE_TEST_SUITE_P(, Cache, ::testing::Values("vm", "native"),
                         [](const auto& test) { return test.param; });

TEST_P(Cache, ADamagedOrStaleOneIsMadeAgain) {
  const Words backend{"--backend", GetParam()};
  expect_run(backend, "hello\n");
  int damaged = 0;
  for (const auto& entry : fs::recursive_directory_iterator(folder.path() / ".magnetar")) {
    std::string bytes = read_bytes(entry.path()).value_or("");
    if (bytes.empty() || entry.path().extension() == ".json") continue;
    // The text if it is there, since that change would load and run if nothing checked for it.
    bytes[bytes.contains("hello") ? bytes.find("hello") : bytes.size() / 2] ^= 2;
    folder.write(entry.path(), bytes);
    ++damaged;
  }
  EXPECT_GT(damaged, 0);
  expect_run(backend, "hello\n");
  write_main("begin_play\n> say: print 'howdy'");
  expect_run(backend, "howdy\n");
}

TEST_P(Cache, OneThatCannotBeWrittenCostsOnlyTime) {
  folder.write(".magnetar", "a file where the folder would be");
  expect_run({"--backend", GetParam()}, "hello\n");
}

}  // namespace
}  // namespace magnetar::testing
