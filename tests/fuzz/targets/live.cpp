// A byte that picks a kind of message, and then the message. Or, for a frame, the size of its slot
// and then the shared heap, at whose start that slot lies.

#include <algorithm>
#include <cstring>

#include "core/utf8.hpp"
#include "fuzz/target.hpp"
#include "live/analysis.hpp"
#include "live/filler.hpp"
#include "live/sample_frame.hpp"
#include "live/shared/frame_reader.hpp"
#include "live/wire/codec.hpp"
#include "live/wire/encoding.hpp"

namespace magnetar::testing::fuzz {
namespace {

using namespace live;

template <auto Decode>
Verdict run_message(std::string_view bytes) {
  return Decode(bytes).transform([](const auto& message) {
    const std::string again = encode(message);
    promise(encode(Decode(again).value()) == again, "a message comes back whole");
  });
}

// Follows each reference, as a renderer does.
void look_at(const frame::Frame& frame) {
  const auto& [meshes, textures, fonts] = frame.resources;
  const auto look_at_texture = [&](std::uint32_t number) {
    if (number == frame::none || textures.at(number) == nullptr) return;
    const frame::Texture& texture = *textures[number];
    promise(texture.pixels.size() == 4UZ * texture.width * texture.height, "a texture is whole");
  };
  for (const frame::Instance& instance : frame.instances) {
    const frame::Batch& batch = frame.batches.at(instance.batch);
    std::ranges::for_each(
        std::array{batch.color_map, batch.normal_map, batch.roughness_map, batch.emissive_map},
        look_at_texture);
    if (instance.joint_count > 0)
      std::ignore = frame.joints.at(instance.first_joint + (instance.joint_count - 1UZ));
    if (const auto& mesh = meshes.at(batch.mesh)) {
      for (const std::uint32_t index : mesh->indices) std::ignore = mesh->vertices.at(index);
    }
  }
  for (const frame::Particle& particle : frame.particles) look_at_texture(particle.texture);
  for (const frame::Widget& widget : frame.widgets) {
    look_at_texture(widget.texture);
    if (widget.text.font != frame::none) std::ignore = fonts.at(widget.text.font);
    promise(
        frame.letters.substr(widget.text.start, widget.text.length).size() == widget.text.length,
        "a text is whole");
  }
  promise(!utf8::find_invalid(frame.letters), "the letters are UTF-8");
}

Verdict run_frame(std::string_view bytes) {
  static const SharedMemory memory =
      SharedMemory::map(SharedMemory::create().value().number()).value();
  std::uint16_t size = 0;
  bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&size), sizeof size));
  std::ranges::copy(bytes, memory.heap());
  memory.board().slots.fill({0, size});
  FrameReader reader(memory);
  TakenFrame taken;
  Verdict verdict;
  // The second time, it knows the resources.
  for (std::uint32_t slot = 0; slot < 2 && verdict; ++slot) {
    memory.board().spare_slot = slot | Board::is_new;
    verdict = reader.take(taken).transform([&](bool) { look_at(taken.frame); });
  }
  std::memset(memory.heap(), 0, bytes.size());
  return verdict;
}

constexpr std::array kinds{run_frame,
                           run_message<decode_order>,
                           run_message<decode_report>,
                           run_message<decode_inquiry>,
                           run_message<decode_analysis>,
                           check_hello};

Verdict run(std::string_view input) {
  if (input.empty()) return std::unexpected("it names no kind");
  return kinds[static_cast<unsigned char>(input[0]) % kinds.size()](input.substr(1));
}

// A `FrameWriter` would give each part pages of its own.
std::string packed(const frame::Frame& frame) {
  std::string slot;
  std::string resources;
  // The first round finds the slot's size, and so where the resources lie.
  for (int round = 0; round < 2; ++round) {
    Parcel parcel{.length = 1};
    resources.clear();
    const auto store = [&](const auto& list, std::vector<Stored>& stored) {
      for (const auto& resource : list) {
        const std::string bytes = resource ? bytes_of(*resource) : "";
        parcel.living.push_back(parcel.living.size() + 1);
        stored.push_back(
            {resource ? parcel.living.back() : 0, {slot.size() + resources.size(), bytes.size()}});
        resources += bytes;
      }
    };
    store(frame.resources.meshes, parcel.meshes);
    store(frame.resources.textures, parcel.textures);
    store(frame.resources.fonts, parcel.fonts);
    slot = bytes_of(parcel);
    for_all_but_resources(frame, [&](const auto& field) { slot += bytes_of(field); });
  }
  return bytes_of(static_cast<std::uint16_t>(slot.size())) + slot + resources;
}

std::vector<std::string> seeds() {
  std::vector<std::string> inputs{'\0' + packed(live::testing::sample_frame(1)), '\0' + packed({}),
                                  '\5' + hello()};
  live::testing::Filler filler;
  const auto add_random = [&](char kind, auto message) {
    filler.fill(message);
    inputs.push_back(kind + encode(message));
  };
  for (int round = 0; round < 60; ++round) {
    add_random(1, Order());
    add_random(2, Report());
    add_random(3, Inquiry());
    add_random(4, Analysis());
  }
  return inputs;
}

const bool is_added = add({"live", run, seeds});

}  // namespace
}  // namespace magnetar::testing::fuzz
