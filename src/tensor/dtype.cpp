#include "tensor/dtype.hpp"

#include <array>

#include "base/text.hpp"

namespace kb {
namespace {

struct DTypeFacts {
  std::string_view name;
  size_t size;
  Kind kind;
};

// In the order of DType.
constexpr auto dtype_facts = std::to_array<DTypeFacts>({
    {"bool", 1, Kind::boolean},
    {"int8", 1, Kind::integer},
    {"int16", 2, Kind::integer},
    {"int32", 4, Kind::integer},
    {"int64", 8, Kind::integer},
    {"uint8", 1, Kind::integer},
    {"uint16", 2, Kind::integer},
    {"uint32", 4, Kind::integer},
    {"uint64", 8, Kind::integer},
    {"float8_e4m3fn", 1, Kind::floating},
    {"float8_e5m2", 1, Kind::floating},
    {"float16", 2, Kind::floating},
    {"bfloat16", 2, Kind::floating},
    {"float32", 4, Kind::floating},
    {"float64", 8, Kind::floating},
    {"complex32", 4, Kind::complex},
    {"complex64", 8, Kind::complex},
    {"complex128", 16, Kind::complex},
});

}  // namespace

std::string_view name_of(DType dtype) { return dtype_facts[static_cast<size_t>(dtype)].name; }

size_t size_of(DType dtype) { return dtype_facts[static_cast<size_t>(dtype)].size; }

Kind kind_of(DType dtype) { return dtype_facts[static_cast<size_t>(dtype)].kind; }

std::optional<DType> parse_dtype(std::string_view name) {
  const std::string wanted = to_lower(name);
  for (size_t i = 0; i < dtype_facts.size(); ++i) {
    if (dtype_facts[i].name == wanted) return static_cast<DType>(i);
  }
  return std::nullopt;
}

}  // namespace kb
