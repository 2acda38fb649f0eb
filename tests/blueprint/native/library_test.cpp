#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstdlib>

#include "blueprint/native/library_cache.hpp"
#include "core/files.hpp"
#include "core/sha256.hpp"
#include "support/temporary_folder.hpp"

namespace magnetar::native {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

class NativeLibrary : public ::testing::Test {
 public:
  NativeLibrary() { write_header(1); }

  void write_header(int number) const {
    folder.write("my $headers/number.hpp", fmt::format("#define NUMBER {}\n", number));
  }

  // The smallest library. It gives the header's number in place of its classes, and makes the
  // folder "ran" when it is loaded.
  [[nodiscard]] std::string source(std::uint64_t abi = detail::native_abi) const {
    return fmt::format(R"(#include "number.hpp"
        extern "C" {{
        int mkdir(const char*, unsigned);
        [[gnu::constructor]] static void announce() {{ mkdir("{}", 0700); }}
        [[gnu::section("{}")]] extern const unsigned long magnetar_abi = {}UL;
        struct Module {{ const char* key; long number; }};
        extern const Module magnetar_module{{MAGNETAR_BUILD_KEY, NUMBER}};
        }})",
                       (folder.path() / "ran").string(), MAGNETAR_ABI_SECTION, abi);
  }
  [[nodiscard]] bool has_run() const { return fs::exists(folder.path() / "ran"); }

  [[nodiscard]] Toolchain toolchain() const {
    const std::string headers = folder.path() / "my $headers";
    return Toolchain({&headers, 1});
  }
  [[nodiscard]] Toolchain toolchain_with(const fs::path& compiler) const {
    const char* set = std::getenv("MAGNETAR_CXX");
    const std::string before = set == nullptr ? "" : set;
    setenv("MAGNETAR_CXX", compiler.c_str(), 1);
    Toolchain chosen = toolchain();
    setenv("MAGNETAR_CXX", before.c_str(), 1);
    return chosen;
  }
  // The usual compiler, which then runs a shell command in the folder.
  [[nodiscard]] Toolchain toolchain_then(std::string_view command) const {
    const std::string identity = toolchain().identity();
    const fs::path wrapper =
        folder.write("compiler", fmt::format("#!/bin/sh\n'{}' \"$@\" && cd '{}' && {}\n",
                                             identity.substr(0, identity.find('\n')),
                                             folder.path().string(), command));
    fs::permissions(wrapper, fs::perms::owner_all);
    return toolchain_with(wrapper);
  }

  static std::intptr_t number_in(const BlueprintLibrary& library) {
    return reinterpret_cast<std::intptr_t>(library.module().classes);
  }
  [[nodiscard]] std::intptr_t obtain(const Toolchain& with) const {
    const auto library = obtain_library(source(), with, folder.path() / "cache");
    EXPECT_TRUE(library) << library.error();
    return library ? number_in(**library) : -1;
  }

  testing::TemporaryFolder folder;
};

TEST_F(NativeLibrary, RunsOnlyIfItsDigestMatches) {
  const std::string bytes = toolchain().build(source(), "key").value().bytes;
  EXPECT_THAT(BlueprintLibrary::load(bytes + " ", sha256(bytes), "key").error_or(""),
              HasSubstr("SHA-256"));
  for (const std::size_t length : {0UZ, 3UZ, 64UZ, bytes.size() / 2}) {
    const std::string part = bytes.substr(0, length);
    EXPECT_FALSE(BlueprintLibrary::load(part, sha256(part), "key")) << length;
  }
  EXPECT_FALSE(has_run());
  EXPECT_TRUE(BlueprintLibrary::load(bytes, sha256(bytes), "key"));
  EXPECT_TRUE(has_run());
  EXPECT_THAT(BlueprintLibrary::load(bytes, sha256(bytes), "other").error_or(""),
              HasSubstr("other blueprints"));
}

TEST_F(NativeLibrary, ForAnotherAbiIsRefusedBeforeAnyOfItRuns) {
  EXPECT_THAT(
      obtain_library(source(detail::native_abi + 1), toolchain(), folder.path()).error_or(""),
      HasSubstr("built for ABI"));
  EXPECT_FALSE(has_run());
}

TEST_F(NativeLibrary, IsNotMistakenForOneThatIsOrWasLoaded) {
  auto first = obtain_library(source(), toolchain(), folder.path()).value();
  write_header(2);
  EXPECT_EQ(obtain(toolchain()), 2);
  EXPECT_EQ(number_in(*first), 1);
  first.reset();
  write_header(3);
  EXPECT_EQ(obtain(toolchain()), 3);
}

TEST_F(NativeLibrary, IsReusedUntilAHeaderChangesOrTheCacheIsDamaged) {
  const Toolchain counting = toolchain_then("printf x >> builds");
  const auto builds = [&] { return fs::file_size(folder.path() / "builds"); };
  EXPECT_EQ(obtain(counting), 1);
  EXPECT_EQ(obtain(counting), 1);
  EXPECT_EQ(builds(), 1U);
  write_header(2);
  EXPECT_EQ(obtain(counting), 2);
  for (const char* extension : {".so", ".json"}) {
    for (const fs::path& file : fs::directory_iterator(folder.path() / "cache")) {
      if (file.extension() == extension) fs::resize_file(file, fs::file_size(file) / 2);
    }
    EXPECT_EQ(obtain(counting), 2);
  }
  EXPECT_EQ(obtain(counting), 2);
  EXPECT_EQ(builds(), 4U);
}

TEST_F(NativeLibrary, IsNotKeptIfAHeaderChangedWhileItWasBuilt) {
  const Toolchain editing = toolchain_then("echo '#define NUMBER 2' > 'my $headers/number.hpp'");
  EXPECT_EQ(obtain(editing), 1);
  EXPECT_EQ(obtain(editing), 2);
}

TEST_F(NativeLibrary, IsBuiltEvenIfTheCacheCannotBeWritten) {
  folder.write("cache", "a file where the folder should be");
  EXPECT_EQ(obtain(toolchain()), 1);
}

TEST_F(NativeLibrary, TakesOneBuildWithAPreludeAndFollowsTheHeadersInIt) {
  const fs::path header =
      folder.write("my $headers/number.hpp", "#pragma once\n#include \"inner.hpp\"\n");
  folder.write("my $headers/inner.hpp", "#define NUMBER 1\n");
  Toolchain noting = toolchain_then(R"(echo "$*" > arguments)");
  const auto arguments = [&] { return read_bytes(folder.path() / "arguments").value(); };
  const std::string prelude = noting.build_prelude(header).value().bytes;
  noting.use_prelude(prelude);
  EXPECT_EQ(obtain(noting), 1);
  EXPECT_THAT(arguments(), HasSubstr("-include-pch"));
  folder.write("my $headers/inner.hpp", "#define NUMBER 22\n");
  EXPECT_EQ(obtain(noting), 22);
}

TEST_F(NativeLibrary, ThatIsGeneratedCanUseThePreludeOfGeneratedCode) {
  Toolchain noting = toolchain_then(R"(echo "$*" > arguments)");
  const std::string prelude = noting.build_prelude(generated_header()).value().bytes;
  noting.use_prelude(prelude);
  EXPECT_TRUE(noting.build("#include <abi/generated.hpp>\n", "key"));
  EXPECT_THAT(read_bytes(folder.path() / "arguments").value(), HasSubstr("-include-pch"));
}

TEST_F(NativeLibrary, IsBuiltWithoutAPreludeThatTheCompilerRefuses) {
  Toolchain misled = toolchain();
  misled.use_prelude("no precompiled header");
  EXPECT_EQ(obtain(misled), 1);
  EXPECT_THAT(misled.build("#error no good", "key").error_or(""), HasSubstr("no good"));
}

TEST_F(NativeLibrary, SaysWhyItCannotBeBuilt) {
  EXPECT_THAT(toolchain_with(folder.path() / "missing").build(source(), "key").error_or(""),
              HasSubstr("cannot run the C++ compiler"));
  EXPECT_THAT(toolchain().build("#error no good", "key").error_or(""), HasSubstr("no good"));
}

}  // namespace
}  // namespace magnetar::native
