"""Questions on trees."""
