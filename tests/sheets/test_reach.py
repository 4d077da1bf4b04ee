"""The fan of a weapon's range bands, beside the deck plan."""

import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from designer.drawing import reach
from designer.drawing.ink import LIGHT
from designer.model.design import Mount
from designer.rules.registry import stock_rulebook
from tests.support.ships import stock


@pytest.mark.parametrize("position", ["port", "fore", "aft"])
def test_every_band_is_named_once_even_with_no_room_off_her_ends(qapp, monkeypatch, position):
    written = []
    monkeypatch.setattr(reach, "write", lambda _, box, text, *more, **keys: written.append(text))
    gunnery = stock_rulebook()["sail"].gunnery
    bands = gunnery.reach(stock("Resolute"), Mount("small-ballista", position))
    image, hull = QImage(700, 400, QImage.Format.Format_RGB32), QRectF(10, 100, 680, 200)
    with QPainter(image) as painter:
        reach.paint_reach(
            painter, bands, QPointF(350, 200), hull, QRectF(image.rect()), LIGHT, "red"
        )
    assert " · ".join(written) == "short 1–3 · medium 4–8 · long 9–17"
