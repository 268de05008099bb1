#include "scoring/statistics.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"

namespace kb {
namespace {

// A median known to 1% leaves a case's score in doubt by about an eighth of a point.
constexpr double settled_fraction = 0.01;
constexpr double noisy_fraction = 0.2;

// Stopping and resuming a process jitters by this much, however short the kernel.
constexpr double settled_floor_us = 1;
constexpr double noisy_floor_us = 20;

// For normal samples, the standard error of the median is this times the range over sqrt(n).
constexpr double error_per_range = 0.93;

}  // namespace

double quantile(std::vector<double> samples, double fraction) {
  std::ranges::sort(samples);
  const double position = fraction * static_cast<double>(samples.size() - 1);
  const double below = std::floor(position);
  return std::lerp(samples.at(static_cast<size_t>(below)),
                   samples.at(static_cast<size_t>(std::ceil(position))), position - below);
}

double median(const std::vector<double>& samples) { return quantile(samples, 0.5); }

double interquartile_range(const std::vector<double>& samples) {
  return quantile(samples, 0.75) - quantile(samples, 0.25);
}

double median_error(const std::vector<double>& samples) {
  return error_per_range * interquartile_range(samples) /
         std::sqrt(static_cast<double>(samples.size()));
}

bool has_settled(const std::vector<double>& samples) {
  return median_error(samples) <= std::max(settled_fraction * median(samples), settled_floor_us);
}

bool is_noisy(const std::vector<double>& samples) {
  return interquartile_range(samples) > std::max(noisy_fraction * median(samples), noisy_floor_us);
}

double pass_at_k(size_t samples, size_t passed, size_t k) {
  if (k == 0 || k > samples || passed > samples) {
    throw InputError("pass@{} is not defined for {} passes in {} samples", k, passed, samples);
  }
  const size_t failed = samples - passed;
  if (failed < k) return 1;
  // The binomials overflow, but their ratio is a product of k fractions.
  double all_fail = 1;
  for (size_t drawn = 0; drawn < k; ++drawn) {
    all_fail *= static_cast<double>(failed - drawn) / static_cast<double>(samples - drawn);
  }
  return 1 - all_fail;
}

}  // namespace kb
