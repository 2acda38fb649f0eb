#include <gmock/gmock.h>
#include <sys/stat.h>

#include <cmath>
#include <cstring>
#include <thread>

#include "live/sample_frame.hpp"
#include "live/shared/frame_reader.hpp"
#include "live/shared/frame_writer.hpp"
#include "support/seeded.hpp"

namespace magnetar::live::testing {
namespace {

using namespace std::chrono_literals;
using frame::Frame;
using ::testing::HasSubstr;

struct Link {
  std::expected<bool, std::string> pass(const Frame& frame) {
    writer.publish(frame, {}, 0);
    return reader.take(taken);
  }
  [[nodiscard]] std::size_t bytes_in_use() const {
    struct stat facts{};
    ::fstat(file.number(), &facts);
    return static_cast<std::size_t>(facts.st_blocks) * 512;
  }

  Descriptor file = SharedMemory::create().value();
  SharedMemory memory = SharedMemory::map(file.number()).value();
  FrameWriter writer{memory};
  FrameReader reader{memory};
  TakenFrame taken;
};

TEST(LiveFrames, AllOfAFrameArrives) {
  Link link;
  EXPECT_EQ(link.reader.take(link.taken), false);
  const Frame sent = sample_frame(2);
  ASSERT_EQ(link.pass(sent), true);
  const Frame& frame = link.taken.frame;
  EXPECT_EQ(frame.camera.exposure, 2);
  EXPECT_EQ(frame.lights.at(0).kind, frame::Light::Kind::spot);
  EXPECT_EQ(frame.batches, sent.batches);
  EXPECT_EQ(frame.instances.at(0).metallic, 0.5F);
  EXPECT_EQ(frame.lines.at(0).to, sent.lines[0].to);
  EXPECT_EQ(frame.widgets.at(0).text.length, 5U);
  EXPECT_EQ(frame.resources.meshes.at(0)->indices, sent.resources.meshes[0]->indices);
  EXPECT_EQ(frame.resources.textures.at(0)->pixels, sent.resources.textures[0]->pixels);
  EXPECT_EQ(frame.resources.textures.at(1), nullptr);
  EXPECT_EQ(frame.resources.fonts.at(0)->bytes, sent.resources.fonts[0]->bytes);
  EXPECT_EQ(link.reader.take(link.taken), false);
  EXPECT_FALSE(link.reader.has_left_out());
}

TEST(LiveFrames, TheNewestIsShownMovingUntilTheNextIsDue) {
  Link link;
  const std::chrono::steady_clock::time_point start(100s);
  for (const float exposure : {1, 2, 3, 4}) link.writer.publish(sample_frame(exposure), start, 0);
  link.writer.publish(sample_frame(5), start, 2);
  ASSERT_EQ(link.reader.take(link.taken), true);
  EXPECT_EQ(link.taken.frame.camera.exposure, 5);
  EXPECT_EQ(link.taken.moment(start - 1s), 0);
  EXPECT_EQ(link.taken.moment(start + 500ms), 0.25F);
  EXPECT_EQ(link.taken.moment(start + 1h), 1);
}

TEST(LiveFrames, AResourceIsCopiedOnceAndKeptWhileTheGameHoldsIt) {
  Link link;
  Frame sent = sample_frame(1);
  ASSERT_TRUE(link.pass(sent));
  const std::weak_ptr copy = link.taken.frame.resources.meshes[0];
  ASSERT_TRUE(link.pass({}));
  ASSERT_TRUE(link.pass(sent));
  EXPECT_EQ(link.taken.frame.resources.meshes[0], copy.lock());
  sent = sample_frame(1);
  ASSERT_TRUE(link.pass(sent));
  EXPECT_TRUE(copy.expired());
}

TEST(LiveFrames, ResourcesThatAreMadeEachTickLeaveMemoryFlat) {
  Link link;
  for (std::uint32_t tick = 0; tick < 200; ++tick) {
    Frame sent = sample_frame(1);
    const std::uint32_t side = 64 + tick * 37 % 64;
    sent.resources.textures[0] = std::make_shared<frame::Texture>(
        side, side, std::vector<std::uint8_t>(4 * side * side, tick));
    link.writer.publish(sent, {}, 0);
    if (tick % 7 != 0) continue;
    ASSERT_EQ(link.reader.take(link.taken), true);
    ASSERT_EQ(link.taken.frame.resources.textures[0]->pixels, sent.resources.textures[0]->pixels);
  }
  // With room for a system that deals in huge pages.
  EXPECT_LE(link.bytes_in_use(), 4U << 20);
}

TEST(LiveFrames, TheHeapJoinsWhatIsLetGo) {
  Link link;
  Heap heap(link.memory.heap());
  std::array<Heap::Block, 4> quarters;
  for (Heap::Block& block : quarters) block = heap.allocate(SharedMemory::heap_size / 4);
  EXPECT_EQ(heap.allocate(1), nullptr);
  for (const int which : {2, 0, 3, 1}) quarters[which].reset();
  EXPECT_NE(heap.allocate(SharedMemory::heap_size), nullptr);
}

TEST(LiveFrames, NoneIsTornWhileTheGameRunsAhead) {
  constexpr int last = 2000;
  Link link;
  const std::jthread game([&] {
    for (int tick = 1; tick <= last; ++tick) {
      Frame sent = sample_frame(static_cast<float>(tick));
      sent.resources.fonts[0] = std::make_shared<frame::Font>(std::to_string(tick));
      link.writer.publish(sent, {}, 0);
    }
  });
  for (int tick = 0; tick != last; std::this_thread::yield()) {
    if (!link.reader.take(link.taken).value()) continue;
    tick = static_cast<int>(link.taken.frame.camera.exposure);
    ASSERT_EQ(link.taken.frame.resources.fonts[0]->name, std::to_string(tick));
  }
}

TEST(LiveFrames, WhatIsNotFiniteIsLeftOut) {
  Link link;
  Frame sent = sample_frame(NAN);
  sent.instances.push_back({.color = {.g = INFINITY}});
  sent.joints[0].now.rows[1].w = NAN;
  sent.letters[1] = '\xFF';
  sent.resources.meshes[0] = std::make_shared<frame::Mesh>(
      frame::Mesh{.vertices = {{}, {}, {}, {.position = {NAN}}}, .indices = {0, 1, 3, 0, 1, 2}});
  ASSERT_EQ(link.pass(sent), true);
  const Frame& frame = link.taken.frame;
  EXPECT_TRUE(link.reader.has_left_out());
  EXPECT_EQ(frame.camera.exposure, 1);
  EXPECT_EQ(frame.instances.size(), 1U);
  EXPECT_EQ(frame.joints.at(0).now.rows[1].w, 0);
  EXPECT_EQ(frame.letters, "S?ore");
  EXPECT_THAT(frame.resources.meshes[0]->indices, ::testing::ElementsAre(0, 1, 2));
}

TEST(LiveFrames, AReferenceToNothingIsRefused) {
  const auto fault_after = [](void (*spoil)(Frame&)) {
    Frame sent = sample_frame(1);
    spoil(sent);
    return Link().pass(sent).error_or("");
  };
  EXPECT_THAT(fault_after([](Frame& at) { at.batches[0].mesh = 1; }), HasSubstr("a mesh"));
  EXPECT_THAT(fault_after([](Frame& at) { at.particles[0].texture = 2; }), HasSubstr("a texture"));
  EXPECT_THAT(fault_after([](Frame& at) { at.instances[0].batch = 1; }), HasSubstr("no batch"));
  EXPECT_THAT(fault_after([](Frame& at) { at.instances[0].first_joint = UINT32_MAX; }),
              HasSubstr("joints"));
  EXPECT_THAT(fault_after([](Frame& at) { at.widgets[0].text.start = 1; }), HasSubstr("letters"));
  EXPECT_THAT(fault_after([](Frame& at) { at.widgets[0].text.font = 1; }), HasSubstr("a font"));
  EXPECT_THAT(fault_after([](Frame& at) { at.screen.x = 0; }), HasSubstr("screen"));
  EXPECT_THAT(fault_after([](Frame& at) {
                at.resources.meshes[0] =
                    std::make_shared<frame::Mesh>(frame::Mesh{.indices = {0, 0, 0}});
              }),
              HasSubstr("no vertex"));
  EXPECT_THAT(fault_after([](Frame& at) {
                at.resources.textures[0] = std::make_shared<frame::Texture>(1, 1);
              }),
              HasSubstr("wrong size"));
}

// Follows every reference as one who trusts the frame would, and throws where that fails.
void use(const Frame& frame) {
  for (const frame::Instance& instance : frame.instances) {
    ASSERT_TRUE(std::isfinite(instance.place.now.position.x) && std::isfinite(instance.color.a));
    ASSERT_LE(std::size_t{instance.first_joint} + instance.joint_count, frame.joints.size());
    const frame::Batch& batch = frame.batches.at(instance.batch);
    ASSERT_LE(batch.blend, frame::Blend::additive);
    const auto& mesh = frame.resources.meshes.at(batch.mesh);
    if (mesh == nullptr) continue;
    for (const std::uint32_t index : mesh->indices)
      ASSERT_TRUE(std::isfinite(mesh->vertices.at(index).position.y));
  }
  for (const frame::Widget& widget : frame.widgets)
    ASSERT_EQ(frame.letters.substr(widget.text.start, widget.text.length).size(),
              widget.text.length);
  for (const auto& texture : frame.resources.textures)
    ASSERT_TRUE(!texture || texture->pixels.size() == 4ULL * texture->width * texture->height);
}

TEST(LiveFrames, AnyDamageIsRefusedOrHarmless) {
  auto random = magnetar::testing::seeded(11);
  int refused = 0;
  constexpr int rounds = 1500;
  for (int round = 0; round < rounds; ++round) {
    Link link;
    link.writer.publish(sample_frame(1), {}, 0);
    Board& board = link.memory.board();
    const Extent slot = board.slots[Board::games_first_slot];
    const std::span<char> targets[] = {
        {link.memory.heap() + slot.offset, slot.size},
        {link.memory.heap(), 280},        // the mesh
        {link.memory.heap() + 4096, 20},  // the texture
        {reinterpret_cast<char*>(&board.spare_slot), 8 + sizeof board.slots}};
    const std::span<char> target = targets[round % 2 == 0 ? 0 : random() % std::size(targets)];
    const std::uint64_t noise = round % 3 == 0 ? UINT64_MAX : random() >> random() % 64;
    std::memcpy(&target[random() % (target.size() - 3)], &noise, 1 + random() % 4);

    refused += link.reader.take(link.taken) ? 0 : 1;
    ASSERT_NO_FATAL_FAILURE(use(link.taken.frame));
  }
  EXPECT_GT(refused, rounds / 10);
}

}  // namespace
}  // namespace magnetar::live::testing
