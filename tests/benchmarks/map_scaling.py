"""How reading and measuring a map grow with its size: python tests/benchmarks/map_scaling.py"""

import tempfile
import time
import tracemalloc
from math import isqrt
from pathlib import Path

from game.files.tiled import read_map

HEAD = '<map width="{0}" height="{0}" tilewidth="16" tileheight="16">'
TILESET = """<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0"><properties>
<property name="terrain" value="rough"/></properties></tile></tileset>"""


def tiles(count):
    side = isqrt(count)
    cells = ",".join(str(int(n % side % 9 < 5 and n // side % 7 < 4)) for n in range(side * side))
    layer = f'<layer width="{side}" height="{side}"><data encoding="csv">{cells}</data></layer>'
    return f"{HEAD.format(side)}{TILESET}{layer}</map>"


def objects(count):
    side = isqrt(count)
    body = "".join(
        f'<object type="rough" x="{n % side * 16}" y="{n // side * 16}" width="18" height="9"'
        f' rotation="{n * 7 % 90}"/>'
        for n in range(count)
    )
    return f"{HEAD.format(side)}<objectgroup>{body}</objectgroup></map>"


def cost(path, read):
    """The least CPU time of three runs, and the peak memory of a fourth."""
    times = []
    for _ in range(3):
        start = time.process_time()
        read(path)
        times.append(time.process_time() - start)
    tracemalloc.start()
    read(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(times), peak


def compare(path, make, counts, read):
    """Print the cost of reading a file at each size, and its ratio to the size before."""
    before = None
    for count in counts:
        path.write_text(make(count), encoding="utf-8")
        seconds, peak = cost(path, read)
        line = f"{count:>8,} {make.__name__:11}{seconds * 1000:8.1f} ms{peak / 1e6:7.2f} MB"
        if before:
            line += f"   time x{seconds / before[0]:.1f}, memory x{peak / before[1]:.1f}"
        print(line)
        before = seconds, peak


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for make, usual in ((tiles, 2_500), (objects, 50)):
            counts = usual, usual * 10, usual * 100
            compare(Path(folder) / "map.tmx", make, counts, lambda path: read_map(path).report())
