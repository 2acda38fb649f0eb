#include "blueprint/native/blueprint_library.hpp"

namespace magnetar::native {

std::expected<std::unique_ptr<BlueprintLibrary>, std::string> BlueprintLibrary::load(
    std::string_view bytes, std::string_view digest, std::string_view build_key,
    Providers providers) {
  auto sealed =
      SealedLibrary::load(bytes, digest, {MAGNETAR_ABI_SECTION, detail::native_abi}, providers);
  if (!sealed) return std::unexpected(sealed.error().message);
  std::unique_ptr<BlueprintLibrary> library(new BlueprintLibrary);
  library->sealed_ = std::move(*sealed);
  library->module_ =
      static_cast<const detail::NativeModule*>(library->sealed_->find("magnetar_module"));
  if (library->module_ == nullptr || library->module_->build_key != build_key) {
    return std::unexpected("it was built from other blueprints");
  }
  return library;
}

}  // namespace magnetar::native
