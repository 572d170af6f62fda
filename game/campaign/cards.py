"""The battles on offer, before they have boards (F11 to F14, F18)."""

from msgspec.structs import replace

from game.campaign import men, tables
from game.campaign.draft import Luck
from game.campaign.questions import Decision, Option
from game.campaign.state import BAND, Card, Feud, Man, Step, season_of, year_of
from game.core.battle import NOBODY
from game.generate import ventures as generated
from game.generate.arithmetic import odds_of

_CLASHES_OFFERED = 2


def par(feud: Feud, battle: int) -> float:
    """F12: the weight of the usual band in that battle."""
    rules = tables.rules()
    kit = rules.starting_kit[feud.rules]
    mailed = tuple(rules.wares["mail"].words[feud.rules] if w == "leather" else w for w in kit)

    def weight(rank: int, gear: tuple[str, ...]) -> float:
        return men.weight(feud, Man(NOBODY, 0, "", rank, gear))

    low, part = divmod(rules.par[battle - 1], 1)
    plain = weight(int(low), kit)
    shirts = min(battle, rules.par_mail) * (weight(int(low), mailed) - plain)
    return BAND * (plain + part * (weight(int(low) + 1, kit) - plain)) + shirts


def ventures(feud: Feud, house: int, battle: int) -> tuple[Card, ...]:
    """F11: three cards, with no venture that has been fought, and not the last battle's goal."""
    rules, luck = tables.rules(), Luck(feud, "ventures", battle, house)
    shared = feud.hotseat
    done = {e.facts.get("key") for e in feud.ledger if shared or e.house == house}
    last_goal = feud.battles[-1].card.goal if feud.battles else ""
    rows, abroad = generated.ventures(), 0 < feud.houses[house].outlawed_in == year_of(battle) - 1
    fresh = [key for key in luck.shuffled(rows) if key not in done]
    fresh.sort(key=lambda key: (rows[key].goal == last_goal, abroad and key not in rules.abroad))
    band = men.band(feud, house, battle)
    weight, usual = men.total_weight(feud, band), par(feud, battle)
    prized = luck.pick(list(rules.darings))
    prize = luck.pick([each for each in rules.prizes if _of_use(feud, house, battle, each)])
    talked_of, rich = (
        luck.pick(list(rules.darings)),
        luck.pick([d for d in rules.darings if d != prized]),
    )
    cards = []
    for key, (name, daring) in zip(fresh, rules.darings.items(), strict=False):
        foe_marks = (weight + usual) / 2 - daring.edge
        twist = luck.pick(list(rules.twists)) if luck.below(2) else ""
        row = rows[key]
        fame = daring.fame + (rules.talked_of if name == talked_of else 0)
        silver = daring.silver + (rules.rich if name == rich else 0)
        if name == prized:
            silver = rules.consolation  # or a win would pay less than a loss
        card = Card("venture", key, house, odds_of(weight - foe_marks), name, fame=fame)
        cards.append(
            replace(
                card,
                silver=silver * (2 if shared else 1),
                prize=prize if name == prized else "",
                twist=twist,
                title=row.title,
                foe=rules.strangers.get(row.foes, "strangers"),
                goal=row.goal,
                place=row.place,
                men=(tuple(man.id for man in band), ()),
            )
        )
    return tuple(cards)


def _of_use(feud: Feud, house: int, battle: int, prize: str) -> bool:
    if prize == "lawyer":
        return battle < 6 and not feud.houses[house].lawyer
    if prize == "mail":
        shirt = tables.rules().wares["mail"].words[feud.rules]
        roster = feud.roster(house)
        return any(men.in_better(feud.rules, m.gear, m.maimings, "armour", shirt) for m in roster)
    return prize != "hindrance" or not feud.houses[1 - house].hindered


def clashes(feud: Feud, picker: int) -> tuple[Card, ...]:
    """F14."""
    done = {fought.card.key for fought in feud.battles}
    keys = Luck(feud, "clashes", feud.number).shuffled(tables.houses().clashes)
    fresh = [key for key in keys if key not in done]
    fresh.sort(key=lambda key: tables.houses().clashes[key].goal == feud.battles[-1].card.goal)
    return tuple(_meeting(feud, key, picker) for key in fresh[:_CLASHES_OFFERED])


def reckoning(feud: Feud) -> Card:
    """F18."""
    first, second = feud.houses
    lead = first.fame - second.fame
    behind = 0 if lead < 0 else 1
    if first.outlawed_in or second.outlawed_in:
        key = Luck(feud, "outlaw's end").pick(("last-stand", "last-ship"))
        return _meeting(feud, key, 0 if first.outlawed_in > second.outlawed_in else 1)
    return _meeting(feud, "burning" if abs(lead) >= tables.rules().burning_lead else "holm", behind)


def supporters(feud: Feud, house: int) -> int:
    """F18: in marks."""
    lead = feud.houses[house].fame - feud.houses[1 - house].fame
    return min(max(lead, 0), tables.rules().most_supporters)


def kin(feud: Feud, house: int) -> int:
    """F14: half the gap between the bands, in marks, if this is the lighter."""
    own, other = (men.total_weight(feud, men.band(feud, each)) for each in (house, 1 - house))
    return max(0, round((other - own) / 2))


def _meeting(feud: Feud, key: str, aggressor: int) -> Card:
    houses = tables.houses()
    row, cause, last = houses.meeting(key), houses.causes[feud.cause], key in houses.reckonings
    bands = men.band(feud, 0), men.band(feud, 1)
    lent = [kin(feud, house) + (supporters(feud, house) if last else 0) for house in (0, 1)]
    lent[aggressor] += row.edge
    edge = men.total_weight(feud, bands[0]) - men.total_weight(feud, bands[1]) + lent[0] - lent[1]
    return Card(
        "reckoning" if last else "clash",
        key,
        0,
        odds_of(edge),
        silver=row.plunder,
        fame=row.fame,
        foe=feud.houses[1].name,
        goal=row.goal,
        place=row.place or cause.place,
        title=row.title.format(thing=cause.thing),
        aggressor=aggressor,
        help=(lent[0], lent[1]),
        men=(tuple(man.id for man in bands[0]), tuple(man.id for man in bands[1])),
    )


def ask_venture(feud: Feud, step: Step) -> Decision:
    options = tuple(
        Option(card.daring, card.title, _terms(feud, card), (("win", card.odds),), card=card)
        for card in feud.cards
    )
    where = "abroad" if feud.outlawed(step.house) else "in the district"
    prompt = f"It is {season_of(feud.number)}, and there is trouble to be had {where}."
    return Decision("venture", "F11", step.house, "A venture", prompt, options, usual(feud.cards))


def usual(cards: tuple[Card, ...]) -> str:
    """The venture that Enter takes, and the computer: the one that pays best at par."""
    rules = tables.rules()

    def worth(card: Card) -> float:
        prize = rules.habits.prizes_in_fame.get(card.prize, 0)
        silver = (card.silver - rules.consolation) / rules.habits.silver_for_fame
        return odds_of(rules.darings[card.daring].edge) * (card.fame + prize + silver)

    return max(cards, key=worth).daring


def _terms(feud: Feud, card: Card) -> str:
    rules = tables.rules()
    reward = f"{card.fame} Fame and {card.silver} silver"
    if card.prize:
        reward = f"{card.fame} Fame, {card.silver} silver and a prize: {rules.prizes[card.prize]}"
    goal = tables.houses().goals[card.goal]
    twist = rules.twists.get(card.twist, "")
    return f"{goal}. A win pays {reward}. {twist}".strip()


def ask_clash(feud: Feud, step: Step) -> Decision:
    options = []
    for card in feud.cards:
        does = f"{tables.houses().goals[card.goal]}, for {card.fame} Fame. "
        does += tables.houses().clashes[card.key].does
        odds = card.odds if step.house == card.house else 1 - card.odds
        options.append(Option(card.key, card.title, does, (("win", odds),), card=card))
    prompt = f"It is autumn, and time to see {feud.houses[1 - step.house].name}."
    return Decision("clash", "F14", step.house, "The clash", prompt, tuple(options), options[0].key)
