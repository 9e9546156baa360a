"""The workbench: a whole analysis of any table, with no code."""
