from pathlib import Path

import pytest
from pygame import SRCALPHA, Surface

from game.scene.drawing import fonts, system_fonts, text
from game.ui.parts.library_picker import sample

NAMES = Path(__file__).parents[1] / "files" / "samples" / "brought" / "names.csv"


@pytest.fixture
def machine(monkeypatch):
    """Gives the machine just these fonts."""

    def forget():
        for cached in (system_fonts.with_letter, fonts.spans):
            cached.cache_clear()
        fonts.take_warnings()

    def install(*files):
        monkeypatch.setattr(system_fonts, "_files", lambda: files)
        monkeypatch.setattr(system_fonts, "_found", [])
        forget()

    yield install
    forget()


def test_a_letter_comes_from_a_font_that_has_it(machine, monkeypatch):
    cyrillic = fonts.file_of("spare")
    machine(fonts.file_of("title"), cyrillic)
    monkeypatch.setitem(fonts._FALLBACKS, "text", ("text",))
    assert fonts.spans("Ulf Жук!", "text") == (("Ulf ", "text"), ("Жук", cyrillic), ("!", "text"))
    assert fonts.warnings_for(["Жук"]) == fonts.take_warnings() == []
    sheet = Surface((300, 60), SRCALPHA)
    line = text.draw(sheet, "Ulf Жук!", (0, 0), text.Style(40))
    assert sheet.get_bounding_rect().right == pytest.approx(line.right, abs=6)


def test_with_no_such_font_the_player_is_warned(machine):
    machine()
    (warning,) = sample("warband", NAMES).warnings
    assert "(CJK, Runic: 太郎次ᚢᛚᚠ)" in warning
    assert fonts.spans("ᚢᛚᚠ", "text") == (("???", "text"),)
    (warning,) = fonts.take_warnings()
    assert "Runic" in warning
    assert fonts.take_warnings() == []


@pytest.mark.parametrize(
    ("words", "face", "printed"),
    [
        ("Blåtand Þórð", "text", ("Blåtand Þórð", "text")),
        ("Ǫrvar", "title", ("O\u0328rvar", "bold")),
        ("−2", "title", ("–2", "title")),
        ("Игорь", "text", ("Игорь", "spare")),
        ("a\0b\tc漢", "bold", ("ab c?", "bold")),
    ],
)
def test_a_letter_that_the_font_lacks_has_a_stand_in(machine, words, face, printed):
    machine()
    assert fonts.spans(words, face) == (printed,)
