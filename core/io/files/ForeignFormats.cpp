#include "core/io/files/ForeignFormats.h"

#include "core/base/Text.h"

#include <algorithm>
#include <array>

namespace icr {
namespace {

using namespace std::string_view_literals;

struct ForeignFormat {
    std::string_view start;
    std::string_view name;
    std::string_view remedy;
};

constexpr std::string_view fromRData = "in R, load() it and call write.csv() on the data frame";
constexpr std::string_view saveAsCsv = "save the table as CSV";

constexpr std::array foreignFormats{
    ForeignFormat{"PAR1\x15", "a Parquet file",
                  "convert it with pandas.read_parquet(FILE).to_csv(\"table.csv\", index=False)"},
    ForeignFormat{"ARROW1\0"sv, "an Arrow or Feather file",
                  "convert it with pandas.read_feather(FILE).to_csv(\"table.csv\", index=False)"},
    ForeignFormat{"RDX2\n", "an RData file", fromRData},
    ForeignFormat{"RDX3\n", "an RData file", fromRData},
    ForeignFormat{"X\n\0\0\0"sv, "an RDS file",
                  "in R, call write.csv(readRDS(FILE), \"table.csv\")"},
    ForeignFormat{"SQLite format 3\0"sv, "an SQLite database", saveAsCsv},
    ForeignFormat{"\x89HDF", "an HDF5 file", saveAsCsv},
    ForeignFormat{"%PDF-", "a PDF document", saveAsCsv},
    ForeignFormat{"\x89PNG", "an image", saveAsCsv},
    ForeignFormat{"\xFF\xD8\xFF", "an image", saveAsCsv},
};

tl::unexpected<Error> refuseFormat(std::string_view name, std::string_view remedy)
{
    return fail("this is {}, which is not read; {}", name, remedy);
}

} // namespace

Result<void> refuseForeignBytes(std::string_view bytes)
{
    const auto* format = std::ranges::find_if(
        foreignFormats, [&](const ForeignFormat& one) { return bytes.starts_with(one.start); });
    return format == foreignFormats.end() ? Result<void>()
                                          : refuseFormat(format->name, format->remedy);
}

Result<void> refuseForeignText(std::string_view text)
{
    std::string start = foldName(text.substr(0, 400));
    std::erase_if(start, isSpace);
    if (start.starts_with("{\"") || start.starts_with("[{") || start.starts_with("[[")) {
        return refuseFormat("JSON", "convert it with pandas.read_json(FILE).to_csv(\"table.csv\", "
                                    "index=False)");
    }
    if (start.starts_with('<') && start.find("<graphml") != std::string::npos) {
        return refuseFormat("a GraphML graph", "save it as GML or DOT, and give it as the graph");
    }
    if (std::ranges::any_of(std::array{"<?xml", "<!doctype", "<html", "<table"},
                            [&](const char* mark) { return start.starts_with(mark); })) {
        return refuseFormat("XML or a web page",
                            "open it in a spreadsheet program and save it as .xlsx or CSV");
    }
    return {};
}

} // namespace icr
