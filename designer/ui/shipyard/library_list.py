"""The searchable list of the campaign's designs."""

from collections.abc import Collection
from dataclasses import dataclass

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from designer.model.collation import search_key, search_terms
from designer.model.design import Design
from designer.rules.interface import Ruleset
from designer.rules.registry import Rulebook
from designer.rules.summary import is_legal
from designer.ui.kit.forms.editors import ChoiceBox
from designer.ui.kit.layout import column, row
from designer.ui.kit.tables.table import Column, Table
from designer.ui.kit.text import shortened

_HULL_SHARE = 0.46


@dataclass(frozen=True)
class Listing:
    id: int
    ruleset: str
    name: str
    hull: str
    legal: bool
    #: All that a search looks in, as a `search_key`.
    words: str


class _NamesFirst(Table[Listing]):
    """A long name of a hull is cut short before a design's own is."""

    def sizeHintForColumn(self, column: int) -> int:
        return min(super().sizeHintForColumn(column), round(_HULL_SHARE * self.viewport().width()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.resizeColumnToContents(1)


class LibraryList(QWidget):
    #: With the id of the design to edit.
    chosen = Signal(int)
    selection_changed = Signal()

    def __init__(self, rulebook: Rulebook) -> None:
        super().__init__()
        self._listings: list[Listing] = []
        self._known: dict[int, tuple[Design, Ruleset, Listing]] = {}
        self._current: int | None = None
        self._selected: set[int] = set()
        self.search = QLineEdit()
        self.search.setPlaceholderText("Search")
        self.search.setAccessibleName("Search designs by name, hull, weapon or notes")
        self.search.setClearButtonEnabled(True)
        self.ruleset = ChoiceBox(
            "Ruleset", tuple((key, rules.about.name) for key, rules in rulebook.items())
        )
        self.ruleset.setMinimumContentsLength(4)
        self.table = _NamesFirst(
            "Designs",
            [
                Column(
                    "Name",
                    lambda each: each.name if each.legal else f"✖ {each.name}",
                    wide=True,
                    colour=lambda each: "" if each.legal else "bad",
                ),
                Column(
                    "Hull",
                    lambda each: each.hull if each.legal else "illegal",
                    colour=lambda _: "faint",
                ),
            ],
            "No design matches. Clear the search, or make a new one.",
            several=True,
        )
        self.table.horizontalHeader().setMaximumSectionSize(260)
        self.setLayout(column(row((self.search, 1), self.ruleset), (self.table, 1)))
        self.search.textChanged.connect(self._filter)
        self.ruleset.activated.connect(self._turn_to_ruleset)
        self.table.picked.connect(self._report)

    def show_designs(
        self, designs: dict[int, Design], rulebook: Rulebook, current: int | None
    ) -> None:
        self._listings = [
            self._listing(each, design, rulebook[design.ruleset])
            for each, design in designs.items()
        ]
        if current != self._current and current is not None:
            self.ruleset.choose(designs[current].ruleset)
            if all(each.id != current for each in self._matching()):
                self.search.clear()
        if current is not None and current != self._current and current not in self._selected:
            self._selected = {current}
        self._current = current
        self._filter()

    def selected_ids(self) -> list[int]:
        """The selected designs' ids, from the top down.

        One that a search hides is not among them.
        """
        return [each.id for each in self.table.selected()]

    def select(self, design_ids: Collection[int]) -> None:
        self._selected = set(design_ids)
        self._filter()

    def _listing(self, design_id: int, design: Design, rules: Ruleset) -> Listing:
        known = self._known.get(design_id)
        if known and known[:2] == (design, rules):
            return known[2]
        hull = rules.catalogue.hulls[design.hull].name
        weapons = (rules.catalogue.weapons[mount.weapon].name for mount in design.mounts)
        words = search_key(" ".join((design.name, hull, rules.about.name, design.notes, *weapons)))
        listing = Listing(
            design_id,
            design.ruleset,
            design.name,
            shortened(hull, 19),
            is_legal(rules, design),
            words,
        )
        self._known[design_id] = (design, rules, listing)
        return listing

    def _matching(self) -> list[Listing]:
        """The designs to list. A search looks through every ruleset."""
        if terms := search_terms(self.search.text()):
            return [each for each in self._listings if all(term in each.words for term in terms)]
        return [each for each in self._listings if each.ruleset == self.ruleset.currentData()]

    def _filter(self) -> None:
        rows = self._matching()
        if rows != self.table.rows:
            self.table.show_rows(rows)
        # Selecting afresh would move the row from which Shift extends the selection.
        if set(self.selected_ids()) != self._selected:
            self.table.select(lambda each: each.id in self._selected)
        self.selection_changed.emit()

    def _turn_to_ruleset(self) -> None:
        self.search.clear()
        self._filter()
        if self.table.rows and not self.table.selected():
            self.chosen.emit(self.table.rows[0].id)

    def _report(self) -> None:
        ids = self.selected_ids()
        self._selected = set(ids)
        if ids and self._current not in ids:
            self.chosen.emit(ids[0])
        self.selection_changed.emit()
