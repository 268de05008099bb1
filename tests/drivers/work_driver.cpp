// Reads JSON on standard input. For a trace it prints the work; with the argument "peaks", for
// matmul rates, it prints the peaks of this CPU.

#include <iostream>

#include "device/cpu.hpp"

int main(int argc, char** argv) {
  const kb::Json input = kb::Json::parse(std::cin);
  if (argc > 1 && std::string_view(argv[1]) == "peaks") {
    std::cout << kb::Json(kb::measure_cpu_peaks(input)) << '\n';
    return 0;
  }
  const kb::Work work = kb::count_work(input);
  kb::Json matrix = kb::Json::object();
  for (const auto& [dtype, operations] : work.matrix_operations) {
    matrix[std::string(kb::name_of(dtype))] = operations;
  }
  std::cout << kb::Json{{"matrix", matrix},
                        {"vector", work.vector_operations},
                        {"bytes", work.bytes}}
            << '\n';
}
