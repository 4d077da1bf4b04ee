"""The chosen ship: her status, her deck with its damage, her condition, her log and notes."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from textwrap import shorten

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from designer.campaign.books import calendar, log
from designer.campaign.campaign import Campaign
from designer.campaign.fleet import fleets
from designer.campaign.ship import Ship, Standing, counts_wrecks, within
from designer.model.condition import Track
from designer.model.design import CAPTAIN, Design, Person
from designer.model.findings import errors_in
from designer.model.own_calendar import day_in_words
from designer.model.words import counted, names_in_words
from designer.rules.interface import Ruleset
from designer.rules.naming import loadout_in_words, mount_name
from designer.ui.fleets.condition_bars import ConditionBars
from designer.ui.fleets.ship_table import LOOKS, status_text
from designer.ui.kit.dialogs import refusals_shown
from designer.ui.kit.forms.notes_tabs import NotesTabs
from designer.ui.kit.layout import card, column, panel, scrolling
from designer.ui.kit.text import label, restate
from designer.ui.ship_widgets.deck_picture import DeckPicture
from designer.ui.ship_widgets.stat_grid import StatSheet
from designer.ui.workspace import Workspace

_NO_ROOM = (
    "⚠ She has losses that the present rules have no room for. They count again if the rules "
    "change back. Ship > Overrule her condition clears them."
)
_NO_SHIP = "Choose a ship to see her deck."
#: How many of her latest entries are given, and how many letters of each.
_LATEST, _GIST = 4, 150


class _SmallDeck(DeckPicture):
    def name_tags(self) -> dict[Person, QRectF]:
        """None, since they would hide her weapons. The panel lists her people."""
        return {}


class ShipPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._ship: Ship | None = None
        self.title, self.status = label(role="title", wrap=True), label(wrap=True)
        self.kind, self.loadout = label(role="faint", wrap=True), label(wrap=True)
        self.people, self.stats = label(wrap=True), StatSheet()
        self.deck = _SmallDeck(_NO_SHIP, 12, captions=False)
        #: For the owner to place, where there is more room than here.
        self.large_deck = DeckPicture(_NO_SHIP, captions=False)
        self.large_deck.hide()
        self.bars, self.latest = ConditionBars(), label(wrap=True)
        self._log = card(self.latest, title="Latest in her log")
        self.wants = label(wrap=True)
        self.wants.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.wants.setAccessibleName("What she has lost")
        self.notes = NotesTabs("ship")
        self.notes.setMinimumHeight(6 * self.fontMetrics().height())
        # They take what her record leaves.
        self.notes.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        record = panel(
            column(
                card(self.bars, self.wants, title="Condition"),
                card(self.loadout, self.people, title="Aboard"),
                card(self.stats, title="As built"),
                self._log,
                None,
            )
        )
        self._record = scrolling(record, snug=True)
        self._record.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._record.setAccessibleName("Her condition, weapons and figures")
        # Or else one long word would widen the window.
        self.title.setMinimumWidth(1)
        heading = column(self.title, self.kind, self.status, spacing=1)
        self.setLayout(column(heading, self.deck, self._record, (self.notes, 1)))
        self.notes.shared.edited.connect(partial(self._store_notes, fleets.set_ship_notes))
        self.notes.secret.edited.connect(partial(self._store_notes, fleets.set_ship_gm_notes))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.deck.setFixedHeight(max(84, min(self.width() // 2, self.height() // 4)))

    def use_large_deck(self, large: bool) -> None:
        self.large_deck.setVisible(large)
        self.deck.setVisible(not large)

    def show_ship(self, ship: Ship | None, drafted: bool) -> None:
        self._ship = ship
        notes = (ship.notes, ship.gm_notes, ship.design.gm_notes) if ship else ("", "", "")
        self.notes.show_notes(*notes)
        self.notes.setEnabled(bool(ship))
        self._record.setVisible(bool(ship))
        if ship is None:
            self.deck.show_nothing()
            self.large_deck.show_nothing()
            for words in (self.title, self.kind, self.status, self.wants):
                words.clear()
            return
        rules = self._workspace.rules(ship.design)
        hull = rules.catalogue.hulls[ship.design.hull].name
        self.title.setText(ship.name)
        self.kind.setText(f"{ship.class_name} class · {hull} · {rules.about.name}")
        status = status_text(rules, ship) + self._time_to_go(ship)
        restate(self.status, status, LOOKS[ship.status][1])
        plan = self.deck.plan
        if not (plan and plan.rules is rules and plan.design == ship.design):
            self._show_build(rules, ship.design)
        for deck in (self.deck, self.large_deck):
            deck.show_ship(rules, ship.design, ship.losses)
        own = [track for track in rules.upkeep.tracks(ship.design) if not track.mount_id]
        self.bars.show_tracks(own, ship.losses)
        lines = *_notices(rules, ship, drafted), *_harmed_mounts(rules, ship), *_work(ship, own)
        self.wants.setText("\n".join(lines))
        self.wants.setVisible(bool(lines))
        self._show_log(ship)

    def _show_log(self, ship: Ship) -> None:
        entries = log.entries(self._workspace.campaign, log.Scope(ship_id=ship.id), limit=_LATEST)
        lines = [
            shorten(f"Day {entry.day:,}: {entry.text[: 2 * _GIST]}", _GIST, placeholder="…")
            for entry in entries
            if entry.text
        ]
        self.latest.setText("\n".join(lines))
        self._log.setVisible(bool(lines))

    def _show_build(self, rules: Ruleset, design: Design) -> None:
        self.loadout.setText(loadout_in_words(rules, design).replace(". ", "\n"))
        self.people.setText(_people_in_words(design))
        self.people.setVisible(bool(design.company))
        self.stats.show_stats(rules.fitting.stats(design))

    def _time_to_go(self, ship: Ship) -> str:
        if ship.ready_day is None:
            return ""
        days = ship.ready_day - calendar.today(self._workspace.campaign).day
        own = calendar.own_calendar(self._workspace.campaign)
        return f" until {day_in_words(own, ship.ready_day)}: {counted(days, 'day')} to go"

    def _store_notes(self, store: Callable[[Campaign, int, str], None], notes: str) -> None:
        if self._ship:
            with refusals_shown(self):
                store(self._workspace.campaign, self._ship.id, notes)


def _people_in_words(design: Design) -> str:
    names = (each.name + " (captain)" * (each.post == CAPTAIN) for each in design.company)
    return f"Company: {names_in_words(names)}"


def _notices(rules: Ruleset, ship: Ship, drafted: bool) -> Iterator[str]:
    if ship.standing is Standing.CAPTURED:
        yield "Yard > Take as a prize gives her to her captors."
    if errors := errors_in(rules.fitting.problems(ship.design)):
        yield f"✖ Illegal. {errors[0].message}"
    if drafted:
        yield "✎ A refit is drafted. Yard > Refit goes on with it."
    if ship.losses and within(rules.upkeep.tracks(ship.design), ship.losses) != ship.losses:
        yield _NO_ROOM


def _harmed_mounts(rules: Ruleset, ship: Ship) -> list[str]:
    """A line for each mount that has lost anything."""
    by_mount = defaultdict(list)
    for track in rules.upkeep.tracks(ship.design):
        if track.key in ship.losses and (mount := ship.design.mount(track.mount_id)):
            by_mount[mount_name(rules.catalogue, ship.design, mount)].append(_state(ship, track))
    return [f"{name}: {', '.join(states)}" for name, states in by_mount.items()]


def _state(ship: Ship, track: Track) -> str:
    left = track.left(ship.losses)
    if not counts_wrecks(track):
        state = f"{track.label.lower()} {left:,}/{track.size:,}"
    else:
        state = f"{track.size - left} of {track.size} wrecked" if left else "wrecked"
    mending = _under_repair(ship, track)
    return f"{state} ({mending:,} under repair)" if mending else state


def _work(ship: Ship, tracks: list[Track]) -> Iterator[str]:
    mending = [(track.label.lower(), _under_repair(ship, track)) for track in tracks]
    if parts := [f"{name} +{points:,}" for name, points in mending if points]:
        yield f"Under repair: {', '.join(parts)}"


def _under_repair(ship: Ship, track: Track) -> int:
    return min(ship.work.get(track.key, 0), track.size)
