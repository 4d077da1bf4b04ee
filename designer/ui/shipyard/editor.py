"""The design editor: deck plan, forms, figures and odds, all following one draft."""

from dataclasses import replace

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from designer.model.words import clean_name, counted
from designer.rules import edits
from designer.rules.layout import lay_out
from designer.rules.naming import noun
from designer.ui.kit.commands import (
    button_for,
    command,
    finish_typing,
    leave_undo_to_window,
    menu_button,
)
from designer.ui.kit.dialogs import name_box, refusals_shown
from designer.ui.kit.forms.editors import ChoiceBox
from designer.ui.kit.layout import Card, column, panel, row, splitter
from designer.ui.kit.objects import timer
from designer.ui.kit.plots.plot import Plot
from designer.ui.kit.text import restate
from designer.ui.search.fair_dialog import ask_fair_fight
from designer.ui.ship_widgets.damage_plot import damage_by_side
from designer.ui.ship_widgets.gauges import GaugeRow
from designer.ui.shipyard.arming import Arming
from designer.ui.shipyard.best_dialog import BestDialog
from designer.ui.shipyard.deck_view import DeckView
from designer.ui.shipyard.details import Details
from designer.ui.shipyard.draft import Draft
from designer.ui.shipyard.live_odds import LiveOdds
from designer.ui.shipyard.verdict import ProblemList, Verdict
from designer.ui.shipyard.weapon_list import WeaponList
from designer.ui.workspace import Workspace

#: With so many lines of room, one plot alone would be a tall strip.
_TALL_LINES = 32
#: Up to this height the odds have a line less for their remark.
_SHORT_LINES = 38
#: The plots are slow to draw, so they wait until the deck and the rough odds have been shown.
_PLOT_MILLISECONDS = 60


class DesignEditor(QWidget):
    def __init__(self, workspace: Workspace, weapons: WeaponList) -> None:
        super().__init__()
        self.draft = Draft(self)
        self._workspace, self._weapons = workspace, weapons
        self._identity: object = None
        # First, so that the duels are under way while the rest of the editor is redrawn.
        self.odds = LiveOdds(workspace, self.draft)
        self.draft.changed.connect(self._refresh)
        self.name = name_box("Design's name")
        self.hull = ChoiceBox("Hull")
        self.hull.setMinimumContentsLength(12)
        self.deck = DeckView()
        self.gauges = GaugeRow()
        self.arming = Arming(self.draft, self.deck, weapons)
        self.details = Details(self.draft, self.odds.sparring, self.deck)
        self.problems = ProblemList(self.draft)
        self.verdict = Verdict(self.draft)
        self.plot = Plot("Damage by range, exact")
        self.plot.setMinimumHeight(10 * self.fontMetrics().height())
        self.reply_plot = Plot("Her opponent's damage, exact")
        self.reply_plot.hide()
        # It hides itself in a short window, so it must not stop the window from getting short.
        self.reply_plot.setMinimumHeight(1)
        self._plot_soon = timer(self, _PLOT_MILLISECONDS, self._show_plots, once=True)
        #: The row over the deck, and the one under the odds, for the owner's own buttons.
        self.toolbar = row((self.name, 1), self.hull, menu_button("Arm", self.arming.fill_menu))
        #: The searches, for the owner's menu.
        self.searches = (
            command(self, "&Best loadout…", self._ask_best, "Ctrl+B"),
            command(self, "Fair fi&ght…", self._ask_fair),
        )
        self.odds_bar = row(*map(button_for, self.searches))

        deck = column(self.toolbar, self.gauges, (self.deck, 1), self.arming.line)
        # A warning takes its room from the details, so that the deck stays under the pointer.
        below = Card()
        below.setLayout(column(self.problems, (self.details, 1), margin=2, spacing=2))
        below.setMinimumHeight(11 * self.fontMetrics().height())
        slip = splitter("slip", (panel(deck), 460), (below, 205), vertical=True)
        figures = column(
            self.verdict, (self.plot, 1), (self.reply_plot, 1), self.odds, self.odds_bar
        )
        self.setLayout(column(splitter("editor", (slip, 700), (panel(figures), 330))))

        leave_undo_to_window(self.name)
        self.name.editingFinished.connect(self._rename)
        self.hull.activated.connect(self._change_hull)
        self.odds.sparring.changed.connect(self._refresh)
        self.problems.mount_chosen.connect(self._go_to_mount)
        self.deck.selection_changed.connect(lambda: self.details.show_mount(self.deck.selected_id))

    def start_renaming(self) -> None:
        self.name.setFocus()
        self.name.selectAll()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.odds.remark.set_lines(
            3 if self.height() > _SHORT_LINES * self.fontMetrics().height() else 2
        )
        if self._identity is not None:
            self._show_plots()

    def _refresh(self) -> None:
        draft, rules, design = self.draft, self.draft.rules, self.draft.design
        another, self._identity = draft.identity != self._identity, draft.identity
        if another or not self.name.isModified():
            self.name.setText(design.name)
            self.name.setCursorPosition(0)
        self.hull.clear()
        for entry in rules.catalogue.hulls.values():
            self.hull.addItem(entry.name, entry.id)
        self.hull.choose(design.hull)
        self._weapons.show_weapons(rules, design)
        self.gauges.show_gauges(rules.fitting.gauges(design))
        self.deck.show_ship(rules, design, draft.losses)
        if another:
            self.deck.select(design.mounts[0].id if design.mounts else "")
        partner = self.odds.sparring.partner
        self.arming.target = partner.design if partner else None
        if not self.plot.data.series:
            self._show_plots()
        elif not self._plot_soon.isActive():
            self._plot_soon.start()

    def _show_plots(self) -> None:
        """Plot her fire and, in a tall window, the fire that she must face, to one scale."""
        draft, partner = self.draft, self.odds.sparring.partner
        room = self.height() - self.verdict.sizeHint().height() - self.odds.sizeHint().height()
        is_tall = room >= _TALL_LINES * self.fontMetrics().height()
        self.reply_plot.setVisible(is_tall and partner is not None)
        own = damage_by_side(draft.rules, draft.design, self.arming.target)
        if draft.losses:
            own = replace(own, condition=f"when sound, {own.condition}")
        plots = {self.plot: own}
        if is_tall and partner:
            plots[self.reply_plot] = damage_by_side(draft.rules, partner.design, draft.design)
        top = max((y for data in plots.values() for s in data.series for y in s.ys), default=0)
        for plot, data in plots.items():
            plot.show_data(replace(data, least_top=top))

    def _rename(self) -> None:
        if not self.name.isModified():
            return
        design, typed = self.draft.design, self.name.text()
        self.name.setText(design.name)
        with refusals_shown(self):
            self.draft.propose(replace(design, name=clean_name(typed)), f"rename {design.name}")

    def _change_hull(self) -> None:
        rules, hull = self.draft.rules, self.hull.currentData()
        changed = edits.change_hull(rules.fitting, self.draft.design, hull)
        self.draft.propose(changed, f"change hull to {noun(rules.catalogue.hulls[hull])}")
        if ashore := sum(not placed.fits for placed in lay_out(rules.fitting, changed)):
            restate(
                self.arming.line,
                f"This hull has no place for {counted(ashore, rules.about.weapon_word)}. Nothing "
                "was dropped: move or remove what lies beside her, or undo.",
                "caution",
            )

    def _ask_best(self) -> None:
        finish_typing(self)
        sparring = self.odds.sparring
        BestDialog(self, self._workspace, self.draft, sparring.partner, sparring.scenario).open()

    def _ask_fair(self) -> None:
        finish_typing(self)
        draft, scenario = self.draft, self.odds.sparring.scenario
        ask_fair_fight(self, self._workspace, [draft.combatant], draft.picks, scenario)

    def _go_to_mount(self, mount_id: str) -> None:
        self.deck.select(mount_id)
        if mount_id:
            self.deck.setFocus()
        else:
            self.details.show_ship_page()
