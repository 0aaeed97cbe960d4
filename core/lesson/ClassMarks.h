#pragma once

#include "core/lesson/Lesson.h"
#include "core/project/fitting/FitControl.h"

#include <filesystem>

namespace icr {

/// One student's work on one lesson.
struct StudentMark {
    enum class Grade { Solved, SolvedWithHelp, Unsolved, Unmarked };

    std::string student;
    std::string lesson;
    Grade grade = Grade::Unmarked;
    std::size_t attempts = 0;
    /// The first attempt that is right, from 1.
    std::optional<std::size_t> solvedAt;
    /// The plan or number of that attempt, or else of the last.
    std::string answer;
    std::string predictions;
    /// Why the last attempt is wrong, or why there is no mark.
    std::string note;
    std::string file;
};

/// As the table and its CSV have it.
std::string_view nameOf(StudentMark::Grade grade);

/// Marks the `.answers` files among the paths and in those that are folders, down to any depth. A
/// lesson is found by its title, among those given and then among the `.lesson` files that are
/// listed or lie directly in a folder. A file that cannot be read gets a row that says why. The
/// rows are in the order of lessons and names.
[[nodiscard]] Result<std::vector<StudentMark>>
markClass(std::span<const std::filesystem::path> paths,
          std::vector<std::shared_ptr<const Lesson>> lessons, const FitControl& control = {});

std::string marksCsv(std::span<const StudentMark> marks);

} // namespace icr
