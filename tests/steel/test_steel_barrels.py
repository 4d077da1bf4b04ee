"""A mount is drawn with as many barrels as it has guns."""

from itertools import groupby

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter, QTransform

from designer.drawing import deck
from designer.drawing.deck_layout import DeckLayout
from designer.drawing.ink import LIGHT
from designer.drawing.strokes import paint_weapon
from designer.paths import RESOURCES
from tests.steel.table import STEEL, guns, ship
from tests.support.ships import stock

SIDE = 640
ONE_OF_EACH_ICON = {STEEL.looks.icon(weapon): weapon for weapon in STEEL.catalogue.weapons}


@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize("weapon", ONE_OF_EACH_ICON.values())
@pytest.mark.parametrize("count", range(1, 9))
def test_barrels_can_be_counted_in_the_picture(weapon, count):
    design = ship(fore=[guns(weapon, count)])
    image = QImage(SIDE, SIDE, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        paint_weapon(painter, STEEL, weapon, QRectF(image.rect()), aboard=(design, *design.mounts))
    inked = (image.pixelColor(x, SIDE // 7).alpha() > 128 for x in range(SIDE))
    assert sum(is_ink for is_ink, _ in groupby(inked)) == count


@pytest.mark.usefixtures("qapp")
def test_the_deck_plan_draws_king_george_vs_own_turrets(monkeypatch):
    drawn = []

    def count_barrels(painter, rules, weapon, *place, grey, aboard):
        icon = (RESOURCES / "icons" / "steel" / f"{rules.looks.icon(weapon)}.svg").read_text()
        drawn.append((weapon, rules.looks.fitted_icon(*aboard, icon).count("translate")))

    monkeypatch.setattr(deck, "paint_weapon", count_barrels)
    image = QImage(SIDE, SIDE, QImage.Format.Format_ARGB32)
    with QPainter(image) as painter:
        layout = DeckLayout(STEEL, stock("King George V"))
        deck.DeckPainter(painter, layout, QTransform.fromScale(20, 20), LIGHT).paint()
    assert sorted(drawn) == [("14-inch", 2), *[("14-inch", 4)] * 2, *[("5-inch", 2)] * 8]
