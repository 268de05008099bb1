#include "board/site.hpp"

#include <set>

#include "board/run_summary.hpp"
#include "runs.hpp"

namespace kb {
namespace {

using testing::ElementsAre;

/// Each piece of `text` that lies between `before` and the next `after`.
std::vector<std::string> pieces(const std::string& text, const std::string& before,
                                const std::string& after) {
  std::vector<std::string> found;
  for (size_t at = text.find(before); at != std::string::npos; at = text.find(before, at)) {
    at += before.size();
    found.push_back(text.substr(at, text.find(after, at) - at));
  }
  return found;
}

class SampleSite : public Site {
 public:
  explicit SampleSite(const std::vector<Json>& reports, SiteOptions options = {})
      : Site(std::move(options)) {
    // Through text, as the service stores it.
    for (size_t i = 0; i < reports.size(); ++i) {
      add(std::to_string(i), Json::parse(to_text(summarize_run(reports[i]))));
    }
  }

  std::string content(const std::string& name = "index.html") const {
    return pieces(page(name).value_or("<main none</main>"), "<main ", "</main>").at(0);
  }

  std::string content_named(const std::string& part) const {
    for (const std::string& name : page_names()) {
      if (name.find(part) != std::string::npos) return content(name);
    }
    return "none";
  }

  size_t boards() const { return occurrences(content("boards.html"), "<article"); }
};

std::vector<std::string> ranked_models(const std::string& html) {
  std::vector<std::string> models;
  for (const std::string& cell : pieces(html, R"(class="who"><a )", "</a>")) {
    models.push_back(cell.substr(cell.find('>') + 1));
  }
  return models;
}

double error_of(const Json& report) {
  const RunSummary run = summary_from_json(summarize_run(report));
  return run.operators.at(0).open.error(run.drift);
}

TEST(Site, RanksByTotalLevelAndCategory) {
  const SampleSite site({labelled_report("broad", {steady_operator("exp", 1, 10'000),
                                                   steady_operator("sum", 2, 10'000)}),
                         changed(exp_report("narrow", 1'000), "/tasks_version", "of one task")});
  EXPECT_EQ(site.boards(), 1);
  EXPECT_THAT(ranked_models(site.content()), ElementsAre("broad", "narrow"));
  for (const char* part : {"<b>150.0</b>", "<b>100.0</b>", "Score of 900", ">2/9<", ">1/9<"}) {
    EXPECT_THAT(site.content(), HasSubstr(part));
  }
  EXPECT_THAT(ranked_models(site.content_named("-level-1")), ElementsAre("narrow", "broad"));
  EXPECT_THAT(site.content_named("-level-1"), HasSubstr("Score of 500"));
  EXPECT_THAT(ranked_models(site.content_named("category-reduction")), ElementsAre("broad"));
  EXPECT_THAT(site.content_named("category-reduction"), HasSubstr("Score of 400"));
}

TEST(Site, NeverMixesWhatCannotBeCompared) {
  const Json usual = exp_report("usual", 5'000);
  const std::pair<const char*, Json> rows[] = {{"/hardware", "910b1"},
                                               {"/bench", "stanford"},
                                               {"/suite/version", "v2"},
                                               {"/suite/anchors_version", "a2"},
                                               {"/operators/0/cases/0/baseline_perf_us", 10'100},
                                               {"/operators/0/cases/0/t_hw_us", 900},
                                               {"/scoring_scheme/name", "cann_build"},
                                               {"/checker", "allclose"},
                                               {"/overall_score", nullptr},
                                               {"/public_seed", 0},
                                               {"/settings/torch_op_guard_mode", "warn"},
                                               {"/settings/sandbox", "off"},
                                               {"/settings/case_id", "1,2"},
                                               {"/settings/golden_precision", "native_cpu"},
                                               {"/settings/input_dist", "normal"},
                                               {"/settings/stop_at_first_failure", true},
                                               {"/settings/perf_metric_strategy", "trace_view"}};
  for (const auto& [pointer, value] : rows) {
    const SampleSite site({usual, changed(exp_report("other", 5'000), pointer, value)});
    EXPECT_EQ(site.boards(), 2) << pointer;
    EXPECT_THAT(ranked_models(site.content()), ElementsAre("usual")) << pointer;
  }
  EXPECT_EQ(SampleSite({usual, as_upstreams(usual)}).boards(), 2);
}

TEST(Site, KeepsTogetherWhatCanBeCompared) {
  const Json usual = exp_report("usual", 5'000);
  Json unbuilt = labelled_report("unbuilt", failed_build("error").operators);
  const SampleSite site(
      {unbuilt, usual, changed(usual, "/settings/sandbox", "landlock"),
       changed(usual, "/settings/repeat", 50), changed(usual, "/settings/hidden", 5),
       changed(usual, "/key_fingerprint", "another"), changed(usual, "/device", "cpu:1"),
       labelled_report("wrong", {operator_of("exp", 1, {wrong_case()})})});
  EXPECT_EQ(site.boards(), 1);
  EXPECT_THAT(ranked_models(site.content()), ElementsAre("usual", "wrong", "unbuilt"));
  EXPECT_THAT(site.content(), HasSubstr("build failed"));
}

TEST(Site, MeasuredAnchorsMayDifferByTheirNoiseWhichWidensTheInterval) {
  const auto measured = [](double factor) {
    OperatorRecord record = steady_operator("exp", 1, 10'000 * factor);
    for (CaseRecord& item : record.cases) {
      item.anchors = {10'000 * factor, {}, 1'000 * factor, "measured", "measured"};
    }
    return changed(labelled_report("model", {record}), "/suite/anchors_version", nullptr);
  };
  const SampleSite site({measured(1), measured(1.1), measured(2)});
  EXPECT_EQ(site.boards(), 2);
  const auto error = [&](const char* page) {
    return std::stod(pieces(site.content(page), "± ", "<").at(0));
  };
  // The score falls by 13.5 points for each share of the time, and ln 1.1 is 0.095.
  EXPECT_NEAR(error("run-1.html") - error("run-0.html"), 1.3, 0.11);
}

TEST(Site, TheIntervalFollowsTheSamples) {
  const auto error = [](double scatter, int samples, size_t cases) {
    return error_of(labelled_report(
        "model",
        {operator_of("exp", 1, std::vector(cases, sampled_case(10'000, scatter, samples)))}));
  };
  // Drift alone reaches to 2,449 µs more, of which 594 µs are shared by all cases.
  EXPECT_NEAR(error(0, 5, 1), 25 * 2'449.0 / 20'449, 0.01);
  EXPECT_GT(error(0.5, 5, 1), 2 * error(0, 5, 1));
  EXPECT_LT(error(0.5, 100, 1), error(0.5, 5, 1) / 2);
  EXPECT_NEAR(error(0, 5, 100), 0.85, 0.01);
  // Passing earns 50 points, however little is known of the time.
  EXPECT_LE(error(0.99, 3, 1), 25);
  EXPECT_EQ(error_of(labelled_report("model", {operator_of("exp", 1, {wrong_case()})})), 0);
}

TEST(Site, MarksTheRanksThatNoiseCannotSeparate) {
  const SampleSite site({exp_report("far", 2'000), exp_report("close", 10'000),
                         exp_report("closer", 10'100), exp_report("last", 90'000)});
  EXPECT_THAT(pieces(site.content(), ">≈ ", "<"), ElementsAre("2–3", "2–3"));
  EXPECT_THAT(site.content("run-2.html"), HasSubstr("<dd>3 <small>of 4, ≈ 2–3<"));
}

TEST(Site, ShowsAModelsBestRunAndItsTrendInOrderOfTime) {
  const auto on = [](const char* day, double us) {
    return changed(exp_report("model", us), "/timestamp", fmt::format("2026-03-{}T10:00:00", day));
  };
  const SampleSite site({on("21", 10'000), on("01", 28'000), on("11", 1'000)});
  EXPECT_THAT(pieces(site.content(), R"(class="figure" href=")", "\""), ElementsAre("run-2.html"));
  // The scores are 62.5, 100 and 75, on an axis from 60 to 110.
  EXPECT_THAT(site.content_named("model-model"),
              HasSubstr(R"(points="0.0,95.0 50.0,20.0 100.0,70.0 ")"));
}

TEST(Site, SetsHiddenAgainstPublicAndGivesNoSecretAway) {
  CaseRecord secret = wrong_case();
  secret.inputs = "float16[7717]";
  const Json report = changed(
      labelled_report(
          "fitted", {with_hidden(steady_operator("exp", 1, 10'000), {sampled_case(10'000), secret}),
                     steady_operator("sum", 2, 1'000)}),
      "/submission", "/home/somebody");
  const SampleSite site({report}, {});
  EXPECT_THAT(site.content(), HasSubstr("<b>75.0%</b><small>100% pass"));
  EXPECT_THAT(site.content(), HasSubstr("<b>47.5%</b><small>▼ 50% pass"));
  for (const char* part : {"7717", "0.875", "somebody"}) {
    EXPECT_THAT(to_text(summarize_run(report)), Not(HasSubstr(part)));
  }
}

TEST(Site, UntimedRunsAreRankedByTheirPasses) {
  const auto untimed = [](const char* model, size_t cases) {
    return changed(exp_report(model, 1, cases), "/overall_score", nullptr);
  };
  const SampleSite site({untimed("few", 2), untimed("many", 3)});
  EXPECT_THAT(ranked_models(site.content()), ElementsAre("many", "few"));
  EXPECT_THAT(site.content(), HasSubstr("<b>3</b></a>"));
}

TEST(Site, TakesUpstreamsReports) {
  const Json first = as_upstreams(exp_report("first", 5'000));
  const Json second = changed(as_upstreams(exp_report("second", 9'000)),
                              "/setup_info/environment/npu", "Ascend910B2");
  const SampleSite site({second, first, as_upstreams(exp_report("one case", 5'000, 1)),
                         changed(first, "/result_stage", "performance")});
  EXPECT_EQ(site.boards(), 3);
  EXPECT_THAT(ranked_models(site.content()), ElementsAre("first", "second"));
  EXPECT_THAT(site.content(), HasSubstr("the noise is assumed"));
}

TEST(Site, LabelsStayTextAndEveryLinkLeadsToAPage) {
  std::vector<Json> reports;
  for (const char* label :
       {"<script>\"'&{}", "../../up", "模型", "模组", "Same", "same", "a\x1b\xff"}) {
    Json report = exp_report(label, 5'000);
    for (const char* pointer :
         {"/eval_code", "/setup_info/metadata/agent_skill", "/timestamp",
          "/setup_info/environment/cpu", "/operators/0/category", "/operators/0/operator"}) {
      report = changed(report, pointer, label);
    }
    reports.push_back(report);
    reports.push_back(changed(report, "/hardware", label));
  }
  const SampleSite site(reports, {.title = "<script>", .takes_uploads = true});
  size_t model_pages = 0;
  const std::vector<std::string> names = site.page_names();
  for (const std::string& name : names) {
    EXPECT_EQ(name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-"), name.size() - 5)
        << name;
    model_pages += name.starts_with("model-");
    const std::string html = site.page(name).value_or("<script");
    for (const char* part : {"<script", "\x1b", "\xff"})
      EXPECT_EQ(occurrences(html, part), 0) << name;
    for (const std::string& link : pieces(html, "<a href=\"", "\"")) {
      EXPECT_EQ(std::ranges::count(names, link), 1) << link;
    }
  }
  EXPECT_EQ(model_pages, reports.size());
  EXPECT_THAT(site.message_page("<b>", "<i>", true), HasSubstr("&lt;b&gt;</h1>\n<p>&lt;i&gt;"));
}

TEST(Site, PagesALongBoard) {
  Site site({});
  Json summary = summarize_run(exp_report("", 5'000));
  for (int i = 0; i < 120; ++i) {
    summary["model"] = fmt::format("m{}", i);
    site.add(std::to_string(i), summary);
  }
  const std::string second =
      pieces(site.page("index.html").value_or(""), "href=\"board-", "\"").at(0);
  const std::string stem = "board-" + second.substr(0, second.find('.'));
  std::set<std::string> models;
  for (const char* ending : {".html", ".2.html", ".3.html"}) {
    const std::vector<std::string> shown = ranked_models(site.page(stem + ending).value_or(""));
    EXPECT_LE(shown.size(), 50);
    models.insert(shown.begin(), shown.end());
  }
  EXPECT_EQ(models.size(), 120);
  for (const char* ending :
       {"", ".", ".0.html", ".1.html", ".02.html", ".4.html", ".-1.html", ".htm"}) {
    EXPECT_FALSE(site.page(stem + ending)) << ending;
  }
}

TEST(Site, HasAFrontPageWithoutRunsAndAFormOnlyIfAsked) {
  EXPECT_THAT(SampleSite({}, {}).content(), HasSubstr("No runs yet"));
  EXPECT_FALSE(SampleSite({}, {}).page("upload.html"));
  EXPECT_THAT(SampleSite({}, {.takes_uploads = true}).content("upload.html"), HasSubstr("<form"));
}

TEST(Site, RefusesWhatItCannotRead) {
  const Json report = exp_report("model", 5'000);
  const Json summary = summarize_run(report);
  const auto adding = [](const Json& it) { return refusal_of([&] { Site({}).add("1", it); }); };
  EXPECT_THAT(adding(changed(summary, "/format_version", 2)), HasSubstr("format version 2"));
  EXPECT_THAT(adding(changed(summary, "/operators/0/5", "text")), HasSubstr("damaged"));
  EXPECT_THAT(adding(Json()), HasSubstr("damaged"));
  const auto summarizing = [](const Json& it) { return refusal_of([&] { summarize_run(it); }); };
  EXPECT_THAT(summarizing(changed(report, "/operators/0/score", 1e300)),
              HasSubstr("operators[0].score"));
  EXPECT_THAT(summarizing(changed(report, "/operators/1", report["operators"][0])),
              HasSubstr("only once"));
}

TEST(Site, ExtremeTimesLeaveEveryFigureFinite) {
  for (const char* key : {"elapsed_us", "baseline_perf_us", "t_hw_us", "speedup", "perf_score",
                          "timing/overhead_us"}) {
    for (const double value : {-1.0, 0.0, 5e-324, 1.7e308}) {
      Json report = exp_report("model", 5'000, 2);
      for (const int i : {0, 1}) {
        report = changed(report, fmt::format("/operators/0/cases/{}/{}", i, key).c_str(), value);
      }
      EXPECT_EQ(occurrences(SampleSite({report, report}).content(), "nan"), 0) << key << value;
    }
  }
}

}  // namespace
}  // namespace kb
