import pytest
from msgspec.structs import replace

from game.core.movement import touching_obstacle
from game.ui.parts.battle.routing import Reach
from tests.story import Story, shape, spot


@pytest.mark.parametrize("y", [6.6, 6.61, 6.62, 6.63])
def test_pointing_anywhere_along_a_wall_stands_him_against_it(y):
    wall = shape("obstacle", (1, y), (11, y + 0.03))
    story = Story([("erik=8 mounted", 6, 4)], [("erik=8", 6, 10)], wall)
    reach = Reach(story.battle, story[0], 500)
    for tenth in range(40, 81, 4):
        walked = reach.to_point(spot(tenth / 10, 6.7))
        assert not walked.refusal
        assert touching_obstacle(story.battle, replace(story[0], at=walked.path[-1]))
