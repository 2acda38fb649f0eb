#include "import/import.hpp"

#include "core/ascii.hpp"
#include "frame/cooked/formats.hpp"
#include "frame/cooked/record.hpp"
#include "import/gltf/gltf.hpp"
#include "import/obj/obj.hpp"
#include "import/pictures/picture.hpp"
#include "import/project/project.hpp"

namespace magnetar::import {
namespace {

template <class Convert>
Imported import_with(const std::filesystem::path& file, Convert convert) {
  Sources sources(file);
  std::string cooked;
  try {
    cooked = frame::write_cooked(convert(sources.read_main(), sources));
  } catch (const Refusal& refusal) {
    sources.error(refusal.what(), refusal.hint);
  } catch (const std::bad_alloc&) {
    sources.error("is too large for this machine's memory", "export a simpler one");
  }
  sources.receipt.checksum = frame::checksum_in(cooked);
  return {std::move(sources.receipt), std::move(cooked)};
}

}  // namespace

Imported import_model(const std::filesystem::path& file) {
  const bool is_obj = ascii::lower_case(file.extension().string()) == ".obj";
  return import_with(file, [&](std::string bytes, Sources& sources) {
    return finish(is_obj ? read_obj(bytes, sources) : read_gltf(std::move(bytes), sources));
  });
}

Imported import_texture(const std::filesystem::path& file) {
  return import_with(file, [](const std::string& bytes, Sources&) {
    return read_picture(bytes, Orientation::as_shown);
  });
}

Imported import_project(const std::filesystem::path& file) {
  return import_with(file, [&](std::string bytes, Sources& sources) {
    return project_for(std::move(bytes), file.stem().string(), sources);
  });
}

}  // namespace magnetar::import
