"""Mustering a battle and setting the figures out."""

from functools import cache, lru_cache

from msgspec.structs import replace

from game.core.actions import Action, Aim
from game.core.battle import AnyBattle, Battle, Figure, P, Step
from game.core.board import Board, Path, Point, first_copy
from game.core.dice import Generator
from game.core.errors import BadInput
from game.core.geometry import bounds, distance, heading, holds, middle
from game.core.ground import ground_of
from game.core.live_table import LiveTable
from game.core.movement import standing_refusal
from game.core.questions import DONE, Choice, Question
from game.core.ruleset import RuleSet
from game.core.setup import MOST_FIGURES, Setup
from game.core.table import SetupTable
from game.core.victory import lay_out_loot

_LATTICE = 10
_SPACING = 45
DEPLOYMENT = (Step("deploy", (0,)), Step("deploy", (1,)))


def muster(rules: RuleSet[P], setup: Setup, seed: int) -> Battle[P]:
    """A battle ready to begin: ratings rolled, and both sides in their line-up."""
    switches = rules.settle_switches(setup.switches)
    setup = replace(setup, board=first_copy(setup.board), switches=switches)
    figures: list[Figure[P]] = []
    for side in (0, 1):
        figures += _enlist(rules, setup, side, seed, len(figures))
    battle = Battle(setup, tuple(figures), rules.opening, loot=lay_out_loot(setup))
    return line_up(battle)


def _enlist(
    rules: RuleSet[P], setup: Setup, side: int, seed: int, first_id: int
) -> list[Figure[P]]:
    band = setup.sides[side]
    if not 1 <= len(band.recruits) <= MOST_FIGURES:
        raise BadInput(f"{band.name}: a side has 1 to {MOST_FIGURES} figures (T1)")
    table = SetupTable(Generator(f"{seed} muster {0 if setup.same_rolls else side}").throw)
    figures: list[Figure[P]] = []
    faults: list[str] = []
    for number, recruit in enumerate(band.recruits, first_id):
        try:
            kit = rules.kit_of(recruit)
            profile = rules.enlist(table, kit, setup.switches)
        except BadInput as bad:
            faults += bad.within(f"{band.name}, {recruit.name}").faults
            continue
        if recruit.strength is not None:
            profile = rules.with_strength(profile, recruit.strength)
        radius = kit.radius or rules.radius(profile)
        figures.append(
            Figure(number, side, recruit.name, (0, 0), radius, profile, kit.leader, recruit.fate)
        )
    if faults:
        raise BadInput(*faults)
    leader = next((figure for figure in figures if figure.leader), figures[0])
    return [replace(figure, leader=figure is leader) for figure in figures]


def zone(battle: AnyBattle, side: int) -> Path:
    """A side's set-up zone, which a rule may have shifted."""
    dx, dy = battle.marks.get(f"zone-x-{side}", 0), battle.marks.get(f"zone-y-{side}", 0)
    return tuple((x + dx, y + dy) for x, y in battle.setup.board.zone(side))


def line_up(battle: Battle[P]) -> Battle[P]:
    """Stand each side along the front of its zone, the first figures in the middle."""
    fixed = [(f, at) for f in battle.figures if (at := battle.recruit(f).at)]
    taken = [(at, figure.radius) for figure, at in fixed if figure.on_table]
    for figure, at in fixed:
        battle = battle.with_figure(replace(figure, at=at))
    for side in (0, 1):
        free = [figure for figure in battle.side(side) if not battle.recruit(figure).at]
        radii = tuple(figure.radius for figure in free)
        facing = middle(zone(battle, 1 - side))
        spots = _ranks(battle.setup.board, zone(battle, side), facing, radii, tuple(taken))
        if len(spots) < len(free):
            name = battle.setup.sides[side].name
            raise BadInput(
                f"{name}: the set-up zone holds only {len(spots)} of {len(free)} figures"
            )
        for figure, at in zip(free, spots, strict=True):
            battle = battle.with_figure(replace(figure, at=at))
        taken += zip(spots, radii, strict=True)
    for figure, at in fixed:
        if figure.on_table and (refusal := standing_refusal(battle, figure, at)):
            raise BadInput(f"{figure.name} cannot stand where the scenario puts him. {refusal}")
    return battle


def _lattice(area: Path) -> list[Point]:
    left, top, right, bottom = bounds(area)
    step = _LATTICE * max(1, (right - left) * (bottom - top) // 1_500_000 + 1)
    x, y = middle(area)
    across, down = (right - x) // step, (bottom - y) // step
    return [
        (x + i * step, y + j * step)
        for j in range(-down, down + 1)
        for i in range(-across, across + 1)
    ]


@lru_cache(maxsize=64)
def _ranks(
    board: Board,
    area: Path,
    facing: Point,
    radii: tuple[int, ...],
    taken: tuple[tuple[Point, int], ...],
) -> tuple[Point, ...]:
    """Spots for as many of the bases as fit: spaced out if there is room, else packed tight."""
    centre = middle(area)
    fx, fy = heading(centre, facing)
    # An even rank has nobody in its very middle.
    off_centre = 0 if len(radii) % 2 or not radii else radii[0] + _SPACING // 2

    def ahead(p: Point) -> float:
        return (p[0] - centre[0]) * fx + (p[1] - centre[1]) * fy

    def aside(p: Point) -> float:
        return (p[1] - centre[1]) * fx - (p[0] - centre[0]) * fy - off_centre

    @cache
    def fits(p: Point, radius: int) -> bool:
        return holds(area, p, radius) and ground_of(board).fits(p, radius)

    in_rows = _lattice(area)
    front_first = sorted(in_rows, key=lambda p: (abs(aside(p)) - 6 * ahead(p), aside(p)))
    spots: list[Point] = []
    for spacing, lattice in ((_SPACING, front_first), (0, in_rows)):
        spots, placed = [], list(taken)
        for radius in radii:
            room = (p for p in lattice if fits(p, radius))
            clear = (
                p for p in room if all(distance(p, q) >= radius + r + spacing for q, r in placed)
            )
            if (spot := next(clear, None)) is None:
                break
            spots.append(spot)
            placed.append((spot, radius))
        else:
            break
    return tuple(spots)


class Place(Action[P]):
    verb, label, rule, aim = "place", "Place", "T2", Aim.ZONE
    effect = "Stand him anywhere in his side's set-up zone."
    cost = "Nothing."

    def fault(self, battle: Battle[P], choice: Choice) -> str:
        figure = battle.figures[choice.figure]
        if len(choice.path) != 1 or not holds(
            zone(battle, figure.side), choice.path[0], figure.radius
        ):
            return "His whole base must be inside his side's set-up zone."
        return standing_refusal(battle, figure, choice.path[0])

    def perform(self, live: LiveTable[P], choice: Choice) -> None:
        live.carry(choice.path, "placed", self.rule)


def deploy(live: LiveTable[P], side: int) -> None:
    """The step in which a side changes its line-up, until its player is done."""
    battle = live.battle
    free = tuple(figure.id for figure in battle.fighters(side) if not battle.recruit(figure).at)
    if not free or not battle.setup.deploy:
        return
    choice = live.ask(Question(side, "deploy", "T2", free, ("place",), phase=True))
    if choice.verb != DONE:
        live.push(Step("deploy", (side,)))
        live.perform(choice)
