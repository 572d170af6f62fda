"""The Thing and the feast (F15 to F17)."""

from itertools import product

from game.campaign import ledger, men, tables
from game.campaign.draft import Draft
from game.campaign.questions import Decision, Option
from game.campaign.state import BATTLES, Feud, Step, year_of

PAY, PLEAD, DEFY = "pay", "plead", "defy"
_DISGRACE = 2  # Fame
_BONUS = 2  # for a known name, and for a lawyer


def harm_to(feud: Feud, house: int) -> int:
    """F15: the price of a house's fallen in the latest clash."""
    fresh = [e for e in feud.ledger if e.battle == len(feud.battles) and e.house == house]
    total = 0
    for entry in (each for each in fresh if each.kind == "felled"):
        price = tables.rules().weregild[int(entry.facts["rank"]) - 1]
        total += price if feud.men[entry.man].fate == "dead" else price // 2
    return total * tables.houses().meeting(feud.battles[-1].card.key).weregild // 100


def summon(draft: Draft, step: Step) -> None:
    harms = harm_to(draft.feud, 0), harm_to(draft.feud, 1)
    if harms[0] == harms[1]:
        draft.tell("quits", "F15", 0, silver=harms[0])
        return
    debtor, debt = harms.index(min(harms)), max(harms) - min(harms)
    draft.tell("debt", "F15", debtor, silver=debt, done=max(harms), suffered=min(harms))
    draft.push(Step("thing", debtor, debt))


def _verdict(total: int) -> str:
    if total <= 6:
        return "plea-lost"
    return "plea-halved" if total <= 9 else "plea-won"


def plea_odds(feud: Feud, house: int) -> dict[str, float]:
    known = men.reputation(feud.men[feud.houses[house].chief]) / 100
    lawyer = _BONUS if feud.houses[house].lawyer else 0
    odds = dict.fromkeys(("plea-lost", "plea-halved", "plea-won"), 0.0)
    for first, second in product(range(1, 7), repeat=2):
        odds[_verdict(first + second + lawyer + _BONUS)] += known / 36
        odds[_verdict(first + second + lawyer)] += (1 - known) / 36
    return odds


def ask(feud: Feud, step: Step) -> Decision:
    debt, silver, habits = step.detail, feud.houses[step.house].silver, tables.rules().habits
    odds = plea_odds(feud, step.house)

    def paying(amount: int, words: str) -> str:
        return words if amount <= silver else f"outlawed, for want of {amount}"

    results = (
        (paying(debt, f"pay {debt}, and lose {_DISGRACE} Fame"), odds["plea-lost"]),
        (paying(debt // 2, f"pay {debt // 2}"), odds["plea-halved"]),
        ("the case fails on a technicality", odds["plea-won"]),
    )
    plea = f"Roll 2d6, +{_BONUS} if the chief's name is known."
    if feud.houses[step.house].lawyer:
        plea += f" Your lawyer adds {_BONUS}."
    outlawry = f"Pay nothing, lose {_DISGRACE} Fame, and be outlawed: a year's ventures abroad."
    options = [Option(PLEAD, "Plead", plea, results), Option(DEFY, "Defy the Thing", outlawry)]
    default = DEFY if debt > habits.defies_over else PLEAD
    if debt <= silver:
        does = ledger.capitalised(f"{debt} silver goes to {feud.houses[1 - step.house].name}.")
        options.insert(0, Option(PAY, "Pay", does, cost=debt))
        default = PAY if debt < habits.pays_under else default
    prompt = f"The Thing finds that you owe {debt} silver in weregild. You have {silver}."
    return Decision("thing", "F16", step.house, "The Thing", prompt, tuple(options), default)


def answer(draft: Draft, step: Step, key: str) -> None:
    if key == PAY:
        _pay(draft, step.house, step.detail)
    elif key == PLEAD:
        _plead(draft, step.house, step.detail)
    else:
        _outlaw(draft, step.house, "defies")


def _plead(draft: Draft, house: int, debt: int) -> None:
    luck, own = draft.luck("plea"), draft.feud.houses[house]
    need, check = men.reputation(draft.feud.men[own.chief]), luck.dice(1, 100)
    known = check[0] <= need
    kind = "name-known" if known else "name-unknown"
    draft.tell(kind, "F16", house, own.chief, dice=check, sides=100, need=need)
    bonus = _BONUS if known else 0
    if own.lawyer:
        bonus += _BONUS
        draft.change_house(house, lawyer=False)
        draft.tell("lawyer", "F13", house)
    dice = luck.dice(2)
    verdict = _verdict(sum(dice) + bonus)
    draft.tell(verdict, "F16", house, own.chief, dice=dice, total=sum(dice) + bonus)
    if verdict == "plea-won":
        return
    due = debt if verdict == "plea-lost" else debt // 2
    if due > own.silver:
        _outlaw(draft, house, "cannot-pay")
        return
    _pay(draft, house, due)
    if verdict == "plea-lost":
        draft.gain(house, fame=-_DISGRACE)
        draft.tell("disgraced", "F16", house, fame=_DISGRACE)


def _pay(draft: Draft, house: int, silver: int) -> None:
    draft.gain(house, silver=-silver)
    draft.gain(1 - house, silver=silver)
    draft.tell("pays", "F16", house, silver=silver)


def _outlaw(draft: Draft, house: int, why: str) -> None:
    draft.gain(house, fame=-_DISGRACE)
    draft.change_house(house, outlawed_in=year_of(len(draft.feud.battles)))
    draft.tell(why, "F16", house)
    draft.tell("outlawed", "F16", house, fame=_DISGRACE)


def ask_feast(feud: Feud, step: Step) -> Decision | None:
    prices, own = tables.rules().feasts, feud.houses[step.house]
    labels = ("A decent feast", "A great feast", "A ruinous feast")
    options = [Option("0", "Porridge", f"No Fame. You keep {own.silver} silver.")]
    for points, label in enumerate(labels, 1):
        if (cost := sum(prices[:points])) <= own.silver:
            does = f"+{points} Fame, which leaves {own.silver - cost} silver."
            options.append(Option(str(points), label, does, cost=cost))
    if len(options) == 1:
        return None
    last = feud.number == BATTLES
    prompt = (
        f"Your Fame is {own.fame} against {feud.houses[1 - step.house].fame}. Each point of a lead "
        f"brings a mark of supporters to the Reckoning, up to {tables.rules().most_supporters}."
    )
    title, default = ("The last feast", options[-1]) if last else ("Yule", options[1])
    return Decision("feast", "F17", step.house, title, prompt, tuple(options), default.key)


def answer_feast(draft: Draft, step: Step, key: str) -> None:
    if points := int(key):
        cost = sum(tables.rules().feasts[:points])
        draft.gain(step.house, silver=-cost, fame=points)
        draft.tell("feast", "F17", step.house, silver=cost, fame=points)
