"""Save what cannot be read twice, or not as text, to a file that can."""

import csv
import io
import re
import shutil
import sys
import tempfile
from ast import literal_eval
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sixhop.base import extras, streams
from sixhop.base.errors import InputError
from sixhop.tables.layout import is_header
from sixhop.tables.sample import Sample
from sixhop.tables.text import ATTRIBUTES, BLANKS, COMMENT, Lines

STANDARD_INPUT = Path("-")
_SPREADSHEET_ENDINGS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_NUMPY_VALUE = re.compile(r"np\.(?:float|int)\d+\(([-+.\de]+)\)")
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@contextmanager
def rereadable(path: Path) -> Iterator[Path]:
    """Give a file or folder as it is, and standard input (`-`) or a pipe as a temporary file."""
    if path != STANDARD_INPUT and not (path.is_fifo() or path.is_socket()):
        yield path
        return
    name = "standard input" if path == STANDARD_INPUT else path.name
    with _stand_in(name, name) as copy:
        with copy.open("wb") as file:
            if path == STANDARD_INPUT:
                shutil.copyfileobj(sys.stdin.buffer, file)
            else:
                with path.open("rb") as pipe:
                    shutil.copyfileobj(pipe, file)
        yield copy


def is_spreadsheet(path: Path, head: bytes) -> bool:
    parts = (b"[Content_Types].xml", b"xl/", b"opendocument.spreadsheet")
    return head.startswith(_OLD_EXCEL) or (
        head.startswith(_ZIP)
        and (path.suffix.lower() in _SPREADSHEET_ENDINGS or any(part in head for part in parts))
    )


@contextmanager
def sheet_as_text(path: Path, sheet: str | None, width: int) -> Iterator[Path]:
    """Give a sheet as CSV, since it has the same titles, headers and gaps as a text table.

    Unless one is named, it is the only sheet with `width` columns or more.
    """
    calamine = extras.require("python_calamine", "formats", "Reading a spreadsheet")
    try:
        with streams.open_stream(path) as stream:
            book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(stream.read()))
        sheets = {
            name: book.get_sheet_by_name(name, load_merged_cells=True) for name in book.sheet_names
        }
    except calamine.CalamineError as error:
        raise InputError(f"{path} cannot be read as a spreadsheet: {error}") from error
    filled = [name for name in sheets if sheets[name].height]
    chosen = [name for name in filled if not sheet or name.casefold() == sheet.casefold()]
    chosen = [name for name in chosen if sheets[name].width >= width] or chosen
    if len(chosen) != 1:
        listed = ", ".join(map(repr, filled))
        raise InputError(
            f"{path} has the sheets {listed}. Pick one with --sheet"
            if filled
            else f"{path} is empty"
        )
    with _stand_in(path.name, str(path)) as copy:
        with copy.open("w", encoding="utf-8", newline="") as file:
            rows = sheets[chosen[0]].to_python(skip_empty_area=False)
            # A cell that is merged down its column stands in each row, as pandas' index does.
            for (top, left), (bottom, right) in sheets[chosen[0]].merged_cell_ranges or ():
                for row in rows[top + 1 : bottom + 1] if left == right < len(rows[0]) else ():
                    row[left] = rows[top][left]
            csv.writer(file).writerows(map(_shown, row) for row in rows)
        yield copy


@contextmanager
def attributes_as_columns(sample: Sample, header: bool | None) -> Iterator[Path]:
    """Give NetworkX's edge list, whose lines end in a dict, as CSV with a column for each key."""
    separator = None if sample.dialect.separator == BLANKS else sample.dialect.separator
    first, *below = sample.rows
    has_header = is_header(first, below) if header is None else header

    def rows() -> Iterator[tuple[list[str], dict[str, object]]]:
        with sample.blocks() as blocks:
            for text in (lines := Lines(sample.path, blocks)):
                if (
                    lines.number < first.line + has_header
                    or not text.strip()
                    or COMMENT.match(text)
                ):
                    continue
                end = match.start() if (match := re.search(ATTRIBUTES, text)) else len(text)
                written = _NUMPY_VALUE.sub(r"\1", text[end + 1 :]).strip() or "{}"
                try:
                    source, target = text[:end].split(separator)
                    yield [source, target], {str(k): v for k, v in literal_eval(written).items()}
                except (ValueError, SyntaxError, TypeError, AttributeError, RecursionError):
                    raise InputError(
                        f"{sample.path}, line {lines.number} is not two names and a dict of plain "
                        "values. Save the links as CSV, or use Graph.from_networkx"
                    ) from None

    keys = [*dict.fromkeys(key for _, values in rows() for key in values)]
    with _stand_in(sample.path.name, str(sample.path)) as copy:
        with copy.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, quoting=csv.QUOTE_ALL)
            writer.writerow(["source", "target", *keys])
            writer.writerows([*ends, *map(values.get, keys)] for ends, values in rows())
        yield copy


def _shown(value: object) -> object:
    """A spreadsheet holds every number as a float, of 15 digits."""
    if isinstance(value, float) and value.is_integer():
        return int(value) if abs(value) < 1e15 else f"{value:.14E}"
    return value


@contextmanager
def _stand_in(name: str, shown: str) -> Iterator[Path]:
    """Give a temporary path, which errors call what the user knows it as."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, name)
        try:
            yield copy
        except InputError as error:
            error.args = (str(error).replace(str(copy), shown),)
            raise
