// A glTF file with a behaviour graph, to the files of a project.

#include <fmt/format.h>

#include "blueprint/graph/blueprint.hpp"
#include "frame/cooked/files.hpp"
#include "fuzz/bundle.hpp"
#include "fuzz/importers/imports.hpp"
#include "json/read.hpp"

namespace magnetar::testing::fuzz {
namespace {

Verdict run(std::string_view input) {
  return import_bundle(input, import::import_project).transform([](const std::string& cooked) {
    const std::expected<frame::Files, std::string> files = frame::read_files(cooked);
    promise(files.has_value(), "what is cooked can be read", files.error_or(""));
    Diagnostics diagnostics;
    for (const auto& [path, bytes] : files->all) {
      if (path.string().ends_with(".bp.json")) {
        graph::read_blueprint(bytes, path, diagnostics, graph::Form::blueprint);
      } else if (path.extension() == ".json") {
        json::parse(bytes, path, diagnostics);
      }
    }
    promise(!diagnostics.has_errors(), "the project's files can be read", diagnostics.text());
  });
}

// Each operation of mathematics on its own.
std::vector<std::string> seeds() {
  std::vector<std::string> files;
  constexpr std::array values{R"({"type": 0, "value": [0.5]})", R"({"type": 1, "value": [2]})",
                              R"({"type": 2, "value": [1, 2, 3]})",
                              R"({"type": 3, "value": [0, 0, 0, 1]})",
                              R"({"type": 4, "value": [1, 2, 3, 4]})"};
  for (const std::string& word : words_in({"import/behaviour/toolkit"})) {
    if (!word.starts_with("math/")) continue;
    for (const char* value : values) {
      files.push_back(fmt::format(R"({{"asset": {{"version": "2.0"}}, "extensions": {{
  "KHR_interactivity": {{"graphs": [{{
    "types": [{{"signature": "float"}}, {{"signature": "int"}}, {{"signature": "float3"}},
              {{"signature": "float4"}}, {{"signature": "float2x2"}}],
    "declarations": [{{"op": "{0}"}}, {{"op": "event/onStart"}}, {{"op": "debug/log"}}],
    "nodes": [{{"declaration": 0, "values": {{"a": {1}, "b": {1}, "c": {1}}}}},
              {{"declaration": 1, "flows": {{"out": {{"node": 2}}}}}},
              {{"declaration": 2, "values": {{"x": {{"node": 0}}}}, "configuration": {{
                "severity": {{"value": [0]}}, "message": {{"value": ["{{x}}"]}}}}}}]}}]}}}}}})",
                                  word, value));
    }
  }
  return files;
}

const bool is_added =
    add({"behaviours", run, seeds, {"import/behaviour", "import/project", "import/gltf"}, true});

}  // namespace
}  // namespace magnetar::testing::fuzz
