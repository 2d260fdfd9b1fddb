// The files of assets/lessons, in the order of the library. They are downloaded with the Lessons screen.
import tour from "../assets/lessons/01-tour.json" with { type: "json" };
import entropyAndGain from "../assets/lessons/02-entropy-and-gain.json" with { type: "json" };
import gainRatio from "../assets/lessons/03-gain-ratio.json" with { type: "json" };
import giniAndThresholds from "../assets/lessons/04-gini-and-thresholds.json" with { type: "json" };
import regressionTrees from "../assets/lessons/05-regression-trees.json" with { type: "json" };
import overfittingAndPruning from "../assets/lessons/06-overfitting-and-pruning.json" with { type: "json" };
import missingValues from "../assets/lessons/07-missing-values.json" with { type: "json" };
import bootstrap from "../assets/lessons/08-bootstrap.json" with { type: "json" };
import randomForests from "../assets/lessons/09-random-forests.json" with { type: "json" };
import adaboostByHand from "../assets/lessons/10-adaboost-by-hand.json" with { type: "json" };
import residualsToXgboost from "../assets/lessons/11-residuals-to-xgboost.json" with { type: "json" };
import votingAndStacking from "../assets/lessons/12-voting-and-stacking.json" with { type: "json" };
import diversityBiasVariance from "../assets/lessons/13-diversity-bias-variance.json" with { type: "json" };
import imbalanceAndCutoffs from "../assets/lessons/14-imbalance-and-cutoffs.json" with { type: "json" };
import assignmentSplits from "../assets/lessons/15-assignment-splits.json" with { type: "json" };
import assignmentPruning from "../assets/lessons/16-assignment-pruning.json" with { type: "json" };
import assignmentAdaboost from "../assets/lessons/17-assignment-adaboost.json" with { type: "json" };
import lectureTrees from "../assets/lessons/18-lecture-trees.json" with { type: "json" };
import lectureEnsembles from "../assets/lessons/19-lecture-ensembles.json" with { type: "json" };

export const BUNDLED_LESSONS: object[] = [
  tour,
  entropyAndGain,
  gainRatio,
  giniAndThresholds,
  regressionTrees,
  overfittingAndPruning,
  missingValues,
  bootstrap,
  randomForests,
  adaboostByHand,
  residualsToXgboost,
  votingAndStacking,
  diversityBiasVariance,
  imbalanceAndCutoffs,
  assignmentSplits,
  assignmentPruning,
  assignmentAdaboost,
  lectureTrees,
  lectureEnsembles,
];
