"""The commands for homework and grades."""

import argparse


def add_commands(commands: argparse._SubParsersAction) -> None:
    pass
