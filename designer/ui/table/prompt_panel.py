"""What the battle waits on, and the keys that answer it."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPalette
from PySide6.QtWidgets import QPushButton, QSizePolicy

from designer.model.errors import Refusal
from designer.model.words import counted
from designer.rules.battle.dice import DECLINED, NO_NEED, Throw
from designer.rules.facets.tabletop import Option
from designer.table import inputs
from designer.table.asking import Choice
from designer.table.journal import ROLL
from designer.table.telling import roll_asked
from designer.ui.kit.commands import button
from designer.ui.kit.jobs import JobBar
from designer.ui.kit.keyboard.keys import ARROWS, ENTER
from designer.ui.kit.layout import Card, column, panel, row
from designer.ui.kit.text import label, restate, tip
from designer.ui.kit.theme import ink, theme
from designer.ui.table.dice_box import DiceBox
from designer.ui.table.option_list import OptionList
from designer.ui.table.play import Play

_Key = Qt.Key
#: By key: what its button says, and what it does.
COMMANDS = {
    "B": ("Broadside", "Fire all that she has at the chosen target, with rolled dice"),
    "H": ("Hit", "Call it a success. After a number: that many of the dice succeed"),
    "M": ("Miss", "Call it a failure"),
    "X": ("Hold", "Hold her fire, or decline"),
    "C": ("Captains' dice", "Roll all that the captains owe"),
    "P": ("On to firing", "Captains steer every ship, with rolled dice, until someone can fire"),
    "?": ("Hint", "Rank her moves by her side's chance of winning"),
}
#: What H and M say for a roll that is not to hit. A save that succeeds is no hit.
_OTHER_OUTCOMES = {"H": "Success", "M": "Failure"}
#: Why these keys do nothing while their buttons are greyed. They would roll the players' dice.
_NOT_NOW = {"B": "Nobody is firing just now.", "P": "Settle this attack or roll first."}
#: The buttons never move, so that a second click lands on what the first did.
_BUTTON_ROWS = ("BHMX", "CP?")
_LATEST_ROLLS = 6


class PromptPanel(Card):
    #: Enter was pressed, and the battle is over: with a report still to apply, or with none.
    report_wanted = Signal()
    replay_wanted = Signal()
    key_pressed = Signal()

    def __init__(self, play: Play, other_keys: Callable[[QKeyEvent], bool]) -> None:
        super().__init__()
        self._play, self._other_keys = play, other_keys
        self._asked_text = ""
        self._side: int | None = None
        self._proposed: Option | None = None
        self.who, self.question = label(role="figure", wrap=True), label(wrap=True)
        self.rolls, self.reason = label(role="faint", wrap=True), label(role="bad", wrap=True)
        self.question.setMinimumHeight(3 * self.question.fontMetrics().lineSpacing() + 2)
        self.question.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.rolls.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.rolls.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.options = OptionList()
        self.box = DiceBox(self.obey)
        self.options.setFocusProxy(self.box)
        self.go = button("", self._click_go, primary=True)
        self.go.setMinimumWidth(110)
        self.buttons: dict[str, QPushButton] = {}
        for key, (text, meaning) in COMMANDS.items():
            made = self.buttons[key] = button(text, partial(self._command, key))
            made.setToolTip(tip(meaning))
        lines = (row(*((self.buttons[key], 1) for key in keys), spacing=4) for keys in _BUTTON_ROWS)
        self._commands = panel(column(*lines, spacing=4))
        for each in (self.go, *self.buttons.values()):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(
            column(
                self.who,
                self.question,
                row((self.box, 1), self.go),
                self._commands,
                self.reason,
                JobBar(self.options.hint_job),
                (self.options, 1),
                (self.rolls, 1),
                margin=10,
            )
        )
        self.options.clicked.connect(self._click)
        self.options.pointed.connect(self._show_question)
        self.options.room_changed.connect(self._show_question)
        play.refused.connect(self.show_reason)
        play.studied.connect(self._follow_captain)
        theme().changed.connect(self._colour_name)

    @property
    def current(self) -> Option | None:
        return self.options.current()

    def show_game(self) -> None:
        game = self._play.game
        asked, prompt = (
            (None, None) if self._play.is_only_watched else (game.question, game.prompt())
        )
        self.show_reason("")
        self.options.show_options(prompt.options if prompt else [])
        self.rolls.setVisible(not self.options.rows)
        self._point_at_proposal()
        self._side = game.engagement.side_of(asked.ship) if asked else None
        who, self._asked_text, typing, verb = self._words(prompt.text if prompt else "")
        self.who.setText(who)
        self._colour_name()
        self._show_question()
        self.box.setPlaceholderText(typing)
        self.go.setText(f"{verb}  {'(Esc)' if game.is_running else '↵'}")
        self._offer(self._keys_on_offer())
        rolls = (
            note.text
            for moment in reversed(game.journal.past[-40:])
            for note in reversed(moment.notes)
            if note.kind == ROLL
        )
        self.rolls.setText("\n".join(islice(rolls, _LATEST_ROLLS)))

    def show_reason(self, reason: str) -> None:
        restate(self.reason, reason, "bad")
        self.reason.setVisible(bool(reason))

    def choose(self, option: Option, *, with_dice: bool = False) -> bool:
        choose = partial(inputs.choose, self._play.game, option.answer, with_dice=with_dice)
        return self._play.attempt(choose)

    def obey(self, event: QKeyEvent) -> bool:
        """Act on a key, if it is one of the table's."""
        key, letter = event.key(), event.text().upper()
        held = Qt.KeyboardModifier
        if not self._play.sitting:
            return False
        self.key_pressed.emit()
        if key in ENTER:
            self._go()
        elif key == _Key.Key_Escape:
            self.box.setText("")
            self._play.stop()
        elif letter in COMMANDS:
            self._command(letter)
        elif self.box.text() and key not in (_Key.Key_Up, _Key.Key_Down):
            return False
        elif key in ARROWS and not event.modifiers() & (held.ShiftModifier | held.ControlModifier):
            across, down = ARROWS[key]
            self.options.step(across, -down)
        else:
            return not letter.isdecimal() and self._other_keys(event)
        return True

    def _point_at_proposal(self) -> None:
        if isinstance(asked := self._play.game.question, Choice):
            self.options.point_at(lambda each: each.answer == asked.decision.proposal)
        self._proposed = self.current

    def _follow_captain(self) -> None:
        """Highlight his second thought, unless the game master has begun to answer."""
        if self.current == self._proposed and not self.box.text():
            self._point_at_proposal()

    def _words(self, asked_text: str) -> tuple[str, str, str, str]:
        """The heading, the question, what the box says, and what Enter does."""
        play = self._play
        game, word = play.game, play.game.rules.about.round_word
        asked = game.question
        if game.is_running:
            return "Playing on…", "", "", "Stop"
        applied = "The result has been applied to the fleets." * play.is_applied
        if game.is_over:
            verb = "Report" if play.awaits_report else "Replay"
            return game.verdict, f"After {counted(game.round, word)}. {applied}", "", verb
        if play.is_only_watched:
            text = applied or "A replay. To play on from a line of the log instead, click it."
            return f"{word.capitalize()} {max(1, game.round)}", text, "", "Replay"
        if not game.state["begun"]:
            return self._setting_out_words()
        if not asked:
            return (
                f"{word.capitalize()} {max(1, game.round)}",
                "Nobody is waited on.",
                "",
                "Play on",
            )
        name = game.engagement.ship_name(asked.ship)
        if isinstance(asked, Throw):
            typing = "Type the die" if asked.dice == 1 else "Type each die"
            typing += ", or their total" * (asked.dice > 1 and asked.need == NO_NEED)
            return name, roll_asked(game), typing, "Roll"
        if game.is_fire(asked):
            return name, asked_text, "↑ ↓ choose; type the dice, or ↵", "Fire"
        steers = any(each.helm for each in self.options.rows)
        return name, asked_text, "← → turn, ↑ ↓ speed" if steers else "↑ ↓ choose", "Choose"

    def _setting_out_words(self) -> tuple[str, str, str, str]:
        game = self._play.game
        text, keys = "Drag each ship into place.", "Ctrl+arrows move"
        if game.rules.tabletop.turn_degrees:
            text, keys = f"{text} Turn her by the knob at her bow.", f"{keys}, [ ] turn"
        if game.round:
            word = game.rules.about.round_word
            return (
                f"After {word} {game.round}",
                "The ships stand as they did in the replay.",
                keys,
                "Play on",
            )
        return "Set the ships out", text, keys, "Begin"

    def _show_question(self) -> None:
        self.question.setText(f"{self._asked_text}\n{self.options.remark()}".strip())

    def _keys_on_offer(self) -> list[str]:
        game = self._play.game
        asked = game.question
        if game.is_over or game.is_running:
            return []
        needs = isinstance(asked, Throw) and asked.need != NO_NEED
        offered = {
            "B": game.is_firing,
            "H": needs or game.is_fire(asked),
            "M": needs or game.is_fire(asked),
            "X": isinstance(asked, Choice) and DECLINED in asked.legal,
            "C": asked is not None and not game.is_by_hand(asked),
            "P": not game.is_fire(asked) and not needs,
            "?": game.is_move(asked),
        }
        return [key for key, is_offered in offered.items() if is_offered]

    def _offer(self, keys: list[str]) -> None:
        self._commands.setVisible(not (self._play.game.is_over or self._play.is_only_watched))
        game = self._play.game
        asked, words = game.question, {key: text for key, (text, _) in COMMANDS.items()}
        if isinstance(asked, Throw) and "H" in keys and "to hit" not in asked.why:
            words |= _OTHER_OUTCOMES
        if "X" in keys and not game.is_firing:
            words["X"] = "Decline"
        for key, each in self.buttons.items():
            each.setText(f"{words[key]}  ({key})")
            each.setEnabled(key in keys)

    def _colour_name(self) -> None:
        palette = QPalette()
        if self._side is not None:
            palette.setColor(QPalette.ColorRole.WindowText, QColor(ink().series[self._side]))
        self.who.setPalette(palette)

    def _click_go(self) -> None:
        if self._play.game.is_running:
            self._play.stop()
        else:
            self._go()

    def _go(self) -> None:
        """Enter that comes early, while the captains play, must not stop them."""
        game, typed = self._play.game, self.box.text().strip()
        if game.is_running:
            return
        if game.is_over or self._play.is_only_watched:
            self.box.setText("")
            (self.report_wanted if self._play.awaits_report else self.replay_wanted).emit()
        elif typed:
            self._give_dice(lambda: inputs.type_dice(game, typed))
        elif self.current:
            self.choose(self.current)
        else:
            self._play.attempt(partial(inputs.go_on, game))

    def _give_dice(self, give: Callable[[], None]) -> None:
        """Dice that are typed while a target is highlighted are the roll to hit her."""
        game = self._play.game
        aimed = self.current and self.current.answer != DECLINED and game.is_fire(game.question)
        if aimed and self.current and not self.choose(self.current, with_dice=True):
            return
        # Dice that nothing asks for are cleared, or Enter would offer them again and again.
        if self._play.attempt(give) or not isinstance(game.question, Throw):
            self.box.setText("")
        else:
            self.box.selectAll()

    def _command(self, key: str) -> None:
        play, game, current = self._play, self._play.game, self.current
        if game.is_running:
            return
        if key in "HM":
            self._give_dice(lambda: inputs.call(game, self._successes() if key == "H" else 0))
        elif key in _NOT_NOW and key not in self._keys_on_offer() and not game.is_over:
            self.show_reason(_NOT_NOW[key])
        elif key == "?":
            try:
                self.options.ask_for_hints(game)
                self.show_reason("")
            except Refusal as refusal:
                self.show_reason(str(refusal))
        else:
            acts: dict[str, Callable[[], None]] = {
                "B": lambda: inputs.finish_turn(game, current.answer if current else None),
                "X": lambda: inputs.choose(game, DECLINED),
                "C": partial(inputs.roll_for_captains, game),
                "P": partial(inputs.play_until_fire, game),
            }
            if play.attempt(acts[key]):
                self.box.setText("")

    def _successes(self) -> int:
        asked, typed = self._play.game.question, self.box.text().strip()
        if typed.isdecimal() and len(typed) < 6:
            return int(typed)
        if typed or (isinstance(asked, Throw) and asked.dice > 1 and asked.need != NO_NEED):
            raise Refusal("Type how many of the dice succeeded, and then H.")
        return 1

    def _click(self, index: QModelIndex) -> None:
        self.choose(self.options.rows[index.row()])
