import gc
import os
import shutil
import subprocess
import sys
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


def pytest_sessionstart(session):
    """In a parallel run, compile all the rulesets at once, and meanwhile begin the tests.

    Left to the first fights, one process would compile each in turn while the others waited for it.
    """
    config = session.config
    if config.pluginmanager.has_plugin("dsession"):
        command = [sys.executable, "-m", "designer", "compile"]
        compiling = subprocess.Popen(command, cwd=config.rootpath, stdout=subprocess.DEVNULL)
        config.add_cleanup(compiling.wait)
        config.add_cleanup(compiling.terminate)


def pytest_collection_finish():
    """The modules and the tests last for the whole run, so the collector need not sweep them."""
    gc.freeze()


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
