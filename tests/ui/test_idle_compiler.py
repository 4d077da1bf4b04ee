"""Rulesets are compiled in idle time, by a process that no fight waits on."""

from PySide6.QtCore import QObject

from designer.sim.worker import Failed, Finished
from designer.ui.idle_compiler import IdleCompiler


class Stub:
    is_idle, stopped = True, False

    def __init__(self, answers):
        self.answers, self.asked = answers, []

    def submit(self, listener, work, rules, *arguments):
        self.asked.append(rules.about.id)
        listener(self.answers[rules.about.id])

    def stop(self):
        self.stopped = True


def test_only_what_is_not_compiled_goes_to_the_spare_process_and_only_when_idle(qapp):
    fighter = Stub({"steel": Finished(False), "sail": Finished(True), "sky": Finished(False)})
    spare, parent = Stub({"steel": Failed("The disk refused."), "sky": Finished(True)}), QObject()
    idle = IdleCompiler(parent, fighter.answers, fighter, spare)
    fighter.is_idle = False
    idle.advance()
    assert not fighter.asked
    fighter.is_idle = True
    for _ in range(6):
        idle.advance()
    assert (fighter.asked, spare.asked) == (["steel", "sail", "sky"], ["steel", "sky"])
    assert spare.stopped
    assert not fighter.stopped
