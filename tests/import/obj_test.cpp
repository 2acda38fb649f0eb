#include "frame/cooked/formats.hpp"
#include "frame/placeholders.hpp"
#include "import/importing.hpp"

namespace magnetar::testing {
namespace {

using ObjFiles = Importing;

constexpr const char* square = R"(v 0 0 0
v 2 0 0
v 2 2 0
v 0 2 0
vt 0 0
vt 1 0
vt 1 1
vt 0 1
usemtl red paint
f 1/1 2/2 3/3 4/4
)";

std::string with_library(const std::string& name) { return "mtllib " + name + "\n" + square; }

TEST_F(ObjFiles, GainNormalsAndTangentsAndCountVFromTheTop) {
  const frame::Model read = model("a.obj", square);
  const frame::Mesh& mesh = *read.parts.at(0).mesh;
  EXPECT_EQ(notes, "");
  EXPECT_EQ(mesh.vertices.size(), 4);
  EXPECT_THAT(facing(mesh, 1), is_near({0, 0, 4}));
  const frame::Vertex& top_left = vertex_at(mesh, {0, 2, 0});
  EXPECT_EQ(top_left.uv, (Vec2{0, 0}));
  EXPECT_THAT(top_left.normal, is_near({0, 0, 1}));
  EXPECT_EQ(top_left.tangent, (Vec4{1, 0, 0, 1}));
  EXPECT_THAT(mesh.bounds.centre, is_near({1, 1, 0}));
  EXPECT_NEAR(mesh.bounds.radius, std::sqrt(2), 1e-6);
}

TEST_F(ObjFiles, MayHaveConcaveFacesColoursAndIndicesFromTheEnd) {
  const frame::Model read =
      model("a.obj", "v 0 0 0 1 0.5 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nf -4 -3 \\\n -2 -1\nl 1 2\n");
  const frame::Mesh& mesh = *read.parts.at(0).mesh;
  EXPECT_THAT(facing(mesh, 0), is_near({0, 0, 4}));
  EXPECT_THAT(facing(mesh, 1), is_near({0, 0, 4}));
  EXPECT_THAT(vertex_at(mesh, {0, 0, 0}).color, ElementsAre(255, 55, 0, 255));
  EXPECT_THAT(vertex_at(mesh, {4, 0, 0}).color, ElementsAre(255, 255, 255, 255));
  EXPECT_THAT(notes, HasSubstr("warning: its points, lines and curves are not supported"));
}

TEST_F(ObjFiles, TakeTheirMaterialsAndMapsFromALibrary) {
  folder.write("a.mtl", "newmtl red paint\nKd 1 0.25 0\nd 0.5\nNs 250\nKe 2 2 0\nPm 1\n");
  const frame::Material plain = model("a.obj", with_library("a.mtl")).parts.at(0).material;
  EXPECT_EQ(plain.color, (Color{1, 0.25, 0, 0.5}));
  EXPECT_EQ(plain.blend, frame::Blend::transparent);
  EXPECT_EQ(plain.emissive, (Vec3{2, 2, 0}));
  EXPECT_EQ(plain.roughness, 0.5);
  EXPECT_EQ(plain.metallic, 1);

  folder.write("art/Maps/old paint.png", png_of({9, 8, 7, 255, 6, 5, 4, 255}));
  folder.write("art/holes.png", png_of({0, 0, 0, 255, 200, 200, 200, 255}));
  folder.write("art/textures/n.png", png_of({128, 128, 255, 255}));
  folder.write("art/b.mtl", R"(newmtl red paint
Kd 0 0 0
map_Kd -s 3 1 1 -clamp on maps\OLD%20paint.PNG
map_d holes.png
map_Pr holes.png
map_Bump -bm 0.5 C:\Users\me\n.png)");
  const frame::Model::Part part = model("a.obj", with_library("art\\b.mtl")).parts.at(0);
  EXPECT_EQ(notes, "");
  EXPECT_EQ(part.material.color, (Color{1, 1, 1, 1}));
  EXPECT_THAT(part.material.color_map->pixels, ElementsAre(9, 8, 7, 0, 6, 5, 4, 200));
  EXPECT_EQ(part.material.color_map->wrap_u, frame::Texture::Wrap::clamp);
  EXPECT_EQ(part.material.blend, frame::Blend::cut_out);
  EXPECT_THAT(part.material.roughness_map->pixels,
              ElementsAre(255, 0, 255, 255, 255, 200, 255, 255));
  EXPECT_THAT(part.material.normal_map->pixels, ElementsAre(128, 128, 255, 255));
  EXPECT_EQ(part.material.normal_scale, 0.5);
  EXPECT_EQ(vertex_at(*part.mesh, {2, 0, 0}).uv, (Vec2{3, 1}));
}

TEST_F(ObjFiles, ReadAlikeHoweverTheyAreSaved) {
  folder.write("my paint.mtl", "\xEF\xBB\xBFnewmtl red paint\r\n\tKD +1 .25 0e0 # red\r\n");
  const std::string clean = with_library("my paint.mtl");
  const frame::Model expected = model("a.obj", clean);
  EXPECT_EQ(expected.parts.at(0).material.color, (Color{1, 0.25, 0, 1}));
  std::string windows = "\xEF\xBB\xBF";
  std::string wide = "\xFF\xFE";
  for (const char letter : clean) {
    windows += letter == '\n' ? " \r\n\r\n  " : std::string(1, letter);
    wide += {letter, '\0'};
  }
  for (const std::string& text :
       {windows, wide, "# \xA9 1999\n" + clean + "\x1A", with_library("\"MY PAINT.MTL\"")}) {
    EXPECT_TRUE(frame::write_cooked(model("A B.OBJ", text)) == frame::write_cooked(expected));
    EXPECT_EQ(notes, "");
  }
}

TEST_F(ObjFiles, FindTheirMapsInAnySpellingThatMeansOneFile) {
  folder.write("Tu\u0308ren/Дуб.png", png_of({1, 2, 3, 255}));
  folder.write("a.mtl", "newmtl red paint\nmap_Kd TÜREN\\дуб.png\n");
  EXPECT_THAT(model("a.obj", with_library("a.mtl")).parts.at(0).material.color_map->pixels,
              ElementsAre(1, 2, 3, 255));
  EXPECT_EQ(notes, "");
  folder.write("Tu\u0308ren/ДУБ.png", png_of({4, 5, 6, 255}));
  model("a.obj", with_library("a.mtl"));
  EXPECT_THAT(notes, HasSubstr("could be 'Tu\u0308ren/ДУБ.png' or 'Tu\u0308ren/Дуб.png'"));
}

TEST_F(ObjFiles, AreRefusedInTheMiddleOfAMerge) {
  model("a.obj", "v 0 0 0\n<<<<<<< HEAD\nv 1 0 0\n=======\nv 2 0 0\n>>>>>>> b\nv 0 1 0\nf 1 2 3");
  EXPECT_EQ(notes, "error: has an unresolved merge conflict: line 2 is a git conflict marker\n");
}

TEST_F(ObjFiles, HaveAPlaceholderForOnlyWhatIsMissing) {
  const std::vector<std::uint8_t>& chequers = frame::placeholder_texture()->pixels;
  EXPECT_EQ(model("a.obj", with_library("gone.mtl")).parts.at(0).material.color_map->pixels,
            chequers);
  EXPECT_EQ(notes, "error: its material library 'gone.mtl' does not exist\n");

  folder.write("glow.png", png_of({1, 2, 3, 255}));
  folder.write("a.mtl", "newmtl red paint\nmap_Kd gone.png\nmap_Ke glow.png\n");
  const frame::Material material = model("a.obj", with_library("a.mtl")).parts.at(0).material;
  EXPECT_EQ(material.color_map->pixels, chequers);
  EXPECT_THAT(material.emissive_map->pixels, ElementsAre(1, 2, 3, 255));
  EXPECT_EQ(notes, "error: its texture 'gone.png' does not exist\n");
}

TEST_F(ObjFiles, AreRefusedWithTheLineThatIsWrong) {
  for (const auto& [line, reason] : std::vector<std::pair<std::string, std::string>>{
           {"v 1,5 0 0", "has '1,5', which is no number"},
           {"v nan 0 0", "has 'nan', which is no number"},
           {"v 1 2", "has too few numbers"},
           {"f 1 2 9", "names vertex 9, but there are 4"},
           {"f 1/1 2/0 3/3", "names uv 0, but there are 4"},
           {"f 1 2", "has a face with fewer than three corners"}}) {
    EXPECT_TRUE(model("a.obj", square + line).parts.empty());
    EXPECT_EQ(notes, "error: is damaged: line 11 " + reason + "\n");
  }
  model("a.obj", "v 0 0 0\n");
  EXPECT_EQ(notes, "error: has no triangles\n");
}

}  // namespace
}  // namespace magnetar::testing
