"""Times programs beside gc."""
