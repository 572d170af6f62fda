"""The fate of the fallen (F6, F7)."""

from game.campaign import men, staging, tables
from game.campaign.draft import Draft
from game.campaign.outcome import Part
from game.campaign.questions import Decision, Option
from game.campaign.state import BATTLES, MAIMINGS, Feud, Maiming, Step
from game.core.battle import NOBODY

DIES, LIVES = "dies", "lives"
_BLOOD_DEEDS = 3
_LAST_WORDS = 1  # Fame
_COSTS: dict[str, dict[Maiming, str]] = {
    "erik": dict.fromkeys(MAIMINGS, "−1 ERIK"),
    "vikings": {
        "hand": "no shield, bow or two-handed weapon",
        "eye": "−1 in melee and −2 with missiles",
        "face": "morale 2 lower",
    },
    "ice": {
        "hand": "no shield, bow or pole arm",
        "eye": "−1 in melee and −2 with missiles",
        "face": "−1 in melee, morale 2 lower and +10% reputation",
    },
}
_LOSSES = {"hand": "a hand", "eye": "an eye", "face": "his looks"}


def roll_fate(draft: Draft, part: Part) -> None:
    man = draft.feud.men[part.man]
    if part.outright:
        die(draft, man.id, "dead-outright")
        return
    luck = draft.luck("fate", man.id)
    dice = luck.dice(2)
    fate = next(fate for fate, top in tables.rules().fates.items() if sum(dice) <= top)
    if fate == "dead" or (fate == "dying" and man.maimings):
        die(draft, man.id, "dead" if fate == "dead" else "dead-of-old-wounds", dice)
        return
    if fate == "dying":
        maiming = luck.pick(_maimings_by(part.weapon))
        draft.tell(fate, "F6", man.house, man.id, dice=dice, maiming=maiming)
        draft.push(Step("dying", man.house, man.id))
        return
    draft.tell(fate, "F6", man.house, man.id, dice=dice)
    if fate == "laid-up":
        draft.change_man(man.id, scars=man.scars + 1, back_for=len(draft.feud.battles) + 2)
    elif fate == "scarred":
        draft.change_man(man.id, scars=man.scars + 1)
    elif fate == "blood-will-out":
        men.add_deeds(draft, man.id, _BLOOD_DEEDS)
        men.nickname(draft, man.id, "blood")


def _maimings_by(weapon: str) -> tuple[Maiming, ...]:
    """V15."""
    if "sword" in weapon:
        return MAIMINGS
    if "axe" in weapon or "pole" in weapon:
        return "hand", "face"
    if any(word in weapon for word in ("spear", "javelin", "bow", "sling")):
        return ("eye",)
    return ("eye", "face") if weapon in ("sax", "dagger") else MAIMINGS


def die(draft: Draft, number: int, kind: str, dice: tuple[int, ...] = (), fame: int = 0) -> None:
    man = draft.change_man(number, fate="dead")
    draft.tell(kind, "F6", man.house, number, dice=dice, fame=fame)
    card = draft.feud.battles[-1].card
    home = staging.home_of(draft.feud, card)
    if home and number in card.men[0] + card.men[1]:
        draft.tell("cairn", "F20", man.house, number, home=home)
    men.pass_on(draft, number)
    kin = [each for each in draft.feud.roster(man.house) if each.grudge == NOBODY]
    if kin and man.grudge != NOBODY and _felled_today_by(draft.feud, number) == man.grudge:
        draft.change_man(kin[0].id, grudge=man.grudge)
        draft.tell("swears", "F8", man.house, kin[0].id, man.grudge, dead=man.name)


def _felled_today_by(feud: Feud, number: int) -> int:
    falls = (e for e in reversed(feud.ledger) if e.kind == "felled" and e.man == number)
    return next(falls).other


def tend(draft: Draft, number: int, maiming: Maiming) -> None:
    """F7: most maimings done in battle (V14) can be mended."""
    man = draft.feud.men[number]
    die = draft.luck("mending", len(draft.feud.ledger)).dice(1)
    stays = die[0] <= tables.rules().maiming_stays
    kind = "past-mending" if stays else "mended"
    draft.tell(kind, "F7", man.house, number, dice=die, part=maiming)
    if stays:
        maim(draft, number, maiming)
    else:
        draft.change_man(number, scars=man.scars + 1)


def maim(draft: Draft, number: int, maiming: Maiming) -> None:
    """F7: at a second maiming he retires."""
    old = draft.feud.men[number]
    gear = men.one_handed(draft.feud.rules, old.gear) if maiming == "hand" else old.gear
    draft.change_man(number, maimings=(*old.maimings, maiming), gear=gear)
    draft.tell("maimed", "F7", old.house, number, loss=_LOSSES[maiming])
    if old.maimings:
        draft.change_man(number, fate="retired")
        draft.tell("retires", "F7", old.house, number)
        men.pass_on(draft, number)


def _threatened(feud: Feud, number: int) -> Maiming:
    entry = next(e for e in reversed(feud.ledger) if e.kind == "dying" and e.man == number)
    return next(each for each in MAIMINGS if each == entry.facts["maiming"])


def ask(feud: Feud, step: Step) -> Decision:
    man = feud.men[step.detail]
    maiming = _threatened(feud, man.id)
    life = f"He loses {_LOSSES[maiming]} ({_COSTS[feud.rules][maiming]})"
    life += "." if feud.number > BATTLES else ", and misses a battle."
    death = f"Fine last words, and +{_LAST_WORDS} Fame. His mail stays at home."
    fit = man.called.fit
    options = (
        Option(LIVES, fit("He lives"), fit(life)),
        Option(DIES, fit("He dies well"), fit(death)),
    )
    prompt = f"{man.called}, {men.title(man)}, is carried in on a door. It could go either way."
    par = tables.rules().par
    missed = (
        man.id == feud.houses[man.house].chief or man.rank > par[min(feud.number, len(par)) - 1]
    )
    default = LIVES if missed else DIES
    return Decision("dying", "F6", man.house, "At death's door", prompt, options, default, man.id)


def answer(draft: Draft, step: Step, key: str) -> None:
    man = draft.feud.men[step.detail]
    if key == DIES:
        draft.gain(man.house, fame=_LAST_WORDS)
        die(draft, man.id, "dies-well", fame=_LAST_WORDS)
    else:
        maim(draft, man.id, _threatened(draft.feud, man.id))
        draft.change_man(man.id, back_for=len(draft.feud.battles) + 2)
        men.nickname(draft, man.id, "not-quite")
