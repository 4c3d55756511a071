#include "ui/details/source/SourcePane.h"

#include "ui/details/source/CodeView.h"
#include "ui/look/Labels.h"
#include "ui/look/Layouts.h"
#include "ui/look/Text.h"
#include "ui/table/SmallTable.h"

#include <QComboBox>
#include <QScopedValueRollback>
#include <QSplitter>
#include <QTimer>

namespace rafter {

SourcePane::SourcePane(QWidget* parent)
    : QWidget(parent), m_title(new ElidedLabel), m_notes(plainLabel({}, "warning")),
      m_builds(new QComboBox), m_lines(new SmallTable), m_code(new CodeView),
      m_instructions(new InstructionView), m_down(new QSplitter(Qt::Vertical)),
      m_across(new QSplitter) {
    m_notes->setObjectName("sourceNotes");
    m_notes->setWordWrap(true);
    m_notes->setContentsMargins(10, 3, 10, 3);
    m_builds->setAccessibleName("Build");
    m_builds->setToolTip("Several builds ran under this name. The lines add them up; the "
                         "instructions are those of one.");
    m_lines->setObjectName("sourceLines");
    m_lines->setAccessibleName("Lines by cost");
    m_code->setObjectName("sourceText");
    m_code->setAccessibleName("Source");
    m_instructions->setObjectName("instructions");
    m_instructions->setAccessibleName("Instructions");
    m_across->addWidget(m_code);
    m_across->addWidget(m_instructions);
    m_down->addWidget(m_lines);
    m_down->addWidget(m_across);
    for (auto* splitter : {m_down, m_across}) {
        splitter->setHandleWidth(1);
        splitter->setChildrenCollapsible(false);
    }
    m_down->setSizes({3400, 6600});
    m_across->setSizes({4400, 5600});
    auto* head = new QHBoxLayout;
    head->setContentsMargins(10, 4, 10, 4);
    head->addWidget(m_title, 1);
    head->addWidget(m_builds);
    auto* layout = flushColumn(this);
    layout->addLayout(head);
    layout->addWidget(m_notes);
    layout->addWidget(m_down, 1);
    layout->addStretch();

    connect(m_lines->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& current) {
                if (current.isValid()) {
                    goTo(m_ranked[current.row()], m_lines);
                }
            });
    connect(m_code, &CodeView::lineChosen, this,
            [this](std::uint32_t line) { goTo({m_shownFile, line}, m_code); });
    connect(m_instructions, &InstructionView::lineChosen, this,
            [this](LinePlace place) { goTo(place, m_instructions); });
    connect(m_builds, &QComboBox::activated, this, [this](int build) {
        m_instructions->setBuild(m_listing, build);
        m_instructions->showLine(m_place);
    });
}

void SourcePane::setListing(const QString& title, SourceListingPtr listing,
                            const QString& moreNotes) {
    const bool sameKernel =
        m_listing && m_listing->profile.kernel().code == listing->profile.kernel().code;
    const int build = sameKernel ? m_builds->currentIndex() : 0;
    m_listing = std::move(listing);
    const auto& profile = m_listing->profile;
    m_title->setText(title + " · " + toQString(describeSampling(profile)));
    QStringList notes;
    for (const auto& note : profile.notes()) {
        notes << toQString(note).replace("Give its folder with --source-dir", "Choose its folder");
    }
    notes << moreNotes;
    m_notes->setText(notes.join(' ').trimmed());
    m_builds->clear();
    for (const auto& other : profile.builds()) {
        m_builds->addItem(QString("Build %1, %2")
                              .arg(m_builds->count() + 1)
                              .arg(countText(other.launches, "launch", "launches")));
    }
    m_builds->setCurrentIndex(build);
    m_ranked.clear();
    std::ranges::transform(m_listing->lines(), std::back_inserter(m_ranked), &LineCost::place);
    auto table = toCellTable(lineTable(*m_listing));
    // In a narrow pane the cause needs the room, and the source stands right below.
    if (m_across->orientation() == Qt::Vertical) {
        table.headings.resize(3);
    }
    m_lines->setTable(std::move(table), 2);
    m_instructions->setBuild(m_listing, build);
    m_shownFile = none;
    showParts();
    goTo(sameKernel ? m_place : m_ranked.empty() ? LinePlace() : m_ranked.front());
}

void SourcePane::setFailure(const QString& title, const QString& reason) {
    m_listing.reset();
    m_ranked.clear();
    m_title->setText(title);
    m_notes->setText(reason);
    m_builds->clear();
    m_lines->setTable({});
    m_instructions->setBuild(nullptr, 0);
    showParts();
}

void SourcePane::showInstructions(bool shown, bool beside) {
    m_wantsInstructions = shown;
    m_across->setOrientation(beside ? Qt::Horizontal : Qt::Vertical);
    showParts();
    m_instructions->showLine(m_place);
}

void SourcePane::showLine(std::string_view fileName, std::uint32_t line) {
    for (std::uint32_t file = 0; m_listing && file < m_listing->profile.files().size(); ++file) {
        if (m_listing->profile.files()[file].file.name == fileName &&
            m_listing->profile.findLine({file, line}) != nullptr) {
            goTo({file, line});
            return;
        }
    }
}

void SourcePane::showParts() {
    const bool hasText =
        m_listing && std::ranges::any_of(m_listing->profile.files(), [](const SourceText& text) {
            return !text.lines.empty();
        });
    m_notes->setVisible(!m_notes->text().isEmpty());
    m_builds->setVisible(m_builds->count() > 1);
    m_down->setVisible(m_listing != nullptr);
    m_lines->setVisible(!m_ranked.empty());
    m_code->setVisible(hasText);
    m_instructions->setVisible(m_wantsInstructions || !hasText);
}

void SourcePane::goTo(LinePlace place, const QWidget* origin) {
    if (m_going || !m_listing) {
        return;
    }
    const QScopedValueRollback going(m_going, true);
    m_place = place;
    if (origin != m_lines) {
        const auto row = std::ranges::find(m_ranked, place) - m_ranked.begin();
        m_lines->setCurrentIndex(m_lines->model()->index(static_cast<int>(row), 0));
        // Once the pane has its size, show as many of the costlier lines as fit.
        QTimer::singleShot(0, m_lines, [this] {
            m_lines->scrollToTop();
            m_lines->scrollTo(m_lines->currentIndex());
        });
    }
    if (origin != m_code && place.file != none) {
        showFile(place.file);
        m_code->showLine(place.line);
    }
    if (origin != m_instructions) {
        m_instructions->showLine(place);
    }
}

void SourcePane::showFile(std::uint32_t file) {
    if (std::exchange(m_shownFile, file) == file) {
        return;
    }
    const auto& profile = m_listing->profile;
    std::map<std::uint32_t, CodeView::Heat> heat;
    for (const auto* line : m_listing->lines()) {
        const auto& stalls = line->stalls(m_listing->charging);
        if (line->place.file == file) {
            heat[line->place.line] = {100 * totalSamples(stalls) / profile.samples(),
                                      toQString(describeStalls(stalls, 5))};
        }
    }
    m_code->setSource(profile.files()[file]);
    m_code->setHeat(std::move(heat));
}

} // namespace rafter
