"""Best loadout: search the hull, see the finalists, and apply one."""

from PySide6.QtWidgets import QCheckBox, QWidget

from designer.campaign import library
from designer.model.condition import Combatant
from designer.model.design import PORT, Design
from designer.model.errors import Refusal
from designer.model.values import Values
from designer.model.words import figure, sentence
from designer.rules.interface import Ruleset
from designer.rules.naming import loadout_in_words, mount_name
from designer.rules.summary import is_legal, totals
from designer.sim.batch import fresh_seed
from designer.sim.loadouts import Limits
from designer.sim.progress import Progress
from designer.sim.search.best import BestFound, BestQuery, Finalist, find_best
from designer.sim.search.manning import extra_hands_in_words
from designer.ui.kit.commands import button
from designer.ui.kit.forms.number_box import NumberBox
from designer.ui.kit.layout import row
from designer.ui.kit.plots.plot import Plot
from designer.ui.kit.plots.series import PlotData, Series, Style
from designer.ui.kit.tables.check_list import CheckList
from designer.ui.kit.tables.table import Column, Table
from designer.ui.kit.text import label
from designer.ui.search.search_dialog import SearchDialog
from designer.ui.ship_widgets.deck_picture import DeckPicture
from designer.ui.shipyard.draft import Draft
from designer.ui.workspace import Workspace


def _wins(finalist: Finalist) -> str:
    return f"{finalist.chance.value:.0%}, roughly" if finalist.rough else str(finalist.chance)


def _in_brief(rules: Ruleset, design: Design) -> str:
    """Her loadout for one line of the table. A turret's tag says all that its name would."""
    looks = rules.looks
    if not (design.mounts and all(looks.bare_size(design, mount) for mount in design.mounts)):
        return loadout_in_words(rules, design)
    return ". ".join(
        f"{sentence(position)}: {', '.join(looks.tag(design, m) for m in design.at(position))}"
        for position in rules.fitting.places(design.hull)
        if design.at(position)
    )


class _Cap(QWidget):
    def __init__(self, text: str, start: float, unit: str) -> None:
        super().__init__()
        self._on, self._box = QCheckBox(text), NumberBox(text, 0, 10**10, units=[unit])
        self._box.setValue(start)
        self._box.setEnabled(False)
        self._box.setFixedWidth(110)
        self._on.toggled.connect(self._box.setEnabled)
        self.setLayout(row((self._on, 1), self._box))

    def value(self) -> int | None:
        return self._box.whole() if self._on.isChecked() else None


class BestDialog(SearchDialog):
    table: Table[Finalist]

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        draft: Draft,
        partner: Combatant | None,
        scenario: Values,
    ) -> None:
        super().__init__(parent, f"Best loadout for {draft.design.name}", draft.rules, scenario)
        rules, design = draft.rules, draft.design
        self._draft = draft
        rivals = [
            Combatant(each)
            for each in library.designs(workspace.campaign).values()
            if each.ruleset == design.ruleset
        ]
        rivals = [partner, *rivals] if partner and partner not in rivals else rivals
        self.opponents = CheckList[Combatant]("Opponents")
        self.opponents.offer(
            ((r.name, r) for r in rivals if is_legal(rules, r.design)), [partner] if partner else []
        )
        self.kept = CheckList[str]("Mounts to keep")
        self.kept.offer(
            (mount_name(rules.catalogue, design, mount), mount.id) for mount in design.mounts
        )
        figures = totals(rules, design)
        self._cost, self._crew = (
            _Cap("Cost at most", figures.cost, rules.about.currency),
            _Cap("Crew at most", figures.crew, "hands"),
        )
        self.matching = QCheckBox("Both sides alike")
        self.vary_hands = QCheckBox(f"Vary {extra_hands_in_words(rules)}")
        self.manning = label(wrap=True)
        self.table = Table[Finalist](
            "Best loadouts",
            [
                Column("Wins", _wins, numeric=True),
                Column("Cost", lambda each: figure(each.cost), numeric=True),
                Column("Crew", lambda each: figure(each.crew), numeric=True),
                Column("Loadout", lambda each: _in_brief(rules, each.design), wide=True),
            ],
            "Tick one opponent or several, then Search.",
        )
        self.plot = Plot("Cost against chance to win", "Each loadout tried becomes a point here.")
        self._deck = DeckPicture()
        self._apply = button("Apply to the design", self._apply_chosen)
        self._apply.setEnabled(False)
        self.lay_out(
            [
                label("Against", "heading"),
                (self.opponents, 1),
                label("Keep these mounts", "heading"),
                (self.kept, 1),
                self._cost,
                self._crew,
                self.matching,
                self.vary_hands,
            ],
            [(self.table, 4), self.manning, (row((self.plot, 1), (self._deck, 1)), 5)],
            self._search,
            self._apply,
        )
        self.matching.setVisible(PORT in rules.fitting.places(design.hull))
        self.vary_hands.setVisible(bool(extra_hands_in_words(rules)))
        # Another program can change the campaign meanwhile, and put another design on the slip.
        self._searched = design
        draft.changed.connect(self._close_if_outdated)
        self.job.finished.connect(self._show_found)
        self.job.progressed.connect(self._show_leaders)
        self.table.picked.connect(self._show_chosen)
        self.table.opened.connect(self._apply_chosen)
        self._show_chosen()

    def _close_if_outdated(self) -> None:
        if self._draft.design != self._searched:
            self.reject()

    def _search(self) -> None:
        if not self.opponents.ticked():
            raise Refusal("Tick at least one opponent.")
        limits = Limits(
            self._cost.value(),
            self._crew.value(),
            self.matching.isChecked(),
            frozenset(self.kept.ticked()),
            self.vary_hands.isChecked(),
        )
        query = BestQuery(
            self._draft.combatant, self.opponents.ticked(), self.scenario, limits, fresh_seed()
        )
        self.job.start(find_best, self.rules, query)
        self.show_findings([])
        self.plot.show_data(PlotData("", "", ()))
        self.remark.clear()
        self._show_chosen()

    def _show_leaders(self, progress: Progress[BestFound]) -> None:
        if progress.result:
            self.show_findings(progress.result.best)
            self._show_chosen()
            self.remark.setText("These are only the leaders so far.")

    def _show_found(self, found: BestFound) -> None:
        self.show_findings(found.best)
        self._show_chosen()
        costs, chances, notes = zip(*found.field, strict=True)
        series = [
            Series(
                "Tried roughly",
                costs,
                chances,
                Style.POINTS,
                colour="faint",
                notes=notes,
            )
        ]
        for name, colour, group in (
            ("Finalists", "accent", found.best),
            ("As she stands", "bad", [found.present]),
        ):
            measured = [each for each in group if each]
            words = [loadout_in_words(self.rules, each.design) for each in measured]
            xs, ys = [each.cost for each in measured], [each.chance.value for each in measured]
            series.append(Series(name, xs, ys, Style.POINTS, colour=colour, notes=words))
        cost = f"Cost, {self.rules.about.currency}"
        self.plot.show_data(PlotData(cost, "Chance to win", series, percent=True))
        present = f" As she stands she wins {found.present.chance}." if found.present else ""
        self.remark.setText(f"{found.scope} {found.held_fixed}{present}")

    def _show_chosen(self) -> None:
        chosen = self.table.current()
        self._apply.setEnabled(bool(chosen))
        design = chosen.design if chosen else self._draft.design
        whose = f"{_wins(chosen)} to win" if chosen else "As she stands"
        manning = f" {chosen.manning}" if chosen else ""
        self.manning.setText(f"{whose}. {loadout_in_words(self.rules, design)}.{manning}".strip())
        self._deck.show_ship(self.rules, design, self._draft.losses)

    def _apply_chosen(self) -> None:
        if chosen := self.table.current():
            self._searched = chosen.design
            self._draft.propose(self._searched, "apply the best loadout")
            self.accept()
