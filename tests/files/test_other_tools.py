"""Tables and baskets as other programs save them, and as they come when pasted."""

import random

import pandas as pd
import pytest

from course_lib import describe, read_baskets, read_table
from course_lib.files import Doubt, read_text
from tests.files.test_tables import values


def advised(reader, text, **keywords):
    """What comes of following the first advice of each refusal."""
    for _ in range(3):
        try:
            return reader(text, **keywords)
        except Doubt as doubt:
            keywords |= next(iter(doubt.choices.values()))
    raise AssertionError(f"{keywords} settle nothing")


SKY = {"sky": ["sun", "rain", "sun"], "heat": [25.5, 9, 18], "play": ["yes", "no", "no"]}


@pytest.mark.parametrize(
    "text",
    [
        "sky heat play\nsun 25.5 yes\nrain 9 no\nsun 18 no",
        "\n  sky heat play \n sun 25,5 yes \n \nrain\xa09 no\r\nsun 18 no\n",
        'sky  heat  play\nsun  25.5\t"yes"\nrain  9\t"no"\nsun 18\tno',
        "| sky | heat | **play** |\n|:--|--:|:-:|\n| sun | 25,5 | yes |\n|rain|9|no|\n|sun|18|no|",
        "```csv\nsky,heat,play\nsun,25.5,yes\nrain,9,no\nsun,18,no\n```",
        "sky  heat play\n---- ---- ----\nsun  25.5 yes\nrain 9    no\nsun  18   no",
        "Table 4. Days of play\n\nsky heat play\nsun 25.5 yes\nrain 9 no\nsun 18 no",
        "sky;heat;play\nｓｕｎ;２５．５;yes\nrain;09;no\nsun\u200b;18;no",
    ],
)
def test_pasted_text_is_the_table_itself(text):
    assert values(read_table(text)) == SKY


@pytest.mark.parametrize(
    "declared",
    ["d\tc\td\n\t\tclass", "sun rain\tcontinuous\tno yes\n\t\tclass", "discrete\tc\td\n\t\t"],
)
def test_lines_of_types_and_roles_are_no_records(declared):
    text = f"sky\theat\tplay\n{declared}\nsun\t25.5\tyes\nrain\t9\tno\nsun\t18\tno"
    with pytest.raises(ValueError, match="Line 2"):
        read_table(text)
    assert values(advised(read_table, text)) == SKY


def test_a_list_of_values_is_no_record():
    text = "passed\tgroup\nno yes\tday night\nclass\t\nyes\tday\nno\tnight"
    assert values(advised(read_table, text)) == {"passed": ["yes", "no"], "group": ["day", "night"]}


@pytest.mark.parametrize("sep", " \t,;")
def test_row_names_without_a_heading_shift_no_column(sep):
    text = '"size" "cost"\n"1" 3.5 10\n"2" 4.5 20'.replace(" ", sep)
    expected = {"column 1": [1, 2], "size": [3.5, 4.5], "cost": [10, 20]}
    assert values(read_table(text, header=1)) == values(advised(read_table, text)) == expected


def test_blanks_part_cells_only_when_every_line_has_as_many():
    mixed = 'speed  gears  name\n21.0  4\t"alpha one"\n17.5  6\t"beta"'
    assert values(read_table(mixed))["name"] == ["alpha one", "beta"]
    assert read_table("sky wind play\nsun low yes\nrain high no").shape == (2, 3)
    with pytest.raises(ValueError, match="Line 3 has 2 words for 3 columns"):
        read_table("sky wind play\nsun low yes\nrain no\nsun high no")


@pytest.mark.parametrize(
    ("name", "cells", "expected"),
    [
        ("note", "08;12;9,5", [8, 12, 9.5]),
        ("note", "08;12;15", [8, 12, 15]),
        ("code", "08;12;15", ["08", "12", "15"]),
        ("time", "09:27;1:49:00;?", [pd.Timedelta("9h27min"), pd.Timedelta("109min"), None]),
        ("due", "12,50 €; - € ;3 €", [12.5, 0, 3]),
        ("income", "125K;97,5K", [125_000, 97_500]),
        ("date", "45306;45342", [pd.Timestamp(2024, 1, 15), pd.Timestamp(2024, 2, 20)]),
        ("salary", "45306;45342", [45306, 45342]),
        ("class", "+;−;-", ["+", "-", "-"]),
    ],
)
def test_cells_as_a_spreadsheet_shows_them(name, cells, expected):
    text = f"k;{name}\n" + "".join(f"r;{cell}\n" for cell in cells.split(";"))
    assert values(advised(read_table, text))[name] == expected


@pytest.mark.parametrize("other", ["4", "oui"])
def test_a_value_that_is_also_a_word_for_a_total_is_a_record(other):
    sizes = ["grande", "petite", "grande", "moyenne", "petite"]
    text = "taille;x\n" + "".join(f"{size};{other}\n" for size in sizes)
    assert values(read_table(text))["taille"] == sizes
    with pytest.raises(ValueError, match=r"skip=\[4, 5\]"):
        read_table("nom;note\nAna;8\nLéo;12\nTotal;20\nMoyenne;10")


def test_every_column_can_be_kept_as_text():
    table = read_table("n°;nom;note\n0012;Martin;08\n13;MARTIN;9,5", text=True)
    assert values(table) == {
        "n°": ["0012", "13"],
        "nom": ["Martin", "MARTIN"],
        "note": ["08", "9,5"],
    }


def test_a_row_stands_for_as_many_records_as_its_count():
    table = read_table("sky n play\nsun 2 yes\nfog 0 no\nrain 1 no", counts="n")
    assert values(table) == {"sky": ["sun", "sun", "rain"], "play": ["yes", "yes", "no"]}
    baskets = read_baskets("tea jam n\n1 1 2\n1 0 1", layout="one-hot", counts="n")
    assert baskets == [{"tea", "jam"}, {"tea", "jam"}, {"tea"}]


@pytest.mark.parametrize("seed", range(5))
def test_a_column_of_counts_for_each_class_comes_back_as_a_cross_table(seed):
    rng = random.Random(seed)
    counts = [[rng.randint(1, 30) for _ in "pqr"] for _ in "abcd"]
    text = "x p q r\n" + "\n".join(
        f"{x} {p} {q} {r}" for x, (p, q, r) in zip("abcd", counts, strict=True)
    )
    table = read_table(text, counts=["p", "q", "r"])
    assert pd.crosstab(table["x"], table["class"]).to_numpy().tolist() == counts


@pytest.mark.parametrize(
    ("count", "message"),
    [("-1", "holds -1"), ("1.5", "holds 1.5"), ("?", "holds nan"), ("1e12", "limit"), ("0", "all")],
)
def test_a_bad_count_is_refused(count, message):
    with pytest.raises(ValueError, match=message):
        read_table(f"sky,n\nsun,{count}\nrain,0", counts="n")


TEA = [{"tea", "jam"}, {"jam", "tea", "rice"}, {"rice", "tea"}]


@pytest.mark.parametrize(
    "text",
    [
        "0,1,2\ntea,jam,\njam,tea,rice\nrice,tea,",
        ",0,1,2\n0,tea,jam,\n1,jam,tea,rice\n2,rice,tea,",
        "{tea, jam}\n{jam, tea, rice}\n{rice, tea}",
        "{tea, jam}, {jam, tea, rice}, {rice, tea}\n",
        "['tea', 'jam']\n['jam', 'tea', 'rice']\n['rice', 'tea']",
        "T100 tea,jam\nT200 jam,tea,rice\nT300 rice,tea",
        "TID List of items\nT100 tea, jam\nT200 jam, tea, rice\nT300 rice, tea",
        "TID Items\n1 {tea, jam}\n2 {jam, tea, rice}\n3 {rice, tea}",
        "T1: tea jam\nT2: jam tea rice\nT3: rice tea",
        "TID\tItems\n1\t{tea, jam}\n2\t{jam, tea, rice}\n3\t{rice, tea}",
        "| TID | Items |\n|---|---|\n| 1 | tea, jam |\n| 2 | jam, tea, rice |\n| 3 | rice, tea |",
        "ｔｅａ,jam\njam,tea.,rice\nrice,tea",
    ],
)
def test_baskets_as_they_are_printed(text):
    assert [{item.strip(".") for item in basket} for basket in advised(read_baskets, text)] == TEA
    assert len(set().union(*advised(read_baskets, text))) == 3


def test_a_word_of_ordered_letters_is_a_basket():
    assert read_baskets("ADE\nABCE\nCD") == [set("ADE"), set("ABCE"), set("CD")]
    assert read_baskets("tea\njam\ntea") == [{"tea"}, {"jam"}, {"tea"}]


@pytest.mark.parametrize("text", ["a,b,Remarks\nb,c,ok\na,c,ok", "a,b,c,ok\nb,c,,late\na,,,ok"])
def test_a_column_of_remarks_holds_no_item(text):
    with pytest.raises(ValueError, match="remarks"):
        read_baskets(text)


def test_the_text_of_a_file_comes_whatever_its_encoding(tmp_path):
    (tmp_path / "t.csv").write_text("âge;x\n1;é", encoding="cp1252")
    assert read_text(tmp_path / "t.csv") == "âge;x\n1;é"


@pytest.mark.parametrize("dtype", ["string", "string[pyarrow]", "large_string[pyarrow]"])
def test_describe_reads_text_however_it_is_stored(dtype):
    if "pyarrow" in dtype:
        pytest.importorskip("pyarrow")
    about = describe(pd.DataFrame({"sky": pd.Series(["sun", None, "rain"], dtype=dtype)}))
    assert about.loc["sky", ["type", "missing", "distinct"]].tolist() == ["nominal", 1, 2]


@pytest.mark.parametrize(
    "text", ["tea,jam\njam,rice\nrice,tea", "tea,jam,rice\njam,tea\nrice", "tea jam\njam tea rice"]
)
def test_baskets_are_not_taken_for_a_table(text):
    with pytest.raises(ValueError, match="read_baskets"):
        read_table(text)


@pytest.mark.parametrize(
    "text",
    [
        "Ticket 1 : tea, jam\nTicket 2 : jam, tea, rice\nTicket 3 : rice, tea",
        "Zoé: tea, jam\nAnne Marie: jam, tea, rice\nBob: rice, tea",
        "Zoé\ttea, jam\nAnne\tjam, tea, rice\nBob\trice, tea",
        "    items\n[1] {tea,jam}\n[2] {jam,tea,rice}\n[3] {rice,tea}",
        "V1,V2,V3\ntea,jam,\njam,tea,rice\nrice,tea,",
    ],
)
def test_no_name_or_heading_becomes_an_item_or_swallows_one(text):
    assert advised(read_baskets, text) == [{"tea", "jam"}, {"tea", "jam", "rice"}, {"tea", "rice"}]


def test_two_baskets_lose_their_numbers_too():
    for text in "1 {tea, jam}\n2 {tea, rice}", ",tea,jam,rice\n0,1,1,0\n1,1,0,1":
        assert advised(read_baskets, text) == [{"tea", "jam"}, {"tea", "rice"}]


@pytest.mark.parametrize("cells", ["12,50 €/ - € /(4,00 €)", "$12.50/$-/$ (4.00)"])
def test_an_amount_in_brackets_is_negative(cells):
    text = "sum\tok\n" + "".join(f"{cell}\tyes\n" for cell in cells.split("/"))
    assert read_table(text)["sum"].tolist() == [12.5, 0, -4]
