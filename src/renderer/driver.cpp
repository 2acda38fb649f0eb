#include "renderer/driver.hpp"

#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>
#include <SDL3/SDL_log.h>
#include <dlfcn.h>
#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <optional>

#include "renderer/renderer.hpp"

#if __has_feature(address_sanitizer)
#include <dlfcn.h>
#include <sanitizer/lsan_interface.h>

// The LLVM within lavapipe leaks a listener for each shader that it compiles, and Fontconfig one
// pattern in the editor. A program can have only one such list.
extern "C" const char* __lsan_default_suppressions() { return "leak:libLLVM\nleak:FcPattern"; }
extern "C" const char* __lsan_default_options() { return "print_suppressions=0"; }

// Xlib keeps its tables of locales for good, so they would count as leaks once SDL had unloaded it.
[[gnu::constructor]] static void keep_xlib() { ::dlopen("libX11.so.6", RTLD_LAZY | RTLD_NODELETE); }
#endif

namespace magnetar::renderer {
namespace {

namespace fs = std::filesystem;

constexpr const char* added_drivers = "VK_ADD_DRIVER_FILES";

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

bool is_validating() {
  const std::string_view value = variable("MAGNETAR_VALIDATE_GPU");
  return !value.empty() && value != "0";
}

class Wishes {
 public:
  Wishes() {
    set(SDL_PROP_GPU_DEVICE_CREATE_SHADERS_SPIRV_BOOLEAN, true);
    for (const char* unwanted :
         {SDL_PROP_GPU_DEVICE_CREATE_DEBUGMODE_BOOLEAN, SDL_PROP_GPU_DEVICE_CREATE_VERBOSE_BOOLEAN,
          SDL_PROP_GPU_DEVICE_CREATE_FEATURE_CLIP_DISTANCE_BOOLEAN,
          SDL_PROP_GPU_DEVICE_CREATE_FEATURE_INDIRECT_DRAW_FIRST_INSTANCE_BOOLEAN})
      set(unwanted, false);
  }
  Wishes(const Wishes&) = delete;
  Wishes& operator=(const Wishes&) = delete;
  ~Wishes() { SDL_DestroyProperties(id_); }

  void set(const char* name, bool value) const { SDL_SetBooleanProperty(id_, name, value); }
  [[nodiscard]] SDL_PropertiesID id() const { return id_; }

 private:
  SDL_PropertiesID id_ = SDL_CreateProperties();
};

// SDL answers for devices only while its video runs. This starts that with no display, and then
// puts the choice of video driver back as it was.
class Probe {
 public:
  Probe() {
    if (const char* chosen = SDL_GetHint(SDL_HINT_VIDEO_DRIVER)) chosen_ = chosen;
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
    is_started_ = SDL_InitSubSystem(SDL_INIT_VIDEO);
  }
  Probe(const Probe&) = delete;
  Probe& operator=(const Probe&) = delete;
  ~Probe() {
    if (is_started_) SDL_QuitSubSystem(SDL_INIT_VIDEO);
    SDL_ResetHint(SDL_HINT_VIDEO_DRIVER);
    const char* inherited = SDL_GetHint(SDL_HINT_VIDEO_DRIVER);
    if (chosen_ && (!inherited || *chosen_ != inherited)) {
      SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, chosen_->c_str(),
                              inherited ? SDL_HINT_OVERRIDE : SDL_HINT_NORMAL);
    }
  }

  [[nodiscard]] bool finds_device(bool must_be_hardware) const {
    const Wishes wishes;
    wishes.set(SDL_PROP_GPU_DEVICE_CREATE_VULKAN_REQUIRE_HARDWARE_ACCELERATION_BOOLEAN,
               must_be_hardware);
#if __has_feature(address_sanitizer)
    // When its answer is no, SDL leaks the Vulkan instance that it asked.
    const __lsan::ScopedDisabler known_leak;
#endif
    return is_started_ && SDL_GPUSupportsProperties(wishes.id());
  }

 private:
  std::optional<std::string> chosen_;
  bool is_started_ = false;
};

// Where the environment that SDL was loaded from would describe its drivers and layers.
fs::path manifest_folder(std::string_view kind) {
  Dl_info library{};
  if (dladdr(reinterpret_cast<const void*>(&SDL_CreateGPUDevice), &library) == 0) return {};
  std::error_code error;
  return fs::canonical(library.dli_fname, error).parent_path().parent_path() / "share/vulkan" /
         kind;
}

std::optional<fs::path> own_lavapipe() {
  std::error_code error;
  for (const char* name : {"lvp_icd.x86_64.json", "lvp_icd.json"}) {
    fs::path manifest = manifest_folder("icd.d") / name;
    if (manifest.is_absolute() && fs::exists(manifest, error)) return manifest;
  }
  return std::nullopt;
}

// The layers write to standard output. What the user has set stays as it is.
void prepare_validation() {
  setenv("VK_ADD_LAYER_PATH", manifest_folder("explicit_layer.d").c_str(), 0);
  setenv("VK_KHRONOS_VALIDATION_VALIDATE_SYNC", "true", 0);
  setenv("VK_KHRONOS_VALIDATION_REPORT_FLAGS", "error,warn", 0);
}

bool has_validation_layer() {
  void* layer = dlopen("libVkLayer_khronos_validation.so", RTLD_LAZY | RTLD_NOLOAD);
  if (layer) dlclose(layer);
  return layer != nullptr;
}

}  // namespace

void reserve_variables() {
  if (is_validating()) prepare_validation();
  setenv(added_drivers, "", 0);
  // SDL sets this whenever it loads Vulkan, though only MoltenVK reads it.
  setenv("MVK_CONFIG_FULL_IMAGE_VIEW_SWIZZLE", "1", 0);
}

std::expected<void, std::string> choose_driver(const std::function<void(std::string_view)>& log) {
  reserve_variables();
  // With no display, SDL would remark on a driver that lacks an extension of which we have no need.
  SDL_SetLogPriority(SDL_LOG_CATEGORY_APPLICATION, SDL_LOG_PRIORITY_WARN);
  const Probe probe;
  if (probe.finds_device(true)) return {};
  if (!probe.finds_device(false)) {
    for (const char* name : {"VK_DRIVER_FILES", "VK_ICD_FILENAMES"}) {
      if (variable(name).empty()) continue;
      return std::unexpected(
          fmt::format("{} names no usable Vulkan driver: '{}'.\n  hint: correct it, or unset it",
                      name, variable(name)));
    }
    const std::optional<fs::path> lavapipe = own_lavapipe();
    if (!lavapipe) {
      return std::unexpected(
          "There is no usable GPU, and lavapipe is not installed.\n  hint: install your GPU's "
          "Vulkan driver, or lavapipe (mesa-vulkan-drivers on Debian, Ubuntu and Fedora)");
    }
    // None that it named is usable. To replace a value swaps one pointer, and frees nothing.
    setenv(added_drivers, lavapipe->c_str(), 1);
  }
  if (log) log("There is no usable GPU, so lavapipe draws in software, which is slow.");
  return {};
}

Device open_device() {
  const Wishes wishes;
  wishes.set(SDL_PROP_GPU_DEVICE_CREATE_DEBUGMODE_BOOLEAN, is_validating());
  Device device(SDL_CreateGPUDeviceWithProperties(wishes.id()));
  if (!device) throw Failure(fmt::format("Vulkan could not be started: {}.", SDL_GetError()));
  if (is_validating() && !has_validation_layer()) {
    throw Failure(
        "MAGNETAR_VALIDATE_GPU is set, but the Vulkan validation layers are missing.\n  hint: "
        "install them, or name the folder of their manifest in VK_LAYER_PATH");
  }
  return device;
}

}  // namespace magnetar::renderer
