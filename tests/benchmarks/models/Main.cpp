// Writes the large projects that tests/benchmarks/beside-release gives to both releases.

#include "core/io/project/ProjectFile.h"
#include "tests/support/Checks.h"
#include "tests/support/HardModels.h"
#include "tests/support/RandomModels.h"

int main(int argc, char** argv)
{
    using namespace icr;
    using namespace icr::test;
    if (argc != 2) {
        fmt::print(stderr, "Give the folder to write to.\n");
        return 2;
    }
    const std::filesystem::path folder = argv[1];
    for (std::uint32_t seed = 1; seed <= 10; ++seed) {
        const auto write = [&](std::string_view family, const Project& project) {
            must(writeProject(folder / fmt::format("{}-{}.icr", family, seed), project));
        };
        write("random30", randomModel(30, Seed{seed}).project);
        write("random100", randomModel(100, Seed{seed}).project);
        write("knapsack20", knapsackCase(20, seed).project);
    }
    return 0;
}
