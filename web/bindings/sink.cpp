#include "bindings/sink.h"

#include <emscripten/bind.h>

#include "support/terminal.h"

namespace coppice {

Sink sink_from_js(const emscripten::val& write) {
  return [write](std::string_view chunk) {
    write(emscripten::typed_memory_view(chunk.size(), reinterpret_cast<const std::uint8_t*>(chunk.data())));
  };
}

std::string status_to_js(const Status& status, Language language) {
  return status ? "" : escape_control_characters(status.error().translate(language));
}

EMSCRIPTEN_BINDINGS(sink) { emscripten::register_type<JsWrite>("(bytes: Uint8Array) => void"); }

}  // namespace coppice
