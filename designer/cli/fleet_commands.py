"""The `fleet` commands."""

import argparse
from typing import TYPE_CHECKING, Any

from designer import paths
from designer.cli.importing import add_import, add_import_options, import_files, plan_for
from designer.cli.output import add_output, checked_output
from designer.cli.shared import (
    DONE,
    add_command,
    add_gm_notes_option,
    campaign_path,
    finish_showing_progress,
    gm_notes_line,
    report,
    table,
)
from designer.exchange.design_text import design_keys
from designer.exchange.file_kinds import FLEET_FILE
from designer.exchange.incoming import read_incoming_designs
from designer.model.collation import sort_key
from designer.model.errors import IllegalDesign, Refusal
from designer.model.findings import errors_in
from designer.model.words import clean_name, counted, quoted
from designer.rules.summary import is_legal

if TYPE_CHECKING:
    from designer.campaign.campaign import Campaign
    from designer.campaign.ship import Ship
    from designer.cli.shared import Commands


def add_to(commands: "Commands") -> None:
    group = commands.add_parser("fleet", help="add to, list, export or import a campaign's fleets")
    actions = group.add_subparsers(metavar="ACTION", required=True)
    parser = add_command(actions, "add", "add a ship for each file: all of them, or none", add)
    parser.add_argument("fleet", metavar="FLEET", help="made if it is new")
    add_import_options(parser, "add illegal designs too")
    add_command(actions, "list", "list every fleet and its ships", list_fleets)
    parser = add_command(actions, "export", "write a fleet and its condition to a file", export)
    parser.add_argument("fleet", metavar="FLEET")
    add_output(parser)
    add_gm_notes_option(parser)
    add_import(actions, "take in fleet files: all of them, or none", import_files)


def add(arguments: argparse.Namespace) -> int:
    from designer.campaign.create import open_or_create
    from designer.campaign.transfer.importing import build_ships

    name = clean_name(arguments.fleet)
    plan = plan_for(arguments, read_incoming_designs)
    for file, design in zip(arguments.files, plan.arrived, strict=True):
        errors = errors_in(plan.after[design.ruleset].fitting.problems(design))
        if errors and not arguments.allow_illegal:
            raise IllegalDesign(f"{file} is illegal, so nothing was added. {errors[0].message}")
    names = [design.name for design in plan.arrived]
    with open_or_create(campaign_path(arguments)) as campaign:
        ids = build_ships(campaign, plan, name)
    added = [{"id": each, "name": called} for each, called in zip(ids, names, strict=True)]
    report(
        arguments,
        {"fleet": name, "added": added},
        [f"Added {counted(len(ids), 'ship')} to {name}."],
    )
    return DONE


def export(arguments: argparse.Namespace) -> int:
    from designer.campaign.campaign import Campaign
    from designer.campaign.fleet.fleets import fleets
    from designer.campaign.transfer.fleet_export import export_fleet

    with Campaign.open(campaign_path(arguments)) as campaign:
        known = {fleet.name.casefold(): fleet for fleet in fleets(campaign)}
        fleet = known.get(arguments.fleet.strip().casefold())
        if fleet is None:
            listed = sorted((each.name for each in known.values()), key=sort_key)
            names = ", ".join(listed) or "none"
            raise Refusal(f"There is no fleet {quoted(arguments.fleet)}. The campaign has {names}.")
        output, asked = checked_output(arguments, FLEET_FILE), arguments.gm_notes
        finish_showing_progress(export_fleet(campaign, fleet, output, gm_notes=asked))
    data = {"file": str(output), "fleet": fleet.name, "ships": fleet.ship_count, "gm_notes": asked}
    wrote = f"Wrote {counted(fleet.ship_count, 'ship')} to {output}."
    report(arguments, data, [wrote, gm_notes_line(arguments)])
    return DONE


def list_fleets(arguments: argparse.Namespace) -> int:
    from designer.campaign.books import calendar, ledger
    from designer.campaign.campaign import Campaign
    from designer.campaign.fleet import fleets
    from designer.campaign.money import purse

    listed: list[dict[str, Any]] = []
    date, sections = calendar.Date(1), []
    if arguments.campaign or paths.default_campaign().exists():
        with Campaign.open(campaign_path(arguments)) as campaign:
            date = calendar.today(campaign)
            for fleet in fleets.fleets(campaign):
                ships = [_ship_data(campaign, ship) for ship in fleets.ships(campaign, fleet.id)]
                held = ledger.treasury(campaign, fleet.id)
                treasury = {currency: amount / 100 for currency, amount in held.items()}
                listed.append(
                    {"name": fleet.name, "notes": fleet.notes, "treasury": treasury, "ships": ships}
                )
                heading = ", ".join(filter(None, (counted(len(ships), "ship"), purse(held))))
                by_name = sorted(ships, key=lambda ship: sort_key(ship["name"]))
                section = [f"{fleet.name}: {heading}", *table(list(map(_ship_line, by_name)))]
                sections.append((sort_key(fleet.name), section))
    lines = [line for _, section in sorted(sections) for line in section]
    report(
        arguments,
        {"day": date.day, "date": date.own, "date_label": date.label, "fleets": listed},
        [str(date), *lines] if lines else ["There are no fleets."],
    )
    return DONE


def _ship_line(ship: dict[str, Any]) -> tuple[str, ...]:
    hull, status = ship["design"]["hull"], ship["condition"]["status"]
    return f"  {ship['id']}", ship["name"], hull, status, "" if ship["legal"] else "illegal"


def _ship_data(campaign: "Campaign", ship: "Ship") -> dict[str, Any]:
    from designer.rules.naming import track_name

    rules = campaign.rulebook[ship.design.ruleset]
    return {
        "id": ship.id,
        "name": ship.name,
        "legal": is_legal(rules, ship.design),
        "design": design_keys(rules, ship.design),
        "condition": {
            "status": ship.status.value,
            "ready_day": ship.ready_day,
            "lost": {
                track_name(rules, ship.design, track): track.size - track.left(ship.losses)
                for track in rules.upkeep.tracks(ship.design)
                if track.key in ship.losses
            },
        },
    }
