"""The ways in: files that are chosen or dropped, and pasted text."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from designer.campaign import library
from designer.campaign.history import Focus
from designer.campaign.transfer.sameness import KnownDesigns
from designer.exchange.design_text import SUFFIX
from designer.exchange.files import read_text
from designer.exchange.fleet_text import FLEET_SUFFIX
from designer.exchange.homebrew_text import PACK_SUFFIX
from designer.exchange.incoming import Incoming, parse_incoming, read_incoming
from designer.exchange.merging import OnClash
from designer.exchange.rule_tables.headings import likeliest_table
from designer.exchange.rule_tables.reading import read_csv_files
from designer.exchange.rule_tables.sheet import MAX_BYTES
from designer.exchange.spreadsheet import CSV_SUFFIX
from designer.exchange.toml_text import parse_toml, within
from designer.model.catalogue import HULLS
from designer.model.errors import Refusal
from designer.model.words import counted
from designer.rules.homebrew import EntryKey, alike, homebrew_in
from designer.rules.registry import Rulebook
from designer.ui.kit.file_dialogs import ask_file_to_open
from designer.ui.sharing.preview import ImportPreview, Reader
from designer.ui.sharing.sheet_preview import SheetPreview
from designer.ui.workspace import Workspace

MAX_FILES = 500

_KINDS = (
    "Designs, fleets, rule packs and tables "
    f"(*{SUFFIX} *{FLEET_SUFFIX} *{PACK_SUFFIX} *.toml *{CSV_SUFFIX})"
)
#: A file or text this small is read sooner than a dialog could open.
_READ_AT_ONCE = 30_000
_CLIPBOARD = "The clipboard holds nothing that can be imported"


def ask_for(parent: QWidget, workspace: Workspace) -> None:
    def chosen(_: Path) -> None:
        take_files(parent, workspace, [Path(each) for each in dialog.selectedFiles()])

    dialog = ask_file_to_open(parent, "Import", _KINDS, chosen, several=True)


def take_files(parent: QWidget, workspace: Workspace, paths: Sequence[Path]) -> None:
    if len(paths) > MAX_FILES:
        raise Refusal(f"At most {MAX_FILES} files can be imported at once.")
    if all(path.suffix.lower() == CSV_SUFFIX for path in paths):
        take_tables(parent, workspace, paths)
        return
    read = partial(read_incoming, paths)
    name = f"import {paths[0].name if len(paths) == 1 else counted(len(paths), 'file')}"
    small = len(paths) == 1 and paths[0].is_file() and paths[0].stat().st_size <= _READ_AT_ONCE
    if not (small and _added_plainly(workspace, read, "open")):
        ImportPreview(parent, workspace, read, name).open()


def take_tables(
    parent: QWidget, workspace: Workspace, paths: Sequence[Path], on_show: EntryKey | None = None
) -> None:
    """Preview CSV files in the table that their headings suit: the one on show, if it does."""

    def read(table: EntryKey, like: str, rulebook: Rulebook) -> list[Incoming]:
        return read_csv_files(table, like, paths, rulebook)

    preferred = on_show or EntryKey(workspace.campaign.ruleset, HULLS, "")
    table = likeliest_table(read_text(paths[0], MAX_BYTES), preferred)
    name = f"import {paths[0].name if len(paths) == 1 else counted(len(paths), 'file')}"
    SheetPreview(parent, workspace, read, table, name).open()


def take_text(parent: QWidget, workspace: Workspace, text: str) -> None:
    def read(rulebook: Rulebook) -> list[Incoming]:
        with within(_CLIPBOARD):
            document = parse_toml(text)
        return parse_incoming([(_CLIPBOARD, document)], rulebook)

    if not (len(text) <= _READ_AT_ONCE and _added_plainly(workspace, read, "paste", may_copy=True)):
        ImportPreview(parent, workspace, read, "import from the clipboard").open()


def ask_to_reset(parent: QWidget, workspace: Workspace, ruleset: str) -> None:
    """Offer to put a ruleset's stock numbers back.

    Entries that the user added stay, since designs may be built from them.
    """
    rules = workspace.campaign.rulebook[ruleset]
    stock = {key: key.stock for key in homebrew_in({ruleset: rules}) if key.stock}
    if not stock:
        raise Refusal(f"All of {rules.about.name}'s stock entries have their stock numbers.")
    arrivals, name = [Incoming("the stock rules", stock)], f"reset the {rules.about.name} rules"
    ImportPreview(parent, workspace, lambda _: arrivals, name, "Reset", OnClash.THEIRS).open()


def _added_plainly(workspace: Workspace, read: Reader, verb: str, may_copy: bool = False) -> bool:
    """Add a design without a preview, if it needs none.

    A lone design that brings nothing new to the rules needs no preview. One that the library has
    already is only shown, unless `may_copy`: Copy and Paste make a copy, as anywhere.
    """
    rulebook = workspace.campaign.rulebook
    (incoming,) = read(rulebook)
    if not incoming.design or not all(
        alike(k.find(rulebook), e) for k, e in incoming.homebrew.items()
    ):
        return False
    design, held = incoming.design, library.designs(workspace.campaign)
    twin = KnownDesigns(rulebook, held.values()).twin_of(design)
    if twin and not may_copy:
        design_id = next(each for each, other in held.items() if other.name == twin)
        said = f"Nothing was added: the same design is in the library already, as {twin}."
    else:
        design_id = library.add_design(workspace.campaign, design, verb)
        said = f"Added a copy of {twin}." if twin else f"Added {design.name} to the library."
    workspace.reveal.emit(Focus(library.DESIGNS, design_id))
    workspace.said.emit(said)
    return True
