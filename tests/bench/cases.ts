// The benchmark cases: each model on each table, with the peer libraries that implement the model.

export interface Table {
  isRegression?: true;
  /** Not timed during tuning, so it shows whether speedups generalize. */
  isHoldout?: true;
  /** Coppice runs with `missing: "most_common"`, which is closest to the peers. The gaps tables use the default. */
  hasMissingValues?: true;
  /** Peers that cannot take, or would take minutes over, this table, as "library" or "library model". */
  excludedPeers?: string[];
}

const PEERS_WITHOUT_GAPS = [
  "onedal",
  "ydf",
  "ranger extra",
  "scikit-learn adaboost",
  "scikit-learn gradient",
];

/** tables.py makes them. */
export const TABLES: Record<string, Table> = {
  moons: {},
  cancer: {},
  digits: {},
  medium: {},
  // oneDAL's forests are several times as fast as these, which take minutes here.
  large: { excludedPeers: ["ydf", "ranger", "scikit-learn forest"] },
  regression: { isRegression: true },
  categories: { hasMissingValues: true, excludedPeers: ["ranger extra"] },
  diabetes: { isRegression: true },
  wide: {},
  tall: { excludedPeers: ["ydf"] },
  classes: {},
  "gaps-5": { excludedPeers: PEERS_WITHOUT_GAPS },
  "gaps-25": { excludedPeers: PEERS_WITHOUT_GAPS },
  small: { isHoldout: true },
  long: { isHoldout: true, excludedPeers: ["ydf"] },
  "six-classes": { isHoldout: true, excludedPeers: ["ydf"] },
  "small-regression": { isRegression: true, isHoldout: true },
  "gaps-15": { isHoldout: true, excludedPeers: PEERS_WITHOUT_GAPS },
};

export interface Model {
  getSettings(table: Table): object;
  peers: string[];
}

const getMissingSettings = (table: Table) => (table.hasMissingValues ? { missing: "most_common" } : {});

/** peers.py and peers.R give the peers the same settings. */
export const MODELS: Record<string, Model> = {
  cart: {
    getSettings: (table) => ({ type: "cart", ...getMissingSettings(table) }),
    peers: ["scikit-learn", "rpart"],
  },
  forest: {
    getSettings: (table) => ({ type: "random_forest", ...getMissingSettings(table) }),
    peers: ["scikit-learn", "ranger", "onedal", "ydf"],
  },
  extra: {
    getSettings: (table) => ({ type: "extra_trees", ...getMissingSettings(table) }),
    peers: ["scikit-learn", "ranger", "onedal"],
  },
  adaboost: {
    getSettings: (table) => ({
      type: "adaboost",
      size: 100,
      base: { type: "cart", max_depth: table.isRegression ? 3 : 1, ...getMissingSettings(table) },
    }),
    peers: ["scikit-learn"],
  },
  gradient: {
    getSettings: (table) => ({ type: "gradient_boosting", ...getMissingSettings(table) }),
    peers: ["scikit-learn"],
  },
  exact: { getSettings: () => ({ type: "xgboost", max_bins: 0 }), peers: ["xgboost"] },
  binned: { getSettings: () => ({ type: "xgboost" }), peers: ["xgboost", "lightgbm"] },
};
