import pytest
from hypothesis import given
from hypothesis import strategies as st

from designer.campaign.books import log
from designer.model.collation import search_key, search_terms, sort_key
from designer.model.words import MAX_NAME, unused_name


def test_names_sort_as_a_reader_would_put_them():
    names = ["Ægir", "cutter", "Cutter 2", "Cutter 10", "Eagle", "Éclair", "Ørn", "“Pip”", "Zephyr"]
    assert sorted(set(names), key=sort_key) == names


@given(st.lists(st.integers(0, 10**30)))
def test_numbers_in_names_sort_by_value(numbers):
    assert sorted(numbers, key=lambda n: sort_key(f"U-{n} b")) == sorted(numbers)


FOUND = [
    ("eclair", "Éclair"),
    ("ÉCLAIR", "Eclair"),
    ("éclair", "E\u0301clair"),
    ("widow's", "Widow\u2019s Kiss"),
    ("kiss widow\u2019s", "Widow's Kiss"),
    ("widows", "Widow's Kiss"),
    ("grosser", "Großer Kurfürst"),
    ("blyskawica", "Błyskawica"),
]


@pytest.mark.parametrize(("typed", "name"), FOUND)
def test_a_search_is_blind_to_accents_and_apostrophes(campaign, typed, name):
    assert all(term in search_key(name) for term in search_terms(typed))
    for text in (name, "Something else", "Autre chose, déjà"):
        log.write_note(campaign, log.Scope(), text)
    assert [each.text for each in log.entries(campaign, log.Scope(), typed)] == [name]


@pytest.mark.parametrize(
    "names",
    [
        ["Gunboat", "Gunboat 2", "Gunboat 3", "Gunboat 4"],
        ["Cutter 09", "Cutter 10", "Cutter 11"],
        ["Warspite 1941", "Warspite 1941 2", "Warspite 1941 3"],
    ],
)
def test_a_copy_of_a_copy_takes_the_next_number(names):
    for count in range(1, len(names)):
        assert unused_name(names[count - 1], names[:count]) == names[count]


def test_a_numbered_name_is_never_too_long():
    taken = ["x" * MAX_NAME]
    for _ in range(12):
        taken.append(unused_name(taken[-1], taken))
    assert len(set(taken)) == 13
    assert max(map(len, taken)) == MAX_NAME
