#pragma once

#include "core/base/Inquiry.h"
#include "core/data/ColumnReading.h"

// Signs in a file that its rows are not independent, or were not followed for equally long.

namespace icr {

bool isNamedLikeIdentifier(const std::string& name);
/// Such as "time", "dtime", "days" or "follow_up", but not "study_time".
bool isNamedLikeFollowUp(std::string_view name);

/// Whether it is named so, and is not clearly longer where a Binary outcome is unfavourable. If its
/// name is only a unit and the outcome is not named like an event, it must be clearly shorter
/// there.
bool looksLikeFollowUp(const Column& column, const Column& outcome);

/// Numbered from 1 in their sorted order, so that a project holds nobody's identifier.
ReadColumn readClusters(const TextTable& table, std::size_t column);

/// Asks about the first identifier or group whose values repeat. Returns the column that names the
/// clusters, by the user's answer or else by the proposal, or nothing.
std::string askAboutClusters(const TextTable& table, Inquiry& inquiry);

/// Likewise about the columns that look like the follow-up time of a Binary outcome, which has the
/// table's rows. Returns an answer that is `Censored`, or none.
std::optional<Answer> askAboutFollowUp(const TextTable& table, const Column& outcome,
                                       Inquiry& inquiry);

} // namespace icr
