"""Measures how the compiler copes with very large programs."""
