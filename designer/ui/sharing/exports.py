"""Saving the house rules, or a fleet, as a file to share."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from designer.campaign.fleet_export import export_fleet
from designer.campaign.fleets import Fleet
from designer.exchange.files import write_file
from designer.exchange.fleet_text import FLEET_SUFFIX
from designer.exchange.homebrew_text import PACK_SUFFIX, pack_toml
from designer.model.words import slug
from designer.rules.homebrew import homebrew_in
from designer.ui.kit.dialogs import FormDialog, ask_file_to_save
from designer.ui.kit.jobs import Job, JobBar
from designer.ui.workspace import Workspace


def ask_to_save_pack(parent: QWidget, workspace: Workspace) -> None:
    text = pack_toml(homebrew_in(workspace.campaign.rulebook))

    def write(path: Path) -> None:
        write_file(path, text)
        workspace.said.emit(f"Saved {path}")

    name = slug(workspace.campaign.path.stem) + PACK_SUFFIX
    ask_file_to_save(parent, "Export house rules", f"Rule packs (*{PACK_SUFFIX})", name, write)


def ask_to_save_fleet(parent: QWidget, workspace: Workspace, fleet: Fleet) -> None:
    def write(path: Path) -> None:
        work, job = export_fleet(workspace.campaign, fleet, path), Job(workspace)
        bar = JobBar(job)
        waiting = FormDialog(parent, "Export the fleet", "", lambda: None, bar)
        waiting.ok.hide()
        job.setParent(waiting)
        bar.cancel_button.clicked.connect(waiting.reject)
        waiting.finished.connect(job.cancel)
        job.finished.connect(lambda: workspace.said.emit(f"Saved {path}"))
        job.finished.connect(waiting.reject)
        waiting.open()
        job.start_in_thread(work)

    name = slug(fleet.name) + FLEET_SUFFIX
    ask_file_to_save(parent, "Export the fleet", f"Fleets (*{FLEET_SUFFIX})", name, write)
