// The manual's links, pictures and names lead to things that are there.

#include <gmock/gmock.h>

#include <ranges>
#include <regex>
#include <set>

#include "apps/command.hpp"
#include "core/files.hpp"
#include "json/read.hpp"
#include "support/temporary_folder.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::Contains;
using Texts = std::vector<std::string>;

fs::path source_file(const fs::path& name) { return MAGNETAR_SOURCE_FOLDER / name; }

// Its lines outside code blocks.
Texts prose_of(const fs::path& page) {
  Texts lines;
  bool is_code = false;
  const std::string text = read_text(page).value();
  for (const auto piece : text | std::views::split('\n')) {
    const std::string_view line(piece);
    if (line.starts_with("```")) is_code = !is_code;
    if (!is_code && !line.starts_with("    ")) lines.emplace_back(line);
  }
  return lines;
}

// What the pattern's group matches, in each line that has the mark.
Texts matches_in(const fs::path& page, std::string_view mark, const std::regex& pattern) {
  Texts found;
  for (const std::string& line : prose_of(page)) {
    if (!line.contains(mark)) continue;
    for (std::sregex_iterator at(line.begin(), line.end(), pattern), end; at != end; ++at)
      found.push_back((*at)[1]);
  }
  return found;
}

Texts links_in(const fs::path& page) {
  static const std::regex link(R"(\]\((?!https:)([^) ]+)\))");
  return matches_in(page, "](", link);
}

// As GitHub makes them of headings.
Texts anchors_in(const fs::path& page) {
  static const std::regex heading("^#+ (.+)");
  Texts anchors = matches_in(page, "# ", heading);
  for (std::string& anchor : anchors) {
    std::erase_if(anchor, [](unsigned char c) {
      return std::isalnum(c) == 0 && !std::string_view(" -_").contains(static_cast<char>(c));
    });
    for (char& c : anchor) c = c == ' ' ? '-' : static_cast<char>(std::tolower(c));
  }
  return anchors;
}

std::vector<fs::path> all_pages() {
  std::vector<fs::path> pages{source_file("README.md")};
  for (const char* folder : {"docs", "examples", "tests"}) {
    for (fs::recursive_directory_iterator at(source_file(folder)), end; at != end; ++at) {
      if (at->path().filename().string().starts_with('.')) at.disable_recursion_pending();
      if (at->path().extension() == ".md") pages.push_back(at->path());
    }
  }
  return pages;
}

TEST(Manual, EachLinkLeadsToAFileAndItsHeading) {
  std::set<fs::path> reached;
  for (const fs::path& page : all_pages()) {
    for (const std::string& link : links_in(page)) {
      const std::size_t hash = link.find('#');
      const fs::path file = hash == 0 ? page : page.parent_path() / link.substr(0, hash);
      reached.insert(file.lexically_normal());
      EXPECT_TRUE(fs::exists(file)) << page << " links to " << link;
      if (hash != std::string::npos && fs::exists(file))
        EXPECT_THAT(anchors_in(file), Contains(link.substr(hash + 1))) << page << ": " << link;
    }
  }
  for (const auto& entry : fs::recursive_directory_iterator(source_file("docs"))) {
    const fs::path ending = entry.path().extension();
    if (ending == ".png" || ending == ".svg")
      EXPECT_TRUE(reached.contains(entry.path())) << "no page shows " << entry.path();
  }
}

TEST(Manual, ItsIndexHasEveryPageAndExample) {
  const Texts listed = links_in(source_file("docs/README.md"));
  for (const auto& entry : fs::directory_iterator(source_file("docs"))) {
    if (entry.path().extension() == ".md" && entry.path().stem() != "README")
      EXPECT_THAT(listed, Contains(entry.path().filename().string()));
  }
  for (const auto& entry : fs::directory_iterator(source_file("examples")))
    EXPECT_THAT(listed, Contains("../examples/" + entry.path().filename().string()));
}

TEST(Manual, ItsFirstBlueprintRuns) {
  const std::string race = read_text(source_file("docs/Race.bp.json")).value();
  EXPECT_THAT(read_text(source_file("docs/blueprints.md")).value(), ::testing::HasSubstr(race));
  const TemporaryFolder folder;
  folder.write("Race.bp.json", race);
  EXPECT_EQ(run_magnetar(folder.path(), {"run", "Race.bp.json", "--headless"}).out,
            "400\n800\n1200\n");
}

TEST(Manual, NamesOnlyRealNodesAndComponentsForThoseFromUnreal) {
  const TemporaryFolder empty;
  Diagnostics diagnostics;
  const json::Value catalogue =
      json::parse(run_magnetar(empty.path(), {"nodes", "--json"}).out, "", diagnostics).value();
  std::set<std::string> known;
  for (const char* list : {"nodes", "components"}) {
    for (const json::Value& item : catalogue.find(list)->items)
      known.insert(item.find("name")->text);
  }
  const Texts named = matches_in(source_file("docs/from-unreal.md"), "`", std::regex("`([^`]+)`"));
  EXPECT_GT(named.size(), 50U);
  for (const std::string& name : named) EXPECT_TRUE(known.contains(name)) << name;
}

}  // namespace
}  // namespace magnetar::testing
