"""Lays out the editor's figures as Markdown."""

from collections.abc import Iterator

from report import Target, table

Figures = dict[str, float]

ZOOMS = {"near": "at full size", "middle": "at 45%, with all text", "far": "all in view"}
WAITS = {"build": "building C++", "play": "starting and playing", "hang": "a game that hangs"}


def tables(figures: Figures) -> list[str]:
    def row(title: str, own: str, peer: str, what: str) -> list[str]:
        ratio = figures[own] / figures[peer]
        return [title, f"{figures[own]:.1f}", what, f"{figures[peer]:.1f}", f"{ratio:.2f}"]

    rows = [
        row("Starting on Arena", "start_ms", "peer_start_ms", "An empty Qt window"),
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
    for wait, title in WAITS.items():
        rows.append(row(f"Longest stall, {title}", f"{wait}_gap_ms", f"{wait}_ms", "All of that"))
    return [table([["The editor", "ms", "Peer", "Its ms", "Ratio"], *rows])]


def targets(figures: Figures) -> Iterator[Target]:
    def under(measure: str, figure: float, limit: int) -> Target:
        return Target(f"Editor: {measure}, ms", f"under {limit}", figure, figure < limit)

    yield under("until its window is usable", figures["start_ms"], 500)
    yield under("opening a graph of 2,000 nodes", figures["open_ms"], 300)
    pan = max(figures[f"pan_{zoom}_ms"] for zoom in ZOOMS)
    yield under("a frame of a pan, at the worst zoom", pan, 16)
    yield under(f"searching {figures['search_entries']:,.0f} entries", figures["search_ms"], 16)
    stall = max(figures[f"{wait}_gap_ms"] for wait in WAITS)
    yield under("longest stall during a build or a game", stall, 100)
