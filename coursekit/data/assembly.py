"""Sort a table's rows and columns into counts, sample descriptions and what is set aside."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from coursekit.data import margins, names, roles
from coursekit.data.cells import read_counts, read_description
from coursekit.data.labels import label_column, sample_labels
from coursekit.data.layout import Layout
from coursekit.data.long_form import widen
from coursekit.data.messages import NoTable, code_option, quoted, role_option

CHOSEN = "your choice"
MOST_COLUMNS_SEARCHED = 1000  # for a subtotal far from its parts, which takes quadratic time


def assemble(
    whole: Layout, chosen: Mapping[str, str], codes: Mapping[str, float], notes: list[str]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The counts and the samples. `chosen` gives some columns the role "samples" or "components"."""
    summaries = margins.named_summaries(whole)
    table = _without_rows(whole, list(summaries))
    reasons = roles.descriptions(table)
    wide = widen(table, reasons, notes)
    if wide:
        table = wide
        given = dict.fromkeys(range(wide.described or 0), "the same throughout a sample")
        reasons = given | roles.descriptions(table)
    forced = {_position(table, name): role for name, role in chosen.items()}
    reasons = {at: why for at, why in reasons.items() if forced.get(at) != "components"}
    label = 0 if wide else label_column(table, reasons)
    columns, totals = _components(table, reasons, forced, notes)
    _require_components(table, columns, reasons, label)

    table = _without_unnamed_summaries(table, columns, notes)
    _note_roles(table, reasons, label, notes)
    shown = [
        at for at in sorted(reasons) if at != label or reasons[at] == roles.POSITION or at in forced
    ]
    samples = {
        table.names[at]: read_description(table.body, at, table.names[at], notes) for at in shown
    }
    samples |= _sections_from_subheadings(table, notes)
    index = sample_labels(table, label, samples, notes)
    components = [table.names[at] for at in columns]
    counts = read_counts(table.body.take(None, columns), index, components, codes, notes)

    for at in totals:
        check = margins.agreement(table.body.numbers[:, at], counts.to_numpy().sum(axis=1), index)
        notes.append(f"Set aside the total '{table.names[at]}'.{check}")
    if summaries:
        row, *others = summaries
        check = ""
        if (
            not wide
            and names.is_total(summaries[row])
            and not any(map(names.TOTAL.within, map(summaries.get, others)))
        ):
            check = margins.agreement(
                whole.body.numbers[row, columns], counts.to_numpy().sum(axis=0), counts.columns
            )
        notes.append(f"Set aside {quoted(summaries.values())}: a summary is no sample.{check}")
    return counts, pd.DataFrame(samples, pd.RangeIndex(len(index))).set_axis(index)


def _without_rows(table: Layout, rows: list[int]) -> Layout:
    kept = np.delete(np.arange(len(table.body.kinds)), rows)
    if not len(kept):
        raise NoTable("The table has totals, but no samples.")
    return replace(table, body=table.body.take(kept))


def _position(table: Layout, name: str) -> int:
    for same in (str, str.casefold, names.plain):
        found = [at for at, known in enumerate(table.names) if same(known) == same(name.strip())]
        if len(found) == 1:
            return found[0]
    raise NoTable(f"There is no column '{name}'. The columns are {quoted(table.names, 30)}.")


def _components(
    table: Layout, reasons: dict[int, str], forced: dict[int, str], notes: list[str]
) -> tuple[list[int], list[int]]:
    """The components, and the columns named as totals. Those found to be neither join `reasons`."""
    free = [at for at in range(len(table.names)) if at not in reasons]
    totals = [at for at in free if names.is_total(table.headings[at].typed) and at not in forced]
    aside = set(totals)
    if (table.body.numbers == 0).any():  # elsewhere an empty column is an absent component
        empty = [at for at in free if not table.body.kinds[:, at].any() and at not in forced]
        aside |= set(empty)
        if empty:
            notes.append(
                f"Left out, with nothing in it: {quoted(table.names[at] for at in empty)}."
            )

    def remaining() -> list[int]:
        return [at for at in free if at not in reasons and at not in aside]

    def set_aside_sums() -> None:
        columns = remaining()
        lines = margins.as_lines(table.body.take(None, columns).numbers).T
        for line, parts in margins.sums_among(lines, len(columns) <= MOST_COLUMNS_SEARCHED).items():
            if columns[line] not in forced:
                aside.add(columns[line])
                summed = quoted((table.names[columns[part]] for part in parts), 4)
                notes.append(f"Set aside '{table.names[columns[line]]}', the total of {summed}.")

    set_aside_sums()
    found = {at: "named as a total" for at in remaining() if names.TOTAL.within(table.names[at])}
    found |= roles.measurements(table, [at for at in remaining() if at not in found])
    reasons |= {at: why for at, why in found.items() if forced.get(at) != "components"}
    reasons |= {
        at: CHOSEN for at, role in forced.items() if role == "samples" and at not in reasons
    }
    if found or forced:  # one of these columns may have hidden a total
        set_aside_sums()
    return remaining(), totals


def _require_components(
    table: Layout, columns: list[int], reasons: dict[int, str], label: int | None
) -> None:
    if len(columns) < 2:
        texts = [at for at, why in reasons.items() if why == roles.TEXT and at != label]
        words = [text for text in table.body.typed[:, texts[-1]] if text][:1] if texts else []
        ranks = (
            f" If words stand for amounts, give each a code {code_option(words[0][:70], 1)}."
            if words
            else ""
        )
        others = [table.names[at] for at in reasons if at != label]
        choice = (
            f" If {quoted(others, 4)} hold counts, say so {role_option('components', others[-1])}."
            if others
            else ""
        )
        raise NoTable(f"Fewer than two columns of counts were found.{ranks}{choice}")
    for at in columns:
        name, typed, _ = table.headings[at]
        if not typed:
            row = table.body.row_place(int((table.body.kinds[:, at] > 0).argmax()))
            raise ValueError(
                f"There is no heading over {name}, which has a value in {row}. Add the heading, or "
                "see whether that line has a cell too many."
            )
        if typed != name and table.described is None:
            raise ValueError(
                f"Component '{typed}' comes a second time in {table.body.column_place(at)}. Rename "
                f"or merge the repeats."
            )


def _without_unnamed_summaries(table: Layout, columns: list[int], notes: list[str]) -> Layout:
    """Drop rows that are sums or a mean under a name that gave no sign of it."""
    values = margins.as_lines(table.body.take(None, columns).numbers)
    found = {}
    if margins.is_mean_of_the_rest(values):
        found[len(values) - 1], values = "the mean of the others", values[:-1]
    for row, parts in margins.sums_among(values).items():
        found[row] = f"the total of {len(parts):,} samples"
    for row, what in list(found.items())[:10]:
        label = table.body.row(row)[0]
        notes.append(
            f"Set aside {table.body.row_place(row)}{f' ({quoted([label])})' * bool(label)}, {what}."
        )
    if len(found) > 10:
        notes.append(f"Set aside {len(found) - 10:,} more such totals.")
    return _without_rows(table, list(found))


def _note_roles(
    table: Layout, reasons: dict[int, str], label: int | None, notes: list[str]
) -> None:
    if label is not None:
        notes.append(f"The samples' names are from '{table.names[label]}'.")
    by_reason: dict[str, list[str]] = {}
    for at in sorted(reasons.keys() - {label}):
        by_reason.setdefault(reasons[at], []).append(table.names[at])
    if by_reason:
        parts = (f"{quoted(columns, 30)} ({why})" for why, columns in by_reason.items())
        notes.append(f"Kept to describe the samples, and not counted: {'; '.join(parts)}.")


def _sections_from_subheadings(table: Layout, notes: list[str]) -> dict[str, pd.Series]:
    """Rows such as "Quarry A" and "Quarry B" name the section of the samples under them."""
    starts = list(table.subheadings)
    if len(starts) < 2 or starts[0] > table.body.file_rows[0] or "section" in table.names:
        return {}
    notes.append("The subheadings became the sample column 'section'.")
    above = np.searchsorted(starts, table.body.file_rows) - 1
    return {"section": pd.Series(np.array(list(table.subheadings.values()))[above], dtype="str")}
