"""What the Table shows when no battle is open: each one that could be begun or reopened."""

import math

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QAction, QHideEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from designer.campaign.campaign import Campaign
from designer.campaign.table.battles import Listed
from designer.campaign.table.offers import Offer
from designer.model.errors import Refusal
from designer.ui.kit.commands import add_item, button_for
from designer.ui.kit.jobs import Job
from designer.ui.kit.layout import column, row, scrolling
from designer.ui.kit.objects import timer
from designer.ui.kit.text import label
from designer.ui.table.offer_card import Drawn, OfferCard

_GAP, _NARROWEST, _WIDEST = 12, 250, 920
#: A picture's height as a share of its width: at the least, and at the most.
_FLATTEST, _TALLEST = 0.34, 0.8


class Lobby(QWidget):
    #: With the `OfferCard` that was clicked; and the others with a `Listed` battle.
    chosen = Signal(object)
    rename_wanted = Signal(object)
    delete_wanted = Signal(object)

    def __init__(self, campaign: Campaign, new_battle: QAction, progress: QWidget) -> None:
        super().__init__()
        self._campaign = campaign
        self.cards: list[OfferCard] = []
        self.looking, self._looked_at = Job(self), 0
        self._soon = timer(self, 0, self._look_at_next, once=True)
        self._is_held = False
        self._shelf = QWidget()
        self._area = scrolling(self._shelf)
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        purpose = "Hardpoint keeps the books. The players keep the decisions and the dice."
        words = column(label("Play a battle", "title"), label(purpose, "faint"), spacing=0)
        top = row(words, (progress, 1), button_for(new_battle, primary=True), spacing=16)
        self.setLayout(column(top, (self._area, 1), margin=6, spacing=8))
        self.looking.finished.connect(self._show_drawn)
        self.looking.failed.connect(self._show_card_refused)

    def show_offers(self, offers: list[Offer]) -> None:
        self.looking.cancel()
        had_focus = any(card.hasFocus() for card in self.cards)
        # Hidden one by one, each card would hand the focus to the next, which takes far longer.
        self._area.takeWidget()
        self._shelf.deleteLater()
        self._shelf = QWidget()
        self.cards = [self._card_for(offer) for offer in offers]
        self._lay_out()
        self._area.setWidget(self._shelf)
        self._shelf.setAutoFillBackground(False)
        if had_focus:
            self.take_focus()

    def hold_pictures(self, held: bool) -> None:
        """Leave the processor to a battle that is being opened."""
        self._is_held = held
        self.looking.cancel()
        self._soon.start()

    def take_focus(self) -> None:
        if self.cards:
            self.cards[0].setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        self.looking.cancel()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def _card_for(self, offer: Offer) -> OfferCard:
        card = OfferCard(self._shelf, offer)
        card.clicked.connect(self._choose)
        card.look_wanted.connect(self._soon.start)
        if isinstance(offer, Listed):
            card.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            card.customContextMenuRequested.connect(self._show_menu)
        return card

    def _lay_out(self) -> None:
        """As large as lets them all be seen, or else as many in a row as can be read."""
        if not self.cards:
            return
        room, words = self._area.size(), self.cards[0].words_height
        most = max(1, (room.width() + _GAP) // (_NARROWEST + _GAP))
        for columns in range(1, most + 1):
            lines = math.ceil(len(self.cards) / columns)
            width = (room.width() + _GAP) // columns - _GAP
            height = min((room.height() + _GAP) // lines - _GAP - words, int(_TALLEST * width))
            if width <= _WIDEST and height >= _FLATTEST * width:
                break
        else:
            bar = self._area.verticalScrollBar().sizeHint().width() + 4
            width = (room.width() - bar + _GAP) // columns - _GAP
            height = width // 2
        size = QSize(width, height + words)
        for number, card in enumerate(self.cards):
            line, place = divmod(number, columns)
            card.move(place * (width + _GAP), line * (size.height() + _GAP))
            card.resize(size)
        self._shelf.setMinimumHeight(lines * (size.height() + _GAP) - _GAP)

    def _look_at_next(self) -> None:
        wanted = next((n for n, card in enumerate(self.cards) if card.is_wanted), None)
        if (
            wanted is not None
            and not self.looking.running
            and self.isVisible()
            and not self._is_held
        ):
            self._looked_at = wanted
            try:
                self.looking.start_in_thread(self.cards[wanted].drawing(self._campaign))
            except Refusal as refusal:
                self._show_card_refused(str(refusal))

    def _show_drawn(self, drawn: Drawn) -> None:
        self.cards[self._looked_at].show_drawn(drawn)
        self._soon.start()

    def _show_card_refused(self, reason: str) -> None:
        """One that cannot be played, such as an encounter that has been fought, goes last."""
        card, last = self.cards[self._looked_at], self.cards[-1]
        card.show_reason(reason)
        if card is not last:
            self.cards.append(self.cards.pop(self._looked_at))
            self.setTabOrder(last, card)
            self._lay_out()
            if card.hasFocus():
                self.take_focus()
        self._soon.start()

    def _choose(self) -> None:
        self.chosen.emit(self.sender())

    def _show_menu(self, point: QPoint) -> None:
        card = self.sender()
        assert isinstance(card, OfferCard)
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        add_item(menu, "Rena&me…", lambda: self.rename_wanted.emit(card.offer))
        add_item(menu, "&Delete this battle", lambda: self.delete_wanted.emit(card.offer))
        menu.popup(card.mapToGlobal(point))
