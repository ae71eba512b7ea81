"""The static site: the notebooks, the manual and the practice page, in each language."""
