"""The lasting injuries that an umpire may give in Vikings (T13, V13, V15)."""

from types import MappingProxyType

from msgspec.structs import replace

from game.core.battle import NOBODY
from game.core.ruling import RULE
from game.core.table import ACTOR
from game.rules.bx.marks import BxFigure, BxStage
from game.rules.bx.umpiring import BxUmpiring
from game.rules.bx.vikings.kit import TAKE_EYE, TAKE_HAND
from game.rules.bx.vikings.maiming import maim


class VikingsUmpiring(BxUmpiring):
    injuries = MappingProxyType(
        {"hand": "Lost a hand", "eye": "Lost an eye", "shield": "Shield broken"}
    )

    def injury_refusal(self, figure: BxFigure, injury: str) -> str:
        warrior = figure.profile
        has = {"hand": warrior.hands_lost < 2, "eye": not warrior.blind, "shield": warrior.shield}
        if injury != "shield" and figure.hurt_by == NOBODY:
            return f"Say first who hit {figure.name}."
        return "" if has[injury] else f"{figure.name} has no {injury} to lose."

    def injure(self, live: BxStage, injury: str) -> None:
        figure = live.actor
        warrior = figure.profile
        if injury == "shield":
            broken = (*warrior.broken, injury)
            live.change(ACTOR, replace(warrior, shield=False, lowered="", broken=broken))
            live.tell("gear-breaks", RULE, item=injury)
        else:
            # A maiming is told of its dealer, so it needs one: whoever hurt him last.
            live.cast(figure.hurt_by, figure.id)
            maim(live, TAKE_HAND if injury == "hand" else TAKE_EYE, warrior)
