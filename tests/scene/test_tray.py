import pytest
from msgspec.structs import replace
from pygame import Rect, Surface

from game.core.dice import Roll
from game.scene.drawing import text
from game.scene.drawing.canvas import Canvas
from game.scene.frame import Tray
from game.scene.panels.tray import draw_tray
from tests.scene.fights import STUDIO, fought


@pytest.mark.parametrize(
    ("why", "label"),
    [
        ("attack", "Attack 7"),
        ("morale", "Morale 7"),
        ("damage", "Damage"),
        ("rating", "Rating"),
        ("hit-points", "Hit points"),
    ],
)
def test_dice_are_totalled_only_where_the_rules_add_them_up(why, label):
    event = replace(fought().events[-1], rolls=(Roll(6, (4, 3), why, 0, 0),))
    with text.audit() as seen:
        draw_tray(Canvas(Surface((440, 150)), 1, STUDIO), Rect(0, 0, 440, 150), Tray((event,)))
    assert label in seen.words
