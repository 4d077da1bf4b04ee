"""Undoing what phones, chats and word processors do to the punctuation of TOML and of ids."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence

from designer.model.fields import Field, Kind
from designer.model.words import id_key

_INVISIBLE = "\x1a\xad\u200b\u200c\u200d\u200e\u200f\u202a\u202c\u2060\u2066\u2068\u2069\ufeff"
_SPACES = "\xa0\u2002\u2003\u2007\u2009\u200a\u202f\u3000"
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212"
_PLAIN = str.maketrans(
    dict.fromkeys(_INVISIBLE) | dict.fromkeys(_SPACES, " ") | dict.fromkeys(_DASHES, "-")
)

_DOUBLE, _SINGLE = '["“”„«»]', "['‘’‚]"
_GAP = f"[ \t{_SPACES}{_INVISIBLE}]*+"
# A quote closes a string only where TOML could go on, so one within a name or a note stays.
_ENDS_LINE = rf"(?={_GAP}(?:\#|$))"
_ENDS_VALUE = rf"(?={_GAP}(?:[,\]}}=.\#]|$))"
_STRAIGHT = r"""(?:"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_PIECE = re.compile(
    rf"""
      (?P<kept> \#.* | \"\"\"(?s:\\.|[^\\])*?\"{{3,5}} | '''(?s:.*?)'{{3,5}}
        | {_STRAIGHT}{_ENDS_VALUE} )
    | {_DOUBLE}{{3}} (?P<long>(?s:.*?)) (?:{_DOUBLE}{{3}}{_ENDS_LINE}|(?P<unclosed>\Z))
    | ^(?P<key>[^=\n\#\[{{"'“‘]++={_GAP}) (?!{_DOUBLE}{{3}}|'''|{_STRAIGHT}{_ENDS_LINE})
        (?: {_DOUBLE}(?P<double_line>.*?){_DOUBLE} | {_SINGLE}(?P<single_line>.*?){_SINGLE} )
        {_ENDS_LINE}
    | {_DOUBLE} (?P<double>.*?) {_DOUBLE}{_ENDS_VALUE}
    | {_SINGLE} (?P<single>.*?) {_SINGLE}{_ENDS_VALUE}
    | (?:{_DOUBLE}|{_SINGLE}).*
    | (?P<odd>[{_INVISIBLE}{_SPACES}{_DASHES}])
    """,
    re.MULTILINE | re.VERBOSE,
)
#: Two strings that lack a comma, a bracket or a new line between them must not be read as one.
_RUN_ON = re.compile(r"""\S["”’'][\s,;]++(?:[\w-]++\s*+=[\s\[{]*+)?["“‘']""")


def plain(text: str) -> str:
    """The text with ordinary hyphens and spaces, and nothing invisible."""
    return text.translate(_PLAIN)


def straightened(toml: str) -> str:
    """The TOML with plain punctuation around its strings. What is inside them stays as typed."""
    return _PIECE.sub(_straighten, toml)


def plain_id(typed: str, known: Iterable[str]) -> str:
    """The id in plain punctuation, unless a user's own id is really spelt as typed."""
    if typed.isascii() or id_key(typed) in map(id_key, known):
        return typed
    return plain(typed)


def plain_values(raw: Mapping[str, object], fields: Sequence[Field]) -> dict[str, object]:
    """The same keys and values, with plain punctuation in all but free text."""
    found = dict(raw)
    for key, value in raw.items():
        if isinstance(value, str) and not value.isascii():
            field = next((each for each in fields if id_key(each.key) == id_key(key)), None)
            if field and field.kind is not Kind.TEXT:
                found[key] = plain_id(value, dict(field.choices))
    return found


def _straighten(piece: re.Match[str]) -> str:
    key = plain(piece["key"] or "")
    if piece["long"] is None and _RUN_ON.search(piece[0]):
        return piece[0]
    if piece["odd"]:
        return plain(piece["odd"])
    if piece["long"] is not None and piece["unclosed"] is None:
        return f'"""{_escaped(piece["long"])}"""'
    for group in ("double", "double_line"):
        if piece[group] is not None:
            return f'{key}"{_escaped(piece[group])}"'
    for group in ("single", "single_line"):
        if piece[group] is not None:
            return key + json.dumps(piece[group], ensure_ascii=False)
    return piece[0]


def _escaped(inside: str) -> str:
    """The inside of a string, with its quotes escaped for TOML.

    A straight quote now needs a backslash, and one that was curled has no more use for it.
    """

    def plain_quote(found: re.Match[str]) -> str:
        return '\\"' if found[0] == '"' else found[1] or found[0]

    return re.sub(r'\\([“”])|\\.|"', plain_quote, inside)
