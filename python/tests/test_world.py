import json
import shutil
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import magnetar

ROOT = Path(__file__).resolve().parents[2]


def test_spawning_stores_scalars_arrays_and_defaults(world):
    places = np.arange(12).reshape(4, 3)
    ids = world.spawn(4, {"Transform": {"position": places}, "Health": {"max": [1, 2, 3, 4]}})
    assert ids.dtype == np.uint64
    assert len(set(ids)) == 4
    assert world.read(ids[2], "Transform.position") == (6, 7, 8)
    assert world.read(ids[2], "Transform.scale") == (1, 1, 1)
    assert [world.read(ids[3], f"Health.{field}") for field in ("points", "max")] == [100, 4]
    assert len(world.spawn(0, "Health")) == 0


@pytest.mark.parametrize(
    ("components", "error", "words"),
    [
        ("Helth", LookupError, "did you mean 'Health'"),
        ({"Health": {"pionts": 1}}, LookupError, "did you mean 'points'"),
        ({"Health": {"points": [1, 2]}}, ValueError, r"shape \(3,\), got \(2,\)"),
        ({"Health": {"points": "many"}}, TypeError, "expected int, got str"),
        ({"Transform": {"position": [1, 2]}}, ValueError, r"shape \(3, 3\)"),
        ([7], TypeError, "by its name"),
    ],
)
def test_a_refused_spawn_makes_nothing(world, components, error, words):
    with pytest.raises(error, match=words):
        world.spawn(3, components)
    assert world.view().count() == 0


def test_every_field_type_keeps_its_extremes_through_a_save(world, tmp_path):
    values = {
        "f32": 2.0**127,
        "f64": 1e308,
        "i32": -(2**31),
        "i64": -(2**63),
        "u32": 2**32 - 1,
        "u64": 2**64 - 1,
        "bool": True,
        "vec2": (1, 2),
        "vec3": (1, 2, 3),
        "vec4": (1, 2, 3, 4),
        "color": (0, 0.5, 1, 1),
    }
    world.define(
        "All", quat="quat", wide=float, narrow=np.uint32, **{name: name for name in values}
    )
    [entity] = world.spawn(1, {"All": values})
    world.save(tmp_path / "game.json")
    saved = world.hash()
    world.write(entity, "All.u64", 2**64 - 2)
    assert world.hash() != saved
    world.load_save(tmp_path / "game.json")
    assert world.hash() == saved
    assert {name: world.read(entity, f"All.{name}") for name in values} == values
    assert world.read(entity, "All.quat") == (0, 0, 0, 1)
    with pytest.raises(magnetar.SaveError, match="lost"):
        world.load_save(tmp_path / "lost.json")


def test_bad_definitions_leave_the_name_free(world):
    with pytest.raises(TypeError, match="unknown type 'f16'"):
        world.define("Heat", level="f16")
    with pytest.raises(TypeError, match="default"):
        world.define("Heat", level=("f32", (1, 2)))
    with pytest.raises(ValueError, match="cannot be a name"):
        world.define("Heat", **{"a.b": "f32"})
    with pytest.raises(ValueError, match="already"):
        world.define("Transform")
    world.define("Heat", **{"top level": ("f32", 3)})
    world.spawn(2, "Heat")
    assert world.view(read="Heat")["Heat"]["top level"].sum() == 6


def test_a_defined_component_hides_a_built_in_one(world):
    [entity] = world.spawn(1, {"Velocity": {"x": 3}, "magnetar/Velocity": {}})
    assert world.read(entity, "Velocity.x") == 3
    own, built_in = world.view(read=["Velocity", "magnetar/Velocity"])
    assert (own.x + built_in.linear.x).sum() == 3
    with pytest.raises(ValueError, match="already"):
        world.define("Velocity")


def test_adding_removing_and_destroying(world, movers):
    world.add(movers[:2], {"Health": {"points": [1, 2]}})
    world.add(movers[:3], "Health")
    assert [world.read(one, "Health.points") for one in movers[:3]] == [1, 2, 100]
    world.remove(movers[0], "Health")
    world.destroy([movers[1]])
    assert not world.has(movers[0], "Health")
    assert [world.is_valid(one) for one in movers[:2]] == [True, False]
    assert list(world.view(read="Health").entities()) == [movers[2]]
    with pytest.raises(ValueError, match="being removed"):
        world.add(movers[0], "Health")
    world.tick()
    with pytest.raises(LookupError, match="not valid"):
        world.read(movers[1], "Health.points")
    with pytest.raises(LookupError, match="has no Health"):
        world.read(movers[0], "Health.points")
    assert not any(map(world.is_valid, [0, 2**32 - 1, 2**64 - 1]))
    with pytest.raises(ValueError, match="no entity's id"):
        world.destroy(-1)


def test_prefabs_and_heirs_tick(game):
    walkers = game.spawn(3, {"Walker": {"name": "Ann"}}, prefab="Walker")
    game.spawn(2, {"Runner": {"pace": [5, 6]}})
    assert game.tick(10) == game.tick_count == 10
    assert game.read(walkers[2], "Walker.name") == "Ann"
    assert game.view(read="Walker")["Walker"].walked.sum() == 3 * 20 + 50 + 60
    assert game.view().count() == 1 + 3 * 2 + 2
    with pytest.raises(LookupError, match="did you mean 'Walker'"):
        game.spawn(prefab="Walkr")


def test_the_hash_is_the_commands_on_every_back_end(project):
    command = Path(magnetar.__file__).parents[2] / "bin/magnetar"
    if not command.exists():
        pytest.skip("the command is not built")
    arguments = [command, "run", project, "--headless", "--ticks", "5", "--print-hash"]
    printed = subprocess.check_output(arguments, text=True)
    for options in {}, {"backend": "native"}, {"vectorise": False, "workers": 0}:
        with magnetar.World(project, output=len, **options) as game:
            game.tick(5)
            assert f"{game.hash():016x}" in printed


def test_a_project_with_cpp_loads_as_native_code(tmp_path):
    unwanted = shutil.ignore_patterns(".magnetar")
    project = shutil.copytree(ROOT / "examples/plugin", tmp_path / "game", ignore=unwanted)
    with magnetar.World(project, backend="native") as game:
        game.tick(2)
        assert game.view(read="Cloud").count() == 2
        assert game.read(game.find("hill"), "Cloud.size") == 1


def test_load_errors_say_where(tmp_path):
    with pytest.raises(magnetar.LoadError, match="no such file"):
        magnetar.World(tmp_path / "lost")
    broken = tmp_path / "Broken.bp.json"
    broken.write_text('{"format": "blueprint/1", "nodes": {"a": {"type": "prnt"}}}')
    with pytest.raises(magnetar.LoadError, match=r"(?s)Broken.bp.json.*node 'a'.*'print'"):
        magnetar.World(broken)


def test_an_error_in_a_tick_is_raised_each_time_and_the_world_goes_on(game, door):
    game.write(door, "Door.is_jammed", True)
    for ticks in 1, 2:
        with pytest.raises(magnetar.RunError, match=r"Door.bp.json.*index 7 is out of range"):
            game.tick(5)
        assert game.tick_count == ticks
    game.write(door, "Door.is_jammed", False)
    assert game.tick(5) == 5


def test_closing_ends_play_and_refuses_what_follows(game, printed):
    speed = game.view(write="Door")["Door"].speed
    speed += 1
    game.close()
    game.close()
    assert printed == ["hello", "bye"]
    for use in game.tick, game.view, game.spawn, speed.sum, lambda: speed.assign(speed + 1):
        with pytest.raises(magnetar.ClosedError):
            use()


def test_a_world_cannot_be_entered_from_within_a_call(game, door):
    class Meddler:
        def __index__(self):
            game.close()
            return 1

    with pytest.raises(magnetar.Error, match="within a call"):
        game.write(door, "Door.knocks", Meddler())
    assert game.tick() == 1


def test_threads_take_turns(world, movers):
    def work(_):
        pos = world.view(write="Position")["Position"]
        for _ in range(200):
            pos.z += 1
            world.tick()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert world.tick_count == 800
    assert set(world.view(read="Position")["Position"].z.to_numpy()) == {800}


def test_other_threads_run_while_a_graph_does(tmp_path):
    (tmp_path / "Spin.bp.json").write_text("""{"format": "blueprint/1", "nodes": {
        "tick": {"type": "on_tick", "next": {"then": "spin"}},
        "spin": {"type": "for_loop", "values": {"first": 0, "end": 20000000}}}}""")
    seen = []
    is_done = threading.Event()
    with magnetar.World(tmp_path / "Spin.bp.json", step_budget=0) as game:

        def watch():
            # Only a call that is under way holds the module's own guard.
            while not is_done.is_set():
                try:
                    game._game.tick_count()
                except magnetar.Error:
                    seen.append(True)
                    return
                time.sleep(0.001)

        watcher = threading.Thread(target=watch)
        watcher.start()
        for _ in range(100):
            if not seen:
                game.tick()
        is_done.set()
        watcher.join()
    assert seen


def test_a_field_that_a_save_lacks_has_its_default(tmp_path):
    with magnetar.World() as old, magnetar.World() as new:
        old.define("Unit", x="f64")
        [unit] = old.spawn(1, {"Unit": {"x": 3}})
        old.save(tmp_path / "game.json")
        added = {"hp": ("i32", 100), "turn": "quat", "key": ("u64", 2**64 - 1), "size": ("vec2", 2)}
        new.define("Unit", x=("f64", 9), cap=("u32", -1), on=(bool, True), **added)
        new.load_save(tmp_path / "game.json")
        values = [new.read(unit, f"Unit.{field}") for field in ["x", "cap", "on", *added]]
        assert values == [3, 0, True, 100, (0, 0, 0, 1), 2**64 - 1, (2, 2)]


def test_a_lists_ints_keep_every_bit(world):
    world.define("Key", i="i64", u="u64")
    big, odd = 2**63 + 1, 2**53 + 1
    ids = world.spawn(2, {"Key": {"u": [big, 1], "i": [odd, 2.5]}})
    [key] = world.view(write="Key")

    def stored():
        return key.i.to_numpy().tolist(), key.u.to_numpy().tolist()

    assert stored() == ([odd, 2], [big, 1])
    world.add(ids, {"Key": {"u": (np.int64(-1), np.uint64(big)), "i": [-odd, float("nan")]}})
    assert stored() == ([-odd, 0], [0, big])
    key.u = [big + 2, 2**70]
    assert stored()[1] == [big + 2, 2**64 - 1]
    key[:] = [[-odd, big], [big, 3]]
    assert stored() == ([-odd, 2**63 - 1], [big, 3])
    with pytest.raises(TypeError, match="expected numbers"):
        key.u = [big, None]


def test_a_bool_is_no_entity(world, movers):
    for given in True, [True, False], np.array([True, False]):
        with pytest.raises(TypeError, match="a bool is no entity"):
            world.destroy(given)
    with pytest.raises(TypeError, match="a bool is no entity"):
        world.read(True, "Position.x")
    assert world.view().count() == 1003


@pytest.mark.parametrize("names", [("Runner", "Walker"), ("Walker", "Runner")])
def test_a_class_that_is_named_with_its_heir_is_the_heir(game, names):
    components = {name: {"pace": 4} if name == "Walker" else {} for name in names}
    ids = [*game.spawn(1, components), *game.spawn()]
    game.add(ids[1], components)
    assert [game.read(entity, "Runner.pace") for entity in ids] == [4, 4]
    game.remove(ids, "Runner")
    game.tick()
    assert game.view(read="Walker").count() == 0


def test_only_a_whole_field_has_a_name(world, movers):
    with pytest.raises(ValueError, match=r"name the whole, 'Transform\.position'"):
        world.read(movers[0], "Transform.position.x")


def test_python_reaches_private_variables(tmp_path):
    variables = {"code": {"type": "int", "default": 7, "private": True}, "tries": {"type": "int"}}
    file = tmp_path / "Safe.bp.json"
    file.write_text(json.dumps({"format": "blueprint/1", "variables": variables}))
    with magnetar.World(file) as world:
        view = world.view(write="Safe")
        [safe], [entity] = view, view.entities()
        safe += 1
        safe.tries[safe.code == 8] = safe.code * 2
        assert safe.array().tolist() == [[8, 16]]
        assert world.read(entity, "Safe.code") == 8
