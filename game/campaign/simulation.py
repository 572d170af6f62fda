"""Whole feuds played by the computer."""

from collections.abc import Callable

from game.analysis.simulation import play_out
from game.campaign import outcome, years
from game.campaign.draft import Luck
from game.campaign.questions import Decision, Fight, Work
from game.campaign.saga import ending
from game.campaign.state import Feud
from game.core.match import AnyMatch

Policy = Callable[[Feud, Decision], str]


def by_default(feud: Feud, decision: Decision) -> str:
    return decision.default


def played(
    feud: Feud, games: int | None = 0, watch: Callable[[Feud, AnyMatch], None] | None = None
) -> Feud:
    """To its end, with real battles and the default choices. `watch` sees each battle's end.

    Each card is checked by `games` games, or with None by as many as in play.
    """
    while question := years.waiting(feud):
        match question:
            case Decision():
                feud = years.choose(feud, question.default)
            case Work():
                feud = years.dealt(feud, years.deal_the_default(feud, games))
            case Fight():
                match = play_out(question.setup, question.players, question.seed)
                if watch:
                    watch(feud, match)
                feud = years.fought(feud, match.record)
    return feud


def rolled(feud: Feud, policy: Policy = by_default, until: int = 0) -> Feud:
    """With each battle as one roll at its odds: to the end, or until that battle is ready."""
    while not feud.over:
        step = feud.agenda[0].name
        if step == years.DEAL:
            feud = years.dealt(feud, feud.cards)
        elif step == years.FIGHT:
            if feud.number == until:
                break
            luck = Luck(feud, feud.number)
            feud = years.decided(feud, outcome.rolled(feud.rules, feud.cards[0], luck))
        elif isinstance(decision := years.waiting(feud), Decision):
            feud = years.choose(feud, policy(feud, decision))
    return feud


def won(feud: Feud, house: int = 0) -> list[bool]:
    """For each battle, whether the side that the house commanded won it."""
    return [
        each.winner is not None and (each.card.house + each.winner) % 2 == house
        for each in feud.battles
    ]


def report(feud: Feud) -> dict[str, object]:
    """What `--json` tells of a feud."""
    return {
        "seed": feud.seed,
        "won": won(feud),
        "goals": [each.card.goal for each in feud.battles],
        "deaths": sum(man.house == 0 and man.fate == "dead" for man in feud.men),
        "fame": [house.fame for house in feud.houses],
        "ending": ending(feud, 0)[0] if feud.over else None,
    }
