// Every user-visible message is a LocalizedText: a key into assets/translations plus its arguments. It is
// translated only when displayed, so stored errors and notices follow a language change.
//
// In a template, {0} is an argument, {0|row|rows} selects the singular if that argument is 1, and
// *asterisks* mark emphasis. Arguments are never parsed as templates, so user-supplied text is literal.
#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/bytes.h"
#include "support/language.h"

namespace coppice {

struct TextRun {
  std::string text;
  bool emphasis = false;
};

// Immutable, so copies share their nodes. Most members are defined out of line to limit code size at the
// many call sites.
class LocalizedText {
 public:
  LocalizedText() = default;
  LocalizedText(std::string literal);
  LocalizedText(std::string_view literal);
  LocalizedText(const char* literal);
  template <std::integral Count>
  LocalizedText(Count count) : LocalizedText(std::to_string(count)) {}

  // Concatenates `parts` with `separator` between them.
  static LocalizedText join(const std::vector<LocalizedText>& parts, const LocalizedText& separator);

  // Returns this key with `arguments` bound to its placeholders.
  template <class... Arguments>
  LocalizedText operator()(const Arguments&... arguments) const {
    return bind_arguments({LocalizedText(arguments)...});
  }

  [[nodiscard]] bool empty() const { return node_ == nullptr; }
  // Whether `part` is this text or one of its arguments, at any depth.
  [[nodiscard]] bool contains(const LocalizedText& part) const;
  [[nodiscard]] std::string translate(Language language) const;
  [[nodiscard]] std::string to_english() const { return translate(Language::English); }
  [[nodiscard]] std::vector<TextRun> translate_to_runs(Language language) const;

  // Returns the text as the active TextMask shows it, for translation after the mask has ended.
  [[nodiscard]] LocalizedText apply_mask() const;

  void save(ByteWriter& out) const;
  static LocalizedText load(ByteReader& in);

 private:
  struct Node;
  friend LocalizedText operator""_t(const char* key, std::size_t size);

  static LocalizedText from_node(Node node);
  [[nodiscard]] const Node& get_node() const;
  [[nodiscard]] LocalizedText bind_arguments(std::initializer_list<LocalizedText> arguments) const;
  void append_runs(Language language, bool emphasis, std::vector<TextRun>& out) const;

  std::shared_ptr<const Node> node_;
};

// A test finds every use of this suffix and checks that every catalog has the key.
LocalizedText operator""_t(const char* key, std::size_t size);

// The catalogs are not in the module, so that a visit downloads only its own language. Without a catalog, a
// message translates to its key.
void provide_catalog(Language language, std::string_view json);

// While enabled, a catalog's "on_page.KEY" replaces its KEY. Those messages name the page's controls instead
// of an experiment file's keys.
void set_page_wording(bool is_enabled);

// The column and category names of a built-in dataset, which are otherwise literal text.
struct Glossary {
  std::span<const std::string_view> names;
  LocalizedText translations;  // separated by commas, in the order of `names`

  [[nodiscard]] std::string translate(const std::string& name, Language language) const;
};
// Literal text that equals one of the names is displayed as its translation.
void set_glossary(const Glossary& glossary);

}  // namespace coppice
