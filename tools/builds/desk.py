"""An unpacked build on an X display, used from outside as a player would use it."""

import os
import re
import signal
import struct
import subprocess
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from tools.builds.toolchain import Refused, Toolchain

T = TypeVar("T")

PATIENCE = 900  # seconds for any one thing, which allows for a busy machine
_LEAST_GAME_WIDTH = 1000  # a narrower window is a message box


def until(what: str, found: Callable[[], T | None], pause: float = 0.5) -> T:
    deadline = time.monotonic() + PATIENCE
    while not (result := found()):
        if time.monotonic() > deadline:
            raise Refused(f"gave up waiting for {what}")
        time.sleep(pause)
    return result


@contextmanager
def new_display() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            assert server.stdout
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


class Desk:
    """`folder` holds the build's programs. The player's folder is `home`, beside it."""

    def __init__(self, toolchain: Toolchain, folder: Path, display: str) -> None:
        self.toolchain, self.folder, self.display = toolchain, folder, display
        self.home = folder.parent / "Åsa's home"

    @property
    def log(self) -> str:
        path = self.home / "erik.log"
        return path.read_text(encoding="utf-8") if path.exists() else ""

    def _environment(self) -> dict[str, str]:
        env = self.toolchain.environment()
        env = {name: value for name, value in env.items() if not name.startswith(("SDL", "WAYL"))}
        env |= {"DISPLAY": self.display, "SDL_AUDIODRIVER": "dummy", "LC_ALL": "C.UTF-8"}
        return env | {"ERIK_HOME": self.toolchain.spelt(self.home)}

    def _words(self, arguments: tuple[str | Path, ...]) -> list[str]:
        return [self.toolchain.spelt(it) if isinstance(it, Path) else it for it in arguments]

    def command(self, *arguments: str | Path) -> str:
        """Type a command in the build's folder, and return what it prints."""
        program = ["wine", "erik-cli.exe"] if self.toolchain.windows else ["./erik"]
        words = [*program, *self._words(arguments)]
        done = subprocess.run(
            words,
            input=b"",
            capture_output=True,
            cwd=self.folder,
            env=self._environment(),
            timeout=PATIENCE,
        )
        if done.returncode:
            raise Refused(f"{' '.join(words)} failed:\n{done.stderr.decode(errors='replace')}")
        return done.stdout.decode(errors="replace")

    @contextmanager
    def started(self, *arguments: str | Path) -> Iterator[subprocess.Popen[bytes]]:
        """Start the game as a desktop does: with no console, and from some other folder."""
        program = [str(self.folder / "erik")]
        if self.toolchain.windows:
            program = ["wine", "start", "/wait", self.toolchain.spelt(self.folder / "erik.exe")]
        words, none = [*program, *self._words(arguments)], subprocess.DEVNULL
        env = self._environment()
        with subprocess.Popen(
            words, stdin=none, stdout=none, stderr=none, cwd="/", env=env
        ) as game:
            try:
                # For a moment a new process has no command line, and would be taken for dead.
                until("the game to start", lambda: self._processes() or game.poll() is not None)
                yield game
            finally:
                for pid in self._processes():
                    with suppress(ProcessLookupError):
                        os.kill(pid, signal.SIGKILL)
        until("the window to go", lambda: not self._windows())

    def _processes(self) -> dict[int, bytes]:
        """The command line of each process that runs this copy of the build."""
        found, own = {}, os.fsencode(self.folder.parents[1].name)  # a name made for this check
        for path in Path("/proc").glob("[0-9]*/cmdline"):
            with suppress(OSError):
                if own in (line := path.read_bytes()):
                    found[int(path.parent.name)] = line
        return found

    def workers(self) -> int:
        return sum(b"--multiprocessing-fork" in line for line in self._processes().values())

    def _x(self, *command: str) -> bytes:
        env = os.environ | {"DISPLAY": self.display}
        return subprocess.run(command, capture_output=True, env=env).stdout

    def _windows(self) -> dict[str, int]:
        """The width of each window that is called ERIK."""
        listed = self._x("xwininfo", "-root", "-children").decode(errors="replace")
        return {
            name: int(width)
            for name, width in re.findall(r'(0x\w+) "ERIK": \(.*\) +(\d+)x', listed)
            if b"IsViewable" in self._x("xwininfo", "-id", name)
        }

    def box(self) -> str:
        """Wait for a message box."""

        def found() -> str:
            if not self._processes():
                raise Refused("the game ended with no message box. On Linux, install xfonts-base")
            return self._window(box=True)

        return until("a message box", found)

    def window(self) -> str:
        """The game's window, once it is open. The game must not have failed."""

        def found() -> str:
            if self.log or not self._processes():
                raise Refused(f"the game failed:\n{self.log}")
            return self._window(box=False)

        return until("the game's window", found)

    def _window(self, box: bool) -> str:
        windows = self._windows().items()
        return next((name for name, width in windows if (width < _LEAST_GAME_WIDTH) == box), "")

    def press(self, window: str, key: str) -> None:
        self._x("xdotool", "windowfocus", window, "sleep", "0.2", "key", key)

    def picture(self, window: str, path: Path | None = None) -> bytes:
        """A window's pixels, also written as a PNG."""
        dump = self._x("xwd", "-silent", "-id", window)
        start, width, height, stride, colours = struct.unpack_from(">I12x2I24xI24xI", dump)
        pixels = bytearray(dump[start + 12 * colours :])
        step = stride // width
        rgb = bytearray(3 * width * height)
        for channel in range(3):
            rgb[channel::3] = b"".join(
                pixels[y * stride + 2 - channel : y * stride + step * width : step]
                for y in range(height)
            )
        if path:
            rows = b"".join(b"\0" + rgb[y * 3 * width : (y + 1) * 3 * width] for y in range(height))
            head = struct.pack(">2I5B", width, height, 8, 2, 0, 0, 0)
            chunks = b"IHDR" + head, b"IDAT" + zlib.compress(rows, 1), b"IEND"
            path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(map(_png_chunk, chunks)))
        return bytes(rgb)


def _png_chunk(chunk: bytes) -> bytes:
    return struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
