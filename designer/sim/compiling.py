"""Compiling a ruleset before anyone waits for it. The two loaders run in a `Worker`."""

from collections.abc import Iterator

from designer.model.condition import Combatant
from designer.model.design import Design
from designer.model.engagement import Engagement
from designer.model.values import NO_VALUES
from designer.rules.interface import Ruleset
from designer.sim.progress import Progress


def compiling_notice(rules: Ruleset) -> str:
    """What to tell someone who will have to wait for these rules; or "" if they are ready."""
    ready = not rules.combat.kernel().needs_compiling
    return "" if ready else f"Compiling the {rules.about.name} rules. This happens once."


def load_rules(rules: Ruleset, armed: Design) -> Iterator[Progress[bool]]:
    """Load the machine code, and say whether it had to be compiled. Any legal design will do."""
    kernel, ship = rules.combat.kernel(), Combatant(armed)
    compiling = kernel.needs_compiling
    kernel.load(rules.combat.prepare(Engagement.duel(ship, ship, NO_VALUES)))
    yield Progress(1, compiling)


def load_if_compiled(rules: Ruleset, armed: Design) -> Iterator[Progress[bool]]:
    """Load the machine code if there is any, and say whether there was."""
    compiled = not rules.combat.kernel().needs_compiling
    if compiled:
        yield from load_rules(rules, armed)
    yield Progress(1, compiled)
