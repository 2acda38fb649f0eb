import math

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import magnetar

INDEX = np.arange(1003)


@pytest.fixture
def view(world, movers):
    return world.view(write="Position", read="Velocity")


def test_a_statement_runs_again_with_other_numbers(view):
    pos, vel = view
    for dt in 0.5, 0.25, 2:
        pos.x = pos.x + vel.x * dt
    assert_array_equal(pos.x, INDEX + 5.5)


def test_components_and_fields_are_vectors(world, movers):
    transform, pos, vel = world.view(write=["Transform", "Position"], read="Velocity")
    pos += vel * 0.5
    transform.position = pos * (1, 2, 3) + np.array([0, 0, 7])
    transform.position.y -= pos.y
    transform.scale *= 2
    wanted = np.stack([INDEX + 1, 10 + (INDEX % 3 - 1) / 2, np.full(1003, 7)], axis=1)
    assert_array_equal(transform.position, wanted)
    assert transform.scale.max() == (2, 2, 2)
    assert (pos * 2).y.evaluate(movers[2]) == 21
    assert magnetar.length(magnetar.vector(vel.x * 1.5, 4)).min() == 5
    with pytest.raises(ValueError, match="3 and 4 lanes"):
        transform.position + transform.rotation
    with pytest.raises(TypeError, match="use one of position, rotation, scale"):
        transform + 1


def test_all_lanes_are_read_before_any_is_stored(view, movers):
    pos = view["Position"]
    pos[:] = (pos.y, pos.x, pos.x)
    assert pos.evaluate(movers[3]) == (10, 3, 3)


def test_having_and_without(world, movers):
    world.add(movers[::-2], "Frozen")
    world.view(write="Position", without="Frozen")["Position"].z = 1
    world.view(write="Position", having="Frozen")["Position"].z -= 1
    assert_array_equal(world.view(read="Position")["Position"].z, INDEX % 2 * 2 - 1)


def test_pools_in_different_orders(world, movers):
    chosen = np.random.default_rng(1).permutation(1003)[:600]
    world.add(movers[chosen], {"Health": {"points": chosen * 2}})
    view = world.view(write="Position", read="Health")
    pos, health = view
    pos.y = health.points - pos.x
    assert_array_equal(pos.y, np.searchsorted(movers, view.entities()))
    assert view.count() == 600


def test_filters(view, movers):
    pos, vel = view
    rising = view.filter(vel.y > 0)
    rising["Position"].z = pos.x
    pos.z[pos.x < 3] -= 1
    near = pos.x < 6
    pos.y[near] = vel.y[near]
    assert_array_equal(pos.z, np.where(INDEX % 3 == 2, INDEX, 0) - (INDEX < 3))
    assert_array_equal(pos.y.to_numpy()[:7], [-1, 0, 1, -1, 0, 1, 10])
    assert_array_equal(rising.filter(pos.x < 6).entities(), movers[[2, 5]])
    assert (pos.x * 2)[near].sum() == 30
    with pytest.raises(magnetar.ExpressionError, match="the value is filtered"):
        pos.x = vel.x[near]
    with pytest.raises(TypeError, match="one bool"):
        view.filter(pos.x)


def test_reductions(view):
    pos, vel = view
    assert (pos.x.sum(), pos.x.mean(), pos.x.min(), pos.x.max()) == (INDEX.sum(), 501, 0, 1002)
    assert (np.sum(vel.y), np.max(vel.y), np.std(vel.x)) == (-1, 1, 0)
    assert (vel.y > 0).count() == np.count_nonzero(vel.y > 0) == 334
    assert ((pos.x > 1001).any(), (pos.x > 0).all(), (pos >= 0).all()) == (True, False, True)


def test_an_empty_view(world):
    view = world.view(write="Position")
    pos = view["Position"]
    pos.x += 1
    pos.y = np.empty(0)
    assert (view.count(), pos.x.sum(), len(view.entities())) == (0, 0, 0)
    assert pos.to_numpy().shape == pos.array().shape == (0, 3)
    assert math.isnan(pos.x.mean())
    with pytest.raises(ValueError, match="empty"):
        pos.x.min()


def test_one_entity_alone(world, movers):
    [outsider] = world.spawn()
    pos = world.view(write="Position")["Position"]
    pos.z.assign(pos.x * 2, movers[40])
    assert (pos.z.sum(), pos.z.evaluate(movers[40])) == (80, 80)
    for use in lambda: pos.z.evaluate(outsider), lambda: pos.z.assign(1, outsider):
        with pytest.raises(LookupError, match="not in the view"):
            use()


def test_a_member_hides_a_method(world):
    world.spawn(2, {"Health": {"max": [3, 4]}})
    health = world.view(write="Health")["Health"]
    health.max += 1
    assert health.max.max() == 5
    with pytest.raises(AttributeError, match="it has points, max"):
        health.pionts = 1


def test_32_bit_precision(world, movers):
    for precision, dtype in ("f32", np.float32), ("f64", np.float64):
        pos = world.view(read="Position", precision=precision)["Position"]
        assert_array_equal(pos.x * 0.1 + 1, INDEX.astype(dtype) * 0.1 + 1, strict=True)


def test_disassembly_names_the_fields(view):
    pos, vel = view
    listing = (pos.x + vel.x * 0.5).disassemble(into=pos.y)
    assert all(word in listing for word in ("Position.x", "multiply", "store", "Position.y"))
    assert "store" not in (pos.x * 2).disassemble()


def draws(seed, workers, ticks=0):
    with magnetar.World(seed=seed, workers=workers) as world:
        world.spawn(20_000)
        world.tick(ticks)
        return world.view().random().to_numpy()


def test_random_depends_on_seed_and_tick_but_not_on_workers():
    first = draws(1, 0)
    assert_array_equal(first, draws(1, 3))
    assert 0 <= first.min() < first.max() < 1
    assert first.mean() == pytest.approx(0.5, abs=0.01)
    assert abs(np.corrcoef([first, draws(2, 0), draws(1, 0, 1)]) - np.eye(3)).max() < 0.03


def test_each_random_is_one_draw(world, view):
    pos = view["Position"]
    a, b = view.random(), view.random()
    pos.x = a
    assert ((a - a == 0) & (a != b) & (pos.x == a)).all()
    assert_array_equal(view.random(draw=5), world.view().random(draw=5))
    spread = view.random((-1, -1), (1, 1))
    assert ((spread >= -1) & (spread < 1)).all()
    assert (spread.x != spread.y).all()


def test_a_read_only_column_refuses_every_write(view, movers):
    vel = view["Velocity"]
    statements = ["vel.x = 1", "vel.x += 1", "vel *= 2", "vel.x[:] = np.zeros(1003)"]
    for statement in [*statements, "vel.x = vel.x", "vel.x.assign(1, first)", "vel[vel.y > 0] = 1"]:
        with pytest.raises(magnetar.ReadOnlyError, match="write='Velocity'"):
            exec(statement, {"vel": vel, "np": np, "first": movers[0]})
    assert vel.x.min() == vel.x.max() == 2


def test_an_expression_has_no_truth(view):
    x = view["Position"].x
    for use in lambda: 1 if x > 0 else 0, lambda: 0 < x < 1, lambda: max(x, 1), lambda: not x:
        with pytest.raises(magnetar.ExpressionError, match="where"):
            use()


def test_views_and_worlds_do_not_mix(world, view):
    pos = view["Position"]
    with pytest.raises(magnetar.ExpressionError, match="different views"):
        pos.x = world.view(read="Velocity")["Velocity"].x
    with pytest.raises(magnetar.ExpressionError, match="different worlds"):
        pos.x + magnetar.World().view(read="Transform")["Transform"].scale.x


def test_depth_is_limited_and_sharing_is_kept(view):
    pos = view["Position"]
    chain = doubled = pos.x
    for _ in range(1000):
        chain = chain + 1.0
    for _ in range(200):
        doubled = (doubled + doubled) * 0.5
    assert_array_equal(chain, INDEX + 1000)
    assert_array_equal(doubled, INDEX)
    with pytest.raises(magnetar.ExpressionError, match="more than 1000 deep"):
        chain + 1.0


@pytest.mark.parametrize(
    "change",
    [
        lambda world, movers: world.spawn(5000, "Position"),
        lambda world, movers: world.destroy(movers[0]),
        lambda world, movers: world.remove(movers[0], "Velocity"),
    ],
)
def test_a_view_is_stale_once_its_storage_changes(world, movers, view, change):
    pos = view["Position"]
    pos.x += 1
    world.spawn(10, "Health")
    world.tick()
    pos.x += 1
    change(world, movers)
    for use in view.count, view.entities, pos.x.sum, pos.array, lambda: pos.x.assign(pos.x + 1):
        with pytest.raises(magnetar.StaleViewError, match=r"world\.view again"):
            use()
    assert world.view(read="Position")["Position"].x.max() == 1004


def test_filters_that_are_written_alike_are_the_same(view):
    pos, vel = view
    pos.z[pos.x > 1000] = pos.y[pos.x > 1000]
    pos.z[pos.x > 1001] += pos.x[pos.x > 1001]
    pos.z[magnetar.isnan(pos.x + float("nan"))][pos.x < 1] -= vel.x[np.isnan(pos.x + float("nan"))]
    assert_array_equal(pos.z, [-2] + [0] * 1000 + [10, 1012])
    early = pos.x[pos.x < 2]
    magnetar._shape.known.clear()
    assert (early + pos.y[pos.x < 2]).sum() == 21
    pairs = [(pos.x > 1, pos.x > 2), (pos.x > 1, pos.y > 1)]
    pairs += [(vel.x / 0.0 > 0, vel.x / -0.0 > 0), (view.random() < 0.5, view.random() < 0.5)]
    for left, right in pairs:
        with pytest.raises(magnetar.ExpressionError, match="different filters"):
            pos.x[left] = pos.y[right]


@pytest.mark.parametrize("count", [1, 3, 5])
def test_a_list_means_the_same_however_many_entities_there_are(world, count):
    world.spawn(count, {"Position": {}, "Health": {"max": 2}})
    pos, health = world.view(write="Position", read="Health")
    up, speed = [0, 1, 0], health.max
    uses = [lambda: up * speed, lambda: np.multiply(speed, up), lambda: np.where(speed > 0, up, 0)]
    for use in [*uses, lambda: magnetar.minimum(speed, up)]:
        with pytest.raises(TypeError, match="write a tuple"):
            use()
    with pytest.raises(ValueError, match="write a tuple"):
        pos + np.zeros(2)
    pos += (0, 1, 0) * speed
    pos += up
    assert_array_equal(pos, [[0, 3, 0]] * count)


def test_a_colours_lanes_keep_their_names(world):
    world.define("Paint", tint=("color", (1, 2, 3, 4)))
    world.spawn(1, "Paint")
    doubled = world.view(read="Paint")["Paint"].tint * 2
    assert [getattr(doubled, lane).sum() for lane in "rgba"] == [2, 4, 6, 8]
    assert not hasattr(doubled.r, "r")
    assert not hasattr(magnetar.vector(doubled.r, 1), "b")


def test_of_two_zeros_the_second_is_the_extreme(view):
    zero = view["Position"].z
    for extreme in magnetar.minimum, magnetar.maximum:
        assert not np.signbit(extreme(-zero, zero)).any()
        assert np.signbit(extreme(zero, -zero)).all()


def test_draws_go_on_alike_from_a_save_that_follows_a_tick(world, view, tmp_path):
    view.random()
    world.tick()
    world.save(tmp_path / "game.json")
    wanted = [view.random().to_numpy(), view.random().to_numpy()]
    world.load_save(tmp_path / "game.json")
    assert_array_equal([world.view().random().to_numpy() for _ in range(2)], wanted)
