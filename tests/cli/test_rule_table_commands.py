import json
import shutil
from pathlib import Path

import pytest

from designer.campaign.campaign import Campaign
from designer.cli.main import main
from tests.support.homebrew import CATAPULT, FRIGATE, from_an_earlier_version


@pytest.fixture
def file(tmp_path, blank_campaign_file):
    return shutil.copy(blank_campaign_file, tmp_path / "own.hardpoint")


def rules(file, *arguments):
    return main(["rules", *map(str, arguments), "--campaign", str(file)])


def stored(file, key):
    with Campaign.open(file) as campaign:
        return key.find(campaign.rulebook).values


def test_a_table_is_exported_edited_and_imported(file, tmp_path, capsys):
    sheet, table = tmp_path / "engines.csv", ("--table", "sail.weapons")
    for _ in range(2):
        assert rules(file, "export", "-o", sheet, *table, "--decimal-mark", "comma") == 0
    text = sheet.read_text("utf-8-sig")
    assert ';"4,5";' in text
    sheet.write_text(text.replace(";110;", ";110,5;"), "utf-16")
    assert rules(file, "import", sheet) == 2
    assert "--table sail.weapons" in capsys.readouterr().err
    assert rules(file, "import", sheet, *table, "--on-clash", "take-theirs") == 0
    assert stored(file, CATAPULT) == CATAPULT.stock.values.updated({"shot_lb": 110.5})


def test_another_kind_of_csv_is_not_replaced(file, tmp_path):
    other = tmp_path / "party.csv"
    other.write_text("Name,Price,Level\nAnn,3,4\n")
    assert rules(file, "export", "-o", other, "--table", "sail.hulls") == 2
    assert other.read_text() == "Name,Price,Level\nAnn,3,4\n"


def test_newer_stock_numbers_are_listed_and_taken_and_the_users_own_stay(file, capsys):
    with Campaign.open(file) as campaign:
        from_an_earlier_version(campaign, FRIGATE, {"price": 0}, own={"berths": 91})
        from_an_earlier_version(campaign, CATAPULT, {"price": 0})
    assert rules(file, "compare", "--json") == 0
    listed = json.loads(capsys.readouterr().out)["differences"]
    assert [(each["field"], each["campaign"], each["own"]) for each in listed] == [
        ("berths", 91, True),
        ("price", 0, False),
        ("price", 0, False),
    ]
    assert rules(file, "compare", "--take", "sail.hulls.frigate") == 0
    assert stored(file, FRIGATE) == FRIGATE.stock.values.updated({"berths": 91})
    assert stored(file, CATAPULT)["price"] == 0


def test_a_campaign_from_before_a_price_existed_is_offered_it(tmp_path, capsys):
    frozen = Path(__file__).parents[1] / "campaign" / "frozen" / "0002.hardpoint"
    file = shutil.copy(frozen, tmp_path)
    assert rules(file, "compare", "--json") == 0
    listed = json.loads(capsys.readouterr().out)["differences"]
    assert ("sail.yard.rates", "skill_price", 0, False) in [
        (each["entry"], each["field"], each["campaign"], each["own"]) for each in listed
    ]
