import datetime
import gzip
import json
import subprocess
import sys
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy.io import arff

from course_lib import describe, read_table
from course_lib.files import parsing, source
from tests.support import HOSTILE


@pytest.fixture
def read(tmp_path):
    def read(content, name="table.csv", encoding="utf-8", **options):
        file = tmp_path / name
        file.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
        return read_table(file, **options)

    return read


@pytest.fixture
def workbook(tmp_path):
    def workbook(**sheets):
        book = openpyxl.Workbook()
        for title, rows in sheets.items():
            page = book.create_sheet(title)
            for row in rows:
                page.append(row)
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return workbook


def limit(monkeypatch, what, n):
    monkeypatch.setitem(source.LIMITS, what, (n, source.LIMITS[what][1]))


def values(table):
    return table.astype(object).where(table.notna(), None).to_dict("list")


@pytest.mark.parametrize(
    ("encoding", "space"), [("cp1252", "\xa0"), ("utf-8-sig", "\u202f"), ("utf-16", " ")]
)
def test_french_export(read, encoding, space):
    text = f"âge;revenu;décision\r\n23;1{space}250,5;refusé\r\n41;980,25;accepté\r\n"
    table = read(text, encoding=encoding)
    assert values(table) == {
        "âge": [23, 41],
        "revenu": [1250.5, 980.25],
        "décision": ["refusé", "accepté"],
    }
    detected = f"{encoding.removesuffix('-sig').replace('-', '_')}, sep=';', header=1, decimal=','"
    assert detected in str(describe(table))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("word", ["°C", "«É»", "m²", "œ", "l’été", "–à"])
def test_accents_in_the_shortest_files(read, encoding, word):
    assert values(read(f"{word}\n1", encoding=encoding)) == {word: [1]}


def test_none_and_na_are_categories(read, workbook):
    text = "option,zone,classe\nNone,NA,oui\nGPS,EU,non\n,EU,oui\n"
    rows = [[cell or None for cell in line.split(",")] for line in text.split()]
    for table in read(text), read_table(workbook(cars=rows)):
        assert values(table)["option"] == ["None", "GPS", None]
        assert values(table)["zone"] == ["NA", "EU", "EU"]
        assert describe(table)["missing"].tolist() == [1, 0, 0]
    assert describe(read(text, missing=["NA", "None"]))["missing"].tolist() == [2, 1, 0]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_arff_with_quotes_and_accents(read, encoding):
    text = (
        "% essai\n@RELATION r\n@ATTRIBUTE 'état du ciel' {'très couvert', dégagé}\n"
        "@ATTRIBUTE t NUMERIC\n@DATA\n'très couvert', 12.5\ndégagé, ?\n"
    )
    table = read(text, "sky.arff", encoding)
    assert values(table) == {"état du ciel": ["très couvert", "dégagé"], "t": [12.5, None]}
    assert table["état du ciel"].cat.categories.tolist() == ["très couvert", "dégagé"]


def test_arff_sets_have_wekas_classes(oracles):
    for file in sorted(oracles.glob("weka/*.json")):
        weka = json.loads(file.read_text())
        classes = read_table(oracles / "arff" / f"{weka['set']}.arff")[weka["class_attribute"]]
        assert classes.cat.categories.tolist() == weka["classes"]
        assert classes.cat.codes.tolist() == weka["actual"]


@pytest.mark.parametrize("name", ["ionosphere", "labor", "segment-challenge"])
def test_arff_numbers_equal_scipys(oracles, name):
    file = oracles / "arff" / f"{name}.arff"
    theirs = pd.DataFrame(arff.loadarff(file)[0]).select_dtypes(float)
    assert read_table(file).select_dtypes(float).equals(theirs)


ARFF = "@relation r\n@attribute a {z, 'l\\'été, 5%',\n '?'}\n@attribute b real\n@data\n"


def test_arff_sparse_records_escapes_and_comments(read):
    table = read(ARFF + "{1 2.5}\n{0 '?'} % note\n{}\n\"l'été, 5%\"\t?\n? 1e3", "named.txt")
    assert values(table) == {"a": ["z", "?", "z", "l'été, 5%", None], "b": [2.5, 0, 0, None, 1000]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ARFF + "z,1\ny,2", "Line 7 gives 'a' the value 'y'"),
        (ARFF + "z,one", "Line 6 gives 'b' the value 'one'"),
        (ARFF + "z,1,5", "Line 6 has 3 values for 2"),
        (ARFF + "z,1,{5}", "Line 6 has a weight"),
        (ARFF + "{2 z}", "Line 6 should list positions from 0 to 1"),
        ("@attribute a real\n@attribute a real", "Line 2 declares 'a' a second time"),
        ("@attribute my mark real", "Line 1 should be"),
        ("@attribute a real", "no @data"),
    ],
)
def test_faulty_arff_names_the_line(read, text, message):
    with pytest.raises(ValueError, match=message):
        read(text, "bad.arff")


@pytest.mark.parametrize(
    "text",
    [
        "name,mark\nAna,12.5\nLéo,?\nJo,9",
        "name\tmark\rAna\t12,5\rLéo\t\rJo\t9\r",
        "name|mark\nAna|12.5\nLe\u0301o|NA\nJo|9\n\n\n",
        "name   mark\n Ana  12.5\nLéo  ?\nJo\t9\n",
        ' name , mark \n  "Ana", 12.5 \n Léo , ? \nJo , 9\n',
        "Marks, June 2016\n\nname;mark\nAna;12,5\n\n;\nLéo;n/a\nJo;9\n",
        "Marks;;\n;;\n;name;mark\n;Ana;12,5\n;Léo;-\n;Jo;9\n",
        "sep=;\nname;mark\nAna;12.5;\nLéo\nJo;9;\n",
        "name,mark\nAna,12.5,\nLéo,,\nJo,9,\n",
        "name,mark,,\nAna,12.5,,\nLéo,,,\nJo,9,,\n",
        'name,mark\nAna,"12,50 €"\nLéo,\nJo,9 €\n',
    ],
)
def test_one_table_saved_in_many_ways(read, text):
    assert values(read(text)) == {"name": ["Ana", "Léo", "Jo"], "mark": [12.5, None, 9]}


@pytest.mark.parametrize(
    ("sep", "cells", "expected"),
    [
        (";", ["1,234", "5"], [1.234, 5]),
        (",", ["1.234", "5"], [1.234, 5]),
        (";", ["1.234", "1.234,5"], [1234, 1234.5]),
        (";", ["1.234", "0.5"], [1.234, 0.5]),
        (",", ['"1,234"', '"1,234,567"'], [1234, 1234567]),
        (";", ["1.5", "2,5", "−3", "1e3", ",5"], [1.5, 2.5, -3, 1000, 0.5]),
        (";", ["1'200", "-$5"], [1200, -5]),
        (";", ["12,3 %", "7 %"], [0.123, 0.07]),
        (";", ["5 €", "$6"], ["5 €", "$6"]),
        (",", ["01000", "75001"], ["01000", "75001"]),
        (",", ["12345678901234567", "", "2"], ["12345678901234567", None, "2"]),
        (",", ["TRUE", "false"], ["TRUE", "false"]),
        (",", ["2", "4", "more"] * 3, ["2", "4", "more"] * 3),
        (",", HOSTILE, HOSTILE),
        (",", ["2016-02-01", "?"], [pd.Timestamp(2016, 2, 1), None]),
        (",", ["1/2/2016", "1/13/2016"], [pd.Timestamp(2016, 1, 2), pd.Timestamp(2016, 1, 13)]),
        (";", ["5 janv. 2016", "1-Aug-2016"], [pd.Timestamp(2016, 1, 5), pd.Timestamp(2016, 8, 1)]),
        (";", ["4", "#DIV/0!"], [4, None]),
        (";", ["01/02/2016 08:30"], [pd.Timestamp(2016, 2, 1, 8, 30)]),
    ],
)
def test_cells(read, sep, cells, expected):
    text = f"k{sep}x\n" + "".join(f"r{sep}{cell}\n" for cell in cells)
    assert values(read(text))["x"] == expected


@pytest.mark.parametrize(
    ("text", "message", "keyword", "expected"),
    [
        ('k,x\na,"1,234"\nb,5', "Line 2 has '1,234' in column 'x'", {"decimal": "."}, [1234, 5]),
        ("k;x\na;5\nb;1.234", "Line 3 has '1.234' in column 'x'", {"decimal": ","}, [5, 1234]),
        ("k;x\n0,5;5\n1;1.234", "Line 3 has '1.234'", {"decimal": "."}, [5, 1.234]),
        ("k,x\na,1\n\nb,abs\nc,3", "Line 4 has 'abs'", {"missing": ["?", "abs"]}, [1, None, 3]),
        ("k,x\na,1\nb,inf\nc,3", "Line 3 has 'inf'", {"text": ["x"]}, ["1", "inf", "3"]),
        ("k,x\na,1\nb,2\nTotal,3", "Line 4, which starts with 'Total'", {"skip": [4]}, [1, 2]),
        ("k,x\na,1\nb,2\n\nFrom INSEE", "Line 5", {"skip": []}, [1, 2, None]),
        ("k,x\n,-\na,1\nb,2", "Line 2", {"skip": [2]}, [1, 2]),
        ("k,x\n-,-\na,1\nb,2", "Line 2", {"skip": [2]}, [1, 2]),
        ("k,x\na,1\nb,2\nc,d,3", "Line 4 has more cells", {"skip": [4]}, [1, 2]),
        ("a,1\nb,2", "Line 1 looks like a record", {"header": None}, [1, 2]),
        ("e,x\np,x\ne,y", "Line 1 looks like a record", {"header": None}, ["x", "x", "y"]),
        ("k,2016\na,1\nb,2", "Line 1 looks like a record", {"header": 1}, [1, 2]),
        ("Who,,Marks,\na,b,c,x\nd,e,1,2", "Line 1 does not name", {"header": 2}, [2]),
        ("k,x\na,1/2/2016", "Line 2 has", {"day_first": True}, [pd.Timestamp(2016, 2, 1)]),
    ],
)
def test_doubt_names_the_line_and_the_keyword_that_settles_it(
    read, text, message, keyword, expected
):
    with pytest.raises(ValueError, match=message) as error:
        read(text)
    ((name, value),) = keyword.items()
    assert f"{name}=" in str(error.value)
    assert str(value) in str(error.value) or name == "header"
    assert list(values(read(text, **keyword)).values())[-1] == expected


def test_odd_shapes(read):
    assert values(read("poids\n1,5\n2,25\n")) == {"poids": [1.5, 2.25]}
    assert values(read("full name\nJo Ann\nLe Roy\n")) == {"full name": ["Jo Ann", "Le Roy"]}
    assert values(read(",x\n0,a\n1,b\n")) == {"column 1": [0, 1], "x": ["a", "b"]}
    assert values(read("x,x\n?,?\n1,2\n")) == {"x": [None, 1], "x (2)": [None, 2]}
    assert values(read('"a\nb",c\n"d\ne",-\n+,+')) == {"a b": ["d\ne", "+"], "c": ["-", "+"]}
    assert values(read("x\n-999.0\n4", missing=-999)) == {"x": [None, 4]}
    assert values(read(gzip.compress(b"a;b\n1;c"), "t.csv.gz")) == {"a": [1], "b": ["c"]}


@pytest.mark.parametrize("late", ["007", "1 250", "?", "n/a", "", " 5 ", "9" * 17, "2,5", "5"])
@pytest.mark.parametrize("end", ["", "\n;;\n", "?;?;\n"])
def test_a_large_file_is_read_like_a_small_one(read, monkeypatch, late, end):
    rows = "".join(f"{i};{i},5;{['NA', 'TRUE', ' é'][i % 3]}\n" for i in range(250))
    text = f"a;b;c\n{rows}{late};1;x\n{end}"
    small = read(text)
    monkeypatch.setattr(parsing, "LARGE", 0)
    pd.testing.assert_frame_equal(read(text), small)
    assert len(small) == 251 + ("?" in end)


@pytest.mark.parametrize(
    ("late", "message"),
    [("oops,1", "has 'oops'"), ("inf,1", "has 'inf'"), ("1,2,3", "has more"), ('"1,2', "opens")],
)
def test_a_fault_far_down_a_large_file_names_its_line(read, late, message):
    with pytest.raises(ValueError, match=f"Line 30003 {message}"):
        read("Title\na,b\n" + "10,2\n" * 30_000 + late + "\n5,6\n")


@pytest.mark.parametrize("seed", range(12))
def test_random_tables_come_back_as_written(tmp_path, seed):
    rng = np.random.default_rng(seed)
    n = [5, 60, 4000][seed % 3]
    table = pd.DataFrame(
        {
            "n°": rng.integers(-5000, 5000, n),
            "a, b; c": rng.choice([*HOSTILE, 'say "no"', "a;b", "1,5 l", "None"], n),
            "x": np.where(np.arange(n) == 3, np.nan, rng.normal(0, 1000, n).round(3)),
        }
    )
    sep, decimal = [(",", "."), (";", ","), ("\t", "."), ("|", ".")][seed % 4]
    encoding = ["utf-8", "cp1252"][seed // 6]
    table.to_csv(tmp_path / "t.csv", index=False, sep=sep, decimal=decimal, encoding=encoding)
    pd.testing.assert_frame_equal(read_table(tmp_path / "t.csv"), table, check_exact=True)


def test_workbook_cells(workbook):
    day = datetime.datetime(2016, 2, 1)
    rows = [
        ["Title"],
        [],
        ["x", "typed", "day", "flag"],
        [1.234, "1,234", day, True],
        [2, 5, day, False],
    ]
    file = workbook(marks=rows)
    with pytest.raises(ValueError, match="Line 4 has '1,234' in column 'typed'"):
        read_table(file)
    expected = {"x": [1.234, 2], "typed": [1.234, 5], "day": [day, day], "flag": ["TRUE", "FALSE"]}
    assert values(read_table(file, decimal=",")) == expected


def test_workbook_codes_keep_the_zeros_of_their_format(workbook):
    book = openpyxl.load_workbook(file := workbook(towns=[["code"], [1000], [75001]]))
    book["towns"]["A2"].number_format = "00000"
    book.save(file)
    assert values(read_table(file)) == {"code": ["01000", "75001"]}


def test_a_merged_value_fills_its_cells_but_a_title_does_not(workbook):
    rows = [["Marks"], ["group", "oral", "written"], ["A", 1, 2], [None, 3], ["B", 5, 6]]
    book = openpyxl.load_workbook(file := workbook(marks=rows))
    for cells in ("A1:C1", "A3:A4", "B4:C4"):
        book["marks"].merge_cells(cells)
    book.save(file)
    expected = {"group": ["A", "A", "B"], "oral": [1, 3, 5], "written": [2, 3, 6]}
    assert values(read_table(file)) == expected


def test_a_sheet_of_notes_is_no_second_table(workbook):
    file = workbook(notes=[["Read me"], ["Marks are out of 20."]], marks=[["x"], [1]])
    assert values(read_table(file)) == {"x": [1]}


def test_several_sheets(workbook):
    file = workbook(june=[["x"], [1]], july=[["x"], [2]])
    with pytest.raises(ValueError, match=r"sheet='june'.*sheet='july'"):
        read_table(file)
    with pytest.raises(ValueError, match="Did you mean 'july'"):
        read_table(file, sheet="July")
    assert values(read_table(file, sheet="july")) == {"x": [2]}


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("\n;;\n", {}, "is empty"),
        ("a,b\n", {}, "no record"),
        (bytes(range(256)), {}, "not text"),
        ("a,b", {"name": "t.xlsx"}, "not an .xlsx"),
        ("a,b", {"name": "t.xls"}, "Save its table as"),
        ("a,b", {"name": "t.csv.gz"}, "cannot be opened"),
        ("age,b\n1,2", {"text": "Age"}, "Did you mean 'age'"),
        ("a,b\n1,2", {"header": 0}, "header must be a whole number from 1"),
        ("a,b\n1,2", {"sep": "tab"}, "one character"),
        ("a,b\n1,2", {"decimal": ";"}, "decimal cannot be"),
        (ARFF, {"missing": "z"}, "no keyword"),
    ],
)
def test_bad_input(read, content, options, message):
    with pytest.raises(ValueError, match=message):
        read(content, **options)


def test_a_wrong_name_lists_the_files_that_are_there(tmp_path):
    (tmp_path / "notes.csv").touch()
    with pytest.raises(ValueError, match=r"no file 'note\.csv'.*'notes\.csv'"):
        read_table(tmp_path / "note.csv")
    with pytest.raises(ValueError, match="not a DataFrame"):
        read_table(pd.DataFrame())


def test_limits_apply_to_the_unpacked_size(read, tmp_path, monkeypatch):
    limit(monkeypatch, "bytes", 10_000)
    limit(monkeypatch, "cells", 100)
    with pytest.raises(ValueError, match=r"limit is 10\s000 bytes"):
        read(gzip.compress(b"1,2\n" * 2501), "t.csv.gz")
    with zipfile.ZipFile(tmp_path / "t.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", " " * 10_001)
    with pytest.raises(ValueError, match=r"limit is 10\s000 bytes"):
        read_table(tmp_path / "t.xlsx")
    for text in "a,b\n" + "1,2\n" * 60, ARFF + "{}\n" * 60:
        with pytest.raises(ValueError, match="limit is 100 cells"):
            read(text)


def test_describe():
    table = pd.DataFrame(
        {
            "row": [3, 1, 2, 5, 4],
            "name": list("abcde"),
            "client_id": [10, 31, 52, 78, 99],
            "income": [10, 31, 52, 78, np.inf],
            "answer": ["oui", "Oui", None, "non", "non"],
            "size": pd.Categorical(list("SMLSM"), list("SML"), ordered=True),
            "day": pd.date_range("2016-01-01", periods=5),
            "nothing": None,
        }
    )
    about = describe(table)
    assert about.index[about["identifier"]].tolist() == ["row", "name", "client_id"]
    assert about["type"].tolist()[3:7] == ["numeric", "nominal", "ordinal", "date"]
    assert about["missing"].tolist() == [0, 0, 0, 0, 1, 0, 0, 5]
    assert about["distinct"].tolist() == [5, 5, 5, 5, 3, 3, 5, 0]
    assert "capitals" in about.loc["answer", "note"]
    with pytest.raises(ValueError, match="read_table"):
        describe("notes.csv")


def test_reading_loads_no_heavy_library():
    heavy = "{'sklearn', 'matplotlib', 'ipywidgets'}"
    code = f"import sys, course_lib.files; sys.exit(bool({heavy} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_capitals_never_split_a_category_in_silence(tmp_path):
    file = tmp_path / "notes.csv"
    file.write_text("mark,passed\n12,Oui\n8,non\n15,oui\n")
    with pytest.raises(ValueError, match="Both 'Oui' and 'oui'"):
        read_table(file)
    assert read_table(file, ignore_case=True)["passed"].tolist() == ["Oui", "non", "Oui"]
    assert read_table(file, ignore_case=False)["passed"].tolist() == ["Oui", "non", "oui"]
