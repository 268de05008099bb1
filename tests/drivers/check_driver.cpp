// Runs a list of checks and casts on tensors in a file, under every SIMD target.
//
//   check_driver REQUESTS.json TENSORS.bin
//
// A tensor is {"dtype", "shape", "offset"}. A request is either
//   {"checker", "actual", "truth", "native"?, "thresholds"}, answered with the verdict, or
//   {"cast", "expected"}, answered with whether the cast gives those bytes.
// Prints one JSON object: target name -> the answers, in order.

#include <fmt/format.h>

#include <cstring>
#include <vector>

#include "../unit/tensor/simd_targets.hpp"
#include "accuracy/checker.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "tensor/convert.hpp"

namespace kb {
namespace {

TensorView view_of(const Json& tensor, const std::string& bytes) {
  TensorView view{parse_dtype(tensor.at("dtype").get<std::string>()).value(),
                  tensor.at("shape").get<Shape>()};
  const auto offset = tensor.at("offset").get<size_t>();
  if (offset + view.bytes() > bytes.size()) throw InputError("a tensor ends beyond the file");
  view.data = reinterpret_cast<const std::byte*>(bytes.data()) + offset;
  return view;
}

Json answer_cast(const Json& request, const std::string& bytes) {
  const TensorView source = view_of(request.at("cast"), bytes);
  const TensorView expected = view_of(request.at("expected"), bytes);
  std::vector<std::byte> cast(expected.bytes());
  convert(source.dtype, source.data, expected.dtype, cast.data(), expected.count());
  return {{"passed", std::memcmp(cast.data(), expected.data, cast.size()) == 0}};
}

Json answer_check(const Json& request, const std::string& bytes, const CheckerRegistry& checkers) {
  Comparison comparison{view_of(request.at("actual"), bytes), view_of(request.at("truth"), bytes)};
  request.at("thresholds").get_to(comparison.thresholds);
  comparison.first_dtype = comparison.actual.dtype;
  int native_calls = 0;
  if (request.contains("native")) {
    comparison.native = [&] {
      ++native_calls;
      return view_of(request.at("native"), bytes);
    };
  }
  const OutputResult result = checkers.get(request.at("checker"))->check(comparison);
  return {{"passed", result.passed},
          {"cause", result.cause},
          {"has_worst", result.worst.has_value()},
          {"native_calls", native_calls}};
}

void run(const fs::path& requests_file, const fs::path& tensors_file) {
  const Json requests = Json::parse(read_file(requests_file));
  const std::string bytes = read_file(tensors_file);
  CheckerRegistry checkers("checker");
  add_builtin_checkers(checkers);
  Json answers;
  for_each_simd_target([&](const char* target) {
    for (const Json& request : requests) {
      answers[target].push_back(request.contains("cast") ? answer_cast(request, bytes)
                                                         : answer_check(request, bytes, checkers));
    }
  });
  fmt::print("{}\n", to_text(answers));
}

}  // namespace
}  // namespace kb

int main(int argc, char** argv) {
  try {
    if (argc != 3) throw kb::InputError("usage: check_driver REQUESTS.json TENSORS.bin");
    kb::run(argv[1], argv[2]);
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
  }
}
