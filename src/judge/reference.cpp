#include "judge/reference.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <set>

#include "device/cpu.hpp"
#include "suite/space.hpp"

namespace kb {
namespace {

// A short --timeout-per-operator is not meant for the libraries that a golden imports.
constexpr double least_load_seconds = 30;

struct FunctionFacts {
  const char* name;
  const char* subject;
  const char* phase;
};

// In the order of Function.
constexpr auto function_facts = std::to_array<FunctionFacts>({
    {"golden", "the golden", "references"},
    {"oracle", "the oracle", "references"},
    {"bench", "the native golden", "references"},
    {"get_input", "get_input", "hooks"},
    {"get_output", "get_output", "hooks"},
    {"validate_outputs", "validate_outputs", "hooks"},
    {"trace", "the traced golden", "anchors"},
    {"matmul_rates", "the measurement of peaks", "anchors"},
    {"check", "the checker", "comparing"},
});

/// What a golden might read: not the files that only describe the task.
bool may_feed_golden(const fs::path& name) {
  return name.stem() != "cases" && name != "proto.yaml" && name != space_file_name &&
         name.extension() != ".md";
}

}  // namespace

std::vector<fs::path> task_files(const fs::path& directory, bool (*wanted)(const fs::path&)) {
  std::vector<fs::path> files;
  std::error_code unreadable;
  if (fs::is_regular_file(directory, unreadable) && access(directory.c_str(), R_OK) == 0) {
    return {directory};
  }
  for (const auto& item : fs::directory_iterator(directory, unreadable)) {
    const fs::path name = item.path().filename();
    if (item.is_regular_file(unreadable) && !name.native().starts_with('.') && wanted(name) &&
        access(item.path().c_str(), R_OK) == 0) {
      files.push_back(item);
    }
  }
  std::ranges::sort(files);
  return files;
}

std::vector<fs::path> golden_files(const fs::path& directory, const Settings& settings) {
  std::set<fs::path> below;
  std::error_code unreadable;
  for (const auto& item : fs::directory_iterator(directory, unreadable)) {
    const std::string name = item.path().filename();
    const auto is_this = [&](const fs::path& it) { return fs::equivalent(item, it, unreadable); };
    if (fs::is_directory(item.symlink_status()) && !name.starts_with('.') &&
        name != "__pycache__" && std::ranges::count(settings.bench.submission_paths, name) == 0 &&
        std::ranges::none_of(
            std::vector{settings.reports_dir, settings.cache_dir, settings.source_dir}, is_this)) {
      below.insert(item);
    }
  }
  std::vector<fs::path> files = task_files(directory, may_feed_golden);
  for (const fs::path& it : below) {
    std::ranges::move(golden_files(it, settings), std::back_inserter(files));
  }
  return files;
}

Reference::Reference(Workbench& workbench) : workbench_(workbench) { restart(); }

void Reference::restart() {
  process_.emplace(workbench_, WorkerProcess::Role::reference);
  loaded_ = false;
}

void Reference::switch_to(GoldenSource source) {
  source_ = std::move(source);
  golden_.reset();
  load_failure_.reset();
  warnings_.clear();
  loaded_ = false;
}

Worker& Reference::worker() {
  if (!process_ || !process_->worker.usable()) restart();
  return process_->worker;
}

const Golden& Reference::golden() {
  if (load_failure_) throw CaseError(*load_failure_);
  worker();
  if (!loaded_) {
    try {
      golden_ = load();
      loaded_ = true;
    } catch (const CaseError& error) {
      load_failure_ = error.failure();
      throw;
    }
  }
  return *golden_;
}

Golden Reference::load() {
  const PhaseClock::Scope phase(workbench_.clock, "references");
  const Json& script = source_.script;
  Json request{{"do", "load"}, {"path", path_bytes(source_.file)}, {"names", source_.names}};
  std::string subject = "importing " + source_.file.string();
  if (script.contains("model")) {
    request = {{"do", "load_model"}, {"path", request["path"]}, {"seed", public_model_seed}};
  } else if (script.contains("part")) {
    request = {{"do", "load_part"}, {"part", script["part"]}, {"seed", public_model_seed}};
    subject = script["label"];
  }
  const Json reply = worker().ask(
      request, subject, std::max(workbench_.settings.case_timeout_seconds, least_load_seconds));
  if (const auto error = error_in(reply)) {
    throw CaseError(Fault::task, "{} raised {}", subject, *error);
  }

  const std::vector<std::string> hooks = strings_in(reply, "hooks");
  const auto has = [&](const char* hook) { return std::ranges::count(hooks, hook) > 0; };
  Golden golden{.has_oracle = has("oracle"),
                .has_bench = has("bench"),
                .has_get_input = has("get_input"),
                .has_get_output = has("get_output"),
                .has_validator = has("validate_outputs"),
                .is_from_plugin = script.contains("part"),
                .is_model = script.contains("model")};
  for (const Json& item : reply.at("parameters")) {
    golden.parameters.push_back({item.at("name"), item.at("annotation")});
    if (item.contains("default")) golden.parameters.back().default_value.emplace(item["default"]);
  }
  golden.digest.add(KERNEL_BENCH_VERSION)
      .add(cpu_hardware_id())
      .add(workbench_.settings.bench.golden_precision == GoldenPrecision::native_npu
               ? workbench_.chip
               : "")
      .add(to_text(worker().greeting()))
      .add(to_text(reply.at("libraries")))
      .add(join(source_.names));
  if (!script.is_null()) golden.digest.add(to_text(script));
  for (const PathBytes& bytes : reply.at("files").get<std::vector<PathBytes>>()) {
    const fs::path file = std::string(bytes.begin(), bytes.end());
    if (fs::is_regular_file(file)) golden.digest.add_file(file);
  }
  const fs::path directory = script.is_null() ? source_.file.parent_path() : source_.file;
  for (const fs::path& file : golden_files(directory, workbench_.settings)) {
    golden.digest.add(file.lexically_relative(directory).native()).add_file(file);
  }
  return golden;
}

Call Reference::describe_call(Function function, Precision precision, uint64_t seed) const {
  const auto& [name, subject, phase] = function_facts[static_cast<size_t>(function)];
  const bool on_card = function == Function::golden &&
                       workbench_.settings.bench.golden_precision == GoldenPrecision::native_npu;
  // The seed of `get_input` is a secret. That of the others must be the candidate's.
  if (!source_.script.is_null() && function != Function::get_input) seed = public_model_seed;
  const char* meta_name = function == Function::get_output ? "meta_get_output" : "meta";
  return {.function = precision == Precision::meta ? meta_name : name,
          .subject = subject,
          .phase = phase,
          .timeout_seconds = workbench_.settings.case_timeout_seconds,
          .precision = precision,
          .seed = seed,
          .card = on_card ? workbench_.card : nullptr,
          .is_timed = false};
}

Returned Reference::call(const Call& call, const Arguments& arguments) {
  golden();
  Returned returned = worker().call(call, arguments);
  if (returned.error) {
    const bool too_large = returned.error->starts_with("MemoryError") ||
                           returned.error->find("can't allocate memory") != std::string::npos;
    throw CaseError(too_large ? Fault::harness : Fault::task, "{} raised {}", call.subject,
                    *returned.error);
  }
  for (const RemoteTensor& tensor : returned.tensors) {
    if (!tensor.defect.empty()) {
      throw CaseError(Fault::task, "an output of {} {}", call.subject, tensor.defect);
    }
  }
  return returned;
}

}  // namespace kb
