// What edits do to a scene's text, and that the game reads that text as the editor does.

#include <random>

#include "authoring/scenes/running_scene.hpp"
#include "authoring/staging/scenery.hpp"
#include "editor/inspector/inspection.hpp"
#include "editor/level/entity_commands.hpp"
#include "editor/level_studio.hpp"
#include "editor/play/projector.hpp"
#include "json/write.hpp"
#include "support/seeded.hpp"

namespace magnetar::testing {
namespace {

using namespace authoring;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* main_scene = "Main.scene.json";

class EditorScenes : public LevelStudio {
 public:
  void write_town() const {
    project.write(
        "Link.struct.json",
        R"({"format": "struct/1", "fields": {"to": "entity", "weight": {"type": "float", "default": 1, "was": ["mass"]}}})");
    project.write("Node.bp.json",
                  R"({"format": "blueprint/1", "was": ["Knot"], "variables": {"id": "int",
      "next": {"type": "entity", "was": ["after"]}, "link": "Link", "all": "array<entity>", "named": "map<string,entity>"}})");
    write_prefab(
        "Door",
        R"("was": ["Gate"], "components": {"Node": {"next": "lock", "link": {"to": ".", "weight": 2}}},
      "children": {"lock": {"components": {"Transform": {"position": [0, 1, 0]}, "Knot": {"after": "."}}}})");
    write_prefab("House", R"("components": {"Node": {"all": ["front", "front/lock"]}}, "children": {
      "front": {"prefab": "Gate", "components": {"Transform": {"position": [0, 0, 2]}, "Node": {"link": {"mass": 3}}}}})");
    write_scene(R"(
      // The oldest.
      "inn": {"prefab": "House", "components": {"Transform": {"position": [4, 0, 0], "rotation": [0, 0.707107, 0, 0.707107], "scale": [2, 2, 2]}},
              "children": {"front": {"components": {"Node": {"next": "well"}}}, "sign": {}}},
      "well": {"components": {"Node": {"next": "inn/front/lock", "named": [["home", "inn"]]}, "Mystery": {"kept": true}}},
      "yard": {"components": {"Transform": {"position": [0, 0, -5]}},
               "children": {"cat": {"components": {"Node": {"link": {"to": "yard"}, "all": ["well", "yard/cat"]}}}}})");
  }

  std::string edit(const editor::OpenLevel::Change& change) {
    const Outcome<void> done = level().try_edit("Edit", change);
    return done ? "" : done.error().message;
  }

  // Until the game has said what these have.
  editor::OpenLevel& play_and_watch(const EntityPaths& paths) {
    desk->play.play();
    await([&] { return level().is_running() && !level().scene().entities().empty(); });
    level().select(paths);
    const auto has_values = [](const SceneEntity* watched) {
      return !watched->own.find("Transform")->items.empty();
    };
    await([&] { return std::ranges::all_of(level().selected(), has_values); });
    return level();
  }

  void expect_the_game_to_agree() {
    const Scene& edited = level().scene();
    const EntityPaths paths(std::from_range, edited.entities() |
                                                 std::views::transform(&SceneEntity::path) |
                                                 std::views::take(200));
    const Scene& running = play_and_watch(paths).scene();
    EXPECT_EQ(running.entities().size(), edited.entities().size());
    for (const std::string& path : paths) {
      ASSERT_NE(running.find(path), nullptr) << path;
      EXPECT_THAT(running.find(path)->world.position, is_near(edited.find(path)->world.position))
          << path;
      const ComponentType& node = edited.types().named("Node");
      ASSERT_EQ(running.has(*running.find(path), node), edited.has(*edited.find(path), node))
          << path;
      const Json seen = running.values_of(*running.find(path), node);
      const Json meant = edited.values_of(*edited.find(path), node);
      EXPECT_TRUE(is_same_value(seen, meant))
          << path << json::write_line(seen) << json::write_line(meant);
    }
    desk->play.stop();
    await([&] { return desk->play.phase() == Phase::stopped; });
  }
};

TEST_F(EditorScenes, LaysOverridesOverNestedPrefabsAndWritesOnlyWhatDiffers) {
  write_town();
  open(main_scene);
  EXPECT_EQ(value("inn", "Node", "all"), R"(["inn/front", "inn/front/lock"])");
  EXPECT_EQ(value("inn/front", "Node", "link"), R"({"to": "inn/front", "weight": 3})");
  EXPECT_EQ(value("inn/front/lock", "Node", "next"), R"("inn/front")");
  EXPECT_THAT(entity("inn/front/lock").world.position, is_near(Vec3{8, 2, 0}));
  expect_the_game_to_agree();

  level().assign("Set",
                 {{"inn/front/lock", "Node", "link", parse_json(R"({"to": null, "weight": 5})")}});
  EXPECT_THAT(text(), HasSubstr(R"("lock": {"components": {"Node": {"link": {"weight": 5}}}})"));
  level().assign("Set",
                 {{"inn/front/lock", "Node", "link", parse_json(R"({"to": null, "weight": 1})")}});
  EXPECT_THAT(text(), Not(HasSubstr(R"("lock": {)")))
      << "nothing is left of an override that says nothing";
  EXPECT_THAT(text(), HasSubstr("// The oldest."));
  EXPECT_THAT(text(), HasSubstr(R"("Mystery": {"kept": true})"));

  const std::string before = text();
  EXPECT_THAT(edit([](SceneEdit& e) { return e.remove({"yard", "inn/front"}); }),
              HasSubstr("part of the prefab House"));
  EXPECT_THAT(edit([](SceneEdit& e) { return e.rename("well", "yard"); }),
              HasSubstr("beside it already"));
  EXPECT_THAT(edit([](SceneEdit& e) { return e.rename("inn/sign", "front"); }),
              HasSubstr("beside it already"));
  EXPECT_THAT(edit([](SceneEdit& e) { return e.rename("well", "a/b"); }), HasSubstr("cannot name"));
  EXPECT_THAT(edit([](SceneEdit& e) { return e.move({"well", "yard"}, "yard/cat"); }),
              HasSubstr("inside itself"));
  EXPECT_THAT(edit([](SceneEdit& e) { return e.paste("{}", ""); }), HasSubstr("no entities"));
  EXPECT_THAT(applying(level().scene(), entity("inn")).error().message,
              HasSubstr("refers to 'well'"));
  EXPECT_EQ(text(), before);

  edit([](SceneEdit& e) { return e.duplicate({"yard"}); });
  EXPECT_EQ(value("yard_2/cat", "Node", "all"), R"(["well", "yard_2/cat"])");
  edit([](SceneEdit& e) { return e.paste(e.copy({"yard/cat", "inn/front"}), ""); });
  EXPECT_EQ(value("cat", "Node", "link"), R"({"to": "yard", "weight": 1.0})");
  EXPECT_EQ(value("front/lock", "Node", "next"), R"("front")");
  EXPECT_THAT(entity("front/lock").world.position, is_near(Vec3{8, 2, 0}));
  edit([](SceneEdit& e) { return e.remove({"inn"}); });
  EXPECT_EQ(value("well", "Node", "next"), "null");
}

TEST_F(EditorScenes, EditsAtTheEdgesLoseNothing) {
  write_town();
  write_scene(
      R"("a": {"prefab": "House", "children": {"bell": {"components": {"Node": {"next": "a/front/lock"}}}}}, "b": {"prefab": "Door"},
    "own": {"components": {"Transform": {"scale": [0.01, 0.01, 0.01]}, "Node": {"link": {"weight": 5, /* tuned */ "to": "b"}}}},
    "giant": {"components": {"Transform": {"scale": [300, 300, 300]}, "Mystery": {"goal": ["b/lock"]}}})");
  open(main_scene);
  level().assign("Set", {{"own", "Node", "link", parse_json(R"({"to": "b", "weight": 6})")}});
  EXPECT_THAT(text(), HasSubstr(R"(/* tuned */ "to": "b")"));
  EXPECT_THAT(edit([](SceneEdit& e) { return e.rename("b", "c"); }),
              HasSubstr("Mystery of 'giant' may refer"));
  edit([](SceneEdit& e) { return e.duplicate({"a/bell", "a/front/lock"}); });
  EXPECT_EQ(value("a/bell_2", "Node", "next"), R"("a/front/lock_2")");
  edit([](SceneEdit& e) { return e.move({"own"}, "giant"); });
  EXPECT_NEAR(entity("giant/own").world.scale.x, 0.01, 1e-6);

  editor::Inspection inspection(*desk);
  level().select({"b", "giant/own"});
  inspection.revert("Node");
  EXPECT_THAT(text(), HasSubstr("tuned")) << "it has no prefab to go back to";
  const Json clip =
      *parse_json(R"({"entities": {"group": {"children": {"house": {"prefab": "House"}}}}})");
  EXPECT_FALSE(desk->levels->prefabs().check_placing(clip, "Door.prefab.json"));

  // What is typed for the game, and handed over after that has ended.
  play_and_watch({"b"});
  const editor::ValueSlot id = inspection.field_slot("Node", {.name = "id"});
  desk->play.stop();
  await([&] { return !level().is_running(); });
  id.set(Json::integer(7));
  EXPECT_EQ(value("b", "Node", "id"), "0");

  project.write("Other.scene.json",
                R"({"format": "scene/1", "entities": {"d": {"prefab": "Door"}}})");
  for (const auto& [file, path, number] :
       {std::tuple(main_scene, "b", 1), {"Other.scene.json", "d", 2}}) {
    desk->show({file});
    level().assign("Set", {{path, "Node", "id", Json::integer(number)}});
    editor::apply_to_prefab(level(), path, "Node", "id");
  }
  desk->levels->travel("Door.prefab.json", false);
  EXPECT_EQ(value("d", "Node", "id"), "2");
  EXPECT_THAT(desk->workspace.find(main_scene)->text(), Not(HasSubstr(R"("id")")));
}

TEST_F(EditorScenes, RandomEditsKeepPlacesAndReferencesAndUndoToTheVeryBytes) {
  write_town();
  open(main_scene);
  const std::string original = text();
  for (const std::uint64_t seed : seeds_or(9000, 3)) {
    SCOPED_TRACE(seed);
    std::mt19937_64 dice(seed);
    const auto any = [&] {
      return level().scene().entities()[dice() % level().scene().entities().size()]->path;
    };
    // Each entity is given a number, by which it is known again after an edit.
    std::int64_t ids = 0;
    const auto census = [&] {
      std::map<std::string, std::pair<std::string, Vec3>> all;
      for (const SceneEntity* one : level().scene().entities()) {
        const std::string next = value(one->path, "Node", "next");
        all[value(one->path, "Node", "id")] = {
            next == "null" ? "" : value(parse_json(next)->text, "Node", "id"), one->world.position};
      }
      return all;
    };
    for (int turn = 0; turn < 40; ++turn) {
      std::vector<Assignment> numbering;
      for (const SceneEntity* one : level().scene().entities())
        numbering.push_back({one->path, "Node", "id", Json::integer(++ids)});
      numbering.push_back({any(), "Node", "next", Json::string(any())});
      level().assign("Number", numbering);
      const auto before = census();
      const std::string name = std::string("abc").substr(dice() % 3, 1);
      const std::string parent = dice() % 4 == 0 ? "" : any();
      const EntityPaths some{any(), any()};
      const auto kind = dice() % (before.size() < 8    ? 5
                                  : before.size() > 60 ? 1
                                                       : 6) +
                        (before.size() > 60 ? 5 : 0);
      edit([&](SceneEdit& e) -> Outcome<EntityPaths> {
        if (kind == 0) return e.rename(some[0], name);
        if (kind <= 2) return e.move(some, parent, name);
        if (kind == 3) return e.duplicate(some);
        if (kind == 4) return e.paste(e.copy(some), parent);
        return before.size() > 12 ? e.remove({some[0] == "well" ? "nothing" : some[0]})
                                  : EntityPaths();
      });
      if (level().scene().entities().empty()) desk->workspace.change(main_scene, &Document::undo);
      if (const auto after = census(); kind != 3 && kind != 4) {
        EXPECT_TRUE(kind == 5 || after.size() == before.size()) << text();
        for (const auto& [id, now] : after) {
          const auto& [next, position] = before.at(id);
          ASSERT_EQ(now.first, after.contains(next) ? next : "") << text();
          ASSERT_THAT(now.second, is_near(position)) << text();
        }
      }
      Scene fresh(main_scene, false);
      fresh.update(parse_json(text()).value(), desk->levels->prefabs());
      ASSERT_TRUE(std::ranges::equal(fresh.entities(), level().scene().entities(),
                                     [](const SceneEntity* a, const SceneEntity* b) {
                                       return a->path == b->path && a->world == b->world &&
                                              a->base == b->base && is_same_text(a->own, b->own);
                                     }))
          << text();
    }
    settle();
    EXPECT_THAT(problems(), Not(HasSubstr("error")));
    expect_the_game_to_agree();
    for (const Document& document = *window->pages->document(); !document.undo_label().empty();) {
      desk->workspace.change(main_scene, &Document::undo);
      ASSERT_TRUE(is_same_text(*document.json(), parse_json(text()).value())) << text();
    }
    ASSERT_EQ(text(), original);
  }
}

TEST_F(EditorScenes, ShowsWhatTheGameShows) {
  project.write("a\u0308rt/wedge.obj",
                "mtllib wedge.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  project.write("a\u0308rt/wedge.mtl", "newmtl red\nKd 1 0.2 0.1\nNs 900\n");
  write_prefab(
      "Post",
      R"("components": {"Mesh": {"shape": "Cone", "casts_shadow": false}, "Material": {"color": [1, 0, 0, 0.5], "unlit": true}},
    "children": {"lamp": {"components": {"Light": {"kind": "Spot", "direction": [0, -1, 0], "intensity": 3, "inner_angle": 1, "color": [1, 0.5, 0, 1]}}}})");
  write_scene(
      R"("post": {"prefab": "Post", "components": {"Transform": {"position": [1, 2, 3], "rotation": [0.6, 0, 0, 0.8]}}},
    "glow": {"prefab": "Post", "components": {"Material": {"blend": "Additive", "emissive": [0, 1, 0, 1], "emissive_strength": 4, "tiling": [2, 3], "metallic": 7}}},
    "wedge": {"components": {"Mesh": {"model": "wedge"}, "Material": {"color": [0.5, 1, 1, 1], "roughness": 0.1, "two_sided": true}}},
    "plain": {"components": {"Mesh": {"model": "ärt\\wedge.obj"}, "Material": {"overrides_model": true, "roughness": 0.1}}},
    "hidden": {"components": {"Visibility": {"visible": false}}, "children": {"post": {"prefab": "Post"}}},
    "off": {"components": {"Mesh": {"visible": false}, "Light": {"enabled": false}}})");
  const auto describe = [](const frame::Frame& frame) {
    std::string text;
    const auto add = [&](auto... parts) {
      const auto add_lanes = [&](auto part) {
        for (const float lane : std::bit_cast<std::array<float, sizeof part / 4>>(part))
          text += fmt::format("{:.3f} ", lane + 1e-5F);
      };
      (add_lanes(parts), ...);
      text += '\n';
    };
    add(frame.environment);
    for (const frame::Light& light : frame.lights)
      add(light.place.now, light.color, light.range, light.inner_angle, light.outer_angle,
          light.shadow_distance, static_cast<float>(light.kind));
    for (const frame::Instance& one : frame.instances) {
      const frame::Batch& batch = frame.batches[one.batch];
      text += fmt::format("{} {} {} {} {} ", frame.resources.meshes[batch.mesh]->indices.size(),
                          std::to_underlying(batch.blend), batch.is_two_sided, batch.is_unlit,
                          batch.casts_shadow);
      add(one.place.now, one.color, one.emissive, one.metallic, one.roughness, batch.tiling);
    }
    return text;
  };
  open(main_scene);
  for (
      const char* more :
      {"{}",
       R"({"Sky": {"fog": 0.01, "top_color": [1, 0, 1, 1]}, "Light": {"kind": "Directional", "shadow_distance": 9}})"}) {
    edit([&](SceneEdit& e) {
      return e.add("", object_of({{"more", object_of({{"components", *parse_json(more)}})}}).items);
    });
    await([&] { return level().scenery().frame().instances.size() == 4; });
    const std::string edited = describe(level().scenery().frame());
    desk->play.play();
    await([&] {
      const auto seen = desk->play.frames()->peek().frame;
      return seen != nullptr && seen->instances.size() == 4 &&
             (seen->environment.fog > 0) == (more[1] != '}');
    });
    EXPECT_EQ(describe(*desk->play.frames()->peek().frame), edited);
    desk->play.stop();
    await([&] { return desk->play.phase() == Phase::stopped; });
  }
}

TEST_F(EditorScenes, AFileThatIsWrongThroughoutStillOpensAndKeepsWhatItHas) {
  write_prefab("Loop", R"("children": {"again": {"prefab": "Loop"}})");
  project.write("Broken.prefab.json", "{");
  write_scene(R"("a": 5, "b/c": {}, "loop": {"prefab": "Loop"}, "broken": {"prefab": "Broken"},
    "lost": {"prefab": "Nowhere", "children": [1]},
    "odd": {"components": {"Transform": {"position": "here", "scale": [0, 1e99]}, "Mesh": {"shape": 7, "model": "none"}, "Light": [], "Collider": {"size": null}}},
    "<b>bare &": {"components": 3})");
  open(main_scene);
  for (const char* path : {"loop/again", "broken", "lost", "odd", "<b>bare &"}) {
    level().select({path});
    level().assign("Move", {{path, "Transform", "position", parse_json("[1, 2, 3]")}});
    settle();
    EXPECT_EQ(entity(path).local.position, (Vec3{1, 2, 3}));
  }
  EXPECT_THAT(text(), HasSubstr(R"("a": 5)"));
  EXPECT_THAT(text(), HasSubstr(R"("shape": 7)"));

  const auto& found = desk->workspace.analysis().diagnostics;
  const auto lost = std::ranges::find_if(
      found, [](const Diagnostic& one) { return one.message.contains("Nowhere"); });
  ASSERT_NE(lost, found.end());
  desk->show(lost->location);
  EXPECT_EQ(level().selection(), EntityPaths{"lost"});
}

}  // namespace
}  // namespace magnetar::testing
