#pragma once

// Samples are times in microseconds. None of these takes an empty set.

#include <cstddef>
#include <vector>

namespace kb {

/// Interpolates between neighbours; `fraction` is in [0, 1].
double quantile(std::vector<double> samples, double fraction);

double median(const std::vector<double>& samples);

double interquartile_range(const std::vector<double>& samples);

/// The standard error of the median, if the samples are normal.
double median_error(const std::vector<double>& samples);

/// Whether more samples would hardly move the median.
bool has_settled(const std::vector<double>& samples);

/// Whether the samples scatter too much for their median to be taken at its word.
bool is_noisy(const std::vector<double>& samples);

/// The chance that at least one of `k` samples passes, when they are drawn without replacement from
/// `samples` of which `passed` did: 1 - C(samples - passed, k) / C(samples, k).
/// Throws InputError unless 1 <= k <= samples and passed <= samples.
double pass_at_k(size_t samples, size_t passed, size_t k);

}  // namespace kb
