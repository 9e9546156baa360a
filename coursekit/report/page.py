"""The report: one HTML file that needs no other, and no network."""

from base64 import b64encode
from collections.abc import Mapping
from html import escape

from coursekit.analysis import Result, Source, python_code
from coursekit.report import fragments
from coursekit.report.figures import FIGURES

STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #222; background: white;
       max-width: 56rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word }
h1 { font-size: 1.6rem; line-height: 1.25 }
h2 { font-size: 1.15rem; margin: 2rem 0 0.4rem }
figure { margin: 0; break-inside: avoid }
figcaption { color: #555 }
img { max-width: 100% }
table { border-collapse: collapse; font-size: 0.85rem; font-variant-numeric: tabular-nums }
th, td { padding: 0.15rem 0.5rem; text-align: right; border-bottom: 1px solid #ddd }
th:first-child, td:first-child { text-align: left; white-space: nowrap }
pre { background: #f4f4f4; padding: 0.8rem; overflow-x: auto; font-size: 0.85rem }
"""


def report_page(result: Result, source: Source, svgs: Mapping[str, bytes]) -> str:
    """What was read, the figures, the diagnosis of axis 1, the methods, tables and code."""
    title = escape(f"{result.fit.method}: {result.survey.title}")
    code = escape(python_code(source, result.choices, list(svgs)))
    parts = [
        '<!doctype html><html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title><style>{STYLE}</style></head><body><main><h1>{title}</h1>",
        fragments.what_was_read(result),
        *(_figure(name, svg) for name, svg in svgs.items()),
        fragments.diagnosis(result),
        fragments.methods(result, source),
        fragments.tables(result),
        f"<h2>The same in Python</h2><pre>{code}</pre></main></body></html>",
    ]
    return "\n".join(parts)


def _figure(name: str, svg: bytes) -> str:
    title, caption = FIGURES[name].title, escape(FIGURES[name].caption)
    picture = f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
    return (
        f"<figure><h2>{title}</h2><figcaption>{caption}</figcaption>"
        f'<img alt="{title}. {caption}" src="{picture}"></figure>'
    )
