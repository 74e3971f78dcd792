"""Signs that input given as text is not prose that a labeller can read: a table, or the wrong script or encoding."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Sequence

from srl_neural.core.files import COLUMN_ADVICE
from srl_neural.core.normalise import bare_letters

_MAX_CHARACTERS = 20_000  # of a line that is looked at
_MAX_TITLE_ROWS = 5
_KEY_COLUMNS = {"id", "stt", "index", "text", "label"}
_COLUMN_NAMES = _KEY_COLUMNS | {
    "content", "sentence", "comment", "review", "title", "body", "message", "name", "date", "noi dung", "binh luan",
    "tieu de", "van ban",
}  # fmt: skip
_LIST_MARK = re.compile(r"\W{1,3}|\(?\w{1,4}(?:\.\d+)*[.)/]|\d+(?:\.\d+)+|.{1,30}:|(?:Điều|Chương|Mục|Câu) \w+\.?")
_CODE = re.compile(r"(?:[\w.:/-]{0,40}\d[\w.:/-]{0,40})?")  # a number, date or id, or an empty cell
_IOB_ROW = re.compile(r"\S+(?:\s+\S+){0,8}?\s+(?:O|[BI]-[A-Za-z]\S*)(?:\s+\S+)*")
_IOB_TAG = re.compile(r"\s[BI]-[A-Za-z]{2}")


def _filled(lines: Sequence[str]) -> list[str]:
    return [line[:_MAX_CHARACTERS].strip() for line in lines if line.strip()]


def _is_tight(cells: Sequence[str], delimiter: str) -> bool:
    """Whether a delimiter has no space after it, as one in prose would, and is no decimal comma either."""
    row = delimiter.join(cells)
    mark = re.escape(delimiter)
    return " " not in row or bool(re.search(rf"(?<![\d ]){mark}\S|{mark}[^\d\s]", row))


def _names(cells: Sequence[str]) -> set[str]:
    """The cells as plain names, if all are short enough for a header."""
    short = all(len(cell.split()) <= 5 and not cell.endswith((".", "!", "?")) for cell in cells)
    return {bare_letters(cell).lower().replace("_", " ").strip() for cell in cells} if short else set()


def _is_table(lines: Sequence[str], delimiter: str) -> bool:
    try:
        rows = [row for row in csv.reader(lines, delimiter=delimiter) if any(row)]
    except csv.Error:
        return False
    top = next((index for index, row in enumerate(rows) if sum(map(bool, row)) > 1), len(rows))
    if top > _MAX_TITLE_ROWS or top == len(rows):
        return False
    for header in rows[top : _MAX_TITLE_ROWS + 1]:
        if _names(header) & (_COLUMN_NAMES if _is_tight(header, delimiter) else _KEY_COLUMNS) and len(header) > 1:
            return True
    width, count = Counter(map(len, rows[top:])).most_common(1)[0]
    if width < 2 or count < 2 or count < 0.7 * len(rows[top:]):
        return False
    even = [row for row in rows if len(row) == width]
    if delimiter == "\t":  # but a word processor puts a tab after each number of a list
        return width > 2 or 2 * sum(bool(_LIST_MARK.fullmatch(row[0].strip())) for row in even) < count
    if 2 * sum(_is_tight(row, delimiter) for row in even) <= len(even):
        return False
    # Hasty typing also omits the space after a comma. But it has no delimiter after a quote or a stop, no column of
    # codes or capitals, and no long run of lines with equally many.
    if 2 * sum(bool(re.search(rf'[".!?][{delimiter}]\S|[{delimiter}]"', line)) for line in lines) >= count - 1:
        return True
    first, *rest = zip(*even[1:], strict=True)
    return (
        any(all(map(_CODE.fullmatch, cells)) for cells in (first, *rest))
        or (count > 2 and any(all(cell[:1].isupper() for cell in cells) for cells in rest))
        or count == len(rows[top:]) >= (6 if delimiter == "," else 2)
    )


def column_cause(lines: Sequence[str]) -> str | None:
    """A message if the first lines of a file are rows of columns."""
    filled = _filled(lines)
    tags = any(map(_IOB_TAG.search, filled)) and all(len(line) < 200 and _IOB_ROW.fullmatch(line) for line in filled)
    if tags and len(filled) > 1:
        return "this looks like a word a line with IOB tags: keep the words and their POS, and use --input tagged"
    text = "".join(filled)
    # Tabs at the edges of a line only indent it. Other rows keep their line breaks, which a quoted cell may hold.
    if any(delimiter in text and _is_table([f"{line}\n" for line in filled], delimiter) for delimiter in "\t;,|"):
        return f"this looks like a table, not running text: {COLUMN_ADVICE}"
    return None


_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")
_MALAYALAM = re.compile("[\u0d00-\u0d7f]")
_ACCENTED = re.compile("[À-ÖØ-öø-ư\u1ea0-\u1ef9\u0300-\u0323]")
_ONLY_IN_UNICODE = re.compile("[ăđơưĂĐƠƯ\u1ea0-\u1ef9\u0309\u031b\u0323]")
# UTF-8 that a program took for Windows-1252, Latin-1 or Mac Roman.
_MOJIBAKE = re.compile("á[º»]|Ã[\xa0-\xbd]|Ä[‘ƒ\x83\x90\x91]|Æ[°¡]|à[´µ]|·[ª∫]|√[°†¥™¢]")
# TCVN3 and VNI reuse Latin-1 for Vietnamese letters, so a syllable keeps its shape but gets foreign vowels.
_LEGACY_SYLLABLE = re.compile(
    r"(?=.*(?:[¡-¿äåæçëîïñöøûüþß×÷]|[aeoôy][ùúõâãêòì]|[aeô][áàéè]))(?=.*[a-zà-ÿ])"
    r"[bcdghklmnpqrstvx§®ñ]{0,3}[aeiouy¡-ÿ]{1,5}(?:[cmnpt]|ch|n[gh])?",
    re.IGNORECASE,
)


def _is_malayalam(line: str) -> bool:
    return len(_MALAYALAM.findall(line)) > 4 * len(_ACCENTED.findall(line))


def _is_vietnamese(line: str) -> bool:
    return bool(_ACCENTED.search(line)) and not _MALAYALAM.search(line)


def _is_mojibake(line: str) -> bool:
    return bool(_MOJIBAKE.search(line)) and not _ONLY_IN_UNICODE.search(line)


def _is_legacy(line: str) -> bool:
    if line.isascii() or _ONLY_IN_UNICODE.search(line):
        return False
    words = re.findall("[A-Za-z¡-ÿ]+", line[:1000])
    return sum(bool(_LEGACY_SYLLABLE.fullmatch(word)) for word in words) >= max(2, len(words) / 5)


def script_cause(lines: Sequence[str], language: str) -> str | None:
    """A message if most of some lines or cells are in a script or encoding that the `language` is not labelled in."""
    filled = [_ESCAPE.sub(lambda match: chr(int(match[1], 16)), line) for line in _filled(lines)]  # as JSON has them
    checks: list[tuple[Callable[[str], bool], str]] = [
        (_is_mojibake, "this is not Unicode text but UTF-8 decoded as another encoding: export it again as UTF-8"),
        (_is_legacy, "this is not Unicode Vietnamese: convert it from TCVN3 (ABC) or VNI first, as UniKey can"),
        (_is_vietnamese, "this looks like Vietnamese, not Malayalam: use --language vi")
        if language == "ml"
        else (_is_malayalam, "this looks like Malayalam, not Vietnamese: use --language ml"),
    ]
    return next((cause for fits, cause in checks if 2 * sum(map(fits, filled)) > len(filled)), None)
