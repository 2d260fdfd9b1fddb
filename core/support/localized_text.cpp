#include "support/localized_text.h"

#include <algorithm>
#include <unordered_map>

#include "support/json.h"
#include "support/strings.h"
#include "support/text_mask.h"

namespace coppice {
namespace {

using Catalog = std::unordered_map<std::string, std::string>;

struct CatalogPair {
  Catalog messages;
  Catalog page_messages;
};

bool uses_page_wording = false;
Glossary active_glossary;

CatalogPair& get_catalogs(Language language) {
  static std::vector<CatalogPair> catalogs(get_languages().size());
  return catalogs[static_cast<std::size_t>(language)];
}

const std::string* find_template(const std::string& key, Language language) {
  const auto& [messages, page_messages] = get_catalogs(language);
  if (const auto entry = page_messages.find(key); uses_page_wording && entry != page_messages.end())
    return &entry->second;
  const auto entry = messages.find(key);
  return entry != messages.end() ? &entry->second : nullptr;
}

void append_run(std::string_view text, bool emphasis, std::vector<TextRun>& out) {
  if (text.empty()) return;
  if (out.empty() || out.back().emphasis != emphasis) out.push_back({.emphasis = emphasis});
  out.back().text += text;
}

}  // namespace

void provide_catalog(Language language, std::string_view json) {
  constexpr std::string_view kPagePrefix = "on_page.";
  auto& [messages, page_messages] = get_catalogs(language);
  const Json entries = Json::parse(json);
  for (const auto& [key, entry] : entries.items()) {
    (key.starts_with(kPagePrefix) ? page_messages[key.substr(kPagePrefix.size())] : messages[key]) =
        entry.get<std::string>();
  }
}

void set_page_wording(bool is_enabled) { uses_page_wording = is_enabled; }

std::string Glossary::translate(const std::string& name, Language language) const {
  const auto match = std::ranges::find(names, name);
  if (match == names.end()) return name;
  const std::vector<std::string> translated_names = split_string(translations.translate(language), {","});
  return translated_names.size() == names.size() ? translated_names[match - names.begin()] : name;
}

void set_glossary(const Glossary& glossary) { active_glossary = glossary; }

struct LocalizedText::Node {
  std::string content;
  std::vector<LocalizedText> arguments;
  bool is_key = false;
};

LocalizedText LocalizedText::from_node(Node node) {
  LocalizedText text;
  if (!node.content.empty() || !node.arguments.empty())
    text.node_ = std::make_shared<const Node>(std::move(node));
  return text;
}

const LocalizedText::Node& LocalizedText::get_node() const {
  static const Node empty_node;
  return node_ ? *node_ : empty_node;
}

LocalizedText::LocalizedText(std::string literal) : LocalizedText(from_node({std::move(literal)})) {}
LocalizedText::LocalizedText(std::string_view literal) : LocalizedText(std::string(literal)) {}
LocalizedText::LocalizedText(const char* literal) : LocalizedText(std::string(literal)) {}

LocalizedText operator""_t(const char* key, std::size_t size) {
  return LocalizedText::from_node({{key, size}, {}, true});
}

LocalizedText LocalizedText::join(const std::vector<LocalizedText>& parts, const LocalizedText& separator) {
  Node joined;
  for (const LocalizedText& part : parts) {
    if (!joined.arguments.empty()) joined.arguments.push_back(separator);
    joined.arguments.push_back(part);
  }
  return from_node(std::move(joined));
}

LocalizedText LocalizedText::bind_arguments(std::initializer_list<LocalizedText> arguments) const {
  return from_node({get_node().content, arguments, get_node().is_key});
}

bool LocalizedText::contains(const LocalizedText& part) const {
  const auto contains_other = [](const LocalizedText& text, const LocalizedText& other) {
    return text.contains(other);
  };
  const Node& node = get_node();
  return (node.content == part.get_node().content &&
          std::ranges::equal(node.arguments, part.get_node().arguments, contains_other)) ||
         std::ranges::any_of(node.arguments,
                             [&](const LocalizedText& other) { return other.contains(part); });
}

LocalizedText LocalizedText::apply_mask() const {
  if (!is_text_mask_active()) return *this;
  Node node = get_node();
  if (!node.is_key) node.content = apply_text_mask(node.content);
  for (LocalizedText& argument : node.arguments) argument = argument.apply_mask();
  return from_node(std::move(node));
}

void LocalizedText::save(ByteWriter& out) const {
  out(get_node().content, get_node().is_key, get_node().arguments.size());
  for (const LocalizedText& argument : get_node().arguments) argument.save(out);
}

LocalizedText LocalizedText::load(ByteReader& in) {
  Node node;
  in(node.content, node.is_key);
  node.arguments.resize(in.read_value<std::size_t>());
  for (LocalizedText& argument : node.arguments) argument = load(in);
  return from_node(std::move(node));
}

std::string LocalizedText::translate(Language language) const {
  std::string result;
  for (const TextRun& run : translate_to_runs(language)) result += run.text;
  return result;
}

std::vector<TextRun> LocalizedText::translate_to_runs(Language language) const {
  std::vector<TextRun> out;
  append_runs(language, false, out);
  return out;
}

void LocalizedText::append_runs(Language language, bool emphasis, std::vector<TextRun>& out) const {
  const auto& [content, arguments, is_key] = get_node();
  const std::string* message = is_key ? find_template(content, language) : nullptr;
  if (message == nullptr) {
    append_run(active_glossary.translate(is_key ? content : apply_text_mask(content), language), emphasis,
               out);
    for (const LocalizedText& part : arguments) part.append_runs(language, emphasis, out);
    return;
  }
  std::string_view remaining = *message;
  bool in_emphasis = false;
  while (true) {
    const std::size_t markup_index = remaining.find_first_of("*{");
    append_run(remaining.substr(0, markup_index), emphasis || in_emphasis, out);
    if (markup_index == std::string_view::npos) return;
    if (remaining[markup_index] == '*') {
      in_emphasis = !in_emphasis;
      remaining.remove_prefix(markup_index + 1);
      continue;
    }
    const std::size_t close_index = remaining.find('}', markup_index);
    const std::string_view placeholder = remaining.substr(markup_index + 1, close_index - markup_index - 1);
    remaining.remove_prefix(close_index + 1);
    const auto index = static_cast<std::size_t>(placeholder[0] - '0');
    if (index >= arguments.size()) continue;
    const LocalizedText& argument = arguments[index];
    if (placeholder.size() == 1) {
      argument.append_runs(language, emphasis || in_emphasis, out);
    } else {
      const std::size_t bar_index = placeholder.rfind('|');
      const bool is_singular = argument.get_node().content == "1";
      append_run(is_singular ? placeholder.substr(2, bar_index - 2) : placeholder.substr(bar_index + 1),
                 emphasis || in_emphasis, out);
    }
  }
}

}  // namespace coppice
