#include "core/io/tables/CompoundFile.h"

#include <cstdint>

namespace icr {
namespace {

constexpr std::uint32_t firstSpecialSector = 0xFFFFFFFA;

/// Equal pieces of some bytes, and for each the number of the next.
struct Sectors {
    std::string_view bytes;
    std::size_t size = 0;
    std::string successors;

    std::string_view at(std::size_t sector) const
    {
        return sector < (bytes.size() + size - 1) / size ? bytes.substr(sector * size, size) : "";
    }

    /// A chain that runs in a circle ends when it is as long as all the bytes.
    std::string chainFrom(std::uint32_t sector) const
    {
        std::string chain;
        while (!at(sector).empty() && chain.size() < bytes.size()) {
            chain += at(sector);
            sector = numberAt<std::uint32_t>(successors, std::size_t{4} * sector);
        }
        return chain;
    }
};

/// The header lists the first 109 sectors of the allocation table, and a chain lists the others.
std::string allocationTable(std::string_view header, const Sectors& sectors)
{
    std::string places(header.substr(76, 436));
    for (auto next = numberAt<std::uint32_t>(header, 68);
         !sectors.at(next).empty() && places.size() < sectors.bytes.size();
         next = numberAt<std::uint32_t>(sectors.at(next), sectors.size - 4)) {
        places += sectors.at(next).substr(0, sectors.size - 4);
    }
    std::string table;
    for (std::size_t at = 0; at < places.size() && table.size() < sectors.bytes.size(); at += 4) {
        if (const auto sector = numberAt<std::uint32_t>(places, at); sector < firstSpecialSector) {
            table += sectors.at(sector);
        }
    }
    return table;
}

} // namespace

std::optional<std::string> compoundStream(std::string_view bytes, std::u16string_view name)
{
    constexpr std::size_t entrySize = 128;
    constexpr std::size_t smallestLargeStream = 4096;
    const std::size_t sectorSize = numberAt<std::uint16_t>(bytes, 30) == 12 ? 4096 : 512;
    if (bytes.size() <= sectorSize) {
        return std::nullopt;
    }
    Sectors sectors{bytes.substr(sectorSize), sectorSize};
    sectors.successors = allocationTable(bytes, sectors);
    const std::string directory = sectors.chainFrom(numberAt<std::uint32_t>(bytes, 48));
    const std::string_view spelt(reinterpret_cast<const char*>(name.data()), 2 * name.size());
    for (std::size_t at = 0; at + entrySize <= directory.size(); at += entrySize) {
        const std::string_view entry = std::string_view(directory).substr(at, entrySize);
        if (!entry.starts_with(spelt) || numberAt<std::uint16_t>(entry, 64) != spelt.size() + 2) {
            continue;
        }
        const auto first = numberAt<std::uint32_t>(entry, 116);
        const auto length = numberAt<std::uint32_t>(entry, 120);
        // Short streams lie in small sectors, within the stream of the first entry.
        const std::string root = length < smallestLargeStream
                                     ? sectors.chainFrom(numberAt<std::uint32_t>(directory, 116))
                                     : std::string();
        const Sectors small{root, 64, sectors.chainFrom(numberAt<std::uint32_t>(bytes, 60))};
        const std::string stream = (root.empty() ? sectors : small).chainFrom(first);
        return stream.size() < length ? std::nullopt : std::optional(stream.substr(0, length));
    }
    return std::nullopt;
}

} // namespace icr
