#include "live/wire/codec.hpp"

#include <gmock/gmock.h>
#include <sys/socket.h>

#include "core/descriptor.hpp"
#include "live/filler.hpp"
#include "live/wire/encoding.hpp"
#include "live/wire/stream.hpp"
#include "support/seeded.hpp"

namespace magnetar::live::testing {
namespace {

using namespace std::string_literals;
using magnetar::testing::seeded;
using ::testing::HasSubstr;

static_assert(enumerator_count<Tier>() == 3 && enumerator_count<Stride>() == 4);
static_assert(is_plain<Transform>() && is_plain<Entity>() && !is_plain<UseNative>());

template <class Message>
void check_codec(std::expected<Message, std::string> (*decode)(std::string_view)) {
  Filler filler;
  for (int round = 0; round < 1000; ++round) {
    Message message;
    filler.fill(message);
    std::string bytes = encode(message);
    ASSERT_EQ(encode(decode(bytes).value()), bytes);
    ASSERT_FALSE(decode(bytes + 'x'));
    ASSERT_FALSE(decode(bytes.substr(0, filler.random() % bytes.size())));

    // What is made of damaged bytes is at least a message.
    bytes[filler.random() % bytes.size()] = static_cast<char>(filler.random());
    if (const auto damaged = decode(bytes)) ASSERT_TRUE(decode(encode(*damaged)));
  }
}

TEST(LiveCodec, AnyOrderComesBackWholeOrNotAtAll) { check_codec(decode_order); }
TEST(LiveCodec, AnyReportComesBackWholeOrNotAtAll) { check_codec(decode_report); }

TEST(LiveCodec, EachFaultIsNamed) {
  const auto fault_with = [](const Report& report, std::size_t at, std::string_view damage) {
    return decode_report(encode(report).replace(at, damage.size(), damage)).error();
  };
  EXPECT_EQ(fault_with(Status(), 0, "\x7F"), "a choice is out of range");
  EXPECT_EQ(fault_with(Status(), 1, "\3"), "a choice is out of range");
  EXPECT_EQ(fault_with(Ended(), 1, "\2"), "a choice is out of range");
  EXPECT_THAT(fault_with(Entities(), 1, "\xFF\xFF\xFF\xFF"), HasSubstr("a count is more"));
  EXPECT_EQ(fault_with(Loaded{{.folder = "/a"}}, 5, "\0"s), "a path is not one");
}

TEST(LiveCodec, ManyEmptyItemsCannotFillTheMemory) {
  struct alignas(1 << 20) Vast {
    char byte;
  };
  std::vector<std::optional<Vast>> items;
  const std::string bytes = "\0\x10\0\0"s + std::string(0x1000, '\0');
  const auto read = unless_malformed([&] {
    Reader(bytes).read(items);
    return items.size();
  });
  EXPECT_EQ(read.error(), "it would take too much memory");
}

TEST(LiveCodec, OnlyTextThatIsShownIsMended) {
  const std::string bytes = "a\xFF\xC3";
  EXPECT_EQ(std::get<Printed>(*decode_report(encode(Printed{bytes}))).line, "a\uFFFD\uFFFD");
  EXPECT_EQ(std::get<State>(*decode_report(encode(State{bytes}))).save, bytes);
  EXPECT_EQ(std::get<Restore>(*decode_order(encode(Restore{bytes}))).save, bytes);
}

TEST(LiveCodec, AHelloHoldsTheVersion) {
  EXPECT_TRUE(check_hello(hello()));
  EXPECT_THAT(check_hello(hello(0)).error(), HasSubstr("it speaks version 0"));
  EXPECT_THAT(check_hello("usage: magnetar").error(), HasSubstr("does not speak"));
}

TEST(LiveStream, MessagesArriveWholeHoweverTheyAreCut) {
  int ends[2];
  ASSERT_EQ(::socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
  const Descriptor from(ends[0]);
  const Descriptor to(ends[1]);
  auto random = seeded(3);
  Outbox outbox;
  std::vector<std::string> sent;
  for (char letter = 'a'; letter <= 'z'; ++letter)
    outbox.add(sent.emplace_back(random() % (1 << random() % 21), letter));

  Inbox inbox;
  std::vector<std::string> heard;
  do {
    outbox.flush(from.number());
    while (const auto message = inbox.next().value()) heard.emplace_back(*message);
  } while (inbox.fill(to.number(), 1) != 0);
  EXPECT_TRUE(heard == sent);
}

}  // namespace
}  // namespace magnetar::live::testing
