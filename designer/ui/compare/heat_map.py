"""Every design against every other, as coloured cells that can be opened."""

from collections.abc import Sequence

from PySide6.QtCore import Qt

from designer.sim.sweep import Matchups
from designer.ui.kit.tables.chance_grid import ChanceGrid
from designer.ui.kit.theme import theme


class HeatMap(ChanceGrid):
    def __init__(self) -> None:
        super().__init__("Chance that each design beats each other")
        self.verticalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.verticalHeader().setMaximumWidth(150)
        self._names: Sequence[str] = ()
        self.matchups: Matchups = {}
        theme().changed.connect(self._fill)

    def show_matchups(self, names: Sequence[str], matchups: Matchups) -> None:
        self._names, self.matchups = names, matchups
        self._fill()

    def rows(self) -> list[Sequence[object]]:
        return [
            ("Design", "Against", "Chance to win", "Low (95%)", "High (95%)", "Lose", "Draw"),
            *(
                (
                    *(self._names[line] for line in pair),
                    *(each.win.value, *each.win.interval, each.loss.value, each.draw.value),
                )
                for pair, each in self.matchups.items()
            ),
        ]

    def _fill(self) -> None:
        names = self._names
        self.lay_out(
            [f"{number}  {name}" for number, name in enumerate(names, 1)],
            names,
            # Where only a column's number fits, the rows say whose it is.
            [f"v. {number}" for number in range(1, len(names) + 1)],
        )
        for (a, b), each in self.matchups.items():
            words = (
                f"{names[a]} beats {names[b]}: {each.win}\n"
                f"She loses {each.loss.value:.1%} and draws {each.draw.value:.1%}."
            )
            if each.by_side:
                as_a, as_b = each.by_side
                words += f"\nShe wins {as_a.value:.1%} as side A, and {as_b.value:.1%} as side B."
            self.show_chance(a, b, each.win, each.loss, words)
