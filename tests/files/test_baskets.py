import json
import random

import pandas as pd
import pytest

from course_lib import read_baskets
from tests.files.test_tables import limit

TILL = [{"pain", "lait"}, {"pain"}, {"pain", "lait", "beurre"}]


def pairs(row):
    """The till, with a line for each item."""
    return "\n".join(row.format(basket=n, item=i) for n, b in enumerate(TILL, 1) for i in sorted(b))


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "till.csv").write_bytes(text.encode())
        return read_baskets(tmp_path / "till.csv", **options)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "pain,lait,\npain,,\npain,lait,beurre\n",
        "pain,lait\npain\npain,lait,beurre\n",
        '\ufeffpain ; lait\r\n\r\n"pain";pain\r\n;;\r\npain;lait;beurre',
        "pain\tlait\npain\t\npain\tlait\tbeurre\n",
        '"pain,lait"\n"pain"\n"pain,lait,beurre"\n',
        "sep=;\npain;lait\npain\npain;lait;beurre\n",
        "pain  lait \npain\n pain lait beurre\n",
    ],
)
def test_padding_is_no_item_and_line_1_no_header(read, text):
    assert read(text) == TILL


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a\nb\nc\n", [{"a"}, {"b"}, {"c"}]),
        ("a,b\nc,d\ne,f\n", [{"a", "b"}, {"c", "d"}, {"e", "f"}]),
        ("1 2\n1 3\n2 3\n", [{"1", "2"}, {"1", "3"}, {"2", "3"}]),
        ("x,y\nx\ny,x\nx,y", [{"x", "y"}, {"x"}, {"x", "y"}, {"x", "y"}]),
        ("caviar\nNA,007\nNone", [{"caviar"}, {"NA", "007"}, {"None"}]),
        ("lait 1,5 l;pain\npain;eau", [{"lait 1,5 l", "pain"}, {"pain", "eau"}]),
        ('"a, b",whole\xa0milk\nwhole milk', [{"a, b", "whole milk"}, {"whole milk"}]),
    ],
)
def test_small_files_are_taken_as_they_are(read, text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("layout", "text"),
    [
        ("pairs", "ticket;produit\n7;pain\n8;pain\n7;lait\n9;pain\n9;lait\n9;beurre"),
        ("pairs", "T1,pain\nT1,lait\nT2,pain\nT3,pain\nT3,lait\nT3,beurre"),
        ("pairs", "qui,quoi\n1,pain\n1,lait\n2,pain\n3,pain\n3,lait\n3,beurre"),
        ("pairs", "Ventes\nticket,produit\n" + pairs("{basket},{item}")),
        ("pairs", "Ventes,\nqui,quoi\n" + pairs("{basket},{item}")),
        ("pairs", "ticket,produit,quantité\n" + pairs("{basket},{item},1")),
        ("pairs", "date,order_id,product\n" + pairs("2016-02-01,{basket},{item}")),
        ("pairs", "item,basket\n" + pairs("{item},{basket}")),
        ("named", 'tid,items,note\n1,"pain,lait",ok\n\n2,pain,ok\n3,"pain,lait,beurre",ok'),
        ("one-hot", "Ventes\npain,lait,beurre\n1,1,0\n1,0,0\n1,1,1"),
        ("named", "T1,pain,lait\nT2,pain\nT3,pain,lait,beurre"),
        ("named", 'tid,items\n1,"pain, lait"\n2,pain\n3,"pain, lait, beurre"'),
        ("named", "tid,items\n1,pain lait\n\n2,pain\n3,pain lait beurre"),
        ("one-hot", "pain,lait,beurre\n1,1,0\n1,0,0\n1,1,1"),
        ("one-hot", "id;pain;lait;beurre\nT1;x;x;\nT2;x;;\nT3;VRAI;oui;x"),
        ("one-hot", ",pain,lait,beurre\n0,True,True,False\n1,True,False,False\n2,True,True,True"),
    ],
)
def test_another_layout_is_named_and_then_read(read, layout, text):
    with pytest.raises(ValueError, match=f"Pass layout='{layout}'"):
        read(text)
    assert read(text, layout=layout) == TILL


def test_pairs_with_an_unnamed_extra_column_are_refused(read):
    with pytest.raises(ValueError, match="Pass layout='pairs'"):
        read(pairs("{basket},{item},1"))
    with pytest.raises(ValueError, match=r"Line 1 is not a .* keep only those"):
        read(pairs("{basket},{item},1"), layout="pairs")


@pytest.mark.parametrize("units", ["-,-,-", "kg,l,g"])
def test_a_row_of_units_is_no_basket(read, units):
    text = f"pain,lait,beurre\n{units}\n1,1,0\n1,0,0\n1,1,1"
    with pytest.raises(ValueError, match="Pass layout='one-hot'"):
        read(text)
    with pytest.raises(ValueError, match=r"Line 2.*skip=\[2\]"):
        read(text, layout="one-hot")
    assert read(text, layout="one-hot", skip=[2]) == TILL


def test_a_table_of_numbers_is_not_taken_for_baskets(read):
    with pytest.raises(ValueError, match="Pass layout='attributes'"):
        read("a,b,c\n5,2,3\n2,5,3\n5,3,3\n")


def test_a_table_is_not_taken_for_baskets(read):
    text = "sky,heat,play\nsun,25,yes\nrain,?,no\n"
    with pytest.raises(ValueError, match="Pass layout='attributes'"):
        read(text)
    expected = [{"sky=sun", "heat=25", "play=yes"}, {"sky=rain", "play=no"}]
    assert read(text, layout="attributes") == expected


@pytest.mark.parametrize(
    ("top", "lines", "copies"),
    [
        ("Item 1,Item 2\n", 1, 1),
        ("Ventes\n\n", 1, 1),
        ("# a\n# b\n", 2, 1),
        ("Achats\n", 1, 5),
        ("Achats\n", 1, 1),
        ("Achats, juin 2016\n", 1, 1),
    ],
)
def test_a_header_is_neither_kept_nor_dropped_in_silence(read, top, lines, copies):
    text = top + "pain,lait\npain\npain,lait,beurre\n" * copies
    with pytest.raises(ValueError, match=f"Line {lines}.*header={lines}"):
        read(text)
    assert read(text, header=lines) == TILL * copies
    assert len(read(text, header=0)) == 3 * copies + lines


@pytest.mark.parametrize("seed", range(40))
def test_random_baskets_come_back_as_written(read, seed):
    rng = random.Random(seed)
    items = [str(n) for n in range(12)] if seed % 2 else list("abcdefghijkl")
    written = [rng.sample(items, rng.randint(1, 6)) for _ in range(rng.randint(5, 60))]
    sep = rng.choice(",; \t|")
    assert read("\n".join(map(sep.join, written))) == list(map(set, written))


def test_data_frames():
    table = pd.DataFrame({"id": [1, 1, 2, 3, 3, 3], "item": [i for b in TILL for i in b]})
    assert read_baskets(table, layout="pairs") == TILL
    assert read_baskets(pd.crosstab(table["id"], table["item"]) > 0) == TILL
    assert read_baskets(pd.DataFrame({"a": [0, 1]})) == [{"a=0"}, {"a=1"}]
    assert read_baskets(pd.DataFrame({"a": [0, 1]}), layout="one-hot") == [set(), {"a"}]


def test_workbook(tmp_path):
    pd.DataFrame(dict(enumerate(sorted(b))) for b in TILL).to_excel(
        tmp_path / "t.xlsx", header=False, index=False
    )
    assert read_baskets(tmp_path / "t.xlsx") == TILL


@pytest.mark.parametrize(
    ("text", "layout", "message"),
    [
        ("\n", None, "is empty"),
        ('a,b\n"a,c\nb', None, "Line 2 opens a quote"),
        ("a", "onehot", "Did you mean 'one-hot'"),
        ("1,a\n2,b,3", "pairs", "Line 2 is not a"),
        ("1,a\n2,b\nThe end", "pairs", "Line 3 is not a"),
        ("1,a\n1,b\nn/a,b", "pairs", "Line 3 is not a"),
        ("ticket,item", "pairs", "no basket"),
        ("1,a\n2,b\nTotal,2", "pairs", "Line 3 is not a basket"),
        ("Sales 2016\nT1,a\nT2,a,b", "named", "Line 1.*header=1"),
        ("a,b\n1,0\n1,2", "one-hot", "Column 'b' holds '2'"),
        ("a\n" * 11, None, "limit is 10 baskets"),
    ],
)
def test_bad_input(read, monkeypatch, text, layout, message):
    limit(monkeypatch, "baskets", 10)
    with pytest.raises(ValueError, match=message):
        read(text, layout=layout)


@pytest.mark.parametrize("name", ["chess", "groceries", "mushroom", "retail", "supermarket"])
def test_reference_counts(oracles, name):
    counts = json.loads((oracles / "baskets" / "counts.json").read_text())[name]
    found = read_baskets(next(oracles.glob(f"*/{name}.*")))
    assert len(found) == counts["transactions"]
    assert len(frozenset().union(*found)) == counts["items"]
    assert sum(map(len, found)) == counts["item_occurrences"]


def test_capitals_never_split_an_item_in_silence(tmp_path):
    file = tmp_path / "till.csv"
    file.write_text("pain,lait\nPAIN,lait\npain,beurre\n")
    with pytest.raises(ValueError, match="ignore_case=True"):
        read_baskets(file)
    assert read_baskets(file, ignore_case=True)[1] == {"pain", "lait"}
    assert read_baskets(file, ignore_case=False)[1] == {"PAIN", "lait"}
