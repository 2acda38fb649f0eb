#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>

#include "authoring/language/vocabulary.hpp"
#include "authoring/staging/art.hpp"
#include "cooking/loader.hpp"
#include "project/target.hpp"

namespace magnetar::authoring {

// A project's models and textures, loaded in the background through the cache that its game uses.
class ArtShelf final : public Art {
 public:
  explicit ArtShelf(const Target& project) : project_(project) {}

  std::shared_ptr<const Figure> model(const std::string& name) override;
  std::shared_ptr<const frame::Texture> texture(const std::string& name) override;

  // It says which file each name is.
  void use(std::shared_ptr<const Vocabulary> vocabulary) { vocabulary_ = std::move(vocabulary); }
  // Has whatever was made from those files loaded again. Meanwhile it stays as it was.
  void reload(std::span<const std::string> files);
  [[nodiscard]] bool is_loading() const { return !loading_.empty(); }
  // Takes what has been loaded, if anything has, and gives what there is to say of it.
  std::optional<std::vector<Diagnostic>> poll();

 private:
  struct Item {
    cooking::Kind kind = cooking::Kind::model;
    std::shared_ptr<const Figure> figure;
    std::shared_ptr<const frame::Texture> texture;
    std::vector<std::filesystem::path> inputs;
  };

  const Item* find(cooking::Kind kind, const std::string& name);
  void load(const std::string& file);

  const Target& project_;
  std::shared_ptr<const Vocabulary> vocabulary_;
  std::map<std::string, Item> items_;  // by file
  std::map<std::size_t, std::string> loading_;
  std::size_t tickets_ = 0;
  std::shared_ptr<int> asker_ = std::make_shared<int>();
  std::optional<cooking::Loader> loader_;
};

// The name by which a scene calls a file of that kind of media, or nothing.
std::string media_name_of(const Vocabulary& vocabulary, std::string_view kind,
                          std::string_view file);

}  // namespace magnetar::authoring
