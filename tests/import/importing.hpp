#pragma once

#include <gmock/gmock.h>

#include <string>

#include "frame/model.hpp"
#include "support/temporary_folder.hpp"

namespace magnetar {
void PrintTo(const Vec3& vector, std::ostream* out);
}

namespace magnetar::testing {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

// Imports files in this process, and reads what is cooked as a game would.
class Importing : public ::testing::Test {
 public:
  // Each is empty if it fails.
  frame::Model model(const std::string& name, std::string_view bytes);
  frame::Texture texture(std::string_view bytes);

  TemporaryFolder folder;
  std::string notes;  // of the last import, each as "error: message\n"
};

// One row of RGBA pixels.
std::string png_of(std::vector<std::uint8_t> pixels);
::testing::Matcher<Vec3> is_near(Vec3 expected);
// It must be there.
const frame::Vertex& vertex_at(const frame::Mesh& mesh, Vec3 position);
// Twice the area, along the normal that the order of the corners gives.
Vec3 facing(const frame::Mesh& mesh, std::size_t triangle = 0);

}  // namespace magnetar::testing
