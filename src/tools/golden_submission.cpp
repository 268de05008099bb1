#include "tools/golden_submission.hpp"

#include <archive.h>
#include <archive_entry.h>

#include "judge/ranks.hpp"
#include "judge/reference.hpp"
#include "submission/source.hpp"
#include "submission/utf8_names.hpp"

namespace kb {
namespace {

constexpr std::string_view golden_distribution = "cann_bench-0+goldens";

/// Contents by path.
using WheelMembers = std::map<std::string, std::string>;

WheelMembers package_goldens(const std::vector<SelectedTask>& tasks, const Settings& settings,
                             const GoldenLoader& goldens) {
  WheelMembers members;
  Json listed = Json::object();
  for (const SelectedTask& selected : tasks) {
    const TaskSpec& task = selected.spec;
    if (listed.contains(task.function_name)) {
      throw InputError("two selected tasks have a function named {}; one is {}", task.function_name,
                       task.id);
    }
    const GoldenSource golden = goldens.locate(task);
    if (!golden.script.is_null()) {
      throw InputError(
          "{}: its golden comes from a plugin's loader, which a submission may not see; only the "
          "functions of a golden.py and KernelBench's models can be packaged",
          task.id);
    }
    const fs::path directory = golden.file.parent_path();
    const fs::path place = fs::path("_tasks") / task.function_name;
    for (const fs::path& file : golden_files(directory, settings)) {
      members["cann_bench" / place / file.lexically_relative(directory)] = read_file(file);
    }
    listed[task.function_name] = {{"file", (place / golden.file.filename()).string()},
                                  {"names", golden.names}};
  }
  members["cann_bench/goldens.json"] = to_text(listed, 2);
  members["cann_bench/__init__.py"] =
      read_file(settings.installation.package / "templates/golden_package.py");
  return members;
}

/// What pip needs to install the wheel.
void add_wheel_metadata(WheelMembers& members) {
  const std::string directory = fmt::format("{}.dist-info/", golden_distribution);
  members[directory + "METADATA"] = "Metadata-Version: 2.1\nName: cann_bench\nVersion: 0+goldens\n";
  members[directory + "WHEEL"] = "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n";
  std::string& record = members[directory + "RECORD"];
  for (const auto& member : members) record += fmt::format("\"{}\",,\n", member.first);
}

void write_zip(int fd, const WheelMembers& members) {
  const Utf8Names utf8_names;
  const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
  const auto check = [&](la_ssize_t status) {
    if (status < ARCHIVE_WARN) {
      throw std::system_error(archive_errno(writer.get()), std::generic_category(),
                              "cannot write the wheel");
    }
  };
  check(archive_write_set_format_zip(writer.get()));
  check(archive_write_zip_set_compression_store(writer.get()));
  check(archive_write_open_fd(writer.get(), fd));
  for (const auto& [path, content] : members) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    archive_entry_set_pathname(entry.get(), path.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
    archive_entry_set_size(entry.get(), static_cast<la_int64_t>(content.size()));
    check(archive_write_header(writer.get(), entry.get()));
    check(archive_write_data(writer.get(), content.data(), content.size()));
  }
  check(archive_write_close(writer.get()));
}

void write_golden_wheel(const std::vector<SelectedTask>& tasks, const Settings& settings,
                        const GoldenLoader& goldens) {
  const fs::path& directory = settings.source_dir;
  const fs::path wheel =
      directory / "dist" / fmt::format("{}-py3-none-any.whl", golden_distribution);
  const auto is_another = [&](const fs::path& found) { return found != wheel; };
  if (fs::exists(directory / "build.sh") ||
      std::ranges::any_of(find_wheels(directory), is_another)) {
    throw InputError("{} holds another submission", directory.string());
  }
  WheelMembers members = package_goldens(tasks, settings, goldens);
  add_wheel_metadata(members);
  write_file(wheel, [&](int fd) { write_zip(fd, members); });
}

/// An answer without a ModelNew is judged by its Model, so a task's file answers the task.
void write_golden_answers(const std::vector<SelectedTask>& tasks, const fs::path& directory) {
  std::map<fs::path, std::string> answers;
  for (const SelectedTask& task : tasks) {
    const fs::path file = directory / task.spec.id / "ai_op.py";
    const std::string& code = answers[file] = read_file(task.spec.directory);
    if (fs::exists(file) && read_file(file) != code) {
      throw InputError("{} holds another submission: {}", directory.string(), file.string());
    }
  }
  for (const auto& [file, code] : answers) write_file(file, code);
}

}  // namespace

PackagedGoldens write_golden_submission(const Selection& selection, const Settings& settings,
                                        const GoldenLoader& goldens) {
  PackagedGoldens packaged;
  std::vector<SelectedTask> tasks;
  for (const SelectedTask& task : selection.tasks) {
    if (!task.spec.error.empty()) throw InputError("{}", task.spec.error);
    if (std::ranges::all_of(task.cases, is_distributed)) {
      packaged.warnings.push_back(fmt::format(
          "{}: a multi-card golden takes other arguments than a kernel, so it cannot be packaged",
          task.spec.id));
    } else {
      tasks.push_back(task);
    }
  }
  if (tasks.empty()) throw InputError("{}", packaged.warnings.front());
  if (goldens.locate(tasks.front().spec).script.contains("model")) {
    write_golden_answers(tasks, settings.source_dir);
  } else {
    write_golden_wheel(tasks, settings, goldens);
  }
  packaged.count = tasks.size();
  return packaged;
}

}  // namespace kb
