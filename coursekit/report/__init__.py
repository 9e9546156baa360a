"""Results as files: figures, tables and one HTML page."""

from coursekit.report.figures import FIGURES, figure
from coursekit.report.files import FILES, file_bytes
from coursekit.report.folder import write_folder

__all__ = ["FIGURES", "FILES", "figure", "file_bytes", "write_folder"]
