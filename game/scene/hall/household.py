"""The men of a feud's houses, as a picture needs them."""

from collections.abc import Container, Sequence

from msgspec.structs import replace

from game import campaign
from game.campaign.state import Entry, Feud, Man
from game.core.battle import NOBODY
from game.core.board import Board
from game.core.deployment import muster
from game.core.model import bloodless
from game.core.record import Record
from game.core.setup import Setup, Side
from game.rules import rule_set
from game.scene.hall.picture import Doing, Guest
from game.scene.shown_figure import ShownFigure

AT_THE_THING = 4  # how many of each house are shown there
_SIGNS = {"hand": "lost-hand", "eye": "lost-eye", "face": "disfigured"}
_CHEERED = ("rank", "top-rank", "nickname", "revenge", "man-of-the-day", "blood-will-out", "heir")


def shown_man(feud: Feud, man: Man, blood: bool = True) -> ShownFigure:
    """In his house's colours and today's kit. A rule set describes only figures in a battle."""
    rules, recruit = rule_set(feud.rules), campaign.recruit(feud, man)
    first, second = (Side("", (replace(recruit, at=(at, at)),)) for at in (300, 900))
    battle = muster(rules, Setup("", rules.name, Board(), (first, second)), 0)
    figure = replace(battle.figures[man.house], leader=man.id == feud.houses[man.house].chief)
    shown = ShownFigure.of(rules, battle, figure)
    signs = [*shown.model.signs, *(_SIGNS[maiming] for maiming in man.maimings)]
    if is_laid_up(feud, man):
        signs += ["wounded", "leg-wound"]
    elif man.scars:
        signs += ["arm-wound", "wounded"][: man.scars]
    model = replace(shown.model, signs=tuple(dict.fromkeys(signs)))
    fresh = blood and is_laid_up(feud, man)
    return shown._replace(model=model if fresh else bloodless(model))


def is_laid_up(feud: Feud, man: Man) -> bool:
    return man.back_for > feud.number


def won_last(feud: Feud, house: int) -> bool | None:
    """Whether a house won the latest battle. None if it was drawn, or the house was not in it."""
    if not feud.battles or (last := feud.battles[-1]).winner is None:
        return None
    if last.card.kind == "venture" and last.card.house != house:
        return None
    return (last.winner == 0) == (last.card.house == house)


def doing(feud: Feud, man: Man, news: Sequence[Entry] = ()) -> Doing:
    if is_laid_up(feud, man):
        return "rest"
    if any(entry.man == man.id and entry.kind in _CHEERED for entry in news):
        return "cheer"
    if any(entry.kind == "feast" and entry.house == man.house for entry in news):
        return "drink"
    won = won_last(feud, man.house)
    if won is not None and (man.id + feud.number) % 2:
        return "drink" if won else "sulk"
    return "cheer" if won and man.id % 3 == 0 else "stand"


def in_their_places(feud: Feud, house: int) -> list[Man]:
    """The chief is nearest the fire. Nobody else moves when ranks change."""
    return sorted(feud.roster(house), key=lambda man: (man.id != feud.houses[house].chief, man.id))


def guests_of(feud: Feud, house: int) -> list[Guest]:
    men = in_their_places(feud, house)
    return [Guest(shown_man(feud, man).model, doing(feud, man)) for man in men]


def dead_of(feud: Feud, house: int) -> list[Man]:
    return [man for man in feud.men if man.house == house and man.fate == "dead"]


def as_they_fought(
    feud: Feud, house: int, number: int, record: Record | None, but: Container[int] = ()
) -> list[Guest]:
    """Those of a house who were in one battle, as they were armed that day."""
    if record is None:
        return []
    rules, battle, (first, second) = (
        rule_set(feud.rules),
        record.start,
        feud.battles[number - 1].card.seated.men,
    )
    return [
        Guest(replace(rules.model(battle, figure), side=house))
        for man, figure in zip(first + second, battle.figures, strict=False)
        if man != NOBODY and man not in but and feud.men[man].house == house
    ]


def litigants(
    feud: Feud, clash: int, record: Record | None
) -> tuple[list[Guest], list[Guest]] | None:
    """The foremost of each house in a clash, but for those whom it killed."""
    killed = {
        it.man for it in feud.ledger if it.battle == clash and it.kind.startswith(("dead", "dies"))
    }
    first, second = (
        as_they_fought(feud, house, clash, record, killed)[:AT_THE_THING] for house in (0, 1)
    )
    if not (first and second):
        return None
    for men in (first, second):
        men[0] = men[0]._replace(doing="argue")
    return first, second
