"""Tables as people save them, and as spreadsheets open them."""

import csv
import json
import unicodedata
from datetime import UTC, datetime
from decimal import Decimal

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from srl_neural import InputError, SrlError
from srl_neural.formats.tables.reading import read_table
from srl_neural.formats.tables.table import survey
from srl_neural.formats.tables.writing import write_table

ROWS = [{"id": "007", "Nội dung": 'Đẹp, rẻ; "xịn"\nlắm'}, {"id": "008", "Nội dung": ""}]
CLEAN = 'id,Nội dung\n007,"Đẹp, rẻ; ""xịn""\nlắm"\n008,\n'
SEMICOLONS = 'id;Nội dung\n007;"Đẹp, rẻ; ""xịn""\nlắm"\n008;\n'


def rows_of(path, column="nội DUNG"):
    [table] = read_table(path, column)
    rows = [{name: row.get(name) for name in table.columns} for _, row in table.rows()]
    assert len(rows) == table.size
    return rows


def saved(folder, content, name="in.csv"):
    (folder / name).write_bytes(content.encode())
    return folder / name


def written(path, rows, columns=None):
    with path.open("w", encoding="utf-8", newline="\n") as stream:
        write_table(rows, columns or survey(rows)[0], stream, path.suffix)
    return path


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + SEMICOLONS,
        "sep=;\n" + SEMICOLONS,
        "Nội dung;\nTháng 3, năm 2024;\n;\n" + SEMICOLONS + ";\n\n ; \n",
        "Ngày xuất:,1/2\n\n" + CLEAN.replace("\n008", "\n,\n008"),
        'id\tNội dung\r\n007\t"Đẹp, rẻ; ""xịn""\nlắm"\r\n008\t\r\n',
        ';id;Nội dung;;\n;007;"Đẹp, rẻ; ""xịn""\nlắm";;\n;008;;;',
        "".join(json.dumps(row) + "\n\n" for row in ROWS),
    ],
)
def test_every_way_of_saving_gives_the_same_rows(tmp_path, content):
    assert rows_of(saved(tmp_path, content)) == ROWS
    assert rows_of(saved(tmp_path, content), unicodedata.normalize("NFD", "Nội dung")) == ROWS


def test_one_column_keeps_its_commas_and_empty_cells(tmp_path):
    path = saved(tmp_path, 'text\nĐẹp, rẻ\n""\nTốt; bền\n')
    assert [row["text"] for row in rows_of(path, "text")] == ["Đẹp, rẻ", "", "Tốt; bền"]


def test_tsv_with_no_quoting(tmp_path):
    path = saved(tmp_path, 'id\ttext\n1\t"Xịn" lắm\n', "in.tsv")
    assert rows_of(path, "text") == [{"id": "1", "text": '"Xịn" lắm'}]


def test_unnamed_and_repeated_columns_lose_nothing(tmp_path):
    path = saved(tmp_path, ",a,a,text\n0,1,2,x\n")
    assert rows_of(path, "text") == [{"column_1": "0", "a": "1", "a_2": "2", "text": "x"}]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("in.csv", "Báo cáo;\nid;nguồn\n1;web\n", "no column 'text': its columns are 'id', 'nguồn'"),
        ("in.csv", "id,kind\n1,text\n2,image\n", "its columns are 'id', 'kind'"),
        ("in.csv", "", "it is empty"),
        ("in.csv", "Text,TEXT\na,b\n", "2 columns are named"),
        ("in.csv", "id,text\n1,a\n2,Đẹp, rẻ\n", "in.csv:3: this row has 3 cells"),
        ("in.csv", 'id,text\n1,"a\n2,b\n', "in.csv:2: a quoted cell does not end"),
        ("in.jsonl", '{"text": "a"}\n{oops\n', "in.jsonl:2: not one JSON object"),
        ("in.jsonl", '{"text": "a\\ud83d"}\n', "in.jsonl:1:"),
        ("in.xlsx", "id,text\n", "not an .xlsx workbook"),
        ("in.parquet", "id,text\n", "cannot be read as Parquet"),
        ("in.xls", "", "save the table as .xlsx"),
    ],
)
def test_a_bad_table_is_named_with_its_cause(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        read_table(saved(tmp_path, content, name), "text")


def test_a_workbook_as_its_user_sees_it(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Ghi chú"])
    for name in ("Một", "Hai"):
        sheet = book.create_sheet(name)
        for cells in (["Báo cáo"], [], ["id", "Text"], [7, "=1+1"], [], [8, None, "thêm"]):
            sheet.append(cells)
        sheet["A4"].number_format = "000"
    book.save(tmp_path / "in.xlsx")
    tables = read_table(tmp_path / "in.xlsx", "text")
    assert [table.sheet for table in tables] == ["Một", "Hai"]
    assert list(tables[1].rows()) == [
        (4, {"id": "007", "Text": "=1+1"}),
        (6, {"id": 8, "Text": None, "column_3": "thêm"}),
    ]


def test_csv_opens_in_excel_with_accents_and_no_formula(tmp_path):
    cells = ["=1+1", " =A1", "@SUM(A1)", "- Đẹp", "+cmd|x", "-5", "+84 90 123", "007", "Đẹp"]
    path = written(tmp_path / "out.csv", [{"=a": cell} for cell in cells])
    assert path.read_bytes().startswith(b"\xef\xbb\xbf'=a")
    with path.open(encoding="utf-8-sig", newline="") as file:
        assert [cell for [cell] in csv.reader(file)][1:] == [f"'{cell}" for cell in cells[:5]] + cells[5:]


def test_xlsx_keeps_text_as_text(tmp_path):
    values = ["=1+1", "#N/A", "007", 12345678901234567890, 5, True, datetime(2024, 1, 2), float("nan")]
    path = written(tmp_path / "out.xlsx", [dict(zip("abcdefgh", values, strict=True))])
    cells = openpyxl.load_workbook(path).active[2]
    assert [cell.value for cell in cells] == [*values[:3], str(values[3]), *values[4:7], None]
    assert [cell.data_type for cell in cells[:4]] == ["s"] * 4
    with pytest.raises(SrlError, match="32,767"):
        written(path, [{"a": "x" * 40_000}])


def test_parquet_keeps_its_types(tmp_path):
    table = pa.table(
        {
            "text": ["a", None],
            "id": pa.array([2**60 + 1, None]),
            "price": pa.array([Decimal("1.10"), None]),
            "at": pa.array([datetime(2024, 1, 2, tzinfo=UTC), None], pa.timestamp("ms", "UTC")),
            "tags": [["x"], []],
            "shop": pa.array(["A", "B"]).dictionary_encode(),
        }
    )
    pq.write_table(table, tmp_path / "in.parquet")
    [read] = read_table(tmp_path / "in.parquet", "text")
    path = written(tmp_path / "out.parquet", [row for _, row in read.rows()], read.columns)
    assert pq.read_table(path).equals(pq.read_table(tmp_path / "in.parquet"))


def test_mixed_json_values_reach_parquet_whole(tmp_path):
    rows = [{"a": 1, "b": 1, "c": 2**60 + 1, "d": {"x": 1}}, {"a": 1.5, "b": "x", "c": 0.5, "e": True}]
    assert pq.read_table(written(tmp_path / "out.parquet", rows)).to_pydict() == {
        "a": [1, 1.5], "b": ["1", "x"], "c": [str(2**60 + 1), "0.5"], "d": ['{"x": 1}', None], "e": [None, True],
    }  # fmt: skip


@pytest.mark.parametrize("ending", [".csv", ".tsv", ".jsonl", ".parquet", ".xlsx"])
@settings(derandomize=True, max_examples=15, deadline=None)
@given(texts=st.lists(st.text('ađ ,;"\t\n\r|\x1b\u2028{', max_size=8).map("x{}".format), min_size=1, max_size=4))
def test_what_is_written_is_read_back(tmp_path_factory, ending, texts):
    rows = [{"id": f"00{number}", "text": text} for number, text in enumerate(texts)]
    assert rows_of(written(tmp_path_factory.mktemp("table") / f"out{ending}", rows), "text") == rows
