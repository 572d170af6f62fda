"""A battle's facts in words, for the saga page, the report and the screens alike."""

import re

from game.analysis.chances import TurningPoint
from game.analysis.chronicle import Chronicle
from game.analysis.deeds import Deeds, champion
from game.analysis.luck import Luck, Tally, luck_of, ordinal
from game.core.battle import AnyFigure
from game.core.cards import percent
from game.core.english import capital, in_words, listed, the
from game.core.geometry import middle
from game.core.match import HUMAN
from game.export.beats import Beat, beats_of
from game.export.prose.landmarks import Landmarks
from game.export.prose.naming import Naming, as_card
from game.saga.lines import UMPIRES_WORD

LUCK_METHOD = (
    "Luck counts every roll against a number and every damage die. At the 80th percentile, the "
    "same dice would have fallen worse four times in five."
)


def facts(chronicle: Chronicle) -> list[str]:
    """The rules, changed switches, rounds, seed and rewinds."""
    rules, setup = chronicle.rules, chronicle.setup
    usual = rules.settle_switches({})
    changed = [f"{k}={v}" for k, v in setup.switches.items() if usual.get(k) != v]
    rounds, rewinds = chronicle.last.round, chronicle.rewinds
    found = [rules.title, *changed, _counted(rounds, "round")]
    if has_dice(chronicle):
        found.append(f"seed {chronicle.record.seed}")
    return [*found, _counted(rewinds, "rewind")] if rewinds else found


def has_dice(chronicle: Chronicle) -> bool:
    """Whether there is any luck to judge. A battle entered from memory has none."""
    return any(luck_of(chronicle.events, side).tallies for side in (0, 1))


def luck_method(chronicle: Chronicle) -> str:
    umpire = " What the umpire entered counts for nobody's luck." * chronicle.record.umpired
    return LUCK_METHOD + umpire


def _counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"


def played_by(chronicle: Chronicle, side: int) -> str:
    player = chronicle.record.seats()[side]
    if name := chronicle.byline.players[side].strip():
        return f"played by {name}"
    return "played by hand" if player == HUMAN else f"played by the computer ({player})"


def opening(chronicle: Chronicle) -> str:
    """Who met whom, and what lay between them."""
    battle = chronicle.battle_at(chronicle.line_up)
    bands = [battle.fighters(side) for side in (0, 1)]

    def strength(side: int) -> str:
        leaders = [figure.name for figure in bands[side] if figure.leader]
        led = leaders and len(bands[side]) > 1
        return in_words(len(bands[side])) + (f" under {listed(leaders)}" if led else "")

    first, second = (the(side.name) for side in chronicle.setup.sides)
    words = f"{capital(first)} muster {strength(0)}, and {second} {strength(1)}."
    if all(bands):
        ends = (middle([figure.at for figure in band]) for band in bands)
        if ground := Landmarks(chronicle.setup.board).between(*ends):
            words += f" They face each other, with {ground} between them."
    return words


def outcome(chronicle: Chronicle) -> str:
    """Who won and why, with the saga's joke."""
    last = chronicle.last
    if not (last.result and chronicle.end):
        return chronicle.outcome
    line = chronicle.lines[-1]
    why = line.why.removesuffix(UMPIRES_WORD).strip()
    cards = (as_card(words, last) for words in (line.say, why, line.quip) if words)
    return " ".join(Naming(last).sentence(card, {}) for card in cards)


def ending(chronicle: Chronicle, deeds: list[Deeds]) -> str:
    """Who won, at what price, and who did most."""
    last, parts = chronicle.last, [outcome(chronicle)]
    if best := champion(deeds):
        victims = listed([last.figures[number].name for number in best.kills])
        felled = f", who felled {victims}" if victims else ""
        parts.append(f"Nobody did more than {best.figure.name}{felled}.")
    if last.result and last.result.winner is not None:
        losers = 1 - last.result.winner
        left = [figure.name for figure in last.side(losers) if figure.fate != "dead"]
        if 0 < len(left) <= 4:
            band, live = (
                the(chronicle.setup.sides[losers].name),
                "lives" if len(left) == 1 else "live",
            )
            parts.append(f"Of {band}, only {listed(left)} {live} to tell it differently.")
    return " ".join(filter(None, parts))


def kit(chronicle: Chronicle, figure: AnyFigure) -> str:
    """What he came with."""
    battle = chronicle.battle_at(chronicle.line_up)
    words = chronicle.rules.card(battle, battle.figures[figure.id]).kit
    words = tuple(re.sub(r"off-hand=(.*)", r"\1 in the other hand", word) for word in words)
    return ", ".join(words).replace("-", " ").capitalize() or "Bare hands"


def first_strength(chronicle: Chronicle, figure: AnyFigure) -> int:
    return chronicle.strength(chronicle.battle_at(chronicle.line_up).figures[figure.id])


def did(chronicle: Chronicle, deeds: Deeds) -> str:
    victims = listed([chronicle.last.figures[number].name for number in deeds.kills])
    blows = (
        f"Hit {deeds.hits} of {deeds.attacks}, and dealt {deeds.dealt}." if deeds.attacks else ""
    )
    if deeds.attacks and not (deeds.hits or deeds.dealt):
        blows = "Attacked once, and missed."
        if deeds.attacks > 1:
            blows = f"Missed with all {deeds.attacks}." if deeds.attacks > 2 else "Missed twice."
    return " ".join(filter(None, [blows or "Struck no blow.", victims and f"Felled {victims}."]))


def chance_caption(chronicle: Chronicle) -> str:
    return f"The chance that {the(chronicle.setup.sides[0].name)} would win, round by round"


def swing(chronicle: Chronicle, point: TurningPoint) -> str:
    """As the side that gained saw it."""
    before, after = (1 - it if point.gainer else it for it in (point.before, point.after))
    return f"{chronicle.setup.sides[point.gainer].name}: {percent(before)} to {percent(after)}"


def harm_done(chronicle: Chronicle, blow: Beat) -> str:
    actor, target = (chronicle.last.figures[n].name for n in (blow.actor, blow.target))
    return f"{actor} hits {target} for {blow.damage}." if blow.left else f"{actor} fells {target}."


def turning_point(chronicle: Chronicle, point: TurningPoint) -> str:
    told, index = chronicle.told_at(point.moment), point.moment - 1
    for blow in beats_of(chronicle, chronicle.step_start(index), point.moment):
        if blow.damage and index in blow.events:
            told = f"Round {blow.first.after.round}: {harm_done(chronicle, blow)}"
    return f"{told} ({swing(chronicle, point)})"


def luck_in_words(luck: Luck) -> str:
    return (
        f"{luck.verdict}: {ordinal(luck.percentile)} percentile" if luck.tallies else luck.verdict
    )


def tally_cells(tally: Tally) -> tuple[str, str, str, str]:
    """Its purpose, what the dice gave, what was expected, and the percentile."""
    dice = f"{tally.rolls} {'die' if tally.rolls == 1 else 'dice'}"
    got = f"{tally.got} on {dice}" if tally.purpose == "damage" else f"{tally.got} of {tally.rolls}"
    purpose = tally.purpose.replace("-", " ").capitalize()
    return purpose, got, f"{tally.expected:.1f}", ordinal(tally.percentile)


TALLY_HEADS = ("Roll", "Made", "Expected", "Percentile")
