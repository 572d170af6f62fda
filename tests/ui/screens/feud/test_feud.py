from functools import partial

import pytest
from msgspec.structs import replace

from game import campaign
from game.campaign import staging
from game.campaign.questions import Decision, Fight, Work
from game.campaign.state import Feud
from game.core.setup import Recruit, Side
from game.files import feuds, library
from game.files.warbands import open_warband
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.feud.screen import FeudScreen
from tests.feuds import HOTSEAT, kept_at, steps

LONG = "Wolfgang-Wilhelm Mjolnirsson of Wodensby"


@pytest.fixture(autouse=True)
def quick_dealing(monkeypatch):
    """No games are played to check the cards' odds."""
    waiting = campaign.waiting

    def unchecked(feud):
        found = waiting(feud)
        return replace(found, run=partial(staging.deal, feud, 0)) if type(found) is Work else found

    monkeypatch.setattr(campaign, "waiting", unchecked)


def long_names():
    men = tuple(Recruit(f"{LONG[:-2]} {n}", "erik=8 sword shield") for n in range(8))
    return Side(LONG, men), None


def first(all_steps, topic):
    return next(
        index
        for index, (_, waiting, _) in enumerate(all_steps)
        if getattr(waiting, "topic", type(waiting).__name__) == topic
    )


def open_at(driver, all_steps, index):
    driver.app.go.title()
    kept = kept_at(all_steps, index)
    driver.drop(kept.path)
    assert isinstance(driver.app.screen, FeudScreen)
    return driver.app.screen


def on_disk(screen):
    return feuds.read(screen.progress.kept.path, Feud).feud


def test_enter_alone_leads_from_the_title_to_the_first_battle(driver):
    driver.app.go.title()
    driver.press("U")
    shown = driver.app.screen.feud
    driver.audit()
    driver.press("Enter")
    screen = driver.app.screen
    assert screen.feud == shown == on_disk(screen)
    for _ in range(4):
        driver.until(lambda: not screen.news.rolling and type(screen.progress.waiting) is not Work)
        if driver.app.screen is screen:
            driver.press("Enter")
    assert isinstance(driver.app.screen, BattleScreen)


def test_the_start_offers_hotseat_a_mode_a_level_and_an_own_band(driver):
    driver.app.go.feud()
    start = driver.app.screen
    driver.run(0)
    driver.click("Jarl: hard")
    assert start.feud.players == ("human", "jarl")
    driver.click("Cunning")
    assert start.feud.preset == "cunning"
    driver.click("Hotseat: two players")
    driver.click("Land of Ice")
    driver.press("V")
    driver.drop(library.find("warband", "sea-wolves"))
    driver.click("Begin the feud")
    feud = driver.app.screen.feud
    assert (feud.players, feud.rules) == (HOTSEAT, "ice")
    assert "Hrolf" in [man.name for man in feud.roster(1)]


@pytest.mark.parametrize(
    "played", [steps, partial(steps, 2, "ice", HOTSEAT, long_names)], ids=["solo", "long names"]
)
def test_every_kind_of_page_can_be_read_at_every_size(driver, played):
    all_steps, seen = played(), set()
    excused = () if played is steps else (LONG[:8],)
    for index, (_, waiting, _) in reversed(list(enumerate(all_steps))):
        kind = getattr(waiting, "topic", type(waiting).__name__)
        if kind in seen or isinstance(waiting, Work):
            continue
        seen.add(kind)
        screen = open_at(driver, all_steps, index)
        for at_cards in {False, bool(screen.cards)}:
            screen.at_cards = at_cards
            driver.audit(excused)
        driver.app.home()
    assert seen >= {"market", "venture", "feast", "Fight", "NoneType"}


def test_dice_roll_before_their_words_and_the_next_choice_show(driver):
    all_steps = steps()
    screen = open_at(driver, all_steps, first(all_steps, "Fight"))
    screen.at_cards = True
    driver.run(0)
    driver.press("A")
    driver.until(lambda: screen.feud.battles, dt=0)
    assert on_disk(screen) == screen.feud
    last = [entry for entry in screen.progress.news if entry.dice][-1]
    assert "Skip the dice" in driver.labels
    assert last not in [entry for entry, rolling in screen.news.shown() if not rolling]
    driver.until(lambda: any(0 < rolling < 1 for _, rolling in screen.news.shown()))
    driver.press("Enter")
    assert (last, 0) in screen.news.shown()
    assert "Skip the dice" not in driver.labels


def test_continue_resumes_a_battle_that_the_computer_then_finishes(driver):
    all_steps = steps()
    screen = open_at(driver, all_steps, first(all_steps, "venture"))
    screen.at_cards = True
    driver.run(0)
    driver.press("3")
    title = screen.cards[2].setup.title
    driver.press("W")
    match = driver.app.screen.match
    driver.until(lambda: match.battle.round == 2, dt=0.5)
    driver.press("Esc", "C")
    assert match.players == ("human", "thrall")
    driver.app.home()
    driver.run(0)
    driver.press("C")
    resumed = driver.app.screen.match
    assert resumed.battle.setup.title == title
    assert resumed.events[: len(match.events)] == match.events
    assert resumed.players == match.players
    driver.press("Esc", "A")
    screen = driver.app.screen
    driver.until(lambda: screen.feud.battles)
    (record,) = feuds.read(screen.progress.kept.path, Feud).records()
    assert record.latest().result
    assert record.entries[: len(match.record.entries)] == match.record.entries


def test_the_hall_tells_of_a_battle_that_was_left_half_fought(driver):
    all_steps = steps()
    screen = open_at(driver, all_steps, first(all_steps, "Fight"))
    assert "Fight on" not in driver.labels
    screen.fight()
    driver.run(0)
    driver.press("Space", "Esc", "Q")
    assert "Fight on" in driver.labels
    driver.press("Esc")
    assert driver.sees("The battle is not over")
    driver.click("Fight on")
    assert isinstance(driver.app.screen, BattleScreen)


def test_the_last_battle_can_be_replayed_and_reviewed_after_reopening(driver, monkeypatch):
    all_steps = steps()
    screen = open_at(driver, all_steps, first(all_steps, "Fight"))
    screen.fight_at_once()
    driver.until(lambda: screen.feud.battles, dt=0)
    assert not screen.progress.begun
    driver.app.home()
    driver.drop(screen.progress.kept.path)
    opened = []
    for name in ("viewer", "review"):
        monkeypatch.setattr(driver.app.go, name, opened.append)
    driver.app.screen.at_cards = False
    driver.run(0)
    driver.click("Replay")
    driver.click("Review")
    assert [record.start.setup.title for record in opened] == [
        screen.feud.battles[0].card.title
    ] * 2


def test_a_watched_battle_ends_in_the_hall(driver):
    all_steps = steps()
    screen = open_at(driver, all_steps, first(all_steps, "Fight"))
    screen.fight(watching=True)
    play = driver.app.screen.play
    driver.until(lambda: play.skip() or driver.app.screen is screen, 600, dt=0.5)
    assert len(on_disk(screen).battles) == 1
    assert not screen.at_cards


def test_the_board_marks_a_grudge(driver):
    all_steps = steps()
    index, (feud, fight, _) = next(
        (index, step)
        for index, step in enumerate(all_steps)
        if isinstance(step[1], Fight) and step[1].card.kind == "clash"
    )
    (ours, *_), (theirs, *_) = fight.card.men
    men = tuple(replace(man, grudge=theirs if man.id == ours else -1) for man in feud.men)
    changed = [*all_steps[:index], (replace(feud, men=men), fight, None)]
    open_at(driver, changed, index).fight(watching=True)
    marks, _ = driver.app.screen.picture()
    assert marks.ready[len(fight.card.men[0])] == f"{feud.men[ours].name}'s grudge"


def test_the_stall_sells_one_thing_at_a_time(driver):
    all_steps = steps()
    screen = open_at(driver, all_steps, first(all_steps, "market"))
    before = screen.feud.houses[0].silver
    driver.click("Choose for myself")
    driver.audit()
    ware = driver.app.screen.wares()[0]
    driver.click(ware.label)
    assert on_disk(screen).houses[0].silver == before - ware.cost < before


def test_a_man_tells_his_story_and_a_choice_opens_its_rule(driver):
    all_steps = steps()
    screen = open_at(driver, all_steps, first(all_steps, "feast"))
    assert isinstance(screen.decision, Decision)
    chief = screen.feud.roster(0)[0]
    driver.click(chief.name)
    assert driver.sees(campaign.story(screen.feud, chief.id)[0])
    driver.audit()
    driver.press("Enter", "R")
    assert driver.sees(screen.decision.rule)
    assert type(driver.app.screen).__name__ == "RulesScreen"


def test_the_saga_is_read_and_the_survivors_saved(driver, home):
    all_steps = steps()
    screen = open_at(driver, all_steps, len(all_steps) - 1)
    driver.press("Enter")
    saga = driver.app.screen
    driver.until(lambda: saga.records)
    for page in (0, 1, 4, len(saga.pages) - 1):
        saga.turn_to(page)
        driver.audit()
    driver.press("Enter", "Enter")
    assert driver.sees(saga.saga.chapters[0].text)
    driver.press("S")
    driver.click(screen.feud.houses[0].name)
    (path,) = home.rglob("*.toml")
    assert len(open_warband(path).side.recruits) == len(screen.feud.roster(0))


def test_a_damaged_feud_offers_its_last_sound_state(driver):
    all_steps = steps()
    path = kept_at(all_steps, first(all_steps, "feast")).path
    path.write_bytes(path.read_bytes()[:-20])
    driver.app.go.title()
    driver.drop(path)
    assert driver.sees("A damaged feud") and driver.sees("cut off")
    driver.press("Enter")
    assert len(driver.app.screens[1].feud.battles) == 2
    driver.app.home()
    path.write_text("Dear Erik")
    driver.drop(path)
    assert driver.sees("is not a feud")


def test_a_man_shows_no_fate_until_his_dice_have_rolled(driver):
    all_steps = steps()
    index = next(
        index
        for index, (*_, match) in enumerate(all_steps)
        if match
        and any(it.kind == "scarred" and not it.house for it in all_steps[index + 1][0].news)
    )
    screen = open_at(driver, all_steps, index)
    before = screen.feud
    screen.progress.finish(all_steps[index][2])
    man = next(it.man for it in screen.progress.news if it.kind == "scarred" and not it.house)
    assert screen.news.so_far().men[man] == before.men[man]
    driver.audit()
    driver.until(lambda: not screen.news.rolling)
    assert screen.news.so_far().men[man].scars == before.men[man].scars + 1


def test_all_four_feasts_show_without_scrolling(driver):
    all_steps = steps()
    index = next(
        index
        for index, (_, waiting, _) in enumerate(all_steps)
        if getattr(waiting, "topic", "") == "feast" and len(waiting.options) == 4
    )
    screen = open_at(driver, all_steps, index)
    driver.until(lambda: not screen.news.rolling)
    assert driver.sees(screen.progress.waiting.options[-1].does)
