#pragma once

// The library of ICR Studio. This is the one header that a program needs.
//
//     const icr::Project project = icr::openProject("wcgs").value().project;
//     const icr::Person person = icr::prepare(project).value().rejected().front();
//     const icr::PersonAdvice advice = icr::advise(person.values, project).value();
//
// Whatever can fail returns a Result: a value, or an Error with a message for the user and a kind.
// Nothing prints. The same project gives the same results at any thread count and in any locale.

// openProject, for a built-in name or a file; readProject and writeProject.
#include "core/io/project/BuiltInProjects.h"

// readTable and readGraph, and fitProject to make a project of the two.
#include "core/io/graphs/GraphReader.h"
#include "core/io/tables/TableReader.h"
#include "core/project/fitting/FitProject.h"

// prepare, for a project's people and classifier; readPeople, for people of your own.
#include "core/io/tables/People.h"
#include "core/project/document/Scenario.h"

// advise, for a plan with its interval and warnings; appraise, for an action of your own.
#include "core/advice/Advise.h"
#include "core/advice/Appraisal.h"

// describe, for the sentence of a diagnostic.
#include "core/base/DiagnosticWords.h"

// runStudy, for many people; resultsCsv, for the command line's table.
#include "core/io/reports/StudyCsv.h"
#include "core/study/Study.h"
