// What every view receives. It can read the App and its document, and change them only by emitting actions.
#pragma once

#include "app/app.h"
#include "document/actions/data_actions.h"
#include "document/actions/document_actions.h"
#include "document/actions/evaluation_actions.h"
#include "document/actions/model_actions.h"
#include "document/actions/playback_actions.h"
#include "document/actions/preparation_actions.h"
#include "document/actions/table_actions.h"
#include "document/actions/view_actions.h"
#include "features/common/setting_format.h"
#include "widgets/form.h"

namespace coppice {

// Returns `name` as a file name that every system accepts.
std::string remove_reserved_characters(std::string name);

struct ViewContext {
  Ui& ui;
  const App& app;
  const Host& host;
  FrameBudget& budget;
  ActionQueue& actions;
  const Document& document = app.get_document();
  const ViewState& view = document.view;
  const ScreenContent* content = nullptr;  // set by draw_page()

  // `action` is applied after this frame.
  void emit(Action action) const;
  // Emits the error of `status`, if any.
  void report_status(const Status& status) const;

  [[nodiscard]] bool is_open(Area area) const { return document.active_assignment.is_open(area); }
  [[nodiscard]] bool is_hidden(Area area) const { return document.active_assignment.is_hidden(area); }
  [[nodiscard]] Language get_language() const { return ui.get_text_layout().language; }
  [[nodiscard]] bool has_valid_data() const { return app.get_loaded_data().is_valid(); }
  [[nodiscard]] const std::shared_ptr<const Table>& get_table() const { return app.get_loaded_data().table; }
  [[nodiscard]] const std::shared_ptr<const Table>& get_prepared_table() const {
    return app.get_loaded_data().prepared_table;
  }
  [[nodiscard]] std::string get_target_name() const {
    return app.get_loaded_data().get_target_name(document.data);
  }
  [[nodiscard]] const Schema& get_schema() const { return app.get_data().schema; }
  // Returns a download file name: the table's title, unless hidden, and `suffix`, without reserved
  // characters.
  [[nodiscard]] std::string make_file_name(const LocalizedText& suffix) const;

  // Emits the card options with one `field` changed.
  template <class Value>
  void set_card_option(Value CardOptions::* field, std::type_identity_t<Value> value) const {
    CardOptions options = view.options;
    options.*field = value;
    emit(SetCardOptions{options});
  }
};

}  // namespace coppice
