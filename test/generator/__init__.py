"""Generates Go programs and compares what each compiler makes of them."""
