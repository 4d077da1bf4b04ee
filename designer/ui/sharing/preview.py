"""The preview of an import. Nothing is stored until it is agreed to."""

from collections.abc import Callable, Iterator, Sequence

from PySide6.QtWidgets import QWidget

from designer.campaign.transfer import importing
from designer.campaign.transfer.import_plan import (
    SKIP,
    ImportPlan,
    Item,
    Survey,
    plan_import,
    survey,
)
from designer.exchange.incoming import Incoming
from designer.exchange.merging import OnClash
from designer.model.words import counted, sentence
from designer.rules.registry import Rulebook
from designer.sim.progress import Progress, part_of
from designer.ui.kit.dialogs import FormDialog
from designer.ui.kit.forms.editors import ChoiceBox
from designer.ui.kit.jobs import Job, JobBar
from designer.ui.kit.layout import panel, row
from designer.ui.kit.tables.busy_table import BusyTable
from designer.ui.kit.tables.table import Column, Table
from designer.ui.kit.text import label
from designer.ui.ship_widgets.harm_table import harm_in_words, harm_table
from designer.ui.workspace import Workspace

#: Gives what is to be imported, given the rules in force. It is called on another thread.
Reader = Callable[[Rulebook], Sequence[Incoming]]

_CHOICES = {
    OnClash.BOTH: "Keep both: add theirs under a new name",
    OnClash.MINE: "Keep mine, and use it in their designs",
    OnClash.THEIRS: "Take theirs in place of mine",
}
#: The dialog's height without its tables, and the least and the most rows that it opens on.
_BARE_HEIGHT, _FEWEST_ROWS, _MOST_ROWS = 180, 4, 12
_ADD, _UPDATE = "add", "update"
_FLEET_CHOICES = {
    _ADD: "Keep mine, and add the file's as a second fleet",
    _UPDATE: "Update mine from the file",
}


class ImportPreview(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        read: Reader,
        name: str,
        verb: str = "Import",
        on_clash: OnClash | None = None,
    ) -> None:
        """Set up the preview of an import.

        `name` is the undo step's. With `on_clash`, the user is not asked about clashes.
        """
        self._workspace, self._read, self._name = workspace, read, name
        self._on_clash, self._may_choose = on_clash, on_clash is None
        self.plan: ImportPlan | None = None
        self.summary, self.detail = label("Reading…", wrap=True), label(role="faint", wrap=True)
        self.items = _item_table()
        self.choice = ChoiceBox("Where the numbers differ", tuple(_CHOICES.items()))
        self._choosing = panel(row(label("Where the numbers differ"), (self.choice, 1)))
        self.fleet_choice = ChoiceBox("Where a fleet differs", tuple(_FLEET_CHOICES.items()))
        self._updating = panel(row(label("Where a fleet differs"), (self.fleet_choice, 1)))
        self.warning, self.harm = label(role="caution", wrap=True), harm_table()
        self.job = Job(workspace)
        self.bar = JobBar(self.job)
        listing = self.summary, self.bar, (self.items, 3), self.detail
        choosing = self._updating, self._choosing, self.warning, (self.harm, 2)
        super().__init__(parent, sentence(name), verb, self._carry_out, *listing, *choosing)
        self.resize(840, self._height_for(0))
        self.job.setParent(self)
        self.job.finished.connect(self._show_plan)
        self.job.failed.connect(self._show_failure)
        self.items.picked.connect(self._show_detail)
        self.choice.activated.connect(self._choose)
        self.fleet_choice.activated.connect(self._start)
        self.bar.cancel_button.clicked.connect(self.reject)
        self.finished.connect(self.job.cancel)
        workspace.destroyed.connect(self.reject)
        for widget in (self._updating, self._choosing, self.warning, self.harm, self.detail):
            widget.hide()
        self._start()

    def read_again(self, read: Reader) -> None:
        self._read = read
        self._start()

    def _choose(self) -> None:
        self._on_clash = OnClash(self.choice.currentData())
        self._start()

    def _start(self) -> None:
        self.plan = None
        self.ok.setEnabled(False)
        held = survey(self._workspace.campaign)
        update = self.fleet_choice.currentData() == _UPDATE
        self.job.start_in_thread(_planned(held, self._read, self._on_clash, update))

    def _show_plan(self, result: tuple[ImportPlan, OnClash]) -> None:
        plan, self._on_clash = result
        self.plan = plan
        self.summary.setText(_summary(plan))
        self.items.show()
        wanted = self._height_for(len(plan.items) + _MOST_ROWS * bool(plan.harm))
        self.resize(self.width(), max(self.height(), wanted))
        self.items.show_rows(plan.items, lambda item: item is plan.items[0])
        self._show_detail()
        self.choice.choose(self._on_clash.value)
        self._choosing.setVisible(self._may_choose and bool(plan.merger.clashes))
        self._updating.setVisible(bool(plan.updatable))
        self.warning.setText(harm_in_words(plan.harm))
        self.harm.show_rows(plan.harm)
        for widget in (self.warning, self.harm):
            widget.setVisible(bool(plan.harm))
        self.ok.setEnabled(plan.changes_anything)
        self.ok.setDefault(True)

    def _height_for(self, rows: int) -> int:
        return _BARE_HEIGHT + self.items.height_for(min(max(_FEWEST_ROWS, rows), _MOST_ROWS))

    def _show_failure(self) -> None:
        self.summary.setText("Nothing was imported.")
        for widget in (self.items, self.detail, self._choosing, self.warning, self.harm):
            widget.hide()
        layout = self.layout()
        assert layout
        layout.activate()
        self.resize(self.width(), layout.totalHeightForWidth(self.width()))

    def _show_detail(self) -> None:
        """Show the chosen line in full, since the table cuts a long one short."""
        item = self.items.current()
        self.detail.setText(f"{item.name}: {item.detail}" if item else "")
        self.detail.setVisible(item is not None)

    def _carry_out(self) -> None:
        assert self.plan
        focus = importing.carry_out(self._workspace.campaign, self.plan, self._name)
        self._workspace.reveal.emit(focus)
        self._workspace.said.emit(f"Done: {self._name}. Undo takes all of it back.")


def _planned(
    held: Survey, read: Reader, on_clash: OnClash | None, update_fleets: bool
) -> Iterator[Progress[tuple[ImportPlan, OnClash]]]:
    arrivals = read(held.rulebook)
    # A pack is imported for its numbers; a ship should not change the rules for all the rest.
    has_pack = any(not incoming.design and not incoming.fleet for incoming in arrivals)
    on_clash = on_clash or (OnClash.THEIRS if has_pack else OnClash.BOTH)
    plan = yield from part_of(plan_import(held, arrivals, on_clash, update_fleets), 0, 1)
    assert plan
    yield Progress(1, (plan, on_clash))


def _item_table() -> Table[Item]:
    def colour(item: Item) -> str:
        return "caution" if item.verb in ("Replace", "Update", "Remove", "Ignore") else ""

    columns = [
        Column[Item]("Action", lambda item: item.verb, colour=colour),
        Column[Item]("What", lambda item: item.kind),
        Column[Item]("Name", lambda item: item.name),
        Column[Item]("Details", lambda item: item.detail, wide=True),
    ]
    return BusyTable("What will change", columns)


def _summary(plan: ImportPlan) -> str:
    skipped = sum(item.verb == SKIP for item in plan.items)
    skips = f" It skips {skipped:,} that the campaign has already." if skipped else ""
    if not plan.changes_anything:
        return f"This would change nothing in the campaign.{skips}"
    replaced = sum(key in plan.merger.clashes for key in plan.merger.stored)
    updates = [update.changes for update in plan.updates]
    effects = {
        "adds": [
            counted(len(plan.designs), "design"),
            counted(len(plan.fleets), "fleet"),
            counted(sum(len(each.added) for each in updates), "ship"),
            counted(len(plan.merger.stored) - replaced, "rule entry", "rule entries"),
        ],
        "updates": [counted(len(updates), "fleet")],
        "removes": [counted(sum(len(each.removed) for each in updates), "ship")],
        "replaces": [counted(replaced, "rule entry", "rule entries")],
    }
    said = "; ".join(
        f"{verb} {', '.join(some)}"
        for verb, counts in effects.items()
        if (some := [each for each in counts if not each.startswith("0")])
    )
    return f"This {said}.{skips} It is one step, which Undo takes back."
