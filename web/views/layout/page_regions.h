// The page regions around the card grid: top bar, banners, sidebar and step bar.
#pragma once

#include "views/layout/view_context.h"

namespace coppice {

// Each of these removes the space that it uses from one edge of `available_rect`.
void draw_top_bar(ViewContext& context, Rect& available_rect);
void draw_message_banner(ViewContext& context, Rect& available_rect);
// Draws the current lesson step or assignment instructions in at most `max_height_fraction` of the height.
void draw_instructions_panel(ViewContext& context, Rect& available_rect, float max_height_fraction);
// Draws training progress and the Cancel button on screens without a step bar.
void draw_progress_bar(ViewContext& context, Rect& available_rect);
void draw_step_bar(ViewContext& context, Rect& available_rect, const StepBarProps& steps,
                   const ScreenContent& content);

// Handles the keys that move the playhead.
void handle_playback_keys(ViewContext& context, std::size_t step_count);

void draw_simple_header(ViewContext& context, Rect& available_rect);
// Switches between the simple and the full view, and remembers the choice for new documents.
void select_simple_view(const ViewContext& context, bool is_simple);
// Returns whether the current lesson step's text emphasizes the title of one of `card`'s tabs.
bool is_named_by_lesson(const ViewContext& context, const CardSpec& card);

void draw_dataset_select(ViewContext& context, Form& form);
void draw_sidebar(ViewContext& context, Rect rect, const ScreenContent& content);
// Whether `layout` leaves the sidebar any control.
bool has_sidebar_controls(const StepLayout& layout);
// Draws the controls of the data whose IDs satisfy `is_shown`: "data.size", "data.noise", "data.label_noise"
// and "data.seed".
void draw_data_sliders(ViewContext& context, Form& form,
                       const std::function<bool(std::string_view)>& is_shown);
void draw_model_type_control(ViewContext& context, Form& form);
void draw_data_controls(ViewContext& context, Form& form);
void draw_model_controls(ViewContext& context, Form& form);
void draw_positive_class_select(ViewContext& context, Form& form);
void draw_evaluation_controls(ViewContext& context, Form& form);
void draw_evaluated_model_controls(ViewContext& context, Form& form);
void draw_compare_controls(ViewContext& context, Form& form);
// Draws the buttons that pin the displayed model and export it as a scikit-learn script.
void draw_model_actions(ViewContext& context, Form& form);

// On a narrow screen the sidebar replaces the card grid while this flag is true.
bool& get_sidebar_open_flag(ViewContext& context);

}  // namespace coppice
