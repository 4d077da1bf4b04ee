import pytest

from designer.exchange.rule_tables.headings import every_table, likeliest_table, table_named
from designer.exchange.rule_tables.reading import read_sheet
from designer.exchange.rule_tables.sheet import Selection, sheet_from_file, sheet_from_paste
from designer.exchange.rule_tables.writing import table_csv
from designer.model.catalogue import Origin
from designer.model.errors import Refusal
from designer.model.numbers import Notation
from designer.rules.homebrew import revised, with_homebrew
from designer.rules.registry import stock_rulebook
from tests.support.homebrew import CATAPULT

ENGINES = table_named("Sail.Engines")
NOTATIONS = [Notation(".", ","), Notation(",", ".")]
CLEAN = 'Name,Like,"Weight, lb",Price,Shrapnel\nBombard,Heavy catapult,2000.5,1500,3d6\n'


def arriving(text, table=ENGINES, like=""):
    return read_sheet(sheet_from_file(text, table), stock_rulebook(), "file", like)


def read(text, **how):
    return {entry.name: entry.values for entry in arriving(text, **how).homebrew.values()}


def pasted(text, *selection):
    sheet = sheet_from_paste(text, ENGINES, Selection(*selection), ".")
    return {e.name: e.values for e in read_sheet(sheet, stock_rulebook(), "").homebrew.values()}


@pytest.mark.parametrize("notation", NOTATIONS, ids=["point", "comma"])
@pytest.mark.parametrize("table", every_table().values(), ids=every_table())
def test_every_table_reads_back_as_it_was_written(table, notation):
    text = table_csv(table, stock_rulebook(), notation).decode("utf-8-sig")
    assert likeliest_table(text, table) == table
    found = {key.id: entry for key, entry in arriving(text, table).homebrew.items()}
    assert found == table.siblings(stock_rulebook())


@pytest.mark.parametrize("notation", NOTATIONS, ids=["point", "comma"])
def test_a_name_like_a_formula_and_three_decimals_read_back(notation):
    odd = revised(CATAPULT, CATAPULT.stock, '=1;"x"', {"weight_lb": 1.125})
    text = table_csv(ENGINES, with_homebrew(stock_rulebook(), {CATAPULT: odd}), notation)
    assert read(text.decode())[odd.name] == odd.values


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "Name,Like,Weight,Price,Shrapnel\n,,lb,gp,\nBombard,Heavy catapult,2.0005E+03,£1500,3d6\n"
        "Total,,2000.5,1500,",
        "NAME;like;weight_lb;Price (gp);SHRAPNEL\r\nBombard;heavy-catapult;2.000,5;1.500;3-18\r\n",
        'My engines, 2nd ed.\n\n,Price,Weight,Shrapnel,Like,Name,\n,,,,,\n1,"1,500 gp","2,000.5",'
        "3D6,HEAVY CATAPULT, Bombard ,\n\nFrom the blog\n",
        "sep=;\nName;Like;Weight, lb;Price;Shrapnel;Notes\nCatapults\n"
        "Bombard;Heavy catapult;2 000,5;1 500;3–18;Loud, and slow\n",
        "Name\tLike\tWeight (lb)\tPrice\tShrapnel\tFull crew\n"
        "Bombard\tHeavy catapult\t2000.5\t1500\t3d6",
    ],
)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(text):
    changes = {"weight_lb": 2000.5, "price": 1500, "shrapnel": "3d6"}
    assert read(text) == {"Bombard": CATAPULT.stock.values.updated(changes)}


@pytest.mark.parametrize(
    ("text", "weight"),
    [
        ("Name;Weight;shot_lb\nHeavy catapult;1.250;4,5", 1250),
        ("Name;Weight;shot_lb\nHeavy catapult;1,250;4,5", 1.25),
        ("Name;Weight;shot_lb\nHeavy catapult;1,250;4.5", 1250),
        ("Name,Weight\nHeavy catapult,1.250", 1.25),
    ],
)
def test_the_sheets_other_numbers_tell_a_fraction_from_a_thousand(text, weight):
    assert read(text)["Heavy catapult"]["weight_lb"] == weight


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Title\n\nName,Full crew\n\nHeavy catapult,0", "Row 5, column B (Full crew): '0' is out"),
        ("Name;Weight\nHeavy catapult;1.250", "'1.250' could be 1250 or 1.25"),
        ("Name,long_from\nHeavy catapult,11", "Row 2, column B (Long range, from hex): 11 leaves"),
        (
            "Name,Prise\nHeavy catapult,5",
            "no column 'Prise'. The nearest that the sheet lacks is 'Price'",
        ),
        ("Name,Cost\nHeavy catapult,5", "Row 1, column B: the Sail engines have no column 'Cost'"),
        ("Name,Price,price\nHeavy catapult,5,6", "columns B and C: Price is given twice"),
        ("Name,Weight\nHeavy catapult,4,5", "Row 2 has more cells than there are headings"),
        ("Name,Price\nOnager,5", "Row 2, Hardpoints: a new entry needs this and"),
        ("Name,Like\nOnager,Heavy catapolt", "column B (Like): Unknown entry 'Heavy catapolt'"),
        ("Name,Price\nHeavy catapult,5\nheavy catapult,6", "'heavy catapult' is in row 2 too"),
        ("Name,Price\n,5", "Row 2, column A (Name): The name cannot be empty"),
        ("Name,Price,Weight\nHeavy catapult,x,y", "is not a number.\nRow 2, column C"),
        (
            'Name,Price,Notes\nHeavy catapult,5,"Big\nLight catapult,6,',
            "Row 2 has a quotation mark",
        ),
        ("Price,Weight\n1,2", "There is no Name column"),
        ("", "There is no Name column"),
        ("Name,Price\n", "There are no rows"),
        pytest.param("Name,Price\n" + "x,1\n" * 5000, "at most 500 rows", id="too many"),
    ],
)
def test_a_fault_is_named_by_row_and_column(text, words):
    with pytest.raises(Refusal) as refusal:
        read(text)
    assert words in str(refusal.value)


def test_a_blank_cell_keeps_a_needed_value_and_empties_an_optional_one():
    (entry,) = arriving("Name,Price,Skipping,Weight\nHeavy catapult,,,9").homebrew.values()
    assert entry.values == CATAPULT.stock.values.updated({"skipping": "", "weight_lb": 9})
    assert (entry.origins["price"], entry.origins["weight_lb"]) == (Origin.HOUSE, Origin.OWN)


def test_a_row_may_be_like_one_above_it_or_like_the_one_given_for_all():
    found = read("Name,Like,Price\nOne,,7\nTwo,One,", like="Heavy catapult")
    assert found["One"] == found["Two"] == CATAPULT.stock.values.updated({"price": 7})


def test_what_is_passed_over_is_listed():
    ignored = arriving("Name,Price,Notes\nCatapults\nHeavy catapult,5,Loud").ignored
    assert [part for part, _ in ignored] == ["Column C", "Row 2"]


def test_a_fixed_table_takes_its_own_rows_only():
    damage = table_named("sail.damage")
    assert read("Name,On 2\nGauge -1,H", table=damage)["Gauge −1"]["roll_2"] == "H"
    with pytest.raises(Refusal, match="Unknown entry 'Gauge 9'"):
        read("Name,On 2\nGauge 9,H", table=damage)


def test_cells_with_no_headings_go_where_the_cursor_is():
    names = ["Light catapult", "Heavy catapult"]
    block, filled = pasted("5\t3\n9\t4\n", names, 2), pasted("3\n", names, 2, 2, 2)
    assert [(v["crew"], v["least_crew"]) for v in block.values()] == [(5, 3), (9, 4)]
    assert [(v["crew"], v["least_crew"]) for v in filled.values()] == [(3, 3), (3, 3)]
    assert pasted("Heavy catapult\t3\n", names, 0)["Heavy catapult"]["hardpoints"] == 3
    with pytest.raises(Refusal, match="It has 3 rows, and the table has 2"):
        pasted("5\n6\n7\n", names, 2)


def test_a_hulls_own_hardpoints_may_be_given_or_left_blank():
    text = "Name;Like;Hardpoints a side;fore_hardpoints\nCog;Caravel;1;2\nHoy;Cog;;0\n"
    found = read(text, table=table_named("sail.hulls")).values()
    places = [[hull[f"{at}_hardpoints"] for at in ("side", "fore", "aft")] for hull in found]
    assert places == [[1, 2, ""], ["", 0, ""]]


def test_headings_that_suit_several_rulesets_go_to_the_preferred_one():
    headings = "Name,Price"
    assert likeliest_table(headings).ruleset != "steel"
    assert likeliest_table(headings, table_named("steel.general")).ruleset == "steel"
