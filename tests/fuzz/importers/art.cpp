// Foreign models on their way to being cooked, and cooked files without their checksums.

#include "core/sha256.hpp"
#include "frame/cooked/files.hpp"
#include "frame/cooked/formats.hpp"
#include "frame/cooked/record.hpp"
#include "frame/placeholders.hpp"
#include "fuzz/bundle.hpp"
#include "fuzz/importers/imports.hpp"

namespace magnetar::testing::fuzz {
namespace {

Verdict run_model(std::string_view input) {
  return import_bundle(input, import::import_model).transform([](const std::string& cooked) {
    const std::expected<frame::Model, std::string> model = frame::read_cooked_model(cooked);
    promise(model.has_value(), "what is cooked can be read", model.error_or(""));
    use(*model);
  });
}

std::vector<std::string> model_seeds() {
  std::vector<std::string> files = kept_seeds("models");
  files.append_range(kept_seeds("behaviours"));
  return files;
}

// After the tag and the version.
constexpr std::size_t checksum_at = 12;

Verdict run_cooked(std::string_view input) {
  std::string bytes(input);
  if (input.size() >= checksum_at) bytes.insert(checksum_at, sha256(input.substr(checksum_at)));
  const auto drop = [](const auto&) {};
  if (input.starts_with("MGNTRMDL")) return frame::read_cooked_model(bytes).transform(use);
  if (input.starts_with("MGNTRTEX")) return frame::read_cooked_texture(bytes).transform(drop);
  if (input.starts_with("MGNFILES")) return frame::read_files(bytes).transform(drop);
  return frame::read_receipt(bytes).transform(drop);
}

std::vector<std::string> cooked_seeds() {
  std::vector<std::string> files{
      frame::write_cooked(*frame::placeholder_model()),
      frame::write_cooked(*frame::placeholder_texture()),
      frame::write_cooked(frame::Files{{{"art/a.png", "bytes"}, {"Main.scene.json", "{}"}}}),
      frame::write_receipt(
          {{{"a.mtl", "digest"}}, {{Severity::warning, "is odd", "hint"}}, "sum"})};
  for (const std::string& model : model_seeds()) {
    if (auto cooked = import_bundle(model, import::import_model)) files.push_back(*cooked);
  }
  for (std::string& file : files) file.erase(checksum_at, frame::checksum_in(file).size());
  return files;
}

const bool has_models =
    add({"models", run_model, model_seeds, {"import/gltf", "import/obj"}, true});
const bool has_cooked = add({"cooked", run_cooked, cooked_seeds});

}  // namespace
}  // namespace magnetar::testing::fuzz
