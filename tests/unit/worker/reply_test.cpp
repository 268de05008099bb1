#include "worker/reply.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace kb {
namespace {

CallReply read_text(const std::string& text) { return read_call_reply(parse_reply(text)); }

std::string reply_with(const std::string& tensor, const std::string& value = R"({"tensor":0})") {
  return R"({"value":)" + value + R"(,"tensors":[)" + tensor + "]}";
}

const std::string good_tensor = R"(["float16",[2,3],4096,""])";

TEST(Reply, DescribesTensors) {
  const RemoteTensor tensor = read_text(reply_with(good_tensor)).tensors.at(0);
  EXPECT_EQ(tensor.dtype, DType::float16);
  EXPECT_EQ(tensor.shape, (Shape{2, 3}));
  EXPECT_EQ(tensor.address, 4096);
  EXPECT_EQ(tensor.defect, "");
}

TEST(Reply, AnUnknownDtypeOrDefectIsADefect) {
  for (const char* tensor : {R"(["qint8",[2],64,""])", R"(["int8",[2],64,"anything"])"}) {
    EXPECT_NE(read_text(reply_with(tensor)).tensors.at(0).defect, "") << tensor;
  }
}

TEST(Reply, RefusesImpossibleTensors) {
  for (const char* tensor :
       {"null", "[]", R"([1,[2],64,""])", R"(["int8",2,64,""])", R"(["int8",[-1],64,""])",
        R"(["int8",[1.5],64,""])", R"(["int8",[18446744073709551615],64,""])",
        R"(["int8",[4294967296,4294967296],64,""])", R"(["int8",[2],-64,""])",
        R"(["int8",[2],18446744073709551615,""])", R"(["int8",[2],64,null])"}) {
    EXPECT_THROW(read_text(reply_with(tensor)), BadReply) << tensor;
  }
}

TEST(Reply, RefusesValuesWithBadTags) {
  for (const char* value :
       {"{}", R"({"tensor":1})", R"({"tensor":-1})", R"({"tensor":"0"})", R"({"tuple":0})",
        R"([{"tuple":[{"tensor":1}]}])", R"({"tensor":0,"tuple":[]})"}) {
    EXPECT_THROW(read_text(reply_with(good_tensor, value)), BadReply) << value;
  }
}

TEST(Reply, IsAnObjectOfBoundedDepthAndWidth) {
  std::string wide = "{";
  for (int i = 0; i < 1000; ++i) wide += '"' + std::to_string(i) + R"(":0,)";
  const std::string deep = std::string(100'000, '[') + std::string(100'000, ']');
  for (const std::string& text : std::vector<std::string>{
           "", "[]", "}", "{} {}", R"({"a":NaN})", wide + R"("z":0})", R"({"a":)" + deep + "}"}) {
    EXPECT_THROW(parse_reply(text), BadReply) << text.substr(0, 20);
  }
  EXPECT_EQ(error_in(parse_reply(R"({"error":"\")" + deep.substr(0, 100) + R"("})")),
            '"' + deep.substr(0, 100));
}

TEST(Reply, StringsAreCheckedAndCut) {
  EXPECT_LT(error_in({{"error", std::string(1 << 20, 'x')}}).value_or("").size(), 1 << 16);
  EXPECT_THROW(error_in({{"error", 1}}), BadReply);
  EXPECT_THROW(strings_in({{"names", "a"}}, "names"), BadReply);
  EXPECT_THROW(strings_in(parse_reply(R"({"names":["a",1]})"), "names"), BadReply);
}

RC_GTEST_PROP(Reply, DamageRaisesNothingButBadReply, ()) {
  std::string text = reply_with(good_tensor, R"({"tuple":[{"tensor":0},null]})");
  const size_t position = *rc::gen::resize(100, rc::gen::inRange<size_t>(0, text.size()));
  text[position] = *rc::gen::elementOf(std::string("[]{}\",:\\-.e09 \xff"));
  try {
    RC_ASSERT(read_text(text).tensors.size() == size_t{1});
  } catch (const BadReply&) {
    RC_SUCCEED("refused");
  }
}

}  // namespace
}  // namespace kb
