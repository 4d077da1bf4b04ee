import os
import shutil

import pytest

from tests.support.files import add_fleet_and_close

#: Windows allows no question mark in a name.
AWKWARD_NAME = f"Büffel [1] 100% #{'' if os.name == 'nt' else '?'}.hardpoint"


@pytest.fixture
def path(tmp_path, blank_campaign_file):
    """A closed campaign in a folder of its own, with one fleet and one backup."""
    (tmp_path / "game").mkdir()
    made = shutil.copy(blank_campaign_file, tmp_path / "game" / AWKWARD_NAME)
    add_fleet_and_close(made, "First")
    return made
