"""Questions on pruning."""
