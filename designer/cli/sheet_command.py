"""`sheet`: record sheets as a PDF."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from designer.cli.output import add_output, add_paper, checked_output, print_to_output
from designer.cli.shared import (
    DONE,
    add_command,
    add_gm_notes_option,
    campaign_path,
    finish_showing_progress,
    gm_notes_line,
    load_designs,
    named,
    report,
    warn_of_compiling,
)
from designer.exchange.file_kinds import PDF
from designer.exchange.record import Printable
from designer.model.errors import Refusal
from designer.model.words import counted

if TYPE_CHECKING:
    from designer.cli.shared import Commands


def add_to(commands: "Commands") -> None:
    parser = add_command(commands, "sheet", "write record sheets as a PDF", sheet)
    parser.add_argument("files", type=Path, nargs="*", metavar="FILE", help="a sheet for each")
    parser.add_argument("--fleet", metavar="NAME", help="a campaign's fleet, with its roster")
    parser.add_argument("--encounter", metavar="NAME", help="a saved one, with its reference page")
    add_output(parser, "OUT.pdf")
    add_paper(parser)
    add_gm_notes_option(parser)


def sheet(arguments: argparse.Namespace) -> int:
    from designer.ui.system_check import require_qt_libraries

    if sum(map(bool, (arguments.files, arguments.fleet, arguments.encounter))) != 1:
        raise Refusal("Say what to print: design files, or --fleet, or --encounter.")
    printable = _from_files(arguments) if arguments.files else _from_campaign(arguments)
    output = checked_output(arguments, PDF)
    require_qt_libraries()
    from designer.drawing.sheets.printout import printout_of
    from designer.sim.plan_grid import plan_against_plan
    from designer.ui.printing.offscreen import start_offscreen

    printout = printout_of(printable)
    if encounter := printout.to_advise_on:
        warn_of_compiling(encounter.rules)
        trials = plan_against_plan(encounter.rules, encounter.engagement)
        printout = printout.with_advice(finish_showing_progress(trials))
    start_offscreen()
    pages = print_to_output(arguments, printout)
    data = {"file": str(output), "pages": pages, "paper": arguments.paper}
    report(
        arguments,
        data,
        [f"Wrote {counted(pages, 'page')} to {output}.", gm_notes_line(arguments)],
    )
    return DONE


def _from_files(arguments: argparse.Namespace) -> Printable:
    from designer.campaign.records import check_count, design_record

    check_count(len(arguments.files))
    rulebook, designs = load_designs(arguments, *arguments.files)
    return tuple(
        design_record(rulebook[d.ruleset], d, gm_notes=arguments.gm_notes) for d in designs
    )


def _from_campaign(arguments: argparse.Namespace) -> Printable:
    from designer.campaign import encounters, records
    from designer.campaign.campaign import Campaign
    from designer.campaign.fleet import fleets

    with Campaign.open(campaign_path(arguments)) as campaign:
        if arguments.fleet:
            by_name = {fleet.name: fleet for fleet in fleets.fleets(campaign)}
            _, fleet = named(arguments.fleet, by_name, "fleet")
            return records.fleet_record(campaign, fleet, gm_notes=arguments.gm_notes)
        saved = dict(encounters.encounters(campaign).values())
        name, setup = named(arguments.encounter, saved, "encounter")
        return records.encounter_record(campaign, setup, name, gm_notes=arguments.gm_notes)
