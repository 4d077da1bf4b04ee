"""The forms on which the game master rules."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtWidgets import QFormLayout, QGridLayout, QLayout, QScrollArea, QWidget

from designer.model.condition import Service, Track
from designer.model.engagement import MAX_ROUNDS, Fate
from designer.model.errors import Refusal
from designer.model.values import Value, Values
from designer.rules.battle.vessel import MOST_BONUS
from designer.rules.facets.tabletop import Settings
from designer.table.rulings import Rulings
from designer.ui.fleets.tick_boxes import TickBoxes
from designer.ui.kit.commands import finish_typing
from designer.ui.kit.dialogs import FormDialog, name_box
from designer.ui.kit.forms.editors import ChoiceBox
from designer.ui.kit.forms.form import FieldForm
from designer.ui.kit.forms.number_box import NumberBox, require_numbers
from designer.ui.kit.layout import Item, card, column, empty, panel, row, scrolling
from designer.ui.kit.text import label
from designer.ui.table.play import Play

_BOARDING_WIDTH, _SCENE_WIDTH = 680, 280


class SettingsForm(FieldForm):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._all = tuple(field for field, _ in settings)
        self._now = Values({field.key: value for field, value in settings})
        self.show_values(self._all, self._now)
        self.edited.connect(self._keep)

    def values(self) -> Values:
        require_numbers(self)
        finish_typing(self)
        return self._now

    def _keep(self, key: str, value: Value) -> None:
        self._now = self._now.updated({key: value})
        self.show_values(self._all, self._now)


class TrackBoxes(QWidget):
    """Tracks to cross off, as on her record sheet."""

    def __init__(self, tracks: Sequence[tuple[Track, str, int]], ship: str = "") -> None:
        """Make the form.

        With a ship's name it is her side of a boarding, and counts only those who fall in it.
        """
        super().__init__()
        #: Each track's key, what its box counts down from, and the box.
        self._lost: list[tuple[str, int, NumberBox]] = []
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
        grid.setColumnStretch(1, 1)
        titles, role = (("Post", "Fallen"), "faint") if ship else (("The ship", "Lost"), "heading")
        for place, title in zip((0, 2), titles, strict=True):
            grid.addWidget(label(title, role), 0, place)
        sharing, headed = Counter(track.mount_id for track, _, _ in tracks), ""
        for track, name, left in tracks:
            owner, caption = name.rpartition(": ")[0] if track.mount_id else name, name
            if ship:
                caption = owner
            elif track.mount_id and sharing[track.mount_id] > 1:
                caption = track.label
                if track.mount_id != headed:
                    headed, heading = track.mount_id, label(owner, "heading")
                    heading.setContentsMargins(0, 8, 0, 0)
                    grid.addWidget(heading, grid.rowCount(), 0, 1, 3)
            line, most = grid.rowCount(), left if ship else track.size
            box = NumberBox(f"{ship} {name}".strip(), 0, most)
            box.setSuffix(f" of {most}")
            box.setValue(most - left)
            self._lost.append((track.key, most, box))
            grid.addWidget(label(caption), line, 0)
            if not ship:
                grid.addWidget(TickBoxes(track.size, box), line, 1)
            grid.addWidget(box, line, 2)
        self.setLayout(column(grid, None))

    def left(self) -> dict[str, int]:
        return {key: most - box.whole() for key, most, box in self._lost}


class RulingDialogs:
    def __init__(self, owner: QWidget, play: Play) -> None:
        self._owner, self._play = owner, play

    @property
    def _rulings(self) -> Rulings:
        if not self._play.sitting:
            raise Refusal("Begin a battle first.")
        self._play.stop()
        return self._play.sitting.rulings

    def change_ship(self, ship: int) -> None:
        rulings = self._rulings
        boxes, form = TrackBoxes(rulings.tracks(ship)), SettingsForm(rulings.ship_settings(ship))
        tracks, rest = scrolling(boxes), scrolling(panel(column(form, None)))
        tracks.setMinimumWidth(boxes.minimumSizeHint().width() + 24)
        rest.setMinimumWidth(form.minimumSizeHint().width() + 24)
        self._ask(
            f"Change {self._name(ship)}",
            lambda: rulings.change_ship(ship, boxes.left(), form.values()),
            (row(card(tracks), (card((rest, 1), title="As she stands"), 1), spacing=8), 1),
            around=max(tracks, rest, key=lambda each: each.widget().sizeHint().height()),
        )

    def change_scene(self) -> None:
        rulings = self._rulings
        form = SettingsForm(rulings.scene_settings())
        dialog = self._ask("Change the scene", lambda: rulings.change_scene(form.values()), form)
        dialog.setFixedWidth(max(_SCENE_WIDTH, form.minimumSizeHint().width() + 24))

    def add_modifier(self, ship: int) -> None:
        rulings, engagement = self._rulings, self._play.game.engagement
        everyone, word = range(len(engagement.ships)), self._play.game.rules.about.round_word
        whom, name = ChoiceBox("Who has it"), name_box("Name of the modifier")
        name.setPlaceholderText("Such as fog")
        side = [each for each in everyone if engagement.side_of(each) == engagement.side_of(ship)]
        groups = {self._name(ship): [ship], "Her whole side": side, "Every ship": list(everyone)}
        for text, ships in groups.items():
            whom.addItem(text, ships)
        to_hit, speed = (NumberBox(each, -MOST_BONUS, MOST_BONUS) for each in ("To hit", "Speed"))
        rounds, form = NumberBox(f"{word.capitalize()}s", 1, MAX_ROUNDS), QFormLayout()
        rounds.setValue(3)
        form.addRow("&Name", name)
        form.addRow("To &hit", to_hit)
        form.addRow("&Speed", speed)
        form.addRow(f"&Lasts, in {word}s", rounds)
        form.addRow("&For", whom)

        def add() -> None:
            numbers = (each.whole() for each in (to_hit, speed, rounds))
            rulings.add_modifier(whom.currentData(), name.text(), *numbers)

        self._ask("Give a modifier", add, form, label("A minus hinders her.", "faint"))

    def board(self, ship: int) -> None:
        rulings, game = self._rulings, self._play.game
        states, side = game.ship_states(), game.engagement.side_of
        enemies = [
            other
            for other, state in enumerate(states)
            if side(other) != side(ship) and state.fate not in (Fate.SUNK, Fate.ESCAPED)
        ]
        if not enemies:
            raise Refusal(f"{self._name(ship)} has no enemy left to board.")
        enemy, holder, lists = ChoiceBox("Ship that is boarded"), ChoiceBox("Result"), row()
        crews: dict[int, TrackBoxes] = {}
        here = states[ship].place
        enemies.sort(key=lambda n: (bool(states[n].fate), math.dist(states[n].place, here)))
        for other in enemies:
            enemy.addItem(self._name(other), other)

        def list_crews() -> None:
            pair = (ship, enemy.currentData())
            self._list_crews(lists, crews, pair)
            holder.clear()
            holder.addItem("Each crew holds its own ship", None)
            for winner, loser in (pair, pair[::-1]):
                holder.addItem(f"{self._name(winner)} takes {self._name(loser)}", loser)

        def book() -> None:
            rulings.board({each: crews[each].left() for each in crews}, holder.currentData())

        area = scrolling(panel(lists))
        list_crews()
        area.setMinimumWidth(_BOARDING_WIDTH)
        enemy.activated.connect(list_crews)
        self._ask(
            "Boarding",
            book,
            row(label(f"{self._name(ship)} boards"), (enemy, 1)),
            label("Play the fight by your own game's rules. Then enter the fallen.", "faint"),
            (area, 1),
            row(label("Result"), (holder, 1)),
            around=area,
        )

    def _list_crews(
        self, lists: QLayout, crews: dict[int, TrackBoxes], pair: Iterable[int]
    ) -> None:
        empty(lists)
        crews.clear()
        for ship in pair:
            tracks = self._rulings.tracks(ship)
            hands = [each for each in tracks if each[0].service is Service.HIRE and each[2]]
            crews[ship] = TrackBoxes(hands, self._name(ship))
            company = self._play.game.engagement.ships[ship].design.company
            named = [label(", ".join(each.name for each in company), wrap=True)] if company else []
            title = self._name(ship)
            if len(hands) != 1:
                title += f": {sum(left for _, _, left in hands)} aboard"
            lists.addWidget(card(*named, (crews[ship], 1), title=title))

    def _name(self, ship: int) -> str:
        return self._play.game.engagement.ship_name(ship)

    def _ask(
        self, title: str, rule: Callable[[], None], *items: Item, around: QScrollArea | None = None
    ) -> FormDialog:
        dialog = FormDialog(self._owner, title, "Rule", partial(self._play.enter, rule), *items)
        if around:
            dialog.fit_around(around, dialog.minimumSizeHint().width())
        dialog.open()
        return dialog
