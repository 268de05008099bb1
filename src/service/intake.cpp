#include "service/intake.hpp"

#include <openssl/evp.h>

#include "judge/options.hpp"
#include "judge/selection.hpp"
#include "report/public_view.hpp"
#include "service/policy.hpp"

namespace kb {
namespace {

constexpr size_t longest_idempotency_key = 200;
constexpr size_t longest_option_text = 4096;
constexpr size_t most_remembered_filters = 4096;
constexpr size_t most_batch_jobs = 1024;
// Copying JSON recurses, and the parser compares each key or object with all before it.
constexpr size_t most_batch_tokens = 100 * most_batch_jobs;
constexpr int deepest_batch = 6;
constexpr size_t most_batch_keys_in_a_row = 100;

std::string option_called(const std::string& name) {
  return name == "model" ? "base_model" : name == "agent" ? "agent_skill" : name;
}

void add_field(Json& options, const FormField& field) {
  const std::string name = option_called(field.name);
  const bool is_switch = name == "board" || find_option(name).placeholder.empty();
  if (is_switch) {
    // As in "?no_perf".
    options[name] = field.value.empty() ? "true" : trim(field.value);
  } else if (find_option(name).is_list) {
    for (const std::string_view item : split(field.value, ',')) options[name].push_back(trim(item));
  } else if (!field.value.empty()) {
    // A form sends its empty boxes too.
    options[name] = trim(field.value);
  }
}

Json parse_batch(const std::string& text) {
  std::array<size_t, deepest_batch + 2> keys{};
  size_t tokens = 0;
  size_t jobs = 0;
  const auto bound = [&](int depth, Json::parse_event_t event, const Json& /*value*/) {
    if (depth > deepest_batch) throw InputError("the batch nests too deeply");
    jobs += event == Json::parse_event_t::object_start && depth == 2;
    if (jobs > most_batch_jobs || ++tokens > most_batch_tokens) {
      throw RequestRefused(http_too_large,
                           "a batch may hold at most {} jobs, with a few options each",
                           most_batch_jobs);
    }
    const auto level = static_cast<size_t>(depth);
    if (event == Json::parse_event_t::object_start) keys.at(level + 1) = 0;
    if (event == Json::parse_event_t::key && ++keys.at(level) > most_batch_keys_in_a_row) {
      throw InputError("an object of the batch has too many keys");
    }
    return true;
  };
  try {
    return Json::parse(text, bound);
  } catch (const Json::exception& error) {
    throw InputError("the batch is not valid JSON: {:.200}", error.what());
  }
}

/// Checks that `holder` has no key but `options` and `other`, and lays its options over `options`.
Json with_options_of(const Json& holder, const std::string& other, Json options) {
  if (!holder.is_object() || !holder.contains(other) ||
      holder.size() != 1 + holder.count("options")) {
    throw InputError("expected an object with the key '{}' and, if wanted, 'options'", other);
  }
  const Json own = holder.value("options", Json::object());
  if (!own.is_object()) throw InputError("'options' must be an object");
  for (const auto& [name, value] : own.items()) options[option_called(name)] = value;
  return options;
}

std::string from_base64(const Json& value) {
  if (!value.is_string()) throw InputError("'archive' must be text in base64");
  const auto& text = value.get_ref<const std::string&>();
  std::string bytes(text.size() + 3, '\0');
  auto* out = reinterpret_cast<unsigned char*>(bytes.data());
  const std::unique_ptr<EVP_ENCODE_CTX, void (*)(EVP_ENCODE_CTX*)> decoder(EVP_ENCODE_CTX_new(),
                                                                           EVP_ENCODE_CTX_free);
  EVP_DecodeInit(decoder.get());
  int size = 0;
  int rest = 0;
  if (EVP_DecodeUpdate(decoder.get(), out, &size,
                       reinterpret_cast<const unsigned char*>(text.data()),
                       static_cast<int>(text.size())) < 0 ||
      EVP_DecodeFinal(decoder.get(), out + size, &rest) < 0) {
    throw InputError("'archive' is not valid base64");
  }
  bytes.resize(static_cast<size_t>(size) + static_cast<size_t>(rest));
  return bytes;
}

NewBatch batch_of(std::vector<NewJob> jobs, const std::string& key) {
  if (key.size() > longest_idempotency_key) {
    throw InputError("an Idempotency-Key may have at most {} bytes", longest_idempotency_key);
  }
  if (key.empty()) return {std::move(jobs)};
  Digest digest;
  for (const NewJob& job : jobs) digest.add(to_text(job.order.options)).add(job.archive);
  return {std::move(jobs), key, digest.hex()};
}

}  // namespace

Intake::Intake(const Settings& server, const Registries& registries, const ArchiveRules& rules)
    : server_(server), registries_(registries), rules_(rules) {}

NewBatch Intake::from_fields(FormFields fields, const std::string& key) {
  const auto is_archive = [](const FormField& it) {
    return it.name.empty() || it.name == "archive";
  };
  if (std::ranges::count_if(fields, is_archive) != 1) {
    throw InputError("send one archive, as the body or as the form's field 'archive'");
  }
  std::vector<NewJob> jobs(1);
  Json options = Json::object();
  for (FormField& field : fields) {
    if (is_archive(field)) {
      jobs[0].archive = std::move(field.value);
    } else if (field.value.size() > longest_option_text) {
      throw InputError("'{:.100}' is too long for an option", field.name);
    } else {
      add_field(options, field);
    }
  }
  jobs[0].order = order_from(std::move(options));
  check_archive(jobs[0].archive, rules_);
  return batch_of(std::move(jobs), key);
}

NewBatch Intake::from_batch(const std::string& text, const std::string& key) {
  const Json batch = parse_batch(text);
  const Json shared = with_options_of(batch, "jobs", Json::object());
  if (!batch["jobs"].is_array() || batch["jobs"].empty()) {
    throw InputError("'jobs' must be a list of one or more jobs");
  }
  std::vector<NewJob> jobs;
  for (const Json& item : batch["jobs"]) {
    try {
      JobOrder order = order_from(with_options_of(item, "archive", shared));
      jobs.push_back({std::move(order), from_base64(item["archive"])});
    } catch (const InputError& error) {
      throw InputError("jobs[{}]: {}", jobs.size(), error.what());
    }
    try {
      check_archive(jobs.back().archive, rules_);
    } catch (const RequestRefused& refusal) {
      jobs.back().ending = failed_by_candidate(refusal.what());
    }
  }
  return batch_of(std::move(jobs), key);
}

JobOrder Intake::order_from(Json options) {
  if (to_text(options).size() > longest_option_text) {
    throw InputError("a job's options may take at most {} bytes", longest_option_text);
  }
  const Json board = options.value("board", Json(true));
  const std::string wish = board.is_string() ? to_lower(board.get<std::string>()) : to_text(board);
  if (wish != "true" && wish != "false") throw InputError("board must be true or false");
  options.erase("board");
  const Settings settings = settings_for_client(server_, options, registries_);
  // In the form in which the settings hold them, whichever way they were sent.
  Json chosen = Json::object();
  for (const Option& option : all_options()) {
    if (!options.value(option.name, Json()).is_null()) chosen[option.name] = option.get(settings);
  }
  return {std::move(chosen), wish == "true" && judges_alike(server_, settings),
          count_selected(settings)};
}

size_t Intake::count_selected(const Settings& settings) {
  const Filter& filter = settings.filter;
  const std::string key =
      to_text(Json::array({filter.operators, filter.levels, filter.case_numbers}));
  const std::lock_guard lock(mutex_);
  if (const auto known = selected_.find(key); known != selected_.end()) return known->second;
  if (selected_.size() >= most_remembered_filters) selected_.clear();
  try {
    const size_t count =
        select_tasks(filter, settings.bench, registries_, settings.installation).tasks.size();
    return selected_[key] = count;
  } catch (const InputError& error) {
    throw InputError("{}", without_directories(error.what()));
  }
}

}  // namespace kb
