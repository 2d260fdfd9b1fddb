#include "bindings/worker_job.h"

#include <emscripten/bind.h>

namespace coppice {
namespace {

emscripten::val make_memory_view(const std::string& bytes) {
  return emscripten::val(
      emscripten::typed_memory_view(bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data())));
}

// A worker holds one job at a time.
std::unique_ptr<JobExecutor> current_executor;

void load_job(const JsInputBytes& serialized_job) {
  current_executor.reset();
  current_executor = deserialize_job(copy_from_js(serialized_job));
}

JsBytes run_job_tasks(std::size_t first_index, std::size_t count) {
  return copy_to_js(current_executor->run_tasks(first_index, count));
}

}  // namespace

JsBytes copy_to_js(const std::string& bytes) {
  return JsBytes(make_memory_view(bytes).call<emscripten::val>("slice"));
}

std::string copy_from_js(const emscripten::val& bytes) {
  std::string copy(bytes["length"].as<std::size_t>(), '\0');
  make_memory_view(copy).call<void>("set", bytes);
  return copy;
}

JsJobSpec job_spec_to_js(const Job& job) {
  return {copy_to_js(job.serialize()), job.get_completed_count(), job.get_task_count(),
          job.has_independent_tasks()};
}

EMSCRIPTEN_BINDINGS(worker_job) {
  emscripten::register_type<JsBytes>("Uint8Array<ArrayBuffer>");
  emscripten::register_type<JsInputBytes>("Uint8Array<ArrayBufferLike>");
  emscripten::value_object<JsJobSpec>("JobSpec")
      .field("serializedJob", &JsJobSpec::serialized_job)
      .field("firstIndex", &JsJobSpec::first_index)
      .field("taskCount", &JsJobSpec::task_count)
      .field("hasIndependentTasks", &JsJobSpec::has_independent_tasks);
  emscripten::function("loadJob(serializedJob)", &load_job);
  emscripten::function("runJobTasks(firstIndex, count)", &run_job_tasks);
}

}  // namespace coppice
