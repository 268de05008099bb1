#include "scratch_suite.hpp"
#include "suite/binding.hpp"
#include "suite/cases.hpp"

namespace kb {
namespace {

/// All that a case holds. Attrs are in tagged form, which keeps infinities and NaN apart.
std::string describe_cases(const std::vector<CaseSpec>& cases) {
  std::vector<std::string> lines;
  lines.reserve(cases.size());
  for (const CaseSpec& spec : cases) {
    lines.push_back(fmt::format("{}{} | {} | {} | {} | {}", spec.error, spec.id,
                                describe_inputs(spec), describe_ranges(spec),
                                to_text(bind_get_output({}, spec, {})), spec.note));
  }
  return join(lines, "\n");
}

TEST(Csv, ReadsWhatSpreadsheetsSave) {
  for (const char* text : {
           R"(operator,case_id,input_shape,dtype,attrs,value_range,note
Op,1,"[[2, 3], null]","[""float16""]","{""on"": true}","[[-1, 0.5]]","a, ""b""")",
           "\xEF\xBB\xBF"
           "Note;Case ID;INPUT_SHAPE;Dtype;Value-Range;attrs;;owner\r\n"
           "\"a, \"\"b\"\"\";1.0;[(2, 3), None];float16;(-1, .5);{'on': True};;me\r\n;;;;;;;\r\n",
           "The \"Op\" cases, v2\t\t\r\rcase_id\tinput_shape\tdtype\tattrs\tvalue_range\tnote\r\r"
           " 1 \t[[2,3],NULL]\t[float16]\t{on: TRUE}\t[-1,5E-01]\ta, \"b\"\r"
           "case_id\tinput_shape\tdtype\tattrs\tvalue_range\tnote\r",
           "sep=|\n算子用例\noperator|case_id\u3000|input_shape|dtype|attrs|value_range|note|备注\n"
           "\u3000||\nＯp|１|【［2，3］，null】|“FP16”|｛“on”：true｝|［−1，\u00a00．5］|a, "
           "\"b\"\n",
           // As saved by a spreadsheet that found no semicolons in it.
           R"(case_id,input_shape,dtype,attrs,value_range,note
"1,""[[2, 3], null]"",torch.float16,{on: true},""[-1, 0.5]"",""a, """"b""""""")",
       }) {
    EXPECT_EQ(describe_cases(cases_from("cases.csv", text)),
              R"(op_1 | float16[2, 3], None | -1..0.5 | {"on":true} | a, "b")");
  }
}

TEST(Csv, ABadRowCostsOnlyItself) {
  for (const auto& [row, cause] : std::initializer_list<Example>{
           {"2,[4,5],int8,,x", "case 2: 6 cells under 5 columns"},
           {"2,\"[1,024]\",int8,,", "case 2: 024 has a leading zero"},
           {"2,[4],int8,\"{x: 0,5}\",", "case 2: value_range: 5 has no key; write decimals with"},
           {"2,[4,int8,,", "case 2: input_shape: expected ',' or ']'"},
           {"2,[4],int8,\"0,5\",", "case 2: value_range: expected the end"},
           {"2,[4],整数,,", "case 2: dtype: expected a value"},
           {"2,[4],,,", "case 2: dtype is missing"},
           {"1.000,[4],int8,,", "entry 2: case_id 1.000 may have a thousands separator"},
           {"Total,,,,", "entry 2: case_id must be a whole number"},
       }) {
    const std::vector<CaseSpec> cases =
        cases_from("cases.csv", fmt::format("case_id,input_shape,dtype,value_range,note\n"
                                            "1,[4],int8,,\"two\r\nlines\"\n{}\n3,[4],int8,\n",
                                            row));
    ASSERT_EQ(cases.size(), 3) << row;
    EXPECT_THAT(cases[1].error, HasSubstr(fmt::format("cases.csv:4: {}", cause)));
    EXPECT_EQ(cases[0].error + cases[2].error, "");
  }
}

TEST(Csv, AShortRowIsFineUnlessTheFileWasCutOff) {
  const std::vector<CaseSpec> cases =
      cases_from("cases.csv", "case_id,input_shape,dtype,value_range\n1,[4],int8\n2,[4],int8");
  EXPECT_EQ(cases.at(0).error + describe_ranges(cases.at(0)), "default");
  EXPECT_THAT(cases.at(1).error, HasSubstr(":3: case 2: the file ends before the column value_r"));
}

TEST(Csv, KeepsChineseTextAsItIs) {
  const CaseSpec spec = cases_from("cases.csv",
                                   "case_id;input_shape;dtype;attrs;note\n"
                                   "1;[4];int8;{a: '甲，乙'，b: 2};对齐，“大”")
                            .at(0);
  EXPECT_EQ(spec.error + to_text(spec.attrs) + spec.note, R"({"a":"甲，乙","b":2}对齐，“大”)");
}

TEST(Csv, ACopyThatDiffersIsPointedOutUnlessTheYamlIsNewer) {
  const ScratchSuite suite;
  suite.add_task("op");
  const fs::path csv = suite.root() / "op/cases.csv";
  write_file(suite.root() / "op/cases.yaml", R"(cases:
- {case_id: 1, input_shape: [2], dtype: half, attrs: {a: 1e-6, b: .inf}, value_range: [.nan]})");
  const auto warnings_for = [&](std::string_view rows, int minutes_later = 0) {
    write_file(csv, fmt::format("case_id;input_shape;dtype;attrs;value_range\n{}\n", rows));
    fs::last_write_time(csv, fs::last_write_time(suite.root() / "op/cases.yaml") +
                                 std::chrono::minutes(minutes_later));
    std::vector<TaskSpec> tasks = suite.tasks();
    const auto cases = Loaders().case_loaders.get("cann")->list_all_cases(tasks);
    EXPECT_EQ(describe_inputs(cases.at(0).at(0)), "float16[2]");
    return join(tasks.at(0).warnings);
  };
  EXPECT_EQ(warnings_for("1;[[2]];float16;{b: inf, a: 1.00E-06};[nan, nan]"), "");
  for (const auto& [rows, warning] : std::initializer_list<Example>{
           {"1;[3];float16;{a: 1e-6, b: inf};[nan]", "in case 1. Only cases.yaml is read"},
           {"1;[2];float16;{a: 1e-5, b: inf};[nan]", "in case 1."},
           {"1;[2];float16;{a: 1e-6, b: inf};[0, 1]", "in case 1."},
           {"2;[2];float16", "in case 1, 2."},
           {"\xB6\xD4", "cases.csv:2: not UTF-8 text; save it as 'CSV UTF-8'. Only cases.yaml"},
       }) {
    EXPECT_THAT(warnings_for(rows), HasSubstr(std::string(warning)));
    EXPECT_EQ(warnings_for(rows, -1), "");
  }
}

TEST(Csv, ReportsAQuoteThatNeverCloses) {
  EXPECT_THAT(cases_from("cases.csv", "case_id,input_shape,dtype,note\n1,[4],int8,\"a\n2,[4],int8,")
                  .at(0)
                  .error,
              HasSubstr("cases.csv:2: case 1: a quote opens here"));
}

TEST(Csv, RefusesAnUnusableTable) {
  for (const auto& [text, message] : std::initializer_list<Example>{
           {"a,b\n1,2", "cases.csv:1: no row names the columns"},
           {"title\ncase_id,input_shape,dtype,value_rang", "cases.csv:2: unknown key 'value_rang'"},
           {"case_id,input_shape,dtype,DType", "cases.csv:1: the key 'dtype' is given twice"},
           {"case_id,input_shape,dtype,Attributes",
            "unknown key 'attributes'; did you mean 'attrs'"},
           {"case_id,input_shape,dtype,取值范围", "did you mean 'value_range'"},
           {"case_id,input_shape", "cases.csv:1: dtype is missing"},
           {"case_id,input_shape,dtype\n", "cases.csv: holds no cases"},
           {"case_id,input_shape,dtype,note\n1,[4],int8,\xE9", "cases.csv:2: not UTF-8"},
       }) {
    const std::string_view content = text;
    EXPECT_THAT(refusal([&] { cases_from("cases.csv", content); }),
                HasSubstr(std::string(message)));
  }
}

TEST(ShippedTasks, LoadAndAgreeInBothFormats) {
  for (const char* suite : {"tasks", "examples/tasks"}) {
    const std::vector<TaskSpec> tasks =
        Loaders().tasks(locate_suite(fs::path(KERNEL_BENCH_ROOT) / suite));
    EXPECT_FALSE(tasks.empty());
    for (const TaskSpec& task : tasks) {
      ASSERT_EQ(task.error, "");
      const std::vector<CaseSpec> cases = Loaders().cases(task);
      for (const CaseSpec& spec : cases) EXPECT_EQ(spec.error, "");
      EXPECT_EQ(describe_cases(read_csv_cases(task, task.directory / "cases.csv")),
                describe_cases(cases));
    }
  }
}

}  // namespace
}  // namespace kb
