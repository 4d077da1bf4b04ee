"""The dialog that takes prizes. It asks what becomes of each crew, and who is sent aboard."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from designer.campaign.fleet.fleets import Fleet
from designer.campaign.fleet.roster import Roster
from designer.campaign.history import Focus
from designer.campaign.ship import SHIPS, Ship
from designer.campaign.totals import hands_aboard
from designer.campaign.yard import prizes
from designer.campaign.yard.prizes import Prize
from designer.model.design import Person
from designer.model.errors import Refusal
from designer.model.words import counted, sentence
from designer.rules.interface import Ruleset
from designer.ui.fleets.yard_dialogs import few
from designer.ui.kit.dialogs import FormDialog
from designer.ui.kit.forms.editors import ChoiceBox
from designer.ui.kit.forms.number_box import NumberBox, require_numbers
from designer.ui.kit.layout import card, column, empty, panel, row, scrolling
from designer.ui.kit.text import label, no_mnemonic, restate, shortened
from designer.ui.workspace import Workspace

_NOTE = "Only those aboard draw wages. Yard > Make ready hires hands for the empty places."


def ask_to_take_prizes(
    parent: QWidget, workspace: Workspace, ships: Sequence[Ship], captors: Fleet
) -> None:
    roster = Roster(workspace.campaign, captors.id)
    taken = [prizes.require_captured(ship) for ship in few(ships)]
    forms = [
        _PrizeForm(workspace.rules(ship.design), ship, roster.afloat_names(ship), roster.by_id)
        for ship in taken
    ]

    def take() -> None:
        require_numbers(body)
        prizes.take_prizes(workspace.campaign, [form.prize() for form in forms], captors.id)
        workspace.reveal.emit(Focus(SHIPS, taken[0].id))

    body = scrolling(panel(column(*(form.card for form in forms), None)))
    title, note = f"Take into {captors.name}", label(_NOTE, "faint", wrap=True)
    dialog = FormDialog(parent, title, "Take", take, (body, 1), note)
    dialog.fit_around(body, 600)
    dialog.open()


class _PrizeForm:
    def __init__(
        self, rules: Ruleset, ship: Ship, senders: dict[int, str], read: Callable[[int], Ship]
    ) -> None:
        self._rules, self._ship, self._read = rules, ship, read
        self._sender: Ship | None = None
        self._sent: dict[str, NumberBox] = {}
        crew = prizes.crew_left(rules, ship)
        aboard = sum(crew.values())
        # One kind of box may stand for many hands, and then it is named.
        unit = f" {next(iter(crew)).label.lower()}" if len(crew) == 1 else ""
        if prizes.has_captain(rules, ship):
            unit = ", counting her captain"
        self._signing_on = NumberBox("Signing on", 0, aboard)
        self._fate, self._from = ChoiceBox("The rest are"), ChoiceBox("Prize crew from")
        for fate in prizes.FATES:
            self._fate.addItem(sentence(fate), fate)
        self._from.addItem("No ship", None)
        for ship_id, name in senders.items():
            self._from.addItem(name, ship_id)
        self._counts, self._outcome, form = column(spacing=2), label(wrap=True), QFormLayout()
        form.addRow("Signing on", row(self._signing_on, label(f"of {aboard:,}{unit}"), None))
        self._people: list[tuple[Person, QCheckBox]] = []
        for person in ship.design.company:
            stays = QCheckBox(no_mnemonic(f"{shortened(person.name, 48)} stays aboard"))
            stays.setChecked(person.player)
            stays.toggled.connect(self._preview)
            form.addRow("", stays)
            self._people.append((person, stays))
        form.addRow("The rest are", self._fate)
        form.addRow("Prize crew from", self._from)
        form.addRow("", self._counts)
        self.card = card(label(ship.name, "heading", wrap=True), form, self._outcome)
        self._signing_on.valueChanged.connect(self._preview)
        self._fate.currentIndexChanged.connect(self._preview)
        self._from.currentIndexChanged.connect(self._follow_sender)
        self._from.setCurrentIndex(min(1, len(senders)))
        self._preview()

    def prize(self) -> Prize:
        sent = {key: round(box.value()) for key, box in self._sent.items()}
        signing_on = round(self._signing_on.value())
        leaving = [person for person, stays in self._people if not stays.isChecked()]
        return Prize(self._ship, signing_on, self._fate.currentData(), self._sender, sent, leaving)

    def _follow_sender(self) -> None:
        """Offer the sender's own hands. Those at her weapons stay there."""
        sender_id = self._from.currentData()
        self._sender, self._sent = None if sender_id is None else self._read(sender_id), {}
        empty(self._counts)
        crew = prizes.crew_left(self._rules, self._sender) if self._sender else {}
        before: QWidget = self._from
        for track, left in crew.items():
            if left and not track.mount_id:
                box = self._sent[track.key] = NumberBox(track.label, 0, left)
                box.valueChanged.connect(self._preview)
                of = label(f"of {left:,} ({track.label.lower()})")
                self._counts.addWidget(panel(row(box, of, None)))
                QWidget.setTabOrder(before, box)
                before = box
        self._preview()

    def _preview(self) -> None:
        rules, prize = self._rules, self.prize()
        try:
            after = prizes.manned(rules, prize)
        except Refusal as refusal:
            restate(self._outcome, str(refusal), "bad")
            return
        said, hands = (
            prizes.crew_in_words(rules, prize),
            hands_aboard(rules, after.design, after.losses),
        )
        if hands:
            restate(self._outcome, f"{said} She will have {counted(hands, 'hand')} aboard.")
        else:
            restate(self._outcome, f"⚠ {said} Nobody will be aboard to work her.", "caution")
