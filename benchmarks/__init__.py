"""Accuracy, time and memory on public data: ``python -m benchmarks.run DATA [AREA]``."""
