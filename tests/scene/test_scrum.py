"""A scrum can be read: 200 positions from the middle of battles, in every rule set."""

from functools import cache
from itertools import combinations, cycle
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace
from pygame import Rect, Surface, Vector2
from pygame.surfarray import array3d, array_alpha

from game.analysis.simulation import play_out
from game.art.studio import Studio
from game.core.battle import Loot
from game.core.contact import engaged, in_contact
from game.core.model import Model
from game.files.scenarios import load_setup
from game.saga import tell
from game.scene.battle_scene import Scene
from game.scene.board.annotations import Annotations
from game.scene.board.camera import Camera
from game.scene.board.framing import for_watching, framing
from game.scene.board.heads import head_of
from game.scene.board.marks import Marks
from game.scene.board.recap import recap_for
from game.scene.frame import Frame
from game.scene.layout import Layout
from tests.scene.fights import STUDIO, duel

BATTLES = [
    ("the-ford", "erik"),
    ("shield-wall", "erik"),
    ("riders-at-the-wall", "erik"),
    ("beach-raid", "erik"),
    ("the-mead-hall", "vikings"),
    ("the-ford", "vikings"),
    ("a-meeting-in-the-snow", "ice"),
    ("the-bridge", "ice"),
]
EACH = 25
WINDOWS = [((1920, 1080), 1), ((1024, 768), 0.71)]


class Obstructive(Studio):
    """Real sculpts, but few: each man has what hides the most, a spear, a shield and a banner."""

    def __init__(self):
        super().__init__(bakes=False)
        self._baker = Studio(blocking=True)

    def man(self, model, pose, facing, ppi):
        kit = {"weapon": "spear", "shield": "held", "signs": ("leader",)}
        like = Model(0, "Ulf", model.radius, model.body, mount=model.mount, **kit)
        return self._baker.man(like, pose, facing, 56).scaled(ppi / 56)


OBSTRUCTIVE = Obstructive()


@pytest.fixture
def drawn(monkeypatch):
    """What each drawing of the board put over the figures."""
    found, draw = [], Annotations.draw
    monkeypatch.setattr(Annotations, "draw", lambda self: (found.append(self), draw(self)))
    return found


@cache
def positions(scenario, rules):
    """Moments at which several men are in contact, each with the events before it."""
    moments = {}
    for seed in range(20):
        match = play_out(load_setup(scenario, rules=rules), ("thrall", "thrall"), seed)
        lines = tell(match.events)
        for told, event in enumerate(match.events, 1):
            battle = event.after
            key = tuple((figure.at, figure.fate) for figure in battle.figures)
            if key not in moments and sum(engaged(battle, f) for f in battle.fighters(0)) > 1:
                moments[key] = match.rules, battle, match.events[:told], lines
        if len(moments) >= EACH:
            break
    return Random(1).sample(list(moments.values()), EACH)


def draw_crowded(rules, battle, events, lines, size, scale, whole):
    """With all that can be written on the board at once."""
    view = Rect((0, 0), Layout.of(size, scale).view.size)
    points = () if whole else for_watching(battle, events, len(events)).needed
    side, surface = battle.turn, Surface(view.size, 0, 32)
    own = [figure.id for figure in battle.fighters(side)]
    marks = Marks(
        selected=own[0],
        ready={number: '2"' if number % 3 else "" for number in own},
        targets=frozenset(figure.id for figure in battle.fighters(1 - side)),
        names=True,
        recap=recap_for(side, events, lines),
    )
    camera = framing(battle.setup.board, view, points)
    Scene(rules, OBSTRUCTIVE).draw_board(surface, camera, Frame.of(battle), marks, scale)
    return surface


def share_of_head_seen(surface, picture, place, head):
    """How much of the head on the screen has the very pixels of the man's own picture."""
    area = head.clip(place).clip(surface.get_rect())
    own = picture.subsurface(area.move(-place.x, -place.y))
    x, y = np.ogrid[area.left : area.right, area.top : area.bottom]
    oval = np.hypot((x + 0.5 - head.centerx) / head.w, (y + 0.5 - head.centery) / head.h) < 0.47
    solid = oval & (array_alpha(own) > 250)
    same = abs(array3d(own).astype(int) - array3d(surface.subsurface(area))).max(2) < 12
    assert solid.sum() > oval.sum() / 5
    return same[solid].mean()


@pytest.mark.parametrize(("scenario", "rules"), BATTLES)
def test_no_head_is_lost_and_every_tag_is_plainly_its_owners(scenario, rules, drawn):
    views = cycle([(*window, whole) for window in WINDOWS for whole in (False, True)])
    for position, view in zip(positions(scenario, rules), views, strict=False):
        surface, battle = draw_crowded(*position, *view), position[1]
        men, plan = drawn[-1].men, drawn[-1].plan
        camera, badges = men.camera, plan.crowd.badges
        on_table = [figure for figure in battle.figures if figure.on_table]
        in_sight = [f for f in on_table if camera.view.collidepoint(camera.to_pixel(f.at))]
        tags = [tag for tag in plan.labels.tags if tag.of is not None]
        plates = [tag.rect for tag in plan.labels.tags] + [rect for rect, _ in badges.values()]
        assert badges.keys() == {figure.id for figure in in_sight}
        assert not any(a.colliderect(b) for a, b in combinations(plates, 2))

        for figure in in_sight:
            base = camera.to_pixel(figure.at)
            assert any(tag.of == base and tag.words in figure.name for tag in tags)
            head = head_of(camera, base, men.cast[figure.id].model)
            if figure.fate != "senseless" and camera.view.contains(head):
                assert head.collidelist(plates) < 0
                assert share_of_head_seen(surface, *men.drawn[figure.id], head) > 0.97

        bodies = {f.at: camera.to_pixel((f.at[0], f.at[1] - 24)) for f in on_table}
        owned = [(tag.rect, tag.pin, camera.to_board(tag.of)) for tag in tags]
        owned += [(*badge, battle.figures[number].at) for number, badge in badges.items()]
        for rect, pin, owner in owned:
            men_there = {owner: camera.to_pixel(owner)} | bodies  # he may lie dead
            spot = Vector2(rect.center) if pin is None else pin
            assert min(men_there, key=lambda at: spot.distance_to(men_there[at])) == owner

        touching = {
            (red.id, blue.id)
            for red in battle.fighters(0)
            for blue in battle.fighters(1)
            if in_contact(battle, red, blue)
        }
        assert {link.men for link in plan.crowd.links} == touching


@pytest.mark.parametrize(
    ("body", "mount"),
    [("man", ""), ("dwarf", ""), ("half-giant", ""), ("man", "horse"), ("man", "sled")],
)
def test_a_head_is_where_the_sculpt_has_it(body, mount):
    """A change of helmet changes the picture there, and hardly anywhere else."""
    man = Model(0, "Ulf", 55 if mount else 40, body, mount=mount)
    studio, base = Studio(blocking=True), Vector2(100, 130)
    pictures = [Surface((200, 200)), Surface((200, 200))]
    for picture, headgear in zip(pictures, ("leather-cap", "metal-cap"), strict=True):
        studio.figure(replace(man, headgear=headgear), "stand", 1, 56).draw(picture, base)
    changed = np.argwhere(abs(array3d(pictures[0]).astype(int) - array3d(pictures[1])).max(2) > 40)
    head = head_of(Camera(duel().match.battle.setup.board, Rect(), 56, (0, 0)), base, man)
    assert head.inflate(0, 2).collidepoint(changed.mean(0))


def picture_of(match, battle):
    surface = Surface((960, 960), 0, 32)
    camera = Camera.fit(battle.setup.board, surface.get_rect())
    Scene(match.rules, STUDIO).draw_board(surface, camera, Frame.of(battle))
    return surface


def test_a_man_who_carries_loot_is_tagged(drawn):
    match = duel().match
    picture_of(match, replace(match.battle, loot=(Loot(0, (0, 0), carrier=1),)))
    [tag] = drawn[0].plan.labels.tags
    assert (tag.words, tag.of) == ("Loot", drawn[0].men.bases[1])


@pytest.mark.parametrize(("left", "colour"), [(7, (166, 208, 128)), (2, (255, 84, 60))])
def test_a_hurt_mans_badge_has_a_bar_as_long_as_his_strength(left, colour, drawn):
    match = duel().match
    man = match.battle.figures[1]
    hurt = replace(man, profile=replace(man.profile, lost=8 - left))
    surface = picture_of(match, match.battle.with_figure(hurt))
    whole, badge = (drawn[0].plan.crowd.badges[number].rect for number in (0, 1))
    lit = (array3d(surface.subsurface(badge)) == colour).all(2).any(1).sum()
    assert lit == pytest.approx((badge.width - 4) * left / 8, abs=1)
    assert whole.height < badge.height
