from random import Random

from game.core.geometry import crossing
from game.core.ground import Ground, outline
from tests.large_boards import strewn


def test_sight_is_blocked_by_just_the_edges_that_it_crosses():
    board, chance = strewn(120), Random(1)
    ground, tall = Ground(board), [shape for shape in board.of("impassable") if not shape.low]
    corners = [point for shape in tall for point in shape.points]
    answers = set()
    for _ in range(200):
        a = chance.randrange(3600), chance.randrange(3600)
        b = chance.choice([chance.choice(corners), (a[0], 0), (chance.randrange(3600), 1800)])
        crossed = (s for s in tall if any(crossing(a, b, *e) is not None for e in outline(s)))
        assert ground.screen(a, b) == next(crossed, None)
        answers.add(ground.screen(a, b) is None)
    assert answers == {True, False}
