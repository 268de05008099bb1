#include "base/failure.hpp"

#include "base/error.hpp"

namespace kb {

Failure current_failure() {
  try {
    throw;
  } catch (const CaseError& error) {
    return error.failure();
  } catch (const InputError& error) {
    return {Fault::task, FailureType::skipped, error.what()};
  } catch (const std::exception& error) {
    return {Fault::harness, FailureType::skipped, error.what()};
  }
}

}  // namespace kb
