"""Playing a finished archive from the outside, in a real window."""

import json
import shutil
import struct
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path

from tools.builds.desk import Desk, new_display, until
from tools.builds.toolchain import PROJECT, ROOT, Refused, Toolchain, require

_ROSTERS = ROOT / "tests" / "files" / "samples" / "brought"
_X_TOOLS = ("xdotool", "xwininfo", "xwd")
_WINDOWED, _CONSOLE = 2, 3  # the kinds of Windows program


def check(toolchain: Toolchain, display: str | None) -> None:
    if sys.platform != "linux":
        raise Refused("the check runs on Linux, where it plays Windows' build through Wine")
    require(*_X_TOOLS, *["Xvfb"] * (not display), *["wine"] * toolchain.windows)
    if not toolchain.archive.is_file():
        raise Refused(f"there is no {toolchain.archive}. Run: tools/build {toolchain.system}")
    if toolchain.windows:
        toolchain.prepare_wine()
    pictures = toolchain.archive.with_name(f"check-{toolchain.system}")
    shutil.rmtree(pictures, ignore_errors=True)
    pictures.mkdir()
    with (
        tempfile.TemporaryDirectory(prefix="erik-check-") as scratch,
        nullcontext(display) if display else new_display() as screen,
    ):
        games = Path(scratch, "Björn's Games")
        shutil.unpack_archive(toolchain.archive, games)
        trial = _Trial(Desk(toolchain, next(games.iterdir()), screen), pictures)
        for step in trial.steps():
            print(f"ok: {step()}", flush=True)
    print(f"{toolchain.archive.name} passed. What it showed is in {pictures}")


def _expect(so: object, what: str) -> None:
    if not so:
        raise Refused(f"the check failed. It expected {what}")


class _Trial:
    """Each step returns what it has shown, and may use the files of earlier ones."""

    def __init__(self, desk: Desk, pictures: Path) -> None:
        self.desk, self.pictures = desk, pictures
        self.out = desk.folder.parent / "Sögur og kort"
        self.save = self.out / "battle.erik"
        self.title = b""

    def steps(self) -> list[Callable[[], str]]:
        first = [self.contents, self.files, self.battle, self.lab]
        return [*first, self.exports, self.dropped_files, self.refusal, self.crash]

    def _only(self, pattern: str) -> Path:
        return next(self.out.glob(pattern))

    def _autosaves(self) -> set[Path]:
        return set(self.desk.home.glob("autosaves/*.erik"))

    def _shown(self, name: str = "") -> bytes:
        """Wait until the window has been drawn, and take its picture."""
        desk = self.desk
        until("a picture", lambda: len(set(desk.picture(desk.window())[::997])) > 20)
        return desk.picture(desk.window(), self.pictures / f"{name}.png" if name else None)

    def _left_title(self, name: str) -> None:
        def differs() -> bool:
            pairs = list(zip(self._shown()[::997], self.title[::997], strict=False))
            return sum(one != other for one, other in pairs) > len(pairs) / 2

        until(f"the {name} to open", differs)
        time.sleep(2)
        self._shown(name)

    def contents(self) -> str:
        folder = self.desk.folder
        for name in ("READ-ME.txt", "licences/python", "licences/sdl2", "licences/fontpkg-acme"):
            _expect((folder / name).exists(), name)
        if self.desk.toolchain.windows:
            for name, kind in (("erik.exe", _WINDOWED), ("erik-cli.exe", _CONSOLE)):
                program = (folder / name).read_bytes()
                (header,) = struct.unpack_from("<I", program, 60)
                _expect(program[header + 92] == kind, "a console for erik-cli.exe alone")
        _expect(PROJECT["version"] in self.desk.command("--version"), "the project's version")
        return f"the command line answers in {folder}"

    def files(self) -> str:
        erik = self.desk.command
        erik("generate", "--seed", "7", "--games", "0", "--output", self.out)
        erik("feud", "--simulate", "1", "--seed", "1", "--keep", self.out)
        for name in ("caps-cp1252.csv", "band.xlsx"):
            shutil.copy(_ROSTERS / name, self.out)
        band = json.loads(erik("check", self._only("*.csv"), "--json"))
        _expect("BJÖRN" in [man["name"] for man in band["figures"]], "BJÖRN in the roster")
        _expect(json.loads(erik("check", self._only("*.xlsx"), "--json"))["figures"], "a band")
        (self.out / "names.csv").write_text("name,kit\nОлег,axe", encoding="utf-8")
        named = erik("check", self.out / "names.csv")
        _expect("Олег" in named or "Oleg" in named, "a Russian name, in any code page")
        return "generated a battle and a feud, and read two rosters and a workbook"

    def battle(self) -> str:
        """In a window only the worker paints, and this player has no art yet."""
        desk = self.desk
        _expect(not any(desk.home.glob("cache/*")), "no art before the battle")
        desk.home.mkdir(exist_ok=True)
        (desk.home / "settings.json").write_text('{"version": 1, "speed": 16}', encoding="utf-8")

        def finished() -> Path | None:
            for _ in range(12):
                desk.press(desk.window(), "space")
                time.sleep(0.3)
            for path in self._autosaves():
                shutil.copy(path, self.save)
                if json.loads(desk.command("check", self.save, "--json"))["finished"]:
                    return path
            return None

        def painted() -> int:
            desk.window()
            return len(list(desk.home.glob("cache/*.art")))

        with desk.started("play", self._only("*.toml"), "--seed", "7"):
            until("fresh art", lambda: painted() >= 30)
            _expect(desk.workers(), "the art worker to be running")
            self._shown("battle")
            until("the end of the battle", finished)
            self._shown("battle-end")
            count = painted()
        desk.command("replay", self.save, "--verify")
        return (
            f"played the generated battle to its end by keys; the worker painted {count} pictures"
        )

    def lab(self) -> str:
        desk = self.desk
        lab = "simulate", "--games", "12", "--seed", "1", "--json", "--jobs"
        one, two = (json.loads(desk.command(*lab, jobs))["results"] for jobs in "12")
        _expect(one == two and two[0]["games"] == 12, "the same results from two processes")
        with desk.started() as game:
            self.title = self._shown("title")
            desk.press(desk.window(), "l")
            self._left_title("lab")
            before = desk.workers()
            desk.press(desk.window(), "Return")
            # One process runs the lab, and starts another for each core.
            most = until(
                "the lab's workers", lambda: (n := desk.workers()) >= before + 3 and n, 0.1
            )
            until("the lab to finish", lambda: desk.workers() <= most - 2)
            self._shown("lab")
            desk.press(desk.window(), "Escape")
            desk.press(desk.window(), "q")
            until("the game to quit", lambda: game.poll() is not None and not desk.workers())
            _expect(game.returncode == 0 and not desk.log, "the game to quit cleanly")
        return "ran the lab on two processes, by command and in the window, and quit"

    def exports(self) -> str:
        erik, out = self.desk.command, self.out
        erik("print", "--output", out / "sheets.pdf")
        pages = "--saga", out / "saga.html", "--picture", out / "end.png"
        short = "--highlights", "--seconds", "6", "--size", "small", "--clip"
        erik("replay", self.save, *pages, *short, out / "clip.gif")
        signs = {
            "sheets.pdf": b"%PDF",
            "saga.html": b"<html",
            "end.png": b"PNG",
            "clip.gif": b"GIF",
        }
        if shutil.which("ffmpeg") and not self.desk.toolchain.windows:
            erik("replay", self.save, *short, out / "clip.mp4")
            signs["clip.mp4"] = b"ftyp"
        for name, sign in signs.items():
            content = Path(shutil.copy(out / name, self.pictures)).read_bytes()
            _expect(sign in content[:200] and len(content) > 10_000, f"a whole {name}")
        return f"wrote {', '.join(signs)}"

    def dropped_files(self) -> str:
        kinds = {"save": "*.erik", "feud": "*.feud", "map": "*.tmx", "roster": "*.xlsx"}
        for kind, pattern in kinds.items():
            with self.desk.started(self._only(pattern)):
                self._left_title(f"dropped-{kind}")
        return f"opened a dropped {', '.join(kinds)}"

    def _close_box(self, name: str, logged: str) -> None:
        desk = self.desk
        box = desk.box()
        time.sleep(2)
        desk.picture(box, self.pictures / f"{name}.png")
        _expect(logged in desk.log, f"{logged!r} in the log, which has: {desk.log}")
        (desk.home / "erik.log").replace(self.pictures / f"{name}.log")
        desk.press(box, "Return")

    def refusal(self) -> str:
        with self.desk.started(self.out / "gone.erik") as game:
            self._close_box("refusal", "there is no such file")
            until("the box to close", lambda: game.poll() is not None)
        return "a missing file got a message box and a line in the log"

    def crash(self) -> str:
        """The rules' pages are taken out of the build in mid-battle, and then asked for."""
        desk, pages = self.desk, self.desk.folder / "_internal" / "game" / "assets" / "rules"
        earlier = self._autosaves()
        with desk.started("play", "--seed", "4242") as game:
            self._shown()
            (left,) = until("an autosave", lambda: self._autosaves() - earlier)
            aside = pages.rename(pages.with_name("aside"))
            desk.press(desk.window(), "F1")
            self._close_box("crash", "Traceback")
            until("the box to close", lambda: game.poll() is not None)
            aside.rename(pages)
        with desk.started():
            self._shown("title-after-crash")
            desk.press(desk.window(), "c")
            (resumed,) = until("Continue", lambda: self._autosaves() - earlier - {left})
            self._left_title("continued")
        _expect(json.loads(desk.command("check", resumed, "--json"))["seed"] == 4242, "that battle")
        return "a crash in play got a message box and a log, and Continue had the battle"
