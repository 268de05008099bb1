#include "plugin/native.hpp"

#include <dlfcn.h>
#include <elf.h>

#include <cstring>

#include "plugin/crossing.hpp"
#include "plugin/stamp.hpp"

namespace kb {
namespace {

constexpr uint64_t largest_plugin_bytes = uint64_t{2} << 30;

bool convert_for_plugin(DType from, const std::byte* source, DType to, std::byte* destination,
                        size_t count) {
  return Crossing::callee()([&] {
    convert(from, source, to, destination, count);
    return true;
  });
}

constexpr CoreFunctions functions_for_plugins{crossing_exception, convert_for_plugin,
                                              baseline_cap_us, hap, speedup};

std::string read_library(const fs::path& library) {
  if (std::error_code absent; !fs::is_regular_file(library, absent)) {
    throw InputError("there is no such file");
  }
  if (fs::file_size(library) > largest_plugin_bytes) {
    throw InputError("it is larger than {} GiB", largest_plugin_bytes >> 30);
  }
  std::string bytes = read_file(library);
  Elf64_Ehdr header{};
  if (bytes.size() < sizeof header || !bytes.starts_with(ELFMAG)) {
    throw InputError("it is not a shared library");
  }
  // The section table comes last. dlopen() would map what is missing, and die of SIGBUS.
  std::memcpy(&header, bytes.data(), sizeof header);
  const uint64_t table_bytes = uint64_t{header.e_shnum} * header.e_shentsize;
  if (header.e_shoff > bytes.size() || table_bytes > bytes.size() - header.e_shoff) {
    throw InputError("the file is cut short");
  }
  return bytes;
}

void check_stamps(const std::string& bytes) {
  constexpr std::string_view mark = KERNEL_BENCH_STAMP_MARK;
  constexpr std::string_view ours = plugin_stamp + mark.size();
  size_t position = bytes.find(mark);
  if (position == std::string::npos) {
    throw InputError("it is not a kernel-bench plugin; build it with kernel_bench_add_plugin()");
  }
  for (; position != std::string::npos; position = bytes.find(mark, position + 1)) {
    const std::string_view theirs = bytes.c_str() + position + mark.size();
    // With -g3, the mark's own definition is in the file too.
    if (theirs == ours || theirs == "\"") continue;
    throw InputError(
        "it was built for another version, or with other options\n"
        "  the plugin: {:.200}\n  this program: {}\n"
        "Build it again, with -Dkernel_bench_DIR={}",
        theirs, ours, plugin_cmake_dir().string());
  }
}

/// The library is never closed, since its parts may be in use until the process ends.
PluginEntry* open_plugin(const fs::path& library) {
  check_stamps(read_library(library));
  // Given a bare name, dlopen() would search the system's directories.
  void* handle = dlopen(fs::absolute(library).c_str(), RTLD_NOW | RTLD_LOCAL);
  void* entry = handle != nullptr ? dlsym(handle, "kernel_bench_plugin_entry") : nullptr;
  if (entry == nullptr) throw InputError("{}", dlerror());
  return reinterpret_cast<PluginEntry*>(entry);
}

}  // namespace

std::optional<std::string>& crossing_exception() {
  thread_local std::optional<std::string> message;
  return message;
}

void load_native_plugin(const fs::path& library, Registries& registries) {
  Registries added;
  try {
    PluginEntry* entry = open_plugin(library);
    Registries offered;
    add_crossing_parts(registries, {}, Crossing::callee(), offered);
    Crossing::caller()([&] { return entry(functions_for_plugins, offered, added); });
  } catch (const std::runtime_error& error) {
    throw InputError("cannot load the plugin {}: {}", library.string(), error.what());
  }
  add_crossing_parts(added, {}, Crossing::caller(fmt::format("the plugin {}: ", library.string())),
                     registries);
}

fs::path plugin_cmake_dir() {
  // Beside the extension, which in an editable install is not beside the Python files.
  Dl_info extension{};
  dladdr(&functions_for_plugins, &extension);
  return fs::absolute(extension.dli_fname).parent_path() / "cpp/cmake";
}

}  // namespace kb
