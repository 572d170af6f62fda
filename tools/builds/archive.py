"""Making one system's archive."""

import re
import shutil
import tarfile
from pathlib import Path

from tools.builds import licences
from tools.builds.toolchain import PROJECT, Refused, Toolchain

MOST_BYTES = 80_000_000
_HERE = Path(__file__).parent


def build(toolchain: Toolchain) -> None:
    toolchain.prepare()
    toolchain.archive.unlink(missing_ok=True)  # so that a failed build leaves no older one to check
    work = toolchain.folder / "work"
    if work.exists():
        shutil.rmtree(work)
    work.mkdir()
    for name in ("launch.py", "erik.spec"):
        shutil.copy(_HERE / name, work)  # left here, they would lead PyInstaller to the checkout
    toolchain.python(_HERE / "paint_icon.py", cwd=work, what="Painting the icon")
    freeze = "-m", "PyInstaller", "--log-level", "WARN", "erik.spec"
    toolchain.python(*freeze, cwd=work, what="Freezing the game")
    folder = (work / "dist" / "erik").rename(work / f"erik-{PROJECT['version']}")
    _finish(toolchain, folder, work)


def _finish(toolchain: Toolchain, folder: Path, work: Path) -> None:
    """Add what a player reads, and pack the folder."""
    licences.write(toolchain, folder, work / "build" / "erik")
    if not toolchain.windows:
        shutil.copy(work / "erik.png", folder)
        shutil.copy(_HERE / "add-to-menu.sh", folder)
    read_me = (_HERE / f"read-me-{toolchain.system}.txt").read_text(encoding="utf-8")
    read_me = read_me.format(version=PROJECT["version"], glibc=glibc_needed(folder))
    line_end = "\r\n" if toolchain.windows else "\n"
    (folder / "READ-ME.txt").write_text(read_me, encoding="utf-8", newline=line_end)
    pack(folder, toolchain.archive)
    print(f"\n{read_me[read_me.index('WHAT THIS BUILD LACKS') :]}")
    print(f"Wrote {toolchain.archive}: {toolchain.archive.stat().st_size / 1e6:.1f} MB")


def glibc_needed(folder: Path) -> str:
    """The newest version of the C library that any of the programs and libraries asks for."""
    binaries = (path for path in folder.rglob("*") if ".so" in path.name or path.name == "erik")
    found = (re.findall(rb"\0GLIBC_2\.(\d+)", path.read_bytes()) for path in binaries)
    return f"2.{max((int(minor) for minors in found for minor in minors), default=0)}"


def pack(folder: Path, archive: Path) -> None:
    draft = folder.with_name(archive.name)
    if archive.suffix == ".zip":
        shutil.make_archive(str(draft.with_suffix("")), "zip", folder.parent, folder.name)
    else:
        with tarfile.open(draft, "w:gz", compresslevel=6) as tar:
            tar.add(folder, folder.name, filter=_unowned)
    if (size := draft.stat().st_size) > MOST_BYTES:
        raise Refused(f"{draft} is {size / 1e6:.1f} MB, and the limit is {MOST_BYTES / 1e6:g}")
    archive.parent.mkdir(exist_ok=True)
    shutil.move(draft, archive)


def _unowned(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
    return entry
