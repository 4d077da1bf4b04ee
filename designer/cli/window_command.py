"""`hardpoint` alone: open the window."""

import argparse

from designer.ui.launch import launch


def run(arguments: argparse.Namespace) -> int:
    window = launch(arguments.campaign)
    from designer.ui.application import run_until_closed

    return run_until_closed(window)
