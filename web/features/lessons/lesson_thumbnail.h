// A small picture of the model that a lesson trains: its plot or, on a table of categories, its tree.
#pragma once

#include "document/bundled_lessons.h"
#include "features/tree/tree_view_model.h"

namespace coppice {

class LessonThumbnail {
 public:
  // Trains the first step's model. Moons stands in for a table that would need a download.
  explicit LessonThumbnail(const Lesson& lesson);

  void add_to(Figure& figure, const Rect& rect) const;

 private:
  void train_model(const Document& document);

  std::shared_ptr<const PreparedData> data_;
  std::shared_ptr<const FeatureSlice> slice_;
  DecisionSurface surface_;
  std::unique_ptr<TreeViewModel> tree_;
};

}  // namespace coppice
