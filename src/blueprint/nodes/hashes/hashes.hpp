#pragma once

#include <cstdint>
#include <string_view>

#include "magnetar/node.hpp"

namespace magnetar::nodes {

enum class HashAlgorithm { sha256, sha512, sha1, md5 };
MAGNETAR_DECLARE(enumeration<HashAlgorithm>("HashAlgorithm", "A way to make a digest.")
                     .value("SHA256", HashAlgorithm::sha256)
                     .value("SHA512", HashAlgorithm::sha512)
                     .value("SHA1", HashAlgorithm::sha1)
                     .value("MD5", HashAlgorithm::md5));

std::int64_t hash_value(Any<"T"> value, std::int64_t seed);
MAGNETAR_DECLARE(
    data_node<hash_value>(
        "hash_value",
        "A quick hash of any value, never negative and alike in every run, but not for security.")
        .inputs("value", "seed = 0")
        .category("Hashes")
        .effects(Effects::none));

std::int64_t crc32_of(Any<"T"> data);
MAGNETAR_DECLARE(data_node<crc32_of>("crc32",
                                     "The CRC-32 checksum of text or bytes, as in ZIP and PNG.")
                     .inputs("data")
                     .among("string", "array<int>")
                     .category("Hashes")
                     .effects(Effects::may_fail));

String sha256_of(Any<"T"> data);
MAGNETAR_DECLARE(data_node<sha256_of>("sha256",
                                      "The SHA-256 digest of text or bytes, in hexadecimal.")
                     .inputs("data")
                     .among("string", "array<int>")
                     .category("Hashes")
                     .effects(Effects::may_fail));

String sha512_of(Any<"T"> data);
MAGNETAR_DECLARE(data_node<sha512_of>("sha512",
                                      "The SHA-512 digest of text or bytes, in hexadecimal.")
                     .inputs("data")
                     .among("string", "array<int>")
                     .category("Hashes")
                     .effects(Effects::may_fail));

String sha1_of(Any<"T"> data);
MAGNETAR_DECLARE(
    data_node<sha1_of>(
        "sha1",
        "The SHA-1 digest of text or bytes, in hexadecimal, for checksums and not for security.")
        .inputs("data")
        .among("string", "array<int>")
        .category("Hashes")
        .effects(Effects::may_fail));

String md5_of(Any<"T"> data);
MAGNETAR_DECLARE(
    data_node<md5_of>(
        "md5",
        "The MD5 digest of text or bytes, in hexadecimal, for checksums and not for security.")
        .inputs("data")
        .among("string", "array<int>")
        .category("Hashes")
        .effects(Effects::may_fail));

String hmac(Any<"T"> data, Any<"T"> key, HashAlgorithm algorithm);
MAGNETAR_DECLARE(data_node<hmac>("hmac", "Signs text or bytes with a secret key, in hexadecimal.")
                     .inputs("data", "key", R"(algorithm = "SHA256")")
                     .among("string", "array<int>")
                     .category("Hashes")
                     .effects(Effects::may_fail));

bool digest_matches(Any<"T"> data, std::string_view digest, HashAlgorithm algorithm);
MAGNETAR_DECLARE(
    data_node<digest_matches>("digest_matches",
                              "Whether text or bytes have this hexadecimal digest, in either case.")
        .inputs("data", "digest", R"(algorithm = "SHA256")")
        .among("string", "array<int>")
        .category("Hashes")
        .effects(Effects::may_fail));

bool is_digest(std::string_view text, HashAlgorithm algorithm);
MAGNETAR_DECLARE(
    data_node<is_digest>("is_digest",
                         "Whether the text is as many hexadecimal digits as such a digest has.")
        .inputs("text", R"(algorithm = "SHA256")")
        .category("Hashes")
        .effects(Effects::none));

bool constant_time_equals(Any<"T"> a, Any<"T"> b);
MAGNETAR_DECLARE(data_node<constant_time_equals>(
                     "constant_time_equals",
                     "Compares secrets in a time that does not tell where they differ.")
                     .inputs("a", "b")
                     .among("string", "array<int>")
                     .category("Hashes")
                     .effects(Effects::may_fail));

}  // namespace magnetar::nodes
