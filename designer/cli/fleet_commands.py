"""`fleet add` and `fleet list`."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from designer import paths
from designer.cli.shared import DONE, add_command, report, table
from designer.exchange.design_text import design_keys, read_design
from designer.model.errors import IllegalDesign
from designer.model.findings import errors_in
from designer.model.words import clean_name, counted
from designer.rules.registry import stock_rulebook
from designer.rules.summary import is_legal

if TYPE_CHECKING:
    from designer.campaign.campaign import Campaign
    from designer.campaign.fleets import Ship
    from designer.cli.shared import Commands


def add_to(commands: "Commands") -> None:
    group = commands.add_parser("fleet", help="add ships to a campaign's fleets, or list them")
    actions = group.add_subparsers(metavar="ACTION", required=True)
    parser = add_command(actions, "add", "add a ship for each file: all of them, or none", add)
    parser.add_argument("fleet", metavar="FLEET", help="made if it is new")
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    parser.add_argument("--allow-illegal", action="store_true", help="add illegal designs too")
    add_command(actions, "list", "list every fleet and its ships", list_fleets)


def add(arguments: argparse.Namespace) -> int:
    from designer.campaign import fleets
    from designer.campaign.campaign import Campaign
    from designer.campaign.founding import open_or_create

    path, name = arguments.campaign or paths.default_campaign(), clean_name(arguments.fleet)
    # The files are read before a new campaign is made, so a bad one leaves nothing behind.
    rulebook = stock_rulebook()
    if path.exists():
        with Campaign.open(path) as campaign:
            rulebook = campaign.rulebook
    designs = [read_design(file, rulebook) for file in arguments.files]
    for file, design in zip(arguments.files, designs, strict=True):
        errors = errors_in(rulebook[design.ruleset].fitting.problems(design))
        if errors and not arguments.allow_illegal:
            raise IllegalDesign(f"{file} is illegal, so nothing was added. {errors[0].message}")
    with open_or_create(path) as campaign:
        ids = fleets.add_ships(campaign, name, [(design.name, design) for design in designs])
    added = [{"id": each, "name": design.name} for each, design in zip(ids, designs, strict=True)]
    report(
        arguments,
        {"fleet": name, "added": added},
        [f"Added {counted(len(ids), 'ship')} to {name}."],
    )
    return DONE


def list_fleets(arguments: argparse.Namespace) -> int:
    from designer.campaign import fleets
    from designer.campaign.campaign import Campaign

    listed: list[dict[str, Any]] = []
    if arguments.campaign or paths.default_campaign().exists():
        with Campaign.open(arguments.campaign or paths.default_campaign()) as campaign:
            for fleet in fleets.fleets(campaign):
                ships = [_ship_data(campaign, ship) for ship in fleets.ships(campaign, fleet.id)]
                listed.append({"name": fleet.name, "notes": fleet.notes, "ships": ships})
    lines = []
    for each in listed:
        rows = [
            (
                f"  {ship['id']}",
                ship["name"],
                ship["design"]["hull"],
                ship["condition"]["status"],
                "" if ship["legal"] else "illegal",
            )
            for ship in each["ships"]
        ]
        lines += [f"{each['name']}: {counted(len(rows), 'ship')}", *table(rows)]
    report(arguments, {"fleets": listed}, lines or ["There are no fleets."])
    return DONE


def _ship_data(campaign: "Campaign", ship: "Ship") -> dict[str, Any]:
    rules = campaign.rulebook[ship.design.ruleset]
    return {
        "id": ship.id,
        "name": ship.name,
        "legal": is_legal(rules, ship.design),
        "design": design_keys(rules, ship.design),
        "condition": {"status": "damaged" if ship.losses else "ready", "lost": dict(ship.losses)},
    }
