# Times rpart or ranger on one case. Usage: Rscript peers.R LIBRARY MODEL DIRECTORY

arguments <- commandArgs(trailingOnly = TRUE)
peer <- arguments[1]
is_extra_trees <- arguments[2] == "extra"
invisible(loadNamespace(peer))

read_split <- function(split) read.csv(file.path(arguments[3], paste0(split, ".csv")), na.strings = "")
train <- read_split("train")
rows <- rbind(train, read_split("test"))
rows[] <- lapply(rows, function(column) if (is.character(column)) factor(column) else column)
train_indices <- seq_len(nrow(train))
train <- rows[train_indices, ]
is_classification <- is.factor(rows$y)
features <- setdiff(names(rows), "y")

# As in timing.ts. R's CPU time has millisecond resolution, so short runs use wall time.
measure_minimum <- function(callback) {
  best <- Inf
  elapsed <- 0
  for (run in 1:200) {
    cpu_start <- proc.time()
    wall_time <- Sys.time()
    result <- callback()
    wall_time <- as.numeric(Sys.time() - wall_time, units = "secs")
    seconds <- if (wall_time < 0.05) wall_time else sum((proc.time() - cpu_start)[1:2])
    best <- min(best, seconds)
    elapsed <- elapsed + seconds
    if (elapsed > 1.5) break
  }
  list(milliseconds = best * 1000, result = result)
}

if (peer == "rpart") {
  full_tree <- rpart::rpart.control(minsplit = 2, minbucket = 1, cp = 0, xval = 0, maxcompete = 0, maxsurrogate = 0)
  fit <- measure_minimum(function() rpart::rpart(y ~ ., train, control = full_tree))
  predictions <- measure_minimum(function() predict(fit$result, rows, type = if (is_classification) "class" else "vector"))
} else {
  fit <- measure_minimum(function() {
    ranger::ranger(
      x = train[features], y = train$y, num.trees = 100, num.threads = 1, seed = 1,
      mtry = max(1, floor(if (is_classification) sqrt(length(features)) else length(features) / 3)),
      min.node.size = 1, oob.error = FALSE, verbose = FALSE, respect.unordered.factors = "order",
      splitrule = if (is_extra_trees) "extratrees", replace = !is_extra_trees, sample.fraction = 1
    )
  })
  predictions <- measure_minimum(function() predict(fit$result, rows[features], num.threads = 1, verbose = FALSE)$predictions)
}

test_predictions <- predictions$result[-train_indices]
targets <- rows$y[-train_indices]
score <- if (is_classification) mean(test_predictions == targets) else mean((test_predictions - targets)^2)
cat(sprintf('{"fit": %f, "predict": %f, "score": %f}\n', fit$milliseconds, predictions$milliseconds, score))
