"""The `rules export`, `rules import` and `rules compare` commands."""

import argparse
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from designer.cli.importing import add_import, import_files
from designer.cli.output import add_output, checked_output
from designer.cli.shared import DONE, add_command, campaign_path, report, table
from designer.exchange.file_kinds import RULE_PACK, RULE_TABLE
from designer.exchange.files import read_text, write_file
from designer.exchange.homebrew_text import pack_toml
from designer.exchange.merging import OnClash
from designer.exchange.rule_tables.headings import likeliest_table, table_named
from designer.exchange.rule_tables.reading import read_csv_files
from designer.exchange.rule_tables.sheet import MAX_BYTES
from designer.exchange.rule_tables.writing import table_csv
from designer.exchange.spreadsheet import CSV_SUFFIX
from designer.model.errors import Refusal
from designer.model.numbers import Notation
from designer.model.words import counted, match_id
from designer.rules.homebrew import homebrew_in
from designer.rules.registry import Rulebook

if TYPE_CHECKING:
    from designer.cli.shared import Commands

_NOTATIONS = {"point": Notation(".", ","), "comma": Notation(",", ".")}
_ALL = "all"


def add_to(commands: "Commands") -> None:
    group = commands.add_parser("rules", help="export, import or compare a campaign's rules")
    actions = group.add_subparsers(metavar="ACTION", required=True)

    summary = "write the house rules as a pack, or one table as CSV"
    exporting = add_command(actions, "export", summary, export_rules)
    add_output(exporting)
    importing = add_import(actions, "take in rule packs or CSV: all of them, or none", import_rules)
    for parser in (exporting, importing):
        parser.add_argument(
            "--table", metavar="RULESET.TABLE", help="the table of a CSV file, such as sail.weapons"
        )
    exporting.add_argument(
        "--decimal-mark",
        choices=_NOTATIONS,
        help="for CSV; with a comma, semicolons part the cells; default: this system's",
    )
    importing.add_argument(
        "--like", default="", metavar="ENTRY", help="the entry that supplies what new CSV rows lack"
    )

    summary = "list where the campaign's numbers differ from this version's stock ones"
    comparing = add_command(actions, "compare", summary, compare_rules)
    comparing.add_argument(
        "--take",
        nargs="+",
        metavar="ENTRY",
        help=f"take the newer numbers of these entries, such as sail.hulls.yawl, or of {_ALL}; "
        "numbers that you set stay",
    )
    comparing.add_argument(
        "--allow-illegal", action="store_true", help="even if designs or ships become illegal"
    )
    comparing.add_argument("--preview", action="store_true", help="only say what --take would do")
    comparing.set_defaults(files=[], on_clash=OnClash.THEIRS, update=False)


def export_rules(arguments: argparse.Namespace) -> int:
    rulebook = _campaign_rules(arguments)
    if arguments.table:
        chosen = table_named(arguments.table)
        content = table_csv(chosen, rulebook, _notation(arguments))
        write_file(checked_output(arguments, RULE_TABLE), content)
        count = len(chosen.siblings(rulebook))
    elif _is_csv(arguments.output):
        raise Refusal("A CSV file holds one table. Say which, such as --table sail.weapons.")
    else:
        homebrew = homebrew_in(rulebook)
        write_file(checked_output(arguments, RULE_PACK), pack_toml(homebrew))
        count = len(homebrew)
    said = f"Wrote {counted(count, 'entry', 'entries')} to {arguments.output}."
    report(arguments, {"file": str(arguments.output), "entries": count}, [said])
    return DONE


def import_rules(arguments: argparse.Namespace) -> int:
    if arguments.table:
        read = partial(read_csv_files, table_named(arguments.table), arguments.like)
        return import_files(arguments, read)
    for path in filter(_is_csv, arguments.files):
        likely = likeliest_table(read_text(path, MAX_BYTES))
        raise Refusal(
            f"Say which table {path} is, such as --table {likely.ruleset}.{likely.table}."
        )
    if arguments.like:
        raise Refusal("--like is for a CSV file, with --table.")
    return import_files(arguments)


def compare_rules(arguments: argparse.Namespace) -> int:
    from designer.campaign.rulebook.stock_changes import differences_from_stock, taking_stock

    found = differences_from_stock(_campaign_rules(arguments))
    if arguments.take:
        known = [_ALL, *(".".join(each.key) for each in found)]
        wanted = {match_id(typed, known, "entry that differs:") for typed in arguments.take}
        taken = [each for each in found if not each.own and wanted & {_ALL, ".".join(each.key)}]
        return import_files(arguments, lambda _, rulebook: [taking_stock(rulebook, taken)])
    data = [
        {"entry": ".".join(key), "field": field.key, "campaign": ours, "stock": stock, "own": own}
        for key, _, field, ours, stock, own in found
    ]
    rows = [
        (".".join(d.key), d.field.label, d.field.show(d.ours), d.field.show(d.stock), d.why)
        for d in found
    ]
    lines = table([("Entry", "Number", "Campaign", "Stock", "Why"), *rows])
    same = ["Every stock entry has this version's numbers."]
    report(arguments, {"differences": data}, lines if found else same)
    return DONE


def _campaign_rules(arguments: argparse.Namespace) -> Rulebook:
    from designer.campaign.campaign import Campaign

    with Campaign.open(campaign_path(arguments)) as campaign:
        return campaign.rulebook


def _notation(arguments: argparse.Namespace) -> Notation:
    if arguments.decimal_mark:
        return _NOTATIONS[arguments.decimal_mark]
    from designer.ui.kit.forms.notation import own_notation

    return own_notation()


def _is_csv(path: Path) -> bool:
    return path.suffix.lower() == CSV_SUFFIX
