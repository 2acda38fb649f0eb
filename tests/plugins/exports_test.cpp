// A plugin may call anything in the public headers, so the compiler is asked what they declare.

#include <gmock/gmock.h>

#include <ranges>
#include <set>

#include "apps/command.hpp"
#include "blueprint/native/toolchain.hpp"
#include "plugins/built_paths.hpp"
#include "support/temporary_folder.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;

// Reads Clang's syntax tree as JSON, in which each member has a line and its depth's indentation.
std::set<std::string> functions_without_body(std::string_view tree) {
  std::set<std::string> declared;
  std::set<std::string> defined;
  std::size_t depth = 0;  // of the function or template that is being read, or 0
  bool is_function = false;
  std::string symbol;
  for (const auto range : tree | std::views::split('\n')) {
    std::string_view line(range);
    const std::size_t indent = std::min(line.find_first_not_of(' '), line.size());
    line.remove_prefix(indent);
    if (indent < depth) depth = 0;
    if (depth == 0 && line.starts_with(R"("kind": ")")) {
      const std::string_view kind = line.substr(9, line.rfind('"') - 9);
      is_function = kind == "FunctionDecl" || kind == "CXXMethodDecl" ||
                    kind == "CXXConversionDecl" || kind == "CXXConstructorDecl" ||
                    kind == "CXXDestructorDecl";
      if (is_function || kind == "VarDecl" || (kind.contains("Template") && kind.ends_with("Decl")))
        depth = indent;
      symbol.clear();
    }
    if (depth == 0 || !is_function) continue;
    if (indent == depth && line.starts_with(R"("mangledName": ")")) {
      symbol = line.substr(16, line.rfind('"') - 16);
      declared.insert(symbol);
    }
    for (const char* mark :
         {R"("kind": "CompoundStmt")", R"("explicitlyD)", R"("pure")", R"("inline")"}) {
      if (line.starts_with(mark)) defined.insert(symbol);
    }
  }
  std::erase_if(declared, [&](const std::string& one) { return defined.contains(one); });
  return declared;
}

TEST(TheCommand, ExportsEveryFunctionOfThePublicHeaders) {
  const fs::path include = MAGNETAR_SOURCE_FOLDER "/include";
  std::string source;
  for (const fs::path& header : fs::directory_iterator(include / "magnetar")) {
    if (header.extension() == ".hpp") source += "#include \"" + header.string() + "\"\n";
  }
  const TemporaryFolder folder;
  const Finished tree =
      run_program(folder.path(), {native::Toolchain({}).compiler(), "-std=c++23", "-fsyntax-only",
                                  "-I" + include.string(), "-Xclang", "-ast-dump=json", "-Xclang",
                                  "-ast-dump-filter=magnetar", folder.write("all.cpp", source)});
  ASSERT_EQ(tree.status, 0) << tree.err;
  const std::set<std::string> functions = functions_without_body(tree.out);
  EXPECT_THAT(functions, ::testing::IsSupersetOf({"_ZNK8magnetar12ProfileScope3endEv",
                                                  "_ZNK8magnetar5World10tick_countEv",
                                                  "_ZN8magnetar6detail10free_blockEPv"}));

  const Finished exported =
      run_program("/", {MAGNETAR_NM, "-D", "--defined-only", MAGNETAR_COMMAND});
  for (const std::string& function : functions)
    EXPECT_TRUE(exported.out.contains(" " + function + "\n")) << function;
}

}  // namespace
}  // namespace magnetar::testing
