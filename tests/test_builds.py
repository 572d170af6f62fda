"""The build script's refusals. `tools/build check` plays the builds themselves."""

import random
import shutil

import pytest

from tools.builds import archive, licences, toolchain
from tools.builds.toolchain import Refused


@pytest.mark.parametrize("name", ["erik-1.1.0-windows.zip", "erik-1.1.0-linux.tar.gz"])
def test_an_archive_is_one_folder_and_is_refused_past_the_limit(tmp_path, monkeypatch, name):
    monkeypatch.setattr(archive, "MOST_BYTES", 5000)
    (folder := tmp_path / "erik-1.1.0").mkdir()
    (folder / "erik").write_bytes(random.Random(1).randbytes(6000))
    with pytest.raises(Refused, match="the limit is"):
        archive.pack(folder, packed := tmp_path / "dist" / name)
    assert not packed.exists()
    (folder / "erik").write_bytes(b"small")
    archive.pack(folder, packed)
    shutil.unpack_archive(packed, tmp_path / "out")
    assert (tmp_path / "out" / "erik-1.1.0" / "erik").read_bytes() == b"small"


def test_every_missing_tool_is_named_with_its_cure(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(Refused, match=r"(?s)micromamba.*apt install wine"):
        toolchain.require("micromamba", "wine")


@pytest.mark.parametrize("library", ["libreadline.so.8", "zmq.dll"])
def test_a_library_with_no_known_licence_is_refused(library):
    with pytest.raises(Refused, match=library):
        licences.folder_for(library)


def test_the_glibc_needed_is_the_newest_by_number(tmp_path):
    (tmp_path / "erik").write_bytes(b"\0GLIBC_2.9\0")
    (tmp_path / "libx.so.1").write_bytes(b"\0GLIBC_2.2.5\0GLIBC_2.27\0")
    assert archive.glibc_needed(tmp_path) == "2.27"


def test_a_cache_that_was_half_made_is_made_again(tmp_path):
    folder, stale = tmp_path / "python", []
    with pytest.raises(Refused), toolchain.unless_cached(folder, "3.11"):
        folder.mkdir()
        raise Refused
    for recipe in ("3.11", "3.11", "3.12"):
        with toolchain.unless_cached(folder, recipe) as must:
            stale.append(must)
            folder.mkdir(exist_ok=True)
    assert stale == [True, False, True]
