"""How names are put in order and searched: as a reader would, not by their code points."""

import re
import unicodedata

#: Letters and marks that Unicode does not take apart, as they are typed on a plain keyboard.
_PLAIN = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "đ": "d", "ð": "d", "þ": "th", "ł": "l", "ħ": "h"}
    | {"\N{LATIN SMALL LETTER DOTLESS I}": "i"}
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("\u2010\u2012\u2013\u2014\u2212", "-")
)
_APOSTROPHES = re.compile("['\u2018\u2019\u02bc\u00b4]")
_ACCENTS = re.compile("[\u0300-\u036f]")
_NUMBER = re.compile("0*([0-9]+)")


def search_key(text: str) -> str:
    """The text without case, accents or apostrophes. Compare one such key with another."""
    if text.isascii():
        return text.lower().replace("'", "")
    apart = unicodedata.normalize("NFKD", _APOSTROPHES.sub("", text)).casefold()
    return _ACCENTS.sub("", apart).translate(_PLAIN)


def search_terms(typed: str) -> list[str]:
    """Split what was typed into terms.

    A search finds the texts whose `search_key` holds every one of these.
    """
    return search_key(typed).split()


def sort_key(name: str) -> tuple[str, str]:
    """A key that orders names as a reader would: Cutter 2 before Cutter 10, Éclair among the Es."""
    return _NUMBER.sub(_length_first, search_key(name)).lstrip('"( '), name


def _length_first(number: re.Match[str]) -> str:
    return f"{len(number[1]):04}{number[1]}"
