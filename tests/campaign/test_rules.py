import operator
import pickle
from itertools import pairwise

import pytest
from msgspec.structs import replace

from game import campaign
from game.campaign import cards, fallen, market, men, simulation, staging, tables, thing, years
from game.campaign.draft import Draft
from game.campaign.outcome import Outcome, Part
from game.campaign.state import Step
from game.core.errors import BadInput, IllegalChoice
from game.core.match import Match
from game.files import library, rulebook
from game.files.readiness import check_setup
from game.files.warbands import read_warband, write_warband
from game.generate.marks import marks_table
from game.rules import RULE_SETS, rule_set
from tests.campaign.feuds import at_a_fight, finished, ready_for

HOTSEAT = ("human", "human")


def changed(feud, house, **fields):
    draft = Draft(feud)
    draft.change_house(house, **fields)
    return draft.feud


def kinds(entries):
    return [entry.kind for entry in entries]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_feud_is_nine_battles_of_six_men_with_no_venture_twice(rules, tmp_path):
    feud = finished(1, rules)
    played = [each.card for each in feud.battles]
    assert [card.kind[0] for card in played] == list("vvcvvcvvr")
    assert len({card.key for card in played}) == 9
    assert all(len(card.setup.sides[0].recruits) >= 6 for card in played)
    assert campaign.waiting(feud) is None
    for entry in feud.ledger:
        assert campaign.words(feud, entry).endswith(".")
        assert entry.rule in {rule.number for rule in rulebook.page("feud").rules}
    write_warband(band := campaign.survivors(feud, 0), tmp_path / "band.toml", rules)
    assert read_warband(tmp_path / "band.toml").recruits == band.recruits


def test_the_same_seed_gives_the_same_feud():
    assert finished(1) == finished.__wrapped__(1)
    assert finished(1).ledger != finished(2).ledger


@pytest.mark.parametrize("seed", range(12))
def test_no_purse_is_overdrawn_and_the_chief_lives(seed):
    def wilful(feud, decision):
        assert min(house.silver for house in feud.houses) >= 0
        assert all(feud.men[house.chief].fate == "living" for house in feud.houses)
        assert all(option.does for option in decision.options)
        return decision.options[(seed + len(feud.ledger)) % len(decision.options)].key

    rules = list(RULE_SETS)[seed % 3]
    feud = simulation.rolled(campaign.begin(seed, rules, HOTSEAT), wilful)
    assert kinds(feud.ledger[-2:]) == ["ending", "ending"]
    assert all(campaign.words(feud, entry) for entry in feud.ledger)


@pytest.mark.parametrize("loser", [0, 1])
def test_the_second_house_sits_second_on_its_own_venture(loser):
    feud = ready_for(1, players=HOTSEAT)
    if feud.cards[0].house == 0:
        feud = ready_for(2, players=HOTSEAT)
    card = staging.staged(feud, feud.cards[0], 0)
    fight = campaign.waiting(feud := replace(feud, cards=(card,)))
    assert fight.setup.sides[1].name == feud.houses[1].name
    assert fight.setup.board.zone(1) == card.setup.board.zone(0)
    check_setup(fight.setup)
    match = Match.begin(rule_set("erik"), fight.setup, fight.seed)
    match.concede(loser)
    news = campaign.fought(feud, match.record).news
    assert (news[0].kind, news[0].house) == (("won", "conceded")[loser], 1)
    assert tuple(entry.man for entry in news if entry.kind == "fought") == card.men[0][:6]


def test_a_maiming_done_in_battle_stays_only_on_a_1():
    ready, seen = ready_for(1, rules="vikings"), {}
    for seed in range(40):
        after = years.decided(replace(ready, seed=seed), Outcome(0, [Part(1, maimings=["eye"])]))
        die = next(entry.dice[0] for entry in after.news if entry.rule == "F7")
        seen[die] = after.men[1].maimings, after.men[1].scars
    assert seen == {1: (("eye",), 0), **dict.fromkeys(range(2, 7), ((), 1))}


def test_the_chiefs_begin_with_a_grudge_against_each_other():
    feud = campaign.begin(1)
    first, second = (feud.men[house.chief] for house in feud.houses)
    assert (first.grudge, second.grudge) == (second.id, first.id)


@pytest.mark.parametrize(
    ("rules", "items"),
    [
        ("erik", "sword = spear = axe = javelin = throwing-axe"),
        ("erik", "longbow = crossbow"),
        ("erik", "dagger <= sword < great-axe"),
        ("erik", "leather < studded < mail-vest < hauberk"),
        ("erik", "leather-cap < metal-cap < helm"),
        ("vikings", "sax <= hand-axe = spear <= sword"),
        ("vikings", "sling <= bow"),
        ("vikings", "helmet < horned-helmet < leather < chain"),
        ("ice", "dagger < short-sword <= hand-axe = spear <= sword = battle-axe < pole-arm"),
        ("ice", "sling <= bow"),
        ("ice", "full-helm < leather < chain"),
    ],
)
def test_like_items_weigh_alike_and_better_ones_no_less(rules, items):
    compare = {"=": operator.eq, "<=": operator.le, "<": operator.lt}
    words = items.split()
    marks = [marks_table()[rules].traits[word] for word in words[::2]]
    assert min(marks_table()[rules].traits[w] for w in men.slot_words(rules, "head")) > 0
    for sign, pair in zip(words[1::2], pairwise(marks), strict=True):
        assert compare[sign](*pair)


def test_in_hotseat_each_house_has_one_venture_a_year_at_double_silver():
    feud = finished(3, "erik", HOTSEAT)
    for spring in (0, 3, 6):
        assert {each.card.house for each in feud.battles[spring : spring + 2]} == {0, 1}
    feud = ready_for(1, players=HOTSEAT)
    house = feud.cards[0].house
    lost = years.decided(feud, Outcome(1, []))
    assert lost.houses[house].silver == feud.houses[house].silver + 400
    assert lost.houses[1 - house].fame == 1


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("name", ["sea-wolves", "under-folk", "great-army", "fulks-riders"])
def test_any_warband_is_ranked_like_a_rolled_one(rules, name):
    band = read_warband(library.find("warband", name))
    feud = campaign.begin(1, rules, bands=(band, band))
    ranks = [man.rank for man in feud.roster(0) if man.origin == "founder"]
    assert ranks == [3, 2, 2, 2, 2, 2, 1, 1][: len(band.recruits)]
    assert feud.houses[0].name == band.name != feud.houses[1].name
    check_setup(campaign.waiting(at_a_fight(feud)).setup)
    assert simulation.rolled(feud).over


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("twist", tables.rules().twists)
def test_a_twist_changes_the_battle(rules, twist):
    feud = ready_for(1, rules=rules)
    card = replace(feud.cards[0], key="shipwreck", place="shore", goal="break")
    plain, twisted = (staging.staged(feud, replace(card, twist=each), 0) for each in ("", twist))
    assert twisted.twist == twist
    assert twisted.setup != plain.setup
    assert [len(ids) for ids in twisted.men] == [len(s.recruits) for s in twisted.setup.sides]
    check_setup(twisted.setup)


def test_dealing_can_go_to_a_worker_and_plays_at_most_200_games(monkeypatch):
    feud = campaign.choose(campaign.begin(1), "keep")
    run = pickle.loads(pickle.dumps(campaign.waiting(feud).run))
    monkeypatch.setattr("game.generate.battles.measure", lambda *given, **more: 0.5)
    dealt = run()
    assert [card.daring for card in dealt] == ["prudent", "bold", "rash"]
    assert 0 < sum(card.games for card in dealt) <= 200
    assert sum(bool(card.prize) for card in dealt) == 1


def test_wrong_answers_change_nothing():
    feud = campaign.begin(1)
    with pytest.raises(IllegalChoice, match="did you mean 'keep'"):
        campaign.choose(feud, "kepe")
    with pytest.raises(IllegalChoice):
        campaign.dealt(feud, ())
    fight = campaign.waiting(feud := at_a_fight(feud))
    with pytest.raises(IllegalChoice, match="not over"):
        campaign.fought(feud, Match.begin(rule_set("erik"), fight.setup, fight.seed).record)
    with pytest.raises(BadInput, match="unknown rules"):
        campaign.begin(1, "chess")


def test_conceding_pays_nothing():
    fight = campaign.waiting(feud := at_a_fight(campaign.begin(1)))
    match = Match.begin(rule_set("erik"), fight.setup, fight.seed)
    match.concede(0)
    after = campaign.fought(feud, match.record)
    assert after.houses[0].silver == feud.houses[0].silver
    assert [man.deeds for man in after.roster(0)] == [man.deeds for man in feud.roster(0)]


def test_each_roll_of_the_fallen_has_its_fate():
    seen, ready = {}, ready_for(2)
    for seed in range(200):
        draft = Draft(replace(ready, seed=seed))
        draft.tell("felled", "F6", 0, 1, by="Ulf", rank=2)
        before = len(draft.feud.ledger)
        fallen.roll_fate(draft, Part(draft.feud.roster(0)[1].id, felled=True))
        entry = draft.feud.ledger[before]
        seen[sum(entry.dice)] = entry.kind
    assert [seen[total] for total in range(2, 13)] == [
        *("dead", "dead", "dying", "dying", "laid-up", "scarred", "scarred", "scarred"),
        *("unhurt", "unhurt", "blood-will-out"),
    ]


def test_a_dead_chief_has_an_heir_and_leaves_his_mail():
    feud = ready_for(1)
    draft = Draft(feud)
    draft.change_man(0, gear=("sword", "hauberk"))
    after = years.decided(draft.feud, Outcome(0, [Part(0, felled=True, outright=True)]))
    assert after.men[0].fate == "dead"
    heir = after.men[after.houses[0].chief]
    assert (heir.rank, "hauberk" in heir.gear) == (3, True)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_maiming_weighs_on_a_man_and_a_second_retires_him(rules):
    draft = Draft(campaign.begin(1, rules))
    whole = men.weight(draft.feud, draft.feud.men[1])
    fallen.maim(draft, 1, "hand")
    assert men.weight(draft.feud, draft.feud.men[1]) < whole
    assert campaign.recruit(draft.feud, draft.feud.men[1]).kit
    fallen.maim(draft, 1, "eye")
    assert draft.feud.men[1].fate == "retired"


def test_a_grudge_is_marked_and_its_revenge_is_a_second_deed():
    feud = ready_for(3)
    own, foe = feud.cards[0].men[0][1], feud.cards[0].men[1][2]
    draft = Draft(feud)
    draft.change_man(own, grudge=foe, rank=4, deeds=0)
    assert (1, 8) in campaign.grudges(draft.feud, feud.cards[0])
    after = years.decided(draft.feud, Outcome(0, [Part(own, victims=[("Him", foe, "spear")])]))
    assert (after.men[own].deeds, after.men[own].grudge) == (2, -1)
    assert any("revenge" in paragraph for paragraph in campaign.story(after, own))
    kinsman = Part(feud.cards[0].men[0][2], victims=[("Him", foe, "spear")])
    after = years.decided(draft.feud, Outcome(0, [kinsman]))
    assert ("avenges" in kinds(after.news), after.men[own].grudge) == (True, -1)


def test_the_house_that_did_more_harm_owes_the_difference():
    feud = ready_for(3)
    feud = replace(feud, cards=(replace(feud.cards[0], key="dispute", silver=0),))
    victim = feud.men[feud.cards[0].men[1][1]]
    after = years.decided(feud, Outcome(0, [Part(victim.id, felled=True, outright=True)]))
    assert after.agenda[0] == Step("thing", 0, 100 * victim.rank)
    after = changed(after, 0, silver=1000, fame=5)
    paid = campaign.choose(after, "pay")
    assert (paid.news[0].kind, paid.houses[0].silver) == ("pays", 1000 - 100 * victim.rank)
    defied = campaign.choose(after, "defy")
    assert (defied.outlawed(0), defied.houses[0].fame, defied.houses[0].silver) == (True, 3, 1000)
    assert {card.key for card in cards.ventures(defied, 0, 4)} <= set(tables.rules().abroad)


def test_the_odds_of_a_plea():
    feud = campaign.begin(1)  # a chief of rank 3 is known 40 times in 100
    assert thing.plea_odds(feud, 0)["plea-won"] == pytest.approx(0.6 * 6 / 36 + 0.4 * 15 / 36)
    lawyer = thing.plea_odds(changed(feud, 0, lawyer=True), 0)
    assert lawyer["plea-lost"] == pytest.approx(0.6 * 6 / 36 + 0.4 * 1 / 36)


@pytest.mark.parametrize(
    ("fame", "outlawed", "keys", "supporters"),
    [(7, 0, {"holm"}, 2), (20, 0, {"burning"}, 6), (5, 1, {"last-stand", "last-ship"}, 0)],
)
def test_the_past_picks_the_reckoning(fame, outlawed, keys, supporters):
    feud = changed(ready_for(9), 1, fame=5, outlawed_in=0)
    feud = changed(feud, 0, fame=fame, outlawed_in=outlawed)
    card = cards.reckoning(feud)
    assert card.key in keys
    assert card.help[0] - cards.kin(feud, 0) == supporters
    check_setup(staging.staged(feud, card, 0).setup)


def test_a_farm_keeps_its_board_and_gains_a_cairn():
    feud = ready_for(3)
    raid = replace(feud.cards[0], key="raid", place="farm", goal="break", aggressor=1)
    first = staging.staged(feud, raid, 0)
    dead = Part(first.men[0][1], felled=True, outright=True)
    after = years.decided(replace(feud, cards=(first,)), Outcome(0, [dead]))
    board = staging.staged(after, raid, 0).setup.board
    assert board.name == first.setup.board.name
    assert f"{feud.men[dead.man].name}'s cairn" in [shape.name for shape in board.shapes]


def test_a_purchase_puts_the_market_again_and_hiring_is_once_a_year():
    feud = changed(campaign.begin(1), 0, silver=2000)
    after = campaign.choose(campaign.choose(feud, "mail"), market.HIRE)
    assert after.houses[0].silver == 1200
    assert sum("mail-vest" in man.gear for man in after.roster(0)) == 1
    assert market.HIRE not in [option.key for option in campaign.waiting(after).options]


def test_a_broken_heirloom_is_reforged_under_a_new_name():
    draft = Draft(ready_for(1, rules="ice"))
    name = men.name_weapon(draft, 0)
    draft.tell("prize-weapon", "F13", 0, 0, weapon=name)
    assert "plus=1" in campaign.recruit(draft.feud, draft.feud.men[0]).kit
    weapon = men.first_weapon("ice", draft.feud.men[0].gear)
    broken = years.decided(draft.feud, Outcome(0, [Part(0, broken=[weapon])]))
    assert "plus=1" not in campaign.recruit(broken, broken.men[0]).kit
    mended = campaign.choose(changed(broken, 0, silver=500), market.REFORGE).men[0]
    assert (mended.heirloom, mended.weapon_name != name) == ("whole", True)


def test_the_rule_book_gives_the_tables_numbers():
    said = {rule.number: rule.words for rule in rulebook.page("feud").rules}
    rules = tables.rules()
    assert all(rule.mark == "†" for rule in rulebook.page("feud").rules)
    assert "{} for the first point, {} for the second and {}".format(*rules.feasts) in said["F17"]
    assert ", ".join(map(str, rules.par[:-1])) in said["F12"]
    assert f"{rules.checking_games} games" in said["F12"]
    assert f"up to {rules.most_supporters}." in said["F18"]
    assert f"{rules.talked_of} more Fame; one pays {rules.rich} more" in said["F11"]
    for daring in rules.darings.values():
        assert f"{daring.silver} silver, {daring.fame} Fame" in said["F11"]
    for title, deeds in zip(rules.titles, rules.deeds, strict=False):
        assert f"{title} {deeds}" in said["F5"]
