import pytest
from hypothesis import given
from hypothesis import strategies as st

from designer.campaign.money import hundredths, money
from designer.model.errors import Refusal
from designer.model.fields import Field, Kind
from designer.model.numbers import UNKNOWN, Notation, read_number, write_number
from designer.store.tables import MAX_AMOUNT

ENGLISH, GERMAN, FRENCH = Notation(".", ","), Notation(",", "."), Notation(",", "\u202f")
notations = st.sampled_from([ENGLISH, GERMAN, FRENCH, Notation(".", "’")])


def read(text, notation, decimals=2, most=10**12):
    return read_number(text, -most, most, decimals, ["gp"], notation)


@pytest.mark.parametrize("notation", [ENGLISH, GERMAN, FRENCH, UNKNOWN])
@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("25,000 gp", 25_000),
        ("−1,250.40 GP", -1250.4),
        ("1.250,40", 1250.4),
        ("1,234,567", 1_234_567),
        ("1.234.567", 1_234_567),
        ("12,34,567", 1_234_567),
        ("12\u202f500,5", 12_500.5),
        ("12’500", 12_500),
        (" 100,5\n", 100.5),
        ("0,500", 0.5),
        (".5", 0.5),
        ("+7.", 7),
        ("\u200e١٢٫٥", 12.5),
    ],
)
def test_marks_that_have_one_meaning_have_it_everywhere(text, number, notation):
    assert read(text, notation) == number


def test_one_mark_before_three_digits_follows_the_locale_or_is_refused():
    assert (read("12,500", ENGLISH), read("12.500", ENGLISH)) == (12_500, 12.5)
    assert (read("12.500", GERMAN), read("12.500", FRENCH)) == (12_500, 12.5)
    assert read("12,500", GERMAN, decimals=0) == 12_500
    assert read("12,500", GERMAN, most=365) == 12.5
    with pytest.raises(Refusal, match="ambiguous; write 12500 or 12,5"):
        read("12,500", GERMAN)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "is needed"),
        ("12k", "'k' is no unit"),
        ("5 GBP", "'GBP' is no unit"),
        ("1,2,3", "out of place"),
        ("1,234,56", "out of place"),
        ("12 5", "out of place"),
        (".", "out of place"),
        ("1e3", "not a number"),
        ("9" * 5000, "not a number"),
        ("1.005", "more than 2 decimals"),
        ("9" * 20, "outside the range"),
    ],
)
def test_what_cannot_be_read_whole_is_refused(text, reason):
    with pytest.raises(Refusal, match=reason):
        read(text, ENGLISH)


@given(st.integers(-MAX_AMOUNT, MAX_AMOUNT), notations)
def test_any_sum_that_the_window_writes_is_read_back(amount, notation):
    assert hundredths(read(money(amount, "gp"), notation)) == amount


@given(st.integers(-(10**8), 10**8), notations)
def test_a_box_reads_back_its_own_text(thousandths, notation):
    number = thousandths / 1000
    assert read(write_number(number, notation), notation, decimals=3) == number


def test_files_and_options_have_no_locale():
    weight, runs = Field("w", "Weight, lb", Kind.NUMBER, most=10**6), Field("runs", "", most=10**6)
    assert (weight.read("1.500"), weight.read("1,500 lbs"), runs.read("10,000")) == (1.5, 1500, 1e4)
    with pytest.raises(Refusal, match="ambiguous"):
        weight.read("1,500")
