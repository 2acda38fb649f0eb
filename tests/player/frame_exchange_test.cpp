#include "player/frame_exchange.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <thread>

namespace magnetar::player {
namespace {

using namespace std::chrono_literals;

constexpr FrameExchange::Time start{1h};

void publish(FrameExchange& frames, const std::string& name, FrameExchange::Time time) {
  frames.begin().letters = name;
  frames.publish(time, 10ms);
}

TEST(FrameExchange, ShowsTheNewestFrameMovingUntilTheNextIsDue) {
  FrameExchange frames;
  EXPECT_EQ(frames.take(start).frame, nullptr);
  publish(frames, "first", start);
  EXPECT_EQ(frames.take(start).moment, 0);
  EXPECT_FLOAT_EQ(frames.take(start + 4ms).moment, 0.4F);
  EXPECT_EQ(frames.take(start + 1s).moment, 1) << "a stalled game stands still";

  const frame::Frame* shown = frames.take(start).frame;
  for (int tick = 1; tick <= 3; ++tick) publish(frames, std::to_string(tick), start + tick * 10ms);
  EXPECT_EQ(shown->letters, "first") << "the game never writes into the one being drawn";
  const FrameExchange::Showing newest = frames.take(start + 35ms);
  EXPECT_EQ(newest.frame->letters, "3");
  EXPECT_FLOAT_EQ(newest.moment, 0.5F);
}

TEST(FrameExchange, EvensOutASlowTickButStartsAnewAfterAStall) {
  FrameExchange frames;
  publish(frames, "", start);
  publish(frames, "", start + 14ms);
  EXPECT_NEAR(frames.take(start + 15ms).moment, 0.46, 1e-4);
  publish(frames, "", start + 500ms);
  EXPECT_FLOAT_EQ(frames.take(start + 502ms).moment, 0.2F);
}

TEST(FrameExchange, GivesAnotherThreadOnlyWholeFramesInOrder) {
  constexpr std::uint32_t last = 2000;
  FrameExchange frames;
  const std::jthread game([&] {
    for (std::uint32_t tick = 1; tick <= last; ++tick) {
      frames.begin().instances.assign(50, {.batch = tick});
      frames.publish(start, 10ms);
    }
  });
  for (std::uint32_t seen = 0; seen != last;) {
    const frame::Frame* frame = frames.take(start).frame;
    if (frame == nullptr) continue;
    ASSERT_GE(frame->instances.at(0).batch, seen);
    seen = frame->instances[0].batch;
    ASSERT_EQ(std::ranges::count(frame->instances, seen, &frame::Instance::batch), 50);
  }
}

}  // namespace
}  // namespace magnetar::player
