#include "process/environment.hpp"

#include <fnmatch.h>
#include <unistd.h>

#include <algorithm>

#include "base/text.hpp"

namespace kb {
namespace {

// docs/sandbox.md lists all three.
constexpr std::string_view safe_names =
    "PATH LANG LANGUAGE LC_* TZ TERM USER LOGNAME SOURCE_DATE_EPOCH "
    "CC CXX CPP FC AR AS LD NM RANLIB STRIP OBJCOPY OBJDUMP CFLAGS CXXFLAGS CPPFLAGS FFLAGS "
    "LDFLAGS CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH LD_LIBRARY_PATH LD_PRELOAD "
    "PKG_CONFIG_PATH GCC_* CMAKE_* MAKEFLAGS MAX_JOBS "
    "PYTHON* VIRTUAL_ENV CONDA_PREFIX CONDA_BUILD_SYSROOT CONDA_DEFAULT_ENV "
    "OMP_* GOMP_* KMP_* MKL_* OPENBLAS_* BLIS_* DNNL_* ONEDNN_* MALLOC_* GLIBC_TUNABLES "
    "ASCEND* CANN_* HCCL_* ACL_* ACLNN_* ATB_* NPU_* TBE_* TOOLCHAIN_HOME SOC_VERSION "
    "TASK_QUEUE_ENABLE BISHENG_* TL_ROOT TILELANG_* PTO_* PYPTO_* TILE_FWK_* TE_* DDK_PATH LCCL_* "
    "COMBINED_ENABLE CPU_AFFINITY_CONF INF_NAN_MODE_* MULTI_STREAM_MEMORY_REUSE STREAMS_PER_DEVICE "
    "CUDA_* CUDACXX CUDNN_* NVIDIA_* NCCL_* NVCC_* KINETO_* TRITON_* TORCH* PYTORCH_* ATEN_*";
// These cannot be written in a sandbox. Unset, they fall back to the scratch space.
constexpr std::string_view output_place_names =
    "*_CACHE_DIR *_CACHE_PATH *_CACHE_HOME *_DUMP_DIR *_DUMP_PATH *_DEBUG_DIR *_DEBUG_PATH "
    "*_LOG_PATH ASCEND_WORK_PATH TRITON_HOME TORCH_HOME TORCH_EXTENSIONS_DIR PYTHONPYCACHEPREFIX";
constexpr std::string_view credential_names =
    "*TOKEN* *SECRET* *PASSW* *PASSPHRASE* *_PASS *_PWD *KEY* *CREDENTIAL* *AUTH* *COOKIE*";

bool matches_any(std::string_view patterns, const std::string& name, int flags) {
  return std::ranges::any_of(split(patterns, ' '), [&](std::string_view pattern) {
    return fnmatch(std::string(pattern).c_str(), name.c_str(), flags) == 0;
  });
}

}  // namespace

bool is_safe_variable(std::string_view name, std::string_view value) {
  return matches_any(safe_names, std::string(name), 0) &&
         !matches_any(credential_names, std::string(name), FNM_CASEFOLD) &&
         !matches_any(output_place_names, std::string(name), 0) &&
         !matches_any("*://*@*", std::string(value), 0);
}

std::vector<std::string> environment_for(const Launch& launch) {
  const Confinement& confinement = launch.confinement;
  const bool is_filtered = confinement.mechanism != Sandbox::off || confinement.hides_secrets;
  std::map<std::string, std::string> variables;
  for (char** entry = environ; *entry; ++entry) {
    const std::string_view text = *entry;
    const std::string_view name = text.substr(0, text.find('='));
    const std::string_view value = text.substr(std::min(name.size() + 1, text.size()));
    if (!is_filtered || is_safe_variable(name, value)) {
      variables.emplace(name, value);
    }
  }
  // PyTorch needs a name for the user, and a sandbox cannot ask a directory service for one.
  if (is_filtered) variables.emplace("USER", std::to_string(getuid()));
  if (!confinement.writable.empty()) {
    variables["HOME"] = variables["TMPDIR"] = fs::absolute(confinement.writable.front());
  }
  for (const auto& [name, value] : launch.environment) variables[name] = value;

  std::vector<std::string> entries;
  entries.reserve(variables.size());
  for (const auto& [name, value] : variables) entries.push_back((name + '=').append(value));
  return entries;
}

}  // namespace kb
