"""Writes Arena's WAV files beside this script. Each run gives the same files."""

import math
import random
import struct
import wave
from collections.abc import Callable, Sequence
from pathlib import Path

RATE = 16000
BEAT = 60 / 140

Samples = list[float]
Shape = Callable[[float], float]


def sine(phase: float) -> float:
    return math.sin(math.tau * phase)


def square(phase: float) -> float:
    """Three partials only, since higher ones would alias at this rate."""
    return sine(phase) + sine(3 * phase) / 3 + sine(5 * phase) / 5


def saw(phase: float) -> float:
    return sum(sine(n * phase) / n for n in range(1, 8)) * 0.6


def hertz(note: int) -> float:
    """The pitch of a MIDI note."""
    return 440 * math.pow(2, (note - 69) / 12)


def faded(samples: Samples, attack: float = 0.003) -> Samples:
    """Rises quickly and dies away to nothing, so that neither end clicks."""
    return [
        sample * min(1, i / (attack * RATE)) * (1 - i / len(samples)) ** 2
        for i, sample in enumerate(samples)
    ]


def sweep(shape: Shape, start: float, end: float, seconds: float, attack: float = 0.003) -> Samples:
    count = round(seconds * RATE)
    phase = 0.0
    samples = []
    for i in range(count):
        phase += start * math.pow(end / start, i / count) / RATE
        samples.append(shape(phase))
    return faded(samples, attack)


def tone(shape: Shape, note: int, seconds: float, attack: float = 0.003) -> Samples:
    return sweep(shape, hertz(note), hertz(note), seconds, attack)


def noise(brightness: float, seconds: float, attack: float = 0.003) -> Samples:
    """A hiss with a brightness of 1, and a rumble with one near 0."""
    source = random.Random(6)
    level = 0.0
    samples = []
    for _ in range(round(seconds * RATE)):
        level += (source.uniform(-1, 1) - level) * brightness
        samples.append(level / math.sqrt(brightness))
    return faded(samples, attack)


def mix(parts: Sequence[tuple[float, float, Samples]], loop: float = 0) -> Samples:
    """Adds up (start, volume, samples). In a loop, what overruns the end comes in at the start."""
    length = round(loop * RATE) or max(round(at * RATE) + len(part) for at, _, part in parts)
    mixed = [0.0] * length
    for at, volume, part in parts:
        for i, sample in enumerate(part, round(at * RATE)):
            mixed[i % length] += sample * volume
    return mixed


def run(shape: Shape, notes: Sequence[int], gap: float, ring: float) -> Samples:
    return mix([(i * gap, 1, tone(shape, note, ring)) for i, note in enumerate(notes)])


def music() -> Samples:
    """Eight bars over A minor, F, C and G."""
    chords = [(57, 60, 64), (53, 57, 60), (55, 60, 64), (55, 59, 62)]
    roots = [33, 29, 36, 31]
    kick, snare, hat = sweep(sine, 150, 40, 0.18), noise(0.6, 0.14), noise(1, 0.03)
    parts = []
    for index, (chord, root) in enumerate(zip(chords, roots, strict=True)):
        start = index * 8 * BEAT
        parts += [(start, 0.1, tone(saw, note, 11 * BEAT, attack=0.8)) for note in chord]
        for beat in range(8):
            at = start + beat * BEAT
            parts += [(at, 0.9, kick), (at + BEAT / 2, 0.14, hat), (at, 0.35 * (beat % 2), snare)]
            parts += [(at + BEAT * n / 4, 0.36, tone(saw, root + 12, 0.16)) for n in (2, 3)]
        for step in range(16):
            pluck = tone(square, chord[(0, 2, 1, 2, 0, 1, 2, 1)[step % 8]] + 12, 0.22)
            at = start + step * BEAT / 2
            parts += [(at, 0.13, pluck), (at + BEAT * 0.75, 0.05, pluck)]
    return mix(parts, loop=32 * BEAT)


def sounds() -> dict[str, Samples]:
    return {
        "shoot": sweep(square, 1100, 260, 0.09),
        "hit": mix([(0, 1, noise(0.7, 0.04)), (0, 1, sweep(sine, 420, 200, 0.05))]),
        "pop": mix([(0, 1, noise(0.3, 0.2)), (0, 1, sweep(sine, 330, 60, 0.17))]),
        "spit": sweep(saw, 190, 560, 0.16),
        "roar": mix([(0, 1, sweep(saw, 55, 130, 0.6, 0.3)), (0, 0.5, noise(0.08, 0.6, 0.3))]),
        "dash": noise(0.35, 0.25, attack=0.07),
        "hurt": mix([(0, 1, sweep(saw, 260, 55, 0.32)), (0, 1, noise(0.2, 0.22))]),
        "gem": run(sine, (88, 93), 0.04, 0.1),
        "heal": run(sine, (69, 73, 76, 81), 0.06, 0.25),
        "select": run(square, (76, 81), 0.05, 0.1),
        "level_up": run(square, (69, 72, 76, 81, 84), 0.07, 0.32),
        "wave": run(saw, (45, 52, 57), 0.16, 0.6),
        "game_over": mix(
            [(0, 1.5, noise(0.06, 0.9)), (0.2, 1, run(saw, (57, 53, 50, 45), 0.24, 0.7))]
        ),
        "music": music(),
    }


def write(path: Path, samples: Samples) -> None:
    scale = 0.85 * 32767 / max(map(abs, samples))
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(struct.pack(f"<{len(samples)}h", *(round(s * scale) for s in samples)))


def main() -> None:
    for name, samples in sounds().items():
        write(Path(__file__).with_name(f"{name}.wav"), samples)


if __name__ == "__main__":
    main()
