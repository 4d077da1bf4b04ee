"""The design that is being edited, shared by the parts of the editor."""

from PySide6.QtCore import QObject, Signal

from designer.campaign.encounters import Pick
from designer.campaign.library import DESIGNS
from designer.model.condition import Combatant, Losses
from designer.model.design import Design
from designer.rules.interface import Ruleset


class Draft(QObject):
    """The design in the editor.

    The parts propose edits; whoever owns the design stores them and then calls `show`.
    """

    changed = Signal()
    #: The new design, the undo step's name, and a key that merges a run of like edits, or None.
    proposed = Signal(object, str, object)

    rules: Ruleset
    design: Design
    losses: Losses
    #: Tells one design from the next, as its name and contents cannot.
    identity: object = None
    #: Whether it is a fleet ship's refit, which can post her people but not change them.
    is_refit = False

    def show(self, identity: object, rules: Ruleset, design: Design, losses: Losses) -> None:
        self.identity, self.rules, self.design, self.losses = identity, rules, design, losses
        self.changed.emit()

    def propose(self, design: Design, what: str, run_key: object = None) -> None:
        if design != self.design:
            self.proposed.emit(design, what, run_key)

    @property
    def combatant(self) -> Combatant:
        return Combatant(self.design, self.losses)

    @property
    def picks(self) -> tuple[Pick, ...]:
        """The library's design that this is. A refit's draft cannot be picked for a fight."""
        design_id = self.identity
        return (Pick(DESIGNS, design_id, self.design.name),) if isinstance(design_id, int) else ()
