"""A fleet ship's refit in the Shipyard: what to buy, what comes off, and carrying it out."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPlainTextEdit, QWidget

from designer.campaign.history import Focus
from designer.campaign.money import money
from designer.campaign.ship import SHIPS
from designer.campaign.yard import refits
from designer.campaign.yard.quotes import Item, Quote
from designer.campaign.yard.refit_quote import carried_losses, refit_quote
from designer.campaign.yard.refits import Refit
from designer.model.words import counted
from designer.rules.summary import is_legal
from designer.ui.fleets.terms import (
    HOUSE_PRICES,
    TermsRow,
    item_table,
    show_treasury_after,
    terms_in_words,
)
from designer.ui.kit.commands import add_item, button, menu_button
from designer.ui.kit.dialogs import FormDialog
from designer.ui.kit.layout import card, column, row
from designer.ui.kit.text import label, no_mnemonic
from designer.ui.shipyard.draft import Draft
from designer.ui.workspace import Workspace

_FREE = "Nothing to buy or land. Names, orders and posts change free."
#: In pixels: the dialog without its items and notes, the room for each of those, and its limit.
_BARE_HEIGHT, _ROW_HEIGHT, _TALLEST = 160, 28, 520


def _item_line(item: Item, currency: str) -> str:
    price = money(item.cost, currency).replace(" ", "\N{NO-BREAK SPACE}")
    return f"• {item.text} ({price})" if item.cost else f"• {item.text}"


class RefitPanel(QWidget):
    """Stands in the library's place while the editor is on a refit's draft."""

    #: The user wants the library back. The draft is kept.
    left = Signal()

    def __init__(self, workspace: Workspace, draft: Draft) -> None:
        super().__init__()
        self._workspace, self._campaign, self._draft = workspace, workspace.campaign, draft
        self.current: Refit | None = None
        self._refits: dict[int, Refit] = {}
        #: For the library's pane. It is on show while any draft is unfinished.
        self.reminder = menu_button("", self._fill_unfinished)
        self._title, self.total = label(role="heading", wrap=True), label(wrap=True)
        self.items = QPlainTextEdit()
        self.items.setAccessibleName("What to buy and what comes off")
        self.items.setReadOnly(True)
        self.items.setTabChangesFocus(True)
        self._carry_out = button("Carry out…", self._ask_to_carry_out, primary=True)
        later = button("Finish later", self.left.emit)
        buttons = row(later, button("Discard", self._discard))
        # Or else one long word would widen the window.
        self._title.setMinimumWidth(1)
        self.setLayout(
            column(card(self._title, (self.items, 1), self.total, self._carry_out, buttons))
        )

    def read(self) -> None:
        """Catch up with the campaign. A refit that is no longer there is no longer current."""
        self._refits = refits.refits(self._campaign)
        self.current = self._refits.get(self.current.id) if self.current else None
        self.reminder.setText(f"✎ {counted(len(self._refits), 'unfinished refit')}")
        self.reminder.setVisible(bool(self._refits))

    def open_draft(self, refit_id: int) -> bool:
        if refit_id not in self._refits:
            return False
        refit = self.current = self._refits[refit_id]
        rules, quote = self._workspace.rules(refit.draft), self._quote(refit)
        losses = carried_losses(rules, refit.ship, refit.draft)
        self._draft.show(Focus(refits.REFITS, refit_id), rules, refit.draft, losses)
        self._title.setText(f"Refit of {refit.ship.name}")
        lines = [_item_line(item, quote.currency) for item in quote.items]
        self.items.setPlainText("\n".join(lines) or _FREE)
        self.total.setText(terms_in_words(quote))
        self._carry_out.setEnabled(refit.draft != refit.ship.design)
        return True

    def _quote(self, refit: Refit) -> Quote:
        return refit_quote(self._workspace.rules(refit.draft), refit.ship, refit.draft)

    def _fill_unfinished(self, menu: QMenu) -> None:
        for refit in self._refits.values():
            reveal = partial(self._workspace.reveal.emit, Focus(refits.REFITS, refit.id))
            add_item(menu, no_mnemonic(refit.ship.name), reveal)

    def _discard(self) -> None:
        assert self.current
        ship = self.current.ship
        refits.discard(self._campaign, self.current.id)
        self._workspace.reveal.emit(Focus(SHIPS, ship.id))
        self._workspace.said.emit(f"Discarded the refit of {ship.name}. Undo brings it back.")

    def _ask_to_carry_out(self) -> None:
        refit = self.current
        assert refit
        quote, treasury = self._quote(refit), label(wrap=True)
        terms = TermsRow(quote)

        def total() -> None:
            show_treasury_after(treasury, self._campaign, refit.ship.fleet_id, [terms.quote])

        def carry_out() -> None:
            refits.carry_out(self._campaign, refit, terms.agreed())
            self._workspace.reveal.emit(Focus(SHIPS, refit.ship.id))

        terms.changed.connect(total)
        total()
        notes = [treasury, label(HOUSE_PRICES, "faint", wrap=True)]
        if not is_legal(self._workspace.rules(refit.draft), refit.draft):
            notes.insert(0, label("✖ The draft is illegal: refitted so, she cannot fight.", "bad"))
        items = item_table(quote, _FREE), 1
        dialog = FormDialog(
            self, f"Refit {refit.ship.name}", "Refit", carry_out, items, terms, *notes
        )
        dialog.resize(
            640, min(_TALLEST, _BARE_HEIGHT + _ROW_HEIGHT * (len(quote.items) + len(notes)))
        )
        dialog.open()
