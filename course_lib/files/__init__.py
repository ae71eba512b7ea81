"""Reading your own files: tables and baskets."""

from course_lib.files.baskets import read_baskets
from course_lib.files.tables import read_table

__all__ = ["read_baskets", "read_table"]
