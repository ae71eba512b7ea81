"""Questions on apriori."""
