"""A fleet's ledger, with its balance plotted."""

from collections.abc import Callable
from itertools import islice

from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from designer.campaign.books import calendar, ledger
from designer.campaign.books.ledger import Transaction
from designer.campaign.campaign import Campaign
from designer.campaign.fleet import fleets
from designer.campaign.fleet.fleets import Fleet
from designer.campaign.money import money
from designer.ui.fleets.books.dated_table import DatedTable, EarlierButton
from designer.ui.fleets.terms import MoneyBox
from designer.ui.kit.commands import button_for, command
from designer.ui.kit.dialogs import FormDialog, name_box, refusals_shown
from designer.ui.kit.forms.editors import ChoiceBox
from designer.ui.kit.layout import column, panel, row, splitter
from designer.ui.kit.plots.plot import Plot
from designer.ui.kit.plots.series import PlotData, Series
from designer.ui.kit.tables.table import Column
from designer.ui.kit.text import label
from designer.ui.sharing.spreadsheets import save_ledger

#: A longer record is plotted by every second day that money moved, or third, ending on the last.
_MOST_STEPS = 200


class LedgerPage(QWidget):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        self._fleet: Fleet | None = None
        self._held: dict[str, int] = {}
        self.table = DatedTable[Transaction](
            "Ledger",
            [
                Column(
                    "Amount",
                    lambda each: money(each.amount, each.currency),
                    numeric=True,
                    colour=lambda each: "good" if each.amount > 0 else "",
                ),
                Column(
                    "Balance",
                    lambda each: money(each.balance, each.currency),
                    numeric=True,
                    colour=lambda each: "bad" if each.balance < 0 else "",
                ),
                # Last, or else a wide window would put it far from its figures.
                Column("Entry", lambda each: each.text, wide=True),
            ],
            "No money has moved. Choose Income to give the fleet some.",
        )
        self.plot, self._earlier = Plot("Balance"), EarlierButton(self._read)
        self.currency = ChoiceBox("Currency to plot")
        self.pays_wages, self.every_fleet = QCheckBox("Pays wages"), QCheckBox("All fleets")
        self.pays_wages.setToolTip("A new fleet starts to pay wages when money first comes in.")
        self.every_fleet.setToolTip("List the entries of every fleet, removed ones too.")
        self._need_a_fleet = [
            command(self, "Income…", lambda: self._ask_entry("Income", 1)),
            command(self, "Expense…", lambda: self._ask_entry("Expense", -1)),
            command(self, "Overrule the treasury…", self._ask_balance),
        ]
        save = button_for(command(self, "Save as CSV…", self._save))
        buttons = map(button_for, self._need_a_fleet)
        tools = row(*buttons, self.pays_wages, None, self.currency, self.every_fleet, save)
        entries = panel(column((self.table, 1), self._earlier))
        body = splitter("ledger", (self.plot, 240), (entries, 340), vertical=True)
        self.setLayout(column(tools, (body, 1), margin=6))
        self.currency.activated.connect(self._plot)
        self.every_fleet.toggled.connect(self._earlier.start_over)
        self.pays_wages.clicked.connect(self._store_pays_wages)

    def show_fleet(self, fleet: Fleet | None, held: dict[str, int]) -> None:
        """Show a fleet's ledger.

        `held` is its treasury: the very same object until money or time moves.
        """
        self.pays_wages.setChecked(bool(fleet and fleet.on_payroll))
        if held is self._held and fleet == self._fleet:
            return
        self._fleet, self._held = fleet, held
        chosen = self.currency.currentText()
        self.currency.clear()
        self.currency.addItems(list(self._held))
        self.currency.setCurrentText(chosen)
        self.currency.setVisible(len(self._held) > 1)
        self.pays_wages.setEnabled(bool(fleet))
        for action in self._need_a_fleet:
            action.setEnabled(bool(fleet))
        self._read()
        self._plot()

    def _listed_fleet(self) -> Fleet | None:
        return None if self.every_fleet.isChecked() else self._fleet

    def _read(self) -> None:
        fleet = self._listed_fleet()
        rows = ledger.transactions(self._campaign, fleet.id if fleet else None, self._earlier.limit)
        own = calendar.own_calendar(self._campaign)
        self.table.show_entries(rows, own, one_fleet=bool(fleet))
        self._earlier.follow(len(rows))

    def _plot(self) -> None:
        """Plot the balance by day.

        A balance holds until money next moves, so the line goes in steps.
        """
        currency, days, balances = self.currency.currentText(), [], list[float]()
        found = (
            ledger.daily_balances(self._campaign, self._fleet.id, currency) if self._fleet else {}
        )
        every = len(found) // _MOST_STEPS + 1
        for day, balance in islice(found.items(), (len(found) - 1) % every, None, every):
            days += [day, day]
            balances += [balances[-1] if balances else 0, balance / 100]
        if days and (today := calendar.today(self._campaign).day) > days[-1]:
            days, balances = [*days, today], [*balances, balances[-1]]
        series = [Series(self._fleet.name, days, balances)] if self._fleet and days else []
        self.plot.show_data(PlotData("Day", currency or "Balance", series))
        # One day makes no line.
        self.plot.setVisible(len(set(days)) > 1)

    def _store_pays_wages(self) -> None:
        assert self._fleet
        with refusals_shown(self):
            ledger.set_pays_wages(self._campaign, self._fleet.id, self.pays_wages.isChecked())

    def _ask_entry(self, title: str, sign: int) -> None:
        assert self._fleet
        fleet_id, text = self._fleet.id, name_box("What it is for")
        text.setPlaceholderText("Such as Prize money" if sign > 0 else "Such as Harbour dues")
        amount = MoneyBox("Amount", signed=False)

        def enter(currency: str) -> None:
            reason = text.text().strip() or title
            ledger.enter(self._campaign, fleet_id, sign * amount.amount(), currency, reason)

        currency = self._ask_money(title, "Enter", amount, enter, ("&For", text))
        # The currency is seldom changed, so Tab passes it by on the way to the reason.
        QWidget.setTabOrder(text, currency)

    def _ask_balance(self) -> None:
        assert self._fleet
        fleet_id, amount = self._fleet.id, MoneyBox("Amount")
        note = label("The difference goes in the ledger, and the log notes it.", "faint")

        def overrule(currency: str) -> None:
            ledger.set_treasury(self._campaign, fleet_id, amount.amount(), currency)

        def show_held(currency: str) -> None:
            amount.show_amount(self._held.get(currency, 0))
            amount.selectAll()

        currency = self._ask_money(
            "Overrule the treasury", "Overrule", amount, overrule, ("", note)
        )
        currency.currentTextChanged.connect(show_held)
        show_held(currency.currentText())

    def _ask_money(
        self,
        title: str,
        verb: str,
        amount: MoneyBox,
        then: Callable[[str], None],
        more: tuple[str, QWidget],
    ) -> ChoiceBox:
        assert self._fleet
        currency, form = ChoiceBox("Currency"), QFormLayout()
        currency.addItems(ledger.currencies(self._campaign))
        of_her_ships = fleets.fleet_totals(self._campaign, self._fleet.id).cost
        currency.setCurrentText(self.currency.currentText() or next(iter(of_her_ships), ""))
        form.addRow("Amount", row(amount, currency, None))
        form.addRow(*more)

        def follow_currency() -> None:
            amount.units = [currency.currentText()]

        currency.currentTextChanged.connect(follow_currency)
        follow_currency()
        FormDialog(self, title, verb, lambda: then(currency.currentText()), form).open()
        amount.setFocus()
        amount.selectAll()
        return currency

    def _save(self) -> None:
        save_ledger(self, self._campaign, self._listed_fleet())
