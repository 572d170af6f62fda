# PyInstaller's recipe. It is run in a folder that holds erik.ico and launch.py.

import re
import sys
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

WINDOWS = sys.platform == "win32"
WITH_DATA = ("game", "anyascii", "chardet", "fpdf", "fontpkg_acme", "fontpkg_atkinson_hyperlegible")
UNUSED = """
    tkinter _tkinter readline curses sqlite3 setuptools pkg_resources pytest hypothesis
    PIL.ImageTk PIL._imagingtk zstandard._cffi zstandard.backend_cffi pygame.midi pygame.pypm
""".split()
# Every desktop has its own of these, and a copy would clash with its drivers. MIDI is not used.
LEFT_OUT = r"libstdc\+\+|libgcc_s|api-ms-win-|ucrtbase|portmidi"

# Screens, commands and painters are imported by name, so every module of the game is listed.
game = Path(find_spec("game").origin).parent
modules = [
    ".".join(path.relative_to(game.parent).with_suffix("").parts).removesuffix(".__init__")
    for path in game.rglob("*.py")
]
datas = [file for package in WITH_DATA for file in collect_data_files(package)]

found = Analysis(
    ["launch.py"],
    hiddenimports=[*modules, *collect_submodules("chardet"), "anyascii._data"],
    datas=datas + copy_metadata("erik-skirmish"),
    excludes=UNUSED,
    module_collection_mode={
        "game.art": "pyz+py",  # the art's cache is named by a hash of this source
        # The LGPL asks that a user can replace these.
        **dict.fromkeys(("pygame", "fpdf", "pytmx"), "pyc"),
    },
)
binaries = [it for it in found.binaries if not re.match(LEFT_OUT, Path(it[0]).name)]
# pip notes in one file where the game was installed from.
datas = [it for it in found.datas if Path(it[0]).name != "direct_url.json"]

code = PYZ(found.pure)
consoles = {"erik": False, "erik-cli": True} if WINDOWS else {"erik": True}
icon = str(Path("erik.ico").absolute()) if WINDOWS else None
programs = [
    EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)
    for name, console in consoles.items()
]
COLLECT(*programs, binaries, datas, name="erik", upx=False)
