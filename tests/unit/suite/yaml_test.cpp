#include "suite/yaml.hpp"

#include <rapidcheck/gtest.h>

#include <cmath>

#include "scratch_suite.hpp"
#include "suite/literal.hpp"

namespace kb {
namespace {

std::string yaml_refusal(std::string_view text) {
  const TemporaryDirectory directory;
  write_file(directory.path() / "a.yaml", text);
  return refusal([&] { read_yaml(directory.path() / "a.yaml"); });
}

TEST(Yaml, ReadsWhatPyYamlReads) {
  for (const auto& [yaml, json] : std::initializer_list<Example>{
           {"", "null"},
           {"[~, null, NULL, None, nUll, '']", R"([null,null,null,"None","nUll",""])"},
           {"[True, yes, ON, false, No, off]", "[true,true,true,false,false,false]"},
           {"[y, n, tRue, 'true', \"1\"]", R"(["y","n","tRue","true","1"])"},
           {"[0, -0, +7, 1_000, 010, 0x1F, -0b11, 1:30]", "[0,0,7,1000,8,31,-3,90]"},
           {"[08, 0o7, 1:60, 0x, 0X1, _1]", R"(["08","0o7","1:60","0x","0X1","_1"])"},
           {"[1., .5, -1.5e+3, 1.0E-2, 1_0.2_5, 1:30.5]", "[1.0,0.5,-1500.0,0.01,10.25,90.5]"},
           {"[1e-6, 1.0e6, -.5, inf, nan, -.nan, ., 1.2.3]",
            R"(["1e-6","1.0e6","-.5","inf","nan","-.nan",".","1.2.3"])"},
           {"[18446744073709551615, -9223372036854775807]",
            "[18446744073709551615,-9223372036854775807]"},
           {"[!!str 1, !!float 1e-3, !!int '4', !!bool yes]", R"(["1",0.001,4,true])"},
           {"a: |\r\n  one\r\n  two\r\nb: three\r\n  four\r\n",
            R"({"a":"one\ntwo\n","b":"three four"})"},
           {"\xEF\xBB\xBF---\na: &x [1]\nb: *x\n...\n", R"({"a":[1],"b":[1]})"},
           {"[&a {p: 1, q: 1}, {q: 2, <<: *a}]", R"([{"p":1,"q":1},{"p":1,"q":2}])"},
           {"{<<: [{p: 1}, {p: 2, q: 2}]}", R"({"p":1,"q":2})"},
           {"{'<<': 1}", R"({"<<":1})"},
       }) {
    EXPECT_EQ(to_text(to_json(parse_yaml(yaml))), json) << yaml;
  }
}

TEST(Yaml, ReadsNonFiniteNumbers) {
  const Json values = to_json(parse_yaml("[.inf, -.Inf, .NAN, 1.0e+999, 1.0e-999]"));
  EXPECT_EQ(values[0], INFINITY);
  EXPECT_EQ(values[1], -INFINITY);
  EXPECT_TRUE(std::isnan(values[2].get<double>()));
  EXPECT_EQ(values[3], INFINITY);
  EXPECT_EQ(values[4], 0.0);
}

TEST(Yaml, NamesTheLineAndTheCause) {
  for (const auto& [yaml, message] : std::initializer_list<Example>{
           {"a: 1\nb: [1\nc: 2", "a.yaml:3: invalid YAML"},
           {"a:\n  b: 1\n  b: 2", "a.yaml:3: the key 'b' is given twice, first on line 2"},
           {"a: {<<: {b: 1, b: 2}}", "a.yaml:1: the key 'b' is given twice"},
           {"a:\n  b: 1\n\tc: 2", "; use spaces, not tabs"},
           {"a:\n  b:\u00a01\n  c: 2", "; use plain spaces, not no-break"},
           {"a: 1\nb：2\n\n\nc: 3", "from line 2; type the ASCII : in place of ："},
           {"```yaml\na: 1", "; remove the Markdown fence"},
           {"a: 1\nb: *c", "a.yaml:2: the alias *c"},
           {"&a [*a]", "a.yaml:1: the alias *a"},
           {"a: 1\n---\nb: 2", "a.yaml:2: a second YAML document"},
           {"a: 1\nb: \xE9t\xE9", "a.yaml:2: not UTF-8"},
           {"a: !!python/object/apply:os.system [ls]", "a.yaml:1: the tag"},
           {"a: !!int x", "a.yaml:1: cannot read 'x'"},
           {"<<: 3", "a.yaml:1: only mappings can be merged"},
           {"[1]: 2", "a.yaml:1: [1] cannot be a key"},
       }) {
    EXPECT_THAT(yaml_refusal(yaml), HasSubstr(std::string(message)));
  }
  EXPECT_THAT(yaml_refusal("a: 对齐，较小\n b: 1"), testing::EndsWith("in this context"));
}

/// Each of `levels` anchors is `pattern` with @ standing for an alias of the one before.
std::string chained_aliases(std::string_view first, std::string_view pattern, int levels) {
  std::string text = fmt::format("- &a0 {}\n", first);
  for (int i = 1; i <= levels; ++i) {
    text += fmt::format("- &a{} ", i);
    for (const char c : pattern) text += c == '@' ? fmt::format("*a{}", i - 1) : std::string(1, c);
    text += '\n';
  }
  return text;
}

TEST(Yaml, RefusesWhatGrowsWithoutBound) {
  EXPECT_THAT(yaml_refusal(chained_aliases("[]", "[@, @, @, @]", 40)), HasSubstr("expands to"));
  EXPECT_THAT(yaml_refusal(chained_aliases("{a: 1}", "{<<: [@, @]}", 25)), HasSubstr("expands to"));
  EXPECT_THAT(yaml_refusal(chained_aliases(std::string(1 << 20, 'x'), "[@, @]", 6)),
              HasSubstr("expands to"));
  EXPECT_THAT(yaml_refusal(chained_aliases("1", "[@]", 100)), HasSubstr("levels deep"));
  EXPECT_THAT(yaml_refusal(std::string(1'000'000, '[')), HasSubstr("levels deep"));
  EXPECT_THAT(yaml_refusal(std::string(max_document_bytes + 1, ' ')), HasSubstr("limit of 64 MiB"));
  EXPECT_NO_THROW(parse_yaml(std::string(64, '[') + std::string(64, ']')));
}

TEST(Literal, ReadsJsonAndPython) {
  for (const auto& [literal, json] : std::initializer_list<Example>{
           {R"({"a":1e-6,"b":[true,null],"c":"\ud83d\ude00\n"})",
            R"({"a":1e-06,"b":[true,null],"c":"😀\n"})"},
           {R"({'a': (1, 2,), 'b': None, 'c': 'it\'s "so"'})",
            R"({"a":[1,2],"b":null,"c":"it's \"so\""})"},
           {"[float16, TRUE, False, none, '1', float('2')]",
            R"(["float16",true,false,"none","1",2])"},
       }) {
    EXPECT_EQ(to_text(to_json(parse_literal(literal))), json);
  }
  for (const char* broken : {"", "[1", "[1 2]", "[1]]", "[1,,2]", "{a}", "'a", R"("\q")", "[−1]"}) {
    EXPECT_THROW(parse_literal(broken), Malformed) << broken;
  }
  EXPECT_THROW(parse_literal(std::string(100'000, '[')), Malformed);
}

RC_GTEST_PROP(Literal, ReadsBackAnyJson, (int64_t integer, double real, const std::string& text)) {
  const std::string json = to_text({{"values", {integer, real, text}}});
  RC_ASSERT(to_text(to_json(parse_literal(json))) == json);
}

}  // namespace
}  // namespace kb
