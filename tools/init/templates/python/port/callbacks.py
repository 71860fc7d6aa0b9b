"""The functions that a case describes as data (spec/protocol.md, "Callbacks as data", and spec/path.md)."""
import math
from collections.abc import Callable, MutableSequence, Sequence


def mix(seed: int, layer: int, x: int, y: int) -> int:
    h = (seed + 374761393 * x + 668265263 * y + 2246822519 * layer) & 0xFFFFFFFF
    h = ((h ^ (h >> 15)) * 2246822519) & 0xFFFFFFFF
    h = ((h ^ (h >> 13)) * 3266489917) & 0xFFFFFFFF
    return h ^ (h >> 16)


def chunk_maker(seed: int, kinds: Sequence[int]) -> Callable[[int, int, int, Sequence[MutableSequence[int]]], None]:
    """A grid's `make`: make(x0, y0, side, cells) sets a chunk's cells, which are side × side for each layer."""
    def make(x0: int, y0: int, side: int, cells: Sequence[MutableSequence[int]]) -> None:
        for layer, (values, count) in enumerate(zip(cells, kinds)):
            if count > 0:
                for i in range(side * side):
                    values[i] = mix(seed, layer, x0 + i % side, y0 + i // side) % count
    return make


def noise(seed: int, scale: float) -> Callable[[float, float], float]:
    """Smooth tiles' `noise`: from -1 to 1 at (x, y)."""
    def corner(i: int, j: int) -> float:
        return (mix(seed, 0, i, j) & 65535) / 32767.5 - 1

    def lerp(a: float, b: float, t: float) -> float:
        return a + (b - a) * t

    def at(x: float, y: float) -> float:
        i, j = math.floor(x / scale), math.floor(y / scale)
        u, v = x / scale - i, y / scale - j
        return lerp(lerp(corner(i, j), corner(i + 1, j), u), lerp(corner(i, j + 1), corner(i + 1, j + 1), u), v)
    return at


def in_table(table: Sequence[int], value: int) -> bool:
    """Whether a table such as `solid` has 1 for a tile value."""
    return 0 <= value < len(table) and table[value] == 1


def walkable(w: int, h: int, cells: Sequence[int], solid: Sequence[int]) -> Callable[[int, int], bool]:
    """[path.map.walkable] Whether the tile (x, y) can be stepped onto."""
    return lambda x, y: 0 <= x < w and 0 <= y < h and not in_table(solid, cells[y * w + x])


def step_cost(w: int, cells: Sequence[int], costs: Sequence[float] | None, level: Sequence[float] | None,
              climb: float | None) -> Callable[[int, int, int, int], float]:
    """[path.find.cost] cost(x, y, from_x, from_y) of a step onto a walkable tile, before `diag`."""
    def cost(x: int, y: int, from_x: int, from_y: int) -> float:
        base = 1.0 if costs is None else costs[cells[y * w + x]]
        if level is None or climb is None:
            return base
        return base + climb * abs(level[y * w + x] - level[from_y * w + from_x])
    return cost
