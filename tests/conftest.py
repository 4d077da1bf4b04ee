import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ["QT_QPA_PLATFORM"] = os.environ.get("HARDPOINT_TEST_PLATFORM", "offscreen")
if os.name == "nt":
    # The offscreen platform finds no fonts there by itself.
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
# Compiled code checks no bounds unless asked. Its cache outlives each test's own home folder.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(__file__).parents[1] / ".numba_cache"))

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HARDPOINT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def blank_campaign_file(tmp_path_factory):
    from designer.campaign.create import create_campaign

    path = tmp_path_factory.mktemp("blank") / "blank.hardpoint"
    create_campaign(path).close()
    return path


@pytest.fixture
def campaign(tmp_path, blank_campaign_file):
    """A new campaign: stock rules and designs, and no fleets."""
    from designer.campaign.campaign import Campaign

    with Campaign.open(shutil.copy(blank_campaign_file, tmp_path / "test.hardpoint")) as opened:
        yield opened
