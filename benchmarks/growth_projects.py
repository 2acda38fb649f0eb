"""Generated projects, each of which grows in one way, and what each prints when it is run."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from team_project import Document, Files

NODES_OF_STEP = 2


@dataclass(frozen=True)
class Project:
    files: Files
    prints: int
    ticks: int = 0


def node(kind: str, **inputs: object) -> Document:
    """An input is a literal, or in a list, the text of a formula."""
    return {"type": kind, "inputs": inputs}


def chain(steps: Iterable[Document], name: str = "n") -> Document:
    """The nodes that run these in turn. A loop has what follows it as its "body"."""
    named = [(f"{name}{i}", dict(step)) for i, step in enumerate(steps)]
    nodes: Document = {}
    for own, step in named:
        for pin, given in step.pop("inputs").items():
            if not isinstance(given, list):
                step["values"] = step.get("values", {}) | {pin: given}
                continue
            step["wires"] = step.get("wires", {}) | {pin: f"{own}_{pin}"}
            nodes[f"{own}_{pin}"] = {"type": "formula", "text": given[0]}
        if body := step.pop("body", None):
            step["next"] = {"body": f"{own}_0"}
            index = node("set:i") | {"wires": {"value": f"{own}.index"}}
            nodes |= chain([index, *body], f"{own}_")
        nodes[own] = step
    for (_, step), (following, _) in pairwise(named):
        onward = "completed" if step["type"] == "for_loop" else "then"
        step["next"] = step.get("next", {}) | {onward: following}
    return nodes


def repeat(count: int, *body: Document) -> Document:
    """A loop that counts in the variable `i`."""
    return node("for_loop", end=count) | {"body": body}


def add(formula: str = "1") -> Document:
    return node("set:sum", value=[f"sum + {formula}"])


def blueprint(steps: Iterable[Document], **members: Document) -> Document:
    """It runs the steps as it begins, and prints `sum` as it ends."""
    variables = {"sum": "int", "i": "int"} | members.pop("variables", {})
    nodes = chain([node("begin_play"), *steps]) | members.pop("nodes", {})
    nodes |= chain([node("end_play"), node("print", value=["sum"])], "end")
    return {"format": "blueprint/1", "variables": variables, "nodes": nodes} | members


def game(main: Document, entities: Document | None = None) -> Files:
    everyone: Document = {"main": {"components": {"Main": {}}}} | (entities or {})
    return {"Main.bp.json": main, "Main.scene.json": {"format": "scene/1", "entities": everyone}}


def script(steps: Iterable[Document], prints: int, **members: Document) -> Project:
    return Project(game(blueprint(steps, **members)), prints)


def routine(*steps: Document) -> Document:
    return {"nodes": chain([node("entry"), *steps, node("return")])}


def nodes_in_event(count: int) -> Project:
    steps = count // NODES_OF_STEP
    return script([add(str(i)) for i in range(steps)], sum(range(steps)))


def loops(count: int) -> Project:
    return script([repeat(2, add())] * count, 2 * count)


def waits_in_event(count: int) -> Project:
    return script([add(), node("delay", seconds=1)] * count, 1)


def events(count: int) -> Project:
    nodes: Document = {}
    for i in range(count):
        nodes |= chain([node(f"event:E{i}"), add()], f"e{i}_")
    return script([node(f"call:E{i}") for i in range(count)], count, nodes=nodes)


def functions(count: int) -> Project:
    defined = {f"f{i}": routine(add()) for i in range(count)}
    return script([node(f"call:{name}") for name in defined], count, functions=defined)


def variables(count: int) -> Project:
    declared = {f"v{i}": {"type": "int", "default": 1} for i in range(count)}
    return script(map(add, declared), count, variables=declared)


def formula_terms(count: int) -> Project:
    return script([add(" + ".join(["i", "1"] * (count // 2)))], count // 2)


def macro_uses(count: int) -> Project:
    return script([node("macro:more")] * count, count, macros={"more": routine(add())})


def classes(count: int) -> Project:
    """Each extends one class, and overrides its function."""
    count_once = {"count": routine(add())}
    files = game(
        blueprint([node("call:Heir0.count"), add("1")]),
        {"main": {"components": {"Main": {}, "Heir0": {}}}},
    )
    files["Base.bp.json"] = {
        "format": "blueprint/1",
        "variables": {"sum": "int"},
        "functions": count_once,
    }
    heir = {"format": "blueprint/1", "extends": "Base", "functions": count_once}
    return Project(files | {f"Heir{i}.bp.json": heir for i in range(count)}, 1)


def table_rows(count: int) -> Project:
    rows = {f"row{i}": {"price": i, "title": f"Item {i}"} for i in range(count)}
    last = {"last": {"type": "row:Items", "values": {"name": f"row{count - 1}"}}}
    price = {"price": {"type": "formula", "text": "item.price", "wires": {"item": "last"}}}
    files = game(blueprint([node("set:sum") | {"wires": {"value": "price"}}], nodes=last | price))
    files["Item.struct.json"] = {
        "format": "struct/1",
        "fields": {"price": "int", "title": "string"},
    }
    files["Items.table.json"] = {"format": "table/1", "row": "Item", "rows": rows}
    return Project(files, count - 1)


def with_things(files: Files) -> Files:
    """Adds the prefab and class Thing, which `count_things` counts."""
    held = {"weight": "int", "friend": "entity"}
    return files | {
        "Thing.bp.json": {"format": "blueprint/1", "variables": held},
        "Thing.prefab.json": {"format": "prefab/1", "components": {"Thing": {}}},
    }


def count_things(steps: Iterable[Document] = ()) -> Document:
    nodes = {
        "all": {"type": "find_all:Thing"},
        "count": {"type": "array_length", "wires": {"array": "all"}},
    }
    return blueprint([*steps, node("set:sum") | {"wires": {"value": "count"}}], nodes=nodes)


def scene_entities(count: int) -> Project:
    entities = {
        f"e{i}": {
            "prefab": "Thing",
            "components": {
                "Transform": {"position": [i, 0, 0]},
                "Thing": {"weight": i, "friend": f"e{i // 2}"},
            },
        }
        for i in range(count)
    }
    return Project(with_things(game(count_things(), entities)), count)


def nested_prefabs(count: int) -> Project:
    """Streets of ten houses, each of ten things."""

    def group(of: str) -> Document:
        return {"format": "prefab/1", "children": {f"c{i}": {"prefab": of} for i in range(10)}}

    streets = {f"s{i}": {"prefab": "Street"} for i in range(count // 100)}
    files = with_things(game(count_things(), streets))
    files |= {"House.prefab.json": group("Thing"), "Street.prefab.json": group("House")}
    return Project(files, 100 * len(streets))


def spawns(count: int) -> Project:
    main = count_things([repeat(count, node("spawn", prefab="Thing"))])
    return Project(with_things(game(main)), count)


def spawns_and_ends(count: int) -> Project:
    destroy = node("destroy") | {"wires": {"target": "n1_1"}}
    main = blueprint([repeat(count, node("spawn", prefab="Thing"), destroy, add())])
    return Project(with_things(game(main)), count, ticks=1)


def waiting(count: int) -> Project:
    nap = chain([node("event:Nap"), node("delay"), add()], "nap")
    nap["nap1"]["values"] = {"seconds": 0}
    return Project(game(blueprint([repeat(count, node("call:Nap"))], nodes=nap)), count, ticks=1)


def filled(kind: str, count: int, step: Document, length: str) -> Project:
    return script([repeat(count, step), add(f"{length}(held)")], count, variables={"held": kind})


def array_elements(count: int) -> Project:
    push = node("array_push", array=["held"], value=["i"])
    return filled("array<int>", count, push, "array_length")


def map_keys(count: int) -> Project:
    put = node("map_set", map=["held"], key=["to_string(i)"], value=["i"])
    return filled("map<string,int>", count, put, "map_length")


def set_values(count: int) -> Project:
    return filled("set<int>", count, node("set_add", set=["held"], value=["i"]), "set_length")


def string_bytes(count: int) -> Project:
    append = node("set:held", value=["concat(held, 'x')"])
    return filled("string", count, append, "string_length")
