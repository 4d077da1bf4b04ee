"""Making ships ready, and selling them: each job's cost and days, shown beforehand."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QLabel, QWidget

from designer.campaign.fleet import fleets
from designer.campaign.fleet.roster import Roster
from designer.campaign.money import hundredths, money
from designer.campaign.ship import Ship
from designer.campaign.yard import refits, repairs, trade
from designer.model.condition import Service, Track
from designer.model.errors import Refusal
from designer.model.words import counted
from designer.rules.interface import Ruleset
from designer.rules.naming import track_name
from designer.ui.company.leaving import answers, questions_for
from designer.ui.fleets.terms import HOUSE_PRICES, TermsRow, show_treasury_after
from designer.ui.kit.dialogs import FormDialog, confirm
from designer.ui.kit.forms.number_box import NumberBox, require_numbers
from designer.ui.kit.layout import Item, card, column, panel, row, scrolling
from designer.ui.kit.text import label
from designer.ui.workspace import Workspace

#: The most ships that one dialog deals with.
MOST_SHIPS = 40
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_NOTHING_WANTED = {
    None: "Nothing is wanting, beyond any work that the yard already has in hand.",
    Service.REPAIR: "There is no damage to repair, beyond any that the yard already has in hand.",
    Service.RESUPPLY: "No stores are wanting.",
    Service.HIRE: "No hands are wanting. To carry more than her complement, refit her.",
}


class _OrderForm:
    """How many points of each track to put right, for one ship."""

    def __init__(self, rules: Ruleset, ship: Ship, service: Service) -> None:
        self._rules, self._ship, self._service = rules, ship, service
        self._counts: dict[Track, tuple[NumberBox, QLabel]] = {}
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
        grid.setColumnStretch(0, 1)
        # So that the boxes of every card stand in one column.
        grid.setColumnMinimumWidth(2, 44)
        grid.setColumnMinimumWidth(3, 170)
        for line, (track, lost) in enumerate(repairs.wanting(rules, ship, service).items()):
            name = track_name(rules, ship.design, track)
            count, price = self._counts[track] = NumberBox(name, 0, lost), label(role="faint")
            count.setValue(lost)
            count.valueChanged.connect(self._requote)
            for place, widget in enumerate((label(name, wrap=True), count, label(f"of {lost:,}"))):
                grid.addWidget(widget, line, place)
            grid.addWidget(price, line, 3, _RIGHT)
        self.terms = TermsRow(repairs.order(rules, ship, service).quote)
        waiting = f", after the work that ends on day {ship.ready_day:,}" if ship.ready_day else ""
        title = f"{ship.name}: {service}" + waiting * (service is Service.REPAIR)
        self.service = service
        self.card = card(label(title, "heading", wrap=True), grid, self.terms)
        self._requote()

    def order(self) -> repairs.Order:
        require_numbers(self.card)
        return self._as_asked().at(self.terms.agreed().overruled)

    def _as_asked(self) -> repairs.Order:
        points = {track.key: round(count.value()) for track, (count, _) in self._counts.items()}
        return repairs.order(self._rules, self._ship, self._service, points)

    def _requote(self) -> None:
        for track, (count, price) in self._counts.items():
            points = round(count.value())
            cost = money(hundredths(track.price, points), self._rules.about.currency)
            days = track.days * points
            price.setText(f"{cost}, {counted(days, 'day')}" if days else cost)
        self.terms.show_quote(self._as_asked().quote)


def ask_for_service(
    parent: QWidget, workspace: Workspace, ships: Roster, only: Service | None = None
) -> None:
    """Offer all that the ships want of the yard, or only one service."""
    wanting: list[tuple[Ship, list[Service]]] = []
    for ship in ships.damaged() if len(ships) > 1 else ships:
        if ship.afloat or len(ships) == 1:
            rules, offered = workspace.rules(ship.design), [only] if only else list(Service)
            if wanted := [each for each in offered if repairs.order(rules, ship, each).points]:
                wanting.append((ship, wanted))
        if len(wanting) > MOST_SHIPS:
            raise Refusal(
                f"Over {MOST_SHIPS} of them have work for the yard. "
                f"Select at most {MOST_SHIPS} at a time."
            )
    if not wanting:
        raise Refusal(_NOTHING_WANTED[only])
    forms = [
        _OrderForm(workspace.rules(ship.design), ship, service)
        for ship, wanted in wanting
        for service in wanted
    ]

    def place() -> None:
        chosen = [form for form in forms if not form.card.isHidden()]
        repairs.place_orders(workspace.campaign, [form.order() for form in chosen])

    ticks = [] if only else [row(*(_service_tick(each, forms) for each in Service), None)]
    cards, verb = [(form.card, form.terms) for form in forms], (only or "make ready").capitalize()
    _open(parent, workspace, verb, place, ships[0].fleet_id, cards, *ticks)


def _service_tick(service: Service, forms: Sequence[_OrderForm]) -> QCheckBox:
    """A box that takes a service out of the order, for every ship at once."""
    own = [form for form in forms if form.service is service]

    def follow(wanted: bool) -> None:
        for form in own:
            form.card.setVisible(wanted)
        own[0].terms.changed.emit()

    tick = QCheckBox(service.capitalize())
    tick.setChecked(bool(own))
    tick.setEnabled(bool(own))
    tick.toggled.connect(follow)
    return tick


def ask_to_sell(parent: QWidget, workspace: Workspace, ships: Sequence[Ship]) -> None:
    drafted, cards = refits.drafted_ship_ids(workspace.campaign), []
    people = questions_for(workspace.campaign, few(ships))
    for ship in ships:
        quote = trade.sale_quote(workspace.rules(ship.design), ship)
        terms = TermsRow(quote, selling=True)
        lines = [
            row(label(item.text), None, label(money(-item.cost, quote.currency), "faint"))
            for item in quote.items
        ]
        if ship.id in people:
            lines.append(row(people[ship.id]))
        if ship.id in drafted:
            lines.append(row(label("⚠ The draft of her refit goes with her.", "caution")))
        cards.append((card(label(ship.name, "heading", wrap=True), *lines, terms), terms))

    def sell() -> None:
        quotes = [terms.agreed() for _, terms in cards]
        trade.sell(workspace.campaign, list(zip(ships, quotes, strict=True)), answers(people))

    _open(parent, workspace, "Sell", sell, ships[0].fleet_id, cards)


def ask_to_remove(parent: QWidget, workspace: Workspace, ships: Sequence[Ship]) -> None:
    """Remove ships, asking first only if named people or a refit's draft would go with them."""
    campaign, ids = workspace.campaign, [ship.id for ship in ships]
    if (crewed := sum(bool(ship.design.company) for ship in ships)) > MOST_SHIPS:
        raise Refusal(
            f"{crewed:,} of them have named people to ask about. Remove at most {MOST_SHIPS} "
            "such ships at a time."
        )
    people = questions_for(campaign, ships)

    def remove() -> None:
        fleets.remove_ships(campaign, ids, answers(people))
        said = f"Removed {counted(len(ids), 'ship')}. The log stays, and Undo takes this back."
        workspace.said.emit(said)

    drafted = not refits.drafted_ship_ids(campaign).isdisjoint(ids)
    draft = "An unfinished refit would be removed too."
    if people:
        body = scrolling(panel(column(*people.values(), None)))
        notes = [label(draft, "caution")] * drafted
        title = f"Remove {fleets.in_words(ships)}"
        dialog = FormDialog(parent, title, "Remove", remove, (body, 1), *notes)
        dialog.fit_around(body, 520)
        dialog.open()
    elif drafted:
        confirm(parent, draft, "Remove", remove)
    else:
        remove()


def few(ships: Sequence[Ship]) -> Sequence[Ship]:
    if len(ships) > MOST_SHIPS:
        raise Refusal(f"That is {len(ships):,} ships. Select at most {MOST_SHIPS} at a time.")
    return ships


def _open(
    parent: QWidget,
    workspace: Workspace,
    verb: str,
    then: Callable[[], object],
    fleet_id: int,
    cards: Sequence[tuple[QFrame, TermsRow]],
    *above: Item,
) -> None:
    treasury = label(wrap=True)

    def total() -> None:
        quotes = [terms.quote for each, terms in cards if not each.isHidden()]
        show_treasury_after(treasury, workspace.campaign, fleet_id, quotes)

    for _, terms in cards:
        terms.changed.connect(total)
    body = scrolling(panel(column(*(each for each, _ in cards), None)))
    total()
    note = label(HOUSE_PRICES, "faint", wrap=True)
    dialog = FormDialog(parent, verb, verb, then, *above, (body, 1), treasury, note)
    dialog.fit_around(body, 640)
    dialog.open()
