"""`hardpoint` alone: open the window."""

import argparse


def run(arguments: argparse.Namespace) -> int:
    from designer.ui.system_check import require_desktop

    require_desktop()
    from designer.ui.application import run_application

    return run_application(arguments.campaign)
