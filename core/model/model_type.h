// The enumerations that identify a model. No code may depend on the order of their enumerators, except to
// list them.
#pragma once

#include <cstdint>

namespace coppice {

// The models that a user can choose, in menu order. Each has a ModelDescriptor in experiment/model_table.cpp.
enum class ModelType : std::uint8_t {
  Id3,
  C45,
  Cart,
  J48,
  Bagging,
  RandomForest,
  ExtraTrees,
  AdaBoost,
  GradientBoosting,
  XgBoost,
  Decorate,
  NaiveBayes,
  Knn,
  Logistic,
  Linear,
  Mlp,
  Voting,
  Stacking,
};

// Determines the screen that displays a model, and the models that its selector offers.
enum class ModelFamily : std::uint8_t { Tree, Learner, Bagging, Boosting, Voting };

// How a model is fitted. Model types that differ only in their parameters share one, as ID3 and CART do. Each
// has an AlgorithmDescriptor in ensemble/algorithm_table.cpp.
enum class Algorithm : std::uint8_t {
  Tree,
  NaiveBayes,
  NearestNeighbors,
  Logistic,
  LeastSquares,
  Mlp,
  Bagging,
  AdaBoost,
  GradientBoosting,
  XgBoost,
  Decorate,
  Voting
};

// The subclass of Model that holds a fitted model. It replaces RTTI and prefixes a serialized model.
enum class ModelTag : std::uint8_t { Tree, Ensemble, NaiveBayes, NearestNeighbors, FeedForward };

}  // namespace coppice
