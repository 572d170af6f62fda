import pytest

from game.ui.parts.fairness import BandFairness


@pytest.fixture(autouse=True)
def no_estimate(monkeypatch):
    """The estimate plays hundreds of games in another process, and has tests of its own."""
    monkeypatch.setattr(BandFairness, "_follow", lambda self, setup: None)
