"""Saving the house rules, or a fleet, as a file to share."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from designer.campaign.fleet.fleets import Fleet
from designer.campaign.transfer.fleet_export import export_fleet
from designer.exchange.files import write_file
from designer.exchange.fleet_text import FLEET_SUFFIX
from designer.exchange.homebrew_text import PACK_SUFFIX, pack_toml, require_house_rules
from designer.model.words import slug
from designer.rules.homebrew import homebrew_in
from designer.sim.progress import Progress
from designer.ui.kit.waiting import save_with_progress
from designer.ui.workspace import View


def ask_to_save_pack(view: View) -> None:
    homebrew = homebrew_in(view.campaign.rulebook)
    require_house_rules(homebrew)

    def written(path: Path) -> Iterator[Progress[Path]]:
        write_file(path, pack_toml(homebrew))
        yield Progress(1, path)

    name = slug(view.campaign.path.stem) + PACK_SUFFIX
    save_with_progress(view, "Export house rules", f"Rule packs (*{PACK_SUFFIX})", name, written)


def ask_to_save_fleet(view: View, fleet: Fleet, *, gm_notes: bool = False) -> None:
    title = f"Export the fleet, {'with' if gm_notes else 'without'} the game master's notes"
    work = partial(export_fleet, view.campaign, fleet, gm_notes=gm_notes)
    name = slug(fleet.name) + FLEET_SUFFIX
    save_with_progress(view, title, f"Fleets (*{FLEET_SUFFIX})", name, work)
