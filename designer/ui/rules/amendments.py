"""Changes to entries. One that is sound and harms no ship is stored at once; any other is held,
with the reason, until it is mended, applied all the same, or thrown away."""

from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import QObject, Signal

from designer.campaign import house_rules, usage
from designer.campaign.campaign import Campaign
from designer.campaign.consequences import Harm, harm_done
from designer.model.catalogue import Entry
from designer.model.errors import Refusal
from designer.model.values import Value
from designer.rules.homebrew import EntryKey, alike, revised, with_homebrew
from designer.sim.progress import finish
from designer.ui.kit.jobs import Job

NAME = "name"
#: So few designs and ships are checked sooner than a thread could report back.
_CHECKED_AT_ONCE = 100


@dataclass
class Amendment:
    #: What was typed, by field or `NAME`.
    typed: dict[str, Value] = field(default_factory=dict)
    verb: str = "change"
    #: The entry as it would be, or else why it cannot be.
    entry: Entry | None = None
    fault: str = ""
    #: None until it has been checked.
    harm: list[Harm] | None = None


class Amendments(QObject):
    changed = Signal()

    def __init__(self, campaign: Campaign, parent: QObject) -> None:
        super().__init__(parent)
        self.held: dict[EntryKey, Amendment] = {}
        self.job = Job(self)
        self._campaign = campaign
        self._when_checked = partial(self._checked, EntryKey("", "", ""), False)
        self.job.finished.connect(self._finished)

    def amend(self, key: EntryKey, field_key: str, typed: Value) -> None:
        before = self.held.get(key, Amendment())
        self.held[key] = Amendment({**before.typed, field_key: typed})
        self.check(key, then_apply=True)

    def reset(self, key: EntryKey) -> None:
        assert key.stock
        self.held[key] = Amendment({**key.stock.values, NAME: key.stock.name}, "reset")
        self.check(key, then_apply=True)

    def discard(self, key: EntryKey) -> None:
        self.job.cancel()
        self.held.pop(key, None)
        self.changed.emit()

    def apply(self, key: EntryKey) -> None:
        amendment = self.held.pop(key)
        assert amendment.entry
        try:
            house_rules.change_entry(self._campaign, key, amendment.entry, amendment.verb)
        except Refusal as refusal:
            self.held[key], amendment.fault = amendment, str(refusal)
        self.changed.emit()

    def check(self, key: EntryKey, *, then_apply: bool = False) -> None:
        """Weigh what is held for the entry against the campaign as it now is."""
        amendment, stored = self.held[key], key.find(self._campaign.rulebook)
        self.job.cancel()
        amendment.entry, amendment.fault, amendment.harm = None, "", None
        if stored:
            self._read(key, stored, amendment)
        if not stored or alike(amendment.entry, stored):
            self.discard(key)
        elif amendment.entry:
            self._look_for_harm(key, amendment.entry, then_apply)
        else:
            self.changed.emit()

    def _read(self, key: EntryKey, stored: Entry, amendment: Amendment) -> None:
        now = {**stored.values, NAME: stored.name}
        amendment.typed = {k: v for k, v in amendment.typed.items() if str(v) != str(now[k])}
        values = dict(amendment.typed)
        name = str(values.pop(NAME, stored.name)).strip()
        try:
            if name != stored.name:
                house_rules.require_free_name(self._campaign, key, name)
            amendment.entry = revised(key, stored, name, values)
        except Refusal as refusal:
            amendment.fault = str(refusal)

    def _look_for_harm(self, key: EntryKey, entry: Entry, then_apply: bool) -> None:
        rulebook = self._campaign.rulebook
        with self._campaign.reading() as session:
            holders = usage.concerned(usage.holders(session), [key])
        work = harm_done(holders, rulebook, with_homebrew(rulebook, {key: entry}))
        if len(holders) <= _CHECKED_AT_ONCE:
            self._checked(key, then_apply, finish(work))
        else:
            self._when_checked = partial(self._checked, key, then_apply)
            self.job.start_in_thread(work)
            self.changed.emit()

    def _finished(self, harm: list[Harm]) -> None:
        self._when_checked(harm)

    def _checked(self, key: EntryKey, then_apply: bool, harm: list[Harm]) -> None:
        self.held[key].harm = harm
        if then_apply and not harm:
            self.apply(key)
        else:
            self.changed.emit()
