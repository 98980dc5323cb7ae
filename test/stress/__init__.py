"""The runtime under load: ./dev stress."""
