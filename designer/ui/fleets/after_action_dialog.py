"""Recording a fight played on paper, and overruling a ship's condition."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFormLayout, QWidget

from designer.campaign.books import calendar
from designer.campaign.encounters import Pick, fit_to_fight
from designer.campaign.fleet import after_action, fleets
from designer.campaign.fleet.after_action import Outcome, Report
from designer.campaign.ship import Ship, status_word
from designer.model.condition import HULL
from designer.model.errors import Refusal
from designer.store.tables import MAX_DAY
from designer.ui.fleets.condition_form import ConditionForm
from designer.ui.fleets.yard_dialogs import few
from designer.ui.kit.commands import button, command
from designer.ui.kit.dialogs import FormDialog, name_box, refusals_shown
from designer.ui.kit.forms.number_box import NumberBox, require_numbers
from designer.ui.kit.keyboard.keys import ENTER
from designer.ui.kit.layout import column, empty, panel, row
from designer.ui.kit.tables.table import Column, Table
from designer.ui.kit.text import label
from designer.ui.ship_widgets.ship_picker import ShipPicker
from designer.ui.workspace import Workspace


class AfterActionDialog(FormDialog):
    """Records what a fight did to each ship. Nothing is stored until Apply, and then all of it."""

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        ships: Sequence[Ship],
        filled_in: Report | None = None,
        cautions: Sequence[str] = (),
    ) -> None:
        """A report that is `filled_in` has an outcome for each of the ships."""
        blank = (Outcome(ship, ship) for ship in map(fit_to_fight, few(ships)))
        outcomes = {each.before.id: each for each in (filled_in.outcomes if filled_in else blank)}
        heading, body = row(), row(spacing=10)
        summary = [label(filled_in.summary, wrap=True)] if filled_in else []
        remarks = [*summary, *(label(f"⚠ {each}", "caution", wrap=True) for each in cautions)]
        super().__init__(parent, "After action", "Apply", self._apply, heading, *remarks, (body, 1))
        self._workspace, self._outcomes = workspace, outcomes
        self._at_first = dict(outcomes)
        today = calendar.today(workspace.campaign).day
        self._report = filled_in or Report(f"The fight on day {today:,}", ())
        self.title = name_box("Name of the fight", self._report.title)
        self.table = Table[int](
            "Ships that fought",
            [
                Column("Ship", lambda each: self._outcomes[each].after.name, wide=True),
                Column("Result", lambda each: self._result(self._outcomes[each])),
            ],
        )
        self.table.setFixedWidth(220)
        self.adder = ShipPicker(workspace.campaign, "Add a ship", whole_fleets=True, designs=False)
        self._take_out = button("Take out", self._drop)
        self._take_out.setAutoDefault(False)
        self._slot = column()
        #: The ships whose form has been on show.
        self._seen: set[int] = set()
        heading.addWidget(label("Name of the fight"))
        heading.addWidget(self.title, 1)
        body.addLayout(column((self.table, 1), row((self.adder, 1), self._take_out)))
        body.addWidget(panel(self._slot), 1)
        command(self, "Apply", self.ok.click, "Ctrl+Return")
        self.ok.setToolTip("Ctrl+Enter")
        self.table.picked.connect(self._turn_to_picked)
        self.adder.picked.connect(self._add)
        self._list(ships[0].id)
        self._show_form()
        self.resize(1240, _height_over(parent))
        self.title.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Make Enter after the fight's name go on to the form, and not apply it blank."""
        entered = event.key() in ENTER
        if entered and self.focusWidget() in (self.title, self.table):
            self.form.lost[HULL].setFocus(Qt.FocusReason.TabFocusReason)
        else:
            super().keyPressEvent(event)

    def has_typed_work(self) -> bool:
        """Whether anything has been entered.

        Its boxes change from ship to ship, so it goes by the report itself.
        """
        self._keep()
        entered = any(
            each != self._at_first.get(ship_id, Outcome(each.before, each.before))
            for ship_id, each in self._outcomes.items()
        )
        return entered or self.title.isModified()

    def reject(self) -> None:
        self.ask_to_leave()

    def _result(self, result: Outcome) -> str:
        if not result.after.afloat:
            return status_word(self._workspace.rules(result.after.design), result.after)
        return "as before" if result.after == result.before else "changed"

    def _list(self, chosen: int) -> None:
        self.table.show_rows(list(self._outcomes), lambda each: each == chosen)
        self._take_out.setEnabled(len(self._outcomes) > 1)

    def _add(self, picks: tuple[Pick, ...]) -> None:
        found = (fleets.find_ship(self._workspace.campaign, pick.id) for pick in picks)
        new = [ship for ship in found if ship and ship.id not in self._outcomes]
        with refusals_shown(self):
            require_numbers(self.form)
            few([*(each.before for each in self._outcomes.values()), *new])
            self._outcomes |= {ship.id: Outcome(ship, ship) for ship in new}
            self._list(picks[0].id)
            self._show_form()

    def _drop(self) -> None:
        del self._outcomes[self.form.outcome().before.id]
        self._list(next(iter(self._outcomes)))
        self._show_form()

    def _turn_to_picked(self) -> None:
        """Show the picked ship's form.

        Not while a number of this ship's cannot be read, since it would be lost.
        """
        try:
            require_numbers(self.form)
        except Refusal as refusal:
            self._keep()
            self.reason.setText(str(refusal))
            self.reason.show()
        else:
            self._show_form()

    def _show_form(self) -> None:
        if (ship_id := self.table.current()) is not None:
            start = self._outcomes[ship_id]
            self._seen.add(ship_id)
            empty(self._slot)
            self.form = ConditionForm(self._workspace.rules(start.before.design), start)
            self.form.changed.connect(self._keep)
            self._slot.addWidget(self.form)

    def _keep(self) -> None:
        result = self.form.outcome()
        self._outcomes[result.before.id] = result
        self._list(result.before.id)

    def _ask_about_the_unseen(self) -> None:
        """A report that comes filled in may hold a question on a page that was never turned to."""
        for ship_id, result in self._outcomes.items():
            rules = self._workspace.rules(result.before.design)
            if ship_id not in self._seen and after_action.in_danger(rules, result):
                self._list(ship_id)
                self._show_form()
                name = result.before.name
                raise Refusal(f"Tick any people of {name} who were killed, then Apply again.")

    def _apply(self) -> None:
        require_numbers(self.form)
        self._keep()
        self._ask_about_the_unseen()
        outcomes = list(self._outcomes.values())
        report = replace(self._report, title=self.title.text(), outcomes=outcomes)
        after_action.apply_report(self._workspace.campaign, report)


def _height_over(parent: QWidget) -> int:
    """A ship has many tracks, so their form takes most of the window's height."""
    return min(max(620, parent.window().height() - 80), 860)


def ask_to_overrule(parent: QWidget, workspace: Workspace, ship: Ship) -> None:
    form = ConditionForm(workspace.rules(ship.design), Outcome(ship, ship))
    reason, fields = name_box("Reason"), QFormLayout()
    reason.setPlaceholderText("For the log, if you like")
    ready = NumberBox("Day that she leaves the yard", -MAX_DAY, MAX_DAY)
    if ship.ready_day is not None:
        ready.setValue(ship.ready_day)
        today = label(f"It is day {calendar.today(workspace.campaign).day:,}.", "faint")
        fields.addRow("Leaves the yard on day", row(ready, today, None))
    fields.addRow("&Reason", reason)

    def overrule() -> None:
        require_numbers(form)
        result = form.outcome()
        if ship.ready_day is not None:
            result = replace(result, after=replace(result.after, ready_day=ready.whole()))
        after_action.overrule_condition(workspace.campaign, result, reason.text())

    title = f"Overrule the condition of {ship.name}"
    dialog = FormDialog(parent, title, "Overrule", overrule, (form, 1), fields)
    dialog.resize(1020, _height_over(parent))
    dialog.open()
