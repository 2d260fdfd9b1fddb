#include "learners/kd_tree.h"

#include <bit>

#include "support/indices.h"
#include "support/numbers.h"

namespace coppice {
namespace {

// In high dimensions few leaves can be pruned from a search, so larger leaves are cheaper.
std::size_t get_max_leaf_size(std::size_t column_count) { return column_count <= 6 ? 24 : 200; }

// Returns early with a partial sum once that exceeds `limit`.
double compute_squared_distance(const double* a, const double* b, std::size_t column_count, double limit) {
  double total = 0;
  std::size_t index = 0;
  for (; index + 8 <= column_count && total <= limit; index += 8) {
    std::array<double, 2> sums{};
    for (std::size_t lane = 0; lane < 8; ++lane)
      sums[lane % 2] += (a[index + lane] - b[index + lane]) * (a[index + lane] - b[index + lane]);
    total += sums[0] + sums[1];
  }
  for (; index < column_count && total <= limit; ++index)
    total += (a[index] - b[index]) * (a[index] - b[index]);
  return total;
}

class NearestNeighborsModel final : public Learner {
 public:
  explicit NearestNeighborsModel(const Schema& schema)
      : Learner(schema.get_output_count()), is_regression(schema.is_regression()) {}
  explicit NearestNeighborsModel(ByteReader& in) : Learner(in.read_value<std::size_t>()) {
    in(is_regression, k, targets, counts, weights);
    kd_tree.load(in);
  }

  bool is_regression = false;
  std::uint32_t k = 0;
  std::vector<double> targets;
  std::vector<std::uint32_t> counts;
  std::vector<double> weights;
  KdTree kd_tree;

  [[nodiscard]] ModelTag get_tag() const override { return ModelTag::NearestNeighbors; }
  void serialize(ByteWriter& out) const override {
    out(get_output_count(), is_regression, k, targets, counts, weights);
    kd_tree.save(out);
  }

 private:
  // A row drawn twice counts as two neighbors. Votes are uniform unless boosting has weighted the rows.
  void predict_row(std::span<const double> row, std::span<double> out,
                   std::vector<double>& scratch) const override {
    std::ranges::fill(out, 0.0);
    double total = 0;
    std::uint32_t remaining_count = k;
    for (const auto [distance, neighbor_row] : kd_tree.find_nearest(row, k, scratch)) {
      const std::uint32_t copy_count = std::min(remaining_count, counts[neighbor_row]);
      // Boosting can reduce every neighbor's weight to zero.
      const double vote_weight = std::max(weights[neighbor_row] / counts[neighbor_row], 1e-300) * copy_count;
      is_regression ? out[0] += vote_weight * targets[neighbor_row]
                    : out[static_cast<std::size_t>(targets[neighbor_row])] += vote_weight;
      total += vote_weight;
      remaining_count -= copy_count;
    }
    for (double& output : out) output /= total;
  }
};

}  // namespace

struct KdTree::Search {
  const KdTree& tree;
  std::size_t neighbor_count;
  const double* query;
  double* axis_distances;  // per column, from `query` to the current subtree's bounds
  std::vector<std::int16_t> quantized_query = tree.quantized_.quantize_query(query);
  std::int32_t quantized_bound = INT32_MAX;
  std::vector<Neighbor> neighbors;  // max-heap by distance

  [[nodiscard]] double get_search_bound() const {
    return neighbors.size() < neighbor_count ? kInfinity : neighbors.front().squared_distance;
  }

  void evaluate_point(std::size_t index) {
    const std::size_t column_count = tree.encoder_.get_column_count();
    const Neighbor candidate{compute_squared_distance(query, tree.values_.data() + index * column_count,
                                                      column_count, get_search_bound()),
                             tree.rows_[index]};
    if (neighbors.size() == neighbor_count) {
      if (!(candidate < neighbors.front())) return;
      std::ranges::pop_heap(neighbors, std::less{});
      neighbors.pop_back();
    }
    neighbors.push_back(candidate);
    std::ranges::push_heap(neighbors, std::less{});
    quantized_bound = tree.quantized_.compute_distance_bound(get_search_bound());
  }

  void scan_leaf(std::size_t first, std::size_t size) {
    constexpr std::size_t kPointsPerBlock = QuantizedPoints::kPointsPerBlock;
    const std::size_t end = (first + size + kPointsPerBlock - 1) / kPointsPerBlock;
    for (std::size_t block = first / kPointsPerBlock; block < end; ++block) {
      auto [next_block, candidate_mask] =
          tree.quantized_.find_next_candidates(quantized_query.data(), quantized_bound, block, end);
      for (block = next_block; candidate_mask != 0; candidate_mask &= candidate_mask - 1) {
        const std::size_t index = block * kPointsPerBlock + std::countr_zero(candidate_mask);
        if (index >= first && index < first + size) evaluate_point(index);
      }
    }
  }

  // `min_distance` is a lower bound on the squared distance to any point in the range. The recursion depth is
  // logarithmic.
  void search_subtree(std::size_t first, std::size_t size, double min_distance) {
    if (size <= get_max_leaf_size(tree.encoder_.get_column_count()) || tree.encoder_.get_column_count() == 0)
      return scan_leaf(first, size);
    const std::size_t half = size / 2;
    const auto [threshold, column] = tree.split_planes_[first + half];
    const double axis_distance = query[column] - threshold;
    axis_distance < 0 ? search_subtree(first, half, min_distance)
                      : search_subtree(first + half, size - half, min_distance);
    const double previous_axis_distance = axis_distances[column];
    const double far_min_distance =
        min_distance - previous_axis_distance * previous_axis_distance + axis_distance * axis_distance;
    if (far_min_distance > get_search_bound() * (1 + 1e-9)) return;
    axis_distances[column] = axis_distance;
    axis_distance < 0 ? search_subtree(first + half, size - half, far_min_distance)
                      : search_subtree(first, half, far_min_distance);
    axis_distances[column] = previous_axis_distance;
  }
};

KdTree::KdTree(const DesignMatrix& matrix) : encoder_(matrix.encoder), split_planes_(matrix.size()) {
  std::vector<std::uint32_t> indices = make_index_range(matrix.size());
  if (encoder_.get_column_count() > 0) build_subtree(matrix, indices, 0);
  values_.reserve(matrix.values.size());
  for (const std::uint32_t index : indices) {
    values_.insert(values_.end(), matrix.get_row(index), matrix.get_row(index + 1));
    rows_.push_back(matrix.row_indices[index]);
  }
  quantized_ = {values_, encoder_.get_column_count()};
}

void KdTree::build_subtree(const DesignMatrix& matrix, std::span<std::uint32_t> indices, std::size_t first) {
  constexpr std::size_t kVarianceSampleSize = 32;
  if (indices.size() <= get_max_leaf_size(encoder_.get_column_count())) return;
  std::pair<double, std::uint32_t> max_variance_column{-1, 0};
  for (std::uint32_t column = 0; column < encoder_.get_column_count(); ++column) {
    Moments moments;
    for (std::size_t index = 0; index < indices.size(); index += 1 + indices.size() / kVarianceSampleSize)
      moments.add(matrix.get_row(indices[index])[column], 1);
    max_variance_column = std::max(max_variance_column, {moments.get_variance(), column});
  }
  const auto get_coordinate = [&](std::uint32_t index) {
    return matrix.get_row(index)[max_variance_column.second];
  };
  const std::size_t half = indices.size() / 2;
  std::ranges::nth_element(indices, indices.begin() + half, {}, get_coordinate);
  split_planes_[first + half] = {get_coordinate(indices[half]), max_variance_column.second};
  build_subtree(matrix, indices.first(half), first);
  build_subtree(matrix, indices.subspan(half), first + half);
}

std::vector<KdTree::Neighbor> KdTree::find_nearest(std::span<const double> row, std::size_t neighbor_count,
                                                   std::vector<double>& scratch) const {
  scratch.assign(2 * encoder_.get_column_count(), 0.0);
  encoder_.encode(row, scratch.data());
  Search search{*this, neighbor_count, scratch.data(), scratch.data() + encoder_.get_column_count()};
  search.search_subtree(0, rows_.size(), 0);
  std::ranges::sort_heap(search.neighbors, std::less{});
  return std::move(search.neighbors);
}

void KdTree::save(ByteWriter& out) const {
  encoder_.save(out);
  out(values_, rows_, split_planes_);
}

void KdTree::load(ByteReader& in) {
  encoder_.load(in);
  in(values_, rows_, split_planes_);
  quantized_ = {values_, encoder_.get_column_count()};
}

FitResult fit_nearest_neighbors(const LearnerFitInput& fit_input) {
  Result<DesignMatrix> matrix = DesignMatrix::from_sample(fit_input.schema, fit_input.rows, fit_input.sample);
  COPPICE_TRY(matrix);
  auto model = std::make_shared<NearestNeighborsModel>(fit_input.schema);
  model->k = fit_input.params.k;
  model->targets = fit_input.rows.targets;
  model->counts = fit_input.sample.counts;
  model->weights = fit_input.sample.weights;
  model->kd_tree = KdTree(*matrix);
  return model;
}

std::shared_ptr<const Model> load_nearest_neighbors(ByteReader& in) {
  return std::make_shared<NearestNeighborsModel>(in);
}

}  // namespace coppice
