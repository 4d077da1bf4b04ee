"""Sail, put together."""

from designer.model.catalogue import Catalogue
from designer.rules.interface import Ruleset
from designer.rules.sail.battle.combat import SailCombat
from designer.rules.sail.declaration import SAIL
from designer.rules.sail.design.crewing import SailCrewing
from designer.rules.sail.design.fitting import SailFitting
from designer.rules.sail.design.looks import SailLooks
from designer.rules.sail.design.upkeep import SailUpkeep
from designer.rules.sail.gunnery import SailGunnery
from designer.rules.sail.handbook import SailHandbook
from designer.rules.sail.tabletop import SailTabletop


class Sail(Ruleset):
    about = SAIL

    def __init__(self, catalogue: Catalogue) -> None:
        super().__init__(catalogue)
        self.fitting = SailFitting(catalogue)
        self.crewing = SailCrewing(catalogue)
        self.gunnery = SailGunnery(catalogue)
        self.looks = SailLooks(catalogue)
        self.upkeep = SailUpkeep(catalogue)
        self.handbook = SailHandbook(catalogue)
        self.combat = SailCombat(catalogue)
        self.tabletop = SailTabletop(catalogue)
