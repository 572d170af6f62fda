"""A feud being played: it takes each answer, saves, and does the long work in other processes."""

from collections.abc import Generator

from game import campaign
from game.ai import computer
from game.campaign.questions import Decision, Fight, Work
from game.campaign.state import Card, Entry, Feud, Man
from game.core.match import HUMAN, AnyMatch, Match
from game.core.questions import Question
from game.core.record import Record
from game.files.feuds import FeudFile
from game.rules import rule_set
from game.scene.drawing.memo import Memo
from game.scene.hall.household import shown_man
from game.scene.shown_figure import ShownFigure
from game.ui.toolkit.app import App
from game.workers import Job

_HOTSEAT_STAND_IN = "thrall"
_IRON = ("bought", "wears")


def stand_in(feud: Feud) -> str:
    """Who fights for a player: his foe's equal, so that a card's odds hold."""
    return next((player for player in feud.players if player != HUMAN), _HOTSEAT_STAND_IN)


def fight_out(record: Record, helper: str) -> Generator[int, None, Record]:
    """Let the computer finish a battle. Yields each round's number."""
    match = Match(rule_set(record.start.setup.rules), record)
    for side, player in enumerate(match.players):
        if player == HUMAN:
            match.seat(side, helper)
    players = [computer(name, match.seed, side) for side, name in enumerate(match.players)]
    told = -1
    while isinstance(question := match.question, Question):
        if told != match.battle.round:
            yield (told := match.battle.round)
        match.answer(players[question.side].choose(match.rules, match.battle, question))
    return match.record


def _news(feud: Feud) -> list[Entry]:
    """The headlines, with each kind of feat once, and the new iron of a house that is played."""
    headlines, news = campaign.headlines(feud), list[Entry]()
    for entry in feud.news:
        repeated = entry.kind.startswith("feat-") and any(it.kind == entry.kind for it in news)
        iron = entry.kind in _IRON and feud.players[entry.house] == HUMAN
        if iron or (entry in headlines and not repeated):
            news.append(entry)
    return campaign.condensed(news)


def _next_dealing(feud: Feud) -> tuple[Feud, Work] | None:
    """The dealing that the defaults lead to, if they reach one before the next battle."""
    waiting = campaign.waiting(feud)
    while isinstance(waiting, Decision) and not waiting.options[0].card:
        feud = campaign.choose(feud, waiting.default)
        waiting = campaign.waiting(feud)
    return (feud, waiting) if isinstance(waiting, Work) else None


class Progress:
    def __init__(self, app: App, kept: FeudFile[Feud]) -> None:
        self.app, self.kept = app, kept
        self.feud = self.before = kept.feud  # `before` is as it was before the news
        self.waiting = campaign.waiting(self.feud)
        self.news = _news(self.feud)
        self.answers = 0  # goes up whenever the news is replaced
        self.begun = False  # whether the battle that waits has been opened
        self.fighting: Job | None = None
        self.fault = ""  # why the dealing failed
        self._dealing: Job | None = None
        self._dealing_for: Feud | None = None
        self.dealt: tuple[Card, ...] | None = None  # perhaps before they are wanted
        self._shown: Memo[dict[Man, ShownFigure]] = Memo()
        self._deal()

    def shown(self, man: Man) -> ShownFigure:
        blood = self.app.settings.blood
        known = self._shown.get((self.feud, blood), dict)
        if man not in known:
            known[man] = shown_man(self.feud, man, blood)
        return known[man]

    def choose(self, key: str) -> None:
        self._answered(campaign.choose(self.feud, key))

    def _answered(self, feud: Feud) -> None:
        self.before, self.news = self.feud, _news(feud)
        self.answers += 1
        self._become(feud)

    def _become(self, feud: Feud) -> None:
        self.feud, self.waiting = feud, campaign.waiting(feud)
        self._warn(self.kept.save(feud))
        self._deal()

    def _warn(self, warning: str) -> None:
        if warning:
            self.app.notify(warning)

    # Dealing

    def _deal(self) -> None:
        """Deal while the player is still reading, in the hope that he takes the defaults."""
        if not (coming := _next_dealing(self.feud)):
            return
        feud, work = coming
        if feud != self._dealing_for:
            if self._dealing:
                self._dealing.cancel()
            self._dealing_for, self.dealt, self.fault = feud, None, ""
            self._dealing = self.app.jobs.start(work.run, done=self._take, failed=self._failed)
        elif self.dealt is not None and feud == self.feud:
            after = campaign.dealt(feud, self.dealt)
            self.news += _news(after)
            self._become(after)

    def _take(self, cards: tuple[Card, ...]) -> None:
        self.dealt = cards
        self._deal()

    def _failed(self, error: Exception) -> None:
        self._dealing_for, self.fault = None, str(error)

    def deal_again(self) -> None:
        self._deal()

    # Battles

    def match(self) -> tuple[AnyMatch, dict[str, object] | None]:
        """The battle to fight, with its screen's state if it has been begun."""
        fight = self.waiting
        assert isinstance(fight, Fight)
        if saved := self.kept.battle():
            self.begun = True
            return saved.resume(), dict(saved.state)
        rules = rule_set(fight.setup.rules)
        return Match.begin(rules, fight.setup, fight.seed, fight.players), None

    def save_battle(self, match: AnyMatch, state: dict[str, object]) -> None:
        self.begun = True
        self._warn(self.kept.save_battle(match, state))

    def fight_at_once(self, match: AnyMatch) -> None:
        self.fighting = self.app.jobs.start(
            fight_out,
            match.record,
            stand_in(self.feud),
            done=lambda record: self.finish(Match(match.rules, record)),
            failed=self._fight_failed,
        )

    def _fight_failed(self, error: Exception) -> None:
        self.fighting = None
        raise error

    def stop_fighting(self) -> None:
        if self.fighting:
            self.fighting.cancel()
        self.fighting = None

    def finish(self, match: AnyMatch) -> None:
        self.save_battle(match, {})
        self.fighting, self.dealt, self.begun = None, None, False
        self._answered(campaign.fought(self.feud, match.record))

    def close(self) -> None:
        self.stop_fighting()
        if self._dealing:
            self._dealing.cancel()
