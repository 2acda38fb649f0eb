#pragma once

#include <map>
#include <string>

#include "frame/model.hpp"
#include "import/obj/lines.hpp"
#include "import/sources.hpp"

namespace magnetar::import::obj {

// The materials of an OBJ file's libraries. Maps are read only for those that are used.
class MaterialLibraries {
 public:
  struct Material {
    frame::Material material;
    Vec2 uv_scale{1, 1};
    Vec2 uv_offset;
  };

  explicit MaterialLibraries(Sources& sources) : sources_(sources) {}

  // `names` is what follows `mtllib`: one name, which may have spaces, or several.
  void open(std::string_view names);
  // One that a missing library might have had is chequered. An empty name is a plain material.
  Material read(const std::string& name);

 private:
  using Map = std::shared_ptr<const frame::Texture>;

  struct Definition {
    std::filesystem::path file;
    std::map<std::string, Line> lines;  // by keyword

    [[nodiscard]] const Line* find(std::initializer_list<const char*> keywords) const;
  };
  struct Use {
    Map map;
    Vec2 scale{1, 1};
    Vec2 offset;
    float strength = 1;
  };

  void open_one(std::string_view name);
  std::optional<Vec3> numbers(const Definition& definition, const char* keyword);
  Use use(const Definition& definition, std::initializer_list<const char*> keywords);
  void read_factors(const Definition& definition, frame::Material& material);
  void read_maps(const Definition& definition, Material& result);

  Sources& sources_;
  std::map<std::string, Definition> definitions_;
  std::map<std::pair<std::filesystem::path, bool>, Map> maps_;  // by whether it is clamped too
  bool has_lost_library_ = false;
};

}  // namespace magnetar::import::obj
