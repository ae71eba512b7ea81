"""Functions to write on apriori."""
