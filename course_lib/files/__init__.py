"""Your own files: reading tables and baskets, and seeing what was understood."""

from course_lib.files.baskets import read_baskets
from course_lib.files.source import Doubt
from course_lib.files.summary import describe
from course_lib.files.tables import read_table, read_text

__all__ = ["Doubt", "describe", "read_baskets", "read_table", "read_text"]
