"""Finding the TOML in a chat message or a mail.

Talk is blanked, not cut out, so that a refusal gives the line's number as its writer sees it.
"""

import re
from functools import cache

from designer.exchange.punctuation import plain
from designer.model.design import POSITIONS
from designer.model.errors import Refusal
from designer.model.words import id_key, quoted
from designer.rules.registry import stock_rulebook

_FENCE = "```"
_LONG_QUOTE = "[\"“”]{3}|'''"
_LANGUAGE = re.compile(r"^(?:[\w+-]*\s*$|toml\s)")
_QUOTING = re.compile(r"^[ \t]*(?:>[ \xa0]?)+")
_LINK = re.compile(r"https?://\S+")
_ASSIGNMENT = re.compile(r"""^["'“‘]?[\w.-]+["'”’]?\s*=|^\[\[?[^\W\d][^\]]*\]\]?\s*(?:#|$)""")
_LIKE_TOML = re.compile(
    r"""= | ^[\]{}] | ^\[(?!\d) | [\[\]{}],?$ | ^["'“‘].*["'”’],?$ | ["“”]{3} | '''
    | ^\w+_\w+\b | ^[\w\ -]{1,30}:\s*\d+$""",
    re.VERBOSE,
)
_COMMON_KEYS = (
    *(
        "format",
        "name",
        "ruleset",
        "hull",
        "notes",
        "gm_notes",
        "company",
        "weapon",
        "weapons",
        "like",
        *POSITIONS,
    ),
    *("fleet", "ships", "treasury", "class", "standing", "lost", "mending"),
)


def without_talk(text: str) -> str:
    """The text with the words before and after its TOML blanked, and any fence or mail quoting."""
    lines = text.split("\n")
    if all(_QUOTING.match(line) for line in lines if "=" in _LINK.sub("", line)):
        lines = [_QUOTING.sub("", line) for line in lines]
    # A first fence that stands within a note of several lines is part of that note.
    if len(re.findall(_LONG_QUOTE, text.partition(_FENCE)[0])) % 2 == 0:
        lines = _fenced(lines) or lines
    first = next((n for n, line in enumerate(lines) if _could_belong(line)), len(lines))
    last = next((n for n in reversed(range(first, len(lines))) if _could_belong(lines[n])), -1)
    body = "\n".join(lines[first : last + 1])
    if body.startswith("`") and body.rstrip().endswith("`"):
        body = body.rstrip().strip("`")
    return "\n" * first + body


def _fenced(lines: list[str]) -> list[str] | None:
    """What stands in the one code block, if there is any."""
    kept, blocks, inside, stray = [], 0, False, ""
    for number, line in enumerate(lines, start=1):
        talk, code = ("", line) if inside else (line, "")
        if not inside and _FENCE in line and not _sets_a_key(line.partition(_FENCE)[0]):
            talk, _, code = line.partition(_FENCE)
            code, inside, blocks = _LANGUAGE.sub("", code.lstrip("`")), True, blocks + 1
        before, fence, after = code.rpartition(_FENCE)
        # A fence that a quote follows is within a note.
        if fence and not (before.strip("` \t") and re.search('["”]', after)):
            talk, code, inside = after, before.rstrip("`"), False
        if not stray and _sets_a_key(talk):
            stray = f"Line {number}, {quoted(talk.strip())}, stands outside the code block."
        kept.append(code)
    if blocks > 1:
        raise Refusal(f"The text holds {blocks} code blocks; use one at a time.")
    if blocks and stray:
        raise Refusal(f"{stray} Move it inside, or take it out.")
    return kept if blocks else None


def _sets_a_key(line: str) -> bool:
    return bool(_ASSIGNMENT.match(plain(line).strip()))


def _could_belong(line: str) -> bool:
    """Whether the line may be meant as part of the file, even if it is wrongly written."""
    line = _LINK.sub("", plain(line)).strip()
    if not line or line.startswith("#"):
        return False
    if _LIKE_TOML.search(line):
        return True
    words = re.findall(r"[\w.-]*\w", line[:200])
    keys, ids = _vocabulary()
    opens_with_key = any(id_key("".join(words[:count])) in keys for count in (1, 2, 3))
    named = id_key("".join(word for word in words if not re.fullmatch(r"x?\d*x?", word)))
    return (opens_with_key and not line.endswith("?")) or bool({named, named[:-1]} & ids)


@cache
def _vocabulary() -> tuple[set[str], set[str]]:
    """The keys that a file may have, and the ids of the stock hulls and weapons."""
    keys, ids = list(_COMMON_KEYS), list[str]()
    for rules in stock_rulebook().values():
        keys += (field.key for field in (*rules.design_fields, *rules.mount_fields))
        keys += (field.key for field in rules.about.people.name_fields)
        keys += (field.key for table in rules.about.tables for field in table.fields)
        ids += (*rules.catalogue.hulls, *rules.catalogue.weapons)
    return set(map(id_key, keys)), set(map(id_key, ids))
