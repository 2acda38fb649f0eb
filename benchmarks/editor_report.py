"""Lays out the editor's figures as Markdown."""

from collections.abc import Iterator

from report import Target, table

Figures = dict[str, float]

ZOOMS = {"near": "at full size", "middle": "at 45%, with all text", "far": "all in view"}
WAITS = {"build": "building C++", "play": "starting and playing", "hang": "a game that hangs"}
ANSWERS = {
    "select": "selecting one by a click",
    "set": "setting a field",
    "duplicate": "duplicating one",
    "delete": "deleting one",
    "undo": "undoing that",
    "select_all": "selecting all",
}


def tables(figures: Figures) -> list[str]:
    def row(title: str, own: str, peer: str, what: str) -> list[str]:
        ratio = figures[own] / figures[peer]
        return [title, f"{figures[own]:.1f}", what, f"{figures[peer]:.1f}", f"{ratio:.2f}"]

    rows = [
        row("Starting on Arena", "start_ms", "peer_start_ms", "An empty Qt window"),
        row("That, until its scene is editable", "arena_editable_ms", "peer_start_ms", "The same"),
        row("That, until it is drawn too", "arena_drawn_ms", "peer_start_ms", "The same"),
        row("Opening 2,000 nodes", "open_ms", "parse_ms", "Parsing the file"),
        row("That, until they are checked", "open_checked_ms", "parse_ms", "The same"),
        row("An edit among them", "edit_ms", "parse_ms", "The same"),
        row("That, until it is checked", "edit_checked_ms", "parse_ms", "The same"),
    ]
    for zoom, title in ZOOMS.items():
        peer = f"peer_pan_{zoom}_ms"
        rows.append(row(f"A frame of a pan, {title}", f"pan_{zoom}_ms", peer, "`QGraphicsView`"))
        rows.append(row("One that is all painted anew", f"redraw_{zoom}_ms", peer, "The same"))
    rows.append(row("The slowest key of a search", "search_ms", "peer_search_ms", "A plain filter"))
    rows.append(row("Opening the palette", "palette_ms", "peer_search_ms", "The same"))
    parse = "level_parse_ms"
    rows.append(row("Opening 10,000 entities", "level_open_ms", parse, "Parsing the file"))
    rows.append(row("That, until they are drawn", "level_open_drawn_ms", parse, "The same"))
    for answer, title in ANSWERS.items():
        rows.append(row(f"Among them, {title}", f"level_{answer}_ms", parse, "The same"))
    rows.append(
        row("Drawing them again, after any of those", "level_picture_ms", parse, "The same")
    )
    for wait, title in WAITS.items():
        rows.append(row(f"Longest stall, {title}", f"{wait}_gap_ms", f"{wait}_ms", "All of that"))
    return [table([["The editor", "ms", "Peer", "Its ms", "Ratio"], *rows])]


def targets(figures: Figures) -> Iterator[Target]:
    def under(measure: str, figure: float, limit: int) -> Target:
        return Target(f"Editor: {measure}, ms", f"under {limit}", figure, figure < limit)

    yield under("until its window is usable", figures["start_ms"], 500)
    yield under("opening a graph of 2,000 nodes", figures["open_ms"], 300)
    yield under("until Arena's scene is editable", figures["arena_editable_ms"], 500)
    yield under("opening 10,000 entities, until drawn", figures["level_open_drawn_ms"], 1000)
    answer = max(figures[f"level_{answer}_ms"] for answer in ANSWERS)
    yield under("selecting or editing among them, at worst", answer, 50)
    pan = max(figures[f"pan_{zoom}_ms"] for zoom in ZOOMS)
    yield under("a frame of a pan, at the worst zoom", pan, 16)
    yield under(f"searching {figures['search_entries']:,.0f} entries", figures["search_ms"], 16)
    stall = max(figures[f"{wait}_gap_ms"] for wait in WAITS)
    yield under("longest stall during a build or a game", stall, 100)
