"""Functions to write on roc."""
