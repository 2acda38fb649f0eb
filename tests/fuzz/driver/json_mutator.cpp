#include "fuzz/driver/json_mutator.hpp"

#include <array>
#include <cstdint>

#include "fuzz/bundle.hpp"
#include "json/read.hpp"
#include "json/write.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace magnetar::testing::fuzz {
namespace {

// clang-format off
constexpr std::array numbers{
    "0", "1", "2", "3", "-1", "-2", "255", "65536", "2147483647", "-2147483648", "4294967295",
    "4294967296", "9007199254740993", "9223372036854775807", "-9223372036854775808",
    "18446744073709551615", "0.5", "-0.0", "1e-320", "3.5e38", "1e308", "-1e308", "1e999"};
// clang-format on

void gather(json::Value& value, std::vector<json::Value*>& all) {
  all.push_back(&value);
  for (json::Value& item : value.items) gather(item, all);
}

std::optional<json::Value> parse(std::string_view text) {
  Diagnostics ignored;
  return json::parse(text, "", ignored);
}

std::string garbled(std::string text) {
  constexpr std::size_t room = 24;
  const std::size_t size = text.size();
  text.resize(size + room);
  text.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(text.data()), size, text.size()));
  std::erase_if(text, [](char letter) { return letter < 0; });
  return text;
}

void replace(json::Value& old, json::Value with) {
  with.key = old.key;
  old = std::move(with);
}

}  // namespace

// One of the dictionary, or a name or a text that the donor has.
std::string JsonMutator::word() {
  const json::Value& other = *one_of(donated_);
  if (below(3) == 0 && !words_.empty()) return one_of(words_);
  return other.kind == json::Kind::string && below(2) == 0 ? other.text : other.key;
}

json::Value JsonMutator::scalar_like(const json::Value& old) {
  const json::Kind kind = below(8) == 0 ? static_cast<json::Kind>(below(6)) : old.kind;
  if (kind == json::Kind::boolean) return json::Value::boolean(!old.is_true());
  if (kind == json::Kind::number) {
    if (below(2) == 0) return {.kind = kind, .text = one_of(numbers)};
    return json::Value::integer(static_cast<std::int64_t>(below(20)));
  }
  if (kind != json::Kind::string) return {.kind = kind};
  // Such as "call:Door.open", "loop.index" and "array<int>".
  const std::string start = old.text.substr(0, old.text.find_last_of(":.<, /") + 1);
  return json::Value::string(below(3) == 0 ? garbled(old.text)
                                           : (below(2) == 0 ? start : "") + word());
}

void JsonMutator::change(json::Value& root, json::Value& donor) {
  std::vector<json::Value*> all;
  gather(root, all);
  donated_.clear();
  gather(donor, donated_);
  json::Value& place = *one_of(all);
  std::vector<json::Value>& items = place.items;
  // A value that stands under the same key elsewhere is likely to fit.
  std::vector<json::Value*> alike = donated_;
  std::erase_if(alike,
                [&](const json::Value* one) { return one->key != place.key || one == &place; });
  const json::Value& model = *one_of(alike.empty() || below(8) == 0 ? donated_ : alike);

  if (!place.is_container()) return replace(place, below(2) == 0 ? model : scalar_like(place));
  const std::size_t choice = below(8);
  if (choice < 3 || items.empty()) {
    json::Value added = model.items.empty() ? scalar_like(model) : one_of(model.items);
    if (place.kind == json::Kind::array) {
      added.key.clear();
    } else if (below(3) == 0 || place.find(added.key) != nullptr) {
      added.key = word();
    }
    if (place.find(added.key) == nullptr) items.push_back(std::move(added));
  } else if (choice < 5) {
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(below(items.size())));
  } else if (choice == 5) {
    std::swap(one_of(items), one_of(items));
  } else if (choice == 6 && place.kind == json::Kind::object) {
    if (std::string key = word(); place.find(key) == nullptr) one_of(items).key = std::move(key);
  } else {
    replace(place, below(2) == 0 ? model : scalar_like(place));
  }
}

std::optional<std::string> JsonMutator::mutate(std::string_view input, std::string_view donor) {
  Bundle files = unbundle(input);
  std::string& text = one_of(files).bytes;
  std::optional<json::Value> root = parse(text);
  if (!root) return std::nullopt;
  const Bundle donors = unbundle(donor);
  std::optional<json::Value> other = parse(one_of(donors).bytes);
  change(*root, other ? *other : *root);
  text = json::write_line(*root);
  return bundle(files);
}

}  // namespace magnetar::testing::fuzz
