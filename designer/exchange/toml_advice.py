"""Saying what is wrong with a line of TOML, and what to write instead."""

import re
import sys

_SHOWN = 120
_KEY = re.compile(r"\s*([\w.\"-][\w. \"-]*?)\s*=\s*(.*)")
_BARE_WORDS = re.compile(r"""("[^"]*"|'[^']*'|#.*)|([\w.+-][\w.+'’ -]*+)(?!=)""")
_NOT_A_DESIGN = """\
This is not a design, a fleet or a rule pack. A design is written like this:
name = "Grey Gull"
hull = "frigate"
port = ["heavy-catapult", "light-catapult"]"""


def explain(text: str, error: str) -> str:
    """The refusal for a text that `tomllib` rejected with this error."""
    if text.lstrip().startswith("{\\rtf"):
        return "This is rich text. Save it again as plain text."
    if not re.search(r"^[^=\n]{0,80}=|^[ \t]*\[\[?[^\W\d]", text, re.MULTILINE):
        return _NOT_A_DESIGN
    lines = text.rstrip().split("\n")
    found = re.search(r"at line (\d+)", error)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    cause = re.sub(r" \(at .*", "", error)[:_SHOWN]
    if _began_earlier(cause, lines[number - 1], at_edge=not found or "column 1)" in error):
        earlier = range(number - (cause.startswith("Unclosed") and bool(found)), 0, -1)
        opening = '"""' if cause.startswith("Unterminated") and '"""' in text else "="
        number = next((n for n in earlier if _opens(lines[n - 1], opening)), number)
    line = lines[number - 1].strip()[:1000]
    advice = _advice(line, cause) or f"{cause}."
    return f"This is not valid TOML at line {number}. {advice}\nThe line reads: {line[:_SHOWN]}"


def explain_excess(text: str) -> str:
    """The refusal for a text that is past what `tomllib` can hold."""
    if found := re.search(rf"(?<!\d)\d{{{sys.int_info.default_max_str_digits}}}", text):
        number = text.count("\n", 0, found.start()) + 1
        return f"The number at line {number} is far too large."
    return "This is not valid TOML: a value is far too long or too deep."


def _began_earlier(cause: str, line: str, at_edge: bool) -> bool:
    """Whether the fault began before the line that was reported.

    Such faults are noticed only where the value ends, or where the next key begins.
    """
    if cause.startswith("Unclosed array"):
        return at_edge and (bool(_KEY.match(line)) or not line.startswith(('"', "{")))
    return cause.startswith(("Cannot overwrite", "Unterminated")) and not line.startswith("[")


def _opens(line: str, opening: str) -> bool:
    return opening in line and bool(_KEY.match(line[:1000]))


def _advice(line: str, cause: str) -> str:
    if line.startswith("["):
        if cause.startswith("Cannot"):
            return "This heading is given twice. Write it once, or [[ships]] above each ship."
        if line.endswith("]"):
            return f"Write a heading without spaces: {'-'.join(line[:_SHOWN].split())}"
    pair = _KEY.match(line)
    key, value = pair.groups() if pair else ("", line)
    if cause.startswith(("Cannot overwrite", "Duplicate")):
        if cause.startswith("Duplicate"):
            return "A key is given twice between { and }. Write it once."
        together = f', with everything in one list: {key} = ["…", "…"]' * value.startswith("[")
        return f"'{key}' is given twice. Write it once{together}."
    if cause.startswith("Expected '='") or cause.startswith("Invalid statement"):
        return _advice_on_key(line, key, value)
    return _advice_on_value(f"{key} = " if key else "", value, cause)


def _advice_on_key(line: str, key: str, value: str) -> str:
    if 0 < key.count(" ") < 3:
        return f"A key has no spaces. Write {key.replace(' ', '_')} = {_quoted(value)}"
    if pair := re.fullmatch(r"(\w+(?: \w+)?)\s*:\s*(.+)", line):
        return f"Write {pair[1].replace(' ', '_')} = {_quoted(pair[2])}"
    return 'Write each line as key = "value", or begin it with # if it is only a remark.'


def _advice_on_value(start: str, value: str, cause: str) -> str:
    if not value:
        return "Write a value after the =, or take the line out."
    if "\\" in value and ("\\" in cause or "hex" in cause):
        return "Write each backslash twice: \\\\"
    if cause.startswith(("Unterminated", "Illegal character '\\n'")):
        return 'Close the text with a quote. Text of several lines stands between """ and """.'
    if re.fullmatch(r"[+-]?\d[\d.]*(?:[, '][\d.]+)+|0\d+", value):
        return "Write a number as 1500 or 1.5, with no comma, space or leading zero."
    if number := re.fullmatch(r"([+-]?[\d.]+) *(?:%| [^\W\d]+)", value):
        return f"Write {start}{number[1]} with no unit or, if it is text, {start}{_quoted(value)}"
    if (corrected := _quoted(value)) != value:
        if corrected.lower() == value.lower():
            return f"Write true and false in small letters: {start}{corrected}"
        if not cause.startswith("Expected newline") or value[0] not in "\"'":
            return f"Text needs quotes. Write {start}{corrected}"
    if cause.startswith("Unclosed array"):
        return "Write a comma between the entries of a list, and ] after the last."
    if cause.startswith(("Unclosed inline", "Invalid initial character")):
        return "Write { key = value, key = value } on one line, with no comma after the last."
    if cause.startswith("Expected newline"):
        return 'Write one key to a line, several values as ["…", "…"], and a quote in text as \\".'
    return ""


def _quoted(value: str) -> str:
    """The value with its bare words made into TOML."""

    def with_quotes(found: re.Match[str]) -> str:
        words = (found[2] or "").rstrip()
        if not words or re.fullmatch(r"[+-]?\d+(\.\d+)?", words):
            return found[0]
        written = words.lower() if words.lower() in ("true", "false") else f'"{words}"'
        return written + found[0][len(words) :]

    return _BARE_WORDS.sub(with_quotes, value)[: 2 * _SHOWN] if len(value) < 2 * _SHOWN else value
