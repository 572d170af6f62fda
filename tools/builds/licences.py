"""Gathering the licence of everything in a build. A part with no known licence stops the build."""

import ast
import json
import re
import shutil
from collections.abc import Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

from tools.builds.toolchain import CACHE, PROJECT, Refused, Toolchain, conda_packages, unless_cached

# Each native library, by the start of its file's name, with the folder that has its licence.
LIBRARIES = {
    "python": "python",
    "bz2": "bzip2",
    "ffi": "libffi",
    "expat": "libexpat",
    "lzma": "liblzma",
    "uuid": "libuuid",
    "crypto|ssl": "openssl",
    r"z(lib)?\b": "libzlib",
    "vcruntime|msvcp": "vc14_runtime",
    "scipy_openblas|gfortran|quadmath": "numpy",
    "avif|brotli|freetype|harfbuzz|jpeg|lcms2|openjp2|png16": "pillow",
    "sharpyuv|tiff|webp|xau|xcb|zstd": "pillow",
    "sdl2_image": "sdl2_image",
    "sdl2_mixer": "sdl2_mixer",
    "sdl2_ttf": "sdl2_ttf",
    "sdl2": "sdl2",
    "asound": "alsa-lib",
    "flac": "libflac",
    "fluidsynth": "fluidsynth",
    "mpg123": "mpg123",
    "ogg": "libogg",
    "opusfile": "opusfile",
    "opus": "libopus",
    "sndfile": "libsndfile",
    "vorbis": "libvorbis",
    "wavpack|xmp": "",  # told in notices.txt
}
# pygame-ce's wheels leave out their libraries' licences, so these packages are fetched for theirs.
_FOR_LICENCES = (
    *("sdl2", "sdl2_image", "sdl2_mixer", "sdl2_ttf", "sdl2_gfx", "alsa-lib", "libflac"),
    *("fluidsynth", "mpg123", "libogg", "opusfile", "libopus", "libsndfile", "libvorbis"),
    "readline",  # only for its copy of the GPL
)
_LICENCE_FILE = re.compile(r"licen[cs]e|^copying|^notice|^lgpl|\.cyclonedx\.json$", re.IGNORECASE)


def write(toolchain: Toolchain, build: Path, analysis: Path) -> None:
    """Fill the build's licences folder. `analysis` is PyInstaller's working folder."""
    out = build / "licences"
    out.mkdir()
    index = ["PYTHON PACKAGES, each with a folder of its name"]
    for package in _packages(toolchain, build, analysis):
        name = package.name.lower().replace("_", "-")
        if name == PROJECT["name"]:
            continue
        files = [it for it in package.files or () if _LICENCE_FILE.search(it.name)]
        files = [it for it in files if it.suffix not in (".py", ".pyc")]
        if not files:
            raise Refused(f"{name} is in the build, but has no licence file")
        for file in files:
            inside = [part for part in file.parts[1:] if part != "licenses"]
            _copy(Path(file.locate()), out / name / "-".join(inside[-3:]))
        index.append(f"{name} {package.version}")

    with unless_cached(fetched := CACHE / "licences", _FOR_LICENCES) as stale:
        if stale:
            conda_packages(fetched, "linux-64", "--no-deps", *_FOR_LICENCES)
    texts = _conda_licences(toolchain.prefix) | _conda_licences(fetched)
    _copy(texts["readline"] / "COPYING", out / "GPL-3.txt")
    _copy(texts["openssl"] / "LICENSE.txt", out / "Apache-2.0.txt")
    libraries = {path.name: folder_for(path.name) for path in native_libraries(build)}
    for name in {"sdl2_gfx", *libraries.values()} - {""}:
        if not (out / name).exists():
            shutil.copytree(texts[name], out / name)
    index += ["", "NATIVE LIBRARIES, and where each one's licence is"]
    index += [f"{file}: {name or 'above'}" for file, name in sorted(libraries.items())]
    notices = Path(__file__).with_name("notices.txt").read_text(encoding="utf-8")
    (out / "READ-ME.txt").write_text("\n".join([notices, *index, ""]), encoding="utf-8")


def native_libraries(build: Path) -> Iterator[Path]:
    """Those that are not Python's extension modules, which their packages' licences cover."""
    for path in build.rglob("*"):
        if re.fullmatch(r"(?i).*\.dll|lib.*\.so[.\d]*", path.name):
            yield path


def folder_for(library: str) -> str:
    """
    >>> folder_for("libSDL2_ttf-2-284e37d6.0.so.0.2500.0"), folder_for("SDL2.dll")
    ('sdl2_ttf', 'sdl2')
    """
    for start, folder in LIBRARIES.items():
        if re.match(f"(lib)?({start})", library, re.IGNORECASE):
            return folder
    raise Refused(f"{library} is in the build, but tools/builds/licences.py has no licence for it")


def _packages(toolchain: Toolchain, build: Path, analysis: Path) -> Iterator[Distribution]:
    """The installed packages of which the build has any part."""
    _, modules = ast.literal_eval((analysis / "PYZ-00.toc").read_text(encoding="utf-8"))
    bundled = {name.split(".")[0] for name, *_ in modules}
    bundled |= {path.name.split(".")[0] for path in (build / "_internal").iterdir()}
    bundled |= {"PyInstaller", "_pyinstaller_hooks_contrib"}  # they start the program
    for package in sorted(distributions(path=[str(toolchain.packages)]), key=lambda it: it.name):
        if bundled & {file.parts[0].split(".")[0] for file in package.files or ()} - {""}:
            yield package


def _conda_licences(prefix: Path) -> dict[str, Path]:
    records = (json.loads(path.read_bytes()) for path in (prefix / "conda-meta").glob("*.json"))
    found = {it["name"]: Path(it["extracted_package_dir"], "info", "licenses") for it in records}
    if not all(folder.parent.is_dir() for folder in found.values()):
        raise Refused(f"micromamba's cache has lost the licences. Delete {prefix} and build again")
    return found


def _copy(file: Path, to: Path) -> None:
    to.parent.mkdir(exist_ok=True)
    shutil.copyfile(file, to)
