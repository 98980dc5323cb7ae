"""Runs the tests that come with Go."""
