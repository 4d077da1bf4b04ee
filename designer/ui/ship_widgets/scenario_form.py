"""The form for a battle's scenario."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from designer.model.values import NO_VALUES, Value, Values
from designer.rules.interface import Ruleset
from designer.ui.kit.dialogs import FormDialog
from designer.ui.kit.forms.form import FieldForm
from designer.ui.kit.forms.number_box import require_numbers


class ScenarioForm(FieldForm):
    changed = Signal()

    def __init__(self, columns: int = 1) -> None:
        super().__init__(columns)
        self._rules: Ruleset | None = None
        self._chosen = NO_VALUES
        self.edited.connect(self._edit)

    @property
    def scenario(self) -> Values:
        """What the user has set, less whatever does not apply as things stand."""
        applying = self._rules.combat.scenario_values(self._chosen) if self._rules else {}
        return Values({key: value for key, value in self._chosen.items() if key in applying})

    def show_scenario(self, rules: Ruleset, scenario: Values | None = None) -> None:
        """Show a ruleset's scenario fields.

        With no scenario given it keeps its own, unless the ruleset is another.
        """
        if scenario is not None or not self._rules or self._rules.about.id != rules.about.id:
            self._chosen = scenario or NO_VALUES
        self._rules = rules
        self.show_values(rules.scenario_fields, rules.combat.scenario_values(self._chosen))

    def _edit(self, key: str, value: Value) -> None:
        assert self._rules
        usual = self._rules.combat.scenario_values(self._chosen.updated({key: None}))[key]
        self.show_scenario(
            self._rules, self._chosen.updated({key: None if value == usual else value})
        )
        self.changed.emit()


def ask_scenario(
    parent: QWidget, rules: Ruleset, scenario: Values, then: Callable[[Values], object]
) -> None:
    form = ScenarioForm(columns=2)
    form.show_scenario(rules, scenario)

    def use() -> None:
        require_numbers(form)
        then(form.scenario)

    dialog = FormDialog(parent, "Scenario", "Use it", use, form, None)
    dialog.setMinimumWidth(600)
    dialog.open()
