"""Functions to write on bayes."""
