from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from designer.exchange.spreadsheet import Figures, clipboard_text, csv_bytes, split_rows
from designer.model.catalogue import Table
from designer.model.dice import Dice
from designer.model.errors import Refusal
from designer.model.fields import Field
from designer.model.numbers import Notation

ENGLISH, GERMAN = Notation(".", ","), Notation(",", ".")


@pytest.mark.parametrize(
    ("notation", "written"),
    [
        (ENGLISH, '"Mk 1.5",-3,0.25,1250.50,"1,250.5 gp"\r\n'),
        (GERMAN, '"Mk 1.5";-3;"0,25";"1250,50";"1250,5 gp"\r\n'),
    ],
)
def test_a_csv_has_the_separator_and_decimal_mark_that_its_user_expects(notation, written):
    row = ["Mk 1.5", -3, 0.25, Decimal("1250.50"), Figures("1,250.5 gp")]
    assert csv_bytes([row], notation) == written.encode("utf-8-sig")


@given(st.text("=+-@';, \"a1", min_size=1, max_size=8).filter(lambda text: text == text.strip()))
def test_text_is_no_formula_under_any_separator_and_reads_back_as_it_was(text):
    written = csv_bytes([["x", text]], GERMAN).decode("utf-8-sig")
    for pieces in (written.split(","), written.split(";")):
        assert not any(piece.startswith(("=", "+", "-", "@")) for piece in pieces)
    assert not written.startswith(tuple(f'"x";"{sign}' for sign in "=+-@"))
    assert list(split_rows(written, ";")) == [["x", text]]
    assert list(split_rows(clipboard_text([["x", text]], GERMAN), "\t")) == [["x", text]]


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        *[("3-18", "3d6"), ("2–8", "2d4"), ("1 to 6", "1d6"), ("1-3", "1d3"), ("2-7", "1d6+1")],
        *[("4-14", "2d6+2"), ("3-12", "3d4"), ("2-4", "1d3+1"), ("2-6", "2d3"), ("3-30", "3d10")],
    ],
)
def test_a_range_with_one_plain_reading_is_dice(typed, dice):
    assert str(Dice.parse(typed)) == dice


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("4-13", "could be 3d4\\+1 or 1d10\\+3"),
        ("3-9", "could be 3d3 or 2d4\\+1"),
        ("18-3", "no usual dice"),
        ("0-5", "no usual dice"),
        ("1-500", "out of range"),
    ],
)
def test_any_other_range_is_refused(typed, words):
    with pytest.raises(Refusal, match=words):
        Dice.parse(typed)


def test_an_optional_number_may_be_blank_or_left_out():
    table = Table("hulls", "Hulls", (Field("fore", "Fore", optional=True),))
    assert table.read({}) == table.read({"fore": " "}) == {"fore": ""}
    assert table.read({"fore": "0"}) == {"fore": 0}
