"""Who strikes first with a pole arm, and at whom (L13)."""

from collections.abc import Mapping

from game.core.battle import Step
from game.core.contact import engaged, foes_touching
from game.rules.bx.ice.kit import KIT
from game.rules.bx.marks import (
    AWAITS_FIRST_BLOW,
    SIMULTANEOUS,
    BxBattle,
    BxFigure,
    BxStage,
    mark,
    no_attack_reason,
)


def _has_pole_arm(figure: BxFigure) -> bool:
    return KIT.of(KIT.melee_weapon(figure.profile)).long_reach


def _can_strike_first(battle: BxBattle, holder: BxFigure) -> bool:
    return not (no_attack_reason(holder) or battle.ground.indoors(holder.at))


def _strike_together(live: BxStage, blows: list[tuple[BxFigure, BxFigure]]) -> None:
    """Each holder strikes his foe, and nobody falls until all have."""
    if blows:
        live.push(
            *(Step("pole-arm", (holder.id, foe.id)) for holder, foe in blows),
            Step("casualties", tuple(foe.id for _, foe in blows)),
        )


def on_contact(live: BxStage, mover: BxFigure, met: list[BxFigure]) -> None:
    """A melee begins with a move. `mover` is as he stood before it."""
    battle = live.battle
    holders = [foe for foe in met if _has_pole_arm(foe) and not engaged(battle, foe)]
    ready = [holder for holder in holders if _can_strike_first(battle, holder)]
    blows = [(holder, mover) for holder in ready]
    if _has_pole_arm(mover):
        holders.append(mover)
        # In a turn of his own he is first anyway, unless another pole arm meets him.
        if ready or SIMULTANEOUS in battle.marks:
            blows.append((mover, (ready or met)[0]))
    for holder in holders:
        mark(live, holder.id, AWAITS_FIRST_BLOW)
    _strike_together(live, blows)


def before_turns(live: BxStage, scores: Mapping[int, int]) -> None:
    """A round begins with melees in which nobody has struck yet, as when a battle starts so."""
    for figure in live.battle.figures:
        if figure.fighting and _has_pole_arm(figure):
            new = live.battle.round == 1 or AWAITS_FIRST_BLOW in figure.marks
            mark(live, figure.id, AWAITS_FIRST_BLOW, int(new and engaged(live.battle, figure)))
    battle = live.battle
    ready = {
        figure.id: figure
        for figure in battle.figures
        if figure.fighting
        and AWAITS_FIRST_BLOW in figure.marks
        and _has_pole_arm(figure)
        and _can_strike_first(battle, figure)
    }
    blows = []
    for holder in ready.values():
        foes = foes_touching(battle, holder)
        pole_arms = [foe for foe in foes if foe.id in ready]
        as_quick = [foe for foe in foes if scores.get(foe.id, -1) >= scores[holder.id]]
        # With neither, his own turn comes first anyway, and he may use it as he likes.
        if rivals := pole_arms or as_quick:
            blows.append((holder, rivals[0]))
    _strike_together(live, blows)
