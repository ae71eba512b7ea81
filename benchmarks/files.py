"""Reading a clean CSV file of 20 MB, beside pandas."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.harness import Job
from course_lib import read_table


def _numeric(rng: np.random.Generator, n: int = 200_000) -> pd.DataFrame:
    counts = {f"n{j}": rng.integers(0, 5000, n) for j in range(5)}
    return pd.DataFrame(counts | {f"x{j}": rng.normal(50, 20, n).round(4) for j in range(10)})


def _mixed(rng: np.random.Generator, n: int = 330_000) -> pd.DataFrame:
    answers = ["oui", "refusé", "accepté", "peut-être"]
    table = {"id": [f"C{i}" for i in range(n)], "age": rng.integers(18, 99, n)}
    table |= {f"x{j}": rng.normal(50, 20, n).round(2) for j in range(3)}
    return pd.DataFrame(table | {f"c{j}": rng.choice(answers, n) for j in range(4)})


def jobs() -> Iterator[Job]:
    for data, make, style in [
        ("20 MB, numeric", _numeric, {}),
        ("20 MB, mixed", _mixed, {}),
        ("20 MB, mixed, French", _mixed, {"sep": ";", "decimal": ","}),
    ]:
        with TemporaryDirectory() as folder:
            file = Path(folder) / "table.csv"
            make(np.random.default_rng(0)).to_csv(file, index=False, **style)
            peers = {"pandas": partial(pd.read_csv, file, **style)}
            yield Job("Read a CSV", data, partial(read_table, file), peers, pd.DataFrame.equals)
