"""Steel, put together."""

from designer.model.catalogue import Catalogue
from designer.rules.interface import Ruleset
from designer.rules.steel.battle.combat import SteelCombat
from designer.rules.steel.declaration import STEEL
from designer.rules.steel.design.crewing import SteelCrewing
from designer.rules.steel.design.fitting import SteelFitting
from designer.rules.steel.design.looks import SteelLooks
from designer.rules.steel.design.upkeep import SteelUpkeep
from designer.rules.steel.gunnery import SteelGunnery
from designer.rules.steel.handbook import SteelHandbook
from designer.rules.steel.tabletop import SteelTabletop


class Steel(Ruleset):
    about = STEEL

    def __init__(self, catalogue: Catalogue) -> None:
        super().__init__(catalogue)
        self.fitting = SteelFitting(catalogue)
        self.crewing = SteelCrewing(catalogue)
        self.gunnery = SteelGunnery(catalogue)
        self.looks = SteelLooks(catalogue)
        self.upkeep = SteelUpkeep(catalogue)
        self.handbook = SteelHandbook(catalogue)
        self.combat = SteelCombat(catalogue)
        self.tabletop = SteelTabletop(catalogue)
