#include <gtest/gtest.h>

#include "base/files.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "checking.hpp"

namespace kb {
namespace {

/// Non-finite numbers are spelled as strings.
TestTensor listed_tensor(DType dtype, const Json& values) {
  std::vector<double> floats;
  std::vector<int64_t> integers;
  for (const Json& value : values) {
    if (kind_of(dtype) == Kind::floating) {
      floats.push_back(value.is_string() ? std::stod(value.get<std::string>())
                                         : value.get<double>());
    } else {
      integers.push_back(value.is_boolean() ? int64_t{value.get<bool>()} : value.get<int64_t>());
    }
  }
  if (kind_of(dtype) == Kind::floating) return tensor_of(dtype, floats);
  return {dtype, {static_cast<int64_t>(integers.size())}, DType::int64, integers.data()};
}

/// NaN on all sides changes no verdict, and whole vectors take the float32 path.
Json padded_with_nan(Json values) {
  while (values.size() % lane_multiple != 0) values.push_back("nan");
  return values;
}

TEST(Conformance, GivesEveryListedVerdictOnEveryTarget) {
  const std::string text = read_file(KERNEL_BENCH_ROOT "/tests/conformance/accuracy.jsonl");
  const auto lines = split(trim(text), '\n');
  ASSERT_EQ(lines.size(), 53U);
  for (const std::string_view line : lines) {
    const Json listed = Json::parse(line);
    SCOPED_TRACE(listed["name"].get<std::string>());
    const auto name = listed["dtype"].get<std::string>();
    const DType dtype = parse_dtype(name).value();
    for (const bool padded : {false, kind_of(dtype) == Kind::floating}) {
      const auto tensor = [&](const char* key) {
        return listed_tensor(dtype, padded ? padded_with_nan(listed[key]) : listed[key]);
      };
      const TestTensor native = tensor("native");
      CheckOptions options{&native};
      if (listed.contains("threshold")) options.thresholds[name] = listed["threshold"];
      on_every_target([&] {
        EXPECT_EQ(checked(tensor("actual"), tensor("truth"), options).passed,
                  listed["passes"].get<bool>());
      });
    }
  }
}

}  // namespace
}  // namespace kb
