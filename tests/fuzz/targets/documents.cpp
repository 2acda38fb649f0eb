// JSON as people save it: formatted, outlined, and compared and merged with two other versions.

#include "authoring/review/diff.hpp"
#include "authoring/review/merge.hpp"
#include "core/text_encoding.hpp"
#include "fuzz/bundle.hpp"
#include "fuzz/target.hpp"
#include "json/canonical.hpp"
#include "json/outline.hpp"
#include "json/read.hpp"
#include "json/write.hpp"

namespace magnetar::testing::fuzz {
namespace {

namespace review = authoring::review;

void promise_that_it_formats(const json::Value& document) {
  Diagnostics diagnostics;
  const std::string text = json::write_canonical(document);
  const std::optional<json::Value> again = json::parse(text, "", diagnostics);
  promise(again.has_value(), "what is written can be read", diagnostics.text() + text);
  promise(json::write_line(again.value()) == json::write_line(document),
          "formatting keeps every value", text);
  promise(json::write_canonical(again.value()) == text, "formatting again changes nothing", text);
}

Verdict run(std::string_view input) {
  std::vector<json::Value> versions;
  Diagnostics diagnostics;
  for (const File& file : unbundle(input)) {
    const std::expected<std::string, std::string> text = decode_text(file.bytes);
    if (!text) return std::unexpected(text.error());
    Diagnostics ignored;
    std::ignore = json::Outline::of(*text, "", ignored);
    std::optional<json::Value> version = review::read_version(*text, file.name, diagnostics);
    if (!version) return std::unexpected(diagnostics.text());
    promise_that_it_formats(*version);
    versions.push_back(std::move(*version));
  }
  if (versions.size() < 3) return {};
  const std::string_view format = authoring::text_at(versions[0], "format");
  for (const json::Value& version : versions) {
    if (format.empty() || authoring::text_at(version, "format") != format)
      return std::unexpected("they are not of one kind");
  }
  std::ignore = review::compare(versions[0], versions[1]);
  json::Value merged = review::merge(versions[0], versions[1], versions[2]).document;
  if (!json::parse(json::write_canonical(merged), "", diagnostics))
    return std::unexpected(diagnostics.text());
  if (review::conflicts_in(merged).empty()) return {};
  std::ignore = review::settle(merged, std::array{0UZ}, review::Choice::theirs);
  return {};
}

std::vector<std::string> seeds() {
  constexpr std::size_t longest = 2500;
  std::vector<std::string> inputs;
  for (const char* folder : {"examples/arena", "tests/cases"}) {
    for (const std::string& text : bytes_in(folder, ".json")) {
      if (text.size() < longest && text.contains("\"format\""))
        inputs.push_back(bundle({{"base", text}, {"ours", text}, {"theirs", text}}));
    }
  }
  inputs.emplace_back(
      "\xEF\xBB\xBF// a\r\n{/* b */ \"format\": \"scene/1\", // c\n\"entities\": "
      "{\"\\ud83d\\ude00\\n\": {/* d */},},} // e");
  return inputs;
}

const bool is_added = add({"documents", run, seeds, {"json", "authoring/review"}, true});

}  // namespace
}  // namespace magnetar::testing::fuzz
