#include <gmock/gmock.h>

#include "core/base64.hpp"
#include "core/sha256.hpp"
#include "frame/cooked/formats.hpp"
#include "frame/placeholders.hpp"

namespace magnetar::testing {
namespace {

using frame::Model;

Model sample(const std::function<void(Model&, frame::Mesh&)>& spoil) {
  frame::Mesh mesh{std::vector<frame::Vertex>(3), std::vector<frame::Influence>(3), {0, 1, 2}};
  Model model{.parts = {{nullptr, {.name = "skin", .color_map = frame::placeholder_texture()}}},
              .nodes = {{"hip"}, {"knee", 0}},
              .joints = {{1}},
              .clips = {{"walk", 1, {{1, Model::Channel::Target::scale, true, {0, 1}, {{}, {}}}}}}};
  spoil(model, mesh);
  model.parts[0].mesh = std::make_shared<frame::Mesh>(mesh);
  return model;
}

const std::string whole = frame::write_cooked(sample([](Model&, frame::Mesh&) {}));

TEST(CookedFiles, HoldAllOfAModel) {
  const Model read = frame::read_cooked_model(whole).value();
  EXPECT_EQ(read.nodes.at(1).name, "knee");
  EXPECT_TRUE(read.clips.at(0).channels.at(0).is_stepped);
  EXPECT_EQ(read.parts.at(0).material.color_map->pixels, frame::placeholder_texture()->pixels);
  EXPECT_TRUE(frame::write_cooked(read) == whole);
}

TEST(CookedFiles, AreRefusedIfTheyBreakAPromiseOfTheirType) {
  const auto fault = [](auto spoil) {
    return frame::read_cooked_model(frame::write_cooked(sample(spoil))).error_or("");
  };
  using ::testing::HasSubstr;
  EXPECT_THAT(fault([](auto&, auto& mesh) { mesh.indices[2] = 3; }), HasSubstr("names no vertex"));
  EXPECT_THAT(fault([](auto&, auto& mesh) { mesh.indices.pop_back(); }), HasSubstr("triangles"));
  EXPECT_THAT(fault([](auto&, auto& mesh) { mesh.vertices[1].uv.y = NAN; }), HasSubstr("finite"));
  EXPECT_THAT(fault([](auto&, auto& mesh) { mesh.influences.pop_back(); }), HasSubstr("partly"));
  EXPECT_THAT(fault([](auto&, auto& mesh) { mesh.influences[0].joints[3] = 1; }),
              HasSubstr("no joint"));
  EXPECT_THAT(fault([](auto& model, auto&) { model.nodes[1].parent = 1; }),
              HasSubstr("its parent"));
  EXPECT_THAT(fault([](auto& model, auto&) { model.joints[0].node = 2; }), HasSubstr("no node"));
  EXPECT_THAT(fault([](auto& model, auto&) { model.clips[0].channels[0].times[0] = 2; }),
              HasSubstr("order"));
  EXPECT_THAT(
      frame::read_cooked_texture(frame::write_cooked(frame::Texture{2, 2, {1, 2, 3, 4}})).error(),
      HasSubstr("sizes disagree"));
  EXPECT_THAT(frame::read_cooked_texture(whole).error(), HasSubstr("of the right kind"));
}

TEST(CookedFiles, AreRefusedAfterAnyDamageAndAreSafeEvenWithATrueChecksum) {
  constexpr std::size_t checksum_at = 12;
  constexpr std::size_t content_at = 76;
  for (std::size_t at = 0; at < whole.size(); ++at) {
    EXPECT_FALSE(frame::read_cooked_model(whole.substr(0, at)));
    std::string damaged = whole;
    damaged[at] = static_cast<char>(damaged[at] ^ 0x81);
    EXPECT_FALSE(frame::read_cooked_model(damaged));
    damaged.replace(checksum_at, content_at - checksum_at, sha256(damaged.substr(content_at)));
    if (const auto read = frame::read_cooked_model(damaged)) {
      EXPECT_THAT(read->parts.at(0).mesh->indices, ::testing::Each(::testing::Lt(3)));
    }
  }
}

TEST(Base64, GoesBothWaysWithOrWithoutPadding) {
  EXPECT_EQ(to_base64("Magn"), "TWFnbg==");
  EXPECT_EQ(from_base64("TWFnbg=="), "Magn");
  EXPECT_EQ(from_base64("TWFnbmU"), "Magne");
  EXPECT_EQ(from_base64(""), "");
  for (const char* wrong : {"TWFnb", "TW=nbg", "TW!n"}) EXPECT_EQ(from_base64(wrong), std::nullopt);
  const std::string large(2'000'000, '\xF0');
  EXPECT_TRUE(from_base64(to_base64(large)) == large);
}

}  // namespace
}  // namespace magnetar::testing
