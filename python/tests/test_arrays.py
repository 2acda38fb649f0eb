import copy
import gc

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import magnetar


def test_an_array_shares_the_pools_memory(world, movers):
    pos = world.view(write="Position")["Position"]
    whole, x = pos.array(), pos.x.array()
    x += 1
    whole[5, 2] = 7
    pos.y = 3
    world.tick()
    assert world.read(movers[5], "Position.z") == 7
    assert_array_equal(whole[5], [6, 3, 7])
    assert np.shares_memory(whole, x)


def test_a_read_only_column_gives_a_read_only_array(world, movers):
    array = np.asarray(world.view(read="Position")["Position"].x.array())
    with pytest.raises(ValueError, match="read-only"):
        array[0] = 1
    with pytest.raises(ValueError, match="WRITEABLE"):
        array.flags.writeable = True


def test_an_array_has_only_the_views_rows(world, movers):
    world.spawn(3, {"Transform": {"position": (1, 2, 3)}, "Frozen": {}})
    frozen = world.view(read="Transform", having="Frozen")["Transform"]
    assert_array_equal(frozen.position.array(), np.float32([[1, 2, 3]] * 3), strict=True)
    world.add(movers[0], "Frozen")
    with pytest.raises(ValueError, match="do not lie in a row"):
        world.view(read="Transform", having="Frozen")["Transform"].position.array()
    with pytest.raises(TypeError, match="differ in type"):
        world.view(read="Health")["Health"].array()


def test_a_stale_array_raises_and_its_memory_stays(world, movers):
    array = world.view(write="Position")["Position"].x.array()
    part, unguarded = array[10:], np.asarray(array)
    world.spawn(5000, "Position")
    world.view(write="Position")["Position"].array()[:] = -1
    for use in lambda: array[0], lambda: part + 1, lambda: array.fill(0), lambda: np.sort(array):
        with pytest.raises(magnetar.StaleViewError):
            use()
    world.close()
    array = part = None
    gc.collect()
    assert_array_equal(unguarded, np.arange(1003))


def test_arrays_are_assigned_by_row(world, movers):
    pos = world.view(write="Position")["Position"]
    index = np.arange(1003)
    pos.z = pos.x + index
    pos.y += index
    pos.x[pos.x < 2] = [7, 8]
    assert_array_equal(pos.to_numpy()[:3], [[7, 10, 0], [8, 11, 2], [2, 12, 4]])
    pos.x = pos.z.array()[::-1]
    assert_array_equal(pos.x, index[::-1] * 2)
    with pytest.raises(ValueError, match=r"shape \(1003,\), got \(5,\)"):
        pos.x = np.zeros(5)


def fall(lift):
    """The hash and height of a body that was put 100 m up in some way, and then fell."""
    with magnetar.World() as world:
        [ball] = world.spawn(1, ["Collider", "RigidBody"])
        world.tick()
        kept = lift(world, ball, world.view(write="Transform")["Transform"].position)
        world.tick(30)
        del kept
        return world.hash(), world.read(ball, "Transform.position")[1]


def test_every_kind_of_write_reaches_the_sync_pass():
    def by_write(world, ball, position):
        world.write(ball, "Transform.position", (0, 100, 0))

    def by_kept_array(world, ball, position):
        array = position.y.array()
        array[0] = 100
        return array

    wanted = fall(by_write)
    assert 98 < wanted[1] < 99
    assert fall(by_kept_array) == wanted
    assert fall(lambda world, ball, position: position.y.array().fill(100)) == wanted
    assert fall(lambda world, ball, position: position.y.assign(100)) == wanted
    assert fall(lambda world, ball, position: position.y.assign(np.array([100]))) == wanted


def test_whatever_shares_an_arrays_memory_goes_stale_with_it(world, movers):
    array = world.view(write="Position")["Position"].array()
    shared = [array.T, array.real, array.reshape(-1), array.ravel(), array.view(np.int64)]
    shared += [np.transpose(array), np.flip(m=array), np.split(array, 17)[1], np.unstack(array)[2]]
    shared += [np.broadcast_arrays(np.zeros(3), array)[1], np.ndarray.swapaxes(array, 0, 1)]
    copies = [array.copy(), array.T.flatten(), array + 0, np.sort(array), copy.copy(array)]
    fill = array.fill
    shared[0][2, 5] = 7
    assert world.read(movers[5], "Position.z") == 7
    world.destroy(movers[0])
    world.tick()
    for one in shared:
        with pytest.raises(magnetar.StaleViewError):
            one[0] = 99
    for use in lambda: fill(99), lambda: copy.copy(array), lambda: setattr(array, "flat", 99):
        with pytest.raises(magnetar.StaleViewError):
            use()
    assert [one.sum() for one in copies] == [1003 * (501 + 10)] * 5


def test_a_stale_array_is_no_value(world, movers):
    whole = world.view(read="Position")["Position"].array()
    x, rows = whole[:2, 0], [whole[0], whole[1]]
    world.write(movers[0], "Transform.position", rows[1])
    assert world.read(movers[0], "Transform.position") == (1, 10, 0)
    world.destroy(movers[2:])
    pos = world.view(write="Position")["Position"]
    uses = [lambda: pos.y.assign(x), lambda: pos.assign(rows), lambda: pos.y + x]
    uses += [lambda: world.add(movers[:2], {"Position": {"y": x}})]
    uses += [lambda: world.spawn(2, {"Transform": {"position": rows}})]
    uses += [lambda: world.write(movers[0], "Transform.position", rows[0])]
    for use in uses:
        with pytest.raises(magnetar.StaleViewError):
            use()


def test_a_prefabs_children_lie_between_their_parents(game):
    game.spawn(3, prefab="Walker")
    transform, walker = game.view(read=["Transform", "Walker"])
    assert_array_equal(walker.pace.array(), [2, 2, 2])
    with pytest.raises(ValueError, match="do not lie in a row"):
        transform.position.array()
