"""The benchmark workloads, with the sizes and right results of checksums.json."""

import json
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).resolve().parent

# The general workloads. Calls and Vectors isolate one mechanism each. The rest are as games are.
CORE = ("Collatz", "Mandelbrot", "Fib", "Sieve", "Words", "Seek")


@dataclass(frozen=True)
class Workload:
    name: str
    size: int
    checksum: int

    @property
    def ticks(self) -> bool:
        """Whether the size is a number of ticks, and not the graph's variable `size`."""
        return self.name == "Seek"

    @property
    def needs_cpp_node(self) -> bool:
        return self.name == "Calls"

    @property
    def graph(self) -> Path:
        return FOLDER / ("calls" if self.needs_cpp_node else "graphs") / f"{self.name}.bp.json"


def load() -> dict[str, Workload]:
    entries = json.loads((FOLDER / "checksums.json").read_text())
    return {name: Workload(name, **entry) for name, entry in entries.items()}
