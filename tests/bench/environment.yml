# The native peers that ./dev bench installs into .tools/bench/env.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.14
  - scikit-learn=1.9
  - py-xgboost=3.4=cpu*
  - lightgbm=4.7=cpu*
  - r-ranger=0.18
  - r-rpart=4.1
