import numpy as np
import pytest

import magnetar


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("speed", -0.25),
        ("knocks", -(2**63)),
        ("is_locked", True),
        ("label", "a text that is long enough to lie elsewhere: é\0😀"),
        ("hinge", (1, 2.5, 3)),
        ("mood", "Cross"),
        ("owner", 1),
        ("owner", None),
        ("visitor", "Walker"),
        ("keys", [{"teeth": 1, "label": "a"}, {"teeth": 2, "label": ""}]),
        ("prices", {(1, "b"): 2.5, (1, "a"): 1.5}),
        ("guests", ["Zoe", "Al"]),
        ("ivy", {"branches": [{"branches": []}]}),
    ],
)
def test_values_come_back_as_they_went(game, door, field, value):
    game.write(door, f"Door.{field}", value)
    assert game.read(door, f"Door.{field}") == value


def test_numpy_values_are_taken(game, door):
    game.write(door, "Door.hinge", np.arange(3))
    game.write(door, "Door.is_locked", np.True_)
    game.write(door, "Door.knocks", np.uint8(3))
    fields = [game.read(door, f"Door.{name}") for name in ("hinge", "is_locked", "knocks")]
    assert fields == [(0, 1, 2), True, 3]


@pytest.mark.parametrize(
    ("field", "value", "error", "words"),
    [
        ("knocks", 1.5, TypeError, "Door.knocks: expected int, got float"),
        ("knocks", 2**63, OverflowError, "out of range"),
        ("speed", None, TypeError, "expected float"),
        ("is_locked", 1, TypeError, "expected bool"),
        ("hinge", (1, 2), ValueError, "expected 3 values, got 2"),
        ("mood", "Glad", ValueError, "it has Calm, Cross"),
        ("guests", "Al", TypeError, "expected set<string>"),
        ("keys", [{}, {"teeth": "x"}], TypeError, "item 1, teeth: expected int"),
        ("keys", [{"teth": 1}], LookupError, "did you mean 'teeth'"),
    ],
)
def test_a_wrong_value_changes_nothing(game, door, field, value, error, words):
    before = game.hash()
    with pytest.raises(error, match=words):
        game.write(door, f"Door.{field}", value)
    assert game.hash() == before


def test_a_value_that_holds_itself_is_refused(game, door):
    ivy = {"branches": []}
    ivy["branches"].append(ivy)
    with pytest.raises(RecursionError):
        game.write(door, "Door.ivy", ivy)


@pytest.mark.parametrize("backend", ["vm", "native"])
def test_functions_take_arguments_and_give_results(project, backend):
    with magnetar.World(project, backend=backend) as game:
        door = game.find("door")
        game.write(door, "Door.label", "oak")
        game.write(door, "Door.keys", [{"label": "iron"}])
        assert game.call(door, "Door.swing", 90) == (45, "oak")
        assert game.call(door, "Door.swing", times=3, angle=1) == (1.5, "oak")
        assert game.call(door, "Door.key_at", 0) == {"teeth": 3, "label": "iron"}
        with pytest.raises(magnetar.RunError, match="index 1 is out of range"):
            game.call(door, "Door.key_at", 1)


def test_wrong_calls_are_explained(game, door):
    with pytest.raises(LookupError, match="did you mean 'swing'"):
        game.call(door, "Door.swng")
    with pytest.raises(LookupError, match="no entity 'gate'"):
        game.find("gate")
    with pytest.raises(LookupError, match="has no Walker"):
        game.call(door, "Walker.walk")
    with pytest.raises(TypeError, match="takes 2 arguments"):
        game.call(door, "Door.swing", 1, 2, 3)
    with pytest.raises(TypeError, match="'angle' twice"):
        game.call(door, "Door.swing", 1, angle=2)
    with pytest.raises(TypeError, match="argument 'times': expected int"):
        game.call(door, "Door.swing", 1, 2.5)
    with pytest.raises(magnetar.RunError, match="is waiting"):
        game.call(door, "Door.slow")


def test_an_event_that_waits_goes_on_by_itself(game, door):
    assert game.call(door, "Door.knock", 4) is None
    assert game.read(door, "Door.knocks") == 0
    game.tick()
    assert game.read(door, "Door.knocks") == 4


def test_engine_events_reach_one_entity_or_all(game, door):
    [other] = game.spawn(1, "Door")
    game.send(door, "on_input_key", "Space", True)
    assert [game.read(one, "Door.is_locked") for one in (door, other)] == [True, False]
    game.send(None, "on_input_key", pressed=True)
    assert game.read(other, "Door.is_locked")


def test_ticking_stops_when_a_graph_quits(game, door):
    game.call(door, "Door.leave")
    assert game.wants_to_quit
    assert game.tick(3) == 0


def test_output_may_use_the_world(project):
    ticks = []
    worlds = []
    game = magnetar.World(project, output=lambda _: ticks.extend(one.tick_count for one in worlds))
    worlds.append(game)
    game.spawn(1, "Door")
    game.tick(3)
    assert ticks == [1]
