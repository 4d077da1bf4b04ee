"""The chosen ship: her status, her deck with its damage, what she lacks, and notes on her."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from designer.campaign.books import calendar
from designer.campaign.campaign import Campaign
from designer.campaign.fleet import fleets
from designer.campaign.ship import Ship, Standing, counts_wrecks, within
from designer.model.condition import Track
from designer.model.design import Design
from designer.model.findings import errors_in
from designer.model.own_calendar import day_in_words
from designer.model.words import counted, names_in_words
from designer.rules.interface import Ruleset
from designer.rules.naming import loadout_in_words, mount_name
from designer.ui.fleets.ship_table import LOOKS, status_text
from designer.ui.kit.dialogs import refusals_shown
from designer.ui.kit.forms.notes_tabs import NotesTabs
from designer.ui.kit.layout import card, column, panel, scrolling
from designer.ui.kit.text import label, restate
from designer.ui.ship_widgets.deck_picture import DeckPicture
from designer.ui.ship_widgets.name_tags import tag_text
from designer.ui.ship_widgets.stat_grid import StatSheet
from designer.ui.workspace import Workspace

_NO_ROOM = (
    "⚠ She has losses that the present rules have no room for. They count again if the rules "
    "change back. Ship > Overrule her condition clears them."
)


class ShipPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._ship: Ship | None = None
        self.title, self.status = label(role="title", wrap=True), label(wrap=True)
        self.kind, self.loadout = label(role="faint", wrap=True), label(wrap=True)
        self.people, self.stats = label(wrap=True), StatSheet()
        self.deck = DeckPicture("Choose a ship to see her deck.", 12, captions=False)
        self.wants = label(wrap=True)
        self.wants.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.wants.setAccessibleName("What she has lost")
        self.notes = NotesTabs("ship")
        self.notes.setMinimumHeight(6 * self.fontMetrics().height())
        self._record = panel(
            column(
                card(self.wants, title="Condition"),
                card(self.loadout, self.people, title="Aboard"),
                card(self.stats, title="As built"),
                None,
            )
        )
        wants = scrolling(self._record)
        wants.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        wants.setAccessibleName("Her condition, weapons and figures")
        # Or else one long word would widen the window.
        self.title.setMinimumWidth(1)
        heading = column(self.title, self.kind, self.status, spacing=1)
        self.setLayout(column(heading, (self.deck, 1), (wants, 1), (self.notes, 1)))
        self.notes.shared.edited.connect(partial(self._store_notes, fleets.set_ship_notes))
        self.notes.secret.edited.connect(partial(self._store_notes, fleets.set_ship_gm_notes))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.notes.setMaximumHeight(max(self.notes.minimumHeight(), self.height() // 3 - 110))
        self.deck.setMaximumHeight(max(84, min(self.width() // 2, self.height() // 4)))

    def show_ship(self, ship: Ship | None, drafted: bool) -> None:
        self._ship = ship
        notes = (ship.notes, ship.gm_notes, ship.design.gm_notes) if ship else ("", "", "")
        self.notes.show_notes(*notes)
        self.notes.setEnabled(bool(ship))
        self._record.setVisible(bool(ship))
        if ship is None:
            self.deck.show_nothing()
            for words in (self.title, self.kind, self.status, self.wants):
                words.clear()
            return
        rules = self._workspace.rules(ship.design)
        hull = rules.catalogue.hulls[ship.design.hull].name
        self.title.setText(ship.name)
        self.kind.setText(f"{ship.class_name} class · {hull} · {rules.about.name}")
        restate(self.status, status_text(ship) + self._time_to_go(ship), LOOKS[ship.status][1])
        plan = self.deck.plan
        if not (plan and plan.rules is rules and plan.design == ship.design):
            self._show_build(rules, ship.design)
        self.deck.show_ship(rules, ship.design, ship.losses)
        lines = _what_is_left(rules, ship) or ["She lacks nothing."]
        self.wants.setText("\n".join((*_notices(rules, ship, drafted), *lines)))

    def _show_build(self, rules: Ruleset, design: Design) -> None:
        self.loadout.setText(loadout_in_words(rules, design).replace(". ", "\n"))
        self.people.setText(names_in_words(map(tag_text, design.company)))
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


def _notices(rules: Ruleset, ship: Ship, drafted: bool) -> Iterator[str]:
    if ship.standing is Standing.CAPTURED:
        yield "Yard > Take as a prize gives her to her captors."
    if errors := errors_in(rules.fitting.problems(ship.design)):
        yield f"✖ Illegal. {errors[0].message}"
    if drafted:
        yield "✎ A refit is drafted. Yard > Refit goes on with it."
    if ship.losses and within(rules.upkeep.tracks(ship.design), ship.losses) != ship.losses:
        yield _NO_ROOM


def _what_is_left(rules: Ruleset, ship: Ship) -> list[str]:
    """A line for each of her own tracks that has lost points, and one for each such mount."""
    lines, by_mount = [], defaultdict(list)
    for track in rules.upkeep.tracks(ship.design):
        if track.key not in ship.losses:
            continue
        if mount := ship.design.mount(track.mount_id):
            name = mount_name(rules.catalogue, ship.design, mount)
            by_mount[name].append(_state(ship, track).lower())
        else:
            lines.append(_state(ship, track))
    return lines + [f"{name}: {', '.join(states)}" for name, states in by_mount.items()]


def _state(ship: Ship, track: Track) -> str:
    left = track.left(ship.losses)
    if not counts_wrecks(track):
        state = f"{track.label} {left:,}/{track.size:,}"
    else:
        state = f"{track.size - left} of {track.size} wrecked" if left else "wrecked"
    in_hand = min(ship.work.get(track.key, 0), track.size)
    return f"{state} ({in_hand:,} in hand)" if in_hand else state
