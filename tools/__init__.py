"""Commands that maintain the notebooks, the catalogues and the site."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
FOLDERS = ("notebooks", "solutions", "instructors")  # those that are written by hand
