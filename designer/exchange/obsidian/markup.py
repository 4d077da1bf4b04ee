"""What Obsidian adds to Markdown: properties, `[[links]]` and `#tags`, and its file names."""

import json
import re
import unicodedata
from collections.abc import Mapping, Sequence

from designer.exchange.markdown import backslashed, escaped, paragraphs

Property = str | int | float | bool | Sequence[str] | None

_WIKI_LINK, _TAG = r"\[\[[^\[\]]+\]\]", r"(?<!\S)#(?=[\w/-]*[^\W\d])[\w/-]+"
#: Obsidian makes a link of it in any case, and a backslash in it would lead elsewhere.
_ADDRESS = r"https?://[\w.~:/?#@!$&'+,;=%-]*[\w/=]"
_LIVE = re.compile(f"({_WIKI_LINK}|{_TAG}|{_ADDRESS})")
#: It cannot be seen, and parts two brackets even where a backslash means nothing.
_WORD_JOINER = "\u2060"
#: Comments, highlights and the ids of blocks.
_OWN_MARKUP = re.compile(r"%(?<=%%)|=(?<===)|\^")
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", re.I)
_NAME_PUNCTUATION = "-'’,.()!+"
_LONGEST_NAME_BYTES = 120


class Link(str):
    """A link to the note of this name. Any other text is made inert."""

    def __new__(cls, name: str) -> "Link":
        return super().__new__(cls, f"[[{name}]]")


def inert(markdown: str) -> str:
    """Escaped Markdown, with Obsidian's own markup escaped too."""
    return _OWN_MARKUP.sub(backslashed, markdown).replace(r"[\[", rf"[{_WORD_JOINER}\[")


def text(words: str) -> str:
    """One line that reads exactly as it was typed, such as a name."""
    return words if isinstance(words, Link) else inert(escaped(words))


def live_notes(notes: str) -> str:
    """A user's notes, in which her links and tags work and the rest stays text."""

    def line(typed: str) -> str:
        parts = enumerate(_LIVE.split(typed))
        return "".join(_live(part) if place % 2 else text(part) for place, part in parts)

    return paragraphs(notes, line)


def _live(markup: str) -> str:
    return f"<{markup}>" if markup.startswith("http") else markup


def properties(values: Mapping[str, Property]) -> str:
    """Flat YAML, leaving out what is empty. JSON is YAML, and its quotes keep a date as text."""

    def plain(value: Property) -> Property:
        if isinstance(value, str):
            return value if isinstance(value, Link) else value.replace("[[", f"[{_WORD_JOINER}[")
        return [str(plain(each)) for each in value] if isinstance(value, Sequence) else value

    return "".join(
        f"{key}: {json.dumps(plain(value), ensure_ascii=False)}\n"
        for key, value in values.items()
        if value not in (None, "", [])
    )


def note_name(name: str) -> str:
    """As much of a name as a link, and a file on any system, can bear."""
    kept = "".join(
        letter if unicodedata.category(letter)[0] in "LMN" or letter in _NAME_PUNCTUATION else " "
        for letter in unicodedata.normalize("NFC", name.replace("&", " and "))
    )
    short = " ".join(kept.split()).encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore")
    # A link that ends like a file's suffix would be taken for an attachment.
    short = re.sub(r"\.(?=[a-z][a-z0-9]{1,5}$)", " ", short.strip(" ."), flags=re.I)
    return f"The {short}" if _DEVICES.match(short) else short or "Unnamed"
