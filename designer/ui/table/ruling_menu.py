"""The game master's commands. Those about one ship act on the selected one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFormLayout, QMenu, QWidget

from designer.campaign.encounters import Pick
from designer.model.engagement import DRAW, Fate
from designer.table import inputs
from designer.ui.kit.commands import add_commands, add_item, command
from designer.ui.kit.dialogs import FormDialog
from designer.ui.kit.forms.editors import ChoiceBox
from designer.ui.kit.text import no_mnemonic
from designer.ui.ship_widgets.ship_picker import ShipPicker
from designer.ui.table.play import Play
from designer.ui.table.ruling_dialogs import RulingDialogs


class RulingMenu:
    def __init__(self, owner: QWidget, play: Play, selected: Callable[[], int]) -> None:
        self._owner, self._play, self._selected = owner, play, selected
        dialogs = RulingDialogs(owner, play)
        self._change = command(
            owner, "&Change her boxes…", lambda: dialogs.change_ship(selected()), "Ctrl+E"
        )
        self._modify = command(
            owner, "Give a &modifier…", lambda: dialogs.add_modifier(selected()), "Ctrl+D"
        )
        self._board = command(owner, "&Boarding…", lambda: dialogs.board(selected()), "Ctrl+B")
        self._scene = command(owner, "Change the &scene…", dialogs.change_scene)

    def fill(self, menu: QMenu) -> None:
        if not (sitting := self._play.sitting):
            return
        game, rulings, ship = sitting.game, sitting.rulings, self._selected()
        name = no_mnemonic(game.engagement.ship_name(ship))
        menu.addAction(name).setEnabled(False)
        add_commands(menu, self._change, self._modify)
        for slot, text in rulings.modifiers(ship):
            self._add(menu, no_mnemonic(f"Lift {text}"), rulings.lift_modifier, ship, slot)
        menu.addAction(self._board)
        self._add(menu, "She s&urrenders", rulings.set_fate, ship, Fate.STRUCK)
        self._add(
            menu, "She &fights on, and does not surrender", rulings.set_fate, ship, Fate.FIGHTING
        )
        self._add(menu, "She &gets away", rulings.set_fate, ship, Fate.ESCAPED)
        add_commands(menu, None, self._scene)
        for field, _ in rulings.scene_settings():
            if field.by_chance:
                self._add(menu, f"&Roll the {field.key}", rulings.roll_scene, field)
        if game.is_over:
            return
        add_item(menu, "Bring &in a ship…", self._ask_to_bring_in)
        menu.addSeparator()
        self._add(menu, "&Let the captains finish", inputs.play_out, game)
        end = menu.addMenu("&End the battle")
        for side in (0, 1):
            self._add(
                end, no_mnemonic(f"{game.engagement.side_name(side)} wins"), rulings.end, side
            )
        self._add(end, "A draw", rulings.end, DRAW)

    def _add(self, menu: QMenu, text: str, act: Callable[..., None], *arguments: object) -> None:
        def enter() -> None:
            self._play.stop()
            self._play.enter(partial(act, *arguments))

        add_item(menu, text, enter)

    def _ask_to_bring_in(self) -> None:
        play, sitting = self._play, self._play.sitting
        assert sitting
        play.stop()
        picker, side = ShipPicker(sitting.campaign, "Ship to bring in"), ChoiceBox("Her side")
        picker.ruleset = sitting.game.rules.about.id
        for each in (0, 1):
            side.addItem(f"{'AB'[each]}: {sitting.game.engagement.side_name(each)}", each)
        picks: list[Pick] = []

        def pick(picked: tuple[Pick, ...]) -> None:
            picks[:] = picked
            picker.show_choice(picked[0].name)
            dialog.ok.setEnabled(True)

        def bring_in() -> None:
            play.enter(lambda: sitting.bring_in(side.currentData(), picks[0]))

        picker.show_choice("Choose a ship")
        form = QFormLayout()
        form.addRow("&Ship", picker)
        form.addRow("&Joins side", side)
        dialog = FormDialog(self._owner, "Bring in a ship", "Bring her in", bring_in, form)
        dialog.ok.setEnabled(False)
        picker.picked.connect(pick)
        dialog.open()
