"""Timings of coursekit beside its peers. Run them with `python3 run.py benchmark`."""
