"""Asking, after a fight, whether a lost hand was someone with a name."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from designer.campaign.fleet.after_action import Outcome, in_danger, with_dead
from designer.campaign.personnel import missing
from designer.model.design import Person
from designer.rules.interface import Ruleset
from designer.rules.naming import post_name
from designer.ui.kit.layout import column
from designer.ui.kit.text import label, no_mnemonic, shortened, tip


class CasualtyQuestions(QWidget):
    """A box for each person whose post lost a hand. Nobody dies unless hers is ticked."""

    changed = Signal()

    def __init__(self, rules: Ruleset, start: Outcome) -> None:
        super().__init__()
        self._rules, design = rules, start.before.design
        self._boxes: list[tuple[Person, QCheckBox]] = []
        dead = missing(design, start.after.design)
        for person in design.company:
            box = QCheckBox(no_mnemonic(f"{shortened(person.name, 32)} was killed"))
            box.setToolTip(tip(post_name(rules.catalogue, design, person.post)))
            if person in dead:
                dead.remove(person)
                box.setChecked(True)
            box.toggled.connect(self.changed)
            self._boxes.append((person, box))
        question = label("Was any of these among the lost?", "caution", wrap=True)
        self.setLayout(column(question, *(box for _, box in self._boxes), spacing=2))
        self.ask_about(start)

    def ask_about(self, result: Outcome) -> None:
        asked = in_danger(self._rules, result)
        for person, box in self._boxes:
            box.setHidden(person not in asked)
        if self.parent() or not asked:
            self.setHidden(not asked)

    def answered(self, result: Outcome) -> Outcome:
        asked = in_danger(self._rules, result)
        return with_dead(
            result, [who for who, box in self._boxes if box.isChecked() and who in asked]
        )
