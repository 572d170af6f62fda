"""A figure's offers, as buttons."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from pygame import Rect

from game.core.actions import Aim, Explanation
from game.core.questions import Choice
from game.files.rulebook import rules
from game.saga.pronouns import Name, name_of
from game.scene.drawing import palette, text
from game.ui.parts.battle.selection import AnyOffer, Selection
from game.ui.toolkit.controls import Action
from game.ui.toolkit.widgets import Ui

_SPARE, _USEFUL, _RARE, _LIT = range(1, 5)


@dataclass(frozen=True)
class ActionLine:
    """One thing that a figure might do."""

    label: str
    key: str
    take: Action
    rule: str
    refusal: str = ""
    lit: bool = False  # picked, and waiting for a place or a target
    futile: bool = False  # an attack that cannot hit, and might be fumbled
    prominence: int = 0  # which most needs a button of its own; 0 needs none
    explain: Callable[[], Explanation] | None = None  # on demand, as odds take time


def lines_of(
    selection: Selection, answer: Callable[[Choice], None], pick: Callable[[int, str], None]
) -> list[ActionLine]:
    lines = [line for offer in selection.offers for line in _lines(selection, offer, answer, pick)]
    if lines and (who := name_of(selection.battle, selection.figure)).woman:
        return [_hers(line, who) for line in lines]
    return lines


def _hers(line: ActionLine, who: Name) -> ActionLine:
    """The rules explain every action in a man's words."""

    def explain(as_written: Callable[[], Explanation]) -> Explanation:
        words = as_written()
        return Explanation(who.fit(words.effect), who.fit(words.cost), who.fit(words.odds))

    return replace(
        line, refusal=who.fit(line.refusal), explain=line.explain and partial(explain, line.explain)
    )


def _lines(
    selection: Selection,
    offer: AnyOffer,
    answer: Callable[[Choice], None],
    pick: Callable[[int, str], None],
) -> Iterator[ActionLine]:
    action, key = offer.action, offer.action.key.upper()
    if action.aim is Aim.NOTHING and offer.choices:
        for index, choice in enumerate(offer.choices):
            label = f"{action.label} {choice.item.replace('-', ' ')}".strip()
            take, rank = partial(answer, choice), _SPARE if choice.item else _USEFUL
            own_key, futile = "" if index else key, not action.could_hit(selection.battle, choice)
            explain = partial(action.explain, selection.battle, selection.figure, choice)
            yield ActionLine(
                label, own_key, take, action.rule, futile=futile, prominence=rank, explain=explain
            )
        return
    lit = action.verb == selection.verb
    arm: Action = partial(pick, selection.figure.id, "" if lit else action.verb)
    rank = _RARE if action.aim is Aim.SPOT else _USEFUL
    if action.aim is Aim.SPOT and len(offer.choices) == 1:
        arm = partial(answer, offer.choices[0])
    if offer.refusal or offer is selection.plain:
        rank = 0
    rank = _LIT if lit else rank
    nearest = next(iter(offer.choices), None)
    explain = partial(action.explain, selection.battle, selection.figure, nearest)
    yield ActionLine(
        action.label, key, arm, action.rule, offer.refusal, lit, prominence=rank, explain=explain
    )


def runs_of(ui: Ui, line: ActionLine, size: float) -> list[list[text.Run]]:
    """An action's words on parchment, a paragraph to a list: what it does, or why he cannot."""
    plain, faint = ui.style(size, palette.INK), ui.style(size, palette.FADED_INK)
    label = ui.style(size, palette.BLOOD, "bold")
    words = line.explain() if line.explain else None
    if line.refusal:
        effect = f" {words.effect}" if words else ""
        return [[(line.refusal, faint._replace(face="bold")), (effect, faint)]]
    if words is None:
        return [[(rules()[line.rule].title, plain)]]
    return [
        [(words.effect, plain._replace(face="bold"))],
        [("Cost: ", label), (words.cost, plain)],
        [("Odds: ", label), (words.odds, plain)],
    ]


def height_of(paragraphs: list[list[text.Run]], width: int) -> int:
    return sum(text.flow_height(runs, width) for runs in paragraphs)


def write(ui: Ui, box: Rect, paragraphs: list[list[text.Run]]) -> None:
    top = box.y
    for runs in paragraphs:
        height = text.flow_height(runs, box.width)
        text.flow(ui.surface, runs, Rect(box.x, top, box.width, height))
        top += height
