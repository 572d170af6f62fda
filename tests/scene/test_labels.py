import pytest
from pygame import Rect, Surface, Vector2

from game.art.studio import Studio
from game.core.board import Board
from game.scene.camera import Camera
from game.scene.easel import Easel
from game.scene.labels import Labels


@pytest.mark.parametrize(("neighbour", "tied"), [((600, 600), True), ((100, 100), False)])
def test_a_name_beside_somebody_else_is_tied_to_its_owner(neighbour, tied):
    surface, owner = Surface((960, 960)), Vector2(400, 600)
    camera = Camera.fit(Board(), Rect(0, 0, 960, 960))
    labels = Labels(Easel(surface, 1.0, Studio(bakes=False)), camera, 1.0)
    labels.keep_clear([owner, Vector2(neighbour)])
    labels.tag("Ulf", [Vector2(560, 575)], of=owner)
    assert any(surface.get_at((470, y)).r for y in range(540, 600)) == tied
