#include "judge/fleet.hpp"

#include <sys/utsname.h>

#include <algorithm>

#include "device/cpu.hpp"
#include "process/interrupt.hpp"

namespace kb {

Fleet::Fleet(const Settings& settings, const fs::path& bench_root, const fs::path& site,
             size_t cases)
    : site_(site), accelerator_(choose_accelerator(settings.device)) {
  if (accelerator_) choose_cards(settings);
  auto first = std::make_unique<Workbench>(settings, bench_root, accelerator_.get());
  if (!accelerator_) {
    stations_.push_back(std::make_unique<Station>(std::move(first), site));
    return;
  }

  const size_t per_card = settings.processes_per_card.value_or(settings.timed ? 1 : 2);
  const size_t count = std::clamp<size_t>(cases, 1, per_card * cards_.size());
  const auto add_station = [&](Card* card) {
    stations_.push_back(std::make_unique<Station>(first->another(card), site));
  };
  for (size_t i = 0; i < count; ++i) add_station(healthy_cards()[i % cards_.size()]);
  // A card that cannot be opened makes way for the next, whether or not that has a station yet.
  while (!open_first_card()) {
    if (stations_.empty()) add_station(&cards_.front());
  }
}

Fleet::~Fleet() {
  std::vector<std::future<void>> endings;
  for (auto& station : std::span(stations_).subspan(1)) {
    endings.push_back(std::async([&station] { station.reset(); }));
  }
  stations_.front().reset();
}

void Fleet::choose_cards(const Settings& settings) {
  std::vector<CardStatus> found;
  try {
    found = accelerator_->cards();
  } catch (const InputError& error) {
    if (!settings.device.empty() || !settings.device_ids.empty()) throw;
    warnings_.push_back(fmt::format("evaluated on the CPU, as there is {}", error.what()));
    accelerator_.reset();
    return;
  }
  const std::string kind = accelerator_->kind();
  const std::vector<int>& asked = settings.device_ids;
  for (const int id : asked) {
    if (std::ranges::count(found, id, &CardStatus::id) > 0) continue;
    std::vector<std::string> ids;
    ids.reserve(found.size());
    for (const CardStatus& card : found) ids.push_back(std::to_string(card.id));
    throw InputError("--device-id: there is no {}:{}; the cards are {}", kind, id, join(ids));
  }
  for (const auto& [id, problem] : found) {
    if (!asked.empty() && std::ranges::count(asked, id) == 0) continue;
    const std::string device = fmt::format("{}:{}", kind, id);
    if (problem.empty()) {
      Card& card = cards_.emplace_back();
      card.device = device;
      card.is_exclusive = settings.timed;
    } else {
      warnings_.push_back(fmt::format("{} is not used: {}", device, problem));
    }
  }
  require_card();
}

void Fleet::require_card() const {
  if (cards_.empty()) throw InputError("no card can be used: {}", join(warnings_, "; "));
}

bool Fleet::open_first_card() {
  Card* card = first().card();
  try {
    card_facts_ = first().candidate().worker().attach(*card);
  } catch (const CaseError& error) {
    if (interrupted()) throw;
    warnings_.push_back(fmt::format("{} is not used: {}", card->device, error.what()));
    std::erase_if(stations_, [&](const auto& station) { return station->card() == card; });
    cards_.remove_if([&](const Card& it) { return &it == card; });
    require_card();
    return false;
  }
  for (const auto& station : stations_) station->desk().workbench->chip = card_facts_.at("chip");
  return true;
}

std::vector<Card*> Fleet::cards_in_use() {
  std::vector<Card*> cards = healthy_cards();
  std::erase_if(cards, [&](const Card* card) {
    return std::ranges::count(stations_, card, &Station::card) == 0;
  });
  return cards;
}

std::vector<Card*> Fleet::healthy_cards() {
  std::vector<Card*> cards;
  for (Card& card : cards_) cards.push_back(&card);
  return cards;
}

Card* Fleet::add_spare_card() {
  for (Card& card : cards_) {
    if (std::ranges::count(stations_, &card, &Station::card) > 0) continue;
    stations_.push_back(std::make_unique<Station>(workbench().another(&card), site_));
    return &card;
  }
  return nullptr;
}

void Fleet::describe(RunRecord& run) {
  utsname system{};
  uname(&system);
  run.environment = {
      {"cpu", cpu_description()},
      {"os", fmt::format("{} {} {}", system.sysname, system.release, system.machine)}};
  run.warnings = warnings_;
  run.hardware = hardware();
  if (!accelerator_) {
    run.device = "cpu";
    return;
  }
  run.device = first().card()->device;
  Json facts = card_facts_;
  facts.erase("chip");
  run.environment[accelerator_->kind()] = workbench().chip;
  run.environment["cards"] = std::to_string(cards_in_use().size());
  run.environment.update(accelerator_->versions());
  run.environment.update(facts);
  const Settings& settings = workbench().settings;
  run.settings.update({{"perf_metric_strategy", settings.profile_strategy},
                       {"profiler_level", settings.profiler_level},
                       {"freq_boost", settings.boosts_frequency}});
}

std::string Fleet::description() {
  if (!accelerator_) return "the CPU: " + cpu_description();
  std::vector<std::string> devices;
  for (const Card* card : cards_in_use()) devices.push_back(card->device);
  return fmt::format("{}: {}", join(devices), workbench().chip);
}

std::string Fleet::hardware() {
  return accelerator_ ? accelerator_->identify(workbench().chip).hardware : cpu_hardware_id();
}

void Fleet::set_submission_environment(const std::map<std::string, std::string>& variables) {
  if (variables.empty()) return;
  for (const auto& station : stations_) {
    station->desk().workbench->submission_environment = variables;
    station->candidate().restart();
  }
}

}  // namespace kb
