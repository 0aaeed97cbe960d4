#pragma once

#include "core/base/Result.h"

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

namespace icr {

struct TableFile {
    std::filesystem::path path;
    /// Kept as they are, since the user may choose another encoding.
    Result<std::shared_ptr<const std::string>> bytes;
};

struct GraphFile {
    std::filesystem::path path;
    /// As UTF-8.
    Result<std::string> text;
};

struct ImportFiles {
    std::optional<TableFile> table;
    std::optional<GraphFile> graph;
};

TableFile readTableFile(const std::filesystem::path& path);
GraphFile readGraphFile(const std::filesystem::path& path);

/// Tells a table from a graph by its content. A graph with a mistake in it is still a graph, so
/// that the graph reader gets to name the mistake. Refuses two of a kind.
[[nodiscard]] Result<ImportFiles> readImportFiles(const std::vector<std::filesystem::path>& paths);

} // namespace icr
