"""The parts that the yard's dialogs share: a job's items, its terms, and what it leaves."""

from collections import Counter
from collections.abc import Iterable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLabel, QWidget

from designer.campaign.books import ledger
from designer.campaign.books.calendar import MAX_DAYS
from designer.campaign.campaign import Campaign
from designer.campaign.money import hundredths, money, purse
from designer.campaign.yard.quotes import Item, Quote, Terms
from designer.model.words import counted, figure
from designer.store.tables import MAX_AMOUNT
from designer.ui.kit.forms.notation import own_notation
from designer.ui.kit.forms.number_box import NumberBox, require_numbers
from designer.ui.kit.layout import row
from designer.ui.kit.tables.table import Column, Table
from designer.ui.kit.text import label, restate, tip

HOUSE_PRICES = (
    "Prices and times come from the Yard table in Rules. The stock ones are house values."
)


class MoneyBox(NumberBox):
    def __init__(self, name: str, *, signed: bool = True) -> None:
        super().__init__(name, -MAX_AMOUNT / 100 * signed, MAX_AMOUNT / 100, 2)
        self.setFixedWidth(16 * self.fontMetrics().horizontalAdvance("0"))

    def textFromValue(self, value: float) -> str:
        """Write hundredths in full, as the ledger does: 38.20, and not 38.2."""
        text = super().textFromValue(value)
        tenths_only = text[-2:-1] == own_notation().point and not self.fault
        return text + "0" * tenths_only

    def amount(self) -> int:
        return hundredths(self.number())

    def show_amount(self, amount: int) -> None:
        self.setValue(amount / 100)


class TermsRow(QWidget):
    """The cost and days of a quote, with a way to overrule them."""

    changed = Signal()

    def __init__(self, quote: Quote, *, selling: bool = False) -> None:
        super().__init__()
        self._sign = -1 if selling else 1
        self.overrule = QCheckBox("Overrule")
        self.overrule.setToolTip(tip("Put your own figures in. The log notes that you did."))
        self.cost = MoneyBox("Price" if selling else "Cost")
        self.days = NumberBox("Days", 0, MAX_DAYS)
        self._asked, self._currency, days_word = label(role="heading"), label(), label("days")
        self._own = [self.cost, self._currency, *([] if selling else [self.days, days_word])]
        self.setLayout(row(self._asked, None, *self._own, self.overrule))
        self.overrule.toggled.connect(lambda: self.show_quote(self._quote))
        self.cost.valueChanged.connect(self.changed)
        self.days.valueChanged.connect(self.changed)
        self.show_quote(quote)

    @property
    def quote(self) -> Quote:
        """The quote as last understood, for a preview."""
        if not self.overrule.isChecked():
            return self._quote
        cost, days = hundredths(self.cost.value()), round(self.days.value())
        return self._quote.at(Terms(self._sign * cost, days))

    def agreed(self) -> Quote:
        """The quote to act on, or a refusal if what is typed cannot be read."""
        require_numbers(self)
        return self.quote

    def show_quote(self, quote: Quote) -> None:
        self._quote, overruled = quote, self.overrule.isChecked()
        self._asked.setText(terms_in_words(quote))
        self._currency.setText(quote.currency)
        self.cost.units = [quote.currency]
        for control in self._own:
            control.setVisible(overruled)
        if not overruled:
            self.cost.show_amount(self._sign * quote.asked.cost)
            self.days.setValue(quote.asked.days)
        self.changed.emit()


def terms_in_words(quote: Quote) -> str:
    cost, days = quote.asked.cost, quote.asked.days
    price = f"{'Brings in' if cost < 0 else 'Costs'} {money(abs(cost), quote.currency)}"
    return f"{price if cost else 'No charge'}, {counted(days, 'day') if days else 'at once'}"


def item_table(quote: Quote, hint: str = "") -> Table[Item]:
    table = Table[Item](
        "Items",
        [
            Column("Item", lambda item: item.text, wide=True),
            Column("Cost", lambda item: money(item.cost, quote.currency), numeric=True),
            Column("Days", lambda item: figure(item.days) if item.days else "", numeric=True),
        ],
        hint,
    )
    table.show_rows(quote.items)
    return table


def show_treasury_after(
    target: QLabel, campaign: Campaign, fleet_id: int | None, quotes: Iterable[Quote]
) -> None:
    held = ledger.treasury(campaign, fleet_id) if fleet_id else {}
    costs: Counter[str] = Counter()
    for quote in quotes:
        costs[quote.currency] += quote.terms.cost
    before = {currency: held.get(currency, 0) for currency in costs}
    after = {currency: before[currency] - cost for currency, cost in costs.items()}
    change = f", and will have {purse(after)}" * (after != before)
    text = f"The treasury has {purse(before)}{change}." if costs else ""
    if min(after.values(), default=0) < 0:
        restate(target, f"⚠ {text} That is a debt.", "caution")
    else:
        restate(target, text)
