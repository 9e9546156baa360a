"""Results as files: figures, tables and one HTML page."""
