"""One set of choices in, results out: the workbench, `coursekit analyse` and exported code."""

from coursekit.analysis.choices import Choices
from coursekit.analysis.groundmass import is_groundmass
from coursekit.analysis.methods import methods_paragraph
from coursekit.analysis.result import Result
from coursekit.analysis.running import run
from coursekit.analysis.script import python_code
from coursekit.analysis.source import EXAMPLE_SHEET, Source

__all__ = [
    "EXAMPLE_SHEET",
    "Choices",
    "Result",
    "Source",
    "is_groundmass",
    "methods_paragraph",
    "python_code",
    "run",
]
