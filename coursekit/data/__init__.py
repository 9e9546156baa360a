"""The course's data sets, and a reader for your own."""

from coursekit.data.course import catalogue, load
from coursekit.data.reader import read_table, sheet_names
from coursekit.data.survey import Level, Survey

__all__ = ["Level", "Survey", "catalogue", "load", "read_table", "sheet_names"]
