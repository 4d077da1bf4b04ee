"""A weapon in the designer's hand, and what would come of putting it down in each place."""

from dataclasses import dataclass

from designer.model.design import Design, Mount
from designer.model.errors import Refusal
from designer.model.pictures import Slot
from designer.rules import edits
from designer.rules.interface import Ruleset
from designer.rules.layout import occupant
from designer.rules.naming import noun


@dataclass(frozen=True)
class Drop:
    design: Design
    #: As an undo step is named.
    what: str
    #: The mount that was put down.
    mount_id: str
    on_empty_place: bool


class Holding:
    """A new weapon from the list, or a mount lifted off the deck."""

    def __init__(self, rules: Ruleset, design: Design, held: str | Mount) -> None:
        self.lifted = held if isinstance(held, Mount) else None
        self.weapon = held.weapon if isinstance(held, Mount) else held
        self._rules, self._design = rules, design
        #: A drop, or the reason why there cannot be one.
        self.outcomes = {slot: self._try(slot) for slot in rules.looks.deck(design).slots}

    def first_free_place(self) -> Slot | None:
        drops = ((slot, drop) for slot, drop in self.outcomes.items() if isinstance(drop, Drop))
        return next((slot for slot, drop in drops if drop.on_empty_place), None)

    def why_nowhere(self) -> str:
        """Why no free place will take it."""
        fitting, design = self._rules.fitting, self._design
        for slot, outcome in self.outcomes.items():
            if isinstance(outcome, str) and not occupant(
                fitting, design, slot.position, slot.index
            ):
                return outcome
        return f"Every {self._rules.about.place_word} is taken. Choose a weapon to replace."

    def _try(self, slot: Slot) -> Drop | str:
        fitting, design = self._rules.fitting, self._design
        name = noun(self._rules.catalogue.weapons[self.weapon])
        other = occupant(fitting, design, slot.position, slot.index)
        try:
            if self.lifted:
                moved = edits.move(fitting, design, self.lifted, slot.position, slot.index)
                verb = "swap" if other and other != self.lifted else "move"
                return Drop(moved, f"{verb} {name}", self.lifted.id, other is None)
            placed = edits.place(fitting, design, self.weapon, slot.position, slot.index)
        except Refusal as refusal:
            return str(refusal)
        new = next(mount for mount in placed.mounts if not design.mount(mount.id))
        return Drop(placed, f"mount {name}", new.id, other is None)
