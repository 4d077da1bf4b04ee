"""The range's forms: the rules, the engine and its aim, and the figures."""

from collections.abc import Collection

from PySide6.QtWidgets import QWidget

from designer.firing_range.scene import AIM
from designer.model.fields import Field, Kind
from designer.model.values import Value, Values
from designer.model.words import counted
from designer.ui.kit.commands import button
from designer.ui.kit.dialogs import FormDialog
from designer.ui.kit.forms.editors import ChoiceBox
from designer.ui.kit.forms.form import FieldForm
from designer.ui.kit.layout import card, column, row
from designer.ui.kit.text import label
from designer.ui.range.range_state import RangeState

_RANKS = (
    Field("ranks", "Ranks", least=1, most=50, help="One behind another, away from the engine."),
    Field("files", "Figures in a rank", least=1, most=50),
    Field("spacing", "Spacing", Kind.NUMBER, least=0.5, most=20, help="From centre to centre."),
)


class SetupPanel(QWidget):
    def __init__(self, state: RangeState) -> None:
        super().__init__()
        self._state = state
        self.rules = ChoiceBox("Rules", tuple((name, name) for name in state.offered))
        self.form, self.figure_form = FieldForm(), FieldForm()
        self._whose = label(role="heading")
        self._remove = button("Remove", state.remove_selected)
        adding = row(button("Add one", self._add_one), button("Add ranks…", self._ask_ranks))
        clearing = row(self._remove, button("Start again", self._start_again))
        self.setLayout(
            column(
                card(row(label("Rules", "heading"), (self.rules, 1)), self.form),
                card(self._whose, self.figure_form, adding, clearing),
                None,
            )
        )
        self.rules.activated.connect(lambda: state.use(self.rules.currentData()))
        self.form.edited.connect(self._edit)
        self.figure_form.edited.connect(self._edit_figures)
        state.changed.connect(self._refresh)
        self._refresh()

    def _in_hand(self) -> Collection[int]:
        """The figures that the form speaks for: those selected, or else all."""
        return self._state.selected_figures or range(len(self._state.scene.figures))

    def _refresh(self) -> None:
        state, rules, scene = self._state, self._state.rules, self._state.scene
        laid_out = set(self.form.editors.values()), set(self.figure_form.editors.values())
        self.rules.choose(rules.name)
        self.form.show_values(rules.fields, rules.values(scene))
        in_hand, shared = self._in_hand(), dict[str, Value | None]()
        for traits in {scene.figures[index].traits for index in in_hand}:
            for key, value in traits.items():
                shared[key] = value if shared.get(key, value) == value else None
        self.figure_form.show_values(rules.figure_fields, shared)
        self._whose.setText(self._heading(in_hand))
        self._remove.setEnabled(bool(state.selected_figures))
        if laid_out != (set(self.form.editors.values()), set(self.figure_form.editors.values())):
            self._order_tabs()

    def _heading(self, in_hand: Collection[int]) -> str:
        if not self._state.selected_figures:
            return f"All figures ({len(in_hand)})" if in_hand else "No figures: add some"
        if len(in_hand) == 1:
            return f"Figure {min(in_hand) + 1}"
        return f"{counted(len(in_hand), 'figure')} selected"

    def _order_tabs(self) -> None:
        """Set the order in which Tab visits the editors.

        An editor that is made late would otherwise come last in the window.
        """
        rules = self._state.rules
        previous: QWidget = self.rules
        for form, fields in ((self.form, rules.fields), (self.figure_form, rules.figure_fields)):
            for field in fields:
                if editor := form.editors.get(field.key):
                    self.setTabOrder(previous, editor.control)
                    previous = editor.control

    def _edit(self, key: str, value: Value) -> None:
        self._state.arrange(self._state.rules.edited(self._state.scene, key, value))

    def _edit_figures(self, key: str, value: Value) -> None:
        self._state.arrange(self._state.scene.with_traits(self._in_hand(), {key: value}))

    def _add_one(self) -> None:
        self._add(Values(ranks=1, files=1, spacing=0))

    def _ask_ranks(self) -> None:
        form, rules = FieldForm(), self._state.rules
        typed: dict[str, Value] = {"ranks": 3, "files": 8, "spacing": rules.spacing}
        form.show_values(_RANKS, typed)
        form.edited.connect(typed.__setitem__)
        FormDialog(self, "Add ranks", "Add", lambda: self._add(Values(typed)), form).open()

    def _add(self, order: Values) -> None:
        """Add figures on clear ground near the aim point, selected and ready to be moved."""
        state, scene = self._state, self._state.scene
        shape = order.whole("ranks"), order.whole("files"), order.number("spacing")
        fuller = scene.with_ranks(
            scene.aim, *shape, state.rules.usual_traits, state.rules.staggered
        )
        added = range(len(scene.figures), len(fuller.figures))
        state.arrange(fuller.stood_clear(added, state.rules.figure_size), added)

    def _start_again(self) -> None:
        self._state.arrange(self._state.rules.opening_scene(), [AIM])
