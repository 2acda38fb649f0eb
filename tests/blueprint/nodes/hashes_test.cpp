#include <chrono>
#include <set>
#include <sstream>

#include "blueprint/nodes/failing_lines.hpp"

namespace magnetar::testing {
namespace {

MAGNETAR_ON_EVERY_BACKEND(HashNodes);

using ::testing::MatchesRegex;

TEST_P(HashNodes, EncodeAsRfc4648Does) {
  expect_results(
      {
          {"hex_encode('foobar')", "666f6f626172"},
          {"hex_encode(bytes)", "fbff00"},
          {"hex_decode('666F6f')", "foo"},
          {"hex_decode('fbff00').success", "false"},
          {"hex_decode('666').success", "false"},
          {"hex_decode('-1').success", "false"},
          {"hex_decode('').success", "true"},
          {"base64_encode('')", ""},
          {"base64_encode('f')", "Zg=="},
          {"base64_encode('fo')", "Zm8="},
          {"base64_encode('foobar')", "Zm9vYmFy"},
          {"base64_encode('f', true)", "Zg"},
          {"base64_encode(bytes)", "+/8A"},
          {"base64_encode(bytes, true)", "-_8A"},
          {R"(base64_decode('Zm9v\r\nYg=='))", "foob"},
          {"base64_decode('Zm9vYmE=')", "fooba"},
          {"base64_decode('Zm8')", "fo"},
          {"base64_decode('+/8A').success", "false"},
          {"base64_decode('Zm9vY').success", "false"},
          {"base64_decode('Zg=').success", "false"},
          {"base64_decode('Zg==Zg==').success", "false"},
          {"base64_decode('Zm9!').success", "false"},
      },
      R"("bytes": {"type": "array<int>", "default": [251, 255, 0]})");
}

TEST_P(HashNodes, GiveThePublishedDigests) {
  expect_results({
      {"crc32('123456789')", "3421780262"},
      {"crc32('')", "0"},
      // FIPS 180-4, RFC 1321, RFC 4231 and RFC 2202.
      {"sha256('abc')", "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"},
      {"sha256(string_to_bytes(''))",
       "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"},
      {"sha512('abc')",
       "ddaf35a193617abacc417349ae20413112e6fa4e89a97ea20a9eeee64b55d39a"
       "2192992a274fc1a836ba3c23a3feebbd454d4423643ce80e2a9ac94fa54ca49f"},
      {"sha1('abc')", "a9993e364706816aba3e25717850c26c9cd0d89d"},
      {"md5('abc')", "900150983cd24fb0d6963f7d28e17f72"},
      {"hmac('what do ya want for nothing?', 'Jefe')",
       "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843"},
      {"hmac('what do ya want for nothing?', 'Jefe', HashAlgorithm.MD5)",
       "750c783e6ab0b503eaa86e310a5db738"},
      {"hmac('', '')", "b613679a0814d9ec772f95d778c35fc5ff1697c493715653c6c712144292c5ad"},
      {"digest_matches('abc', '900150983CD24FB0D6963F7D28E17F72', HashAlgorithm.MD5)", "true"},
      {"digest_matches('abd', sha256('abc'))", "false"},
      {"is_digest(sha1(''), HashAlgorithm.SHA1)", "true"},
      {"is_digest(sha1(''))", "false"},
      {"is_digest(string_repeat('g', 64))", "false"},
      {"constant_time_equals('abc', 'abc')", "true"},
      {"constant_time_equals('abc', 'abd')", "false"},
      {"constant_time_equals('abc', 'ab')", "false"},
      // Games seed their worlds with these, so they must never change.
      {"hash_value('magnetar')", "2979960205780806543"},
      {"hash_value('a text of more than fifteen bytes', 7)", "4541570791467748007"},
      {"hash_value(make_vec3(1, 2, 3))", "1410126228030316920"},
      {"hash_value(1, 1) == hash_value(1, 2)", "false"},
      {"hash_value(0.0) == hash_value(-0.0)", "true"},
      {"is_uuid('F81D4FAE-7dec-11d0-a765-00a0c91e6bf6')", "true"},
      {"is_uuid('f81d4fae07dec-11d0-a765-00a0c91e6bf6')", "false"},
      {"is_uuid('f81d4fae-7dec-11d0-a765-00a0c91e6bf')", "false"},
  });
}

TEST_P(HashNodes, MakeIdsThatDifferWithinARunAndBetweenRuns) {
  blueprint("Main", sketch(R"(
    begin_play
    > for_loop; end = 20; body > random
    random: new_uuid
    > timed: new_time_uuid
    > brief: new_short_id
    > print $random
    > print $timed
    > print $brief)"));
  const auto milliseconds = [] {
    return std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
  };
  const auto start = milliseconds();
  EXPECT_TRUE(play()) << logged;
  EXPECT_TRUE(play()) << logged;
  std::set<std::string> ids;
  std::istringstream words(printed);
  for (std::string random, timed, brief; words >> random >> timed >> brief;) {
    EXPECT_THAT(random,
                MatchesRegex("[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab].{3}-[0-9a-f]{12}"));
    EXPECT_THAT(timed,
                MatchesRegex("[0-9a-f]{8}-[0-9a-f]{4}-7[0-9a-f]{3}-[89ab].{3}-[0-9a-f]{12}"));
    EXPECT_THAT(brief, MatchesRegex("[0-9A-HJKMNP-TV-Z]{12}"));
    const auto made = std::stoll(timed.substr(0, 8) + timed.substr(9, 4), nullptr, 16);
    EXPECT_GE(made, start);
    EXPECT_LE(made, milliseconds());
    ids.insert({random, timed, brief});
  }
  EXPECT_EQ(ids.size(), 120U);
}

TEST_P(HashNodes, SayWhatIsWrongWithTheirInputs) {
  expect_failures(*this,
                  {
                      {"print sha256(string_to_code_points('a€'))",
                       "element 1 is 8364, but a byte is from 0 to 255"},
                      {"new_short_id; length = 0", "the length must be from 1 to 256, not 0"},
                  });
}

}  // namespace
}  // namespace magnetar::testing
