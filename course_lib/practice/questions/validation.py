"""Questions on validation."""
