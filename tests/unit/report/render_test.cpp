#include <rapidcheck/gtest.h>

#include "report/escape.hpp"
#include "report/wording.hpp"
#include "sample_run.hpp"

namespace kb {
namespace {

TEST(Render, PutsFailuresBeforeScoresWithCauseFaultAndWorstElement) {
  for (const std::string& form : all_forms(report_of(mixed_run()))) {
    const std::string failures = form.substr(0, form.find("Level 1"));
    for (const char* part : {"y is off", "wrong values, candidate fault", "lost, task fault",
                             "1, 2", "0.625", "0.875"}) {
      EXPECT_THAT(failures, HasSubstr(part));
    }
    for (const char* score : {"135.0", "97.5", "87.5"}) EXPECT_THAT(form, HasSubstr(score));
  }
}

TEST(Render, ShowsSharedDiagnosticsAndCausesOnce) {
  const std::vector crashes(3, failed_case(Fault::candidate, FailureType::subprocess_failure));
  for (const std::string& form : all_forms(report_of(failed_build("first\nsecond line")))) {
    EXPECT_EQ(occurrences(form, "second line"), 1);
  }
  for (const std::string& form : all_forms(report_of(run_of({operator_of("exp", 1, crashes)})))) {
    EXPECT_THAT(form, HasSubstr("cases 1, 2, 3"));
  }
}

TEST(Render, TheSummaryIsShortAndTheFilesHaveEveryFailure) {
  const Json report = report_of(run_of({operator_of("exp", 1, std::vector(30, wrong_case()))}));
  EXPECT_EQ(occurrences(render_html(report, {}), "0.875"), 30);
  EXPECT_EQ(occurrences(render_markdown(report), "0.875"), 30);
  EXPECT_THAT(render_summary(report, false), HasSubstr("28 more failures"));
}

TEST(Render, TheSummaryShowsWhereAKernelFailed) {
  CaseRecord crash = failed_case(Fault::candidate, FailureType::subprocess_failure);
  crash.failure->message = "it crashed\n\nkernel.py, line 7\n2\n3\n4\n5\n6\nthe rest";
  const std::string summary =
      render_summary(report_of(run_of({operator_of("exp", 1, {timed_case(50), crash})})), false);
  EXPECT_THAT(summary, HasSubstr("  it crashed\n  kernel.py, line 7\n"));
  EXPECT_THAT(summary, HasSubstr("repro --operator level1/exp --case-id 2"));
  EXPECT_THAT(summary, Not(HasSubstr("the rest")));
}

TEST(Render, ALongPageKeepsEveryCauseAndCaseButNotEveryDetail) {
  std::vector cases(250, failed_case(Fault::candidate, FailureType::timeout));
  for (size_t i = 0; i < 200; ++i) {
    cases[i].failure->message = fmt::format("cause {}\n{}", i, std::string(30'000, 'x'));
  }
  const std::string html = render_html(report_of(run_of({operator_of("exp", 1, cases)})), {});
  EXPECT_LT(html.size(), 5'000'000);
  EXPECT_THAT(html, HasSubstr(">cause 199</p>\n<small>The JSON report has the details"));
  EXPECT_THAT(html, HasSubstr(", 240 and 10 more"));
  EXPECT_EQ(occurrences(html, "<table class=\"cases\""), 3);
  EXPECT_EQ(occurrences(html, "<td class=\"inputs\""), 250);
}

TEST(Render, DrawsTimesOnALogarithmicAxisAroundTheBaseline) {
  const std::string html =
      render_html(report_of(run_of({operator_of("exp", 1, {timed_case(200)})})), {});
  for (const char* mark :
       {R"("chart slower")", R"("baseline" style="left:50.0%")", R"("time" style="left:65.1%")",
        R"("bound" style="left:0.0%;width:15.1%")", R"("spread" style="left:64.8%;width:0.4%")"}) {
    EXPECT_THAT(html, HasSubstr(mark));
  }
}

TEST(Render, ThePageNeedsNothingElse) {
  const std::string html =
      render_html(report_of(mixed_run()), KERNEL_BENCH_ROOT "/tasks/description.html");
  for (const char* part : {"<script", "<link", "src=", "url(", "@import", "://", "{{"}) {
    EXPECT_THAT(html, Not(HasSubstr(part)));
  }
  EXPECT_THAT(html, HasSubstr("prefers-color-scheme"));
}

TEST(Render, AlignsTheTableAndColoursOnlyWhenAsked) {
  const Json report = report_of(mixed_run());
  EXPECT_THAT(
      render_summary(report, false),
      HasSubstr("Operator   Passed  Speed-up  Compilation  Function  Performance  Score\n"
                "Level 1       2/4     2.24×         30.0      30.0         37.5   97.5\n"
                "  exp         2/2     2.24×         20.0      30.0         37.5   87.5\n"
                "  sigmoid     0/2         –         10.0       0.0          0.0   10.0\n"));
  EXPECT_THAT(render_summary(report, false), Not(HasSubstr("\x1b")));
  EXPECT_THAT(render_summary(report, true), HasSubstr("\x1b[31m"));
}

TEST(Render, ShowsOnlyTheDimensionsOfTheScheme) {
  const std::string markdown = render_markdown(report_of(mixed_run(), "simple_comparison"));
  EXPECT_THAT(markdown, HasSubstr("| Operator | Passed | Speed-up | Score |"));
  EXPECT_THAT(markdown, HasSubstr("| exp | 2/2 | 2.24× | 30.0 |"));
}

TEST(Wording, RoundsTimesAndCutsBetweenCharacters) {
  EXPECT_EQ(time_text(9.996), "10.0 µs");
  EXPECT_EQ(time_text(999.6), "1.00 ms");
  EXPECT_EQ(time_text(125e6), "125 s");
  EXPECT_EQ(shortened("算子评测", 4), "算子评测");
  EXPECT_EQ(shortened("算子评测", 3), "算子…");
}

TEST(Escape, SpellsOutWhatSteersATerminal) {
  EXPECT_EQ(printable("a\x1b[2J\r\x7f\n\tµ算"), "a\\x1b[2J\\x0d\\x7f\n\tµ算");
  EXPECT_EQ(printable("\xc2\x9b \x9b \xe2\x80"), "\\x9b \ufffd \ufffd");
  EXPECT_EQ(printable("\xe2\x80\xae–\xe2\x80\xac"), "\\u202e–\\u202c");
}

TEST(Escape, MendsWhatOnlyLooksLikeUtf8) {
  // Too long a form, a surrogate, and beyond the last character.
  for (const char* bytes : {"\xc0\x9b", "\xe0\x80\x9b", "\xed\xa0\x80", "\xf4\x90\x80\x80"}) {
    EXPECT_THAT(printable(bytes), testing::StartsWith("\ufffd\ufffd"));
  }
  EXPECT_EQ(printable("\U0010fffd\ud7ff\uffff"), "\U0010fffd\ud7ff\\uffff");
}

TEST(Escape, LeavesNoMarkup) {
  EXPECT_EQ(escape_html(R"(<a b="c" d='e'>&)"), "&lt;a b=&quot;c&quot; d=&#39;e&#39;&gt;&amp;");
  const std::pair<const char*, const char*> rows[] = {
      {"level1/rms_norm_3", "level1/rms_norm_3"},
      {"a|b\\|c\nd", R"(a\|b\\\|c d)"},
      {"`a` *b* _c_ ~d~ $e$", R"(\`a\` \*b\* \_c\_ \~d\~ \$e\$)"},
      {"![a](b) <i>&lt;", R"(!\[a\](b) &lt;i&gt;&amp;lt;)"},
      {"x://a.invalid WWW.a.invalid a@b", R"(x\://a.invalid WWW\.a.invalid a@&#8288;b)"},
  };
  for (const auto& [text, escaped] : rows) EXPECT_EQ(escape_markdown(text), escaped);
  EXPECT_EQ(markdown_block("a\n````\nb"), "`````text\na\n````\nb\n`````\n");
}

RC_GTEST_PROP(Escape, AnyBytesBecomeValidTextThatStaysAsItIs, (const std::string& bytes)) {
  const std::string shown = printable(bytes);
  RC_ASSERT(Json::accept(Json(shown).dump()));
  RC_ASSERT(printable(shown) == shown);
  RC_ASSERT(escape_markdown(bytes).find_first_of("\n\r\x1b<") == std::string::npos);
}

std::string described_by(std::string_view description) {
  const TemporaryDirectory directory;
  write_file(directory.path() / "suite.html", description);
  RunRecord run = mixed_run();
  run.base_model = "<b>{{device}}";
  return render_html(report_of(run), directory.path() / "suite.html");
}

TEST(Description, FillsPlaceholdersOnceAndEscaped) {
  EXPECT_THAT(described_by("<p>{{total_cases}} {{ summary.pass_rate }} {{submission}} "
                           "{{setup_info.metadata.base_model}}</p>"),
              HasSubstr("<p>6 0.50 – &lt;b&gt;{{device}}</p>"));
}

TEST(Description, UsesTheBodyOfAWholePage) {
  const std::string html =
      described_by("<html><title>outside</title><BODY class=a>inside</BODY>outside");
  EXPECT_THAT(html, HasSubstr(">inside<"));
  EXPECT_THAT(html, Not(HasSubstr("outside")));
}

TEST(Description, RefusesWhatItCannotFill) {
  const std::pair<const char*, const char*> rows[] = {
      {"<body>\n\n{{nope}}", "suite.html:3: the report has no 'nope'"},
      {"{{device.name}}", "suite.html:1: the report has no 'device.name'"},
      {"{{summary}}", "suite.html:1: 'summary' is not a single value"},
      {"\n{{device", "suite.html:2: '{{' is never closed"},
  };
  for (const auto& row : rows) {
    EXPECT_THAT(refusal_of([&] { described_by(row.first); }), HasSubstr(row.second));
  }
  EXPECT_THAT(refusal_of([] { render_html(report_of(mixed_run()), "absent.html"); }),
              HasSubstr("absent.html: No such file"));
}

class NamedMetricScheme : public ScoringScheme {
 public:
  std::string description() const override { return ""; }
  std::optional<double> score_case(const CaseFacts&) const override { return std::nullopt; }
  OperatorScore score_operator(std::span<const CaseFacts>, bool) const override {
    return {.metrics = {{"<b>|x", 0.75}, {"unknown", std::nan("")}}};
  }
};

TEST(Render, ShowsTheKnownMetricsOfASchemeAsText) {
  const RunRecord run{
      .suite_operators = 6,
      .operators = {{.id = "a", .cases = {{.id = "a_1"}}},
                    {.id = "b", .compilation_error = "no", .cases = {{.id = "b_1"}}}}};
  const Json report = make_report(run, "run", "ours", NamedMetricScheme());
  EXPECT_EQ(report["summary"]["metrics"], Json({{"<b>|x", 0.375}, {"unknown", nullptr}}));
  EXPECT_EQ(report["summary"]["suite_metrics"]["<b>|x"], 0.125);
  for (const std::string& page :
       {render_summary(report, false), render_markdown(report), render_html(report, {})}) {
    for (const char* figure : {"0.75", "0.375", "0.125"}) EXPECT_NE(page.find(figure), page.npos);
    EXPECT_EQ(page.find("unknown"), page.npos);
  }
  EXPECT_EQ(render_html(report, {}).find("<b>|x"), std::string::npos);
  EXPECT_EQ(render_markdown(report).find("<b>|x"), std::string::npos);
}

}  // namespace
}  // namespace kb
