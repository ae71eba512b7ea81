"""Reading a table."""

import pandas as pd

from course_lib.files import arff, source


def read_table(file: source.File) -> pd.DataFrame:
    """The table in an ARFF file."""
    return arff.read(source.read_text(source.find(file))[0])
