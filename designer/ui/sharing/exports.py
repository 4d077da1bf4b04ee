"""Saving the house rules, or a fleet, as a file to share."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from designer.campaign.fleet.fleets import Fleet
from designer.campaign.transfer.fleet_export import export_fleet
from designer.exchange.files import write_file
from designer.exchange.fleet_text import FLEET_SUFFIX
from designer.exchange.homebrew_text import PACK_SUFFIX, pack_toml
from designer.model.words import slug
from designer.rules.homebrew import homebrew_in
from designer.ui.kit.file_dialogs import ask_file_to_save
from designer.ui.kit.waiting import save_with_progress
from designer.ui.workspace import View, Workspace


def ask_to_save_pack(parent: QWidget, workspace: Workspace) -> None:
    text = pack_toml(homebrew_in(workspace.campaign.rulebook))

    def write(path: Path) -> None:
        write_file(path, text)
        workspace.said.emit(f"Saved {path}")

    name = slug(workspace.campaign.path.stem) + PACK_SUFFIX
    ask_file_to_save(parent, "Export house rules", f"Rule packs (*{PACK_SUFFIX})", name, write)


def ask_to_save_fleet(view: View, fleet: Fleet, *, gm_notes: bool = False) -> None:
    title = f"Export the fleet, {'with' if gm_notes else 'without'} the game master's notes"
    work = partial(export_fleet, view.campaign, fleet, gm_notes=gm_notes)
    name = slug(fleet.name) + FLEET_SUFFIX
    save_with_progress(view, title, f"Fleets (*{FLEET_SUFFIX})", name, work)
