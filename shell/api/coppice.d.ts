// The package's public types. docs/experiments.md says what each setting and result field means.

/** Trains the model and scores it, as `coppice run --json` does. A string must be a link. */
export function run(experiment: Experiment | string, options?: RunOptions): Promise<RunResult>;
/** Cross-validates several models and tests each pair, as `coppice compare --json` does. */
export function compare(
  comparison: Comparison | string,
  options?: { tables?: Tables },
): Promise<ComparisonResult>;
/** A Python script that fits scikit-learn's nearest model to the same rows. */
export function sklearn(experiment: Experiment | string, options?: SklearnOptions): Promise<SklearnFiles>;
/** Reads a table and returns its column types and detected import options. */
export function inspect(table: Table, options?: InspectOptions): Promise<Inspection>;
/** Combines members' outputs under every rule, and measures their diversity. */
export function vote(table: VoteTable): Promise<VoteResult>;
/** A link that holds the experiment, and the target and feature columns of its tables. For a lesson, the students' link. */
export function link(experiment: Experiment | Lesson | string, options?: LinkOptions): Promise<string>;
/** The self-contained HTML report that the page saves. */
export function report(experiment: Experiment | string, options?: ReportOptions): Promise<string>;

/** The expected answers of a lesson for one student, or else on the author's rows. */
export function key(lesson: Lesson, options?: { student?: string }): Promise<AnswerKey>;
/** Grades submissions, keyed by file name or listed. Each is an object, a link, or the text or bytes of a file or zip. */
export function grade(
  lesson: Lesson,
  submissions: Readonly<Record<string, SubmissionInput>> | readonly SubmissionInput[],
): Promise<Grades>;

/** Every function rejects with this error on invalid input. The message names the cause. */
export class InputError extends Error {}

/** null, undefined and NaN are missing. A column is numeric if all of its other cells are numbers. */
export type Cell = string | number | boolean | null | undefined;
export type Row = Readonly<Record<string, Cell>>;
/** The text or bytes of a CSV, ARFF, Orange, JSON or .xlsx file, or one object for each row. */
export type Table = string | Uint8Array | readonly Row[];
/** Keyed by the names in `data.file`, `data.test_file` and `data.validation_file`. */
export type Tables = Readonly<Record<string, Table>>;

export interface RunOptions {
  tables?: Tables;
  /** Adds predictions, trees, candidate splits and boosting rounds. */
  full?: boolean;
  /** Adds SHAP values and partial dependence. */
  explain?: boolean;
}

export type SklearnOptions = Omit<ReportOptions, "page">;

export interface SklearnFiles {
  script: string;
  /** Empty unless the table is large. Save it beside NAME.py as NAME.rows.csv. */
  csv: string;
}

export interface LinkOptions {
  tables?: Tables;
  /** The URL of your copy of the page. The default is that of `coppice serve`. */
  page?: string;
  /** Also includes the columns that the model does not use. */
  allColumns?: boolean;
}

export interface ReportOptions extends Omit<LinkOptions, "allColumns"> {
  /** A language code, such as "en" (the default) or "zh". */
  language?: string;
}

/** Omitted options are detected from the file. */
export interface InspectOptions {
  /** A second table, matched to the first one's columns. */
  test?: Table;
  /** Adds every value. */
  full?: boolean;
  encoding?: string;
  separator?: string;
  header?: boolean;
  missing?: string[];
  decimalComma?: boolean;
  dateOrder?: DateOrder;
  transpose?: boolean;
  sheet?: string;
  testSheet?: string;
}

export type DateOrder = "dmy" | "mdy" | "ymd";

/** Omitted options are detected from the file. */
export interface Reading {
  encoding?: string;
  separator?: string;
  header?: boolean;
  missing?: readonly Label[];
  decimal?: "point" | "comma";
  sheet?: string;
  date_order?: DateOrder;
  transpose?: boolean;
}

export type Task = "classification" | "regression";
export type Label = string | number;

/** See docs/preparation.md. */
export type PreparationStep =
  | { type: "drop_rows"; formula: string }
  | { type: "drop_missing" | "log"; columns: readonly string[] }
  | { type: "cut"; columns: readonly string[]; at?: number; levels?: readonly [Label, Label]; name?: string }
  | { type: "formula"; name: string; formula: string }
  | { type: "fill"; columns: readonly string[]; with?: "mode" | "median" | "mean" }
  | { type: "rename_levels"; columns: readonly string[]; levels: readonly Label[]; name: Label }
  | { type: "order_levels"; columns: readonly string[]; levels: readonly Label[] };

export interface Experiment {
  version?: 1;
  seed?: number;
  /** Scores another vote among the members of `model`. `weights` alternates indices and weights. */
  vote?: Omit<Model, "type"> & { type?: "voting" | "stacking"; off?: readonly number[] };
  data: {
    file?: string;
    sample?: string;
    size?: number;
    noise?: number;
    label_noise?: number;
    test_file?: string;
    validation_file?: string;
    reading?: Reading;
    /** Overrides `reading` for the test file. */
    test_reading?: Reading;
    steps?: readonly PreparationStep[];
    target?: string;
    task?: Task;
    features?: readonly string[];
    categorical?: readonly string[];
    classes?: readonly Label[];
    positive_class?: Label;
  };
  split?: {
    test?: number;
    validation?: number;
    test_rows?: readonly number[];
    validation_rows?: readonly number[];
  };
  model: Model;
}

/** See docs/evaluation.md. */
export interface Comparison extends Omit<Experiment, "model" | "vote"> {
  models: readonly Model[];
  metric?: MetricName;
  folds?: number | "loo";
  repeats?: number;
  /** Up to two settings, of the data or of `models[swept]`. */
  sweep?: readonly { setting: string; values: readonly unknown[]; of_base?: boolean }[];
  swept?: number;
}

export type ModelType =
  | "id3"
  | "c45"
  | "j48"
  | "cart"
  | "bagging"
  | "random_forest"
  | "extra_trees"
  | "decorate"
  | "adaboost"
  | "gradient_boosting"
  | "xgboost"
  | "voting"
  | "stacking"
  | "naive_bayes"
  | "knn"
  | "logistic"
  | "linear"
  | "mlp";

export interface Model {
  type: ModelType;
  base?: Model;
  members?: readonly Model[];
  weights?: readonly number[];
  seed_indices?: readonly number[];
  /** Settings kept for another `type`, which have no effect. */
  unused?: Omit<Model, "type">;
  meta?: Model;
  /** Settings such as `max_depth`, validated at run time. */
  [setting: string]: unknown;
}

/** A class, or a number in regression; null where the row was rejected. */
export type Prediction = string | number | null;

/** `accuracy` for classification or `mse` for regression; null if no row has a target. */
export interface Score {
  accuracy?: number | null;
  mse?: number | null;
}

export type OverallMetricName =
  | "accuracy"
  | "error"
  | "balanced_accuracy"
  | "macro_f1"
  | "kappa"
  | "mcc"
  | "log_loss"
  | "auc"
  | "average_precision"
  | "mse"
  | "rmse"
  | "mae"
  | "r2";
/** `precision`, `recall` and `f1` are those of the positive class. */
export type MetricName = OverallMetricName | "precision" | "recall" | "f1";
/** Has the metrics of the task; null where one is undefined. */
export type OverallMetrics = Partial<Record<OverallMetricName, number | null>>;

/** The lists are in the order of `classes`, and the rows of `confusion` are the true classes. */
export interface Metrics extends OverallMetrics {
  baseline: number | null;
  confusion?: number[][];
  precision?: number[];
  recall?: (number | null)[];
  f1?: (number | null)[];
  support?: number[];
}

export interface Part extends Score {
  rows: number;
  /** In `test` only: how many rows equal a training row. */
  duplicate_rows?: number;
  /** Absent if no row has a target. */
  metrics?: Metrics;
  /** With `explain`: for each row, a SHAP value per feature. */
  contributions?: number[][];
  row_numbers?: number[];
  identifiers?: string[];
  predictions?: Prediction[];
  /** For each row, in the order of `classes`. */
  probabilities?: number[][];
}

export interface TreeNode {
  prediction: Prediction;
  weight: number;
  impurity: number;
  branch?: string | string[];
  feature?: string;
  threshold?: number | null;
  missing_child?: number;
  candidates?: Record<
    string,
    {
      gain: number;
      threshold?: number | null;
      /** The branches' weighted mean impurity. Absent for XGBoost, and if the feature has missing values. */
      impurity_after?: number;
      gain_ratio?: number;
      split_information?: number;
      /** For a numeric feature in `j48`: the number of thresholds tried. */
      threshold_count?: number;
      /** log₂(`threshold_count`) ÷ the node's weight, which `gain` already has subtracted. */
      correction?: number;
    }
  >;
  children?: TreeNode[];
  equation?: { intercept: number; coefficients: Record<string, number> };
  chi_square?: { statistic: number; degrees_of_freedom: number; p: number };
  validation?: { rows: number; errors_as_leaf: number; errors_as_split: number };
  by_hand?: true;
  pruned?: true;
  /** Subtree raising changed this node, so `candidates` has only its split. */
  redistributed?: true;
}

export interface Round {
  tree?: TreeNode;
  trees?: TreeNode[];
  train_loss: number | null;
  error?: number;
  alpha?: number | null;
  z?: number | null;
  weights?: number[];
}

export interface Pruning {
  grown_leaves: number;
  alpha?: number;
  trials: {
    node: number;
    leaves: number;
    as_subtree: number;
    as_leaf: number;
    cut: boolean;
    /** In `j48`, a collapse: `as_subtree` and `as_leaf` are training errors. */
    collapsed?: true;
    /** In `j48`, the estimate for the heaviest child given all the node's rows. */
    as_raised?: number;
    raised?: boolean;
  }[];
}

export interface PathPoint {
  alpha: number;
  leaves: number;
  train_error: number;
  cv_error?: number;
  validation_error?: number;
  standard_error?: number | null;
}

/** `importance` and the fields after it need `full`, and depend on the model. */
export interface RunResult {
  task: Task;
  target: string;
  classes: string[];
  positive_class?: string;
  features: string[];
  notices: string[];
  timing: { fit_ms: number; predict_ms: number; explain_ms?: number };
  train: Part;
  validation?: Part;
  test?: Part;
  /** These three need `explain`. A row's `contributions` and `expected_value` sum to the explained output. */
  expected_value?: number;
  explained_output?: "value" | "probability" | "log_odds" | "score";
  partial_dependence?: Record<string, { grid: Label[]; values: number[] }>;
  importance?: Record<string, number>;
  tree?: TreeNode;
  leaves?: number;
  depth?: number;
  pruning?: Pruning;
  pruning_path?: PathPoint[];
  oob?: Score & { share: number; rows: number };
  rounds?: Round[];
  validation_losses?: number[];
  stopped?: string | null;
  members?: number;
}

/** `score` and `cv` are in the comparison's `metric`. */
export interface ComparedScores
  extends Partial<
    Record<"train" | "validation" | "test", Score & { score: number | null; metrics: OverallMetrics }>
  > {
  cv: { scores: (number | null)[]; mean: number | null; std: number | null };
}

export interface ComparisonResult
  extends Pick<RunResult, "task" | "target" | "classes" | "positive_class" | "features" | "notices"> {
  metric: MetricName;
  folds: number;
  repeats: number;
  models: (ComparedScores & { name: string })[];
  baseline: ComparedScores;
  /** `difference` is the first model's mean score minus the second's. */
  pairs: {
    models: [number, number];
    difference: number | null;
    t: number | null;
    p: number | null;
    mcnemar_p?: number | null;
  }[];
  sweep: (ComparedScores & { values: unknown[] })[];
}

export interface Column {
  name: string;
  type: "numeric" | "categorical";
  missing: number;
  identifier: boolean;
  /** How the numbers are shown, such as "date" or "#%". */
  format?: string;
  levels: string[];
  values?: (string | number | null)[];
}

export interface Inspection {
  rows: number;
  header: boolean;
  reading: {
    format: "text" | "arff" | "xlsx" | "orange" | "json";
    encoding: string | null;
    separator: string | null;
    sheet: string | null;
    sheets: string[];
    decimal_comma: boolean;
    missing: string[];
    date_order?: DateOrder;
    transpose?: true;
  };
  notices: string[];
  columns: Column[];
  test?: Omit<Inspection, "test">;
}

export type Voter = { weight?: number } & (
  | { labels: readonly Label[] }
  | { probabilities: readonly (readonly number[])[] }
  | { values: readonly number[] }
);

export interface VoteTable {
  classes?: readonly string[];
  truth?: readonly Label[];
  threshold?: number;
  veto_class?: Label;
  members: readonly Voter[];
}

export interface VoteResult {
  classes: string[];
  /** Keyed by the name of the combination method; see docs/voting.md. */
  rules: Record<string, Score & { predictions: Prediction[]; probabilities?: number[][] }>;
  /** null where a measure is undefined. */
  diversity: Record<string, number | null>;
}

/** One string, or one per language code. */
export type LessonText = string | Readonly<Record<string, string>>;

/** docs/lessons.md says what each key means. */
export interface Lesson {
  version?: 1;
  id: string;
  title?: LessonText;
  about?: LessonText;
  mode?: "practice" | "graded" | "slides";
  variant?: { rows?: number };
  for_students?: boolean;
  tables?: Readonly<Record<string, readonly object[]>>;
  steps: readonly {
    title?: LessonText;
    text?: LessonText;
    state?: Experiment & { page?: object };
    show?: { cards?: readonly string[]; controls?: readonly string[] };
    question?: LessonQuestion;
  }[];
}

export interface LessonQuestion {
  id?: string;
  text?: LessonText;
  points?: number;
  answer_path?: string;
  answer?: number;
  within?: number;
  choices?: readonly LessonText[];
  free_text?: boolean;
  kind?: "number" | "feature" | "prediction";
  mask?: boolean;
  because?: LessonText;
  hint?: LessonText;
}

export interface Submission {
  version?: 1;
  lesson: string;
  student: { id: string; name?: string };
  answers: Readonly<Record<string, string | number | null>>;
  states?: Readonly<Record<string, object>>;
}

export type SubmissionInput = Submission | string | Uint8Array;

export interface AnswerKey {
  /** By question id; null for a written answer. */
  answers: Record<string, number | string | null>;
  /** Every right answer, for the questions that have several. */
  ties: Record<string, number[] | string[]>;
}

export interface Grades {
  students: {
    id: string;
    name: string;
    file: string;
    total: number;
    points: Record<string, number>;
    /** The ids of the answers that count 0 until a teacher has read them. */
    to_read: string[];
  }[];
  errors: { file: string; message: string }[];
  /** The gradebook, for Excel. */
  csv: string;
}
