"""The feud between battles: the hall with its news and choices, and the battles on offer."""

from collections.abc import Callable
from functools import partial

from game import campaign
from game.campaign.questions import Decision, Fight, Work
from game.campaign.state import BATTLES, Feud, season_of, year_of
from game.core.battle import NOBODY
from game.core.match import HUMAN
from game.core.record import Record
from game.files.feuds import FeudFile
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.scene.drawing.memo import Memo
from game.scene.hall.household import won_last
from game.scene.hall.picture import art_for
from game.ui.parts import still_battle
from game.ui.parts.battle.occasion import Occasion
from game.ui.screens.feud.band import BandView, cut_picture
from game.ui.screens.feud.battle import FeudBattle
from game.ui.screens.feud.cards import CardView, draw_rumours
from game.ui.screens.feud.choices import draw_decision
from game.ui.screens.feud.news import RESULTS, News
from game.ui.screens.feud.progress import Progress
from game.ui.screens.feud.saga import SagaScreen
from game.ui.toolkit.app import App
from game.ui.toolkit.controls import Action
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Ui

OpenBattle = Callable[[Occasion], None]
_FIRST_RULE = "F1"
_RESULT_TITLES = {True: "a victory", False: "a defeat", None: "after the battle"}
_AT_LAW = ("F15", "F16")


class FeudScreen(Screen):
    def __init__(self, app: App, kept: FeudFile[Feud], open_battle: OpenBattle) -> None:
        super().__init__(app)
        self.progress, self.open_battle = Progress(app, kept), open_battle
        self.news, self.band = News(self.progress), BandView(app, self.progress.shown)
        self.at_cards = False
        self.house = 0  # whose hall is on show
        self._visiting = False  # whether the player asked to see it
        self._eager = False  # whether he has asked for cards that are still being dealt
        self.picked = 0  # of the cards
        self._cards: Memo[list[CardView]] = Memo()
        self._baking: Memo[None] = Memo()
        self._seen: object = self
        self._follow()

    @property
    def feud(self) -> Feud:
        return self.progress.feud

    @property
    def decision(self) -> Decision | None:
        waiting = self.progress.waiting
        return waiting if isinstance(waiting, Decision) else None

    @property
    def cards(self) -> list[CardView]:
        return self._cards.get(self.progress.waiting, self._lay_cards)

    def _lay_cards(self) -> list[CardView]:
        if isinstance(fight := self.progress.waiting, Fight):
            return [CardView(fight.card)]
        if not (decision := self.decision):
            return []
        return [CardView(it.card, it.does, decision.house) for it in decision.options if it.card]

    def _follow(self) -> None:
        """Turn to whatever the feud now waits for. News is read in the hall first."""
        if self._seen is self.progress.waiting:
            return
        self._seen, self.picked, self._visiting = self.progress.waiting, 0, False
        self.at_cards = bool(self.cards) and (self._eager or not self.progress.news)
        self._eager = False
        self.controls.focus = None
        if decision := self.decision:
            self.house = decision.house
            self.picked = [option.key for option in decision.options].index(decision.default)

    def update(self, dt: float) -> None:
        self._follow()
        self.news.update(dt)
        self.animated = self.news.telling
        self._baking.get((self.progress.dealt, self.cards, self.picked), self._bake_ahead)

    def _bake_ahead(self) -> None:
        """The cards' art, then that of the likeliest battle, then both houses' for afterwards."""
        coming = self.progress.dealt or ()
        views = self.cards or [CardView(card) for card in coming if card.setup]
        art = [request for view in views for request in view.art(small=True)]
        if self.cards:
            art += self.cards[self.picked].art(small=False)
        for man in (*self.feud.roster(0), *self.feud.roster(1)):
            art += art_for(self.progress.shown(man).model)
        self.app.studio.prepare((), art)

    def closed(self) -> None:
        self.progress.close()

    def back(self) -> None:
        if self.progress.fighting:
            self.progress.stop_fighting()
        elif self.at_cards:
            self.at_cards = False
        else:
            super().back()

    # Going to battle

    def _take_card(self) -> bool:
        """Whether a battle is then ready."""
        if self.decision:
            self.progress.choose(self.decision.options[self.picked].key)
            self._follow()
            self.at_cards = bool(self.cards)
        return isinstance(self.progress.waiting, Fight)

    def fight(self, watching: bool = False) -> None:
        if self._take_card():
            battle = FeudBattle(self.progress)
            if watching:
                battle.hand_over()
            self.at_cards = True
            self.open_battle(battle)

    def fight_at_once(self) -> None:
        if self._take_card():
            self.progress.fight_at_once(self.progress.match()[0])

    def read_saga(self) -> None:
        self.app.push(SagaScreen(self.app, self.progress.kept, self.feud))

    def look_back(self, show: Callable[[Record], None]) -> None:
        if record := self.progress.kept.records()[-1]:
            show(record)
        else:
            self.app.notify("That battle was not kept.")

    # Drawing

    def draw(self, ui: Ui) -> None:
        self._follow()
        back = "Stop" if self.progress.fighting else "The hall" if self.at_cards else "Leave"
        body, foot = ui.page(self._title(), back)
        self._draw_houses(ui, body.cut_top(52, 10))
        if self.at_cards:
            self._draw_cards(ui, body, foot)
        else:
            self._draw_hall(ui, body, foot)
        rule = self.decision.rule if self.decision else _FIRST_RULE
        ui.button(foot.cut_left(140), "Rules", partial(self.app.go.rules, rule), "R")
        if not self.at_cards:
            self._draw_looks_back(ui, foot)

    def _title(self) -> str:
        if self.feud.over:
            return campaign.title_of(self.feud)
        feud, told = self.feud, self.news.shown()
        if self._at_the_thing:
            return f"Year {year_of(feud.number - 1)}: the Thing"
        if self.decision and self.decision.topic == "feast" and not self.news.rolling:
            return f"Year {year_of(feud.number - 1)}: {self.decision.title}"
        dying = self.decision and self.decision.topic == "dying"
        if not self.at_cards and (dying or any(entry.kind in RESULTS for entry, _ in told)):
            result = _RESULT_TITLES[None if feud.hotseat else won_last(feud, 0)]
            return f"Year {year_of(feud.number - 1)}: {result}"
        when = f"Year {feud.year}, {season_of(feud.number)}"
        if not (self.at_cards and self.decision):
            return when
        if feud.hotseat:
            return f"{when}: {feud.houses[self.decision.house].name} choose"
        return f"{when}: {self.decision.title.lower()}"

    @property
    def _at_the_thing(self) -> bool:
        """The picture follows the news there."""
        if self.at_cards or self._visiting:
            return False
        if self.decision and self.decision.topic == "thing" and not self.news.telling:
            return True
        return any(entry.rule in _AT_LAW for entry, _ in self.news.shown()[-1:])

    @property
    def _house_on_show(self) -> int:
        """In hotseat the picture goes to whoever's dice are rolling."""
        if self.feud.hotseat and self.news.rolling and not self._visiting:
            return self.news.latest_roll()[0].house
        return self.house

    def _draw_houses(self, ui: Ui, row: Box) -> None:
        wide = (row.units[0] - 350) / 2
        for number, box in enumerate((row.cut_left(wide), row.cut_right(wide))):
            house = self.feud.houses[number]
            ui.area(box, house.name, partial(self._visit, number))
            note = f"{house.silver} silver · Fame {house.fame}"
            if self.feud.outlawed(number) and not self.feud.over:
                note = f"Outlawed · {note}"
            if box.units[0] < 600:
                self._draw_narrow_banner(ui, box, number, note)
            else:
                still_battle.draw_banner(ui, box, number, house.name, note)
        ui.key("V", partial(self._visit, 1 - self.house))
        self._draw_track(ui, row)

    def _draw_narrow_banner(self, ui: Ui, box: Box, house: int, note: str) -> None:
        furniture.banner(ui.surface, box, house, ui.scale)
        face = box.inset(10, 1)
        ui.label(face.cut_top(24, 0), self.feud.houses[house].name, 21, palette.CREAM, "title")
        ui.label(face.cut_top(20, 0), note, 18, palette.CREAM, "bold")

    def _visit(self, house: int) -> None:
        if not self.progress.fighting:
            self.house, self.at_cards, self._visiting = house, False, True

    def _draw_track(self, ui: Ui, box: Box) -> None:
        """The nine battles, each with the mark of whoever won it."""
        ui.plate(box, furniture.WELL)
        years = box.inset(8, 0).columns(1, 1, 1, gap=12)
        cells = [cell for year in years for cell in year.columns(1, 1, 1, gap=0)]
        for number, cell in enumerate(cells[:BATTLES], 1):
            if (
                number < self.feud.number
                and (fought := self.feud.battles[number - 1]).winner is not None
            ):
                house = fought.card.house if fought.winner == 0 else 1 - fought.card.house
                furniture.badge(ui.surface, cell.center, house, str(number), ui.scale * 0.9)
            elif number == self.feud.number:
                ui.plate(cell.centred(30, 34), furniture.GOLD)
                ui.label(cell, str(number), 21, palette.INK, "bold", "centre")
            else:
                ui.label(cell, str(number), 19, palette.DIM, align="centre")

    def _draw_hall(self, ui: Ui, body: Box, foot: Box) -> None:
        picture = cut_picture(body)
        if self._at_the_thing:
            self.band.draw_thing(ui, picture, self.feud, self.news.shown())
        else:
            dying = self.decision.man if self.decision and not self.news.rolling else NOBODY
            feud, lines = self.news.so_far(), self.news.shown()
            self.band.draw_hall(ui, picture, feud, self._house_on_show, lines, dying)
        left, right = body.columns(1, 1, gap=16)
        ui.panel(left, furniture.PARCHMENT)
        if self.progress.news:
            self.news.draw(ui, left.inset(20, 14))
        else:
            mood = "The battle is not over." if self.progress.begun else "It is a quiet evening."
            ui.paragraph(left.inset(26, 20), f"{mood} Press a man for his story.")
        label, action = self._draw_next(ui, right)
        ui.button(foot.cut_right(370), label, action, "Enter", primary=True)

    def _draw_next(self, ui: Ui, box: Box) -> tuple[str, Action]:
        """Say what comes next. Returns what Enter does."""
        waiting, progress = self.progress.waiting, self.progress
        if self.news.rolling:
            self.news.draw_tray(ui, box)
            return "Skip the dice", self.news.skip
        if isinstance(waiting, Work):
            self._announce(ui, box, waiting.doing, progress.fault)
            draw_rumours(ui, box, self.feud.cards, boards=False)
            if progress.fault:
                return "Try again", progress.deal_again
            label = "A moment…" if self._eager else "See what is on offer"
            return label, partial(setattr, self, "_eager", True)
        if waiting is None:
            self._draw_ending(ui, box)
            return "Read the saga", self.read_saga
        if isinstance(waiting, Decision) and not self.cards:
            draw_decision(ui, box, progress, waiting)
            default = next(it for it in waiting.options if it.key == waiting.default)
            return default.label, partial(progress.choose, default.key)
        title = waiting.title if isinstance(waiting, Decision) else waiting.setup.title
        words = waiting.prompt if isinstance(waiting, Decision) else waiting.setup.briefing
        self._announce(ui, box, title, words)
        draw_rumours(ui, box, [view.card for view in self.cards], boards=True)
        if self.progress.begun:
            return "Fight on", self.fight
        label = "See what is on offer" if self.decision else "To the field"
        return label, partial(setattr, self, "at_cards", True)

    def _announce(self, ui: Ui, box: Box, title: str, words: str) -> None:
        ui.heading(box.cut_top(38, 2), title, 30)
        ui.prose(box, words, 20)

    def _draw_ending(self, ui: Ui, box: Box) -> None:
        feud = self.feud
        houses = [house for house, player in enumerate(feud.players) if player == HUMAN]
        for house, cell in zip(houses, box.rows(*[1] * len(houses)), strict=True):
            cell = cell.centred(9999, 130)
            name = f"{feud.houses[house].name}, with Fame {feud.houses[house].fame}"
            ui.label(cell.cut_top(34, 0), name, 24, palette.SIDE_ON_OAK[house], "bold", "centre")
            ui.braid(cell.cut_bottom(16, 0).centred(320, 16))
            ui.heading(
                cell, campaign.ending(feud, house)[1], 52 if box.units[0] > 800 else 34, "centre"
            )

    def _draw_looks_back(self, ui: Ui, foot: Box) -> None:
        if not self.feud.over:
            ui.button(foot.cut_left(130), "Saga", self.read_saga, "S")
        if self.feud.battles:
            go = self.app.go
            for label, key, show in (("Replay", "P", go.viewer), ("Review", "E", go.review)):
                if foot.units[0] >= 150:  # on a narrow page the replay leads to the review
                    ui.button(foot.cut_left(150), label, partial(self.look_back, show), key)
                else:
                    ui.key(key, partial(self.look_back, show))

    def _draw_cards(self, ui: Ui, body: Box, foot: Box) -> None:
        if self.decision:
            places = body.columns(*[1] * len(self.cards), gap=8)
            for number, (card, box) in enumerate(zip(self.cards, places, strict=True)):
                pick = partial(self._pick, number)
                card.draw(ui, box, str(number + 1), number == self.picked, pick)
            ui.key("Left", partial(self._pick, self.picked - 1))
            ui.key("Right", partial(self._pick, self.picked + 1))
        else:
            self.cards[0].draw_alone(ui, body)
        if job := self.progress.fighting:
            number = job.progress or 0
            words = f"The computer fights: round {max(1, number)}"
            ui.progress(foot.cut_right(560), number / self.cards[0].setup.round_limit, words)
            return
        label = "Fight on" if self.progress.begun else "Fight!"
        ui.button(foot.cut_right(220), label, self.fight, "Enter", primary=True)
        wide = foot.units[0] > 800
        once, watch = ("Computer, at once", "Computer, watched") if wide else ("At once", "Watch")
        ui.button(foot.cut_right(280 if wide else 190), once, self.fight_at_once, "A")
        ui.button(foot.cut_right(280 if wide else 190), watch, partial(self.fight, True), "W")

    def _pick(self, number: int) -> None:
        self.picked, self.controls.focus = number % len(self.cards), None
