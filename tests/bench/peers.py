"""Times scikit-learn, XGBoost, LightGBM or oneDAL on one case. Usage: peers.py LIBRARY MODEL DIRECTORY"""

import json
import math
import resource
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Predict = Callable[[Array], Array]
T = TypeVar("T")

ESTIMATOR_COUNT = 100
EXPLAINED_ROW_COUNT = 1000  # as in shap.ts
# As in timing.ts.
BUDGET_SECONDS = 1.5
MAX_RUNS = 200


@dataclass
class Table:
    x: Array  # training rows, then test rows; a category is stored as its index
    y: Array
    train_row_count: int
    class_count: int  # 0 for regression
    is_categorical: bool


def read_table(directory: str) -> Table:
    def read(part: str, **options: Any) -> Array:
        return np.loadtxt(Path(directory, f"{part}.csv"), delimiter=",", skiprows=1, **options)

    def parse_cell(cell: str) -> float:
        return float(cell.lstrip("cv") or "nan")

    first_row = read("train", dtype=str, max_rows=1)
    train = read("train", converters=parse_cell)
    cells = np.vstack([train, read("test", converters=parse_cell)])
    y = cells[:, -1].copy()
    class_count = int(y.max()) + 1 if first_row[-1].startswith("c") else 0
    is_categorical = any(cell.startswith("v") for cell in first_row)
    return Table(np.ascontiguousarray(cells[:, :-1]), y, len(train), class_count, is_categorical)


def encode_one_hot(x: Array) -> Array:
    """For the learners that take no categories. An empty cell is all zeros."""
    columns = [column == category for column in x.T for category in range(int(np.nanmax(column)) + 1)]
    return np.column_stack(columns).astype(float)


# Each library is imported only when it is timed, so that the others do not count towards its memory.
def fit_standardized_learner(model: str, x: Array, y: Array) -> Predict:
    from sklearn import linear_model, neighbors, pipeline, preprocessing

    learner = {
        "linear": linear_model.LinearRegression(),
        "knn": neighbors.KNeighborsClassifier(),
        "logistic": linear_model.LogisticRegression(max_iter=2000),
    }[model]
    predict: Predict = pipeline.make_pipeline(preprocessing.StandardScaler(), learner).fit(x, y).predict
    return predict


def fit_scikit_learn(model: str, table: Table, x: Array, y: Array) -> Predict:
    if model in ("linear", "knn", "logistic"):
        return fit_standardized_learner(model, x, y)
    from sklearn import ensemble, tree

    task = "Classifier" if table.class_count else "Regressor"
    make_tree = getattr(tree, f"DecisionTree{task}")
    max_features = "sqrt" if table.class_count else max(1, x.shape[1] // 3)
    kinds: dict[str, tuple[str, dict[str, Any]]] = {
        "forest": ("RandomForest", {"max_features": max_features}),
        "extra": ("ExtraTrees", {"max_features": max_features}),
        "adaboost": ("AdaBoost", {"estimator": make_tree(max_depth=1 if table.class_count else 3)}),
        "gradient": ("GradientBoosting", {}),
    }
    if model == "cart":
        learner = make_tree(random_state=1)
    else:
        kind, settings = kinds[model]
        learner = getattr(ensemble, kind + task)(n_estimators=ESTIMATOR_COUNT, random_state=1, **settings)
    predict: Predict = learner.fit(x, y).predict
    return predict


def fit_xgboost(model: str, table: Table, x: Array, y: Array) -> Predict:
    import xgboost

    objective = {0: "reg:squarederror", 2: "binary:logistic"}.get(table.class_count, "multi:softprob")
    settings: dict[str, Any] = {"objective": objective, "nthread": 1, "max_depth": 6, "eta": 0.3}
    if table.class_count > 2:
        settings["num_class"] = table.class_count
    if model == "exact":
        settings["tree_method"] = "exact"
        rows = xgboost.DMatrix(x, y, nthread=1)
    else:
        types = ["c" if table.is_categorical else "q"] * x.shape[1]
        rows = xgboost.QuantileDMatrix(x, y, nthread=1, feature_types=types, enable_categorical=True)
    booster = xgboost.train(settings, rows, ESTIMATOR_COUNT)
    if model == "shap":
        explained = xgboost.DMatrix(x[:EXPLAINED_ROW_COUNT], nthread=1)
        # The result has a row per input row, as main() expects.
        return lambda inputs: np.resize(booster.predict(explained, pred_contribs=True)[:, 0], len(inputs))
    predict: Predict = booster.inplace_predict
    return predict


def fit_lightgbm(_model: str, table: Table, x: Array, y: Array) -> Predict:
    import lightgbm

    settings = {
        "objective": {0: "regression", 2: "binary"}.get(table.class_count, "multiclass"),
        "num_class": table.class_count if table.class_count > 2 else 1,
        "num_threads": 1,
        "verbosity": -1,
        # XGBoost's defaults.
        "max_depth": 6,
        "num_leaves": 64,
        "learning_rate": 0.3,
        "lambda_l2": 1,
        "min_sum_hessian_in_leaf": 1,
        "min_data_in_leaf": 1,
    }
    categories = list(range(x.shape[1])) if table.is_categorical else []
    booster = lightgbm.train(
        settings, lightgbm.Dataset(x, y, categorical_feature=categories), ESTIMATOR_COUNT
    )
    return lambda rows: np.asarray(booster.predict(rows, num_threads=1))


def fit_onedal(model: str, table: Table, x: Array, y: Array) -> Predict:
    """Bins each feature into 256 values, whereas Coppice's forests try every threshold."""
    import daal4py

    daal4py.daalinit(1)
    task = "classification" if table.class_count else "regression"
    classes = [table.class_count] if table.class_count else []
    training = getattr(daal4py, f"decision_forest_{task}_training")(
        *classes,
        method="hist",
        fptype="float",
        nTrees=ESTIMATOR_COUNT,
        maxBins=256,
        minBinSize=1,
        minObservationsInLeafNode=1,
        bootstrap=model == "forest",
        splitter="best" if model == "forest" else "random",
    )
    forest = training.compute(x.astype(np.float32), y.astype(np.float32).reshape(-1, 1)).model
    make_prediction = getattr(daal4py, f"decision_forest_{task}_prediction")
    return lambda rows: np.ravel(
        make_prediction(*classes, fptype="float").compute(rows.astype(np.float32), forest).prediction
    )


LIBRARIES = {
    "scikit-learn": fit_scikit_learn,
    "xgboost": fit_xgboost,
    "lightgbm": fit_lightgbm,
    "onedal": fit_onedal,
}


def measure_minimum(callback: Callable[[], T]) -> tuple[float, T]:
    """Returns the minimum CPU time in milliseconds over the runs that fit in BUDGET_SECONDS."""
    best = math.inf
    elapsed = 0.0
    run_count = 0
    while True:
        start = time.process_time()
        result = callback()
        seconds = time.process_time() - start
        best = min(best, seconds)
        elapsed += seconds
        run_count += 1
        if elapsed > BUDGET_SECONDS or run_count == MAX_RUNS:
            return best * 1000, result
        del result


def compute_score(predictions: Array, targets: Array, class_count: int) -> float:
    if class_count == 0:
        return float(np.mean((predictions - targets) ** 2))
    return float(
        np.mean((predictions.argmax(axis=1) if predictions.ndim == 2 else predictions.round()) == targets)
    )


def get_peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def main(library: str, model: str, directory: str) -> None:
    table = read_table(directory)
    x = encode_one_hot(table.x) if table.is_categorical and model != "binned" else table.x
    rows = table.train_row_count
    fit = LIBRARIES[library]
    fit(model, table, x[:100], table.y[:100])  # warm-up, so that the import is not timed
    fit_ms, predict = measure_minimum(lambda: fit(model, table, x[:rows], table.y[:rows]))
    predict_ms, predictions = measure_minimum(lambda: predict(x))
    test_score = compute_score(predictions[rows:], table.y[rows:], table.class_count)
    print(
        json.dumps(
            {"fit": fit_ms, "predict": predict_ms, "score": test_score, "memory": get_peak_megabytes()}
        )
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
