"""Questions on roc."""
