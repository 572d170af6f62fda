"""The command on machines with old code pages, full disks and impatient players."""

import os
import subprocess
import sys
from pathlib import Path

import platformdirs
import pytest

from game import places

ROOT = Path(__file__).parents[2]


def run(*arguments, before="", stdout=subprocess.PIPE, **environment):
    code = f"{before}\nfrom game.cli import main\nmain()"
    return subprocess.run(
        [sys.executable, "-c", code, *arguments],
        stdout=stdout,
        stderr=subprocess.PIPE,
        env=os.environ | environment,
        cwd=ROOT,
    )


def test_letters_that_the_code_page_lacks_are_spelt_plainly(tmp_path):
    (band := tmp_path / "band.csv").write_text("name,kit\nBjörn Олег d6−2,axe", encoding="utf-8")
    done = run("check", str(band), PYTHONIOENCODING="cp1252")
    assert "Björn Oleg d6-2" in done.stdout.decode("cp1252")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a full device")
@pytest.mark.parametrize("command", ["list", "--help"])
def test_a_full_device_is_one_line(command):
    with Path("/dev/full").open("wb") as full:
        done = run(command, stdout=full)
    assert (done.returncode, done.stderr) == (1, b"erik: No space left on device\n")


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe in its own way")
def test_a_closed_pipe_is_silent():
    reader, writer = os.pipe()
    os.close(reader)
    done = run("list", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no limit on a file's size")
def test_a_write_that_runs_out_of_room_leaves_nothing(tmp_path):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))"
    out = tmp_path / "out" / "rules.pdf"
    done = run(
        "print", "--only", "rules", "--output", str(out), before=limit, PYTHONDONTWRITEBYTECODE="1"
    )
    assert (done.returncode, list(out.parent.iterdir())) == (2, [])
    assert b"could not be written" in done.stderr and b"Traceback" not in done.stderr


@pytest.mark.parametrize("module", ["click", "msgspec"])
def test_ctrl_c_during_an_import_is_silent(module):
    interrupt = f"""import sys
def hook(event, details):
    if event == "import" and details[0] == {module!r}:
        raise KeyboardInterrupt
sys.addaudithook(hook)"""
    done = run("list", before=interrupt)
    assert (done.returncode, done.stderr.strip()) == (130, b"")


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege on Windows")
def test_the_players_folder_is_made_and_then_named_where_it_really_is(tmp_path, monkeypatch):
    (real := tmp_path / "real").mkdir()
    (link := tmp_path / "link").symlink_to(real)
    monkeypatch.delenv("ERIK_HOME")
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: link / "erik")
    assert places.home() == real.resolve() / "erik"
    assert places.home().is_dir()
