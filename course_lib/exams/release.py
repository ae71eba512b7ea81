"""The workbook's own version, which every output of an exam records."""

from importlib import metadata

RELEASE = f"data-mining-workbook {metadata.version('data-mining-workbook')}"
