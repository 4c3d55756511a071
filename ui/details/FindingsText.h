#pragma once

#include "model/query/RunNotes.h"
#include "ui/details/Details.h"

#include <QString>

// Rich text for a Page, in the colours of the theme in use.
namespace rafter {

/// A link to this and a number stands for that finding of the run.
inline const QString findingLinkPrefix = "finding:";
/// A link to this and a finding's id leads to the manual.
inline const QString explanationLinkPrefix = "explain:";

/// A link to this, a subject's number, "/" and the number of one of its findings leads to that
/// finding's line. With no subject, the finding is the run's; with no numbers, the chosen one.
inline const QString lineLinkPrefix = "line:";

/// The run's warnings, and its findings with evidence and advice.
QString runText(const RunNotes& notes);

/// The verdicts and findings of the subjects. `chosen` is the run's finding that led to them.
QString detailsText(const Details& details, const std::optional<Finding>& chosen);

/// One of the run's findings by itself.
QString chosenText(const Finding& finding);

/// "up to 214 µs"; empty if it is not known.
QString savingText(const Finding& finding);

} // namespace rafter
