// Finds the first structural difference between two trees over the same features.
#pragma once

#include <optional>

#include "tree/tree.h"

namespace coppice {

// Corresponding nodes of two trees. One of them may be a leaf.
struct NodePair {
  NodeId a;
  NodeId b;
};

// Returns the first pair of nodes, in breadth-first order, whose splits differ. A multiway split equals a
// subset split if both partition the node's rows identically.
std::optional<NodePair> find_first_difference(const Tree& a, const Tree& b);

}  // namespace coppice
