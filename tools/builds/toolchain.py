"""The Python that a build is made from, kept in a cache, and Wine to run Windows' on Linux."""

import os
import platform
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from tools.builds import wine_random

ROOT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
CACHE = Path(os.environ.get("ERIK_BUILD_CACHE") or Path.home() / ".cache" / "erik-build").absolute()
SYSTEMS = ("linux", "windows")
PYTHON = "3.11"  # 3.12 hangs under Wine 8

_WHEELS = {
    "linux": [f"manylinux{tag}_x86_64" for tag in ("_2_28", "_2_27", "_2_26", "_2_17", "2014")],
    "windows": ["win_amd64"],
}
# pip judges a package's conditions by the system that it runs on, and would leave these out.
_ON_WINDOWS = ["pefile", "pywin32-ctypes", "colorama"]
# These would ask to download .NET and a browser, add to the desktop's menu, or wait at a crash.
_NOT_IN_WINE = "mscoree,mshtml,winemenubuilder.exe,winedbg.exe="
_TOOLS = {
    "micromamba": "it fetches the Python that goes into a build. Install it from its makers",
    "wine": "it runs Windows' programs on Linux. On Debian: apt install wine wine64",
    "objdump": "PyInstaller reads libraries with it. On Debian: apt install binutils",
    "Xvfb": "it is the screen that the check plays on. On Debian: apt install xvfb",
    "xdotool": "the check presses keys with it. On Debian: apt install xdotool",
    "xwininfo": "the check finds windows with it. On Debian: apt install x11-utils",
    "xwd": "the check takes its pictures with it. On Debian: apt install x11-apps",
}


class Refused(Exception):
    """Why the work cannot go on, in words for whoever asked for it."""


def require(*tools: str) -> None:
    if lacking := [f"{tool}: {_TOOLS[tool]}." for tool in tools if not shutil.which(tool)]:
        raise Refused("\n  ".join(["this machine lacks", *lacking]))


def run(
    what: str, *command: object, env: dict[str, str] | None = None, cwd: Path | None = None
) -> None:
    """Run a program, passing its output on through a pipe: under Wine, Python needs one."""
    print(f"== {what}", flush=True)
    pipe, words = subprocess.PIPE, list(map(str, command))
    with subprocess.Popen(
        words, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, env=env, cwd=cwd
    ) as process:
        assert process.stdin and process.stdout
        process.stdin.close()
        while output := os.read(process.stdout.fileno(), 4096):
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    if process.returncode:
        raise Refused(f"this step failed, with status {process.returncode}: {what}")


@contextmanager
def unless_cached(folder: Path, recipe: object) -> Iterator[bool]:
    """Says whether the folder must be made, and if so removes any older or half-made one."""
    note = folder / "made-from.txt"
    stale = not note.is_file() or note.read_text(encoding="utf-8") != repr(recipe)
    if stale and folder.exists():
        shutil.rmtree(folder)
    folder.parent.mkdir(parents=True, exist_ok=True)
    yield stale
    note.write_text(repr(recipe), encoding="utf-8")


def conda_packages(folder: Path, subdir: str, *wanted: str) -> None:
    create = "micromamba", "create", "--yes", "--log-level", "error", "--prefix", folder
    source = "--override-channels", "--channel", "conda-forge", "--platform", subdir
    run(f"Fetching {folder.name}", *create, *source, *wanted)


@dataclass(frozen=True)
class Toolchain:
    system: str

    @property
    def windows(self) -> bool:
        return self.system == "windows"

    @property
    def through_wine(self) -> bool:
        return self.windows and sys.platform != "win32"

    @property
    def folder(self) -> Path:
        return CACHE / self.system

    @property
    def prefix(self) -> Path:
        return self.folder / "python"

    @property
    def packages(self) -> Path:
        return self.prefix / ("Lib" if self.windows else f"lib/python{PYTHON}") / "site-packages"

    @property
    def archive(self) -> Path:
        suffix = "zip" if self.windows else "tar.gz"
        return ROOT / "dist" / f"erik-{PROJECT['version']}-{self.system}.{suffix}"

    def prepare(self) -> None:
        """Have a Python with PyInstaller, the tests' packages and the game as it is now."""
        self._check_machine()
        wanted = [*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["test"]]
        wanted += ["pyinstaller>=6.10,<7", *_ON_WINDOWS * self.windows]
        with unless_cached(self.prefix, (PYTHON, wanted)) as stale:
            if stale:
                self._fetch(wanted)
        for old in self.packages.glob("erik_skirmish-*"):
            shutil.rmtree(old)
        self._pip("Installing the game", "--no-deps", "--upgrade", ROOT)
        if self.through_wine:
            self.prepare_wine()

    def _check_machine(self) -> None:
        hosts = ("linux", "win32") if self.windows else ("linux",)
        if sys.platform not in hosts or platform.machine().lower() not in ("x86_64", "amd64"):
            systems = "Windows or Linux" if self.windows else "Linux"
            raise Refused(f"the {self.system.title()} build is made on {systems}, on x86-64")
        require("micromamba", *["wine"] * self.through_wine, *["objdump"] * (not self.windows))
        if not find_spec("pip"):
            raise Refused(f"{sys.executable} lacks pip. On Debian: apt install python3-pip")

    def _fetch(self, wanted: Sequence[str]) -> None:
        conda_packages(self.prefix, "win-64" if self.windows else "linux-64", f"python={PYTHON}")
        if self.through_wine:
            shutil.rmtree(self.prefix / "lib", ignore_errors=True)  # Wine would take it for Lib
        shutil.rmtree(self.packages, ignore_errors=True)
        wheels = [f"--platform={tag}" for tag in _WHEELS[self.system]]
        choice = *wheels, f"--python-version={PYTHON}", "--only-binary=:all:"
        self._pip("Fetching the game's packages", *choice, *wanted)

    def _pip(self, what: str, *arguments: object) -> None:
        install = sys.executable, "-m", "pip", "install", "-qq", "--no-compile"
        run(what, *install, "--target", self.packages, *arguments)

    def prepare_wine(self) -> None:
        library = self.prefix / "ucrtbase.dll"
        if not library.is_file():
            raise Refused("Wine needs a library that `tools/build windows` fetches. Run that first")
        with unless_cached(folder := self.folder / "wine", 1) as stale:
            if stale:
                env = self.environment() | {"WINEDLLOVERRIDES": _NOT_IN_WINE}
                run("Setting up Wine", "wine", "wineboot", "--init", env=env)
                # numpy stops at functions that Wine's own C library lacks. Windows has them.
                shutil.copy(library, system := folder / "drive_c" / "windows" / "system32")
                if not (random := system / wine_random.NAME).exists():
                    random.write_bytes(wine_random.library())

    def environment(self) -> dict[str, str]:
        """This process's, without what would point the other Python at this one's packages."""
        env = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        env |= {"PYTHONNOUSERSITE": "1", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
        if self.through_wine:
            env |= {"WINEPREFIX": str(self.folder / "wine"), "WINEDEBUG": "-all"}
            env["WINEDLLOVERRIDES"] = f"{_NOT_IN_WINE};ucrtbase=n,b"
            env["LC_ALL"] = "C.UTF-8"  # or Wine garbles the accents in file names
        return env

    def spelt(self, path: Path) -> str:
        """A path as the programs of this system write it."""
        return "Z:" + str(path).replace("/", "\\") if self.through_wine else str(path)

    def python(self, *arguments: str | Path, cwd: Path, what: str = "") -> None:
        env, libraries = self.environment(), self.spelt(self.prefix / "Library" / "bin")
        program: list[object] = [self.prefix / ("python.exe" if self.windows else "bin/python")]
        if self.through_wine:
            program, env["WINEPATH"] = ["wine", *program], libraries
        elif self.windows:
            env["PATH"] = libraries + os.pathsep + env["PATH"]
        words = [self.spelt(it) if isinstance(it, Path) else it for it in arguments]
        run(what or " ".join(words), *program, "-u", *words, env=env, cwd=cwd)
