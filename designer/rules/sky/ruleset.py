"""Sky, put together."""

from designer.model.catalogue import Catalogue
from designer.rules.interface import Ruleset
from designer.rules.sky.battle.combat import SkyCombat
from designer.rules.sky.declaration import SKY
from designer.rules.sky.design.crewing import SkyCrewing
from designer.rules.sky.design.fitting import SkyFitting
from designer.rules.sky.design.looks import SkyLooks
from designer.rules.sky.design.upkeep import SkyUpkeep
from designer.rules.sky.gunnery import SkyGunnery
from designer.rules.sky.handbook import SkyHandbook
from designer.rules.sky.tabletop import SkyTabletop


class Sky(Ruleset):
    about = SKY

    def __init__(self, catalogue: Catalogue) -> None:
        super().__init__(catalogue)
        self.fitting = SkyFitting(catalogue)
        self.crewing = SkyCrewing(catalogue)
        self.gunnery = SkyGunnery(catalogue)
        self.looks = SkyLooks(catalogue)
        self.upkeep = SkyUpkeep(catalogue)
        self.handbook = SkyHandbook(catalogue)
        self.combat = SkyCombat(catalogue)
        self.tabletop = SkyTabletop(catalogue)
