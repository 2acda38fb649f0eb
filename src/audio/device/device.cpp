#include "audio/device/device.hpp"

#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>
#include <dlfcn.h>
#include <fmt/format.h>

#include <mutex>

namespace magnetar::audio {
namespace {

void ignore_alsa(const char*, int, const char*, int, const char*, ...) {}

// With no sound card, ALSA prints a screenful of complaints. OpenAL loads it by this same name.
void quieten_alsa() {
  void* alsa = dlopen("libasound.so.2", RTLD_LAZY | RTLD_NODELETE);
  if (alsa == nullptr) return;
  using SetHandler = int (*)(decltype(&ignore_alsa));
  if (void* set_handler = dlsym(alsa, "snd_lib_error_set_handler")) {
    reinterpret_cast<SetHandler>(set_handler)(ignore_alsa);
  }
  dlclose(alsa);
}

}  // namespace

Device::Current::Current(const Device& device) : before_(alcGetThreadContext()) {
  alcSetThreadContext(device.context_.get());
}

Device::Current::~Current() { alcSetThreadContext(before_); }

std::expected<Device, std::string> Device::open_default() {
  static std::once_flag quietened;
  std::call_once(quietened, quieten_alsa);
  Device opened;
  opened.device_.reset(alcOpenDevice(nullptr));
  if (opened.device_ == nullptr) return std::unexpected("there is no sound device");
  const ALCint attributes[] = {ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE, 0};
  opened.context_.reset(alcCreateContext(opened.device_.get(), attributes));
  if (opened.context_ == nullptr) return std::unexpected("the sound device did not start");
  return opened;
}

std::expected<Device, std::string> Device::open_in_memory(int sample_rate) {
  Device opened;
  opened.device_.reset(alcLoopbackOpenDeviceSOFT(nullptr));
  const ALCint attributes[] = {ALC_FREQUENCY,
                               sample_rate,  //
                               ALC_FORMAT_CHANNELS_SOFT,
                               ALC_STEREO_SOFT,  //
                               ALC_FORMAT_TYPE_SOFT,
                               ALC_FLOAT_SOFT,  //
                               ALC_HRTF_SOFT,
                               ALC_FALSE,  //
                               0};
  if (opened.device_ != nullptr) {
    opened.context_.reset(alcCreateContext(opened.device_.get(), attributes));
  }
  if (opened.context_ != nullptr) return opened;
  return std::unexpected(fmt::format("sound cannot be rendered to memory at {} Hz", sample_rate));
}

void Device::render(std::span<float> samples) {
  if (samples.empty()) return;
  alcRenderSamplesSOFT(device_.get(), samples.data(), static_cast<ALCsizei>(samples.size() / 2));
}

}  // namespace magnetar::audio
