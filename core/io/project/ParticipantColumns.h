#pragma once

#include "core/io/json/JsonFields.h"
#include "core/io/json/JsonObject.h"
#include "core/study/StudyResults.h"

// A study's people and their advice as flat lists of numbers, since an object for each of millions
// would be slow to read and past a file's limits. For this folder only.
namespace icr {

/// Hands out the numbers of a list in turn. After a refusal they are 0.
class NumberList {
public:
    /// The fields must outlive it.
    NumberList(json::Fields& fields, const char* key)
        : m_fields(fields), m_key(key), m_rest(fields.list(key))
    {
    }

    bool isAtEnd() const { return m_rest.empty(); }
    double next();
    /// Passes over the next entry if it is null, and says whether it was.
    bool takeGap();
    double nextShare();
    /// A whole number from 0.
    std::size_t nextBelow(std::size_t limit);
    /// Refuses a list that has numbers left.
    void finish();

private:
    double refuse(std::string_view reason);

    json::Fields& m_fields;
    const char* m_key;
    std::span<const json::Json> m_rest;
};

/// Each run has a place for each of its participants.
void readParticipants(json::Fields& fields, std::size_t arms, ProjectResults& studied);
void addParticipants(json::Object& object, const ProjectResults& studied);

} // namespace icr
