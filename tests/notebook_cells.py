"""Run a notebook's cells in this process, which is much quicker than a kernel."""

import ast
from functools import cache


def run(source, names):
    """Run a cell, and return the value of its last line."""
    body, last = _compiled(source)
    exec(body, names)
    return eval(last, names) if last else None


@cache
def _compiled(source):
    *body, last = ast.parse(source).body
    if not isinstance(last, ast.Expr):
        return compile(source, "<cell>", "exec"), None
    return (
        compile(ast.Module(body, []), "<cell>", "exec"),
        compile(ast.Expression(last.value), "<cell>", "eval"),
    )
