#include <fmt/format.h>

#include "blueprint/nodes/io_steps.hpp"
#include "blueprint/nodes/loopback_server.hpp"

namespace magnetar::testing {
namespace {

using namespace std::string_view_literals;
using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

MAGNETAR_ON_EVERY_BACKEND(HttpNodes);

// A thousand of the letter a.
constexpr std::string_view compressed =
    "\x78\x9C\x4B\x4C\x1C\x05\xA3\x60\x14\x0C\x77\x00\x00\xF9\xD8\x7A\xF8"sv;

std::string answer(const LoopbackServer::Request& request) {
  const auto respond = LoopbackServer::response;
  const std::string& path = request.path;
  if (path == "/hello") return respond(200, "\uFEFFhéllo", "X-Tag: a\r\nx-tag: b\r\n");
  if (path == "/echo") return respond(201, request.method + " " + request.content, "");
  if (path == "/head") return respond(200, request.head, "");
  if (path == "/binary") return respond(200, "\xFF\0"sv, "");
  if (path == "/packed") return respond(200, compressed, "Content-Encoding: deflate\r\n");
  if (path == "/cut") return "HTTP/1.1 200 Status\r\nContent-Length: 9\r\n\r\nabc";
  if (path == "/circle") return respond(302, "", "Location: /circle\r\n");
  if (path == "/never") return "";
  // As in /307?/echo
  if (path.starts_with("/3"))
    return respond(std::stoi(path.substr(1)), "", "Location: " + path.substr(5) + "\r\n");
  return respond(404, "no such page", "");
}

std::string to(std::string_view node, const std::string& url) {
  return fmt::format(R"({}; url = "{}")", node, url);
}

TEST_P(HttpNodes, ExchangeTextAndBytes) {
  const LoopbackServer server(answer);
  const LoopbackServer proxy(answer);
  const ScopedVariable proxy_setting("http_proxy", proxy.url());
  const ScopedVariable no_exceptions("no_proxy", std::nullopt);
  const ScopedVariable no_exceptions_in_capitals("NO_PROXY", std::nullopt);
  const std::string url = server.url();
  permit(*this, "network = true");
  expect_steps(
      *this,
      {
          {to("http_get", url + "/hello"), "status body response_headers",
           "ok | 200 | héllo | {content-length: 9, x-tag: a, b}"},
          {to("http_get", url + "/lost?key=secret"), "status body",
           "'" + url + "' answered with status 404 | 404 | no such page"},
          {to(R"(http_get; headers = [["X-Key", "k"], ["X-Blank", ""]])", url + "/head"), "body",
           HasSubstr("\r\nX-Key: k\r\nX-Blank:\r\n")},
          {to(R"(http_post; content = "[1]")", url + "/echo"), "status body",
           "ok | 201 | POST [1]"},
          {to(R"(http_post; content = "")", url + "/head"), "body",
           AllOf(HasSubstr("Content-Type: application/json\r\n"),
                 HasSubstr("Content-Length: 0\r\n"))},
          {to(R"(http_post; content = ""; headers = [["content-type", "a/b"]])", url + "/head"),
           "body", AllOf(HasSubstr("a/b"), Not(HasSubstr("json")))},
          {to(R"(http_request; method = "PUT"; content = "x")", url + "/echo"), "body",
           "ok | PUT x"},
          {to(R"(http_request; method = "DELETE")", url + "/echo"), "body", "ok | DELETE "},
          {to(R"(http_request; method = "HEAD")", url + "/hello"), "status body", "ok | 200 | "},
          {to("http_request_bytes", url + "/binary"), "body", "ok | [255, 0]"},
          {to(R"(http_request_bytes; method = "PUT"; content = [0, 200])", url + "/echo"), "body",
           "ok | [80, 85, 84, 32, 0, 200]"},
          {to("http_get", url + "/binary"), "status", EndsWith("use http_request_bytes | 200")},
          {to("http_get; max_bytes = 1000", url + "/packed"), "body",
           "ok | " + std::string(1000, 'a')},
          {to("http_get; max_bytes = 999", url + "/packed"), "",
           EndsWith("gives more than 999 bytes: raise max_bytes")},
          {to("http_get", url + "/cut"), "status",
           AllOf(HasSubstr("gave no response"), EndsWith("| 0"))},
          {to(R"(http_post; content = "x")", url + "/302?/echo"), "body", "ok | GET "},
          {to(R"(http_post; content = "x")", url + "/307?/echo"), "body", "ok | POST x"},
          {to("http_get", url + "/circle"), "", EndsWith("redirects more than 10 times")},
          {to("http_get; timeout = 0.05", url + "/never"), "",
           EndsWith("took more than 0.05 s: raise timeout")},
      });
  EXPECT_EQ(proxy.requests, 0);
}

TEST_P(HttpNodes, ReachOnlyWhatIsPermitted) {
  const LoopbackServer server(answer);
  const LoopbackServer friendly(answer);
  const LoopbackServer forbidden(answer);
  const std::string url = server.url();
  const std::string file = "file://" + saves.write("secret", "secret").string();
  const auto refused = HasSubstr("is not among the hosts");
  const std::string with_key = R"(http_get; headers = [["X-Key", "k"]])";
  permit(*this, fmt::format("network = ['{}', '{}']", server.host(), friendly.host()));
  expect_steps(
      *this,
      {
          {to("http_get", fmt::format("http://localhost:{}/hello", server.port)), "",
           EndsWith(R"(add network = ["localhost"] under [permissions] in magnetar.toml)")},
          {to("http_get", forbidden.url()), "", refused},
          {to("http_get", url + "@" + forbidden.host()), "", refused},
          {to("http_get", url + "/302?" + forbidden.url()), "", refused},
          {to("http_get", file), "", EndsWith("is not an http or https URL")},
          {to("http_get", url + "/302?" + file), "", EndsWith("is not an http or https URL")},
          {to("http_get", server.host()), "", EndsWith("is not an http or https URL")},
          {to("http_get", url + "/a\\r\\nX-More: 1"), "", EndsWith("is not an http or https URL")},
          {to("http_get", url + "/hello\\u0000"), "", EndsWith("is not an http or https URL")},
          {to(with_key, url + "/302?/head"), "body", HasSubstr("X-Key")},
          {to(with_key, url + "/302?" + friendly.url() + "/head"), "body",
           AllOf(StartsWith("ok | GET /head"), Not(HasSubstr("X-Key")))},
          {to(R"(http_get; headers = [["A", "b\r\nC: d"]])", url), "",
           HasSubstr("has a line break")},
          {to(R"(http_get; headers = [["A: b\nC", "d"]])", url), "",
           EndsWith("is not a header's name")},
          {to(R"(http_get; headers = [["hOst", "a"]])", url), "", EndsWith("that the engine sets")},
          {to(R"(http_post; content = ""; content_type = "a\nb")", url), "",
           HasSubstr("has a line break")},
          {to(R"(http_request; method = "GET / HTTP/1.1\r\n")", url), "",
           HasSubstr("is not one of GET")},
          {to(R"(http_request; content = "x")", url), "", "'GET' cannot send content"},
      });
  EXPECT_EQ(forbidden.requests, 0);
  EXPECT_EQ(server.requests, 5);
}

TEST_P(HttpNodes, TicksGoOnAndARequestEndsWithItsActivationOrGame) {
  const LoopbackServer server(answer);
  permit(*this, "network = ['127.0.0.1']");
  auto game =
      start_sketch(*this, fmt::format(R"(
      event:Fetch
      > {}
      > print "answered"
      event:Stop
      > cancel:Fetch
      begin_play
      > call:Fetch
      > delay; seconds = 1
      > print "ticking")",
                                      to("http_get; timeout = 0", server.url() + "/never")));
  ASSERT_TRUE(tick_until(*game, [&] { return server.requests == 1 && !printed.empty(); }));
  EXPECT_TRUE(game->is_busy());
  const Entity main = entity_of(*game);
  ASSERT_TRUE(game->world().call(main, "Main.Stop"));
  EXPECT_TRUE(tick_until(*game, [&] { return server.hang_ups == 1; }));
  EXPECT_FALSE(game->is_busy());

  ASSERT_TRUE(game->world().call(main, "Main.Fetch"));
  ASSERT_TRUE(tick_until(*game, [&] { return server.requests == 2; }));
  game.reset();
  EXPECT_TRUE(eventually([&] { return server.hang_ups == 2; }));
  EXPECT_EQ(printed, "ticking\n");
}

}  // namespace
}  // namespace magnetar::testing
