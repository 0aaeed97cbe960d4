#include "ui/study/StudyExport.h"

#include "core/base/Paths.h"
#include "core/io/reports/StudyFolder.h"
#include "ui/charts/FigureArtwork.h"
#include "ui/graph/Arrangement.h"
#include "ui/graph/GraphFigure.h"
#include "ui/study/MeasureFigures.h"
#include "ui/study/StudyFigures.h"

#include <future>

namespace icr::ui {
namespace {

struct NamedArtwork {
    /// Within the folder of figures, without a suffix.
    std::filesystem::path path;
    Artwork artwork;
};

constexpr std::array exportedFormats{FileFormat::Png, FileFormat::Svg, FileFormat::Pdf,
                                     FileFormat::Csv};

void addArtworks(std::vector<NamedArtwork>& all, const StudyView& view,
                 const std::filesystem::path& folder)
{
    all.push_back({folder / "overview", overviewArtwork(view)});
    for (const StudyFigure& figure : studyFigures()) {
        if (figure.canShow(view)) {
            all.push_back({folder / figure.name, artworkOf(figure.draw(view))});
        }
    }
    if (view.project) {
        const ProjectResults& project = view.results().projects[*view.project];
        all.push_back({folder / "graph",
                       signedGraphArtwork(
                           placedAt(project.project, positionsFor(project.project, {760, 460})))});
    }
}

std::vector<NamedArtwork> allArtworks(const StudyExport& study)
{
    std::vector<NamedArtwork> all;
    StudyView view = study.view;
    if (study.format) {
        all.push_back({"overview", overviewArtwork(view)});
    } else {
        view.project.reset();
        const std::vector<std::string> stems = fileStems(view.results());
        if (stems.size() > 1) {
            addArtworks(all, view, {});
        }
        for (std::size_t project = 0; project < stems.size(); ++project) {
            addArtworks(all, view.only(project), stems[project]);
        }
    }
    for (auto& [path, artwork] : all) {
        ArtworkStyle style = study.style;
        style.y = artwork.yKind == AxisKind::Share ? style.y : AxisRange();
        artwork = styled(std::move(artwork), style);
    }
    return all;
}

Result<Encoder> renderOnInterface(const Artwork& artwork, FileFormat format, int dotsPerInch,
                                  JobControl& control)
{
    const auto painted = std::make_shared<std::promise<Encoder>>();
    std::future<Encoder> encoder = painted->get_future();
    control.post([=] { painted->set_value(renderFile(artwork, format, dotsPerInch)); });
    while (!control.stopped()) {
        if (encoder.wait_for(std::chrono::milliseconds(20)) == std::future_status::ready) {
            return encoder.get();
        }
    }
    return failAsCancelled();
}

} // namespace

Result<std::filesystem::path> exportStudy(const StudyExport& study,
                                          const std::filesystem::path& parent, JobControl& control)
{
    const auto folder = makeNewFolder(parent, "icr-study");
    ICR_TRY(folder);
    const auto incomplete = [&](const Error& error) {
        return fail("{} is incomplete: {}", folder->string(), error.message);
    };
    if (const auto written = writeStudyFolder(
            *study.view.report, *folder,
            {study.view.published, study.withTables, {study.original}, study.view.base},
            control.stop());
        !written) {
        return incomplete(written.error());
    }
    const std::vector<NamedArtwork> artworks = allArtworks(study);
    for (std::size_t at = 0; at < artworks.size(); ++at) {
        control.setProgress(at, artworks.size());
        std::filesystem::path path = *folder / "figures" / artworks[at].path;
        ICR_TRY(makeFolder(path.parent_path()));
        for (const FileFormat format : exportedFormats) {
            if (study.format.value_or(format) != format) {
                continue;
            }
            const Artwork& artwork = artworks[at].artwork;
            path.replace_extension(suffixOf(format).toStdString());
            const auto written =
                (format == FileFormat::Csv
                     ? Encoder(artwork.csv)
                     : renderOnInterface(artwork, format, study.dotsPerInch, control))
                    .and_then([&](const Encoder& encode) { return writeEncoded(path, encode); });
            if (!written) {
                return incomplete(written.error());
            }
        }
    }
    return *folder;
}

} // namespace icr::ui
