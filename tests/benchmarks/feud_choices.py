"""Whether a feud's choices matter: python -m tests.benchmarks.feud_choices [FEUDS] [POLICY ...]

Battles are rolls on marks. Every policy plays the same seeds, a third in each mode, against a rival
who takes the defaults. It is scored by its odds in the Reckoning, which vary less than the result.
"""

import sys
from collections import Counter, defaultdict
from random import Random
from statistics import fmean, quantiles, stdev

from msgspec.structs import replace

from game import campaign
from game.campaign import men, outcome, simulation, tables, years
from game.campaign.draft import Luck
from game.campaign.outcome import Outcome
from game.campaign.state import BATTLES
from game.rules import RULE_SETS

MODES = list(RULE_SETS)
PLEAS_TRIED = 12


def always(topic, *keys):
    def policy(feud, decision):
        offered = [option.key for option in decision.options] if decision.topic == topic else []
        return next((key for key in keys if key in offered), decision.default)

    return policy


def hoarding(feud, decision):
    return {"market": "keep", "feast": "0"}.get(decision.topic, decision.default)


def for_the_prize(feud, decision):
    prized = (option.key for option in decision.options if option.card and option.card.prize)
    return next(prized, decision.default)


def at_random(feud, decision):
    """It buys sensibly or not at all, as a player would who pressed a key without reading."""
    keys = [option.key for option in decision.options if not option.again]
    return Random(f"{feud.seed} {len(feud.ledger)}").choice(keys)


def worth(feud):
    """The first house's edge in the Reckoning as it looks from here, in marks."""
    left = BATTLES - feud.number
    if feud.cards and feud.cards[0].kind == "reckoning":
        return 40 * (feud.cards[0].odds - 0.5)
    own, other = feud.houses
    bands = [men.total_weight(feud, feud.roster(house)[:6]) for house in (0, 1)]
    lead = own.fame - other.fame
    cap = tables.rules().most_supporters
    edge = max(-cap - left, min(cap + left, lead)) + (bands[0] - bands[1]) * (0.5 + 0.04 * left)
    edge += (own.silver - other.silver) * 0.0018
    return edge + 0.4 * own.lawyer + 0.5 * other.hindered


def _after(feud, decision, key):
    """The mean worth after an option, with dice other than the feud's own."""
    values = []
    for trial in range(PLEAS_TRIED if key == "plead" else 1):
        after = campaign.choose(replace(feud, seed=-1 - trial), key)
        if decision.topic in ("venture", "clash"):
            odds = after.cards[0].odds
            ends = [worth(years.decided(after, Outcome(side, []))) for side in (0, 1)]
            values.append(odds * ends[0] + (1 - odds) * ends[1])
        else:
            values.append(worth(after))
    return fmean(values)


BEST = defaultdict(Counter)


def looking_ahead(feud, decision):
    """Tries each option, and takes the one after which the Reckoning looks best."""
    keys = [option.key for option in decision.options if not option.again]
    if feud.number > BATTLES:
        return decision.default
    best = max(keys, key=lambda key: _after(feud, decision, key))
    BEST[decision.topic][best] += 1
    return best


POLICIES = {
    "default": simulation.by_default,
    "look-ahead": looking_ahead,
    "random": at_random,
    **{daring: always("venture", daring) for daring in ("prudent", "bold", "rash")},
    "prize": for_the_prize,
    **{key: always("dying", key) for key in ("lives", "dies")},
    **{key: always("thing", key) for key in ("pay", "plead", "defy")},
    "no-iron": always("market", "keep"),
    "no-feast": always("feast", "0"),
    "all-feast": always("feast", "3", "2", "1"),
    "hoarding": hoarding,
}


def begun(seed):
    return campaign.begin(seed, MODES[seed % len(MODES)])


def odds_by(policy, seed):
    return simulation.rolled(begun(seed), policy, until=BATTLES).cards[0].odds


def odds_after(seed, result):
    """With some battles' results fixed: the odds of a bold fourth battle, and of the Reckoning."""
    feud, fourth = begun(seed), 0
    for number in range(1, BATTLES):
        if number == 4:
            feud = simulation.rolled(feud, always("venture", "bold"), until=4)
            fourth = feud.cards[0].odds
        feud = simulation.rolled(feud, until=number)
        if fixed := result(feud):
            feud = years.decided(feud, fixed)
    return fourth, simulation.rolled(feud, until=BATTLES).cards[0].odds


def first_three(odds):
    def result(feud):
        card = replace(feud.cards[0], odds=odds)
        luck = Luck(feud, feud.number)
        return outcome.rolled(feud.rules, card, luck) if feud.number <= 3 else None

    return result


def giving_up(how):
    """Every venture is lost with nobody hurt: conceded at once, or stalled to the limit."""

    def result(feud):
        card = feud.cards[0]
        parts = [outcome.Part(man, in_reach=False) for man in card.men[0]]
        return Outcome(1, parts, how) if card.kind == "venture" else None

    return result


def points(values):
    return f"{100 * fmean(values):5.1f} ± {196 * stdev(values) / len(values) ** 0.5:.1f}"


def main(count, names):
    seeds = range(count)
    usual = [odds_by(simulation.by_default, seed) for seed in seeds]
    cuts = quantiles(usual, n=20)
    print(f"{count} feuds each; 95% intervals. By default the Reckoning's odds are {points(usual)}")
    print(f"5th to 95th percentile: {cuts[0]:.0%} to {cuts[-1]:.0%}")
    scores = {}
    for name in names or list(POLICIES)[1:]:
        scores[name] = [odds_by(POLICIES[name], seed) for seed in seeds]
        print(f"{name:12}{points([a - b for a, b in zip(scores[name], usual, strict=True)])}")
    if {"look-ahead", "random"} <= set(scores):
        gains = [a - b for a, b in zip(scores["look-ahead"], scores["random"], strict=True)]
        print(f"Looking ahead over random: {points(gains)}")
    for topic, best in BEST.items():
        shares = ", ".join(f"{key} {n / best.total():.0%}" for key, n in best.most_common())
        print(f"Best at {topic} ({best.total()}): {shares}")
    if names:
        return
    for label, result in (("Lose 1-3", first_three(0)), ("Win 1-3", first_three(1))):
        fourth, last = zip(*(odds_after(seed, result) for seed in seeds), strict=True)
        print(f"{label}: a bold fourth {points(fourth)}; the Reckoning {points(last)}")
    for label, how in (("Conceding", "concession"), ("Stalling", "strength")):
        gains = [odds_after(seed, giving_up(how))[1] - usual[seed] for seed in seeds]
        print(f"{label:12}{points(gains)}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 300, sys.argv[2:])
