#pragma once

#include "renderer/gpu/device.hpp"

namespace magnetar::renderer {

struct DestroyDevice {
  void operator()(SDL_GPUDevice* device) const { SDL_DestroyGPUDevice(device); }
};
using Device = std::unique_ptr<SDL_GPUDevice, DestroyDevice>;

// The best that Vulkan has, with the validation layers if MAGNETAR_VALIDATE_GPU asks for them.
Device open_device();

}  // namespace magnetar::renderer
