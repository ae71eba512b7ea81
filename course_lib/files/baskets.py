"""Reading baskets."""

import pandas as pd

from course_lib.files import source


def read_baskets(file: source.File | pd.DataFrame) -> list[frozenset[str]]:
    """One basket a line, or a table's attribute=value pairs."""
    if isinstance(file, pd.DataFrame):
        records = file.to_dict("records")
        return [frozenset(f"{k}={v}" for k, v in r.items() if pd.notna(v)) for r in records]
    text, _ = source.read_text(source.find(file))
    rows = (line.split("," if "," in text[:1000] else None) for line in text.splitlines())
    return [basket for row in rows if (basket := frozenset(map(str.strip, row)) - {""})]
