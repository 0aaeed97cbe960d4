#pragma once

#include "core/paper/Document.h"
#include "ui/person/applicants/Applicants.h"

#include <filesystem>

namespace icr::ui {

/// What stands where the user has written nothing.
LetterWords usualLetterWords();

/// The decision, its main reasons, the steps and what they are likely to bring, dated today. The
/// applicant has a plan. `{id}` in the user's words stands for their reference.
paper::Document letterTo(const Applicant& applicant, const LetterWords& words);

struct LetterOrder {
    std::size_t rows = 0;
    /// Any thread may call it.
    std::function<Applicant(std::size_t row, const std::stop_token&)> applicantIn;
    LetterWords words;
    /// One PDF, or a folder that is new or empty and gets a PDF for each.
    std::filesystem::path path;
    bool isFolder = false;
};

struct LetterCount {
    std::size_t written = 0;
    /// Why each of the other rows has no letter.
    std::vector<std::string> skipped;
};

/// It holds a few letters at a time. After a stop request, one PDF is not written at all.
[[nodiscard]] Result<LetterCount> writeLetters(const LetterOrder& order, const FitControl& control);

} // namespace icr::ui
