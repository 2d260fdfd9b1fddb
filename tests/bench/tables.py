"""Writes one of the benchmark's tables. Usage: tables.py NAME DIRECTORY"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from sklearn import datasets

Array: TypeAlias = NDArray[Any]
# Features, targets and the training row count; the remaining rows are the test set.
Table = tuple[Array, Array, int]

MAX_TEST_ROWS = 10_000


def add_test_row_count(row_count: int) -> int:
    return row_count + min(row_count, MAX_TEST_ROWS)


def load_bundled(load: Callable[..., tuple[Array, Array]]) -> Table:
    """Loads a fixed-size dataset and holds out 20% of its rows."""
    x, y = load(return_X_y=True)
    order = np.random.default_rng(1).permutation(len(y))
    return x[order], y[order], len(y) * 4 // 5


def make_moons(row_count: int) -> Table:
    x, y = datasets.make_moons(add_test_row_count(row_count), noise=0.3, random_state=1)
    return x, y, row_count


def make_clusters(row_count: int, column_count: int, class_count: int = 2) -> Table:
    x, y = datasets.make_classification(
        add_test_row_count(row_count),
        column_count,
        n_informative=column_count // 2,
        n_classes=class_count,
        random_state=1,
    )
    return x, y, row_count


def make_friedman(row_count: int, column_count: int) -> Table:
    x, y = datasets.make_friedman1(add_test_row_count(row_count), column_count, noise=1, random_state=1)
    return x, y, row_count


def round_features(table: Table) -> Table:
    """Keeps two decimals, so that many values tie, as measured ones do."""
    x, y, row_count = table
    return x.round(2), y, row_count


def make_categorical(row_count: int, column_count: int) -> Table:
    """Columns of 3 to 12 categories in random order, with one cell in twenty empty."""
    numbers, y, _ = make_clusters(row_count, column_count)
    random = np.random.default_rng(1)
    x = np.empty(numbers.shape, dtype=object)
    for column in range(column_count):
        category_count = 3 + column % 10
        edges = np.quantile(numbers[:, column], np.arange(1, category_count) / category_count)
        names = random.permutation([f"v{category}" for category in range(category_count)])
        x[:, column] = names[np.digitize(numbers[:, column], edges)]
    x[random.random(x.shape) < 0.05] = ""
    return x, y, row_count


def remove_cells(table: Table, fraction: float) -> Table:
    """Makes each cell missing with probability `fraction`."""
    x, y, row_count = table
    cells = x.astype(object)
    cells[np.random.default_rng(1).random(x.shape) < fraction] = ""
    return cells, y, row_count


TABLES: dict[str, Callable[[], Table]] = {
    "moons": lambda: make_moons(500),
    "cancer": lambda: load_bundled(datasets.load_breast_cancer),
    "digits": lambda: load_bundled(datasets.load_digits),
    "medium": lambda: make_clusters(10_000, 20),
    "large": lambda: make_clusters(100_000, 20),
    "regression": lambda: make_friedman(10_000, 20),
    "categories": lambda: make_categorical(10_000, 12),
    "diabetes": lambda: load_bundled(datasets.load_diabetes),
    "wide": lambda: make_clusters(2_000, 100),
    "tall": lambda: round_features(make_clusters(30_000, 8)),
    "classes": lambda: make_clusters(3_000, 12, class_count=4),
    "gaps-5": lambda: remove_cells(make_clusters(4_000, 16), 0.05),
    "gaps-25": lambda: remove_cells(make_clusters(4_000, 16), 0.25),
    "small": lambda: make_clusters(800, 14),
    "long": lambda: make_clusters(15_000, 10),
    "six-classes": lambda: round_features(make_clusters(2_500, 26, class_count=6)),
    "small-regression": lambda: make_friedman(2_000, 12),
    "gaps-15": lambda: remove_cells(make_clusters(2_500, 10, class_count=3), 0.15),
    "genes": lambda: make_clusters(500, 1_999),
    "genes-regression": lambda: make_friedman(500, 1_999),
    "letters": lambda: make_clusters(10_000, 16, class_count=26),
    "missing-1k": lambda: remove_cells(make_clusters(1_000, 10), 0.25),
    "missing-10k": lambda: remove_cells(make_clusters(10_000, 10), 0.25),
    "missing-100k": lambda: remove_cells(make_clusters(100_000, 10), 0.25),
}


def write_csv(path: Path, x: Array, y: Array) -> None:
    """Classes are written as text, which is how every reader knows the task."""
    lines = [",".join([*(f"x{column}" for column in range(x.shape[1])), "y"])]
    for row, target in zip(x, y, strict=True):
        cells = [cell if isinstance(cell, str) else f"{cell:.7g}" for cell in row]
        lines.append(",".join([*cells, f"c{target}" if y.dtype.kind == "i" else f"{target:.7g}"]))
    path.write_text("\n".join(lines) + "\n")


def main(name: str, directory: str) -> None:
    x, y, row_count = TABLES[name]()
    write_csv(Path(directory, "train.csv"), x[:row_count], y[:row_count])
    write_csv(Path(directory, "test.csv"), x[row_count:], y[row_count:])


if __name__ == "__main__":
    main(*sys.argv[1:])
