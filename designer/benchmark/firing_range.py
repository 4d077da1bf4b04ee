"""How fast the firing range follows a drag."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

from PySide6.QtWidgets import QApplication

from designer.benchmark.measurement import LONGEST_STALL, Measurement, median_seconds
from designer.campaign.create import create_campaign
from designer.ui.range.view import RangeView
from designer.ui.workspace import Workspace

RANKS, FILES = 10, 20
#: Each set of rules at its most laborious.
_SETTINGS: dict[str, dict[str, int | str]] = {
    "Chainmail": {"engine": "heavy", "scatter": "lower", "range_error": 12, "offset_error": 4},
    "Splinters": {"engine": "ballista"},
    "Sail": {"engine": "heavy-catapult"},
}


def measure(scratch: Path) -> Iterator[Measurement]:
    with create_campaign(scratch / "range.hardpoint") as campaign:
        view = RangeView(Workspace(campaign, QApplication.instance()))  # type: ignore[arg-type]
        view.resize(1280, 660)
        view.show()
        for name, settings in _SETTINGS.items():
            view.state.use(name)
            rules, scene = view.state.rules, view.state.scene.set(**settings)
            scene = scene.without(range(len(scene.figures)))
            front = scene.line.point(-RANKS // 2 * rules.figure_size)
            view.state.arrange(
                scene.with_ranks(front, RANKS, FILES, rules.figure_size, rules.usual_traits)
            )
            QApplication.processEvents()
            title = f"{name} range: odds and map for {RANKS * FILES} figures, redrawn"
            yield Measurement(title, 1000 * _drag_seconds(view), "ms", at_most=LONGEST_STALL)
        view.close()


def _drag_seconds(view: RangeView) -> float:
    """One step of a drag of the aim point: new odds, and the whole view painted."""
    steps, (x, y) = count(1), view.state.scene.aim

    def step() -> None:
        view.state.arrange(view.state.scene.aimed_at((x + 0.05 * next(steps), y + 0.3)))
        assert view.state.picture.forecast
        QApplication.processEvents()

    return median_seconds(step, 21)
