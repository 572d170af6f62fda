import os
import tempfile

import pytest
from hypothesis import settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
# What a test module makes as it is imported must not use the player's own folder either.
_EMPTY_HOME = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
os.environ["ERIK_HOME"] = _EMPTY_HOME.name

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has an empty player's folder of its own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("ERIK_HOME", str(folder))
    return folder
